"""Any file that can be imported, known by its content where its name may be wrong."""

import io
from pathlib import Path

from tableside.importers.markdown import Document, read_markdown
from tableside.importers.model import Worksheet, opened
from tableside.importers.ods import read_ods
from tableside.importers.xlsx import read_xlsx
from tableside.sources.decoding import decode, read_bytes
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.records import read_records


def read_file(path: Path) -> tuple[list[Worksheet], Document | None]:
    """Its sheets, and for Markdown the text around them. Raises Unreadable."""
    data = read_bytes(path)
    if data.startswith(b"PK"):
        with opened(io.BytesIO(data)) as archive:
            if "content.xml" in archive.namelist():
                return read_ods(archive), None
            if any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
                return read_xlsx(archive, io.BytesIO(data)), None
        raise Unreadable("This is not an .xlsx or .ods workbook. Save its tables as one, or as CSV.")
    text = decode(data)
    if path.suffix.lower() in (".csv", ".tsv"):
        return [_read_csv(text, path.stem)], None
    if path.suffix.lower() not in (".md", ".markdown", ".txt"):
        raise Unreadable("This is not a workbook (.xlsx or .ods), and its name does not end in .md, .csv or .tsv.")
    document = read_markdown(text, path.stem)
    return [sheet for sheet, _ in document.tables], document


def _read_csv(text: str, name: str) -> Worksheet:
    sheet, faults = Worksheet(name), Faults()
    for record in read_records(text, faults):
        for column, cell in enumerate(record.cells, 1):
            sheet.put(record.line, column, cell)
    sheet.faults += [(problem.line, problem.message) for problem in faults.problems]
    return sheet
