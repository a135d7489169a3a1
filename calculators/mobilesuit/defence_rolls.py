"""The three defence rolls: parry, intercept and redirect."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Literal

from calculators.mobilesuit.attempt import Attempt, aftermath
from calculators.mobilesuit.common import FACES, Die, Weight, other_step
from calculators.mobilesuit.defences import INTERCEPT, Guard, Hit, check_intercept, check_parry, check_redirect
from tableside.kit import From, Modifier, Pick, Range, Result, Step, Tray, When, calculator, percent, table

PARRY = "mobilesuit/parrying#parrying"
REDIRECT = "mobilesuit/redirecting#redirection-roll"
Defense = Annotated[int, From("defender", "defense")]
WeaponType = Annotated[str | None, Pick("mobilesuit/melee-types")]
Ambushed = Annotated[str | None, Pick("mobilesuit/defence", where={"Group": "ambush"})]
ARMED = When("incoming", "Melee weapon", "Beam saber")
Extra = Annotated[int, Tray("defence")]


@calculator
def parry(
    attack: int = 15,
    accuracy: Annotated[int, From("defender", "melee_accuracy")] = 0,
    defense: Defense = 0,
    roll: Die = None,
    weapon: Annotated[WeaponType, From("defender", "melee_type")] = None,
    enemy_weapon: Annotated[WeaponType, ARMED, From("attacker", "melee_type")] = None,
    close: bool = False,
    *,
    second: bool = False,
    ambushed: Ambushed = None,
    hit: Hit = "Hit",
    incoming: Literal["Melee weapon", "Beam saber", "Unarmed"] = "Melee weapon",
    guard: Guard = "Melee weapon",
    weight: Annotated[Weight, From("defender", "melee_weight")] = None,
    enemy_weight: Annotated[Weight, ARMED, From("attacker", "melee_weight")] = None,
    other: Extra = 0,
) -> Result:
    """Parry

    Args:
        attack: Attack's total.
        accuracy: Your melee accuracy.
        defense: Defense modifier.
        roll: Roll (d20).
        weapon: Your weapon.
        enemy_weapon: Attacker's weapon.
        close: Close Range.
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
        counter_bonus: Counterattack accuracy bonus.
    """
    check_parry(incoming, hit, guard, weight, enemy_weight)
    modifiers = [
        Step("Weapon accuracy", Modifier(accuracy), PARRY),
        Step("Defense", Modifier(defense), PARRY),
        _type_step(weapon, "Own parry", "Own"),
        _type_step(enemy_weapon, "Enemy parry", "Attacker's"),
        table("mobilesuit/ranges")["Close Range"].step("Parry") if close else None,
        *_pressure(ambushed, second, other),
    ]
    attempt = Attempt(
        "parry", PARRY, Step("Attack's total", attack, PARRY), attack, modifiers, "mobilesuit/natural-parry"
    )
    result = aftermath(attempt.result(roll, "Parried", "Not parried"), second)
    return replace(result, rulings=[*result.rulings, *["mobilesuit/parry-unarmed"] * (incoming == "Unarmed")])


@calculator
def intercept(
    attack: int = 15,
    accuracy: Annotated[int, From("defender", "ranged_accuracy")] = 0,
    defense: Defense = 0,
    roll: Die = None,
    incoming: Literal["Missile or bazooka", "Explosive cannon", "Other shot"] = "Missile or bazooka",
    *,
    tries: Annotated[int, Range(1, 10)] = 1,
    second: bool = False,
    ambushed: Ambushed = None,
    hit: Hit = "Hit",
    gun: bool = True,
    other: Extra = 0,
) -> Result:
    """Intercept

    Args:
        attack: Attack's total.
        accuracy: Your ranged accuracy.
        defense: Defense modifier.
        roll: Roll (d20).
        incoming: Attacked with.
        tries: Rolls allowed.
        second: Second attack of a dual wield.
        ambushed: Ambush.
        hit: Kind of hit.
        gun: You have a ranged weapon.
        other: Other modifiers.
    Returns:
        chance: Chance to intercept.
        any_chance: Chance over all the rolls.
        counter_bonus: Counterattack accuracy bonus.
    """
    check_intercept(incoming, hit, gun)
    modifiers = [
        Step("Weapon accuracy", Modifier(accuracy), INTERCEPT),
        Step("Defense", Modifier(defense), INTERCEPT),
        table("mobilesuit/defence")["Cannon shot"].step("Modifier") if incoming == "Explosive cannon" else None,
        *_pressure(ambushed, second, other),
    ]
    target = Step("Attack's total", attack, INTERCEPT)
    attempt = Attempt("intercept", INTERCEPT, target, attack, modifiers, "mobilesuit/natural-parry")
    result = aftermath(attempt.result(roll, "Intercepted", "Not intercepted"), second)
    if roll is not None:
        extras = result.values["success"] or result.values["fumble"]
        return replace(result, rulings=[*result.rulings, "mobilesuit/intercept"]) if extras else result
    if tries == 1:
        return result
    chance = Fraction(len(attempt.winning), len(FACES))
    # A fumble loses the one weapon that may intercept, so only a plain failure earns another roll.
    again = 1 - chance - Fraction(1, len(FACES))
    overall = sum((chance * again**failed for failed in range(tries)), Fraction(0))
    step = Step(f"One success in {tries} rolls, before any fumble", overall, INTERCEPT, "mobilesuit/intercept")
    answer = f"{result.answer}, {percent(overall)} in {tries} rolls" if chance else result.answer
    return replace(result, values={**result.values, "any_chance": overall}, steps=[*result.steps, step], answer=answer)


@calculator
def redirect(
    defense: Defense = 0,
    redirection: Annotated[int, From("defender", "redirection")] = 0,
    shield: Annotated[int, From("defender", "shield")] = 0,
    roll: Die = None,
    enemy_weapon: WeaponType = None,
    hit: Hit = "Hit",
    *,
    ambushed: Ambushed = None,
    grapple: bool = False,
    other: Extra = 0,
) -> Result:
    """Redirect

    Args:
        defense: Defense modifier.
        redirection: Suit's Redirection.
        shield: Shield bonus.
        roll: Roll (d20).
        enemy_weapon: Attacker's melee weapon.
        hit: Kind of hit.
        ambushed: Ambush.
        grapple: In a grapple. With this attacker.
        other: Other modifiers.
    Returns:
        chance: Chance to redirect.
    """
    check_redirect(hit, grapple)
    modifiers = [
        Step("Defense", Modifier(defense), REDIRECT),
        Step("Redirection", Modifier(redirection), REDIRECT),
        Step("Shield", Modifier(shield), "mobilesuit/redirecting#shields"),
        _type_step(enemy_weapon, "Enemy redirection", "Attacker's"),
        *_pressure(ambushed, False, other),
    ]
    row = table("mobilesuit/numbers")["Redirection target"]
    needed = row.number("Number")
    attempt = Attempt(
        "redirect", REDIRECT, Step(row.name, needed, row.link), needed, modifiers, "mobilesuit/redirection"
    )
    result = attempt.result(roll, "Redirected", "Not redirected")
    if not result.values.get("critical"):
        return result
    cut = table("mobilesuit/damage")["Critical redirection"]
    step = Step("Critical redirection: damage taken", cut["Change"], cut.link)
    return replace(result, steps=[*result.steps, step], answer=f"{result.answer}. Damage {cut['Change']}")


def _type_step(weapon: str | None, column: str, whose: str) -> Step | None:
    return table("mobilesuit/melee-types")[weapon].step(column, f"{whose} {weapon.lower()}") if weapon else None


def _pressure(ambushed: str | None, second: bool, other: int) -> list[Step | None]:
    penalties = table("mobilesuit/defence")
    return [
        penalties[ambushed].step("Modifier", ruling="mobilesuit/ambush-defence") if ambushed else None,
        penalties["Second dual wield attack"].step("Modifier", ruling="mobilesuit/dual-parry") if second else None,
        other_step(other),
    ]
