"""When the round tracker offers each button."""

from calculators.fudge.abilities import attacks_covered
from calculators.fudge.combatant import FLEE, LOAD, Battle, Member, can_attack, guard_of, lasts, precedence
from calculators.fudge.defence import DODGE, HALF_PARRY, PARRY


def started(fight: Battle, me: Member) -> bool:
    return fight.round > 0


def _choosing(fight: Battle, me: Member) -> bool:
    return fight.acting(me) and not me.state.full and not me.state.guard and not me.state.down


def first_phase(fight: Battle, me: Member) -> bool:
    return _choosing(fight, me) and not me.state.acted and not me.state.open


def can_parry(fight: Battle, me: Member) -> bool:
    return _choosing(fight, me) and attacks_covered(PARRY, me.state.weapon_skill) > 0


def can_parry_with_two(fight: Battle, me: Member) -> bool:
    return _choosing(fight, me) and me.state.two_weapon is not None


def can_dodge(fight: Battle, me: Member) -> bool:
    return _choosing(fight, me) and attacks_covered(DODGE, me.state.agility) > 0


def can_defend(fight: Battle, me: Member) -> bool:
    guard = guard_of(fight, me)
    return guard is not None and guard.left > 0 and not fight.acting(me)


def can_strike_again(fight: Battle, me: Member) -> bool:
    state, guard = me.state, guard_of(fight, me)
    if guard and guard.name == HALF_PARRY:
        return can_attack(fight, me)
    return fight.acting(me) and can_attack(fight, me) and not state.open and state.full not in (FLEE, LOAD)


def shares_a_phase(fight: Battle, me: Member) -> bool:
    """With someone who goes before them."""
    return any(
        set(rival.state.phases) & set(me.state.phases) and precedence(rival) > precedence(me)
        for rival in fight.fighters
    )


def impaired(fight: Battle, me: Member) -> bool:
    state = me.state
    return lasts(fight, state.stunned) or lasts(fight, state.dazed) or state.reeling or state.no_attack
