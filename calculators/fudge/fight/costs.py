"""What the attacks call: their costs, and those of their outcomes that are more than a mark."""

from typing import Annotated, Literal

from calculators.fudge import names
from calculators.fudge.fight import marks
from calculators.fudge.fight.hands import hands_of
from calculators.fudge.fight.state import DEFENCES, SHOTS, Me, Round, guard_of, holds, is_following_through, knows, take
from calculators.fudge.levels import Count, Sights, key_number
from tableside.kit import FALLS, Mark, Other, Owed, Range, effect, refuse, ruling

Someone = Annotated[int, Other()]
Some = Annotated[int, Range(1, 99)]
Kind = Literal["Full", "Primary", "Secondary"]
Position = Literal["Flanking", "Rear"]


class Costs:
    @effect
    def attack(
        self, fight: Round, me: Me, *, off_hand: bool = False, two_foes: bool = False, action: Kind = "Secondary"
    ) -> Me:
        """Uses their action

        Args:
            two_foes: At two foes.
        """
        me, state = _swing(me, off_hand), me.state
        hand, target = _hand(me, off_hand), me.last_attack.target
        if attacks_every_foe(me):
            if target in state.targets:
                refuse(f"{me.name} has attacked that foe this round.", marks.WHIRLING.rule, "fudge/whirlwind")
        elif state.attacked_with:
            refuse(f"{me.name} has attacked on this phase. Another attack is a Second Strike.", marks.OPEN.rule)
        if fight.acting(me) and state.full_action:
            _refuse_unless_part_of_full_action(fight, me)
        elif not (fight.acting(me) and guard_of(me) and is_other_hand(state.parries_with, hand)):
            me = take(fight, me, names.PRIMARY if action == names.SECONDARY and me.has(marks.GRIPPED) else action)
        if two_foes:
            me = me.given(marks.SPLIT)
        return me.changed(attacked_with=hand, targets=(*state.targets, target)) if fight.acting(me) else me

    @effect
    def second_strike(self, fight: Round, me: Me, off_hand: bool = False) -> Me:
        """Second Strike"""
        if me.has(marks.OPEN):
            refuse(f"{me.name} has already made a Second Strike.", marks.OPEN.rule)
        elif not me.has(marks.HALF_PARRY):
            _refuse_unless_strike_follows(fight, me, off_hand)
        me = _swing(me, off_hand).given(marks.OPEN)
        return me.changed(attacked_with=_hand(me, off_hand)) if fight.acting(me) else me

    @effect
    def follow_parry(self, fight: Round, me: Me) -> Me:
        """Follows up a parry"""
        if not any(me.mark(mark, me.last_attack.target) for mark in (marks.PARRIED, marks.PARRIED_BLUNDER)):
            refuse(f"{me.name} has not just parried that foe.", marks.PARRIED.rule)
        return _swing(me, me.state.parries_with == names.SECONDARY_WEAPON)

    @effect
    def fire(self, fight: Round, me: Me, aim: Sights = None, bullets: Count = 1) -> Me:
        """Shoots"""
        if holds(me, "gun") or holds(me, "crossbow"):
            me = me.spend(SHOTS, bullets)
        if holds(me, "melee weapon"):
            me = me.given(marks.LET_GO)
        return me.given(marks.AIMING).changed(aimed_at=me.last_attack.target, sights=aim) if aim else me

    @effect
    def defend(self, fight: Round, me: Me) -> Me:
        """Uses a parry or dodge"""
        return me.spend(DEFENCES)

    @effect
    def engage(self, fight: Round, me: Me, foe: Someone, position: Position | None = None) -> Round:
        """Engages"""
        for name, mark in marks.POSITIONS.items():
            if name != position:
                me = me.without(mark, other=foe)
            elif not me.mark(mark, foe):
                me = me.given(mark, other=foe)
        fight = fight.with_fighter(me.given(marks.ENGAGED, other=foe))
        other = fight.fighter(foe)
        return fight.with_fighter(other.given(marks.ENGAGED, other=me.id)) if other else fight

    @effect
    def disengage(self, fight: Round, me: Me) -> Round:
        """Leaves the melee"""
        placed = (marks.ENGAGED, marks.FLANKING, marks.BEHIND)
        fight = fight.with_fighter(me.without(*placed))
        for mark in placed:
            fight = fight.without(mark, me.id)
        return fight

    @effect
    def hamper(self, fight: Round, me: Me, penalty: Count = 1) -> Me:
        """Restrictions grow"""
        return _grown(me, marks.RESTRICTED, penalty)

    @effect
    def distract(self, fight: Round, me: Me) -> Me:
        """Distraction Penalty grows"""
        return _grown(me, marks.DISTRACTED, 1)

    @effect
    def new_distractions(self, fight: Round, me: Me, count: Some = 1) -> Me:
        """Distractions

        Args:
            count: Distractions.
        """
        return me.given(DISTRACTION_CHECK, amount=-count)


