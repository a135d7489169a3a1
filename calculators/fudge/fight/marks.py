"""The buttons that record what has happened to a fighter. An attack's effects call the same methods."""

from dataclasses import replace
from typing import Annotated, Literal

from calculators.fudge.fight import offers
from calculators.fudge.fight.state import Flank, State, later_end, lose_next_action, stop_if_down
from calculators.fudge.levels import Count
from calculators.fudge.wounds import UNDAMAGED
from tableside.kit import Fight, Fighter, Other, Pick, Range, event, table

PRONE, KNEELING = "Prone", "Kneeling"

AnyWound = Annotated[str, Pick("fudge/wounds")]


class Marks:
    @event(when=lambda fight, me: me.state.knocked_out)
    def wake(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Comes round"""
        return replace(me.state, knocked_out=False)

    @event(when=lambda fight, me: bool(me.state.posture))
    def stand(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Standing"""
        return replace(me.state, posture="")

    @event
    def add_wound(self, fight: Fight[State], me: Fighter[State], wound: AnyWound = "Scratch") -> State:
        """Wounded"""
        if wound == UNDAMAGED:
            return me.state
        return stop_if_down(replace(me.state, wounds=(*me.state.wounds, wound)))

    @event(when=lambda fight, me: me.state.posture != PRONE)
    def fall(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Prone"""
        return replace(me.state, posture=PRONE)

    @event(when=lambda fight, me: len(fight.fighters) > 1)
    def flank(
        self,
        fight: Fight[State],
        me: Fighter[State],
        foe: Annotated[int, Other()],
        position: Literal["Flanking", "Rear"] = "Flanking",
    ) -> State:
        """Flanks a foe"""
        return replace(me.state, flank=Flank(foe, position))

    @event(when=lambda fight, me: me.state.flank is not None)
    def face(self, fight: Fight[State], me: Fighter[State]) -> State:
        """No longer flanking"""
        return replace(me.state, flank=None)

    @event(when=offers.started)
    def stun(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Stunned"""
        return self.long_stun(fight, me, rounds=1)

    @event(when=offers.started)
    def daze(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Dazed"""
        return replace(me.state, dazed_until=later_end(fight, me.state.dazed_until, 1), no_attack_next_phase=True)

    @event(when=offers.started)
    def long_stun(self, fight: Fight[State], me: Fighter[State], rounds: Annotated[int, Range(1, 99)] = 2) -> State:
        """Stunned for longer"""
        return replace(me.state, stunned_until=later_end(fight, me.state.stunned_until, rounds))

    @event(when=offers.is_stunned_or_dazed)
    def recover(self, fight: Fight[State], me: Fighter[State]) -> State:
        """End stun and daze"""
        return replace(
            me.state, stunned_until=None, dazed_until=None, no_attack_next_phase=False, no_attack_this_phase=False
        )

    @event(when=offers.started)
    def lose_action(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Loses an action"""
        return lose_next_action(fight, me)

    @event(when=lambda fight, me: me.state.posture != KNEELING)
    def kneel(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Kneeling"""
        return replace(me.state, posture=KNEELING)

    @event
    def new_distractions(
        self, fight: Fight[State], me: Fighter[State], count: Annotated[int, Range(1, 99)] = 1
    ) -> State:
        """Distractions

        Args:
            count: Distractions.
        """
        if me.state.down:
            return me.state
        return replace(me.state, unchecked_distractions=me.state.unchecked_distractions + count)

    @event(when=lambda fight, me: me.state.distraction > 0)
    def focus(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Clear distractions"""
        return replace(me.state, distraction=0)

    @event
    def restrict(self, fight: Fight[State], me: Fighter[State], penalty: Count = 1) -> State:
        """Restrictions

        Args:
            penalty: Restrictions. 0 ends them.
        """
        return replace(me.state, restrictions=penalty)

    @event(when=lambda fight, me: bool(me.state.wounds))
    def wound(self, fight: Fight[State], me: Fighter[State], wound: AnyWound) -> State:
        """Healed

        Args:
            wound: Worst wound now.
        """
        rows = table("fudge/wounds")
        milder = tuple(name for name in me.state.wounds if rows[name].index < rows[wound].index)
        return stop_if_down(replace(me.state, wounds=() if wound == UNDAMAGED else (*milder, wound)))

    @event(when=offers.shares_a_phase)
    def go_first(self, fight: Fight[State], me: Fighter[State]) -> State:
        """First on shared phases"""
        return replace(me.state, precedence=max(one.state.precedence for one in fight.fighters) + 1)
