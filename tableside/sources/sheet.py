"""Records as a rectangle: the header found under any titles, blanks dropped and short rows filled."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from tableside.kit.ranges import parse_spans
from tableside.kit.text import quoted
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from tableside.sources.records import Record

_HEAD = 40
"""The header is among this many filled records."""
_LABEL = re.compile(r"#.*|.*:|(title|author|by|version|source|date|updated|credits?|licen[cs]e|notes?|game|page)")


@dataclass(frozen=True)
class Sheet:
    title: str
    """The first line above the header, if there is one."""
    header_line: int
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    above: tuple[str, ...] = ()
    """Every line above the header."""


def read_sheet(records: Iterable[Record], faults: Faults) -> Sheet:
    """Raises Unreadable when there is no table, or it is past the limits."""
    stream = iter(records)
    head: list[Record] = []
    after_blank = set()
    for record in stream:
        if record.cells:
            head.append(record)
        elif head:
            after_blank.add(len(head))
        if len(head) == _HEAD:
            break
    if not head:
        raise Unreadable("This file is empty. A table needs a header row, then its rows.")
    start = _header(head, after_blank)
    header = head[start]
    _check_size(header)
    _check_is_header(header, head[:start], faults)
    columns = tuple(" ".join(cell.split()) for cell in header.cells)
    rows, lines = _rows(chain(head[start + 1 :], stream), header, faults)
    kept = [at for at, column in enumerate(columns) if column or any(row[at] for row in rows)]
    _check_headers(columns, kept, header.line, faults)
    if len(kept) < len(columns):
        columns, *rows = (tuple(row[at] for at in kept) for row in (columns, *rows))
    above = tuple(", ".join(filter(None, record.cells)) for record in head[:start])
    title = above[0] if above and not above[0].startswith("#") and len(above[0]) <= 80 else ""
    return Sheet(" ".join(title.split()), header.line, columns, tuple(rows), tuple(lines), above)


def _filled(record: Record) -> int:
    return len(record.cells) - record.cells.count("")


def _header(head: Sequence[Record], after_blank: set[int]) -> int:
    """The header's place: after the lines that are titles."""
    if _is_title_with_commas(head, after_blank):
        return 1 + _header(head[1:], {at - 1 for at in after_blank if at > 1})
    right = max(len(record.cells) for record in head)
    # Notes such as "Author,Ann" count as titles when a blank line parts them from a wider table.
    for at in sorted(after_blank & set(range(min(10, len(head) - 1)))):
        cells = head[at].cells
        wider = len(cells) == right > max(len(record.cells) for record in head[:at])
        wider = wider and _filled(head[at]) > 1 and head[at + 1].width >= right
        # Several lines of other cells are a table of their own, which must not vanish.
        rows = [
            one for one in head[:at] if _filled(one) > 1 and not (one.prose or _LABEL.fullmatch(one.cells[0].lower()))
        ]
        if wider and len(rows) < 2 and not any(map(parse_spans, cells)):
            return at
    start = next((at for at, record in enumerate(head) if _filled(record) > 1), 0)
    below = head[start:]
    if start == 0 or (head[0].width == 1 and (len(below) < 2 or 2 * sum(row.width > 1 for row in below) <= len(below))):
        return 0
    # Two columns with a blank corner: the one header looks like a title, but stands over the second column.
    before = head[start - 1].cells
    corner = len(before) == len(head[start].cells) and _filled(head[start]) == 2 and start not in after_blank
    return start - corner


def _is_title_with_commas(head: Sequence[Record], after_blank: set[int]) -> bool:
    """As in "Swords, axes", above a table that has no spaces after its commas and does not fit under it."""
    if len(head) < 3 or not head[0].prose or head[1].prose or any(map(parse_spans, head[1].cells)):
        return False
    return head[1].width == head[2].width > 1 and (
        1 in after_blank or head[0].width not in {one.width for one in head[1:]}
    )


def _check_is_header(header: Record, titles: Sequence[Record], faults: Faults) -> None:
    numbers = [bool(parse_spans(cell)) for cell in header.cells if cell]
    if titles and len(numbers) == 2 and any(numbers):
        faults.add(titles[-1].line, f"This line has one cell, so it reads as a title, but line {header.line} looks "
                   "like a row and not like headers. Give every column a header.")  # fmt: skip
    elif header.cells[0] and numbers[:2] == [True, False]:
        faults.add(header.line, f"This line starts with {quoted(header.cells[0])}, so it looks like a row and not "
                   'like headers. Add a header row above it, such as "d6,Result".')  # fmt: skip


def _rows(records: Iterable[Record], header: Record, faults: Faults) -> tuple[list[tuple[str, ...]], list[int]]:
    width = len(header.cells)
    most = min(MAX_ROWS, MAX_CELLS // width)
    rows: list[tuple[str, ...]] = []
    lines: list[int] = []
    for record in records:
        line, cells = record.line, record.cells
        if not cells:
            continue
        if len(rows) == most:
            raise Unreadable(
                f"This table has too many rows: the limit is {MAX_ROWS:,} rows and {MAX_CELLS:,} cells. Split it.", line
            )
        _check_size(record)
        if len(cells) > width:
            hint = "" if rows else f" If line {header.line} is a title, leave a blank line under it."
            if lines and line > lines[-1] + 1 and not faults.count:
                hint = " If a second table starts here, give it a file or sheet of its own."
            faults.add(line, f"This row has too many cells: {len(cells)}, but the header on line {header.line} has "
                       f"{width}. Give {quoted(next(filter(None, cells[width:])))} a header, or put double quotes "
                       f"around a cell that holds the separator.{hint}")  # fmt: skip
        rows.append(cells if len(cells) == width else (cells + ("",) * width)[:width])
        lines.append(line)
    return rows, lines


def _check_size(record: Record) -> None:
    if len(record.cells) > MAX_COLUMNS:
        raise Unreadable(f"This row has too many columns: the limit is {MAX_COLUMNS}. Split the table.", record.line)
    if max(map(len, record.cells)) > MAX_CELL_LENGTH:
        raise Unreadable(
            f"A cell here is too long: the limit is {MAX_CELL_LENGTH:,} characters. "
            "Look for a stray quote, or move the text to a page.",
            record.line,
        )


def _check_headers(columns: Sequence[str], kept: Sequence[int], line: int, faults: Faults) -> None:
    seen: dict[str, int] = {}
    for at in kept:
        first = seen.setdefault(columns[at].casefold(), at)
        if not columns[at] and at != kept[0]:
            faults.add(line, f"Column {at + 1} has cells but no header. Name it. If this line groups the headers "
                       "below it, merge the two lines into one.")  # fmt: skip
        elif first != at:
            faults.add(
                line, f"Duplicate header {quoted(columns[at])}, in columns {first + 1} and {at + 1}. Rename one."
            )
