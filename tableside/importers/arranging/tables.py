"""A book's tables as CSV files, each with the settings under which it reads as the book means it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tableside.importers.arranging.pages import Page
from tableside.importers.markup.chapters import Chapter
from tableside.importers.markup.tree import Node
from tableside.importers.report import Report, Topic
from tableside.importers.workbooks.worksheet import Merge, Worksheet
from tableside.importers.writer import cell_markdown
from tableside.kit.ranges import parse_spans
from tableside.kit.text import quoted
from tableside.sources.files.limits import MAX_COLUMNS
from tableside.sources.model import TableSource
from tableside.sources.problems import Problem, errors_in
from tableside.sources.rolls.headers import names_a_roll, roll_header
from tableside.sources.rolls.writtendice import find_dice
from tableside.sources.tables.folder import try_table

_LOOK_UP = re.compile(r"\blook\w* up\b", re.IGNORECASE)
_ROLLING = re.compile(r"\b(?:roll|random|dice\b|die\b)", re.IGNORECASE)
_MOST_LEVELS = 30
_NEAR = 190
"""Dice in this many characters before a table may be its own."""
_REPEATED = 5
"""A heading that a chapter has this often, such as "Actions", does not name a table by itself."""


@dataclass(eq=False)
class BookTable:
    chapter: Chapter
    node: Node
    headings: list[str]
    """Those above it in its chapter, nearest first."""
    lead: str
    """The paragraph before it."""
    title: str
    own_title: str = ""
    """Its title without the heading that is put before one which many share."""
    place: tuple[str, ...] = ()
    """The headings above it, from the highest under its chapter's title, however the chapter is split into pages."""
    text: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    source: TableSource | None = None
    name: str = ""


def find_tables(pages: Sequence[Page]) -> Iterator[BookTable]:
    """The tables in the pages of one chapter, each with the headings and the paragraph above it."""
    uses = Counter(node.text for page in pages for node in page.walk() if node.level)
    for page in pages:
        above: list[Node] = []
        lead, inner = "", set()
        for node in page.walk():
            if node.level:
                above, lead = [*(one for one in above if one.level < node.level), node], ""
            elif node.tag == "p" and node.text:
                lead = node.text
            elif node.tag == "table" and page.chapter and node not in inner:
                inner = set(node.walk("table"))
                headings = [one.text for one in reversed(above)]
                title = headings[0]
                if uses[title] >= _REPEATED and len(headings) > 1:
                    title = f"{headings[1]}: {title}"
                sheet = page.chapter.sheets.get(node)
                caption = sheet.name if sheet else node.attributes.get("title")
                place = (*page.place, *(one.text for one in above[1:]))
                yield BookTable(page.chapter, node, headings, lead, caption or title, caption or headings[0], place)
                lead = ""


def read_table(table: BookTable, keep_faults: bool, report: Report) -> None:
    """Fills in the table's text, settings and source. One that cannot be a table is left with no source."""
    sheet = table.chapter.sheets.get(table.node)
    label = f'Sheet "{sheet.name}": ' if sheet and len(table.chapter.sheets) > 1 else ""
    rows, lines, headed = (*_sheet_rows(sheet), True) if sheet else _book_rows(table, report)
    if not rows:
        return
    table.text, lines = _csv(rows, lines)
    first: list[Problem] | None = None
    for settings in _readings(table, rows, headed, from_book=sheet is None):
        table.source, problems = try_table(table.text, **settings)
        table.settings, errors = settings, errors_in(problems)
        is_guess = "dice" in settings or settings.get("roll") == "lookup"
        if first is None and not is_guess:
            first = problems
        if is_guess and (problems or not (table.source and table.source.rolls)):
            continue
        if table.source and (not errors or (keep_faults and problems is first)):
            break
    else:
        table.source = None
    outcome = ""
    if not table.source:
        outcome = " It is left out." if sheet else " It is shown as lines of text."
    elif table.settings.get("as_printed"):
        outcome, problems = " The table is shown as printed.", first or []
    for problem in sorted(problems, key=lambda one: (one.severity != "error", one.line))[:1]:
        line = lines[min(problem.line, len(lines)) - 1]
        report.warn(Topic.TABLE, table.chapter.file, line, f"{label}{problem.message}{outcome}")


