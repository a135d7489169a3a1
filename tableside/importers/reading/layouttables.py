"""The tables of Word files and web pages, which seldom mark their header and may be there only for layout."""

import re

from tableside.importers.markup.tree import HEADINGS, Node, as_blocks

_NUMBER = re.compile(r"[-+−–]?\d")
_LONGEST_HEADER = 30


def mend_tables(body: Node) -> None:
    for table in reversed(list(body.walk("table"))):
        rows = [row.elements for row in table.elements if row.tag == "tr"]
        cells = [cell for row in rows for cell in row]
        holds_sections = any(any(cell.walk("table")) or _has_a_section(cell) for cell in cells)
        if len(cells) == 1 or holds_sections:
            parts = [*table.walk("caption")][:1] if table.elements[0].tag == "caption" else []
            table.tag = "layout" if holds_sections else "blockquote"
            table.children = [block for part in (*parts, *cells) for block in as_blocks(part.children, part.line)]
        elif len(rows) > 1 and not any(table.walk("th")) and _has_a_header(rows):
            for cell in rows[0]:
                cell.tag = "th"
    for parent in reversed(list(body.walk())):
        parent.children = [
            part
            for child in parent.children
            for part in (child.children if isinstance(child, Node) and child.tag == "layout" else [child])
        ]


def _has_a_section(cell: Node) -> bool:
    return any(heading.text != cell.text for heading in cell.walk(*HEADINGS))


def _has_a_header(rows: list[list[Node]]) -> bool:
    """The first row is a few words to a cell. Two columns may be a list of terms, unless numbers follow."""
    first = [cell.text for cell in rows[0]]
    if not all(first[1:]) or any(_NUMBER.match(text) or len(text) > _LONGEST_HEADER for text in first):
        return False
    return len(first) > 2 or any(_NUMBER.match(cell.text) for cell in rows[1])
