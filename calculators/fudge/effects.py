"""A form for each special effect, for a Bash, Thrust, Throw or Trip whose hit was rolled at the table."""

from dataclasses import replace
from typing import Annotated, Literal

from calculators.fudge.aftermath import (
    Aftermath,
    BashModifiers,
    Resistance,
    bash_aftermath,
    throw_aftermath,
    thrust_aftermath,
    trip_aftermath,
)
from calculators.fudge.checks import CRITICALS
from calculators.fudge.conditions import distraction
from calculators.fudge.levels import FAIR, Bonus, Count, Die, Level, MaybeLevel, Weight
from calculators.fudge.wording import describe_aftermath, weight_notes
from tableside.kit import From, Next, Pick, Result, Stands, Tray, When, calculator, refuse, table

POINTLESS = "Thrust without a point"

Strength = Annotated[Level, From("defender", "strength")]
Will = Annotated[Level, From("defender", "will")]
Health = Annotated[Level, From("defender", "health")]
Footing = Annotated[str | None, Pick("fudge/bash", where={"Group": "footing"}, hint="Modifier")]
Charging = Annotated[bool, Stands("fudge/bash", "Target charging the attacker")]
AttackerWeight = Annotated[Weight, From("attacker", "weight")]
TargetWeight = Annotated[Weight, From("defender", "weight")]
Technique = Literal["Shield bash", "Smashing blow"] | None


def _describe_special_effect(aftermath: Aftermath, **more_values: object) -> Result:
    happened = bool(aftermath.chance) if aftermath.chance in (0, 1) else None
    return describe_aftermath(aftermath, aftermath.asks("roll", "check_roll"), effect=happened, **more_values)


@calculator(positional=("damage", "roll", "wound", "footing", "charging", "strength", "check_roll"))
def bash(
    damage: Count = 1,
    roll: Die = None,
    wound: Annotated[str | None, Pick("fudge/bash", where={"Group": "wound"}, hint="Modifier")] = None,
    strength: Strength = FAIR,
    check_roll: Die = None,
    *,
    footing: Footing = None,
    charging: Charging = False,
    attacker_kg: AttackerWeight = None,
    target_kg: TargetWeight = None,
    aggravated: Count = 0,
    technique: Technique = None,
    degree: Annotated[Count, When("technique")] = 1,
    bashing_weapon: Annotated[bool, When("technique", "Smashing blow")] = True,
    modifier: Annotated[Bonus, Tray("bash", tables=())] = 0,
    difficulty: MaybeLevel = None,
) -> Result:
    """Bash

    Args:
        damage: Bashing damage.
        roll: Effect roll.
        wound: Wound dealt.
        charging: Target charging.
        strength: Target's Strength.
        check_roll: Strength roll.
        attacker_kg: Attacker's weight (kg).
        target_kg: Target's weight (kg).
        aggravated: Aggravated damage.
        technique: Specialization.
        degree: Relative Degree.
        bashing_weapon: The weapon bashes anyway.
        modifier: Other modifiers.
        difficulty: Check's difficulty. None: the usual.

    Returns:
        chance: Chance of the effect.
    """
    if not damage and not aggravated:
        refuse("A Bash that does no damage has no special effect.", "fudge/methods#bash")
    modifiers = BashModifiers(
        damage=damage,
        wound=wound,
        footing=footing,
        charging=charging,
        attacker_kg=attacker_kg,
        target_kg=target_kg,
        aggravated=aggravated,
        technique=technique if bashing_weapon else None,
        degree=degree,
        other=modifier,
    )
    aftermath = bash_aftermath(modifiers, roll, Resistance(strength, check_roll, difficulty))
    return replace(_describe_special_effect(aftermath), notes=weight_notes(attacker_kg, target_kg))


@calculator
def thrust(
    degree: Count = 1,
    roll: Die = None,
    will: Will = FAIR,
    check_roll: Die = None,
    pointed: Annotated[bool, Stands("fudge/damage", POINTLESS, value="false")] = True,
    piercing: bool = False,
    *,
    difficulty: MaybeLevel = None,
) -> Result:
    """Thrust that did damage

    Args:
        degree: Relative Degree.
        roll: Effect roll.
        will: Target's Will.
        check_roll: Will roll.
        pointed: Made for thrusting.
        piercing: Piercing thrust.
        difficulty: Check's difficulty. None: the usual.

    Returns:
        chance: Chance of the effect.
        damage: Damage modifier.
    """
    aftermath = thrust_aftermath(degree, piercing, roll, Resistance(will, check_roll, difficulty))
    if pointed or piercing:
        result = _describe_special_effect(aftermath, damage=0)
        return replace(result, said=(*result.said, "damage"))
    blunt = table("fudge/damage")[POINTLESS].step("Damage", "Damage without a point")
    result = _describe_special_effect(aftermath, damage=blunt.amount)
    return replace(result, steps=[blunt, *result.steps])


@calculator
def throw(
    degree: Count = 1, roll: Die = None, health: Health = FAIR, check_roll: Die = None, *, difficulty: MaybeLevel = None
) -> Result:
    """Throw that hit

    Args:
        degree: Relative Degree.
        roll: Effect roll.
        health: Target's Health.
        check_roll: Health roll.
        difficulty: Check's difficulty. None: the usual.

    Returns:
        chance: Chance of the effect.
    """
    aftermath = throw_aftermath(degree, roll, Resistance(health, check_roll, difficulty))
    return replace(_describe_special_effect(aftermath, metres=aftermath.if_check_passes.thrown), rulings=[CRITICALS])


@calculator
def trip(
    degree: Count = 1,
    speed: Annotated[Level, From("defender", "agility")] = FAIR,
    speed_roll: Die = None,
    health: Health = FAIR,
    health_roll: Die = None,
    *,
    difficulty: MaybeLevel = None,
) -> Result:
    """Trip that hit

    Args:
        degree: Relative Degree.
        speed: Target's Speed. Or Agility.
        health: Target's Health.
        difficulty: Checks' difficulty. None: the usual.

    Returns:
        chance: Chance of a fall.
        distractions: Distractions.
    """
    aftermath = trip_aftermath(
        degree, Resistance(speed, speed_roll, difficulty), Resistance(health, health_roll, difficulty)
    )
    result = describe_aftermath(aftermath, aftermath.asks("speed_roll", "health_roll"), distractions=degree)
    onward = [Next(distraction, "Check the distractions", new=degree)] if degree else []
    return replace(result, rulings=["fudge/stats", CRITICALS], next=onward)
