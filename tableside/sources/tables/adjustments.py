"""The `In the tray` column of rulings: what a ruling's options do to the amounts of modifiers."""

import re
from typing import NamedTuple

from tableside.kit.errors import TableError
from tableside.kit.tables import IN_THE_TRAY, Row, in_force, ruling_options
from tableside.kit.text import DASHES, cell_number, quoted
from tableside.sources.project import Project
from tableside.sources.tables.modifiers import modifier_cells

_ADJUSTMENT = re.compile(r"(?P<cells>.+?) *= *(?P<amount>\S+)(?: +with +(?P<beside>.+))?")


class Adjustment(NamedTuple):
    option: str
    """Empty for a ruling that has no options."""
    cells: list[str]
    amount: float
    beside: list[str]
    """If there are any, the amount holds only while one of these cells is in the tray too."""


def adjustments_of(project: Project, ruling: Row) -> list[Adjustment]:
    """Raises TableError for text that cannot be read, or that names no modifier."""
    found = []
    for option in ruling_options(ruling) or [""]:
        for text in in_force(ruling, option, IN_THE_TRAY).split(";"):
            if text.strip().translate(DASHES) in ("", "-"):
                continue
            match = _ADJUSTMENT.fullmatch(text.strip())
            amount = cell_number(match["amount"]) if match else None
            if match is None or amount is None:
                raise TableError(
                    f'{quoted(text.strip())} under "{IN_THE_TRAY}" cannot be read. '
                    'Write it like "table#row = 0", or "table#row = 0 with table#other-row".'
                )
            beside = _cells(project, ruling, match["beside"]) if match["beside"] else []
            found.append(Adjustment(option, _cells(project, ruling, match["cells"]), amount, beside))
    return found


def _cells(project: Project, ruling: Row, name: str) -> list[str]:
    """The IDs of a row's modifiers, or of the one in a column, from `table#row` or `table#row#Column`."""
    id = ruling.table.id.removesuffix("rulings") + name
    cells = modifier_cells(project.source(id.partition("#")[0])).values()
    found = [cell.id for cell in cells if cell.id == id or cell.id.startswith(f"{id}#")]
    if not found:
        raise TableError(f'{quoted(name)} under "{IN_THE_TRAY}" names no modifier.')
    return found
