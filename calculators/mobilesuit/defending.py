"""A parry, an intercept or a redirection on its own, for a defender who answers in a later post."""

from typing import Annotated, Literal

from calculators.mobilesuit.common import Die, Weight, size_of
from calculators.mobilesuit.damage import damage
from calculators.mobilesuit.defence_roll import intercept_roll, parry_roll, penalties, redirect_roll
from calculators.mobilesuit.defences import INTERCEPT, Hit, enforce, intercept_refusal, parry_refusal, redirect_refusal
from calculators.mobilesuit.weapons import ENEMY_PARRY, ENEMY_REDIRECTION, OWN_PARRY, Grip, Guard, MeleeType
from tableside.kit import From, Next, Pick, Play, Range, Stands, Step, Tray, When, calculator, percent, played, table

ARMED = When("incoming", "Melee weapon", "Beam saber")

Defense = Annotated[int, From("defender", "defense")]
Ambushed = Annotated[str | None, Pick("mobilesuit/defence", where={"Group": "ambush"})]
Second = Annotated[bool, Stands("mobilesuit/defence", "Second dual wield attack")]
OwnGrip = Annotated[Grip, From("defender", "grip")]
Extra = Annotated[int, Tray("defence", tables=())]


@calculator
@played
def parry(
    play: Play,
    roll: Die = None,
    attack: int = 15,
    accuracy: Annotated[int, From("defender", "melee_accuracy")] = 0,
    defense: Defense = 0,
    weapon: Annotated[MeleeType, OWN_PARRY, From("defender", "melee_type")] = None,
    enemy_weapon: Annotated[MeleeType, ENEMY_PARRY, ARMED, From("attacker", "melee_type")] = None,
    incoming: Literal["Melee weapon", "Beam saber", "Unarmed"] = "Melee weapon",
    guard: Guard = "Melee weapon",
    *,
    close: Annotated[bool, Stands("mobilesuit/ranges", "Close Range", column="Parry")] = False,
    grip: OwnGrip = "Normal",
    second: Second = False,
    ambushed: Ambushed = None,
    hit: Hit = "Hit",
    weight: Annotated[Weight, From("defender", "melee_weight")] = None,
    enemy_weight: Annotated[Weight, ARMED, From("attacker", "melee_weight")] = None,
    other: Extra = 0,
) -> None:
    """Parry

    Args:
        roll: Parry roll.
        attack: Attack's total.
        accuracy: Your melee accuracy.
        defense: Defense modifier.
        weapon: Your weapon.
        enemy_weapon: Attacker's weapon.
        close: Close Range.
        grip: Your grip.
        second: Second attack of a dual wield.
        ambushed: Ambush.
        hit: Kind of hit.
        incoming: Attacked with.
        guard: You hold.
        weight: Your weapon's weight.
        enemy_weight: Attacker's weapon weight.
        other: Other modifiers.
    Returns:
        chance: Chance to parry.
    """
    size, enemy_size = size_of(weight, "weight"), size_of(enemy_weight, "enemy_weight")
    enforce(parry_refusal(incoming, hit, guard, size=size, enemy_size=enemy_size))
    if incoming == "Unarmed":
        play.rulings.append("mobilesuit/parry-unarmed")
    if incoming == "Beam saber" and guard == "Saber":
        play.rulings.append("mobilesuit/saber-parry")
    more = penalties(ambushed, other, second)
    defence = parry_roll(roll, attack, accuracy, defense, grip, (weapon, enemy_weapon), close, more)
    defence.answer_stop(play, second, _after_failure(hit, ambushed, enemy_weapon))


@calculator
@played
def intercept(
    play: Play,
    attack: int = 15,
    accuracy: Annotated[int, From("defender", "ranged_accuracy")] = 0,
    defense: Defense = 0,
    roll: Die = None,
    incoming: Annotated[
        Literal["Missile or bazooka", "Explosive cannon", "Other shot"],
        Stands("mobilesuit/defence", "Cannon shot", value="Explosive cannon"),
    ] = "Missile or bazooka",
    *,
    tries: Annotated[int, Range(1, 10)] = 1,
    grip: OwnGrip = "Normal",
    second: Second = False,
    ambushed: Ambushed = None,
    hit: Hit = "Hit",
    gun: bool = True,
    other: Extra = 0,
) -> None:
    """Intercept

    Args:
        attack: Attack's total.
        accuracy: Your ranged accuracy.
        defense: Defense modifier.
        roll: Intercept roll.
        incoming: Attacked with.
        tries: Rolls allowed.
        grip: Your grip.
        second: Second attack of a dual wield.
        ambushed: Ambush.
        hit: Kind of hit.
        gun: You have a ranged weapon.
        other: Other modifiers.
    Returns:
        chance: Chance to intercept.
        any_chance: Chance over all the rolls.
    """
    enforce(intercept_refusal(incoming, hit, gun))
    defence = intercept_roll(roll, attack, accuracy, defense, grip, incoming, penalties(ambushed, other, second))
    defence.answer_stop(play, second, _after_failure(hit, ambushed, None))
    if defence.succeeded or defence.fumbled:
        play.rulings.append("mobilesuit/intercept")
    elif tries > 1 and roll is not None:
        play.next.insert(0, Next(intercept, "Roll again", tries=tries - 1))
    elif tries > 1:
        play.values["any_chance"] = overall = defence.chance_within(tries)
        play.show(Step(f"One success in {tries} rolls, before any fumble", overall, INTERCEPT, "mobilesuit/intercept"))
        if overall:
            play.sentences[-1] += f", {percent(overall)} in {tries} rolls"


@calculator
@played
def redirect(
    play: Play,
    defense: Defense = 0,
    redirection: Annotated[int, From("defender", "redirection")] = 0,
    shield: Annotated[int, From("defender", "shield")] = 0,
    roll: Die = None,
    enemy_weapon: Annotated[MeleeType, ENEMY_REDIRECTION] = None,
    hit: Hit = "Hit",
    *,
    ambushed: Ambushed = None,
    grapple: bool = False,
    other: Extra = 0,
) -> None:
    """Redirect

    Args:
        defense: Defense modifier.
        redirection: Suit's Redirection.
        shield: Shield bonus.
        roll: Redirection roll.
        enemy_weapon: Attacker's melee weapon.
        hit: Kind of hit.
        ambushed: Ambush.
        grapple: Grappling each other.
        other: Other modifiers.
    Returns:
        chance: Chance to redirect.
    """
    enforce(redirect_refusal(hit, grapple))
    defence = redirect_roll(roll, defense, redirection, shield, enemy_weapon, penalties(ambushed, other))
    row, cut = table("mobilesuit/numbers")["Redirection target"], table("mobilesuit/damage")["Critical redirection"]
    defence.answer(play, Step(row.name, defence.needed, row.link))
    if defence.critical:
        play.say(f"Take {cut['Change'].lstrip('-')} less damage")
        play.show(Step("Critical redirection: damage taken", cut["Change"], cut.link))
    if roll is not None:
        play.next.append(Next(damage, "Work out the damage", critical_redirection=defence.critical, critical=False))


def _after_failure(hit: str, ambushed: str | None, enemy_type: str | None) -> Next:
    if redirect_refusal(hit, grapple=False):
        return Next(damage, "Work out the damage", critical=hit == "Critical", critical_redirection=False)
    return Next(redirect, "Try to redirect it", hit=hit, ambushed=ambushed, enemy_weapon=enemy_type)
