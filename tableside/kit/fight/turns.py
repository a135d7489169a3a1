"""Whose turn it is: the order of a round, and the step to the next turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tableside.kit.fight.model import Fight, Fighter, Rules, Slot, Turn


def order(rules: Rules[Any], fight: Fight[Any]) -> list[Slot]:
    """Every turn of the round, first to last."""
    slots = [Slot(me.id, number, turn) for me in fight.fighters for number, turn in enumerate(rules.turns(fight, me))]
    return sorted(slots, key=lambda slot: slot.turn.rank, reverse=True)


def end_turn(rules: Rules[Any], fight: Fight[Any]) -> Fight[Any]:
    if fight.now is None:
        return fight
    return replace(_call(rules.end_turn, fight, fight.now.fighter), done=fight.done | {fight.now.key})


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
    return _call(rules.start_turn, replace(fight, now=slot), id)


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
    fighters = tuple(_with_lasting_conditions(me, round) for me in fight.fighters)
    fight = replace(fight, round=round, fighters=fighters, now=None, done=frozenset())
    for me in fighters:
        fight = _call(rules.start_round, fight, me.id)
    return fight


def _with_lasting_conditions(me: Fighter[Any], round: int) -> Fighter[Any]:
    lasting = tuple(one for one in me.conditions if one.last_round is None or one.last_round >= round)
    return me if lasting == me.conditions else replace(me, conditions=lasting)


def _start_turn(rules: Rules[Any], fight: Fight[Any]) -> Fight[Any]:
    for slot in order(rules, fight):
        me = fight.fighter(slot.fighter)
        if me is None or slot.key in fight.done:
            continue
        fight = replace(fight, now=slot)
        if not me.out and not rules.skips(fight, me, slot):
            return _call(rules.start_turn, fight, me.id)
        fight = replace(fight, done=fight.done | {slot.key})
    return replace(fight, now=None)


def _call(hook: Callable[[Fight[Any], Fighter[Any]], Any], fight: Fight[Any], id: int) -> Fight[Any]:
    me = fight.fighter(id)
    return fight.with_state(id, hook(fight, me)) if me else fight
