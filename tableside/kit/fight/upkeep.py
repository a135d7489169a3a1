"""What time does to marks and allowances."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import inf
from typing import Any

from tableside.kit.fight.marks import FALLS, TURN, Mark
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.rules import Rules


def has_fallen(rules: Rules[Any], me: Fighter[Any]) -> bool:
    """Whether the fighter is out by the game master's word, by a mark, or for want of health."""
    sizes = [me.sheet[name] for name in rules.health_fields if me.sheet[name] is not None]
    is_spent = bool(sizes) and me.damage > 0 and me.damage >= sum(sizes)
    return me.out or is_spent or any(mark.fallen for mark in me.conditions)


def settled(rules: Rules[Any], fight: Fight[Any]) -> Fight[Any]:
    """After any change: time the new marks, keep one of each that does not stack, and end those that a fall ends."""

    @cache
    def is_out(id: int) -> bool:
        one = fight.fighter(id)
        return one is None or has_fallen(rules, one) or rules.status(fight, one).fallen

    def is_ended(me: Fighter[Any], mark: Mark) -> bool:
        return (FALLS in mark.ends_on and is_out(me.id)) or (mark.other is not None and is_out(mark.other))

    fighters = []
    for me in fight.fighters:
        if me.conditions:
            marks = _distinct([_timed(fight, me, mark) for mark in me.conditions])
            me = replace(me, conditions=marks).ending(*(mark for mark in marks if is_ended(me, mark)))
        fighters.append(me)
    return replace(fight, fighters=tuple(fighters))


def at_new_round(rules: Rules[Any], fight: Fight[Any], me: Fighter[Any]) -> Fighter[Any]:
    me = _expire(me, lambda mark: mark.last_round is not None and mark.last_round < fight.round)
    return _reset(rules, me, "end of round")


def at_new_place(fight: Fight[Any], me: Fighter[Any]) -> Fighter[Any]:
    """The order has moved on to `fight.now`, whoever's turn that is."""
    rank = _rank(fight)
    return _expire(
        me, lambda one: one.last_rank is not None and one.last_round == fight.round and rank <= one.last_rank
    )


def at_start_of_turn(rules: Rules[Any], me: Fighter[Any]) -> Fighter[Any]:
    return _reset(rules, _expire(me, lambda mark: mark.until == "start of turn"), "start of turn")


def at_end_of_turn(rules: Rules[Any], me: Fighter[Any]) -> Fighter[Any]:
    # A turn that is to be lost is never the one in which the loss came.
    me = _expire(me, lambda mark: mark.until == "end of turn" and TURN not in mark.bars)
    marks = [replace(one, until="end of turn") if one.until == "end of next turn" else one for one in me.conditions]
    return _reset(rules, replace(me, conditions=tuple(marks)), "end of turn")


def at_lost_turn(me: Fighter[Any]) -> Fighter[Any]:
    lost = next((mark for mark in me.conditions if TURN in mark.bars and mark.until == "end of turn"), None)
    return me.ending(lost, *(mark for mark in me.conditions if TURN in mark.ends_on)) if lost else me


def _rank(fight: Fight[Any]) -> float:
    return fight.now.turn.rank[0] if fight.now and fight.now.turn.rank else inf


def _timed(fight: Fight[Any], me: Fighter[Any], mark: Mark) -> Mark:
    if mark.last_round is not None:
        return mark
    if mark.until == "end of round":
        return replace(mark, last_round=max(fight.round, 1) + mark.rounds - 1)
    if mark.until == "same point":
        return replace(mark, last_round=max(fight.round, 1) + mark.rounds, last_rank=_rank(fight))
    if mark.until == "end of next turn" and not fight.acting(me):
        return replace(mark, until="end of turn")
    return mark


def _distinct(marks: list[Mark]) -> tuple[Mark, ...]:
    kept: dict[object, Mark] = {}
    for at, mark in enumerate(marks):
        key = at if mark.stacks else (mark.text, mark.weapon, mark.other)
        if key not in kept or _end(mark) >= _end(kept[key]):
            kept[key] = mark
    return tuple(kept.values())


def _end(mark: Mark) -> tuple[float, float]:
    """What sorts marks by how late they end. Ranks count down through a round."""
    return inf if mark.last_round is None else mark.last_round, inf if mark.last_rank is None else -mark.last_rank


def _expire(me: Fighter[Any], is_over: Callable[[Mark], bool]) -> Fighter[Any]:
    over = [mark for mark in me.conditions if is_over(mark)]
    me = me.ending(*over)
    for mark in over:
        if mark.then:
            me = me.given(mark.then, weapon=mark.weapon, other=mark.other)
    return me


def _reset(rules: Rules[Any], me: Fighter[Any], moment: str) -> Fighter[Any]:
    fresh = {allowance.text for allowance in rules.all_allowances if allowance.resets == moment}
    return replace(me, used={key: gone for key, gone in me.used.items() if key[0] not in fresh}) if me.used else me
