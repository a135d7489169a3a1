"""A fight's beginning and end: the initiative still to roll, and the survivors who go on to the next fight."""

from collections.abc import Mapping
from typing import Any

from tableside.kit.effects import CONDITION
from tableside.kit.fields import Field, fields_of
from tableside.kit.fight.common import NOTE
from tableside.kit.fight.events import CORRECT, JOIN, Event
from tableside.kit.fight.marks import Mark
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.sheets import typed_values
from tableside.kit.fight.tracker import Tracker
from tableside.kit.markers import Roll
from tableside.kit.refill import visible_inputs


def unrolled(tracker: Tracker, me: Fighter[Any]) -> list[Field]:
    """The dice of the form for a new fighter that were left blank."""
    blank = [field for field in tracker.join_fields if field.marker(Roll) and me.sheet[field.name] in (None, ())]
    if not blank:
        return []
    shown = visible_inputs(tracker.sheet_fields, typed_values(tracker.sheet_fields, me.sheet))
    return [field for field in blank if field.name in shown]


def sheet_event(tracker: Tracker, me: Fighter[Any], changes: Mapping[str, str]) -> Event:
    """The correction that gives a fighter their own sheet, with these fields changed."""
    fields = tracker.sheet_fields
    return {
        "do": CORRECT,
        "who": me.id,
        "name": me.name,
        "side": me.side,
        "inputs": typed_values(fields, me.sheet) | dict(changes),
        "weapons": [{"name": weapon.name, "fields": typed_values(fields, weapon.values)} for weapon in me.weapons],
    }


def newcomer(tracker: Tracker, me: Fighter[Any]) -> Event:
    """The event that adds a fighter like this one, less what each fight decides anew, such as initiative."""
    own = {field.name for field in fields_of(tracker.character)} if tracker.character else set()
    anew = [field for field in tracker.join_fields if field.marker(Roll) or (own and field.kind == "bool")]
    event = sheet_event(tracker, me, {field.name: field.default_text for field in anew if field.name not in own})
    del event["who"]
    return {**event, "do": JOIN, "count": 1, "entry": me.entry}


def survivors(tracker: Tracker, fight: Fight[Any]) -> list[Event]:
    """The first events of the next fight: everyone still standing, with their damage, lasting marks and notes."""
    standing = [me for me in fight.fighters if not tracker.is_fallen(fight, me)]
    events: list[Event] = []
    for id, me in enumerate(standing, 1):
        marks = [_giving(id, mark) for mark in me.conditions if mark.lingers]
        events.append({**newcomer(tracker, me), "damage": me.damage, "effects": marks})
        if me.note:
            events.append({"do": NOTE, "who": id, "inputs": {"note": me.note}})
    return events


def _giving(who: int, mark: Mark) -> Event:
    details = {"text": mark.text, "amount": mark.amount, "weapon": mark.weapon}
    inputs = {name: str(value) for name, value in details.items() if value not in (None, "")}
    return {"do": CONDITION, "who": who, "inputs": inputs}
