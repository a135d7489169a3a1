"""Excel workbooks, which store each cell's value and the format that displays it."""

import posixpath
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter
from openpyxl.utils.escape import unescape

from tableside.importers.formats import displayed
from tableside.importers.worksheet import Merge, Run, Worksheet

Place = tuple[int, int]


@dataclass
class _Structure:
    """What openpyxl does not tell of a sheet while it streams."""

    merges: list[Merge] = field(default_factory=list)
    formulas: dict[Place, tuple[str, str | None]] = field(default_factory=dict)
    """Each formula, and its stored result."""
    rich: dict[Place, CellRichText] = field(default_factory=dict)


def read_xlsx(archive: ZipFile, file: IO[bytes]) -> list[Worksheet]:
    with warnings.catch_warnings(action="ignore"):  # They are about styles and drop-down lists.
        book = load_workbook(file, read_only=True, data_only=True, rich_text=True)
        parts, stale = _read_workbook(archive)
        sheets = []
        for source in book.worksheets:
            sheets.append(Worksheet(source.title, hidden=source.sheet_state != "visible"))
            if not sheets[-1].hidden:
                with archive.open(parts[source.title]) as xml:
                    _read_sheet(sheets[-1], source, _read_structure(xml), stale)
        return sheets


def _read_workbook(archive: ZipFile) -> tuple[dict[str, str], bool]:
    """Each sheet's file in the archive, and whether the program that wrote it left the formulas to be computed."""
    path = next(target for link, target in _links(archive, "") if link.attrib["Type"].endswith("/officeDocument"))
    targets = {link.attrib["Id"]: target for link, target in _links(archive, path)}
    workbook = fromstring(archive.read(path))
    parts = {
        sheet.attrib["name"]: targets[value]
        for sheet in workbook.iterfind("{*}sheets/{*}sheet")
        for name, value in sheet.items()
        if name.endswith("}id") and value in targets
    }
    return parts, any(one.get("fullCalcOnLoad") in ("1", "true") for one in workbook.iterfind("{*}calcPr"))


def _links(archive: ZipFile, part: str) -> Iterator[tuple[Element, str]]:
    folder, name = posixpath.split(part)
    for link in fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))):
        yield link, posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")


def _read_structure(xml: IO[bytes]) -> _Structure:
    found = _Structure()
    row = 0
    for _, element in iterparse(xml):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            corners = [coordinate_to_tuple(corner) for corner in element.attrib["ref"].split(":")]
            found.merges.append(Merge(*corners[0], *corners[-1]))
        elif tag == "row":
            row, column = int(element.get("r", row + 1)), 0
            for cell in element:
                column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                if (formula := cell.findtext("{*}f")) is not None:
                    found.formulas[row, column] = (formula, _result(cell))
                elif (text := cell.find("{*}is[{*}r]")) is not None:
                    found.rich[row, column] = CellRichText.from_tree(text)  # type: ignore[arg-type]
            element.clear()
    return found


def _result(cell: Element) -> str | None:
    """A formula's stored result, or None if it has none. An empty result counts only for a formula that gives text."""
    if cell.get("t") == "inlineStr":
        return "".join(text.text or "" for text in cell.iterfind("{*}is//{*}t"))
    return cell.findtext("{*}v") if cell.get("t") == "str" else cell.findtext("{*}v") or None


def _read_sheet(sheet: Worksheet, source: Any, structure: _Structure, stale: bool) -> None:
    source.reset_dimensions()  # The size that a sheet states is often wrong.
    for cells in source.iter_rows():
        for cell in cells:
            if cell.value is not None:
                value = structure.rich.get((cell.row, cell.column), cell.value)
                sheet.put(cell.row, cell.column, sheet.shown(cell.row, _runs(value, cell)))
    # A library that cannot compute stores 0 for every formula, and asks the spreadsheet to compute on opening.
    placeholders = stale and all(result in (None, "", "0") for _, result in structure.formulas.values())
    for (row, column), (formula, result) in structure.formulas.items():
        if result is None or placeholders:
            sheet.uncomputed.append((row, f"{get_column_letter(column)}{row}"))
            sheet.put(row, column, f"={formula or '?'}")
    sheet.unmerge(structure.merges)


def _runs(value: object, cell: Any) -> Iterator[Run]:
    for part in value if isinstance(value, CellRichText) else [value]:
        content, font = (part.text, part.font) if isinstance(part, TextBlock) else (part, cell.font)
        if isinstance(content, str):
            content = unescape(content).replace("\r\n", "\n")  # Excel stores a carriage return as _x000D_.
        yield Run(displayed(content, cell.number_format or "General"), bool(font.strike), font.vertAlign)
