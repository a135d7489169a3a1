"""The events that only stored fights still hold."""

from dataclasses import replace
from typing import Annotated

from calculators.skillpool.actions import FULL_ROUND, MAJOR, MINOR
from calculators.skillpool.fight import state
from calculators.skillpool.fight.events import SAVE, Events
from calculators.skillpool.fight.state import AIMING, PRONE, Me, Round
from tableside.kit import Pick, ending, giving, retired


def _action(name: str, category: str = "") -> object:
    """With a category, an action that was counted but not named."""

    def act(self: object, fight: Round, me: Me) -> Me:
        return state.spend(me, name, category) if category else state.take_action(me, name)

    act.__doc__ = category or name
    return retired(act)


class Retired(Events):
    minor = _action("Minor", MINOR)
    major = _action("Major", MAJOR)
    full_round = _action("Full Round", FULL_ROUND)
    aim = _action("Aim")
    counter = _action("Parry")
    counter_move = _action("Wrestle")
    opportunity = _action("Attack of opportunity")
    fall = giving(PRONE)
    pass_save = ending(SAVE)
    recover = ending(state.WINDED)

    @retired
    def check(self, fight: Round, me: Me, result: int) -> Me:
        """Reaction Check"""
        return replace(me, sheet={**me.sheet, "result": result}).changed(result=result)

    @retired
    def move(self, fight: Round, me: Me) -> Round:
        return self.act(fight, me, "Move")

    @retired
    def named_major(
        self, fight: Round, me: Me, action: Annotated[str, Pick("skillpool/actions", where={"Category": MAJOR})]
    ) -> Me:
        return state.take_action(me, action)

    @retired
    def condition(
        self,
        fight: Round,
        me: Me,
        name: Annotated[str, Pick("skillpool/conditions", where={"Marked": "yes"})] = "Prone",
    ) -> Me:
        """Mark a condition"""
        mark = {one.text: one for one in (state.OFF_GUARD, state.SURPRISED, PRONE, AIMING)}[name]
        return me.without(mark) if me.has(mark) else me.given(mark)

    @retired
    def owe_save(self, fight: Round, me: Me) -> Me:
        """Fortitude save to keep aim"""
        return me.given(SAVE) if me.has(AIMING) and not me.has(SAVE) else me
