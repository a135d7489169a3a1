"""The attacks, each offered when it suits the weapon in hand and the present point of the phase."""

from calculators.fudge.disarm import disarm
from calculators.fudge.feint import feint
from calculators.fudge.fight import marks
from calculators.fudge.fight.hands import hands_of
from calculators.fudge.fight.state import Me, Round, guard_of, has_an_action, holds, knows, may_hold, on_secondary_phase
from calculators.fudge.melee import melee
from calculators.fudge.names import OFF_HAND, PRIMARY_WEAPON, TWO_FOES
from calculators.fudge.shooting import missile
from calculators.fudge.sprays import spray
from tableside.kit import Attack


def _main_hand(fight: Round, me: Me) -> bool:
    strikes_again = me.state.attacked_with and (me.sheet["second_strike"] or me.has(marks.FEINTED))
    return may_hold(me, "melee weapon") and bool(strikes_again or not _off_hand(fight, me))


def _off_hand(fight: Round, me: Me) -> bool:
    """The secondary weapon's turn comes once the primary has attacked, is parrying, or is lost."""
    hands = hands_of(me)
    if hands.secondary is None or hands.primary is None:
        return hands.secondary is not None
    if hands.two_weapon is None or not fight.acting(me) or me.has(marks.FEINTED):
        return False
    return PRIMARY_WEAPON in (me.state.attacked_with, guard_of(me) and me.state.parries_with)


def _two_foes(fight: Round, me: Me) -> bool:
    foes = [one for one in fight.fighters if one.id != me.id and not (me.side and one.side == me.side)]
    return has_an_action(fight, me) and hands_of(me).two_weapon is not None and len(foes) > 1


def _is_fresh(me: Me) -> bool:
    """Whether an attack now would be no Second Strike, which is a single plain blow or shot."""
    return not (me.state.attacked_with or me.has(marks.HALF_PARRY))


def _feint(fight: Round, me: Me) -> bool:
    return may_hold(me, "melee weapon") and me.sheet["feinting"] is not None and _is_fresh(me)


def _aimed_shot(sights: str, *, scope: bool) -> Attack:
    def is_offered(fight: Round, me: Me) -> bool:
        return (
            holds(me, "missile") and me.sheet["scope"] == scope and _is_fresh(me) and not on_secondary_phase(fight, me)
        )

    return Attack(missile, "Aimed shot", is_offered, "chance", {"aim": sights, "follow_up": "false"})


def _hurl(fight: Round, me: Me) -> bool:
    return not holds(me, "missile") and knows(me, "Hurling Strike")


def _wild(fight: Round, me: Me) -> bool:
    return holds(me, "gun") and _is_fresh(me) and not me.state.had_a_phase


_EACH = ("target_roll", "target_modifier")

ATTACKS = (
    Attack(melee, "Melee", _main_hand, "chance"),
    Attack(melee, "Off-hand attack", _off_hand, "chance", {"moves": OFF_HAND}, off_hand=True),
    Attack(melee, "Double attack at two foes", _two_foes, "chance", {"moves": TWO_FOES}),
    Attack(missile, "Missile", lambda fight, me: may_hold(me, "missile"), "chance"),
    _aimed_shot("Iron sights", scope=False),
    _aimed_shot("Other sights", scope=True),
    Attack(missile, "Hurl", _hurl, "chance", {"hurled": "Short"}),
    Attack(spray, "Spray", lambda fight, me: may_hold(me, "automatic weapon") and _is_fresh(me), "chance", each=_EACH),
    Attack(spray, "Shooting wild", _wild, "chance", {"mode": "Shooting wild"}, each=_EACH),
    Attack(feint, "Feint", _feint, "chance"),
    Attack(disarm, "Disarm", lambda fight, me: may_hold(me, "melee weapon"), "chance"),
)
