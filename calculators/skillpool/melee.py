"""A close attack, from its roll through the target's counter to its damage."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from calculators.skillpool.actions import Spent, refuse_if_spent
from calculators.skillpool.checks import Check, Damage, Defender, Rolled, Score, go_on, hurt, roll_to_hit
from calculators.skillpool.counters import COUNTER, STEP_AWAY, counter_modifiers, counter_refusal, may_attack_back
from calculators.skillpool.fight.events import Events
from calculators.skillpool.wrestling import wrestle
from tableside.kit import (
    BadInput,
    Fact,
    From,
    Modifier,
    Next,
    Play,
    Range,
    Step,
    Total,
    Tray,
    When,
    calculator,
    played,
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
    spent: Spent = None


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
    cornered: Annotated[bool, When("attack", "Grapple"), Fact("defender", "cornered")] = False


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
    check = Check(attacker.attack, scores, Total("Roll modifier", [Step("Other", Modifier(attacker.other))]))
    increase = Total("Added difficulty", [target.other_step()])
    result = roll_to_hit(play, check, attacker.rolled, increase, target, defence.in_cover)
    if result is None or _is_countered(play, result, target, defence, is_grapple):
        return
    if is_grapple:
        go_on(play, "You both wrestle in your space, and you have the Upper Hand")
        play.do("attacker", Events.upper_hand)
        play.next.append(
            Next(wrestle, "Start wrestling", position="Clinch", upper_hand="Yours", move=None, opponent_move=None)
        )
    else:
        is_aiming = target.target_aiming and "avoided" not in play.values
        go_on(play, f"{hurt(play, 'defender', damage, is_aiming=is_aiming)} damage")


def _is_countered(play: Play, attack: int, target: Defender, defence: Defence, is_grapple: bool) -> bool:
    how, actions, seen = defence.defence, defence.target_actions, target.sees(attack)
    if how == "No defence":
        play.ask("defence")
        return False
    if refusal := counter_refusal(how, actions, cornered=defence.cornered, seen=seen is not False):
        play.show(Step(f"No defence. {refusal.reason}", rule=refusal.rule))
        return False
    play.ask("defence", *(["reaction"] if target.surprised else []))
    if seen is None:
        play.notes.append(f"To defend, the target must beat {attack} with Reaction.")
        play.stop()
    modifiers = counter_modifiers(how, defence.parry, defence.counter_other)
    if defence.counter_roll is None:
        play.notes.append(f"The target needs {attack + 1 - modifiers.value} or more to {how.lower()}.")
    total = Total(how, [Step("Rolled", play.need("counter_roll", defence.counter_roll), COUNTER), *modifiers.steps])
    play.show(total)
    play.values.update(counter_total=total, avoided=total.value > attack)
    play.said += ["counter_total", "avoided"]
    play.do("defender", Events.act, action=how)
    if total.value <= attack:
        go_on(play, f"The {how.lower()} of {total.value} fails")
        return False
    play.sentences = [f"{'Parried' if how == 'Parry' else 'Dodged'}: {total.value} against {attack}"]
    if may_attack_back(how, actions):
        go_on(play, "The target may attack back")
    if is_grapple:
        play.notes.append(STEP_AWAY)
        play.do("defender", Events.act, action="Take a step")
    return True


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
