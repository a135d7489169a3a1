"""A close attack, from its roll through the target's counter to its damage."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Literal

from calculators.skillpool.actions import Spent, refuse_if_spent
from calculators.skillpool.checks import AttackRoll, Check, Damage, Defender, Rolled, Score
from calculators.skillpool.counters import Counter
from calculators.skillpool.counters import counter as counter  # Released programs import it from here.
from calculators.skillpool.exchange import Exchange
from calculators.skillpool.wording import describe_exchange
from calculators.skillpool.wrestling import wrestle
from tableside.kit import (
    BadInput,
    Fact,
    From,
    Modifier,
    Next,
    Range,
    Result,
    Step,
    Total,
    Tray,
    When,
    calculator,
    refuse,
    table,
)

GRAPPLING = "skillpool/wrestling#grappling"


@dataclass(frozen=True)
class Attacker:
    """The attacker

    Args:
        attack: Attack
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
    spent: Annotated[Spent, Fact("attacker", "spent")] = None


@dataclass(frozen=True, kw_only=True)
class Defence:
    """How the target counters the attack

    Target:
        in_cover: Target is in cover
        defence: Defence
        counter_roll: Defence roll
        parry: Target's parry modifier
        counter_other: Other defence modifier
        target_actions: Target's actions left
        cornered: Target cannot step away
    """

    in_cover: Annotated[bool, Fact("defender", "in_cover")] = False
    defence: Annotated[Literal["Parry", "Dodge", "No defence"], Fact("defender", "defence")] = "Parry"
    counter_roll: Rolled = None
    parry: Annotated[int, From("defender", "parry")] = 0
    counter_other: int = 0
    target_actions: Annotated[int, Range(0), Fact("defender", "actions")] = 2
    cornered: Annotated[bool, When("attack", "Grapple")] = False


@calculator(positional=("attack", "guard", "target_agility", "base", "rolled"))
def strike(attacker: Attacker, target: Defender, defence: Defence, *, damage: Damage = None) -> Result:
    """Close attack

    Args:
        damage: Damage dealt
    Returns:
        needed: Difficulty
        hit: Hit
    """
    refuse_if_spent(attacker.spent, attacker.opportunity)
    _refuse_if_out_of_reach(attacker)
    scores = {"Agility": attacker.agility, "Melee": attacker.melee, "Brawl": attacker.brawl}
    check = Check(attacker.attack, scores, Total("Roll modifier", [Step("Other", Modifier(attacker.other))]))
    roll = AttackRoll(
        check=check,
        rolled=attacker.rolled,
        increase=Total("Added difficulty", [target.other_step()]),
        target=target,
        in_cover=defence.in_cover,
    )
    exchange = Exchange(
        roll=roll,
        intended=_counter(roll, defence),
        grappling=attacker.attack == "Grapple",
        opportunity=attacker.opportunity,
        damage=damage,
    )
    inside_reach = attacker.distance is not None and attacker.reach is not None and attacker.distance < attacker.reach
    onward = Next(wrestle, "Start wrestling", position="Clinch", upper_hand="Yours", move=None, opponent_move=None)
    return replace(
        describe_exchange(exchange, inside_reach=inside_reach),
        asks=exchange.asks,
        effects=exchange.effects,
        next=[onward] if exchange.starts_wrestle else [],
    )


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


def _counter(roll: AttackRoll, defence: Defence) -> Counter | None:
    if defence.defence == "No defence":
        return None
    return Counter(
        defence=defence.defence,
        attack=roll.result,
        rolled=defence.counter_roll,
        parry=defence.parry,
        other=defence.counter_other,
        actions=defence.target_actions,
        cornered=defence.cornered,
        seen=roll.seen is not False,
    )
