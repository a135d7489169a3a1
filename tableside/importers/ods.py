"""OpenDocument spreadsheets, which store each cell's text as it is displayed."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from openpyxl.utils.cell import get_column_letter

from tableside.importers.worksheet import Merge, Run, Worksheet
from tableside.sources.limits import MAX_CELL_LENGTH, MAX_COLUMNS

_TABLE, _TEXT, _STYLE, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "style", "office")
)
_NOT_TEXT = (f"{_OFFICE}annotation", f"{_TEXT}note")

Styles = dict[str | None, dict[str, str]]
"""Each style's properties, with those that it inherits."""


def read_ods(archive: ZipFile) -> list[Worksheet]:
    sheets: list[Worksheet] = []
    styles: Styles = {}
    if "styles.xml" in archive.namelist():
        for style in fromstring(archive.read("styles.xml")).iter(f"{_STYLE}style"):
            _add_style(styles, style)
    merges: list[Merge] = []
    columns: list[str | None] = []
    row = 1
    with archive.open("content.xml") as content:
        for event, element in iterparse(content, ("start", "end")):
            if event == "start" and element.tag == f"{_TABLE}table":
                hidden = styles.get(element.get(f"{_TABLE}style-name"), {}).get(f"{_TABLE}display") == "false"
                sheets.append(Worksheet(element.get(f"{_TABLE}name", ""), hidden))
                row, merges, columns = 1, [], []
            elif event == "end" and element.tag == f"{_TABLE}table":
                sheets[-1].unmerge(merges)
            elif event == "end" and element.tag == f"{_STYLE}style":
                _add_style(styles, element)
            elif event == "end" and element.tag == f"{_TABLE}table-column":
                repeats = min(_count(element, "number-columns-repeated"), MAX_COLUMNS)
                columns += [element.get(f"{_TABLE}default-cell-style-name")] * repeats
            elif event == "end" and element.tag == f"{_TABLE}table-row":
                repeats = _count(element, "number-rows-repeated")
                merges += _read_row(sheets[-1], element, range(row, row + repeats), styles, columns)
                row += repeats
                element.clear()
    return sheets


def _add_style(styles: Styles, style: Element) -> None:
    inherited = styles.get(style.get(f"{_STYLE}parent-style-name"), {})
    styles[style.get(f"{_STYLE}name", "")] = inherited | {name: value for part in style for name, value in part.items()}


def _read_row(
    sheet: Worksheet, element: Element, rows: range, styles: Styles, columns: list[str | None]
) -> list[Merge]:
    """Gives the row's merged cells. `columns` has the style of the cells that name none."""
    merges = []
    column = 1
    for cell in element:
        repeats = _count(cell, "number-columns-repeated")
        # Blank cells are repeated to the sheet's very edge, so they are skipped and never laid out.
        if cell.tag == f"{_TABLE}table-cell" and (len(cell) or _stored(cell) or _is_uncomputed(cell)):
            style = cell.get(f"{_TABLE}style-name") or element.get(f"{_TABLE}default-cell-style-name")
            for at in range(column, column + min(repeats, MAX_COLUMNS + 1)):
                if _is_uncomputed(cell):
                    sheet.uncomputed.append((rows.start, f"{get_column_letter(at)}{rows.start}"))
                    text = "=" + cell.attrib[f"{_TABLE}formula"].partition("=")[2]
                else:
                    look = styles.get(style or next(iter(columns[at - 1 : at]), None), {})
                    text = sheet.shown(rows.start, _cell_runs(cell, look, styles))
                for row in rows if text.strip() else ():
                    sheet.put(row, at, text)
            down, across = (_count(cell, f"number-{way}-spanned") - 1 for way in ("rows", "columns"))
            if (down or across) and text.strip():
                merges += [Merge(row, column, row + down, column + across) for row in rows]
        column += repeats
    return merges


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(_TABLE + name, 1)))


def _stored(cell: Element) -> str:
    """A cell's stored value. Some programs write only that, and not the text to display."""
    return next(filter(None, (cell.get(f"{_OFFICE}{kind}value") for kind in ("string-", "date-", "boolean-", ""))), "")


def _is_uncomputed(cell: Element) -> bool:
    """A spreadsheet writes a paragraph for every result, even an empty one. Other programs store nothing, or 0."""
    return f"{_TABLE}formula" in cell.attrib and cell.find(f"{_TEXT}p") is None and _stored(cell) in ("", "0", "0.0")


def _cell_runs(cell: Element, look: dict[str, str], styles: Styles) -> Iterator[Run]:
    paragraphs = [part for part in cell if part.tag in (f"{_TEXT}p", f"{_TEXT}h")]
    if not paragraphs:
        yield _run(_stored(cell), look)
    for at, paragraph in enumerate(paragraphs):
        if at:
            yield Run("\n")
        yield from _runs(paragraph, look, styles)


def _runs(element: Element, look: dict[str, str], styles: Styles) -> Iterator[Run]:
    if element.tag == f"{_TEXT}s":
        yield Run(" " * min(int(element.get(f"{_TEXT}c", 1)), MAX_CELL_LENGTH))
    elif element.tag in (f"{_TEXT}line-break", f"{_TEXT}tab"):
        yield Run("\n" if element.tag.endswith("break") else " ")
    elif element.tag not in _NOT_TEXT:
        look = look | styles.get(element.get(f"{_TEXT}style-name"), {})
        yield _run(element.text or "", look)
        for part in element:
            yield from _runs(part, look, styles)
            yield _run(part.tail or "", look)


def _run(text: str, look: dict[str, str]) -> Run:
    struck = look.get(f"{_STYLE}text-line-through-style", "none") != "none"
    # The position is "super", "sub" or a percentage, and then the size.
    height = look.get(f"{_STYLE}text-position", "0").partition(" ")[0].removesuffix("%")
    if height == "sub" or height.startswith("-"):
        return Run(text, struck, "subscript")
    return Run(text, struck, "superscript" if height.strip("0.") else None)
