"""The round tracker: everyone's phases in one countdown, Full actions, guards and timed conditions."""

from dataclasses import replace
from typing import Annotated, Literal

from calculators.fudge import offers, status
from calculators.fudge.abilities import attacks_covered, reflexes_of
from calculators.fudge.combatant import (
    CHARGE,
    FLEE,
    FULL,
    LOAD,
    QUICK_SHOT,
    Battle,
    Combatant,
    Member,
    Place,
    can_attack,
    later_end,
    loading_time,
    lose_next_action,
    precedence,
    raise_guard,
    spend_round,
)
from calculators.fudge.defence import DODGE, HALF_PARRY, PARRY
from calculators.fudge.levels import FAIR, Level, MaybeLevel, situation
from calculators.fudge.two_weapons import cannot_parry, parries_with_two
from tableside.kit import Forbidden, Pick, Range, Rules, Status, Turn, event
from tableside.kit.fight import Slot


class Fudge(Rules[Combatant]):
    def join(
        self,
        agility: Level = FAIR,
        weapon_skill: Level = FAIR,
        will: Level = FAIR,
        perception: Level = FAIR,
        *,
        two_weapon: MaybeLevel = None,
        second_weapon: Level = FAIR,
    ) -> Combatant:
        """Add a fighter

        Args:
            two_weapon: Two-weapon skill. None: untrained.
            second_weapon: Secondary weapon's skill.
        """
        return Combatant(agility, reflexes_of(will, perception), weapon_skill, two_weapon, second_weapon)

    def turns(self, fight: Battle, me: Member) -> list[Turn]:
        state = me.state
        turns = [(phase, _kind(state, number, phase)) for number, phase in enumerate(state.phases)]
        if state.follow_through is not None:
            turns.append((state.follow_through, "charge strikes" if state.full == CHARGE else "flees"))
        return [Turn((phase, *precedence(me)), f"Phase {phase}, {kind}") for phase, kind in turns]

    def status(self, fight: Battle, me: Member) -> Status:
        return Status(status.left(fight, me), status.conditions(fight, me))

    def skips(self, fight: Battle, me: Member, slot: Slot) -> bool:
        state = me.state
        spent = state.full not in ("", QUICK_SHOT) and slot.number < len(state.phases)
        return state.down or spent or Place(fight.round, slot.number) in state.lost

    def start_round(self, fight: Battle, me: Member) -> Combatant:
        return replace(me.state, acted=False, full="", loading=me.state.loading % loading_time())

    def start_turn(self, fight: Battle, me: Member) -> Combatant:
        # The end of a charge or flight belongs to the action already taken: it is no new available phase.
        if fight.now and fight.now.number >= len(me.state.phases):
            return me.state
        state = replace(me.state, guard=None, open=False, no_attack=me.state.reeling, reeling=False)
        return spend_round(fight, replace(me, state=state), LOAD) if state.loading else state

    def end_turn(self, fight: Battle, me: Member) -> Combatant:
        return replace(me.state, acted=True, no_attack=False)

    @event(when=offers.can_defend)
    def defend(self, fight: Battle, me: Member) -> Combatant:
        """Defend"""
        guard = me.state.guard
        return replace(me.state, guard=guard and guard._replace(left=guard.left - 1))

    @event(when=lambda fight, me: me.state.loading > 0)
    def stop_loading(self, fight: Battle, me: Member) -> Combatant:
        """Stop loading"""
        spent = me.state.full and not fight.acting(me)
        return replace(me.state, loading=0, full=FULL if spent else "")

    @event(when=offers.first_phase)
    def full_action(self, fight: Battle, me: Member) -> Combatant:
        """Full action"""
        return spend_round(fight, me, FULL)

    @event(when=offers.can_parry)
    def parry(self, fight: Battle, me: Member) -> Combatant:
        """Parry"""
        return raise_guard(fight, me, PARRY, attacks_covered(PARRY, me.state.weapon_skill))

    @event(when=offers.can_parry_with_two)
    def two_weapon_parry(
        self, fight: Battle, me: Member, weapons: Literal["Secondary", "Primary", "Both, added", "Both, twice as many"]
    ) -> Combatant:
        """Two-weapon parry

        Args:
            weapons: Parry with.
        """
        state, mode = me.state, {"Secondary": "normal", "Primary": "swapped"}.get(weapons, "both-parry")
        attacks = (
            0
            if state.two_weapon is None
            else parries_with_two(state.two_weapon, state.weapon_skill, state.second_weapon, mode)
        )
        if not attacks:
            raise cannot_parry()
        doubled = weapons == "Both, twice as many"
        return raise_guard(
            fight, me, PARRY, attacks * (1 + doubled), f"{weapons.lower()}{' weapon' * (mode != 'both-parry')}"
        )

    @event(when=offers.can_dodge)
    def dodge(self, fight: Battle, me: Member) -> Combatant:
        """Dodge"""
        return raise_guard(fight, me, DODGE, attacks_covered(DODGE, me.state.agility))

    @event(when=offers.first_phase)
    def special(
        self,
        fight: Battle,
        me: Member,
        action: Literal["Charge", "Turn and flee", "Load heavy crossbow", "Quick shot", "Whirlwind Attack"],
    ) -> Combatant:
        """Charge, flee, load…

        Args:
            action: Full action.
        """
        if action not in (FLEE, LOAD) and not can_attack(fight, me):
            raise Forbidden(f"{me.name} cannot attack on this phase.", "table:fudge/conditions")
        return spend_round(fight, me, action)

    @event(when=offers.started)
    def wound(self, fight: Battle, me: Member, wound: Annotated[str, Pick("fudge/wounds")]) -> Combatant:
        """Wounded

        Args:
            wound: Worst wound now.
        """
        state = replace(me.state, wound=None if wound == "Undamaged" else wound)
        return replace(state, guard=None, loading=0) if state.down else state

    @event(when=offers.started)
    def stun(self, fight: Battle, me: Member) -> Combatant:
        """Stunned"""
        return replace(me.state, stunned=later_end(fight, me.state.stunned, 1))

    @event(when=offers.started)
    def lose_action(self, fight: Battle, me: Member) -> Combatant:
        """Loses action"""
        return lose_next_action(fight, me)

    @event(when=offers.started)
    def daze(self, fight: Battle, me: Member) -> Combatant:
        """Dazed"""
        return replace(me.state, dazed=later_end(fight, me.state.dazed, 1), reeling=True)

    @event(when=offers.can_strike_again)
    def second_strike(self, fight: Battle, me: Member) -> Combatant:
        """Second Strike"""
        guard = me.state.guard
        return replace(me.state, open=True, guard=None if guard and guard.name == HALF_PARRY else guard)

    @event(when=offers.can_parry)
    def half_parry(self, fight: Battle, me: Member) -> Combatant:
        """Half-Parry (optional rule)"""
        return raise_guard(fight, me, HALF_PARRY, attacks_covered(HALF_PARRY, me.state.weapon_skill))

    @event(when=offers.started)
    def distract(self, fight: Battle, me: Member) -> Combatant:
        """Add distraction penalty"""
        return replace(me.state, distraction=me.state.distraction + 1)

    @event(when=lambda fight, me: me.state.distraction > 0)
    def focus(self, fight: Battle, me: Member) -> Combatant:
        """Clear distractions"""
        return replace(me.state, distraction=0)

    @event(when=offers.started)
    def long_stun(self, fight: Battle, me: Member, rounds: Annotated[int, Range(1, 99)] = 2) -> Combatant:
        """Stunned for longer"""
        return replace(me.state, stunned=later_end(fight, me.state.stunned, rounds))

    @event(when=offers.impaired)
    def recover(self, fight: Battle, me: Member) -> Combatant:
        """End stun and daze"""
        return replace(me.state, stunned=None, dazed=None, reeling=False, no_attack=False)

    @event(when=offers.shares_a_phase)
    def go_first(self, fight: Battle, me: Member) -> Combatant:
        """First on shared phases"""
        return replace(me.state, precedence=max(one.state.precedence for one in fight.fighters) + 1)


def _kind(state: Combatant, number: int, phase: int) -> str:
    if state.full and phase <= state.full_phase:
        if phase == state.full_phase:
            return state.full
        return f"extra shot {situation('Quick shot, extra shot')['Attack']}" if state.full == QUICK_SHOT else "spent"
    return "Primary" if number < state.reflexes else f"Secondary {situation('Secondary phase')['Attack']}"
