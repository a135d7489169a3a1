"""The round tracker: everyone's phases in one countdown, Full actions, guards and timed conditions."""

from dataclasses import replace
from typing import Annotated, Literal

from calculators.fudge import status
from calculators.fudge.abilities import attacks_covered, reflexes_of
from calculators.fudge.combatant import (
    CHARGE,
    FLEE,
    FULL,
    QUICK_SHOT,
    Battle,
    Combatant,
    Guard,
    Member,
    Place,
    can_attack,
    guard_of,
    is_over,
    lasts,
    later_end,
    lose_next_action,
    moment,
)
from calculators.fudge.levels import FAIR, Level, situation
from tableside.kit import Forbidden, Pick, Range, Rules, Status, Turn, event
from tableside.kit.fight import Slot


def _started(fight: Battle, me: Member) -> bool:
    return fight.round > 0


def _choosing(fight: Battle, me: Member) -> bool:
    return fight.acting(me) and not me.state.full and not me.state.guard and not me.state.down


def _first_phase(fight: Battle, me: Member) -> bool:
    return _choosing(fight, me) and not me.state.acted and not me.state.open


def _can_parry(fight: Battle, me: Member) -> bool:
    return _choosing(fight, me) and attacks_covered("Parry", me.state.weapon_skill) > 0


def _guarding(fight: Battle, me: Member) -> bool:
    guard = guard_of(fight, me)
    return guard is not None and guard.left > 0 and not me.state.down


def _can_strike_again(fight: Battle, me: Member) -> bool:
    guard = guard_of(fight, me)
    return can_attack(fight, me) and (fight.acting(me) or (guard is not None and guard.name == "Half-Parry"))


def _shares_a_phase(fight: Battle, me: Member) -> bool:
    """With someone who goes before them."""
    return any(
        set(rival.state.phases) & set(me.state.phases) and _precedence(rival) > _precedence(me)
        for rival in fight.fighters
    )


def _precedence(me: Member) -> tuple[int, int, int]:
    return me.state.precedence, me.state.agility, -me.id


def _impaired(fight: Battle, me: Member) -> bool:
    state = me.state
    return lasts(fight, state.stunned) or lasts(fight, state.dazed) or state.reeling or state.no_attack


