"""A workbook or CSV file as a chapter."""

import io

from tableside.importers.chapters import Chapter, label
from tableside.importers.ods import read_ods
from tableside.importers.options import Options
from tableside.importers.report import Report, Topic
from tableside.importers.tree import Node
from tableside.importers.worksheet import Worksheet, opened
from tableside.importers.xlsx import read_xlsx
from tableside.kit.text import quoted
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.records import read_records


def read_workbook(data: bytes) -> list[Worksheet]:
    with opened(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return read_ods(archive)
        if any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
            return read_xlsx(archive, io.BytesIO(data))
    raise Unreadable("This is not an .xlsx or .ods workbook. Save its tables as one, or as CSV.")


def read_csv(text: str, name: str, faults: Faults) -> Worksheet:
    sheet = Worksheet(name)
    for record in read_records(text, faults):
        for column, cell in enumerate(record.cells, 1):
            sheet.put(record.line, column, cell)
    return sheet


def add_sheets(chapter: Chapter, found: list[Worksheet], options: Options, report: Report) -> None:
    report.hidden_sheets += [sheet.name for sheet in found if sheet.hidden]
    sheets = [sheet for sheet in found if sheet.rows and not sheet.hidden]
    if not sheets:
        raise Unreadable("This file has no tables.")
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
