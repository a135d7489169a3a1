"""What a fighter may do at the present point of the round."""

from collections.abc import Callable

from calculators.tomhammer.fight.state import (
    State,
    budget_of,
    may_act,
    on_turn,
    refusal_of,
)
from tableside.kit import Fight, Fighter

MAIN, TRICKS = 1, 0
"""The two parts of a round: Dirty Tricks come after all else. A turn's rank is its part, then its initiative."""


def can_take(action: str) -> Callable[[Fight[State], Fighter[State]], bool]:
    return lambda fight, me: may_act(fight, me) and refusal_of(me, action) is None


def trick_due(fight: Fight[State], me: Fighter[State]) -> bool:
    return fight.now is not None and fight.acting(me) and fight.now.turn.rank[0] == TRICKS


def unarmed_trick_due(fight: Fight[State], me: Fighter[State]) -> bool:
    return trick_due(fight, me) and "Street Fighting" in me.sheet["talents"]


def dagger_trick_due(fight: Fight[State], me: Fighter[State]) -> bool:
    return trick_due(fight, me) and budget_of(me).mastery_gives("trick")


def attack_due(fight: Fight[State], me: Fighter[State]) -> bool:
    """Whether an attack of an action already taken can be made now."""
    state = me.state
    if not state.attacks_to_come:
        return False
    if state.delaying:
        return True
    if fight.now is None or not fight.acting(me) or trick_due(fight, me):
        return False
    now = state.attack_times[0] if on_turn(fight, me) else fight.now.turn.rank[1]
    return state.attacks_to_come[0] >= now


def offers_swift_attack(fight: Fight[State], me: Fighter[State]) -> bool:
    if "Swift Attack" in me.state.taken:
        return attack_due(fight, me)
    return me.sheet["attacks"] > 1 and can_take("Swift Attack")(fight, me)


def offers_free_feint(fight: Fight[State], me: Fighter[State]) -> bool:
    master = budget_of(me).mastery_gives("feint") and me.sheet["weapon_kind"] == "Melee"
    return master and not me.state.feinted and offers_swift_attack(fight, me)


def offers_single_attack(fight: Fight[State], me: Fighter[State]) -> bool:
    """No other attack is offered at a place in the round that is kept for a Dirty Trick or a Swift Attack."""
    return not trick_due(fight, me) and not ("Swift Attack" in me.state.taken and attack_due(fight, me))
