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

from tableside.importers.workbooks.formats import displayed
from tableside.importers.workbooks.worksheet import Merge, Run, Worksheet

Place = tuple[int, int]
_LAST_COLUMN = 16_384
_WHITES = (("rgb", "FFFFFFFF"), ("rgb", "00FFFFFF"), ("theme", 0), ("indexed", 1), ("indexed", 9))


@dataclass
class _Structure:
    """What openpyxl does not tell of a sheet while it streams."""

    merges: list[Merge] = field(default_factory=list)
    formulas: dict[Place, tuple[str, str | None]] = field(default_factory=dict)
    """Each formula, and its stored result."""
    rich: dict[Place, CellRichText] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    is_white: bool = True
    """False where a table's style, a condition or a picture may give a cell with no fill another ground."""


def read_xlsx(archive: ZipFile, file: IO[bytes], include_private: bool) -> list[Worksheet]:
    with warnings.catch_warnings(action="ignore"):  # They are about styles and drop-down lists.
        book = load_workbook(file, read_only=True, data_only=True, rich_text=True)
        parts, stale = _read_workbook(archive)
        sheets = []
        for source in book.worksheets:
            sheets.append(Worksheet(source.title, hidden=source.sheet_state != "visible" and not include_private))
            if not sheets[-1].hidden:
                with archive.open(parts[source.title]) as xml:
                    _read_sheet(sheets[-1], source, _read_structure(xml), stale, include_private)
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
        elif tag in ("tablePart", "conditionalFormatting", "picture"):
            found.is_white = False
        elif tag == "col" and _is_hidden(element, "width"):
            last = min(int(element.attrib["max"]), _LAST_COLUMN)
            found.hidden_columns.update(range(max(int(element.attrib["min"]), 1), last + 1))
        elif tag == "row":
            row, column = int(element.get("r", row + 1)), 0
            if _is_hidden(element, "ht"):
                found.hidden_rows.add(row)
            for cell in element:
                column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                if (formula := cell.findtext("{*}f")) is not None:
                    found.formulas[row, column] = (formula, _result(cell))
                elif (text := cell.find("{*}is[{*}r]")) is not None:
                    found.rich[row, column] = CellRichText.from_tree(text)  # type: ignore[arg-type]
            element.clear()
    return found


def _is_hidden(line: Element, size: str) -> bool:
    """A row or column can also be dragged shut."""
    return line.get("hidden") in ("1", "true") or float(line.get(size, 1)) < 0.5


def _result(cell: Element) -> str | None:
    """A formula's stored result, or None if it has none. An empty result counts only for a formula that gives text."""
    if cell.get("t") == "inlineStr":
        return "".join(text.text or "" for text in cell.iterfind("{*}is//{*}t"))
    return cell.findtext("{*}v") if cell.get("t") == "str" else cell.findtext("{*}v") or None


def _read_sheet(sheet: Worksheet, source: Any, structure: _Structure, stale: bool, include_private: bool) -> None:
    source.reset_dimensions()  # The size that a sheet states is often wrong.
    if not include_private:
        sheet.hidden_rows, sheet.hidden_columns = structure.hidden_rows, structure.hidden_columns
    unseen = set()
    for cell in (cell for cells in source.iter_rows() for cell in cells if hasattr(cell, "row")):
        place, code = (cell.row, cell.column), cell.number_format or "General"
        if _shows_nothing(cell, code) or (structure.is_white and _is_white_without_fill(cell, code)):
            code = "General"
            if not include_private:
                unseen.add(place)
                sheet.hidden_cells += [place] if cell.value is not None else []
        if cell.value is not None and place not in unseen:
            sheet.put(*place, sheet.shown(*place, _runs(structure.rich.get(place, cell.value), cell, code)))
    # A library that cannot compute stores 0 for every formula, and asks the spreadsheet to compute on opening.
    placeholders = stale and all(result in (None, "", "0") for _, result in structure.formulas.values())
    for (row, column), (formula, result) in structure.formulas.items():
        if (result is None or placeholders) and not sheet.hides(row, column) and (row, column) not in unseen:
            sheet.uncomputed.append((row, f"{get_column_letter(column)}{row}"))
            sheet.put(row, column, f"={formula or '?'}")
    sheet.unmerge(structure.merges)


def _shows_nothing(cell: Any, code: str) -> bool:
    """Whether its format is one such as `;;;`, or its text has the colour of its ground. A blank for 0 is no secret."""
    if getattr(cell.fill, "fill_type", None) == "solid" and cell.font.color == cell.fill.fgColor:
        return True
    value = "text" if isinstance(cell.value, str | CellRichText) else cell.value or 1
    return code != "General" and not displayed(value, code).strip()


def _is_white_without_fill(cell: Any, code: str) -> bool:
    if getattr(cell.fill, "fill_type", None) or isinstance(cell.value, CellRichText):
        return False
    if code.lower().startswith("[white]") and ";" not in code:
        return True
    colour = cell.font.color
    return bool(colour and not colour.tint and (colour.type, colour.value) in _WHITES)


def _runs(value: object, cell: Any, code: str) -> Iterator[Run]:
    if not isinstance(value, CellRichText):
        yield _run(displayed(value, code), cell.font)
        return
    # The format's own words go around the whole text, and not around each of its parts.
    before, is_shown, after = displayed("\0", code).partition("\0")
    yield Run(before)
    for part in value if is_shown else ():
        yield _run(part.text, part.font) if isinstance(part, TextBlock) else _run(part, cell.font)
    yield Run(after)


def _run(text: str, font: Any) -> Run:
    # Excel stores a carriage return as _x000D_.
    return Run(unescape(text).replace("\r\n", "\n"), bool(font.strike), font.vertAlign)
