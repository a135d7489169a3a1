"""Whose turn it is: the order of a round, and the step to the next turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tableside.kit.fight import upkeep
from tableside.kit.fight.marks import TURN
from tableside.kit.fight.model import Fight, Fighter, Slot, Turn
from tableside.kit.fight.rules import Rules


def order(rules: Rules[Any], fight: Fight[Any]) -> list[Slot]:
    """Every turn of the round, first to last."""
    slots = [Slot(me.id, number, turn) for me in fight.fighters for number, turn in enumerate(rules.turns(fight, me))]
    return sorted(slots, key=lambda slot: slot.turn.rank, reverse=True)


def end_turn(rules: Rules[Any], fight: Fight[Any]) -> Fight[Any]:
    now = fight.now
    if now is None:
        return fight
    me = fight.fighter(now.fighter)
    is_own = me is not None and rules.is_own_turn(fight, me)
    fight = _call(rules.end_turn, fight, now.fighter)
    if is_own:
        fight = _call(lambda _, me: upkeep.at_end_of_turn(rules, me), fight, now.fighter)
    return upkeep.settled(rules, replace(fight, done=fight.done | {now.key}))


def advance(rules: Rules[Any], fight: Fight[Any], led_to: Sequence[int] = ()) -> Fight[Any]:
    """Start the next turn, in a new round if need be. A whole round with no turn in it leaves `now` empty.

    `led_to` is the round, fighter and turn number that this step led to when it was first played. It holds even if
    today's rules would pick another.
    """
    following = _start_turn(rules, fight) if fight.round else fight
    if following.now is None and following.fighters:
        following = _start_turn(rules, _start_round(rules, following, fight.round + 1))
    if not led_to or list(led_to) == place(following):
        return following
    round, id, number = led_to
    if round != fight.round:
        fight = _start_round(rules, fight, round)
    if fight.fighter(id) is None:
        return replace(fight, now=None)
    slot = next((slot for slot in order(rules, fight) if slot.key == (id, number)), Slot(id, number, Turn(())))
    return _begin(rules, _move_to(fight, slot), id)


def place(fight: Fight[Any]) -> list[int]:
    """The round, and the fighter and number of the turn under way. With no turn under way, those two are 0."""
    return [fight.round, *(fight.now.key if fight.now else (0, 0))]


def arrive(rules: Rules[Any], fight: Fight[Any], id: int) -> Fight[Any]:
    """Someone who joins during a round takes only those of their turns that are still to come."""
    fight = _call(rules.start_round, fight, id)
    if fight.now is None:
        return fight
    missed = {slot.key for slot in order(rules, fight) if slot.fighter == id and slot.turn.rank > fight.now.turn.rank}
    return replace(fight, done=fight.done | missed)


def _start_round(rules: Rules[Any], fight: Fight[Any], round: int) -> Fight[Any]:
    fight = replace(fight, round=round, now=None, done=frozenset())
    fight = replace(fight, fighters=tuple(upkeep.at_new_round(rules, fight, me) for me in fight.fighters))
    for me in fight.fighters:
        fight = _call(rules.start_round, fight, me.id)
    return upkeep.settled(rules, fight)


def _start_turn(rules: Rules[Any], fight: Fight[Any]) -> Fight[Any]:
    for slot in order(rules, fight):
        if slot.key in fight.done:
            continue
        fight = _move_to(fight, slot)
        me = fight.fighter(slot.fighter)
        if me and not upkeep.has_fallen(rules, me) and not rules.skips(fight, me, slot):
            if not (me.barred(TURN) and rules.is_own_turn(fight, me)):
                return _begin(rules, fight, me.id)
            fight = fight.with_fighter(upkeep.at_lost_turn(me))
        fight = replace(fight, done=fight.done | {slot.key})
    return replace(fight, now=None)


def _move_to(fight: Fight[Any], slot: Slot) -> Fight[Any]:
    fight = replace(fight, now=slot)
    return replace(fight, fighters=tuple(upkeep.at_new_place(fight, me) for me in fight.fighters))


def _begin(rules: Rules[Any], fight: Fight[Any], id: int) -> Fight[Any]:
    me = fight.fighter(id)
    if me and rules.is_own_turn(fight, me):
        fight = fight.with_fighter(upkeep.at_start_of_turn(rules, me))
    return _call(rules.start_turn, fight, id)


def _call(hook: Callable[[Fight[Any], Fighter[Any]], Any], fight: Fight[Any], id: int) -> Fight[Any]:
    me = fight.fighter(id)
    return fight.after(id, hook(fight, me)) if me else fight
