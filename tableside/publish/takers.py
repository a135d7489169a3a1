"""What each tray line does to each calculator: it sets the form's own choice, adds a number, or cannot be taken."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tableside.kit.calculators import Calculator
from tableside.kit.errors import TablesideError
from tableside.kit.fields import Field, offered_rows
from tableside.kit.inputs import read_value
from tableside.kit.markers import Pick, Stands, Tray
from tableside.kit.tables import Row
from tableside.kit.text import fold


class Cell(NamedTuple):
    """A modifier in a table, which a reader can tap into the tray."""

    id: str
    row: Row
    column: str
    what: str


class Setting(NamedTuple):
    """As `Setting` in `tray/settings.js`."""

    field: str
    how: Literal["value", "pick", "add"]
    """Whether the field is set to `text`, has it among its picks, or takes the line's amount."""
    text: str = ""


def settings_by_cell(calculators: Sequence[Calculator], cells: Sequence[Cell]) -> dict[str, dict[str, list[Setting]]]:
    """For each of one ruleset's calculators, what each cell that it can take does to its fields."""
    chosen = {calculator.id: _choices_by_cell(calculator.fields, cells) for calculator in calculators}
    offered = {id for found in chosen.values() for id in found}
    settings = {}
    for calculator in calculators:
        mine = chosen[calculator.id]
        # A row that is another calculator's choice belongs to that kind of roll, unless this one knows no rows at all.
        foreign = offered if mine else set()
        added = {cell.id: _additions(calculator.fields, cell, cell.id in foreign) for cell in cells}
        settings[calculator.id] = {id: found for id, found in added.items() if found} | mine
    return settings


def number_fields(fields: Sequence[Field]) -> dict[str, list[str]]:
    """The fields that take bare numbers from the tray, each with the words whose lines it takes."""
    taking = (field for field in fields if field.marker(Tray) and not field.marker(Pick))
    return {field.name: [tray.what.lower() for tray in field.every(Tray)] for field in taking}


def _additions(fields: Sequence[Field], cell: Cell, foreign: bool) -> list[Setting]:
    def takes(tray: Tray) -> bool:
        allowed = not foreign if tray.tables is None else cell.row.table.id in tray.tables
        return allowed and tray.what.lower() == cell.what

    numbers = [field for field in fields if not field.marker(Pick)]
    return [Setting(field.name, "add") for field in numbers if any(map(takes, field.every(Tray)))]


def _choices_by_cell(fields: Sequence[Field], cells: Sequence[Cell]) -> dict[str, list[Setting]]:
    tables = {pick.table for field in fields for pick in field.every(Pick)}
    tables |= {stands.table for field in fields for stands in field.every(Stands)}
    return {cell.id: found for cell in cells if cell.row.table.id in tables and (found := _choices(fields, cell))}


def _choices(fields: Sequence[Field], cell: Cell) -> list[Setting]:
    stood_for = [setting for field in fields for setting in _stood_for(field, cell)]
    picks = sorted(_picks(fields, cell), key=lambda found: _fitness(found[0], fields, cell), reverse=True)
    picked = [_setting(field, word) for field, word in picks[:1] if all(field.name != one.field for one in stood_for)]
    return stood_for + picked


def _fitness(field: Field, fields: Sequence[Field], cell: Cell) -> tuple[bool, bool, bool]:
    """Of two fields on one table, such as the attacker's wound and the defender's, the higher is meant.

    One that names the line's word wins, then one that shows the line's column, then one under the same heading as the
    number field for that word.
    """
    numbers = number_fields(fields)
    sections = {other.section for other in fields if cell.what in numbers.get(other.name, ())}
    shows_column = fold(cell.column) in [fold(column) for pick in field.every(Pick) for column in pick.hint_columns]
    return bool(field.marker(Tray)), shows_column, field.section in sections


def _stood_for(field: Field, cell: Cell) -> Iterator[Setting]:
    row = cell.row
    for stands in field.every(Stands):
        if stands.table != row.table.id or (stands.row and row.table.get(stands.row) != row):
            continue
        if stands.column and fold(stands.column) != fold(cell.column):
            continue
        text = row[stands.read] if stands.read else stands.value
        if not text and field.kind in ("int", "float"):
            yield Setting(field.name, "add")
            continue
        try:
            value = read_value(field, text or ("true" if field.kind == "bool" else row.name))
        except TablesideError:
            # The field has no such value, so it does not stand for this row.
            continue
        yield _setting(field, field.text(value))


def _picks(fields: Sequence[Field], cell: Cell) -> Iterator[tuple[Field, str]]:
    """The fields that offer the cell's row, each with its word for it."""
    known = {what for whats in number_fields(fields).values() for what in whats}
    for field in fields:
        pick = field.marker(Pick)
        if not pick or pick.table != cell.row.table.id:
            continue
        whats = {tray.what.lower() for tray in field.every(Tray)} or known
        if whats and cell.what not in whats:
            continue
        for word, row in offered_rows(pick, cell.row.table):
            if row == cell.row:
                yield field, word


def _setting(field: Field, text: str) -> Setting:
    return Setting(field.name, "pick" if field.kind == "several" else "value", text)
