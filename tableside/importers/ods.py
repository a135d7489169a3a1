"""OpenDocument spreadsheets, which store each cell's text as it is displayed."""

from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from tableside.importers.model import Merge, Worksheet
from tableside.sources.limits import MAX_CELL_LENGTH

_TABLE, _TEXT, _STYLE, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "style", "office")
)
_NOT_TEXT = (f"{_OFFICE}annotation", f"{_TEXT}note")


def read_ods(archive: ZipFile) -> list[Worksheet]:
    sheets: list[Worksheet] = []
    hidden_styles = set()
    merges: list[Merge] = []
    row = 1
    with archive.open("content.xml") as content:
        for event, element in iterparse(content, ("start", "end")):
            if event == "start" and element.tag == f"{_TABLE}table":
                hidden = element.get(f"{_TABLE}style-name") in hidden_styles
                sheets.append(Worksheet(element.get(f"{_TABLE}name", ""), hidden))
                row, merges = 1, []
            elif event == "end" and element.tag == f"{_TABLE}table":
                sheets[-1].unmerge(merges)
            elif event == "end" and element.tag == f"{_STYLE}style":
                if any(part.get(f"{_TABLE}display") == "false" for part in element):
                    hidden_styles.add(element.get(f"{_STYLE}name"))
            elif event == "end" and element.tag == f"{_TABLE}table-row":
                repeats = _count(element, "number-rows-repeated")
                merges += _read_row(sheets[-1], element, range(row, row + repeats))
                row += repeats
                element.clear()
    return sheets


def _read_row(sheet: Worksheet, element: Element, rows: range) -> list[Merge]:
    """Gives the row's merged cells."""
    merges = []
    column = 1
    for cell in element:
        repeats = _count(cell, "number-columns-repeated")
        # Blank cells are repeated to the sheet's very edge, so they are skipped and never laid out.
        if cell.tag == f"{_TABLE}table-cell" and (text := _cell_text(cell)).strip():
            for row in rows:
                for at in range(column, column + repeats):
                    sheet.put(row, at, text)
            down, across = (_count(cell, f"number-{way}-spanned") - 1 for way in ("rows", "columns"))
            if down or across:
                merges += [Merge(row, column, row + down, column + across) for row in rows]
        column += repeats
    return merges


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(_TABLE + name, 1)))


def _cell_text(cell: Element) -> str:
    paragraphs = [_text(part) for part in cell if part.tag in (f"{_TEXT}p", f"{_TEXT}h")]
    # A program that is not a spreadsheet may write only the value.
    stored = (cell.get(f"{_OFFICE}{kind}value") for kind in ("string-", "date-", "boolean-", ""))
    return "\n".join(paragraphs) if paragraphs else next(filter(None, stored), "")


def _text(element: Element) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), MAX_CELL_LENGTH)
    if element.tag in (f"{_TEXT}line-break", f"{_TEXT}tab"):
        return "\n" if element.tag.endswith("break") else " "
    inner = (("" if part.tag in _NOT_TEXT else _text(part)) + (part.tail or "") for part in element)
    return (element.text or "") + "".join(inner)
