"""The cells that a reader can tap into the modifier tray."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tableside.kit.tables import Row
from tableside.kit.text import DASHES, number, plain
from tableside.sources.model import Modifies, TableSource

_SIGNED = re.compile(r"(?<![\w)])[+-]\d")


class ModifierCell(NamedTuple):
    id: str
    """`table#row-anchor#column header`, which outlives edits to other rows and columns."""
    what: str
    amount: int | float | None
    """None when the cell is more than a number, such as `+1 to +5`. The tray then asks for the amount."""
    group: str


def modifier_cells(source: TableSource) -> dict[tuple[int, int], ModifierCell]:
    """A table's modifiers, by the positions of their row and column."""
    return {(row, one.column): cell for one in source.modifiers for row, cell in _column(source, one)}


def _column(source: TableSource, modifies: Modifies) -> Iterator[tuple[int, ModifierCell]]:
    table = source.table
    header = plain(table.columns[modifies.column])
    texts = [plain(cells[modifies.column]) for cells in table.cells]
    amounts = {text: number(text) for text in set(texts)}
    # Among plain numbers a percentage scales a value. Only a column of nothing but percentages adds them.
    if any(amount and not text.endswith("%") for text, amount in amounts.items()):
        amounts = {text: None if text.endswith("%") else amount for text, amount in amounts.items()}
    for row, text in enumerate(texts):
        amount, group = amounts[text], Row(table, row).group
        what = modifies.what if modifies.what_column is None else plain(table.cells[row][modifies.what_column]).lower()
        # A zero is worth a tap only where it replaces another row.
        if what and (_SIGNED.search(text.translate(DASHES)) if amount is None else amount or group):
            yield row, ModifierCell(f"{table.id}#{table.anchors[row]}#{header}", what, amount, group)
