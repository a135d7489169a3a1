"""One chapter's Markdown: what its page shows, and that nothing in it runs."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown import Markdown
from selectolax.lexbor import LexborHTMLParser

from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.manuscript import Manuscript
from tableside.importers.markup.tree import document_of, parse
from tableside.importers.reading.markdown import to_html
from tableside.importers.reading.tidying import tidy
from tableside.importers.writer import page_markdown
from tableside.sources import load_project

EXTENSIONS = [
    *("admonition", "attr_list", "def_list", "md_in_html", "footnotes", "abbr", "tables", "toc"),
    *(f"pymdownx.{name}" for name in ("details", "superfences", "tabbed", "inlinehilite", "blocks.html")),
    "pymdownx.snippets",
]
PARSER = Markdown(extensions=EXTENSIONS, extension_configs={"pymdownx.snippets": {"check_paths": True}})
HARMLESS = {
    *("html", "head", "body", "p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "hr", "br"),
    *("em", "strong", "code", "pre", "div", "span", "details", "summary", "del", "sup", "sub", "mark", "u", "a", "img"),
}
ATTACKS = [
    "[a](javascript:alert(1))",
    "[a](JaVa&#9;Script:alert(1)) <javascript:alert(1)> ![a](data:text/html,x)",
    "[a][r]\n\n[r]: javascript:alert(1)",
    '<a href=" javascript:alert(1)" onclick="alert(1)">a</a> <img src=x onerror=alert(1)>',
    '[a](https://example.com/"onclick="alert(1)){: onclick="alert(1)" }',
    'para\n{: onclick="alert(1)" }\n\n## H { onmouseover="alert(1)" }\n\n*a*{onclick=alert(1)}',
    "<script>alert(1)</script> <script>alert(2)\n\n<svg onload=alert(1)>\n\n<iframe src=x></iframe> <style>p{}</style>",
    '<details ontoggle="alert(1)" open><summary>" <b onclick=x>a</b> {onclick=x}</summary>b</details>',
    "/// html | script\n\nalert(1)\n///\n\n> /// table | no/such\n> ///",
    '--8<-- "mkdocs.yml"\n\n```\n--8<-- "mkdocs.yml"\n```\n\n- a\n\n  ```\n  <script>alert(1)</script>\n  ```',
    '```{.x onclick="alert(1)"}\nx\n```\n\n`` ` `` `<script>` \\`<script>alert(1)</script>`',
    '!!! note "<script>"\n\n=== "<i onclick=x>"\n\n    <script>x</script>\n\n*[a]: "onclick="x',
    "| <script>x</script> | b |\n|-|-|\n| [a](javascript:x) | <img src=x onerror=x> |",
    "# <img src=x onerror=alert(1)> &lt;script&gt;alert(1)&lt;/script&gt; {#__config}",
]


def assert_inert(html):
    for element in LexborHTMLParser(html).css("*"):
        assert element.tag in HARMLESS, html
        assert set(element.attributes) <= {"id", "class", "href", "open"}, html
        assert re.match("https://|#", element.attributes.get("href", "#")), html
        assert not (element.attributes.get("id") or "").startswith("__c"), html


@pytest.fixture
def imported(run, home, write):
    """`imported(text)` gives the page, as Markdown."""

    def import_text(text):
        write("notes.md", text)
        ran = run("import", "notes.md")
        assert ran.code == 0, ran.err
        assert run("check").code == 0
        return (home / "docs/notes/index.md").read_text("utf-8")

    return import_text


def test_nothing_in_a_book_runs(imported):
    page = imported("\n\n".join(reversed(ATTACKS)))
    html = PARSER.reset().convert(re.sub(r"/// table \| notes/.*\n///", "", page))
    assert_inert(html)
    text = LexborHTMLParser(html).text()
    for typed in ("<script>alert(2)", '{: onclick="alert(1)" }', "/// table | no/such", '--8<-- "mkdocs.yml"'):
        assert typed in text


PIECES = [
    *("`", "``", "```", "*", "**", "_", "\\", "\n", "\n\n", "    ", " ", "> ", "- ", "1. ", "# ", "|", '"', "!", "a"),
    *("[", "]", "(", ")", "](javascript:x)", "{", "}", "{onclick=x}", "<", ">", "<script>", "<img src=x onerror=x>"),
    *("&lt;", "&#123;", "&#96;", "&#10;", "<code>", "</code>", "<pre>", "<b>", "<i>", "<br>", "<details>", "<summary>"),
    *("<!--", "-->", "/// html | script", "///", '--8<-- "x"', "[a]: javascript:x", "[a]", "<li>", "<h2>", "\x02", ":"),
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_no_mixture_of_markup_gets_past_the_writer(pieces):
    manuscript = Manuscript("".join(pieces), Volume(Path("book.md"), Path(), []), Path("book.md"))
    body = parse(document_of(to_html(manuscript)), manuscript.ledger)
    tidy(body, manuscript.ledger)
    assert_inert(PARSER.reset().convert(page_markdown(body.elements)))


@pytest.mark.parametrize(
    ("book", "html"),
    [
        ("Take:\n- a\n  - b", "<p>Take:</p><ul><li><p>a</p><ul><li>b</li></ul></li></ul>"),
        ("Deal 2*STR + 3*DEX, or 1d6*10.", "<p>Deal 2*STR + 3*DEX, or 1d6*10.</p>"),
        ("5. Five\n6. Six", "<p>5. Five</p><p>6. Six</p>"),
        ("+2<sup>1</sup> ~~3~~ &times; <Name>", "<p>+2<sup>1</sup> <del>3</del> × &lt;Name&gt;</p>"),
        ("**Cost:** 5\n**Weight**: 2", "<p><strong>Cost:</strong> 5<br><strong>Weight</strong>: 2</p>"),
        ("a %%secret%% b <!-- c -->\n\n%%\nd\n\ne\n%%", "<p>a b</p>"),
        ("Aim\n{: .note }", "<p>Aim</p>"),
        ("> [!tip] Mind\n> the gap", "<blockquote><p><strong>Mind</strong></p><p>the gap</p></blockquote>"),
        ("<center>\n\n    Far <b>in</b>\n\n</center>", "<p>Far <strong>in</strong></p>"),
        ("`<b>` and\n```\n|a|b|\n|-|-|\n```", "<p><code>&lt;b&gt;</code> and</p><pre><code>|a|b||-|-|</code></pre>"),
        (
            '<details markdown="block"><summary id="top">Eg</summary>\nBo *hits*.\n</details>\n\n[up](#top)',
            '<p><span id="top"></span></p><details class="note"><summary>Eg</summary><p>Bo <em>hits</em>.</p></details>'
            '<p><a href="#top">up</a></p>',
        ),
    ],
)
def test_a_page_shows_what_the_book_does(imported, book, html):
    page = Markdown(extensions=["attr_list", "pymdownx.details", "fenced_code"]).convert(imported(f"# T\n\n{book}"))
    assert LexborHTMLParser(page).body.inner_html.replace("\n", "") == f"<h1>T</h1>{html}"


@pytest.mark.parametrize(
    ("book", "title", "columns", "cells"),
    [
        ("Table: Light armour\n\n|A|B|\n|-|-|\n|Hide|12|", "Light armour", ("A", "B"), [("Hide", "12")]),
        ("|A|B|\n|-|-|\n|Hide|12|\n\n: Below", "Below", ("A", "B"), [("Hide", "12")]),
        ("| | |\n|-|-|\n|Buckler|8|\n|Cap|12|", "Größe", ("", ""), [("Buckler", "8"), ("Cap", "12")]),
        ("|Buckler|8|\n|Cap|12|", "Größe", ("", ""), [("Buckler", "8"), ("Cap", "12")]),
        (
            "|Axe|1|Net|5|\n|Bow|2|Oil|6|\n|Cap|3|Pot|7|\n|Dye|4|",
            "Größe",
            ("", ""),
            [(name, str(price)) for price, name in enumerate(["Axe", "Bow", "Cap", "Dye", "Net", "Oil", "Pot"], 1)],
        ),
        ("|Arms||\n|-|-|\n|Axe|8|\n|Bow|9|", "Größe", ("Arms", ""), [("Axe", "8"), ("Bow", "9")]),
        ("|A|B|\n|-|-|\n|x|y|z|", "Größe", ("A", "B", ""), [("x", "y", "z")]),
        ("> A | B\n> --|--\n> x | +2<sup>1</sup>", "Größe", ("A", "B"), [("x", "+2¹")]),
        ("- In a list:\n\n  |A|B|\n  |-|-|\n  |**x**|~~3~~4|", "Größe", ("A", "B"), [("**x**", "4")]),
        (
            "|d4|Foe|\n|-|-|\n|1-2|[[Beasts/Wolf\\|Wolf]]|\n|3-4|Bat<br>Rat &#124; Cat|\n^foes",
            "Größe",
            ("d4", "Foe"),
            [("1-2", "Wolf"), ("3-4", "Bat\nRat | Cat")],
        ),
        (
            "<table>\n  <caption>Bows</caption>\n  <tr><th>A</th><th>B</th></tr>\n\n    <tr><td rowspan=2>x</td>\n"
            "      <td>1</td></tr>\n    <tr><td>2</td></tr>\n</table>",
            "Bows",
            ("A", "B"),
            [("x", "1"), ("x", "2")],
        ),
    ],
)
def test_a_table_is_read_as_the_book_prints_it(imported, home, book, title, columns, cells):
    page = imported(f"## Größe\n\n{book}\n")
    (source,) = (source for source in load_project(home).tables.values() if source.ruleset == "notes")
    assert (source.title, source.table.columns, list(source.table.cells)) == (title, columns, cells)
    assert "Table:" not in page


def test_a_table_with_no_header_takes_the_dice_that_the_text_names(imported, home):
    halves = "|||||\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|"
    across = "||||\n|-|-|-|\n|2|3-11|12|\n|Foe|Wary|Friend|"
    imported(
        f"# Traits (d4)\n\n## Hair\n\n{halves}\n\n## Mood\n\nRoll 2d6:\n\n{across}\n\n"
        f"# Harm\n\n## Scars\n\nLook up the damage.\n\n{halves}"
    )
    tables = load_project(home).tables
    assert [tables[f"notes/{name}"].rolls[0].dice for name in ("hair", "mood", "scars")] == ["d4", "2d6", ""]
    assert tables["notes/hair"].table.cells == (("1", "a"), ("2", "b"), ("3", "c"), ("4", "d"))
