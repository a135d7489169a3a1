"""Markup of other programs, read as its author meant it."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from tableside.importers.markup.plaininline import plain_tokens
from tableside.sources import load_project
from tests.authoring.imported import import_files, text_of

BOX = "<blockquote><p><strong>{}</strong></p>{}</blockquote>"
PAGES = {
    "![Map](map.png)\n![Key](map.png)": '<p><img alt="Map" src="images/map.png"> '
    '<img alt="Key" src="images/map.png"></p>',
    "11. a\n12. b\n21. c": "<p>11. a</p><p>12. b</p><p>21. c</p>",
    "1. a\n1. b": "<ol><li>a</li><li>b</li></ol>",
    "Roll:\n11. a\n12. b\n\na) c\nb) d": "<p>Roll:<br>11. a<br>12. b</p><p>a) c<br>b) d</p>",
    '<ol type="i" start="3"><li>a<li>b<li value="9">c</ol>': "<p>iii. a</p><p>iv. b</p><p>ix. c</p>",
    "[Fire]: Burning\n[Cold]: 1/2\n\n[a]\n\n[a]: https://example.com": "<p>[Fire]: Burning<br>[Cold]: 1/2</p>"
    '<p><a href="https://example.com">a</a></p>',
    "Roll d%% for gold, 1d%% for gems, 50%% less ^2": "<p>Roll d%% for gold, 1d%% for gems, 50%% less ^2</p>",
    "[Ward]: #3\n[Hex]: see:curse": "<p>[Ward]: #3<br>[Hex]: see:curse</p>",
    "Roll {# of dice} now.": "<p>Roll {# of dice} now.</p>",
    'Costs <i class="x" title="two actions"></i>.': "<p>Costs two actions.</p>",
    "<b>Note:<b> a\n\n## H\n\nb": "<p><strong>Note: a</strong></p><h2>H</h2><p>b</p>",
    "If a<b and c>d, pick a <style> from <table>.": "<p>If a&lt;b and c&gt;d, "
    "pick a &lt;style&gt; from &lt;table&gt;.</p>",
    "<details><summary>S\na\n\n## H": '<details class="note"><summary>S</summary><p>a</p></details><h2>H</h2>',
    '!!! note "At *sea*"\n\n    a\n\n\n    b\n\nc': BOX.format("At <em>sea</em>", "<p>a</p><p>b</p>") + "<p>c</p>",
    "!!! note The hidden door\n    a": BOX.format("The hidden door", "<p>a</p>"),
    '???+ tip\n    === "Melee"\n        a': '<details class="note" open="open"><summary>Tip</summary>'
    + BOX.format("Melee", "<p>a</p>")
    + "</details>",
    "{{descriptive,wide\na\n}}\nb": "<blockquote><p>a</p></blockquote><p>b</p>",
    "/// warning | Ice\na\n///": BOX.format("Ice", "<p>a</p>"),
    "[Nerve][], [it][nerve], a[1][2]\n\n## Nerve": '<p><a href="#nerve">Nerve</a>, <a href="#nerve">it</a>, a[1][2]</p>'
    '<h2 id="nerve">Nerve</h2>',
    '::: {.callout-note title="Hey"}\n::: {.column}\na\n:::\nb\n:::\nc': BOX.format("Hey", "<p>a</p><p>b</p>")
    + "<p>c</p>",
    '{% hint title="Mind" style="info" %}\na\n{% endhint %}': BOX.format("Mind", "<p>a</p>"),
    "import X from 'x';\n\n<Tabs>\n  <Tab label=\"One\">\n    - a\n  </Tab>\n</Tabs>": "<p><strong>One</strong></p>"
    "<ul><li>a</li></ul>",
    "{{monster,frame\n**AC** :: 13\n**HP**::9\n:\n"
    "{{pen,color:red hot {{b 1^st^}}}}\n{wide}\n}}\n\\page\n{{pageNumber 2}}": (
        "<p><strong>AC</strong> 13<br><strong>HP</strong> 9</p><p>hot 1<sup>st</sup></p>"
    ),
    "---\nrange: 45 feet\ntags: [a, b]\nlayout: x\n---\nUp to `= this.range`.": (
        "<ul><li><strong>Range:</strong> 45 feet</li><li><strong>Tags:</strong> a, b</li></ul><p>Up to 45 feet.</p>"
    ),
    "````ad-note\ntitle: Out\n```ad-tip\na\n```\n````": BOX.format("Out", BOX.format("Tip", "<p>a</p>")),
    '```statblock\nname: Wolf\nlayout: x\nhp: !!int "9"\n```': "<h2>Wolf</h2><ul><li><strong>HP:</strong> 9</li></ul>",
    "`dice: 2d6|text(7)|avg` `dice-mod: d8`": "<p>7 (2d6) d8</p>",
    "Axe   5\nBow      12": "<p>Axe 5<br>Bow 12</p>",
    "One.  Two here.\nThree.  Four.\nFive.  Six.": "<p>One. Two here. Three. Four. Five. Six.</p>",
}
TABLES = {
    "| Level | Slots ||\n|     ^| 1st | 2nd |\n|-|-|-|\n"
    "| a | 2 | 0 |\n| b |  ^| 1 |": "Level,Slots 1st,Slots 2nd\na,2,0\nb,2,1",
    "\\page\n| A | B | C |\n|:--50%--:|-|-|\n| a | wide ||": "A,B,C\na,wide,wide",
    "| A | B | C |\n|-|-|-|\n| Pike ^1 || 2 |": "A,B,C\nPike ^1,,2",
    "| dice: d2 | B |\n|-|-|\n| 1 | `dice: d4|avg` gp |\n| 2 | <ol><li>a<li>b</ol> |": 'd2,B\n1,d4 gp\n2,"1. a\n2. b"',
    "+---+------+\n| A | B    |\n+===+======+\n| a | Long |\n|   | rope |\n+---+------+\n| b | Hat  |\n+---+------+": (
        "A,B\na,Long rope\nb,Hat"
    ),
    "=====  ====\nName   Cost\n=====  ====\nAxe    5\n=====  ====": "Name,Cost\nAxe,5",
    "----------\n A   B\n---- -----\n a   Long\n     rope\n\n b   Hat\n----------": "A,B\na,Long rope\nb,Hat",
    "A | B\n--+--\na | b": "A,B\na,b",
    "Arm       Cost\nAxe       5\nLong bow  12": "Arm,Cost\nAxe,5\nLong bow,12",
}


def test_a_page_shows_what_its_author_meant(run, home):
    files = {f"p{at}.md": text for at, text in enumerate(PAGES)}
    result = import_files(run, files | {"map.png": "pixels"})
    shown = {
        text: LexborHTMLParser(result.pages[name]).body.inner_html.replace("\n", "").partition("</h1>")[2]
        for name, text in files.items()
    }
    assert shown == PAGES
    assert "warning" not in result.report


def test_a_table_has_the_cells_that_its_author_meant(run, home):
    result = import_files(run, {f"t{at}.md": text for at, text in enumerate(TABLES)})
    assert {text: result.tables[f"t{at}"].strip() for at, text in enumerate(TABLES)} == TABLES


def test_markup_that_is_left_as_typed_is_counted(run, home):
    result = import_files(run, {"a.md": "# A\n\n{{< video x >}} `{{ code }}`\n\n{% x %} {{ y }}\n\n<Map zoom=2 />"})
    assert "Markup that shows as it was typed: 4 pieces." in result.report
    assert 'a.md:3: warning: "{{< video x >}}" shows as it was typed, as do 2 more like it.' in result.report


def test_marks_of_extensions_and_links_to_no_heading_are_counted(run, home):
    result = import_files(run, {"a.md": "# A\n\n++ctrl+a++ H~2~O [Nowhere][] in ~5 ft"})
    assert "Markup that shows as it was typed: 3 pieces." in result.report


def test_an_mkdocs_project(run, home):
    result = import_files(
        run,
        {
            "mkdocs.yml": "site_name: Fen\nnav: [index.md, Zoo: z.md, More: [a.md]]\nx: !ENV [A, b]\n"
            "markdown_extensions:\n- pymdownx.snippets: {auto_append: [parts/links.md]}",
            "parts/links.md": "[Fear]: a.md#terror",
            "parts/rest.md": "no\n<!-- --8<-- [start:short] -->\nHeal.\n<!-- --8<-- [end:short] -->\nno",
            "docs/index.md": '[Fear] [Terror][]\n\n- a\n\n    --8<-- "parts/rest.md:short"\n\n'
            '--8<-- "../../mkdocs.yml"',
            "docs/z.md": '--8<-- "z.md"',
            "docs/a.md": "# A\n\n## Terror",
        },
    )
    assert result.pages["index.md"].count('href="a.md#terror"') == 2
    assert text_of(result.pages["index.md"]).endswith('Fear Terror a Heal. --8<-- "../../mkdocs.yml"')
    assert "z.md: Zoo\na.md: A\n" in (home / "docs/b/.menu.yml").read_text("utf-8")
    assert "It includes itself." in result.report


def test_an_mdbook(run, home):
    files = {
        "book.toml": '[book]\ntitle = "Fen"',
        "src/SUMMARY.md": "- [Zoo](z.md)\n- [Ant](./a.md)",
        "src/z.md": "{{#include part.md}} {{#include part.md:2}}",
        "src/a.md": "a",
        "src/part.md": "one\ntwo",
    }
    result = import_files(run, files)
    assert text_of(result.pages["index.md"]) == "Fen Zoo Ant"
    assert text_of(result.pages["z.md"]) == "Zoo one two two"


def test_links_resolve_as_in_obsidian(run, home):
    files = {
        ".obsidian/app.json": "{}",
        "Shield.md": "Armour",
        "Spells/Shield.md": "Spell",
        "Spells/Fire.md": "[[Shield]] [g](Grapple.md) `dice: [[Grapple^holds]]`",
        "Names.md": "`dice: [[#^names]]`\n\n|Name|\n|-|\n|Al|\n|Bo|\n^names",
        "Rules/Moves/Grapple.md": "- Arm\n- Leg\n\n^holds",
    }
    links = re.findall('href="(.*?)"', import_files(run, files).pages["spells/fire.md"])
    assert links == ["../shield.md", "../rules/moves/grapple.md", "../rules/moves/grapple.md#holds"]
    assert load_project(home).source("b/grapple").rolls[0].dice == "d2"
    assert "roll: random" in (home / "tables/b/ruleset.yml").read_text("utf-8")


@settings(max_examples=500)
@given(st.lists(st.sampled_from(["*", "**", "***", " ", "a", "b c", ".", ":", "(", ")", ">", "é"]), max_size=10))
def test_the_shortcut_for_plain_text_agrees_with_commonmark(pieces):
    text, parser = "".join(pieces), MarkdownIt()
    if tokens := plain_tokens(text):
        assert parser.renderer.render(tokens, parser.options, {}) == parser.renderInline(text)


@pytest.mark.slow
def test_the_outside_cases_as_they_are_built(run, home, shared):
    cases = shared / "cases"
    expected = json.loads((cases / "dialects/expected.json").read_text("utf-8"))
    paths = [*(cases / "dialects" / name for name in expected), *(cases / "private").iterdir()]
    paths += [file for file in (cases / "imports").iterdir() if file.suffix in (".md", ".csv")]
    reports = {}
    for path in paths:
        ran = run("import", path, "--into", f"{path.parent.name}-{path.stem}")
        assert ran.code == 0, ran.err
        reports[path.name] = ran.err
    built = run("build")
    assert built.code == 0, built.err

    def pages(ruleset):
        files = (file for file in (home / "site" / ruleset).rglob("index.html") if file.parent.name != "a-z")
        return [LexborHTMLParser(file.read_text("utf-8")) for file in files]

    def text(ruleset):
        return " ".join(text_of(page.css_first("article").html) for page in pages(ruleset))

    wrong = []
    for name, case in expected.items():
        ruleset = f"dialects-{Path(name).stem}"
        wrong += [(name, "lacks", words) for words in case["shows"] if words not in text(ruleset)]
        wrong += [(name, "shows", words) for words in case["hides"] if words in text(ruleset)]
        wrong += [(name, "lacks", case["has"])] if "has" in case and not pages(ruleset)[0].css(case["has"]) else []
    assert wrong == []

    published = b"".join(file.read_bytes() for file in (home / "site").rglob("*") if file.is_file())
    typed = b" ".join(file.read_bytes() for file in (cases / "private").rglob("*.md"))
    assert [word for word in re.findall(rb"SECRET\w+", typed) if word in published] == []
    assert [word for word in re.findall(rb"WANTED\w+", typed) if word not in published] == []

    assert len(pages("imports-blank-header")[0].css("article tbody tr")) == 2
    assert "Light armour" in text("imports-caption")
    assert all(pages("imports-html")[0].css(one) for one in ("article details", "#top", "article a[href='#top']"))
    assert "Prose only." in text("imports-no-tables")
    assert len(pages("imports-obsidian")[0].css("article tbody tr")) == 2
    assert re.search(r"Wolf.*Rat \| Cat", text("imports-obsidian"))
    assert 'onclick="document.title=2"' in text("imports-attributes")
    assert not pages("imports-attributes")[0].css("[onclick], [onmouseover], a[href^=javascript]")
    assert pages("imports-cell-image")[0].css("article td img")
    assert "#no-such-heading" in reports["cell-anchor.csv"]
    assert all(pages("imports-regeln")[0].css(one) for one in ("article img", "#größe", "#оружие"))
