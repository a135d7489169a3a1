"""Each word and number of a book is on a page, or is named in the report."""

import re
from collections import Counter
from html import unescape
from itertools import count
from random import Random
from textwrap import indent

import pytest

from tableside.importers import steps
from tests.authoring.imported import import_files, text_of

INLINE = [
    *("@", "@ @", "*@*", "**@**", "`@`", "~~@~~ @", "==@==", "@ d%% @ d%%", "<b>@", "<style> @", "<face>@</face>"),
    *(
        "[@](https://example.com)",
        "![@](map.png)",
        "[[@]]",
        "[@][]",
        "@ ^1",
        "<i title='@'></i>",
        "<@>",
        "@<sup>@</sup>",
    ),
    *("a<b @ c>d", "{{ @ }}", "[@]{.small}", "`dice: 2d6` @", "@ <table> @", "<abbr title='@'>@</abbr>", "@ &amp; @"),
]
LEAVES = [
    *("$", "$\n$", "## $", "[@]: @", "a. $\nb. $", "**@** :: @", "![@](map.png)", "```\n@\n```", "@\n: $"),
    *("|@|@|\n|-|-|\n|@|@|@|", "|@|@||\n|^|@|@|\n|-|-|-|\n|@|@|@|", "<table><tr><td>@<td>@<tr><td>@<td>@</table>"),
    *("@   @\n-----   -----\n@   @", "+-------+-------+\n| @ | @ |\n+-------+-------+", "Table: @\n\n|@|\n|-|\n|@|"),
    *("<ol type=A><li>@<li>@</ol>", "<h3>@", "<dl><dt>@<dd>@</dl>", "```statblock\nname: @\nhp: @\n```"),
]
CONTAINERS = [
    *(("- ", "  ", ""), ("11. @\n23. ", "    ", ""), ("> ", "> ", ""), ("> [!tip]- @\n> ", "> ", "")),
    *(('!!! note "@"\n\n    ', "    ", ""), ('=== "@"\n    ', "    ", ""), ("::: tip @\n", "", "\n:::")),
    *(("{{note\n", "", "\n}}"), ("<details><summary>@</summary>\n\n", "", "\n\n</details>"), ("<div>\n\n", "", "")),
    ("{{< hint >}}\n", "", "\n{{< /hint >}}"),
]
SCRAPS = [
    *(
        "\n",
        "\n\n",
        "\n    ",
        "\n> ",
        "\n- ",
        "\n3. ",
        "\n# ",
        "\n|",
        "|",
        "\n|-|-|\n",
        "\n---\n",
        "`",
        "*",
        "**",
        "_",
        "[",
    ),
    *("]", "[^", "]: ", "<", ">", "<b>", "</b>", "<p>", "<li>", "<td>", "<tr>", "<table>", "</table>", "<pre>", "<h2>"),
    *("<details>", "<summary>", "<caption>", "<select>", "<title>", "<textarea>", "\n:::\n", "\n!!! note\n", "\\", "^"),
    *("\n```\n", "\n: ", "  ", "\t", "<ol>", "<ul>", "</div>", "<div>", "\n+--+--+\n", "\n--- ---\n", "~~", "=="),
]


def blocks(random, depth):
    parts = []
    for _ in range(random.randint(1, 3)):
        if depth and random.random() < 0.5:
            opening, margin, closing = random.choice(CONTAINERS)
            inner = indent(blocks(random, depth - 1), margin, lambda line: True)
            parts.append(opening + inner[len(margin) :] + closing)
        else:
            parts.append(re.sub(r"\$", lambda _: "@ " + random.choice(INLINE), random.choice(LEAVES)))
    return "\n\n".join(parts)


def with_words(texts):
    """Each @ becomes a word that is nowhere else."""
    numbers = count(1000)
    return {f"{at}.md": re.sub("@", lambda _: f"w{next(numbers)}", f"# T\n\n{text}") for at, text in enumerate(texts)}


def words(text):
    return set(re.findall(r"\d{4,}", text))


@pytest.mark.parametrize("seed", [1, 2])
def test_every_word_of_nested_markup_reaches_a_page(run, home, seed):
    random = Random(seed)
    files = with_words(blocks(random, 3) for _ in range(60))
    result = import_files(run, files | {"map.png": "pixels"})
    shown = words(result.text + (home / "tables/b/ruleset.yml").read_text("utf-8") + " ".join(result.tables))
    assert {name: (words(text) - shown, text) for name, text in files.items() if words(text) - shown} == {}
    assert "Words that are on no page" not in result.report


@pytest.mark.parametrize("seed", [1, 2])
def test_every_word_among_scraps_of_markup_reaches_a_page_or_the_report(run, home, seed):
    random = Random(seed)
    files = with_words("".join(random.choices([*SCRAPS, *[" @ "] * 30], k=25)) for _ in range(150))
    result = import_files(run, files)
    found = words(result.text + result.report + (home / "tables/b/ruleset.yml").read_text("utf-8"))
    found |= words(" ".join(result.tables))
    assert {name: (words(text) - found, text) for name, text in files.items() if words(text) - found} == {}


def test_a_word_that_a_step_loses_is_named(run, home, monkeypatch):
    link_pages = steps._link_pages

    def lose_a_paragraph(book):
        del book.pages[0].blocks[2]
        return link_pages(book)

    monkeypatch.setattr(steps, "_link_pages", lose_a_paragraph)
    result = import_files(run, {"a.md": "# T\n\nRoll 12 dice.\n\nRoll 12 again."}, path="book/a.md")
    assert "a.md:5: warning: Not carried over: roll, 12, again." in result.report


@pytest.mark.slow
@pytest.mark.parametrize(("name", "tables"), [("cairn-srd.md", 38), ("srd-5.2", 580)])
def test_every_word_of_a_real_book_reaches_a_page(run, home, shared, name, tables):
    book = shared / "cases/books" / name
    result = import_files(run, {}, path=book)
    source = "\n".join(file.read_text("utf-8") for file in (book.glob("*.md") if book.is_dir() else [book]))
    markup = (
        r"\A---\n(?s:.*?)\n---|\]\([^()\s]*\)|</?(?:p|details|summary)\b[^>]*>|- TOC|\{:.*?\}|^\W*Table:|^[ >]*\d+\. "
    )
    source = unescape(re.sub(markup, " ", source, flags=re.MULTILINE))
    titles = (home / "tables/b/ruleset.yml").read_text("utf-8") + " ".join(result.tables)
    shown = " ".join(
        [*(text_of(html.replace("<", " <")) for html in result.pages.values()), *result.tables.values(), titles]
    )

    def counts(text):
        return Counter(re.findall(r"[^\W\d_]+|\d+", text.lower()))

    assert counts(source) - counts(shown) == {}
    assert "Words that are on no page" not in result.report
    assert len(result.tables) + " ".join(result.pages.values()).count("<table>") >= tables
    assert run("check").code == 0
