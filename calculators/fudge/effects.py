"""What follows a Bash, Thrust, Throw or Trip that has landed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from calculators.fudge.checks import CRITICALS, Check, StatCheck, chart, other, outcomes, settled, share
from calculators.fudge.levels import FAIR, LADDER, Bonus, Count, Die, Level, MaybeLevel, key_number, number_in, plural
from tableside.kit import Forbidden, From, Modifier, Pick, Range, Result, Step, Tray, When, calculator, percent, table

BASH, THRUST, THROW, TRIP = (f"fudge/methods#{name}" for name in ("bash", "thrust", "throw", "trip"))
ROUNDING = "fudge/effect-rolls"
NO_EFFECT, LOSES_ACTION, STAYS_UP = "No effect", "Loses their next action", "Stays up"

Weight = Annotated[float | None, Range(0)]
Health = Annotated[Level, From("defender", "health")]


@calculator
def bash(
    damage: Count = 1,
    roll: Die = None,
    wound: Annotated[str | None, Pick("fudge/bash", where={"Group": "wound"})] = None,
    footing: Annotated[str | None, Pick("fudge/bash", where={"Group": "footing"})] = None,
    charging: bool = False,
    strength: Annotated[Level, From("defender", "strength")] = FAIR,
    check_roll: Die = None,
    *,
    attacker_kg: Annotated[Weight, From("attacker", "weight")] = None,
    target_kg: Annotated[Weight, From("defender", "weight")] = None,
    aggravated: Count = 0,
    technique: Literal["Shield bash", "Smashing blow"] | None = None,
    degree: Annotated[Count, When("technique")] = 1,
    bashing_weapon: Annotated[bool, When("technique", "Smashing blow")] = True,
    modifier: Annotated[Bonus, Tray("bash")] = 0,
    difficulty: MaybeLevel = None,
) -> Result:
    """Bash

    Args:
        damage: Bashing damage.
        roll: Effect roll (4dF).
        wound: Wound dealt.
        footing: Footing.
        charging: Target charging.
        strength: Target's Strength.
        check_roll: Strength roll (4dF).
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
        raise Forbidden("A Bash that does no damage has no special effect.", BASH)
    rows = table("fudge/bash")
    named = [footing, "Target charging the attacker" if charging else None, wound]
    steps = [
        _for_each("Bashing damage", damage),
        _for_each("Aggravated damage", aggravated) if aggravated else None,
        *(rows[name].step("Modifier") for name in named if name),
        _weight(attacker_kg, target_kg),
        other(modifier),
    ]
    if technique and bashing_weapon:
        steps.append(
            Step(f"{technique}: Relative Degree", Modifier(degree), table("fudge/specializations")[technique].link)
        )
    check = StatCheck("Strength", strength, check_roll, difficulty, BASH)
    result = _driven_back("Bash", Check("Effect roll", steps, roll), check, "falls and is Stunned")
    lone = (attacker_kg is None) != (target_kg is None)
    return replace(result, notes=["Weight counts only when both weights are given."] * lone)


@calculator
def thrust(
    degree: Count = 1,
    roll: Die = None,
    will: Annotated[Level, From("defender", "will")] = FAIR,
    check_roll: Die = None,
    pointed: bool = True,
    piercing: bool = False,
    *,
    difficulty: MaybeLevel = None,
) -> Result:
    """Thrust that did damage

    Args:
        degree: Relative Degree.
        roll: Effect roll (4dF).
        will: Target's Will.
        check_roll: Will roll (4dF).
        pointed: Made for thrusting.
        piercing: Piercing thrust.
        difficulty: Check's difficulty. None: the usual.

    Returns:
        chance: Chance of the effect.
        damage: Damage modifier.
    """
    bonus = Step(
        "Piercing thrust",
        Modifier(piercing * key_number("Piercing thrust")),
        table("fudge/specializations")["Piercing thrust"].link,
    )
    check = StatCheck("Will", will, check_roll, difficulty, THRUST)
    result = _driven_back("Thrust", Check("Effect roll", [_half(degree, THRUST), bonus], roll), check, "is Stunned")
    blunt = (
        None
        if pointed or piercing
        else table("fudge/damage")["Thrust without a point"].step("Damage", "Damage without a point")
    )
    return replace(
        result, values={**result.values, "damage": blunt.amount if blunt else 0}, steps=[blunt, *result.steps]
    )


