"""A form for each special effect, for a Bash, Thrust, Throw or Trip whose hit was rolled at the table."""

from typing import Annotated

from calculators.fudge.aftermath import after_bash, after_throw, after_thrust, after_trip, bash_steps, technique_step
from calculators.fudge.checks import CRITICALS, Stat, other_step
from calculators.fudge.conditions import distraction
from calculators.fudge.levels import FAIR, Bonus, Count, Die, Level, MaybeLevel
from calculators.fudge.methods import (
    POINTLESS,
    AttackerWeight,
    Charging,
    Footing,
    Health,
    Strength,
    TargetWeight,
    Technique,
    Will,
)
from tableside.kit import From, Next, Pick, Play, Stands, Tray, When, calculator, played, refuse, table


@calculator
@played
def bash(
    play: Play,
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
) -> None:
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
    steps = bash_steps(play, damage, aggravated, footing, charging, wound, (attacker_kg, target_kg))
    steps += [technique_step(technique if bashing_weapon else None, degree), other_step(modifier)]
    after_bash(play, steps, "roll", roll, Stat(strength, "check_roll", check_roll, difficulty))


@calculator
@played
def thrust(
    play: Play,
    degree: Count = 1,
    roll: Die = None,
    will: Will = FAIR,
    check_roll: Die = None,
    pointed: Annotated[bool, Stands("fudge/damage", POINTLESS, value="false")] = True,
    piercing: bool = False,
    *,
    difficulty: MaybeLevel = None,
) -> None:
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
    blunt = table("fudge/damage")[POINTLESS].step("Damage", "Damage without a point")
    if pointed or piercing:
        play.values["damage"] = 0
        play.said.append("damage")
    else:
        play.values["damage"] = blunt.amount
        play.show(blunt)
    after_thrust(play, degree, piercing, "roll", roll, Stat(will, "check_roll", check_roll, difficulty))


@calculator
@played
def throw(
    play: Play,
    degree: Count = 1,
    roll: Die = None,
    health: Health = FAIR,
    check_roll: Die = None,
    *,
    difficulty: MaybeLevel = None,
) -> None:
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
    play.rulings.append(CRITICALS)
    after_throw(play, degree, "roll", roll, Stat(health, "check_roll", check_roll, difficulty))


@calculator
@played
def trip(
    play: Play,
    degree: Count = 1,
    speed: Annotated[Level, From("defender", "agility")] = FAIR,
    speed_roll: Die = None,
    health: Health = FAIR,
    health_roll: Die = None,
    *,
    difficulty: MaybeLevel = None,
) -> None:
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
    play.values["distractions"] = degree
    play.said.append("distractions")
    play.rulings += ["fudge/stats", CRITICALS]
    if degree:
        play.next.append(Next(distraction, "Check the distractions", new=degree))
    footing = Stat(speed, "speed_roll", speed_roll, difficulty)
    after_trip(play, degree, footing, Stat(health, "health_roll", health_roll, difficulty))
