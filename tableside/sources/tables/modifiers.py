"""The cells that a reader can tap into the modifier tray."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tableside.kit.tables import Row, Table
from tableside.kit.text import DASHES, cell_number, plain, quoted
from tableside.sources.faults import Faults
from tableside.sources.model import Modifies, TableSource
from tableside.sources.tables.rowids import row_ids

_SIGNED = re.compile(r"(?<![\w)])[+-]\d")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_MEANT_AS_TEXT = re.compile(r"-*|[x×]\s?[\d½].*|\d+/\d+|½|[^#=+-]*[^\W\d_]{2}.*|n/a", re.IGNORECASE | re.DOTALL)
"""A dash, a multiplier, a fraction, or words such as `No defence`."""


class ModifierCell(NamedTuple):
    id: str
    """`table#row ID#column header`, which outlives edits to other rows and columns."""
    what: str
    amount: int | float | None
    """None when the cell is more than a number, such as `+1 to +5`. The tray then asks for the amount."""
    group: str


def modifier_cells(source: TableSource) -> dict[tuple[int, int], ModifierCell]:
    """A table's modifiers, by the positions of their row and column."""
    return {(row, one.column): cell for one in source.modifiers for row, cell in _column(source.table, one)}


def modifiers_in(source: TableSource, column: int) -> list[tuple[int, ModifierCell]]:
    """One column's modifiers, each after the position of its row."""
    return [found for one in source.modifiers if one.column == column for found in _column(source.table, one)]


def former_ids(source: TableSource) -> dict[str, list[str]]:
    """For each ID that a tray may have stored for one of several rows with the same name, the cells it may mean.

    Such an ID counted the rows, or dates from when the name was unique. The cell now in that place comes first.
    """
    table = source.table
    cells = modifier_cells(source)
    namesakes: dict[tuple[str, int], list[str]] = {}
    for (row, column), cell in cells.items():
        namesakes.setdefault((table.name_slugs[row], column), []).append(cell.id)
    former = {}
    for (row, column), cell in cells.items():
        if table.anchors[row] != row_ids(table)[row]:
            others = [id for id in namesakes[table.name_slugs[row], column][:20] if id != cell.id]
            former[f"{table.id}#{table.anchors[row]}#{table.column_names[column]}"] = [cell.id, *others]
    return former


def check_modifiers(source: TableSource, faults: Faults) -> None:
    """Warns of cells that look like a number gone wrong, for which the reader would get no button or a false one."""
    for modifies in source.modifiers:
        header = quoted(source.table.column_names[modifies.column])
        for cells, line in zip(source.table.cells, source.lines, strict=True):
            text = plain(cells[modifies.column]).translate(DASHES)
            if _THOUSANDS_OR_DECIMALS.fullmatch(text):
                whole, fraction = re.split("[.,]", text)
                decimal = (
                    f"{whole}.{fraction}0".rstrip("0").rstrip(".") if text.endswith("0") else f"{whole}.{fraction}0"
                )
                fix = f"could be thousands or decimals, so the tray asks for it. Write {whole}{fraction} or {decimal}."
            elif _amount(text) is None and not _SIGNED.search(text) and not _MEANT_AS_TEXT.fullmatch(text):
                fix = "is not a number, so it cannot be added to the tray. Write it like +2, -1 or 0.5."
            else:
                continue
            faults.warn(line, f"The modifier {quoted(text)} under {header} {fix}", "modifier")


@lru_cache(maxsize=1024)
def _amount(text: str) -> int | float | None:
    return None if _THOUSANDS_OR_DECIMALS.fullmatch(text) else cell_number(text)


@lru_cache(maxsize=256)
def _column(table: Table, modifies: Modifies) -> Sequence[tuple[int, ModifierCell]]:
    header = table.column_names[modifies.column]
    texts = [plain(cells[modifies.column]).translate(DASHES) for cells in table.cells]
    amounts = {text: _amount(text) for text in set(texts)}
    # Among plain numbers a percentage scales a value. Only a column of nothing but percentages adds them.
    if any(amount and not text.endswith("%") for text, amount in amounts.items()):
        amounts = {text: None if text.endswith("%") else amount for text, amount in amounts.items()}
    found = []
    for row, (text, row_id) in enumerate(zip(texts, row_ids(table), strict=True)):
        amount, group = amounts[text], Row(table, row).group
        what = modifies.what if modifies.what_column is None else plain(table.cells[row][modifies.what_column]).lower()
        asked_for = _SIGNED.search(text) or _THOUSANDS_OR_DECIMALS.fullmatch(text)
        # A zero is worth a tap only where it replaces another row.
        if what and (asked_for if amount is None else amount or group):
            found.append((row, ModifierCell(f"{table.id}#{row_id}#{header}", what, amount, group)))
    return found
