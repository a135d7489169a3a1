"""The events that only stored fights still hold."""

from typing import Annotated, Literal

from calculators.fudge.fight import marks
from calculators.fudge.fight.actions import WHIRLWIND_CHECK, Actions
from calculators.fudge.fight.costs import DISTRACTION_CHECK, Some, Someone
from calculators.fudge.fight.health import wound_marks, wounds_of
from calculators.fudge.fight.state import Me, Round, take
from calculators.fudge.levels import Bonus, Count, Sights, SprayMode
from calculators.fudge.names import FULL, LOAD
from tableside.kit import Pick, ending, giving, retired, table

AnyWound = Annotated[str, Pick("fudge/wounds")]
Special = Literal["Charge", "Turn and flee", "Load heavy crossbow", "Quick shot", "Whirlwind Attack"]


class Retired(Actions):
    fall = giving(marks.PRONE)
    kneel = giving(marks.KNEELING)
    stun = giving(marks.STUNNED)
    daze = giving(marks.DAZED)
    lose_action = giving(marks.LOSES_ACTION)
    knock_out = giving(marks.KNOCKED_OUT)
    entangle = giving(marks.ENTANGLED)
    stand = ending(marks.PRONE, marks.KNEELING)
    face = ending(marks.FLANKING, marks.BEHIND)
    recover = ending(marks.STUNNED, marks.DAZED, marks.NO_ATTACK)
    wake = ending(marks.KNOCKED_OUT)
    focus = ending(marks.DISTRACTED)
    break_free = ending(marks.ENTANGLED, marks.GRIPPED)
    drop_parry = ending(marks.PARRY, marks.HALF_PARRY)
    distraction_passed = ending(DISTRACTION_CHECK)
    whirlwind_passed = ending(WHIRLWIND_CHECK)

    @retired
    def distraction_failed(self, fight: Round, me: Me) -> Me:
        return self.distract(fight, me.without(DISTRACTION_CHECK))

    @retired
    def long_stun(self, fight: Round, me: Me, rounds: Some = 2) -> Me:
        return me.given(marks.STUNNED, rounds=rounds)

    @retired
    def restrict(self, fight: Round, me: Me, penalty: Count = 1) -> Me:
        return me.given(marks.RESTRICTED, amount=penalty) if penalty else me.without(marks.RESTRICTED)

    @retired
    def grip(self, fight: Round, me: Me, holder: Someone) -> Me:
        return me.without(marks.GRIPPED).given(marks.GRIPPED, other=holder)

    @retired
    def feinted(self, fight: Round, me: Me, foe: Someone) -> Me:
        return me.given(marks.FEINTED, other=foe)

    @retired
    def add_wound(self, fight: Round, me: Me, wound: AnyWound = "Scratch") -> Me:
        mark = wound_marks().get(wound)
        return me.given(mark) if mark else me

    @retired
    def wound(self, fight: Round, me: Me, wound: AnyWound) -> Me:
        """Worst wound now"""
        rows = table("fudge/wounds")
        worse = [mark for mark in wounds_of(me) if rows[mark.text].index >= rows[wound].index]
        return self.add_wound(fight, me.ending(*worse), wound)

    @retired
    def shoot(self, fight: Round, me: Me, target: Someone, aim: Sights = None, full: bool = False) -> Me:
        me = self.attack(fight, me, action="Full" if full else "Secondary")
        return me.given(marks.AIMING).changed(aimed_at=target, sights=aim) if aim else me

    @retired
    def spray_area(self, fight: Round, me: Me, mode: SprayMode, roll: Bonus, full: bool = False) -> Me:
        # It was recorded once for each target.
        return me if me.state.attacked_with else self.attack(fight, me, action="Full" if full else "Secondary")

    @retired
    def special(self, fight: Round, me: Me, action: Special) -> Round | Me:
        if action == "Load heavy crossbow":
            return take(fight, me.gripping(crossbow="Heavy"), FULL, LOAD)
        return self.full(fight, me, action)
