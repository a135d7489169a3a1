"""A table's rows as fighters, when its columns are named after the fields of the ruleset's sheet."""

from collections.abc import Mapping
from typing import Any

from tableside.kit import strikes
from tableside.kit.errors import BadInputs, Forbidden
from tableside.kit.fields import REQUIRED, SEPARATOR, Field
from tableside.kit.fight.attacks import attacks_of
from tableside.kit.fight.events import JOIN, NEXT, Event, TypedWeapon
from tableside.kit.fight.model import Fight
from tableside.kit.fight.settings import TO_HIT, FightSettings, field_name
from tableside.kit.fight.settings_attack import NO_ROLL
from tableside.kit.fight.settings_rules import SettingsRules
from tableside.kit.fight.tracker import Tracker
from tableside.kit.tables import Row, Table, table
from tableside.kit.text import DASHES, fold, plain, without_aside

SIDE = "Side"
FOES = "Foes"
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
    if (settings := _settings(tracker)) and settings.creatures:
        return source.id in settings.creatures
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
        if field.kind in ("int", "float"):
            text = without_aside(text)
        if text.translate(DASHES) not in ("", "-"):
            inputs[field.name] = text.replace(" / ", SEPARATOR) if field.kind == "several" else text
    event: Event = {"do": JOIN, "name": row.name, "count": 1, "inputs": inputs}
    # A sample fighter's row holds only their sheet, which the roster shows anyway.
    if _settings(tracker) or row.table.id != tracker.rules.example:
        event["entry"] = row.link
    if side := _cell(row, SIDE) or (FOES if _settings(tracker) else ""):
        event["side"] = side
    fields = {name: text for name, text in inputs.items() if name in tracker.weapon_fields}
    if weapon := _cell(row, WEAPON):
        event["weapons"] = [{"name": weapon, "fields": fields}]
    elif weapons := _attacks(tracker, row, fields):
        event["weapons"] = weapons
    return event


def fault_in(tracker: Tracker, row: Row) -> str:
    """Why a row's creature cannot join with its own numbers, or nothing."""
    event = join_event(tracker, row)
    columns = {field.name: (plain(column), field) for column, field in field_columns(tracker, row.table).items()}
    for name, (column, field) in columns.items():
        if name in tracker.rules.health_fields and name not in event["inputs"] and field.default is not None:
            return f"{column}: This is blank."
    required = {field.name: field for field in tracker.sheet_fields if field.default is REQUIRED}
    try:
        tracker.play([event])
    except BadInputs as error:
        # What the table has no column for is asked of the game master.
        own = {name: why for name, why in error.messages.items() if name in columns or name not in required}
        return " ".join(f"{columns[name][0] if name in columns else name}: {why}" for name, why in own.items())
    except Forbidden as refusal:
        return refusal.reason
    return ""


def _attacks(tracker: Tracker, row: Row, shared: Mapping[str, str]) -> list[TypedWeapon]:
    """A weapon for each attack in the row, if the sheet's weapons have a field for damage."""
    settings = _settings(tracker)
    damage = field_name(settings.attack.weapon_dice) if settings and settings.attack else "damage"
    cells = [row[column] for column in row.table.column_names[1:] if strikes.is_column(column)]
    weapons: dict[str, TypedWeapon] = {}
    for strike in strikes.read_strikes("; ".join(cells)) if damage in tracker.weapon_fields else ():
        own = {damage: strike.damage, field_name(TO_HIT): strike.to_hit, NO_ROLL: "true" if strike.is_resisted else ""}
        fields = {name: text for name, text in own.items() if text and name in tracker.weapon_fields}
        name = f"{strike.name} ({strike.damage})" if strike.name in weapons else strike.name
        weapons[name] = {"name": name, "fields": {**shared, **fields}}
    return list(weapons.values())


def _settings(tracker: Tracker) -> FightSettings | None:
    return tracker.rules.settings if isinstance(tracker.rules, SettingsRules) else None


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
