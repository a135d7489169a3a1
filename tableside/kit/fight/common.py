"""The events that every fighter has, whatever the game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Annotated, Any

from tableside.kit.effects import CONDITION, DAMAGE, END_CONDITION
from tableside.kit.errors import BadInput, Forbidden
from tableside.kit.fight.events import ON_ATTACKS
from tableside.kit.fight.marks import Mark, Owed, whole
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.rules import Rules
from tableside.kit.markers import Other, Range

MAX_CONDITION = 80
NOTE = "write-note"
FALL = "mark-fallen"
RISE = "mark-standing"
PASS = "pass-check"
FAIL = "fail-check"
CHANGE_WEAPON = "change-weapon"

_is_attacking = ContextVar("is_attacking", default=False)


@contextmanager
def attacking() -> Iterator[None]:
    """Damage inside this block is an attack's."""
    token = _is_attacking.set(True)
    try:
        yield
    finally:
        _is_attacking.reset(token)


def settle_owed(me: Fighter[Any], method: str) -> Fighter[Any]:
    """The fighter without the first owed check that has this method as one of its results."""
    for mark in me.conditions:
        if isinstance(mark, Owed) and method in (getattr(one, "__name__", "") for one in (mark.passes, mark.fails)):
            return me.ending(mark)
    return me


class CommonEvents:
    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules
        self.by_name: dict[str, Callable[..., Any]] = {
            DAMAGE: self.take_damage,
            "count-damage": self.count_damage,
            CONDITION: self.add_condition,
            END_CONDITION: self.end_condition,
            PASS: self.pass_check,
            FAIL: self.fail_check,
            CHANGE_WEAPON: self.change_weapon,
            NOTE: self.write_note,
            FALL: self.mark_fallen,
            RISE: self.mark_standing,
        }

    def take_damage(self, fight: Fight[Any], me: Fighter[Any], amount: float = 1) -> Fighter[Any]:
        """Damage

        Args:
            amount: Damage. A negative number heals.
        """
        if amount < 0:
            me = self.rules.on_healing(fight, me, whole(-amount))
        else:
            me = self.rules.on_damage(fight, me, whole(amount), by_attack=_is_attacking.get())
        return replace(me, damage=whole(me.damage))

    def count_damage(self, fight: Fight[Any], me: Fighter[Any], amount: float = 1) -> Fighter[Any]:
        """Damage

        What plain damage was in fights of formats 1 and 2: it moves the counter, and no rule follows from it.
        """
        return replace(me, damage=whole(max(0, me.damage + amount)))

    def add_condition(
        self,
        fight: Fight[Any],
        me: Fighter[Any],
        text: str,
        rounds: Annotated[int | None, Range(1, 999)] = None,
        amount: float | None = None,
        on_attacks: bool = False,
        *,
        weapon: str | None = None,
        other: Annotated[int | None, Other()] = None,
    ) -> Fighter[Any]:
        """Condition

        Args:
            text: Condition. One of the rules' own, or any words.
            rounds: Rounds. Counting this one. Leave it blank for as long as the rules say, or to end it by hand.
            amount: Number.
            on_attacks: Add the number to attack rolls.
            weapon: On the weapon.
            other: About.
        """
        if len(text) > MAX_CONDITION:
            raise BadInput("text", f"A condition may have {MAX_CONDITION} characters at most.")
        mark = next((one for one in self.rules.all_marks if one.text.casefold() == text.casefold()), None)
        if mark is None:
            mark = Mark(text)
            me = me.without(mark)
        if rounds is not None:
            mark = replace(mark, rounds=rounds, until="same point" if mark.until == "same point" else "end of round")
        if amount is not None:
            mark = replace(mark, amount=whole(amount))
            if on_attacks:
                mark = replace(mark, modifies={**mark.modifies, ON_ATTACKS: 1})
        return me.given(mark, weapon=weapon, other=other)

    def end_condition(
        self, fight: Fight[Any], me: Fighter[Any], text: str, *, which: Annotated[int | None, Range(0)] = None
    ) -> Fighter[Any]:
        """Condition ends

        Args:
            which: Which. Among those of that name, from 0. Leave it blank for all.
        """
        alike = [mark for mark in me.conditions if mark.text.casefold() == text.casefold()]
        return me.ending(*(alike if which is None else alike[which : which + 1]))

    def pass_check(self, fight: Fight[Any], me: Fighter[Any], text: str) -> Fighter[Any]:
        """Passed"""
        owed = _owed(me, text)
        return _after_check(me, owed, owed.passes)

    def fail_check(self, fight: Fight[Any], me: Fighter[Any], text: str) -> Fighter[Any]:
        """Failed"""
        owed = _owed(me, text)
        return _after_check(me, owed, owed.fails)

    def change_weapon(
        self, fight: Fight[Any], me: Fighter[Any], weapon: str | None = None, off_hand: bool = False
    ) -> Fighter[Any]:
        """Change weapon"""
        if weapon is not None and all(one.name != weapon for one in me.weapons):
            raise BadInput("weapon", f'{me.name} has no weapon named "{weapon}".')
        off_hand = off_hand or weapon is None
        if weapon == (me.other_weapon if off_hand else me.weapon):
            return me
        return self.rules.on_weapon_change(fight, me, weapon, off_hand=off_hand).holding(weapon, off_hand=off_hand)

    def write_note(self, fight: Fight[Any], me: Fighter[Any], note: str = "") -> Fighter[Any]:
        """Note"""
        return replace(me, note=note)

    def mark_fallen(self, fight: Fight[Any], me: Fighter[Any]) -> Fighter[Any]:
        """Out of the fight"""
        return replace(me, out=True)

    def mark_standing(self, fight: Fight[Any], me: Fighter[Any]) -> Fighter[Any]:
        """Back in the fight"""
        return replace(me, out=False)


def _owed(me: Fighter[Any], text: str) -> Owed:
    for mark in me.conditions:
        if isinstance(mark, Owed) and mark.text == text:
            return mark
    raise Forbidden(f'{me.name} owes no check "{text}".')


def _after_check(me: Fighter[Any], owed: Owed, result: object) -> Fighter[Any]:
    if callable(result):
        raise Forbidden(f'That result of "{owed.text}" has an event of its own.')
    me = me.ending(owed)
    if isinstance(result, Mark):
        return me.given(result, weapon=owed.weapon if result.on_weapon else None, other=owed.other)
    return me
