"""When the round tracker offers each button, and each kind of attack."""

from calculators.fudge.abilities import attacks_covered
from calculators.fudge.defence import DODGE, PARRY
from calculators.fudge.fight.state import State, lasts, precedence
from calculators.fudge.hands import hand_level
from calculators.fudge.shooters import MELEE_WEAPON, counts_as
from tableside.kit import Fight, Fighter


def may_hold(me: Fighter[State], what: str) -> bool:
    """Whether the weapon in hand counts as this. One whose kind was left blank may be anything."""
    return me.sheet["kind"] is None or counts_as(me.sheet["kind"], what)


def has_melee_weapon(fight: Fight[State], me: Fighter[State]) -> bool:
    return may_hold(me, "melee weapon")


def has_missile_weapon(fight: Fight[State], me: Fighter[State]) -> bool:
    return bool(me.sheet["kind"] != MELEE_WEAPON)


def has_gun(fight: Fight[State], me: Fighter[State]) -> bool:
    return may_hold(me, "gun")


def can_feint(fight: Fight[State], me: Fighter[State]) -> bool:
    return has_melee_weapon(fight, me) and me.sheet["feinting"] is not None


def started(fight: Fight[State], me: Fighter[State]) -> bool:
    return fight.round > 0


def _has_at_most_attacked(fight: Fight[State], me: Fighter[State]) -> bool:
    """Whether the fighter is acting, and has taken no action on this phase other than an attack."""
    state = me.state
    return fight.acting(me) and not (state.full_action or state.guard or state.down or state.entangled)


def _has_an_action(fight: Fight[State], me: Fighter[State]) -> bool:
    return _has_at_most_attacked(fight, me) and not me.state.attacked


def first_phase(fight: Fight[State], me: Fighter[State]) -> bool:
    return _has_an_action(fight, me) and not me.state.had_a_phase


def parries_covered(me: Fighter[State], name: str = PARRY) -> int:
    """How many attacks the fighter can parry with their main weapon."""
    return attacks_covered(name, hand_level(me.sheet["two_weapon"], me.sheet["weapon_skill"]))


def can_parry(fight: Fight[State], me: Fighter[State]) -> bool:
    return _has_an_action(fight, me) and has_melee_weapon(fight, me) and parries_covered(me) > 0


def can_parry_with_two(fight: Fight[State], me: Fighter[State]) -> bool:
    return _has_at_most_attacked(fight, me) and me.sheet["two_weapon"] is not None and not me.state.open


def can_dodge(fight: Fight[State], me: Fighter[State]) -> bool:
    return _has_an_action(fight, me) and attacks_covered(DODGE, me.state.agility) > 0


def shares_a_phase(fight: Fight[State], me: Fighter[State]) -> bool:
    """Whether the fighter has a phase in common with someone who goes before them."""
    return any(
        set(rival.state.phases) & set(me.state.phases) and precedence(rival) > precedence(me)
        for rival in fight.fighters
    )


def is_stunned_or_dazed(fight: Fight[State], me: Fighter[State]) -> bool:
    state = me.state
    if lasts(fight, state.stunned_until) or lasts(fight, state.dazed_until):
        return True
    return state.no_attack_next_phase or state.no_attack_this_phase
