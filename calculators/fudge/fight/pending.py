"""The buttons that settle a check that is due, once it has been rolled at the table."""

from dataclasses import replace
from typing import Annotated

from calculators.fudge.fight.state import FULL_ACTION, State, grappler_of, later_end
from tableside.kit import Fight, Fighter, Range, event


class PendingChecks:
    @event(when=lambda fight, me: me.state.unchecked_distractions > 0)
    def distraction_passed(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Distraction check passed"""
        return replace(me.state, unchecked_distractions=0)

    @event(when=lambda fight, me: me.state.unchecked_distractions > 0)
    def distraction_failed(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Distraction check failed"""
        return replace(me.state, unchecked_distractions=0, distraction=me.state.distraction + 1)

    @event(when=lambda fight, me: me.state.whirlwind_check_due)
    def whirlwind_passed(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Will check passed"""
        return replace(me.state, whirlwind_check_due=False)

    @event(when=lambda fight, me: me.state.whirlwind_check_due)
    def whirlwind_failed(
        self, fight: Fight[State], me: Fighter[State], levels: Annotated[int, Range(1, 99)] = 1
    ) -> State:
        """Will check failed

        Args:
            levels: Levels short. Stunned for as many rounds.
        """
        stunned_until = later_end(fight, me.state.stunned_until, levels)
        return replace(me.state, full_action=FULL_ACTION, whirlwind_check_due=False, stunned_until=stunned_until)

    @event(when=lambda fight, me: me.state.entangled or grappler_of(fight, me) is not None)
    def break_free(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Breaks free"""
        return replace(me.state, entangled=False, gripped_by=None)
