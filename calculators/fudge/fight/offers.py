"""Which attacks suit the weapon in hand, and the present point of the phase."""

from calculators.fudge.fight import marks
from calculators.fudge.fight.hands import hands_of
from calculators.fudge.fight.state import Me, Round, guard_of, has_an_action, holds, knows, may_hold, on_secondary_phase
from calculators.fudge.names import PRIMARY_WEAPON


def melee(fight: Round, me: Me) -> bool:
    strikes_again = me.state.attacked_with and (me.sheet["second_strike"] or me.has(marks.FEINTED))
    return may_hold(me, "melee weapon") and bool(strikes_again or not off_hand(fight, me))


def off_hand(fight: Round, me: Me) -> bool:
    """The secondary weapon's turn comes once the primary has attacked, is parrying, or is lost."""
    hands = hands_of(me)
    if hands.secondary is None or hands.primary is None:
        return hands.secondary is not None
    if hands.two_weapon is None or not fight.acting(me) or me.has(marks.FEINTED):
        return False
    return PRIMARY_WEAPON in (me.state.attacked_with, guard_of(me) and me.state.parries_with)


def two_foes(fight: Round, me: Me) -> bool:
    foes = [one for one in fight.fighters if one.id != me.id and not (me.side and one.side == me.side)]
    return has_an_action(fight, me) and hands_of(me).two_weapon is not None and len(foes) > 1


def feint(fight: Round, me: Me) -> bool:
    return may_hold(me, "melee weapon") and me.sheet["feinting"] is not None and not _strikes_second(me)


def disarm(fight: Round, me: Me) -> bool:
    return may_hold(me, "melee weapon")


def missile(fight: Round, me: Me) -> bool:
    return may_hold(me, "missile")


def iron_sights(fight: Round, me: Me) -> bool:
    return _can_aim(fight, me) and not me.sheet["scope"]


def other_sights(fight: Round, me: Me) -> bool:
    return _can_aim(fight, me) and me.sheet["scope"]


def hurl(fight: Round, me: Me) -> bool:
    return not holds(me, "missile") and knows(me, "Hurling Strike")


def spray(fight: Round, me: Me) -> bool:
    return may_hold(me, "automatic weapon") and not _strikes_second(me)


def wild(fight: Round, me: Me) -> bool:
    return holds(me, "gun") and not (me.state.had_a_phase or _strikes_second(me))


def _can_aim(fight: Round, me: Me) -> bool:
    return holds(me, "missile") and not (on_secondary_phase(fight, me) or _strikes_second(me))


def _strikes_second(me: Me) -> bool:
    """Whether any attack now would be a Second Strike, which is a single plain blow or shot."""
    return bool(me.state.attacked_with) or me.has(marks.HALF_PARRY)
