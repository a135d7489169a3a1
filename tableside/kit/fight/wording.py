"""A fight in words: how a fighter stands, and what an event did."""

from typing import Any

from tableside.kit.fields import SEPARATOR
from tableside.kit.fight.events import ATTACK, CORRECT, JOIN, LEAVE, NEXT, Entry, Event
from tableside.kit.fight.model import Condition, Fight, Fighter, Slot
from tableside.kit.fight.sheets import typed_values
from tableside.kit.fight.tracker import Tracker, event_title


def health_of(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> str:
    """The ruleset's words for how hurt a fighter is, with the damage counter unless those words follow it."""
    words = tracker.rules.status(fight, me).health
    parts = [words] if words else []
    if me.damage:
        unhurt = fight.with_damage(me.id, 0)
        if words == tracker.rules.status(unhurt, unhurt.fighter(me.id) or me).health:
            parts.append(f"Damage {me.damage}")
    if me.out:
        parts.append("Out")
    return ", ".join(parts)


def condition_text(condition: Condition) -> str:
    if condition.last_round is None:
        return condition.text
    return f"{condition.text}, to the end of round {condition.last_round}"


def standing(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> list[str]:
    """A fighter's health, conditions, and what they have left."""
    status = tracker.rules.status(fight, me)
    parts = [
        health_of(tracker, fight, me),
        *(tag.text for tag in status.conditions),
        *map(condition_text, me.conditions),
        *(tag.text for tag in status.left),
    ]
    return [part for part in parts if part]


def turn_now(tracker: Tracker, fight: Fight[Any]) -> Slot | None:
    """The turn under way, under the label it has now: what the fighter has done may have changed that."""
    if fight.now is None:
        return None
    return next((slot for slot in tracker.order(fight) if slot.key == fight.now.key), fight.now)


def call_text(tracker: Tracker, fight: Fight[Any], event: Event) -> str:
    """An event or effect that calls a method: `Goblin: Wounded, Hurt`."""
    me, method = fight.fighter(event.get("who")), tracker.methods.get(event["do"])
    if me is None or method is None:
        return event["do"]
    fields, inputs = tracker.event_fields(fight, me, method), event.get("inputs", {})
    details = []
    for at, field in enumerate(fields):
        text = inputs.get(field.name, field.default_text).replace(SEPARATOR, ", ")
        if field.kind == "bool":
            if text == "true":
                details.append(field.label)
        elif text and at == 0 and (field.kind not in ("int", "float") or field.label == event_title(method)):
            details.append(text)
        elif text and (at == 0 or text != field.default_text):
            details.append(f"{field.label} {text}")
    title = event_title(method)
    return f"{me.name}: {title} ({', '.join(details)})" if details else f"{me.name}: {title}"


def log_entry(tracker: Tracker, before: Fight[Any], event: Event, after: Fight[Any]) -> Entry:
    """The line for any event but an attack, whose working comes from its calculator."""
    action, me = event["do"], before.fighter(event.get("who"))
    working: list[list[str]] = []
    if action == NEXT:
        text = _turn_text(tracker, after)
    elif action == JOIN:
        names = [one.name for one in after.fighters if one.id > before.joined]
        text = f"{', '.join(names)} {'joins' if len(names) == 1 else 'join'}"
    elif me is None:
        text = action
    elif action == LEAVE:
        text = f"{me.name} leaves"
    elif action == ATTACK:
        text = f"{me.name} attacks"
    elif action == CORRECT:
        text, working = f"{me.name}: Corrected", _corrections(tracker, me, after.fighter(me.id) or me)
    else:
        text, working = call_text(tracker, before, event), changes(tracker, before, after)
    if event.get("overruled"):
        text += " (overruled)"
    return {"round": after.round if action == NEXT else before.round, "text": text, "working": working}


def changes(tracker: Tracker, before: Fight[Any], after: Fight[Any]) -> list[list[str]]:
    """How each fighter who has changed now stands."""
    lines = []
    for me in after.fighters:
        old = before.fighter(me.id)
        if me != old and (now := standing(tracker, after, me)) != (old and standing(tracker, before, old)):
            lines.append([me.name, "; ".join(now) or "nothing to note"])
    return lines


def _turn_text(tracker: Tracker, fight: Fight[Any]) -> str:
    slot = turn_now(tracker, fight)
    me = fight.fighter(slot.fighter) if slot else None
    if slot is None or me is None:
        return "Nobody can act"
    return f"{me.name} acts ({slot.turn.label})" if slot.turn.label else f"{me.name} acts"


def _corrections(tracker: Tracker, old: Fighter[Any], new: Fighter[Any]) -> list[list[str]]:
    fields = tracker.sheet_fields
    was, now = typed_values(fields, old.sheet), typed_values(fields, new.sheet)
    pairs = [("Name", old.name, new.name), ("Side", old.side, new.side)]
    pairs += [(field.label, was[field.name], now[field.name]) for field in fields]
    return [[label, f"{first or 'none'} to {second or 'none'}"] for label, first, second in pairs if first != second]
