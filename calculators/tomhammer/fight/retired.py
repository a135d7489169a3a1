"""The events that only stored fights still hold."""

from dataclasses import replace
from typing import Annotated, Literal

from calculators.tomhammer.fields import Action
from calculators.tomhammer.fight import marks
from calculators.tomhammer.fight.events import CRITICAL_TEST
from calculators.tomhammer.fight.fumbling import PREFIX, mark_of, reminder_of
from calculators.tomhammer.fight.state import Me, Round, State, take
from calculators.tomhammer.fumbles import Double, FumbleTable, fumble_does, fumble_row
from tableside.kit import Mark, Owed, Range, Rules, retired

Condition = Literal["Stunned", "Prone", "Helpless"]
_CONDITIONS = {mark.text: mark for mark in (marks.STUNNED, marks.PRONE, marks.HELPLESS)}
_TESTS = {"stun": marks.STUN_TEST, "knock-down": marks.FALL_TEST, "critical": CRITICAL_TEST}


def _action(name: str) -> object:
    return retired(lambda self, fight, me: take(fight, me, name), name)


def _toggled(me: Me, mark: Mark) -> Me:
    return me.without(mark) if me.has(mark) else me.given(mark)


def _first_test(me: Me) -> Owed | None:
    return next((mark for mark in me.conditions if isinstance(mark, Owed)), None)


class Retired(Rules[State]):
    attack = _action("Standard Attack")
    swift = _action("Swift Attack")
    charge = _action("Charge")
    move = _action("Move")
    stance = _action("Parry Stance")
    aim = _action("Aim")
    outnumbered = retired(lambda self, fight, me: _toggled(me, marks.OUTNUMBERED), "Outnumbered, or not.")

    @retired
    def act(self, fight: Round, me: Me, action: Action) -> Me:
        """Other action."""
        return take(fight, me, action)

    @retired
    def suffer(self, fight: Round, me: Me, condition: Condition = "Stunned") -> Me:
        """Becomes."""
        return me.given(_CONDITIONS[condition])

    @retired
    def condition(self, fight: Round, me: Me, condition: Condition) -> Me:
        return _toggled(me, _CONDITIONS[condition])

    @retired
    def surprise(self, fight: Round, me: Me, caught: marks.Shock | None) -> Me:
        """Caught off guard."""
        me = me.without(marks.SURPRISED).ending(*(mark for mark in me.conditions if mark.then == marks.SURPRISED))
        return me.given(marks.SHOCKS[caught]) if caught else me

    @retired
    def must_test(self, fight: Round, me: Me, test: Literal["stun", "knock-down", "critical"] = "knock-down") -> Me:
        return me.given(_TESTS[test])

    @retired
    def passed(self, fight: Round, me: Me) -> Me:
        """Test passed."""
        test = _first_test(me)
        return me.ending(test) if test else me

    @retired
    def failed(self, fight: Round, me: Me) -> Me:
        """Test failed."""
        test = _first_test(me)
        if test and isinstance(test.fails, Mark):
            return me.given(test.fails)
        return replace(me.without(*_TESTS.values()), out=True) if test else me

    @retired
    def fumble(self, fight: Round, me: Me, table: FumbleTable = "Melee", roll: Double = "11") -> Me:
        """Fumble, as a reminder."""
        return me.given(reminder_of(fumble_row(table, roll)))

    @retired
    def fumbled(self, fight: Round, me: Me, table: FumbleTable = "Melee", roll: Double = "11") -> Me:
        """Fumble."""
        # The game master has entered any wounds and lost weapons by hand.
        row = fumble_row(table, roll)
        me = me.given(mark_of(row, me.sheet["tb"] or 0) or reminder_of(row))
        return me.given(marks.PRONE) if "prone" in fumble_does(row) else me

    @retired
    def clear(self, fight: Round, me: Me) -> Me:
        """Clear the oldest fumble."""
        return me.ending(*[mark for mark in me.conditions if mark.text.startswith(PREFIX)][:1])

    @retired
    def heal(self, fight: Round, me: Me, wounds: Annotated[int, Range(1, 200)] = 1) -> Me:
        return self.on_healing(fight, me, wounds)