@calculator
def throw(
    degree: Count = 1, roll: Die = None, health: Health = FAIR, check_roll: Die = None, *, difficulty: MaybeLevel = None
) -> Result:
    """Throw that hit

    Args:
        degree: Relative Degree.
        roll: Effect roll (4dF).
        health: Target's Health.
        check_roll: Health roll (4dF).
        difficulty: Check's difficulty. None: the usual.

    Returns:
        chance: Chance of the effect.
    """
    metres = degree * number_in(table("fudge/effects")["Throw"]["Driven back (m)"])
    check, thrown = StatCheck("Health", health, check_roll, difficulty, THROW), f"Thrown {metres} m"
    effect = Check("Effect roll", [_half(degree, THROW)], roll)
    result = _effect("Throw", effect, check, LOSES_ACTION, thrown, lambda die: _landing(thrown, check, die))
    return replace(result, values={**result.values, "metres": metres}, rulings=[CRITICALS])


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
        speed_roll: Speed roll (4dF).
        health: Target's Health.
        health_roll: Health roll (4dF).
        difficulty: Checks' difficulty. None: the usual.

    Returns:
        chance: Chance of a fall.
        distractions: Distractions.
    """
    footing = StatCheck("Speed", speed, speed_roll, difficulty, TRIP)
    landing = StatCheck("Health", health, health_roll, difficulty, TRIP)
    chances = outcomes(
        lambda first, second: STAYS_UP if footing.passes(first) else _landing("Falls", landing, second),
        speed_roll,
        health_roll,
    )
    chance, result = 1 - share(chances, STAYS_UP), settled(chances)
    verdict = result or ("Falls: roll Health" if chance == 1 else f"{percent(chance)} to fall")
    return Result(
        {"result": result, "chance": chance, "distractions": degree},
        [*footing.steps, *(landing.steps if chance else [])],
        f"{verdict}. {plural(degree, 'distraction')}",
        chart(chances, *(name for name in chances if name != STAYS_UP)),
        rulings=["fudge/stats", CRITICALS],
    )


def _effect(name: str, roll: Check, check: StatCheck, nothing: str, effect: str, after: Callable[[int], str]) -> Result:
    """`nothing` and `effect` say what the roll does when it fails and succeeds; `after` adds the target's check."""
    row = table("fudge/effects")[name]
    needed = LADDER.value(row["Needs"])
    chances = outcomes(
        lambda die, saved: after(saved) if roll.level + die >= needed else nothing, roll.roll, check.roll
    )
    chance, result = roll.chance(needed), settled(chances)
    pending = f"{effect}. Now roll {row['Then checks']}" if chance == 1 else f"{percent(chance)} for a {name} effect"
    return Result(
        {"result": result, "chance": chance, "effect": bool(chance) if chance in (0, 1) else None},
        [roll.total, LADDER.step("Needs", needed, row.link), *(check.steps if chance else [])],
        result or pending,
        chart(chances, *(outcome for outcome in chances if outcome != nothing)),
    )


def _driven_back(name: str, roll: Check, check: StatCheck, failure: str) -> Result:
    back = f"Driven back {table('fudge/effects')[name]['Driven back (m)']} m, loses an action"
    return _effect(name, roll, check, NO_EFFECT, back, lambda die: back if check.passes(die) else f"{back}, {failure}")


def _landing(fall: str, health: StatCheck, roll: int) -> str:
    return fall if health.passes(roll) else f"{fall}, {'knocked out' if health.fumbles(roll) else 'Stunned'}"


def _half(degree: int, rule: str) -> Step:
    half = Modifier(degree // 2)
    return Step(f"Half of Relative Degree {degree}", half, rule, ROUNDING * (degree % 2), shown=str(half))


def _for_each(name: str, amount: float) -> Step:
    row = table("fudge/bash")[name]
    each, _, size = row["Modifier"].partition(" per ")
    times, left = divmod(amount, number_in(size) or 1)
    modifier = Modifier(int(times) * number_in(each))
    return Step(f"{name}: {amount:g}", modifier, row.link, ROUNDING if left else "")


def _weight(attacker: float | None, target: float | None) -> Step | None:
    if attacker is None or target is None:
        return None
    gap = round(attacker - target, 6)
    step = _for_each("Attacker is heavier" if gap > 0 else "Target is heavier", abs(gap))
    return replace(step, label=f"{step.label} kg")
