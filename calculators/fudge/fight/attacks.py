"""The effects that applying an attack records, other than those that are also buttons."""

from dataclasses import replace
from typing import Annotated

from calculators.fudge.attackers import FULL_ACTIONS
from calculators.fudge.defence import HALF_PARRY, PARRIES, WHIRLWIND
from calculators.fudge.disarm import BROKEN, DISARMED
from calculators.fudge.fight.state import (
    CHARGE,
    FLEE,
    FULL_ACTION,
    LOAD,
    PRIMARY_WEAPON,
    SECONDARY_WEAPON,
    Aim,
    Spray,
    State,
    grappler_of,
    guard_of,
    is_following_through,
    spend_round,
    stop_if_down,
)
from calculators.fudge.levels import Bonus, Count, key_number
from calculators.fudge.shooting import Sights
from calculators.fudge.sprays import SprayMode
from tableside.kit import Fight, Fighter, Other, effect, refuse, ruling

THE_ROUND, SECOND_STRIKE_RULE = "fudge/actions#the-round", "fudge/methods#second-strike"

OtherFighter = Annotated[int, Other()]


class AttackEffects:
    @effect
    def attack(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Uses their action"""
        _refuse_if_occupied(fight, me)
        state = me.state
        if not fight.acting(me):
            refuse(f"It is not {me.name}'s phase.", THE_ROUND)
            return state
        if state.attacked and not attacks_every_foe(state):
            refuse(f"{me.name} has attacked on this phase. Another attack is a Second Strike.", SECOND_STRIKE_RULE)
        if state.guard and state.guard.weapons not in (PRIMARY_WEAPON, SECONDARY_WEAPON):
            refuse(f"{me.name} has spent this phase on a {state.guard.name}.", THE_ROUND)
        return replace(state, attacked=True, aim=None)

    @effect
    def shoot(
        self, fight: Fight[State], me: Fighter[State], target: OtherFighter, aim: Sights = None, full: bool = False
    ) -> State:
        """Shoots

        Args:
            full: As a Full action.
        """
        state = self._fire(fight, me, full)
        targets = state.targets if target in state.targets else (*state.targets, target)
        return replace(state, targets=targets, aim=Aim(target, aim) if aim else None)

    @effect
    def spray_area(
        self, fight: Fight[State], me: Fighter[State], mode: SprayMode, roll: Bonus, full: bool = False
    ) -> State:
        """Sprays

        Args:
            full: As a Full action.
        """
        spray = Spray(mode, roll)
        if me.state.spray == spray:
            # This is one more target of the spray that they have already fired.
            return me.state
        return replace(self._fire(fight, me, full), spray=spray)

    @effect
    def second_strike(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Second Strike"""
        _refuse_if_occupied(fight, me)
        guard = guard_of(fight, me)
        half_parrying = guard is not None and guard.name == HALF_PARRY
        if me.state.open and not half_parrying:
            refuse(f"{me.name} has already made a Second Strike.", SECOND_STRIKE_RULE)
        if not fight.acting(me) and not half_parrying:
            refuse(f"It is not {me.name}'s phase, and they have no Half-Parry to strike from.", THE_ROUND)
        if guard and not half_parrying and fight.acting(me):
            refuse(f"{me.name} has spent this phase on a {guard.name}.", THE_ROUND)
        guard = None if half_parrying else guard
        return replace(me.state, open=True, attacked=fight.acting(me), guard=guard, feinted=None, aim=None)

    @effect
    def feinted(self, fight: Fight[State], me: Fighter[State], foe: OtherFighter) -> State:
        """Feint works"""
        return replace(me.state, feinted=foe)

    @effect
    def defend(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Uses a parry or dodge"""
        guard = guard_of(fight, me)
        if guard is None or not guard.left:
            refuse(f"{me.name} has no parry or dodge left. Each takes an action first.", "fudge/defence")
            return me.state
        return replace(me.state, guard=guard._replace(used=guard.used + 1))

    @effect
    def drop_parry(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Loses any parry"""
        guard = me.state.guard
        return replace(me.state, guard=None) if guard and guard.name in PARRIES else me.state

    @effect
    def knock_out(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Knocked out"""
        return stop_if_down(replace(me.state, knocked_out=True))

    @effect
    def grip(self, fight: Fight[State], me: Fighter[State], holder: OtherFighter) -> State:
        """Gripped"""
        return replace(me.state, gripped_by=holder)

    @effect
    def entangle(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Entangled"""
        return replace(me.state, entangled=True, guard=None)

    @effect
    def hamper(self, fight: Fight[State], me: Fighter[State], penalty: Count = 1) -> State:
        """Restrictions grow"""
        return replace(me.state, restrictions=min(99, me.state.restrictions + penalty))

    @effect
    def distract(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Distraction Penalty grows"""
        return replace(me.state, distraction=me.state.distraction + 1)

    def _fire(self, fight: Fight[State], me: Fighter[State], full: bool) -> State:
        state = self.attack(fight, me)
        if not full or state.full_action:
            return state
        if state.had_a_phase:
            refuse(f"This takes a Full action, and {me.name}'s first phase is over.", FULL_ACTIONS)
        return spend_round(fight, replace(me, state=state), FULL_ACTION)


def attacks_every_foe(state: State) -> bool:
    return state.full_action == WHIRLWIND and ruling("fudge/whirlwind").choice == "every foe"


def has_more_to_do(me: Fighter[State]) -> bool:
    """Whether a fighter who has attacked on this phase may still do something in it."""
    state = me.state
    if state.feinted is not None or state.spray or state.whirlwind_check_due or attacks_every_foe(state):
        return True
    if state.open or state.guard:
        return False
    return bool(me.sheet["second_strike"]) or me.sheet["two_weapon"] is not None


def _refuse_if_occupied(fight: Fight[State], me: Fighter[State]) -> None:
    """Refuse any attack by a fighter who is down, bound or disarmed, or whose round is given to something else."""
    state = me.state
    if state.down:
        refuse(f"{me.name} is out of the fight.", "fudge/conditions#wounds")
    if state.entangled:
        refuse(f"{me.name} is Entangled, and must get free first.", "fudge/grappling#escaping-bonds", "fudge/entangled")
    holder = grappler_of(fight, me)
    if holder and me.last_attack.target != holder.id:
        refuse(f"{me.name} is in a grip, and can attack only {holder.name}.", "fudge/grappling#escaping-a-grip")
    for mark in me.conditions:
        if mark.text in (DISARMED, BROKEN):
            refuse(f'{me.name} is marked "{mark.text}". Remove that once they hold a weapon.', "fudge/methods#disarm")
    if state.full_action in (FLEE, LOAD):
        refuse(f"{me.name}'s round is spent on a Full action: {state.full_action}.", FULL_ACTIONS)
    if state.full_action == CHARGE and not is_following_through(fight, me):
        refuse(f"A charge strikes on phase {key_number('Charge phase')}.", "table:fudge/full-actions#charge")
