"""Playing a ruleset's fights in a test, as the Fight page does. Call these inside `Project.active()`."""

from collections.abc import Mapping
from typing import Any

from tableside.kit.fight.actions import attack_actions, other_actions
from tableside.kit.fight.attacks import Plan, Resolution, resolve
from tableside.kit.fight.creatures import example_events
from tableside.kit.fight.events import JOIN, Event
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.tracker import Tracker
from tableside.kit.fight.wording import health_of, left_of, mark_text, marks_of

__all__ = ["NEXT", "actions", "attack", "do", "example", "join", "named", "tags"]

NEXT: Event = {"do": "next"}


def join(name: str, *, weapons: Mapping[str, Mapping[str, object]] | None = None, **inputs: object) -> Event:
    """The event that adds a fighter. `weapons` has the fields of each by its name, the one in hand first."""
    event: Event = {"do": JOIN, "name": name, "inputs": _typed(inputs)}
    if weapons:
        event["weapons"] = [{"name": weapon, "fields": _typed(fields)} for weapon, fields in weapons.items()]
    return event


def do(event: str, who: int, /, **inputs: object) -> Event:
    """The event of a button. Fighters are numbered from 1, in the order of joining."""
    return {"do": event, "who": who, "inputs": _typed(inputs)}


def example(tracker: Tracker) -> Fight[Any]:
    """The example fight, as its button starts it."""
    return tracker.play(example_events(tracker))


def named(fight: Fight[Any], name: str) -> Fighter[Any]:
    return {one.name: one for one in fight.fighters}[name]


def tags(tracker: Tracker, fight: Fight[Any], name: str) -> str:
    """What the roster says of a fighter, joined by ` | `: what they have left, their conditions, then their health."""
    me = named(fight, name)
    texts = [tag.text for tag in (*left_of(tracker, fight, me), *tracker.rules.status(fight, me).conditions)]
    texts += [mark_text(fight, mark) for mark in marks_of(me)]
    return " | ".join(filter(None, [*texts, health_of(tracker, fight, me)]))


def actions(tracker: Tracker, fight: Fight[Any], name: str) -> dict[str, str]:
    """What a fighter can do now, with the price of each."""
    me = named(fight, name)
    return {one.title: one.price for one in (*attack_actions(tracker, fight, me), *other_actions(tracker, fight, me))}


def attack(
    tracker: Tracker,
    fight: Fight[Any],
    who: str,
    target: str,
    /,
    *,
    weapon: str | None = None,
    attack: str | None = None,
    overruled: bool = False,
    more_targets: Mapping[str, Mapping[str, object]] | None = None,
    **inputs: object,
) -> Resolution:
    """What the attack panel works out, with these fields typed over what the fight fills in.

    The result has the `report`, the `asks` and any `refusals`. Once the outcome is known, it has the `event` to apply.
    """
    plan = Plan(who=named(fight, who).id, target=named(fight, target).id, overruled=overruled)
    if weapon:
        plan["weapon"] = weapon
    if attack:
        plan["attack"] = attack
    opened = resolve(tracker, fight, plan)
    if unknown := inputs.keys() - {field.name for field in opened.calculator.fields}:
        raise TypeError(f'{opened.calculator.id} has no field "{min(unknown)}".')
    plan["more_targets"] = {str(named(fight, name).id): _typed(own) for name, own in (more_targets or {}).items()}
    return resolve(tracker, fight, {**plan, "filled": opened.filled, "inputs": opened.inputs | _typed(inputs)})


def _typed(values: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in values.items()}
