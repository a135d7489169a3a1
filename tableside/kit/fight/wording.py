"""A fight in words: how a fighter stands, and what an event did."""

from collections.abc import Mapping
from typing import Any

from tableside.kit.effects import CONDITION, DAMAGE, END_CONDITION
from tableside.kit.fields import SEPARATOR
from tableside.kit.fight.common import CHANGE_WEAPON
from tableside.kit.fight.events import ATTACK, CORRECT, JOIN, LEAVE, NEXT, ON_ATTACKS, ROLLS, TOGETHER, Entry, Event
from tableside.kit.fight.marks import Allowance, Mark, whole
from tableside.kit.fight.model import Fight, Fighter, Slot, Tag
from tableside.kit.fight.sheets import typed_values
from tableside.kit.fight.tracker import Tracker, event_title


def health_of(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> str:
    """The ruleset's words for how hurt a fighter is, with the damage counter unless those words follow it."""
    words = _health_words(tracker, fight, me)
    parts = [words] if words else []
    if me.damage:
        unhurt = fight.with_damage(me.id, 0)
        if words == _health_words(tracker, unhurt, unhurt.fighter(me.id) or me):
            parts.append(f"Damage {me.damage}")
    if me.out:
        parts.append("Out")
    return ", ".join(parts)


def _health_words(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> str:
    if words := tracker.rules.status(fight, me).health:
        return words
    names = [name for name in tracker.rules.health_fields if me.sheet[name] is not None]
    labels = {field.name: f"{field.label} " for field in tracker.sheet_fields} if len(names) > 1 else {}
    pools, damage = [], me.damage
    for name in names:
        size = whole(me.sheet[name])
        pools.append(f"{labels.get(name, '')}{whole(max(0, size - damage))} of {size}")
        damage = max(0, damage - size)
    return ", ".join(pools)


def mark_text(fight: Fight[Any], mark: Mark) -> str:
    text = mark.text if mark.amount is None else f"{mark.text} {whole(mark.amount)}"
    if ON_ATTACKS in mark.modifies:
        text = f"{mark.text} {mark.amount:+g} to attack"
    if mark.weapon:
        text += f" ({mark.weapon})"
    if other := fight.fighter(mark.other):
        text += f" {other.name}"
    if mark.last_round is None:
        return text
    if mark.last_rank is None:
        return f"{text}, to the end of round {mark.last_round}"
    return f"{text}, into round {mark.last_round}"


def marks_of(me: Fighter[Any]) -> list[Mark]:
    """The marks that the roster shows."""
    return [mark for mark in me.conditions if mark.shown]


def left_of(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> list[Tag]:
    """What a fighter can still spend."""
    shown = [one for one in tracker.rules.all_allowances if _is_shown(fight, me, one)]
    return [*(Tag(_allowance_text(me, one), one.rule) for one in shown), *tracker.rules.status(fight, me).left]


def _is_shown(fight: Fight[Any], me: Fighter[Any], allowance: Allowance) -> bool:
    if allowance.shown == "never":
        return False
    if me.left(allowance) is None or allowance.shown == "once used":
        return me.spent(allowance) > 0
    return allowance.shown == "always" or fight.acting(me)


def _allowance_text(me: Fighter[Any], allowance: Allowance) -> str:
    left = me.left(allowance)
    text = (
        f"{allowance.text}: {whole(me.spent(allowance))} used" if left is None else f"{allowance.text}: {whole(left)}"
    )
    if done := me.loading(allowance):
        text += f", loading {whole(done)} of {whole(allowance.loads_in(me))}"
    return text


def standing(tracker: Tracker, fight: Fight[Any], me: Fighter[Any]) -> list[str]:
    """A fighter's health, conditions, and what they have left."""
    parts = [
        health_of(tracker, fight, me),
        *(tag.text for tag in tracker.rules.status(fight, me).conditions),
        *(mark_text(fight, mark) for mark in marks_of(me)),
        *(tag.text for tag in left_of(tracker, fight, me)),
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
    if words := _common_text(tracker, event["do"], inputs):
        return f"{me.name}: {words}"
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


def _common_text(tracker: Tracker, action: str, inputs: Mapping[str, str]) -> str:
    """Plainer words than a title and its fields, for the events that every fighter has."""
    if action in (DAMAGE, "count-damage") and inputs.get("amount", "").startswith("-"):
        return f"Healed ({inputs['amount'][1:]})"
    if action == CHANGE_WEAPON:
        hand = " in the off hand" if inputs.get("off_hand") == "true" else ""
        return f"Takes up {inputs['weapon']}{hand}" if inputs.get("weapon") else "Empties the off hand"
    if action == END_CONDITION:
        return f"{inputs.get('text')} ends"
    if action == CONDITION and inputs.get("text") in tracker.marks:
        text = " ".join(inputs[name] for name in ("text", "amount", "other") if inputs.get(name))
        return f"{text} (Rounds {inputs['rounds']})" if inputs.get("rounds") else text
    return ""


def log_entry(tracker: Tracker, before: Fight[Any], event: Event, after: Fight[Any]) -> Entry:
    """The line for any event but an attack, whose working comes from its calculator."""
    action, me = event["do"], before.fighter(event.get("who"))
    working: list[list[str]] = []
    if action == NEXT:
        text = _turn_text(tracker, after)
    elif action == JOIN:
        names = [one.name for one in after.fighters if one.id > before.joined]
        text = f"{', '.join(names)} {'joins' if len(names) == 1 else 'join'}"
    elif action == TOGETHER:
        text = "; ".join(call_text(tracker, before, effect) for effect in event.get("effects", ()))
        working = changes(tracker, before, after)
    elif action == ROLLS:
        rolls = [(before.fighter(one.get("who")), one.get("inputs", {})) for one in event.get("effects", ())]
        text = "Initiative: " + ", ".join(f"{one.name} {' '.join(dice.values())}" for one, dice in rolls if one)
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
