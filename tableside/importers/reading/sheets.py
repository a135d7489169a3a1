"""A workbook or CSV file as a chapter."""

import io
from collections.abc import Callable, Iterator
from itertools import groupby

from openpyxl.utils.cell import get_column_letter

from tableside.importers.markup.chapters import Chapter, label
from tableside.importers.markup.tree import Node
from tableside.importers.options import Options
from tableside.importers.report import Report, Topic
from tableside.importers.workbooks.ods import read_ods
from tableside.importers.workbooks.worksheet import Worksheet, opened
from tableside.importers.workbooks.xlsx import read_xlsx
from tableside.kit.text import quoted
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.files.records import read_records


def read_workbook(data: bytes, include_private: bool = False) -> list[Worksheet]:
    with opened(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return read_ods(archive, include_private)
        if any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
            return read_xlsx(archive, io.BytesIO(data), include_private)
    raise Unreadable("This is not an .xlsx or .ods workbook. Save its tables as one, or as CSV.")


def read_csv(text: str, name: str, faults: Faults) -> Worksheet:
    sheet = Worksheet(name)
    for record in read_records(text, faults):
        for column, cell in enumerate(record.cells, 1):
            sheet.put(record.line, column, cell)
    return sheet


def add_sheets(chapter: Chapter, found: list[Worksheet], options: Options, report: Report) -> None:
    for sheet in found:
        for row, message in _hidden_parts(sheet):
            report.warn(Topic.PRIVATE, chapter.file, row, f'Sheet "{sheet.name}": {message}')
    sheets = [sheet for sheet in found if sheet.rows and not sheet.hidden]
    if not sheets:
        hides = any(any(_hidden_parts(sheet)) for sheet in found)
        raise Unreadable(
            "All in this file is hidden. Add --include-private to import it." if hides else "This file has no tables."
        )
    chapter.body.children.append(Node("h1", [label(chapter.source.stem)]))
    for sheet in sheets:
        if len(sheets) > 1:
            chapter.body.children.append(Node("h2", [sheet.name]))
        table = Node("table")
        chapter.body.children.append(table)
        chapter.sheets[table] = sheet
        chapter.lines += [",".join(row) for row in sheet.rows.values()]
        for row, text in sheet.struck:
            message = f'Sheet "{sheet.name}": The struck-out {quoted(text)} is left out.'
            report.warn(Topic.CELL, chapter.file, row, message)


def _hidden_parts(sheet: Worksheet) -> Iterator[tuple[int, str]]:
    """Where each part that was left out lies, with its first row."""
    if sheet.hidden:
        yield 1, "The whole sheet is hidden."
        return
    for first, words in _runs(sheet.left_out.get("row", []), "Row", str):
        yield first, words
    for _, words in _runs(sheet.left_out.get("column", []), "Column", get_column_letter):
        yield 1, words
    for row, column in sheet.hidden_cells:
        yield row, f"The format or colour of {get_column_letter(column)}{row} hides what it holds."


def _runs(numbers: list[int], kind: str, name: Callable[[int], str]) -> Iterator[tuple[int, str]]:
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *others = (number for _, number in pairs)
        yield (
            first,
            f"{kind}s {name(first)} to {name(others[-1])} are hidden."
            if others
            else f"{kind} {name(first)} is hidden.",
        )
