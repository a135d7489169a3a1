"""A table's rows as fighters, when its columns are named after the fields of the ruleset's sheet."""

from typing import Any

from tableside.kit.fields import SEPARATOR, Field
from tableside.kit.fight.attacks import attacks_of
from tableside.kit.fight.events import JOIN, NEXT, Event
from tableside.kit.fight.model import Fight
from tableside.kit.fight.tracker import Tracker
from tableside.kit.tables import Row, Table, table
from tableside.kit.text import DASHES, fold, plain

SIDE = "Side"
WEAPON = "Weapon name"


def field_columns(tracker: Tracker, source: Table) -> dict[str, Field]:
    """The field that each column fills, matched by the field's name or else its label. The first column is the name."""
    fields = tracker.sheet_fields
    known = {fold(field.label): field for field in reversed(fields)} | {fold(field.name): field for field in fields}
    return {column: known[fold(plain(column))] for column in source.columns[1:] if fold(plain(column)) in known}


def is_creatures(tracker: Tracker, source: Table) -> bool:
    """Whether the rows can join a fight. A table of weapons that shares a column or two with the sheet cannot."""
    if source.id == tracker.rules.example:
        return True
    matched = field_columns(tracker, source).values()
    own = [field for field in matched if field.name not in tracker.weapon_fields]
    if not own or len(own) < min(2, len(tracker.sheet_fields)):
        return False
    # Half of the columns must be fields, leaving aside three for the name, the side and the weapon's name.
    return 2 * len(matched) >= len(source.columns) - 3


def join_event(tracker: Tracker, row: Row) -> Event:
    """The event that adds a row's creature. A blank cell or a dash leaves the field at its default."""
    inputs = {}
    for column, field in field_columns(tracker, row.table).items():
        text = row[plain(column)]
        if text.translate(DASHES) not in ("", "-"):
            inputs[field.name] = text.replace(" / ", SEPARATOR) if field.kind == "several" else text
    event: Event = {"do": JOIN, "name": row.name, "count": 1, "inputs": inputs}
    if side := _cell(row, SIDE):
        event["side"] = side
    if weapon := _cell(row, WEAPON):
        fields = {name: text for name, text in inputs.items() if name in tracker.weapon_fields}
        event["weapons"] = [{"name": weapon, "fields": fields}]
    return event


def example_events(tracker: Tracker) -> list[Event]:
    """The example fight, started, and moved on to the first fighter who is offered an attack."""
    if not tracker.rules.example:
        return []
    events = [*(join_event(tracker, row) for row in table(tracker.rules.example)), Event(do=NEXT)]
    fight = tracker.play(events)
    while tracker.rules.attacks and fight.round == 1 and not _can_attack(tracker, fight):
        events.append(Event(do=NEXT))
        fight = tracker.apply(fight, events[-1])
    return events


def _can_attack(tracker: Tracker, fight: Fight[Any]) -> bool:
    return any(fight.acting(me) and attacks_of(tracker, fight, me) for me in fight.fighters)


def _cell(row: Row, column: str) -> str:
    has_column = any(fold(plain(name)) == fold(column) for name in row.table.columns)
    return row[column] if has_column else ""
