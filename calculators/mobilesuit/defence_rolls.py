"""A parry, an intercept or a redirection on its own, for a defender who answers in a later post."""

from dataclasses import replace
from typing import Annotated, Literal

from calculators.mobilesuit.common import Die, Weight, size_of
from calculators.mobilesuit.damage import damage
from calculators.mobilesuit.defence_outcome import DefencePenalties, DefenceRoll, try_intercept, try_parry, try_redirect
from calculators.mobilesuit.defences import INTERCEPT, Hit, enforce, intercept_refusal, parry_refusal, redirect_refusal
from calculators.mobilesuit.weapons import ENEMY_PARRY, ENEMY_REDIRECTION, GUARD_WORDS, OWN_PARRY, Guard, MeleeType
from tableside.kit import (
    From,
    Modifier,
    Next,
    Odds,
    Pick,
    Range,
    Result,
    Stands,
    Step,
    Tray,
    When,
    calculator,
    percent,
    ruling,
    table,
)

PAST = {"parry": "parried", "intercept": "intercepted", "redirect": "redirected"}
ARMED = When("incoming", "Melee weapon", "Beam saber")

Defense = Annotated[int, From("defender", "defense")]
Ambushed = Annotated[str | None, Pick("mobilesuit/defence", where={"Group": "ambush"})]
Second = Annotated[bool, Stands("mobilesuit/defence", "Second dual wield attack")]
Extra = Annotated[int, Tray("defence", tables=())]


@calculator(positional=("attack", "accuracy", "defense", "roll", "weapon", "enemy_weapon", "close"))
def parry(
    roll: Die = None,
    attack: int = 15,
    accuracy: Annotated[int, From("defender", "melee_accuracy")] = 0,
    defense: Defense = 0,
    weapon: Annotated[MeleeType, OWN_PARRY, From("defender", "melee_type")] = None,
    enemy_weapon: Annotated[MeleeType, ENEMY_PARRY, ARMED, From("attacker", "melee_type")] = None,
    incoming: Literal["Melee weapon", "Beam saber", "Unarmed"] = "Melee weapon",
    guard: Annotated[Guard, GUARD_WORDS] = "Melee weapon",
    *,
    close: Annotated[bool, Stands("mobilesuit/ranges", "Close Range", column="Parry")] = False,
    second: Second = False,
    ambushed: Ambushed = None,
    hit: Hit = "Hit",
    weight: Annotated[Weight, From("defender", "melee_weight")] = None,
    enemy_weight: Annotated[Weight, ARMED, From("attacker", "melee_weight")] = None,
    other: Extra = 0,
) -> Result:
    """Parry

    Args:
        roll: Parry roll.
        attack: Attack's total.
        accuracy: Your melee accuracy.
        defense: Defense modifier.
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
    """
    enforce(
        parry_refusal(
            incoming, hit, guard, size=size_of(weight, "weight"), enemy_size=size_of(enemy_weight, "enemy_weight")
        )
    )
    defence = try_parry(
        roll,
        attack,
        DefencePenalties(ambushed, other, second=second),
        accuracy=accuracy,
        defense=defense,
        own_type=weapon,
        enemy_type=enemy_weapon,
        close=close,
    )
    result = _stop_result(defence, second, _after_failure(hit, ambushed, enemy_weapon))
    if incoming == "Unarmed":
        return replace(result, rulings=[*result.rulings, "mobilesuit/parry-unarmed"])
    if incoming == "Beam saber" and guard == "Saber":
        return replace(result, rulings=[*result.rulings, "mobilesuit/saber-parry"])
    return result


