"""A table as search takes it: the record that its hits are drawn from, and its text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tableside.kit.ranges import Span, parse_spans
from tableside.kit.text import plain
from tableside.publish.search.passages import Passage, cell_passage
from tableside.publish.search.records import Record, section_url, trail_through
from tableside.publish.search.sections import Section
from tableside.publish.site import Site
from tableside.render.cells import is_its_own_html
from tableside.render.creatures import creature, is_creatures
from tableside.render.modifiers import modifier_html
from tableside.sources.model import TableSource
from tableside.sources.modifiers import modifier_cells

# Spares the parsing of columns that have no digits, or only bare numbers.
_RANGE_SIGN = re.compile(r"\d[^\d\n.]|[^\d\n.+-] ?\d")
_SAMPLE_ROWS = 20


class SearchedTable(NamedTuple):
    record: Record
    """See web/js/search/cards.js."""
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    """The text of each cell that is shown."""
    marked_up: Mapping[tuple[int, int], Passage]
    """By row and column, the cells that are more than text."""
    notes: Sequence[Passage] = ()
    ranges: Sequence[tuple[int, int, float | None, float | None]] = ()
    """The row, column and ends of each range."""
    is_rulings: bool = False


def searched_table(site: Site, source: TableSource, section: Section) -> SearchedTable:
    """`section` is where the table stands in its own page."""
    table = source.table
    shown = [at for at in range(len(table.columns)) if at not in source.hidden]
    passage = partial(cell_passage, address=partial(site.address, page=section.page))
    rows: list[Sequence[str]] = list(table.cells)
    if source.hidden:
        rows = [[cells[at] for at in shown] for cells in rows]
    marked_up = {
        (row, column): passage(cell)
        for row, cells in enumerate(rows)
        if not is_its_own_html("".join(cells))
        for column, cell in enumerate(cells)
        if not is_its_own_html(cell)
    }
    html = {place: cell.html for place, cell in marked_up.items()}
    for (row, column), modifier in modifier_cells(source).items():
        if column in shown:
            place = row, shown.index(column)
            text = table.cells[row][column]
            html[place] = modifier_html(modifier, text, html.get(place, text))
    headers = [passage(table.columns[at]) for at in shown]
    notes = [passage(note) for note in source.notes]
    record: Record = {
        "url": site.links.url(table.link),
        "title": plain(source.title),
        "trail": trail_through(section),
        "columns": [header.html for header in headers],
        "key": [shown.index(at) for at in table.key if at in shown] or [0],
        "rows": _with_cells(rows, html),
        "anchors": table.anchors,
        "notes": [note.html for note in notes],
        "grid": source.grid,
    }
    if is_creatures(site.project, table):
        record["creatures"] = [creature(site.project, row) for row in table]
    return SearchedTable(
        record,
        headers=[header.text for header in headers],
        rows=_with_cells(rows, {place: cell.text for place, cell in marked_up.items()}),
        marked_up=marked_up,
        notes=notes,
        ranges=[(row, shown.index(column), *span) for row, column, span in _ranges(source, shown)],
        is_rulings=table.id.rpartition("/")[2] == "rulings",
    )


def written_table(cells: Sequence[Sequence[Passage]], section: Section) -> SearchedTable:
    """A table that is written in the page itself, header first."""
    headers, *rows = cells
    record = {
        "url": section_url(section),
        "title": section.title,
        "trail": section.trail,
        "columns": [header.html for header in headers],
        "key": [0],
        "rows": [[cell.html for cell in row] for row in rows],
        "anchors": [],
        "notes": [],
    }
    return SearchedTable(
        record,
        headers=[header.text for header in headers],
        rows=[[cell.text for cell in row] for row in rows],
        marked_up={(at, column): cell for at, row in enumerate(rows) for column, cell in enumerate(row)},
    )


def cut_to_rows(table: SearchedTable, start: int, end: int) -> Record:
    """A table's record with only some of its rows."""
    record = table.record
    cut = {part: record[part][start:end] for part in ("rows", "anchors", "creatures") if part in record}
    return record | cut | {"count": len(table.rows)}


def _with_cells(rows: Sequence[Sequence[str]], cells: Mapping[tuple[int, int], str]) -> list[Sequence[str]]:
    """Only the rows that change are copied."""
    changed = list(rows)
    for (row, column), cell in cells.items():
        changed[row] = [*changed[row][:column], cell, *changed[row][column + 1 :]]
    return changed


def _ranges(source: TableSource, shown: list[int]) -> Iterator[tuple[int, int, Span]]:
    """The row, column and span of each range: in the roll column, and in any other that is mostly ranges."""
    table = source.table
    rolled = (source.roll.column if source.roll else 0) if table.spans else None
    for column in shown:
        if column == rolled:
            spans: Sequence[tuple[Span, ...]] = table.spans
        elif _holds_ranges([cells[column] for cells in table.cells[:_SAMPLE_ROWS]]):
            spans = [parse_spans(cells[column]) for cells in table.cells]
        else:
            continue
        yield from ((row, column, span) for row, several in enumerate(spans) for span in several)


def _holds_ranges(cells: list[str]) -> bool:
    if not _RANGE_SIGN.search("\n".join(cells)):
        return False
    parsed = [spans for cell in cells if (spans := parse_spans(cell))]
    return len(parsed) * 2 > len(cells) and any(span.low != span.high for spans in parsed for span in spans)
