"""OpenDocument spreadsheets, which store each cell's text as it is displayed."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from openpyxl.utils.cell import get_column_letter

from tableside.importers.workbooks.worksheet import Merge, Run, Worksheet
from tableside.sources.files.limits import MAX_CELL_LENGTH, MAX_COLUMNS, MAX_ROWS

_TABLE, _TEXT, _STYLE, _OFFICE, _NUMBER, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "text", "style", "office", "datastyle", "xsl-fo-compatible")
)
_SHOWS_NOTHING = "shows nothing"
"""Marks, among the styles, a number format such as `;;;`."""
_NOT_TEXT = (f"{_OFFICE}annotation", f"{_TEXT}note")

Styles = dict[str | None, dict[str, str]]
"""Each style's properties, with those that it inherits."""


def read_ods(archive: ZipFile, include_private: bool) -> list[Worksheet]:
    sheets: list[Worksheet] = []
    styles: Styles = {}
    if "styles.xml" in archive.namelist():
        for style in fromstring(archive.read("styles.xml")).iter():
            if _is_style(style):
                _add_style(styles, style)
    merges: list[Merge] = []
    columns: list[str | None] = []
    row = 1
    with archive.open("content.xml") as content:
        for event, element in iterparse(content, ("start", "end")):
            if event == "start" and element.tag == f"{_TABLE}table":
                hidden = styles.get(element.get(f"{_TABLE}style-name"), {}).get(f"{_TABLE}display") == "false"
                sheets.append(Worksheet(element.get(f"{_TABLE}name", ""), hidden and not include_private))
                row, merges, columns = 1, [], []
            elif event == "end" and element.tag == f"{_TABLE}table":
                sheets[-1].unmerge(merges)
            elif event == "end" and _is_style(element):
                _add_style(styles, element)
            elif event == "end" and element.tag == f"{_TABLE}table-column":
                repeats = min(_count(element, "number-columns-repeated"), MAX_COLUMNS)
                if _is_hidden(element) and not include_private:
                    sheets[-1].hidden_columns.update(range(len(columns) + 1, len(columns) + repeats + 1))
                columns += [element.get(f"{_TABLE}default-cell-style-name")] * repeats
            elif event == "end" and element.tag == f"{_TABLE}table-row":
                repeats = _count(element, "number-rows-repeated")
                rows = range(row, row + repeats)
                # Blank rows may be hidden down to the sheet's very end.
                if (
                    _is_hidden(element)
                    and not include_private
                    and (repeats < MAX_COLUMNS or any(map(_is_filled, element)))
                ):
                    sheets[-1].hidden_rows.update(rows[: MAX_ROWS + 1])
                merges += _read_row(sheets[-1], element, rows, styles, columns, include_private)
                row += repeats
                element.clear()
    return sheets


def _is_hidden(line: Element) -> bool:
    return line.get(f"{_TABLE}visibility", "visible") != "visible"


def _is_style(element: Element) -> bool:
    return element.tag == f"{_STYLE}style" or (element.tag.startswith(_NUMBER) and element.tag.endswith("-style"))


def _add_style(styles: Styles, style: Element) -> None:
    name = style.get(f"{_STYLE}name", "")
    if style.tag.startswith(_NUMBER):
        parts = [part for part in style if part.tag.startswith(_NUMBER)]
        is_blank = all(part.tag == f"{_NUMBER}text" and not (part.text or "").strip() for part in parts)
        others = [styles.get(one.get(f"{_STYLE}apply-style-name"), {}) for one in style.iterfind(f"{_STYLE}map")]
        styles[name] = {_SHOWS_NOTHING: ""} if is_blank and all(others) else {}
    else:
        inherited = styles.get(style.get(f"{_STYLE}parent-style-name"), {})
        styles[name] = inherited | {key: value for part in (style, *style) for key, value in part.items()}


def _shows_nothing(look: dict[str, str], styles: Styles) -> bool:
    """Whether a cell's format or its protection hides it, or its text has the colour of its ground."""
    return (
        _SHOWS_NOTHING in styles.get(look.get(f"{_STYLE}data-style-name"), {})
        or look.get(f"{_STYLE}cell-protect") == "hidden-and-protected"
        or look.get(f"{_FO}color")
        == look.get(f"{_FO}background-color", "transparent").replace("transparent", "#ffffff")
    )


def _is_filled(cell: Element) -> bool:
    return cell.tag == f"{_TABLE}table-cell" and bool(len(cell) or _stored(cell) or _is_uncomputed(cell))


def _read_row(
    sheet: Worksheet, element: Element, rows: range, styles: Styles, columns: list[str | None], include_private: bool
) -> list[Merge]:
    """Gives the row's merged cells. `columns` has the style of the cells that name none."""
    merges = []
    column = 1
    for cell in element:
        repeats = _count(cell, "number-columns-repeated")
        # Blank cells are repeated to the sheet's very edge, so they are skipped and never laid out.
        if _is_filled(cell):
            style = cell.get(f"{_TABLE}style-name") or element.get(f"{_TABLE}default-cell-style-name")
            for at in range(column, column + min(repeats, MAX_COLUMNS + 1)):
                look = styles.get(style or next(iter(columns[at - 1 : at]), None), {})
                if _shows_nothing(look, styles) and not include_private:
                    sheet.hidden_cells.append((rows.start, at))
                    text = ""
                elif _is_uncomputed(cell) and not sheet.hides(rows.start, at):
                    sheet.uncomputed.append((rows.start, f"{get_column_letter(at)}{rows.start}"))
                    text = "=" + cell.attrib[f"{_TABLE}formula"].partition("=")[2]
                else:
                    text = sheet.shown(rows.start, at, _cell_runs(cell, look, styles))
                    text = text or (_stored(cell) if _shows_nothing(look, styles) else "")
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
