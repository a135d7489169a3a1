"""Which attacks suit the present point of the round."""

from calculators.tomhammer.fight.state import FREE_FEINT, Me, Round, attack_due, budget_of, may_act, trick_due


def unarmed_trick(fight: Round, me: Me) -> bool:
    return trick_due(fight, me) and "Street Fighting" in me.sheet["talents"]


def dagger_trick(fight: Round, me: Me) -> bool:
    return trick_due(fight, me) and budget_of(me).mastery_gives("trick")


def swift_attack(fight: Round, me: Me) -> bool:
    if "Swift Attack" in me.state.taken:
        return attack_due(fight, me)
    return me.sheet["attacks"] > 1 and may_act(fight, me) and budget_of(me).refusal("Swift Attack") is None


def free_feint(fight: Round, me: Me) -> bool:
    return me.sheet["weapon_kind"] == "Melee" and bool(me.left(FREE_FEINT)) and swift_attack(fight, me)


def single_attack(fight: Round, me: Me) -> bool:
    """No other attack is offered at a place in the round that is kept for a Dirty Trick or a Swift Attack."""
    return not trick_due(fight, me) and not ("Swift Attack" in me.state.taken and attack_due(fight, me))


def shrapnel(fight: Round, me: Me) -> bool:
    is_ranged = me.sheet["weapon_kind"] not in ("Melee", "Unarmed", "Natural")
    return is_ranged and "Shrapnel" in me.sheet["ranged_qualities"] and single_attack(fight, me)
