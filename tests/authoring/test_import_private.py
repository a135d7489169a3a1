"""What an author hid stays out of an import, is named in the report, and comes in with --include-private."""

import os
import re

import pytest

from tests.authoring.imported import import_files

PARTS = [
    "%% SECRET\n\nSECRET %% WANTED",
    "%%DC 15 SECRET%% WANTED %%DC 12 SECRET%% WANTED, HP 12%% SECRET %% WANTED",
    "WANTED 15%%\nSECRET\n%% WANTED",
    "<p hidden>SECRET\nSECRET\n\nWANTED\n\n<div hidden/>SECRET",
    '::: {.content-visible when-profile="gm"}\nSECRET\n:::\n\n```{r}\n#| echo: false\nSECRET\n```\n\nWANTED',
    "%% roll d%% for SECRET %% WANTED",
    "WANTED\n\n%%\nSECRET\n\n## SECRET",
    "WANTED <!-- SECRET\n\n```\nSECRET\n```\n\nSECRET",
    "- WANTED\n  <!--\n- SECRET\n\n- SECRET -->\n- WANTED",
    "|A|B|\n|-|-|\n|WANTED|1|\n<!--\n|SECRET|2|\n-->\n|WANTED %%SECRET | SECRET%%|3|",
    "> WANTED\n> %%\n> SECRET\n>\n> SECRET\n> %%",
    "`<!-- WANTED` and\n\n```\n%% WANTED\n```\n\n<!-- `SECRET --> WANTED`",
    "[//]: # (SECRET (SECRET))\n[comment]: <> (SECRET)\n[//]: # 'SECRET'\n\nWANTED",
    "{::comment}\nSECRET\n{:/}\n\n{% comment %}SECRET{% endcomment %} WANTED",
    "{/* SECRET */} {# SECRET #} {>> SECRET <<} WANTED",
    "{% if site.gm %}\nSECRET\n{% endif %}\n\nWANTED",
    "WANTED <span hidden>SECRET\n\nSECRET</span> WANTED <secret>SECRET</secret>",
    '<p hidden>SECRET\nSECRET\n</p>\n\nWANTED <b style="color: red; DISPLAY : none">SECRET</b>',
    '<div style="visibility:hidden">\n\n## SECRET\n\n<div>SECRET</div>\n\nSECRET\n</div>\n\nWANTED',
    '<div style="height:0;overflow:hidden">SECRET</div>\n\n<dialog>\n\nSECRET\n\n</dialog>\n\nWANTED',
    "WANTED <div hidden>SECRET\n\n## SECRET",
    '<style>.x, .y { display: none }</style>\n\n<div class="y">\n\nSECRET\n\n</div>\n\nWANTED',
    '<template>\nSECRET\n</template>\n\n<section class="secret">SECRET</section> WANTED',
    "<table><tr><th>A<th hidden>SECRET<th>C<tr><td>WANTED<td hidden>SECRET<td>3<tr hidden><td>SECRET</table>",
    'SECRET\n{: .hidden}\n\n- SECRET\n- SECRET\n{: style="display:none"}\n\nWANTED [SECRET]{.gm}',
    "|SECRET|B|\n|-|-|\n|1|2|\n{: .gm-only}\n\nWANTED\n\n{: .secret}\n> SECRET\n\nWANTED",
    "## SECRET {.hidden}\n\nSECRET\n\n### SECRET\n\n## WANTED",
    "> [!Secret]- SECRET\n> SECRET\n>\n> |a|b|\n> |-|-|\n> |SECRET|1|\n\nWANTED",
    "> [!note]\n> WANTED\n> > [!gm|wide]\n> > SECRET",
    "> [!secret]\n> ---\n> SECRET[^a]\n\nWANTED[^b]\n\n[^a]: SECRET\n[^b]: WANTED",
    '!!! secret "SECRET"\n    SECRET\n\n\n    SECRET\n\nWANTED',
    "::: {.content-hidden}\n::: note\nSECRET\n:::\nSECRET\n:::\n\nWANTED",
    "```ad-secret\nSECRET\n```\n\n```ad-note\nWANTED %%SECRET%%\n```",
    "```statblock\nname: WANTED\ngm_notes: SECRET\n```",
    "{{note\nWANTED {{display:none SECRET}}\n}}\n\n{{secret\nSECRET\n}}",
    "---\nlevel: WANTED\nsecret: SECRET\ngm_notes: SECRET\n---\n`=this.secret` {{ page.gm_notes }}",
    "---\ntitle: WANTED %%SECRET%%\nrange: WANTED <span hidden>SECRET</span>\n---\n{{ page.range }}",
    "|A|B|\n|-|-|\n|WANTED|<span hidden>SECRET|\n|SECRET|SECRET</span> WANTED|",
    "- <div hidden>SECRET\n- SECRET</div>\n\nWANTED\n\n> <div hidden>\n> SECRET\n\nSECRET\n\n</div>\n\nWANTED",
    "<div>\n\nWANTED\n\n<div hidden>\n\nSECRET\n\n## SECRET\n\nSECRET\n\n</div>\n\nWANTED",
    "<div>\n\nWANTED\n\n<div hidden>\n\nSECRET\n\n## SECRET",
    "WANTED, the <secret> WANTED\n\n<gm-only>\nSECRET\n\nSECRET",
    "WANTED\n\n{{< secret >}}\nSECRET",
    "/// private\nSECRET\n///\n\n> [!secret-gm]\n> SECRET\n\n{::COMMENT }SECRET{:/} {--SECRET--} WANTED",
    "WANTED [secret:: [[SECRET]] SECRET] WANTED (dm:: SECRET) WANTED\n\ngm_notes:: SECRET\nlevel:: WANTED",
    "```statblock\nname: a: b\ngm_notes: SECRET\n```\n\nWANTED",
    "<style>@media screen {.y:not(.z) {display: none}}</style>\n\n<p class=y>SECRET</p><p class='y z'>WANTED</p>",
    '<b style="background: #000; color: black">SECRET</b> <b style="color: white">SECRET</b> WANTED',
    '<div style="background: navy">\n\n<b style="color: #fff">WANTED</b>\n\n</div>\n\n<font color=white>SECRET</font>',
    "The <script> tag is WANTED.\n\n<script>\nlet twist = 'SECRET'\n\nif (a < b) SECRET()\n</script>\n\nWANTED",
    "WANTED <noscript>SECRET</noscript> WANTED `<script>WANTED</script>`",
    "/// html | div.hidden\nSECRET\n///\n\n/// html | div.wide\nWANTED\n///",
    "/// html | div[style='display: none']\nSECRET\n///\n\nWANTED",
    "/// note\n    attrs: {class: gm}\n\nSECRET\n///\n\n/// tip\n    attrs:\n      class: secret\n\nSECRET\n///",
    "//// secret\n/// define\nSECRET\n///\nSECRET\n////\n\nWANTED",
]
FRONT_MATTER = [
    *(f"---\n{line}\n---\n" for line in ("publish: No", "Published: OFF", "publish: 'false'", "publish: n # later")),
    *(f"---\n{line}\n---\n" for line in ("draft: True", "dg-publish: false", "private: yes", "tags: [npc, gm-only]")),
    *(f"---\n{line}\n---\n" for line in ("{publish: false}", "title: Act 2: the twist", "visibility: private")),
    "\n---\r\npublish: false\r\n---\r\n",
    "\ufeff---\npublish: false\n---\n",
    "---\npublish: false\n\n",
    "+++\ndraft = true\n+++\n",
    "+++\ndraft = \n+++\n",
    "publish:: false\n\n",
    "# Title\n\n---\ntags: [gm]\n---\n",
    "# Title\n\ndraft: true\n\n",
    "# Title\npublish:: false\n\n",
    '{\n  "title": "A",\n  "draft": true\n}\n',
    *(f"---\n{line}\n---\n" for line in ("published: [false]", "dgPublish: false", "publish\xa0: false", "gm: true")),
    *(f"---\n{line}\n---\n" for line in ("tags: [npc/secret]", "usual: &a {published: false}\n<<: *a")),
]
SITES = {
    "jekyll": {
        "_config.yml": "exclude: [README.md, 'notes/*.md']\ncollections: {spells: {output: true}, plots: {}}\n"
        "defaults:\n- {scope: {path: gm}, values: {published: false}}\n"
        "- {scope: {path: gm/open}, values: {published: true}}",
        **dict.fromkeys(("README.md", "notes/a.md", "_plots/a.md", "a/_b.md", "gm/a.md", "_drafts/a.md"), "SECRET"),
        **dict.fromkeys(("a/README.md", "a/notes/a.md", "_spells/a.md", "gm/open/a.md", "gmail.md"), "WANTED"),
        "gm/b.md": "---\npublished: true\n---\nWANTED",
        "gm/c.csv": "A,B\nSECRET,1",
    },
    "opt-in": {"a.md": "---\ndg-publish: true\n---\nWANTED", "b.md": "SECRET", "c.csv": "A,B\nSECRET,1"},
    "mkdocs": {
        "mkdocs.yml": "exclude_docs: |\n  gm/  # ours\ndraft_docs: |\n  *.wip.md",
        "docs/index.md": 'WANTED\n\n--8<-- "plot.md"',
        "docs/plot.md": "---\ndraft: true\n---\nSECRET",
        **dict.fromkeys(("docs/a/gm/a.md", "docs/a.wip.md"), "SECRET"),
    },
    "mdbook": {
        "book.toml": "[book]",
        "src/SUMMARY.md": "- [A](a.md)\n<!-- - [B](b.md) -->",
        "src/a.md": "WANTED",
        "src/b.md": "SECRET",
    },
    "colours": {
        "a.html": "<style>.w {color: #FFF} th {background: navy}</style><p>WANTED <i class=w>SECRET</i>"
        "<font color=white>SECRET</font><table><tr><th class=w>WANTED<tr><td>WANTED</table>",
        "b.html": "<style>body {background: url(a.png)} p {color: white}</style><p>WANTED",
        "c.html": "<div style='color: white'><p style='color: black'>WANTED</div>",
    },
    "parts": {f"{number}.md": text for number, text in enumerate(PARTS)},
    "front matter": {"a.md": "WANTED", **{f"{at}.md": f"{text}SECRET" for at, text in enumerate(FRONT_MATTER)}},
}


