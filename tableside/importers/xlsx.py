"""Excel workbooks, which store each cell's value and the format that displays it."""

import warnings
from typing import IO, Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from tableside.importers.formats import displayed
from tableside.importers.model import Merge, Worksheet


def read_xlsx(archive: ZipFile, file: IO[bytes]) -> list[Worksheet]:
    with warnings.catch_warnings(action="ignore"):  # They are about styles and drop-down lists.
        book = load_workbook(file, read_only=True, data_only=True)
        return [_read_sheet(archive, sheet) for sheet in book.worksheets]


def _read_sheet(archive: ZipFile, source: Any) -> Worksheet:
    sheet = Worksheet(source.title, hidden=source.sheet_state != "visible")
    if sheet.hidden:
        return sheet
    source.reset_dimensions()  # The size that a sheet states is often wrong.
    for cells in source.iter_rows():
        for cell in cells:
            if cell.value is not None:
                # Excel stores a carriage return as _x000D_.
                value = unescape(cell.value).replace("\r\n", "\n") if isinstance(cell.value, str) else cell.value
                sheet.put(cell.row, cell.column, displayed(value, cell.number_format or "General"))
    # Streaming, openpyxl tells of neither merged cells nor formulas.
    with archive.open(source._worksheet_path) as xml:
        _read_structure(sheet, xml)
    return sheet


def _read_structure(sheet: Worksheet, xml: IO[bytes]) -> None:
    merges = []
    for _, element in iterparse(xml):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            corners = [coordinate_to_tuple(corner) for corner in element.attrib["ref"].split(":")]
            merges.append(Merge(*corners[0], *corners[-1]))
        elif tag == "c" and len(element) and element[0].tag.rpartition("}")[2] == "f":
            if not element.findtext("{*}v") and element.get("t") not in ("str", "inlineStr"):
                place = element.get("r", "A1")
                fix = "Open the workbook in a spreadsheet and save it."
                sheet.faults.append(
                    (coordinate_to_tuple(place)[0], f"The formula in {place} has no stored result. {fix}")
                )
        elif tag == "row":
            element.clear()
    sheet.unmerge(merges)
