"""A close attack, from its roll through the target's counter to its damage."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from calculators.skillpool.actions import Spent, refuse_if_spent
from calculators.skillpool.checks import Check, Damage, Defender, Rolled, Score, hurt, other_step, roll_to_hit
from calculators.skillpool.counters import Defence, is_countered
from calculators.skillpool.fight.events import Events
from calculators.skillpool.wrestling import next_exchange
from tableside.kit import BadInput, Fact, From, Play, Tray, When, calculator, played, refuse, table

GRAPPLING = "skillpool/wrestling#grappling"


@dataclass(frozen=True)
class Attacker:
    """The attacker

    Args:
        rolled: Attack roll
    Attacker:
        agility: Agility
        melee: Melee
        brawl: Brawl
        reach: Reach in spaces
        distance: Spaces to target
        opportunity: Attack of opportunity
        other: Other attack modifier
        spent: Attacker has
    """

    attack: Literal["Melee", "Unarmed", "Grapple"] = "Melee"
    rolled: Rolled = None
    _: KW_ONLY
    agility: Annotated[Score, From("attacker", "agility")] = None
    melee: Annotated[Score, From("attacker", "melee")] = None
    brawl: Annotated[Score, From("attacker", "brawl")] = None
    reach: Annotated[Score, From("attacker", "reach", When("attack", "Melee"))] = None
    distance: Score = None
    opportunity: Annotated[bool, Fact("attacker", "out_of_turn")] = False
    other: Annotated[int, Tray("attack", tables=())] = 0
    spent: Spent = None


@calculator
@played
def strike(play: Play, attacker: Attacker, target: Defender, defence: Defence, *, damage: Damage = None) -> None:
    """Close attack

    Args:
        damage: Damage dealt
    Returns:
        needed: Difficulty
        hit: Hit
    """
    refuse_if_spent(attacker.spent, attacker.opportunity)
    _refuse_if_out_of_reach(attacker)
    is_grapple = attacker.attack == "Grapple"
    action = "Grapple" if is_grapple else "Strike"
    play.do("attacker", Events.act, action="Attack of opportunity" if attacker.opportunity else action)
    if is_grapple:
        play.rulings.append("skillpool/grapple")
    elif attacker.distance is not None and attacker.distance < (attacker.reach or 0):
        play.notes.append("The target is inside your full reach: damage may be halved.")

    scores = {"Agility": attacker.agility, "Melee": attacker.melee, "Brawl": attacker.brawl}
    check = Check(attacker.attack, scores, [other_step(attacker.other)])
    result = roll_to_hit(play, check, attacker.rolled, [], target, defence.in_cover)
    if result is None or is_countered(play, result, target, defence, is_grapple):
        return
    if is_grapple:
        play.say("You both wrestle in your space, and you have the Upper Hand")
        play.do("attacker", Events.upper_hand)
        play.next.append(next_exchange("Start wrestling", "Clinch", "Yours"))
    else:
        is_aiming = target.target_aiming and "avoided" not in play.values
        play.say(f"{hurt(play, 'defender', damage, is_aiming=is_aiming)} damage")


def _refuse_if_out_of_reach(attacker: Attacker) -> None:
    if attacker.distance is None:
        return
    if attacker.reach is None:
        raise BadInput("reach", "Enter the reach to compare with the distance.")
    if attacker.attack == "Grapple":
        limit = max(0, attacker.reach + table("skillpool/grapple-distance")["Any"].number("Reach"))
        if attacker.distance > limit:
            refuse(f"Too far to grapple: close to a distance of {limit}.", GRAPPLING, "skillpool/grapple")
    elif attacker.distance > attacker.reach:
        refuse("The target is out of reach.", "skillpool/attacking#reach")