class Fudge(Rules[Combatant]):
    def join(
        self, agility: Level = FAIR, weapon_skill: Level = FAIR, will: Level = FAIR, perception: Level = FAIR
    ) -> Combatant:
        """Add a fighter"""
        return Combatant(agility, reflexes_of(will, perception), weapon_skill)

    def turns(self, fight: Battle, me: Member) -> list[Turn]:
        state = me.state
        turns = [(phase, _kind(state, number, phase)) for number, phase in enumerate(state.phases)]
        if state.follow_through is not None:
            turns.append((state.follow_through, "charge strikes" if state.full == CHARGE else "flees"))
        return [Turn((phase, *_precedence(me)), f"Phase {phase}, {kind}") for phase, kind in turns]

    def status(self, fight: Battle, me: Member) -> Status:
        return Status(status.left(fight, me), status.conditions(fight, me))

    def skips(self, fight: Battle, me: Member, slot: Slot) -> bool:
        state = me.state
        spent = state.full not in ("", QUICK_SHOT) and slot.number < len(state.phases)
        return state.down or spent or Place(fight.round, slot.number) in state.lost

    def start_round(self, fight: Battle, me: Member) -> Combatant:
        return replace(me.state, acted=False, full="")

    def start_turn(self, fight: Battle, me: Member) -> Combatant:
        # The end of a charge or flight belongs to the action already taken: it is no new available phase.
        if fight.now and fight.now.number >= len(me.state.phases):
            return me.state
        return replace(me.state, guard=None, open=False, no_attack=me.state.reeling, reeling=False)

    def end_turn(self, fight: Battle, me: Member) -> Combatant:
        return replace(me.state, acted=True, no_attack=False)

    @event(when=lambda fight, me: _guarding(fight, me) and not fight.acting(me))
    def defend(self, fight: Battle, me: Member) -> Combatant:
        """Defend"""
        guard = me.state.guard
        return replace(me.state, guard=guard and guard._replace(left=guard.left - 1))

    @event(when=_first_phase)
    def full_action(self, fight: Battle, me: Member) -> Combatant:
        """Full action"""
        return _spend_round(fight, me, FULL)

    @event(when=_can_parry)
    def parry(self, fight: Battle, me: Member) -> Combatant:
        """Parry"""
        return _raise_guard(fight, me, "Parry", me.state.weapon_skill)

    @event(when=lambda fight, me: _choosing(fight, me) and attacks_covered("Dodge", me.state.agility) > 0)
    def dodge(self, fight: Battle, me: Member) -> Combatant:
        """Dodge"""
        return _raise_guard(fight, me, "Dodge", me.state.agility)

    @event(when=_first_phase)
    def special(
        self, fight: Battle, me: Member, action: Literal["Charge", "Turn and flee", "Quick shot", "Whirlwind Attack"]
    ) -> Combatant:
        """Charge, flee…

        Args:
            action: Full action.
        """
        if action != FLEE and not can_attack(fight, me):
            raise Forbidden(f"{me.name} cannot attack on this phase.", "table:fudge/conditions")
        return _spend_round(fight, me, action)

    @event(when=_started)
    def wound(self, fight: Battle, me: Member, wound: Annotated[str, Pick("fudge/wounds")]) -> Combatant:
        """Wounded

        Args:
            wound: Worst wound now.
        """
        return replace(me.state, wound=None if wound == "Undamaged" else wound)

    @event(when=_started)
    def stun(self, fight: Battle, me: Member) -> Combatant:
        """Stunned"""
        return replace(me.state, stunned=later_end(fight, me.state.stunned, 1))

    @event(when=_started)
    def lose_action(self, fight: Battle, me: Member) -> Combatant:
        """Loses action"""
        return lose_next_action(fight, me)

    @event(when=_started)
    def daze(self, fight: Battle, me: Member) -> Combatant:
        """Dazed"""
        return replace(me.state, dazed=later_end(fight, me.state.dazed, 1), reeling=True)

    @event(when=_can_strike_again)
    def second_strike(self, fight: Battle, me: Member) -> Combatant:
        """Second Strike"""
        guard = me.state.guard
        return replace(me.state, open=True, guard=None if guard and guard.name == "Half-Parry" else guard)

    @event(when=_can_parry)
    def half_parry(self, fight: Battle, me: Member) -> Combatant:
        """Half-Parry (optional rule)"""
        return _raise_guard(fight, me, "Half-Parry", me.state.weapon_skill)

    @event(when=_started)
    def distract(self, fight: Battle, me: Member) -> Combatant:
        """Add distraction penalty"""
        return replace(me.state, distraction=me.state.distraction + 1)

    @event(when=lambda fight, me: me.state.distraction > 0)
    def focus(self, fight: Battle, me: Member) -> Combatant:
        """Clear distractions"""
        return replace(me.state, distraction=0)

    @event(when=_started)
    def long_stun(self, fight: Battle, me: Member, rounds: Annotated[int, Range(1, 99)] = 2) -> Combatant:
        """Stunned for longer"""
        return replace(me.state, stunned=later_end(fight, me.state.stunned, rounds))

    @event(when=_impaired)
    def recover(self, fight: Battle, me: Member) -> Combatant:
        """End stun and daze"""
        return replace(me.state, stunned=None, dazed=None, reeling=False, no_attack=False)

    @event(when=_shares_a_phase)
    def go_first(self, fight: Battle, me: Member) -> Combatant:
        """First on shared phases"""
        return replace(me.state, precedence=max(one.state.precedence for one in fight.fighters) + 1)


def _kind(state: Combatant, number: int, phase: int) -> str:
    if state.full and phase <= state.full_phase:
        if phase == state.full_phase:
            return state.full
        return f"extra shot {situation('Quick shot, extra shot')['Attack']}" if state.full == QUICK_SHOT else "spent"
    return "Primary" if number < state.reflexes else f"Secondary {situation('Secondary phase')['Attack']}"


def _spend_round(fight: Battle, me: Member, action: str) -> Combatant:
    # An action that was to be lost later this round is no longer available, so the loss moves on.
    owed = {place for place in me.state.lost if not is_over(fight, me, place)}
    state = replace(me.state, full=action, full_phase=moment(fight).phase, lost=me.state.lost - owed)
    for _ in owed:
        state = lose_next_action(fight, replace(me, state=state))
    return state


def _raise_guard(fight: Battle, me: Member, name: str, level: int) -> Combatant:
    now = fight.now.number if fight.now else 0
    rounds, number = divmod(now + 1, len(me.state.phases))
    ends = Place(fight.round + rounds, number)
    return replace(me.state, guard=Guard(name, attacks_covered(name, level), ends, now >= me.state.reflexes))
