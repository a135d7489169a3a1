"""The events that only stored fights still hold."""

from dataclasses import replace
from typing import Annotated

from calculators.skillpool.actions import FULL_ROUND, MAJOR, MINOR
from calculators.skillpool.fight import state
from calculators.skillpool.fight.events import SAVE, Events
from calculators.skillpool.fight.state import AIMING, PRONE, Me, Round, take_action
from tableside.kit import Pick, ending, giving, retired

Major = Annotated[str, Pick("skillpool/actions", where={"Category": MAJOR})]
Condition = Annotated[str, Pick("skillpool/conditions", where={"Marked": "yes"})]


class Retired(Events):
    # The first three were counted, but not named.
    minor = retired(lambda self, fight, me: state.spend(me, "Minor", MINOR), MINOR)
    major = retired(lambda self, fight, me: state.spend(me, "Major", MAJOR), MAJOR)
    full_round = retired(lambda self, fight, me: state.spend(me, "Full Round", FULL_ROUND), FULL_ROUND)
    move = retired(lambda self, fight, me: self.act(fight, me, "Move"), "Move")
    aim = retired(lambda self, fight, me: take_action(me, "Aim"), "Aim")
    counter = retired(lambda self, fight, me: take_action(me, "Parry"), "Parry")
    counter_move = retired(lambda self, fight, me: take_action(me, "Wrestle"), "Wrestle")
    opportunity = retired(lambda self, fight, me: take_action(me, "Attack of opportunity"), "Attack of opportunity")
    fall = giving(PRONE)
    pass_save = ending(SAVE)
    recover = ending(state.WINDED)

    @retired
    def check(self, fight: Round, me: Me, result: int) -> Me:
        """Reaction Check"""
        return replace(me, sheet={**me.sheet, "result": result}).changed(result=result)

    @retired
    def named_major(self, fight: Round, me: Me, action: Major) -> Me:
        return take_action(me, action)

    @retired
    def condition(self, fight: Round, me: Me, name: Condition = "Prone") -> Me:
        """Mark a condition"""
        mark = {one.text: one for one in (state.OFF_GUARD, state.SURPRISED, PRONE, AIMING)}[name]
        return me.without(mark) if me.has(mark) else me.given(mark)

    @retired
    def owe_save(self, fight: Round, me: Me) -> Me:
        """Fortitude save to keep aim"""
        return me.given(SAVE) if me.has(AIMING) and not me.has(SAVE) else me
