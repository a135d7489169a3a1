"""Events that count an action without naming it. They have no buttons, but stored fights may hold them."""

from typing import Annotated

from calculators.skillpool.actions import FULL_ROUND, MAJOR, MINOR
from calculators.skillpool.fight.state import State, spend, spend_major, take_action
from tableside.kit import Fight, Fighter, Pick, effect


class OldEvents:
    @effect
    def minor(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Minor Action"""
        return spend(me, MINOR)

    @effect
    def major(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Major Action"""
        return spend_major(me, "Major")

    @effect
    def named_major(
        self,
        fight: Fight[State],
        me: Fighter[State],
        action: Annotated[str, Pick("skillpool/actions", where={"Category": MAJOR})],
    ) -> State:
        """Major Action, by name"""
        return take_action(me, action)

    @effect
    def full_round(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Full Round Action"""
        return spend(me, FULL_ROUND)

    @effect
    def counter_move(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Counter a move"""
        return take_action(me, "Wrestle")

    @effect
    def counter(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Dodge or parry"""
        return take_action(me, "Parry")

    @effect
    def opportunity(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Attack of opportunity"""
        return take_action(me, "Attack of opportunity")
