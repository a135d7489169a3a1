"""Records as a rectangle: the header found under any titles, blanks dropped and short rows filled."""

from collections.abc import Iterable, Sequence
from itertools import chain

from tableside.kit.ranges import parse_spans
from tableside.kit.text import quoted
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.files.headers import check_is_header, doubt_title, find_header, groups_headers
from tableside.sources.files.limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from tableside.sources.files.misreadings import doubt_header, doubt_one_table
from tableside.sources.files.records import Record
from tableside.sources.files.sidebyside import join_halves
from tableside.sources.model import Sheet
from tableside.sources.rolls.finding import runs_across
from tableside.sources.rolls.headers import roll_header

__all__ = ["Sheet", "read_sheet"]

_EMPTY = "This file is empty. A table needs a header row, then its rows."
_HEAD = 40
"""The header is among this many filled records."""


def read_sheet(records: Iterable[Record], faults: Faults, header: bool = True, as_printed: bool = False) -> Sheet:
    """Raises Unreadable when there is no table, or it is past the limits.

    Without a `header` the first line is a row. `as_printed` takes the cells as they stand, and judges nothing.
    """
    if as_printed:
        return _as_printed(records, header)
    if header:
        return _under_header(records, faults)
    sheet = _as_printed(records, header=False)
    if len(sheet.rows) == 2 and runs_across(sheet.rows[0]) and not all(map(parse_spans, sheet.rows[1])):
        return sheet._replace(columns=sheet.rows[0], rows=sheet.rows[1:], lines=sheet.lines[1:])
    return join_halves(sheet)


def _as_printed(records: Iterable[Record], header: bool) -> Sheet:
    filled: list[Record] = []
    width = 1
    for record in records:
        if record.cells:
            _check_size(record)
            width = max(width, len(record.cells))
            _check_row_count(len(filled) - 1 if header else len(filled), width, record.line)
            filled.append(record)
    if not filled:
        raise Unreadable(_EMPTY)
    rows = [_padded(record.cells, width) for record in filled]
    lines = [record.line for record in filled]
    columns = tuple(" ".join(cell.split()) for cell in rows.pop(0)) if header else _padded((), width)
    sheet = Sheet("", lines[0], columns, tuple(rows), tuple(lines[len(lines) - len(rows) :]))
    return _with_columns(sheet, _filled_columns(sheet))


def _under_header(records: Iterable[Record], faults: Faults) -> Sheet:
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
        raise Unreadable(_EMPTY)
    start = find_header(head, after_blank)
    if groups_headers(head[start : start + 2]):
        message = (
            f"This line has columns with no header, and seems to group the headers on line {head[start + 1].line}. "
            "Merge the two lines into one, so that each column has a name."
        )
        faults.add(head[start].line, message, "no-header")
        start += 1
    header = head[start]
    _check_size(header)
    check_is_header(header, head[:start], faults)
    rows, lines = _rows(chain(head[start + 1 :], stream), header, faults)
    above = tuple(", ".join(filter(None, record.cells)) for record in head[:start])
    title = above[0] if above and not above[0].startswith("#") and len(above[0]) <= 80 else ""
    columns = tuple(" ".join(cell.split()) for cell in header.cells)
    sheet = Sheet(" ".join(title.split()), header.line, columns, tuple(rows), tuple(lines), above)
    kept = _filled_columns(sheet)
    sheet = _with_columns(sheet, kept)
    joined = join_halves(sheet)
    _check_headers(columns, kept[: len(joined.columns)], header.line, faults)
    # A doubt about a file that already has a known fault would only mislead.
    if not faults.count and not faults.warned_of("separator"):
        if start and start not in after_blank:
            doubt_title(head[start - 1], head[start:], faults)
        doubt_header(sheet, faults)
        doubt_one_table(sheet, _under_blank_lines(sheet), faults)
    return joined


def _padded(cells: tuple[str, ...], width: int) -> tuple[str, ...]:
    return cells if len(cells) == width else (cells + ("",) * width)[:width]


def _filled_columns(sheet: Sheet) -> list[int]:
    return [at for at, column in enumerate(sheet.columns) if column or any(row[at] for row in sheet.rows)]


def _with_columns(sheet: Sheet, kept: Sequence[int]) -> Sheet:
    if len(kept) == len(sheet.columns):
        return sheet
    columns, *rows = (tuple(row[at] for at in kept) for row in (sheet.columns, *sheet.rows))
    return sheet._replace(columns=columns, rows=tuple(rows))


def _under_blank_lines(sheet: Sheet) -> list[int]:
    """The rows that do not start on the line after the row above them ends."""
    skips = (at for at in range(1, len(sheet.rows)) if sheet.lines[at] > sheet.lines[at - 1] + 1)
    return [at for at in skips if sheet.lines[at] > sheet.lines[at - 1] + 1 + "".join(sheet.rows[at - 1]).count("\n")]


def _rows(records: Iterable[Record], header: Record, faults: Faults) -> tuple[list[tuple[str, ...]], list[int]]:
    width = len(header.cells)
    rows: list[tuple[str, ...]] = []
    lines: list[int] = []
    for record in records:
        line, cells = record.line, record.cells
        if not cells:
            continue
        _check_row_count(len(rows), width, line)
        _check_size(record)
        if len(cells) > width:
            hint = "" if rows else f" If line {header.line} is a title, leave a blank line under it."
            if lines and line > lines[-1] + 1 and not faults.count:
                hint = " If a second table starts here, give it a file or sheet of its own."
            faults.add(line, f"This row has too many cells: {len(cells)}, but the header on line {header.line} has "
                       f"{width}. Give {quoted(next(filter(None, cells[width:])))} a header, or put double quotes "
                       f"around a cell that holds the separator.{hint}", "long-row")  # fmt: skip
        rows.append(_padded(cells, width))
        lines.append(line)
    return rows, lines


def _check_row_count(rows_before: int, width: int, line: int) -> None:
    if rows_before >= MAX_ROWS or (rows_before + 1) * width > MAX_CELLS:
        limit = f"{MAX_ROWS:,} rows and {MAX_CELLS:,} cells"
        raise Unreadable(f"This table has too many rows: the limit is {limit}. Split it.", line, "limit")


def _check_size(record: Record) -> None:
    if len(record.cells) > MAX_COLUMNS:
        raise Unreadable(
            f"This row has too many columns: the limit is {MAX_COLUMNS}. Split the table.", record.line, "limit"
        )
    if max(map(len, record.cells)) > MAX_CELL_LENGTH:
        raise Unreadable(
            f"A cell here is too long: the limit is {MAX_CELL_LENGTH:,} characters. "
            "Look for a stray quote, or move the text to a page.",
            record.line,
            "limit",
        )


def _check_headers(columns: Sequence[str], kept: Sequence[int], line: int, faults: Faults) -> None:
    seen: dict[str, int] = {}
    for at in kept:
        first = seen.setdefault(columns[at].casefold(), at)
        if not columns[at] and at != kept[0]:
            faults.add(line, f"Column {at + 1} has cells but no header. Name it. If this line groups the headers "
                       "below it, merge the two lines into one.", "no-header")  # fmt: skip
        elif first != at and not roll_header(columns[at]):
            faults.add(
                line,
                f"Duplicate header {quoted(columns[at])}, in columns {first + 1} and {at + 1}. Rename one.",
                "duplicate-header",
            )
