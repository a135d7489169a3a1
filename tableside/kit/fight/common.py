"""The events that every fighter has, whatever the game. None of them applies a rule."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from tableside.kit.effects import CONDITION, DAMAGE
from tableside.kit.errors import BadInput
from tableside.kit.fight.model import Condition, Fight, Fighter
from tableside.kit.markers import Range

MAX_CONDITION = 80
END_CONDITION = "end-condition"
NOTE = "write-note"
FALL = "mark-fallen"
RISE = "mark-standing"


def take_damage(fight: Fight[Any], me: Fighter[Any], amount: float = 1) -> Fight[Any]:
    """Damage

    Args:
        amount: Damage. A negative number heals.
    """
    total = max(0, round(me.damage + amount, 9))
    return fight.with_damage(me.id, int(total) if total == int(total) else total)


def add_condition(
    fight: Fight[Any], me: Fighter[Any], text: str, rounds: Annotated[int | None, Range(1, 999)] = None
) -> Fight[Any]:
    """Condition

    Args:
        text: Condition. A reminder only: it changes no number.
        rounds: Rounds. Counting this one. Leave it blank to end it by hand.
    """
    if len(text) > MAX_CONDITION:
        raise BadInput("text", f"A condition may have {MAX_CONDITION} characters at most.")
    last_round = None if rounds is None else max(fight.round, 1) + rounds - 1
    return fight.with_fighter(replace(me, conditions=(*_without(me, text), Condition(text, last_round))))


def end_condition(fight: Fight[Any], me: Fighter[Any], text: str) -> Fight[Any]:
    """Condition ends"""
    return fight.with_fighter(replace(me, conditions=_without(me, text)))


def write_note(fight: Fight[Any], me: Fighter[Any], note: str = "") -> Fight[Any]:
    """Note"""
    return fight.with_fighter(replace(me, note=note))


def mark_fallen(fight: Fight[Any], me: Fighter[Any]) -> Fight[Any]:
    """Out of the fight"""
    return fight.with_fighter(replace(me, out=True))


def mark_standing(fight: Fight[Any], me: Fighter[Any]) -> Fight[Any]:
    """Back in the fight"""
    return fight.with_fighter(replace(me, out=False))


def _without(me: Fighter[Any], text: str) -> tuple[Condition, ...]:
    return tuple(one for one in me.conditions if one.text != text)


COMMON_EVENTS: dict[str, Callable[..., Fight[Any]]] = {
    DAMAGE: take_damage,
    CONDITION: add_condition,
    END_CONDITION: end_condition,
    NOTE: write_note,
    FALL: mark_fallen,
    RISE: mark_standing,
}
