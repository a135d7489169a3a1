"""The pipe tables of a Markdown file, and the text around them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from tableside.importers.model import Worksheet
from tableside.kit.text import plain

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table")
_FRONT_MATTER = re.compile(r"\A---\n\w[\w -]*:.*?\n---\n", re.DOTALL)
_BREAK = re.compile(r"\s*<br\s*/?>\s*", re.IGNORECASE)
_QUOTES = re.compile(r"(?: *>)*")
# Code, comments and <https://...> links are matched only to be left alone.
_TAG = re.compile(r"(`+).*?\1|<!--|<(?:https?|mailto):[^\s<>]*>|(<)(?=[a-zA-Z/?!])")


@dataclass(frozen=True)
class Document:
    lines: list[str]
    tables: list[tuple[Worksheet, range]]
    """Each table, named after the heading above it, with the lines it takes up."""

    def with_blocks(self, blocks: Sequence[str]) -> str:
        """The text with one of `blocks` in place of each table."""
        lines = list(self.lines)
        for (_, span), block in reversed(list(zip(self.tables, blocks, strict=True))):
            quotes = "> " * _quotes(lines[span.start]).count(">")
            lines[span.start : span.stop] = [(quotes + line).rstrip() for line in ("", *block.split("\n"), "")]
        return "\n".join(lines)


def read_markdown(text: str, name: str) -> Document:
    """`name` is for tables under no heading."""
    lines = text.split("\n")
    tokens = _PARSER.parse(_FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text))
    tables: list[tuple[Worksheet, range]] = []
    row = column = 0
    for before, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        span = range(*token.map) if token.map else range(0)
        if token.type == "table_open":
            tables.append((Worksheet(name), span))
        elif token.type == "tr_open":
            row, column = span.start + 1, 0
        elif before.type in ("th_open", "td_open"):
            column += 1
            tables[-1][0].put(row, column, _BREAK.sub("\n", token.content))
        elif token.type == "thead_close" and not tables[-1][0].rows:
            tables[-1][0].faults.append((row, "This table's header row is blank. Name its columns."))
        elif token.type == "tr_close" and _has_more(lines[row - 1], column):
            fault = f"This row has too many cells: the header has {column}. Write a | inside a cell as \\|."
            tables[-1][0].faults.append((row, fault))
        elif token.type == "inline":
            name = plain(token.content) if before.type == "heading_open" else name
            # The page's own parser would run HTML, and this text may come from anywhere.
            for at in span:
                lines[at] = _TAG.sub(lambda match: "&lt;" if match[2] else match[0], lines[at])
    return Document(lines, tables)


def _quotes(line: str) -> str:
    match = _QUOTES.match(line)
    return match[0] if match else ""


def _has_more(line: str, width: int) -> bool:
    """Markdown drops the cells past the header's last without a word."""
    cells = escapedSplit(re.sub(r"^[\s>]*(?:(?:[-*+]|\d+\.) +(?=\|))?\|?", "", line))
    return any(cell.strip() for cell in cells[width:])