DISTRACTION_CHECK = Owed("Distraction check at Will", names.DISTRACTIONS, ends_on=[FALLS], fails=Costs.distract)


def attacks_every_foe(me: Me) -> bool:
    return me.state.full_action == names.WHIRLWIND and ruling("fudge/whirlwind").choice == "every foe"


def is_other_hand(first: str, second: str) -> bool:
    return {first, second} == {names.PRIMARY_WEAPON, names.SECONDARY_WEAPON}


def _hand(me: Me, off_hand: bool) -> str:
    return names.SECONDARY_WEAPON if off_hand or me.uses_off_hand else names.PRIMARY_WEAPON


def _swing(me: Me, off_hand: bool) -> Me:
    """Refuse an attack that the fighter, or the weapon in that hand, is in no state to make."""
    if me.out:
        refuse(f"{me.name} is out of the fight.", names.THE_ROUND)
    if me.has(marks.GRIPPED) and not me.mark(marks.GRIPPED, me.last_attack.target):
        refuse(f"{me.name} is in a grip, and can attack only the grappler.", names.ESCAPING)
    if off_hand and not me.uses_off_hand and hands_of(me).secondary:
        return me.does("attack", weapon=me.other_weapon or names.SECONDARY_WEAPON)
    return me.does("attack")


def _refuse_unless_part_of_full_action(fight: Round, me: Me) -> None:
    action = me.state.full_action
    if action == names.CHARGE and not is_following_through(fight, me):
        refuse(f"A charge strikes on phase {key_number('Charge phase')}.", "table:fudge/full-actions#charge")
    shoots_on_the_move = action in (names.WALK, names.RUN) and knows(me, "Running Shot")
    if action not in (names.CHARGE, names.CLOSE, names.WHIRLWIND, names.QUICK_SHOT) and not shoots_on_the_move:
        refuse(f"{me.name}'s round is spent on a Full action: {action}.", names.FULL_ACTIONS)


def _refuse_unless_strike_follows(fight: Round, me: Me, off_hand: bool) -> None:
    """Without a Half-Parry, a Second Strike follows an attack: by a feint, a second weapon, or a weapon's own right."""
    state, target = me.state, me.last_attack.target
    if not (fight.acting(me) and state.attacked_with):
        refuse(f"A Second Strike follows an attack or a Half-Parry, and {me.name} has neither.", marks.OPEN.rule)
    elif guard := guard_of(me):
        refuse(f"{me.name} has spent this phase on a {guard.text}.", names.THE_ROUND)
    elif _hand(me, off_hand) == names.SECONDARY_WEAPON != state.attacked_with and hands_of(me).two_weapon is not None:
        if (target in state.targets[-1:]) == me.has(marks.SPLIT):
            refuse("A double attack is at one foe, unless its first attack was made as one at two.", marks.SPLIT.rule)
    elif not (me.sheet["second_strike"] or me.mark(marks.FEINTED, target)):
        refuse(f"{me.name}'s weapon allows no Second Strike.", marks.OPEN.rule)


def _grown(me: Me, mark: Mark, more: int) -> Me:
    return me.without(mark).given(mark, amount=min(99, more + me.amount(mark)))
