"""A table as search takes it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tableside.kit.ranges import Span, parse_spans
from tableside.kit.tables import Row, published_option, ruling_id
from tableside.kit.text import plain
from tableside.publish.search.passages import Element, Passage, cell_passage
from tableside.publish.search.records import Record, section_url, trail_through
from tableside.publish.search.sections import EXAMPLE_TITLE, Section
from tableside.publish.site import Site
from tableside.render.cells import has_markup
from tableside.render.creatures import creature, is_creatures
from tableside.render.modifiers import LABEL, SIGN, is_its_own_button
from tableside.render.rulings import rulings_with_options, sentences_of
from tableside.sources.model import TableSource
from tableside.sources.tables.modifiers import ModifierCell, modifier_cells
from tableside.sources.tables.rulings import is_rulings

# These spare the parsing of columns that have no digits, or only bare numbers.
_DIGIT = re.compile(r"\d")
_RANGE_SIGN = re.compile(r"\d[^\d\n.]|[^\d\n.+-] ?\d")
_SAMPLE_ROWS = 20


class SearchedTable(NamedTuple):
    record: Record
    """What its hits are drawn from. See web/js/search/entries.js."""
    home: Section
    ranges: Sequence[tuple[int, int, float | None, float | None]] = ()
    """The row, column and ends of each range."""
    is_rulings: bool = False

    @property
    def is_sample(self) -> bool:
        return self.home.is_example or bool(EXAMPLE_TITLE.match(self.record["title"]))


def searched_table(site: Site, source: TableSource, section: Section) -> SearchedTable:
    """`section` is where the table stands in its own page."""
    # Ranges that run across the page are looked up as rows, but the page has no such rows to link to.
    if is_turned := source.table.turned is not source.table and not (source.hidden or source.modifiers):
        source = replace(source, table=source.table.turned, rolls=source.table.turned.rolls)
    table = source.table
    shown = [at for at in range(len(table.columns)) if at not in source.hidden]
    passage = partial(cell_passage, address=partial(site.address, page=section.page))
    rows: list[Sequence[Passage]] = [
        [passage(cells[at]) for at in shown] if source.hidden or has_markup("".join(cells)) else cells
        for cells in table.cells
    ]
    for (row, column), modifier in modifier_cells(source).items():
        if column in shown:
            at = shown.index(column)
            cell = _with_button(modifier, table.cells[row][column], rows[row][at])
            rows[row] = [*rows[row][:at], cell, *rows[row][at + 1 :]]
    for ruling in rulings_with_options(table):
        stated = _ruling_cells(ruling, passage)
        cells = zip(shown, rows[ruling.index], strict=True)
        rows[ruling.index] = [stated.get(table.columns[at], cell) for at, cell in cells]
    record: Record = {
        "url": site.links.url(table.link),
        "title": plain(source.title),
        "trail": trail_through(section),
        "columns": [passage(table.columns[at]) for at in shown],
        "key": [shown.index(at) for at in table.key if at in shown] or [0],
        "rows": rows,
        "anchors": [] if is_turned else table.anchors,
        "notes": [passage(note) for note in source.notes],
        "grid": source.grid,
    }
    headers = [table.columns[at] for at in shown]
    if is_rulings(table.id) and "Ruling" in headers:
        record["lead"] = headers.index("Ruling")
    if is_creatures(site.project, table):
        record["creatures"] = [creature(site.project, row) for row in table]
    ranges = [(row, shown.index(column), *span) for row, column, span in _ranges(source, shown)]
    return SearchedTable(record, section, ranges, is_rulings(table.id))


def written_table(cells: Sequence[Sequence[Passage]], section: Section) -> SearchedTable:
    """A table that is written in the page itself, header first."""
    headers, *rows = cells
    place = {"url": section_url(section), "title": section.title, "trail": section.trail}
    return SearchedTable(place | {"columns": headers, "key": [0], "rows": rows, "anchors": [], "notes": []}, section)


def cut_to_rows(table: SearchedTable, start: int, end: int) -> Record:
    """A table's record with only some of its rows."""
    record = table.record
    cut = {part: record[part][start:end] for part in ("rows", "anchors", "creatures") if part in record}
    return record | cut | {"count": len(record["rows"])}


def _ruling_cells(ruling: Row, passage: Callable[[str], Passage]) -> dict[str, Passage]:
    """By column: the sentence in force in place of "Either... or...", and where the page's script puts the options."""
    id = ruling_id(ruling)
    cells: dict[str, Passage] = {"Choice": Element(tag="span", inside=ruling["Choice"], attributes={"data-ruling": id})}
    if sentence := sentences_of(ruling).get(published_option(ruling)):
        cells["Ruling"] = Element(tag="span", inside=passage(sentence), attributes={"data-in-force": id})
    return cells


def _with_button(modifier: ModifierCell, text: str, cell: Passage) -> Passage:
    attributes = {"type": "button", "data-mod": modifier.id}
    if is_its_own_button(modifier, text):
        return Element(tag="button", inside=cell, attributes=attributes)
    return [cell, " ", Element(tag="button", inside=SIGN, attributes=attributes | {"aria-label": LABEL})]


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
    text = "\n".join(cells)
    if not (_DIGIT.search(text) and _RANGE_SIGN.search(text)):
        return False
    parsed = [spans for cell in cells if (spans := parse_spans(cell))]
    return len(parsed) * 2 > len(cells) and any(span.low != span.high for spans in parsed for span in spans)