@calculator
def intercept(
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
    second: Second = False,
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
        roll: Intercept roll.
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
    """
    enforce(intercept_refusal(incoming, hit, gun))
    penalties = DefencePenalties(ambushed, other, second=second)
    defence = try_intercept(roll, attack, penalties, accuracy=accuracy, defense=defense, incoming=incoming)
    result = _stop_result(defence, second, _after_failure(hit, ambushed, None))
    if defence.succeeded or defence.fumbled:
        return replace(result, rulings=[*result.rulings, "mobilesuit/intercept"])
    if tries == 1:
        return result
    if roll is not None:
        return replace(result, next=[Next(intercept, "Roll again", tries=tries - 1), *result.next])
    overall = defence.chance_within(tries)
    step = Step(f"One success in {tries} rolls, before any fumble", overall, INTERCEPT, "mobilesuit/intercept")
    answer = f"{result.answer}, {percent(overall)} in {tries} rolls" if overall else result.answer
    return replace(result, values={**result.values, "any_chance": overall}, steps=[*result.steps, step], answer=answer)


@calculator
def redirect(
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
) -> Result:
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
    penalties = DefencePenalties(ambushed, other)
    defence = try_redirect(
        roll, penalties, defense=defense, redirection=redirection, shield=shield, enemy_type=enemy_weapon
    )
    row = table("mobilesuit/numbers")["Redirection target"]
    result = _result(defence, Step(row.name, defence.needed, row.link))
    if roll is None:
        return result
    result = replace(
        result, next=[Next(damage, "Work out the damage", critical_redirection=defence.critical, critical=False)]
    )
    if not defence.critical:
        return result
    cut = table("mobilesuit/damage")["Critical redirection"]
    step = Step("Critical redirection: damage taken", cut["Change"], cut.link)
    answer = f"{result.answer}. Take {cut['Change'].lstrip('-')} less damage"
    return replace(result, steps=[*result.steps, step], answer=answer)


def counter_bonus() -> Modifier:
    return Modifier(table("mobilesuit/accuracy")["Counter after critical parry"].number("Accuracy"))


def defence_aftermath(defence: DefenceRoll) -> str:
    """What follows a parry or an intercept: a counterattack, a lost weapon, or nothing."""
    if defence.fumbled:
        return "Disarmed"
    if not defence.succeeded:
        return ""
    return f"May counterattack at {counter_bonus()}" if defence.critical else "May counterattack"


def _result(defence: DefenceRoll, target: Step) -> Result:
    success, failure = PAST[defence.verb].capitalize(), f"Not {PAST[defence.verb]}"
    total, chance = defence.total, defence.chance
    if defence.roll is None:
        answer = f"No roll can {defence.verb}"
        if chance:
            answer = f"Needs {defence.winning_faces[0]}+: {percent(chance)} to {defence.verb}"
        chart = Odds("Result", {failure: 1 - chance, success: chance}, [success])
        return Result({"chance": chance}, [target, total], answer, [chart], rulings=defence.rulings)
    values = {
        "chance": chance,
        "success": defence.succeeded,
        "total": total,
        "critical": defence.critical,
        "fumble": defence.fumbled,
    }
    detail = "a fumble" if defence.fumbled else f"{total.value} against {defence.needed}"
    answer = f"{success if defence.succeeded else failure}: {detail}"
    return Result(values, [target, total], answer, rulings=defence.rulings, said=tuple(values))


def _stop_result(defence: DefenceRoll, second: bool, after_failure: Next) -> Result:
    """The result of a parry or an intercept."""
    result = _result(defence, Step("Attack's total", defence.needed, defence.rule))
    if defence.roll is None:
        return replace(result, notes=[_second_die_note()]) if second else result
    values, steps = dict(result.values), list(result.steps)
    if defence.fumbled:
        cost = table("mobilesuit/actions")["Recover after a parry fumble"]
        steps.append(Step("Recovering the weapon takes", cost["Cost"].lower(), cost.link, "mobilesuit/dropped-weapon"))
    elif defence.succeeded and defence.critical:
        values["counter_bonus"] = counter_bonus()
        steps.append(table("mobilesuit/accuracy")["Counter after critical parry"].step("Accuracy"))
    answer = ". ".join(filter(None, [result.answer, defence_aftermath(defence)]))
    onward = [] if defence.succeeded else [after_failure]
    return replace(result, values=values, steps=steps, answer=answer, next=onward, said=tuple(values))


def _second_die_note() -> str:
    if ruling("mobilesuit/dual-parry").choice == "one roll":
        return "Use the die rolled against the first attack."
    return "Roll a new die for the second attack."


def _after_failure(hit: str, ambushed: str | None, enemy_type: str | None) -> Next:
    if redirect_refusal(hit, grapple=False):
        return Next(damage, "Work out the damage", critical=hit == "Critical", critical_redirection=False)
    return Next(redirect, "Try to redirect it", hit=hit, ambushed=ambushed, enemy_weapon=enemy_type)
