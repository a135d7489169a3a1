"""The passes over built pages."""

import json
import re
import subprocess
import sys
from urllib.parse import unquote

import markdown
import pytest
from selectolax.lexbor import LexborHTMLParser

from tableside.checks import find_problems
from tableside.extension import TablesideExtension
from tableside.publish.accents import readable
from tableside.publish.stylerules import compact, usable_part
from tableside.sources import load_project

FILES = {
    "tables/inn/cover.csv": "Cover,Attack\nBar,-3\nChair,-1",
    "tables/inn/ruleset.yml": "terms: {Größe: inn/rules#groe}\n"
    "screen: [inn/rules#groe, inn/rules#cover, table:inn/cover]",
    "docs/index.md": "# Home\n\n[Bar](table:inn/cover#bar), [old](inn/rules.md#_1) and [new](inn/rules.md#броня).",
    "docs/inn/index.md": "# Inn\n\nMind the Größe here.\n\n/// index | inn\n///\n\n/// screen | inn\n///",
    "docs/inn/rules.md": "# Rules\n\n## Größe\n\nSee [home](../index.md).\n\n## Броня\n\nMail.\n\n## Cover\n\n"
    "/// table | inn/cover\n///",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def built(folder, files, plugins="tableside"):
    write(folder, files | {"mkdocs.yml": f"site_name: A\ntheme: material\nplugins: [{plugins}]\n"
                           "validation: {links: {anchors: warn}}"})  # fmt: skip
    done = subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return folder / "site"


def tree(site, page):
    return LexborHTMLParser((site / page / "index.html").read_bytes())


@pytest.mark.slow
def test_a_minified_site_is_published_like_any_other(tmp_path):
    plain = built(tmp_path / "plain", FILES)
    minified = built(tmp_path / "minified", FILES, "tableside, {minify: {minify_html: true}}")
    for page in ("", "inn", "inn/rules"):
        one, other = (
            [(link.attributes.get("href"), link.attributes.get("data-term")) for link in tree(site, page).css("[href]")]
            for site in (plain, minified)
        )
        assert one == other
        assert not [address for address, _ in other if re.match("table|calc", address or "")]
    for name in ("search", "terms"):
        one, other = ((site / f"assets/tableside/data/{name}.json").read_bytes() for site in (plain, minified))
        assert json.loads(one) == json.loads(other)
    assert tree(minified, "").css_first("a[data-term]").attributes["href"] == "./inn/rules/#table-inn-cover--bar"
    assert [len(tree(minified, page).css("[data-resume]")) for page in ("", "inn", "inn/rules")] == [1, 1, 0]
    inn = tree(minified, "inn")
    assert inn.css_first("p a[data-term]").text() == "Größe"
    assert "Броня" in inn.css_first(".ts-index").text()
    card = inn.css_first('.ts-pinned[data-title="Größe"]')
    assert [unquote(link.attributes["href"]) for link in card.css("a")] == ["../inn/rules/#groe", "../"]


@pytest.mark.slow
def test_a_dash_is_written_as_a_reference_but_never_in_a_script(tmp_path):
    pages = {"docs/index.md": "# A\n\n1–6 épée", "docs/own.md": '# B\n\n<script>let range = "1–6";</script>'}
    site = built(tmp_path, pages)
    assert "1&#8211;6 épée" in (site / "index.html").read_text("utf-8")
    assert tree(site, "own").css_first("article script").text() == 'let range = "1–6";'


def test_anchors_keep_their_letters_and_those_made_without_them_still_lead_there(tmp_path):
    titles = ["Größe", "Оружие", "武器表", "Café", "Cafe", "हथियार", "Größe", "A & B – C", "Über {#mine}"]
    text = "\n\n".join(f"## {title}" for title in titles)
    before = LexborHTMLParser(markdown.markdown(text, extensions=["toc", "attr_list"]))
    converter = markdown.Markdown(extensions=["toc", "attr_list", TablesideExtension(load_project(tmp_path))])
    headings = LexborHTMLParser(converter.convert(text)).css("h2")
    anchors = ["größe", "оружие", "武器表", "café", "cafe_1", "हथियार", "größe_1", "a-b-c", "mine"]
    assert [heading.id for heading in headings] == anchors
    assert [entry["id"] for entry in converter.toc_tokens] == anchors
    for heading, earlier in zip(headings, before.css("h2"), strict=True):
        assert earlier.id in [node.id for node in heading.css("[id]")]


def test_a_cell_s_link_to_a_missing_heading_is_a_warning(tmp_path):
    cells = "Spell,See\nGlue,[Glue](#no-such-heading)\nGrow,[Size](#größe)\nMend,[Glue](#table-spells--glue)"
    files = {"tables/spells.csv": cells, "docs/index.md": "## Größe\n\n/// table | spells\n///"}
    (problem,) = find_problems(load_project(write(tmp_path, files)), markdown.Markdown(extensions=["toc"]))
    assert (problem.file, problem.line, problem.severity) == ("tables/spells.csv", 2, "warning")
    assert "no-such-heading" in problem.message


def test_an_extension_reads_the_project_as_it_is_now(tmp_path):
    for cell in ("first", "second"):
        write(tmp_path, {"tables/t.csv": f"A,B\nx,{cell}"})
        assert cell in markdown.markdown("/// table | t\n///", extensions=[TablesideExtension(root=str(tmp_path))])


@pytest.mark.parametrize(
    ("rule", "kept"),
    [
        ("p[hidden]:hover{a:b}", ...),
        (".used>.other{a:b}", ""),
        (".other,.used{a:b}", ".used{a:b}"),
        (".used:not(.other){a:b}", ...),
        (":is(.other,.used) a{a:b}", ...),
        (".used:has(>.other,.more){a:b}", ""),
        ("[dir=rtl] a,[dir=ltr] a,[dir] b,[type=radio]{a:b}", "[dir=ltr] a,[dir] b,[type=radio]{a:b}"),
        ("@media print{.used{a:.5em}}", ...),
        ("@media print{.other{a:b}}", ""),
        ("@keyframes spin{0%{a:b}}", ...),
    ],
)
def test_the_stylesheet_keeps_each_rule_that_the_site_can_use(rule, kept):
    assert usable_part(rule, {"used", "dir=", "dir=ltr"}, ["dir"]) == (rule if kept is ... else kept)


def test_a_compact_stylesheet_keeps_the_spaces_that_matter():
    assert compact('/* A. */\na\n  b {\n  content: "/*  x */";\n}\n') == 'a b { content: "/*  x */"; }'
    assert compact('a { content: "× 2"; }') == r'a { content: "\d7  2"; }'


def test_an_accent_changes_only_as_far_as_contrast_needs():
    # #767676 is the lightest grey with a contrast of 4.5 on white, and #757575 the darkest on black.
    assert readable("#1f4e79", "#ffffff", 4.5) == "#1f4e79"
    assert "#737373" <= readable("#ffffff", "#ffffff", 4.5) <= "#767676"
    assert "#757575" <= readable("#000000", "#000000", 4.5) <= "#787878"