def _readings(table: BookTable, rows: list[list[str]], headed: bool, from_book: bool) -> Iterator[dict[str, Any]]:
    """The settings to try, best first. The last shows any table as it is."""
    header = [cell for cell in rows[0] if cell]
    starts_with_a_roll = bool(rows[0] and parse_spans(rows[0][0]))
    base: dict[str, Any] = {} if headed else {"header": False}
    if "dice" in table.node.attributes:
        yield base | {"dice": table.node.attributes["dice"], "roll": "list"}
    if "roll" in table.node.attributes and not starts_with_a_roll:
        yield base | {"roll": table.node.attributes["roll"]}
    if from_book and (starts_with_a_roll or (headed and header and names_a_roll(header[0]))):
        # Rows from 1 to 12 are not a d12 when the book says to look a number up.
        if not headed and _LOOK_UP.search(table.lead) and not roll_header(table.lead[-_NEAR:]):
            yield base | {"roll": "lookup"}
        for words in (table.title, table.lead[-_NEAR:], *table.headings):
            if named := roll_header(words):
                yield base | {"dice": named.dice}
        # Rows from 1 to 4 are as likely to be levels, unless the book says to roll, and names no dice that differ.
        near = f"{table.title} {table.lead[-_NEAR:]}"
        may_be_levels = not headed and parse_spans(rows[0][0])[0].low in (0, 1) and len(rows) <= _MOST_LEVELS
        if may_be_levels and (any(find_dice(near)) or not _ROLLING.search(" ".join([near, *table.headings]))):
            base["roll"] = False
    # In a book the first row is the header, even where a CSV file's would be taken for a title.
    if not (from_book and headed and len(header) == 1 and max(map(len, rows)) > 1 and rows[0][0]):
        yield base
    if headed and starts_with_a_roll and not parse_spans(header[-1]):
        yield {"header": False}
    yield base | {"as_printed": True}
    yield {"header": False, "as_printed": True}


def _sheet_rows(sheet: Worksheet) -> tuple[list[list[str]], list[int]]:
    records = list(sheet.records())
    return [list(record.cells) for record in records], [record.line for record in records]


def _book_rows(table: BookTable, report: Report) -> tuple[list[list[str]], list[int], bool]:
    """The rows, the line of each, and whether the first is a header."""
    rows = [row for row in table.node.elements if row.tag == "tr"]
    filled = [row for row in rows if row.text or any(row.walk("img"))]
    cells = [cell for cell in filled[0].elements if cell.text] if filled else []
    all_bold = all([bold.text for bold in cell.walk("strong")] == [cell.text] for cell in cells)
    names_dice = bool(cells and (found := roll_header(cells[0].text)) and found.certain)
    headed = len(filled) > 1 and (
        all(cell.tag == "th" for cell in cells) or (all_bold and len(cells) > 1) or names_dice
    )
    sheet, merges = Worksheet(table.title), list[Merge]()
    covered: set[tuple[int, int]] = set()
    for number, row in enumerate(rows, 1):
        column = 1
        for cell in (cell for cell in row.elements if cell.tag in ("th", "td")):
            while (number, column) in covered:
                column += 1
            text = cell_markdown(cell)
            if headed and row is filled[0] and all_bold:
                text = text.replace("**", "")
            sheet.put(number, column, text)
            down, across = min(_span(cell, "rowspan"), len(rows) - number + 1), _span(cell, "colspan")
            if down > 1 or across > 1:
                merges.append(Merge(number, column, number + down - 1, column + across - 1))
                covered |= {(number + y, column + x) for y in range(down) for x in range(across)}
            column += 1
            for struck in cell.walk("del"):
                report.warn(
                    Topic.CELL, table.chapter.file, row.line, f"The struck-out {quoted(struck.text)} is left out."
                )
    sheet.unmerge(merges)
    numbers = sorted(sheet.rows)
    texts, lines = [sheet.rows[number] for number in numbers], [rows[number - 1].line for number in numbers]
    return (texts, lines, True) if headed else (*_as_one_list(texts, lines), False)


def _as_one_list(rows: list[list[str]], lines: list[int]) -> tuple[list[list[str]], list[int]]:
    """Join pairs of name and number columns that are printed side by side, as in a price list, into one pair.

    That is done only when the names continue in alphabetical order from each pair of columns to the next.
    """
    width = max(map(len, rows), default=0)
    found = [(row[at : at + 2], line) for at in range(0, width, 2) for row, line in zip(rows, lines, strict=True)]
    pairs = [(pair, line) for pair, line in found if any(pair)]
    if width < 4 or len(rows) < 4 or not all(pair[0][:1].isalpha() and pair[-1][:1].isdigit() for pair, _ in pairs):
        return rows, lines
    initials = [pair[0][0].casefold() for pair, _ in pairs]
    if initials != sorted(initials) or initials[0] == initials[-1]:
        return rows, lines
    return [pair for pair, _ in pairs], [line for _, line in pairs]


def _span(cell: Node, name: str) -> int:
    digits = cell.attributes.get(name, "")
    return min(int(digits), MAX_COLUMNS) if re.fullmatch("[1-9][0-9]{0,5}", digits) else 1


def _csv(rows: list[list[str]], lines: list[int]) -> tuple[str, list[int]]:
    """The text, and the line of the original for each of its own."""
    spread = [line for row, line in zip(rows, lines, strict=True) for _ in range(1 + "".join(row).count("\n"))]
    return csv_text(rows), spread


def csv_text(rows: list[list[str]]) -> str:
    width = max(map(len, rows), default=0)
    # Unquoted, these could be taken for the separator.
    mistakable = any(re.search(r"[;|\t]|^sep=|^<|^```", cell) for row in rows for cell in row)
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if mistakable else csv.QUOTE_MINIMAL, lineterminator="\n")
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    return text.getvalue()