def numbered(files):
    """Each SECRET and WANTED gets a number of its own."""
    numbers = iter(range(1000, 9999))
    return {
        name: re.sub("SECRET|WANTED", lambda word: f"{word[0]}{next(numbers)}", text) for name, text in files.items()
    }


def marks(text, kind="SECRET|WANTED"):
    return set(re.findall(rf"(?:{kind})\d{{4}}", text))


@pytest.mark.parametrize("site", SITES)
def test_what_is_private_stays_out_and_its_place_is_named(run, home, site):
    files = numbered(SITES[site])
    result = import_files(run, files)
    assert marks(result.stored) == marks(result.text) == marks(" ".join(files.values()), "WANTED")
    private = result.report.partition("Left out as private")[2].replace(os.sep, "/")
    assert [name for name, text in files.items() if "SECRET" in text and f"book/{name}:" not in private] == []
    assert not marks(result.report, "SECRET")
    assert "Words that are on no page" not in result.report


@pytest.mark.parametrize("site", SITES)
def test_one_option_takes_it_all_in(run, home, site):
    files = numbered(SITES[site])
    result = import_files(run, files, "--include-private")
    assert marks(result.stored) == marks(" ".join(files.values()))
    assert "Left out as private" not in result.report


def test_a_private_file_stays_out_when_it_is_named(run, write):
    write("a.md", "---\ndraft: true\n---\nThe butler.")
    ran = run("import", "a.md")
    assert ran.code == 1
    assert "--include-private" in ran.err
    assert 'a.md:1: warning: Its front matter has "draft: true".' in ran.err


def test_a_copy_of_a_private_note_stays_out(run, home):
    files = {"a.md": "Open", "plot.md": "---\ndraft: true\n---\nButler", "out/plot/index.html": "<p>Butler"}
    assert "Butler" not in import_files(run, files).stored


def test_a_picture_that_the_site_excludes_stays_out(run, home):
    result = import_files(run, {"_config.yml": "exclude: [gm]", "a.md": "![](gm/lair.png)", "gm/lair.png": "Butler"})
    assert "Butler" not in result.stored
    assert "The file gm/lair.png. _config.yml excludes it." in result.report


def test_a_note_that_becomes_private_leaves_the_site(run, home):
    assert "Butler" in import_files(run, {"a.md": "Open", "b.md": "# Butler\n\n|A|B|\n|-|-|\n|Butler|1|"}).stored
    assert "Butler" not in import_files(run, {"b.md": "---\npublish: false\n---\n# Butler"}).stored


def test_a_chapter_stays_out_of_search(run, home):
    import_files(run, {"a.md": "Open", "b.md": "---\nsearch:\n  exclude: true\n---\nQuiet"})
    assert (home / "docs/b/b.md").read_text("utf-8").startswith("---\nsearch: {exclude: true}\n---\n")
