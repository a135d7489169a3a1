"""What each attack method does to its target after a hit. The melee attack goes on with these too."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from calculators.fudge import levels, names
from calculators.fudge.checks import CRITICALS, Trial, other_step, stat_check
from calculators.fudge.fates import Fate, befall, settle
from calculators.fudge.fight import marks
from calculators.fudge.fight.costs import Costs
from calculators.fudge.grappling import grapple
from calculators.fudge.levels import FAIR, LADDER, Agility, Bonus, Count, Die, Health, MaybeLevel, number_in
from calculators.fudge.rolls import distraction
from tableside.kit import Modifier, Next, Pick, Play, Stands, Step, Tray, When, calculator, played, refuse, table

NO_EFFECT = Fate("No effect")
ROUNDING = "fudge/effect-rolls"


@calculator
@played
def bash(
    play: Play,
    damage: Count = 1,
    roll: Die = None,
    wound: Annotated[str | None, Pick("fudge/bash", where={"Group": "wound"}, hint="Modifier")] = None,
    strength: levels.Strength = FAIR,
    check_roll: Die = None,
    *,
    footing: levels.Footing = None,
    charging: levels.Charging = False,
    attacker_kg: levels.AttackerWeight = None,
    target_kg: levels.TargetWeight = None,
    aggravated: Count = 0,
    technique: levels.Technique = None,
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
    steps = [_for_each("Bashing damage", damage), _for_each("Aggravated damage", aggravated) if aggravated else None]
    rows = (footing, names.AT_ATTACKER if charging else None, wound)
    steps += [table("fudge/bash")[name].step("Modifier") for name in rows if name]
    if attacker_kg is not None and target_kg is not None:
        gap = round(attacker_kg - target_kg, 6)
        weight = _for_each("Attacker is heavier" if gap > 0 else "Target is heavier", abs(gap))
        steps.append(replace(weight, label=f"{weight.label} kg"))
    elif (attacker_kg, target_kg) != (None, None):
        play.notes.append("Weight counts only when both weights are given.")
    if technique and bashing_weapon:
        rule = table("fudge/specializations")[technique].link
        steps.append(Step(f"{technique}: Relative Degree", Modifier(degree), rule))
    pushed = _driven_back(names.BASH)
    fates = [NO_EFFECT, pushed, pushed.worse("falls and is Stunned", marks.PRONE, marks.STUNNED)]
    _roll_for_effect(play, names.BASH, [*steps, other_step(modifier)], roll, fates, strength, check_roll, difficulty)


@calculator
@played
def thrust(
    play: Play,
    degree: Count = 1,
    roll: Die = None,
    will: levels.Will = FAIR,
    check_roll: Die = None,
    pointed: Annotated[bool, Stands("fudge/damage", names.POINTLESS, value="false")] = True,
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
    blunt = table("fudge/damage")[names.POINTLESS].step("Damage", "Damage without a point")
    if pointed or piercing:
        play.values["damage"] = 0
        play.said.append("damage")
    else:
        play.values["damage"] = blunt.amount
        play.show(blunt)
    steps: list[Step | None] = [_half(degree, names.THRUST)]
    if piercing:
        technique = table("fudge/specializations")["Piercing thrust"]
        steps.append(Step(technique.name, Modifier(levels.key_number("Piercing thrust")), technique.link))
    pushed = _driven_back(names.THRUST)
    fates = [NO_EFFECT, pushed, pushed.worse("is Stunned", marks.STUNNED)]
    _roll_for_effect(play, names.THRUST, steps, roll, fates, will, check_roll, difficulty)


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
    metres = play.values["metres"] = degree * number_in(table("fudge/effects")[names.THROW]["Driven back (m)"])
    thrown = Fate(f"Thrown {metres} m", (marks.PRONE,), moved=metres > 0)
    fates = [Fate("Loses their next action", (marks.LOSES_ACTION,)), *_hard_landing(thrown)]
    _roll_for_effect(play, names.THROW, [_half(degree, names.THROW)], roll, fates, health, check_roll, difficulty)


@calculator
@played
def trip(
    play: Play,
    degree: Count = 1,
    speed: Agility = FAIR,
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
    play.say(levels.counted(degree, "distraction"))
    if degree:
        play.do("defender", Costs.new_distractions, count=degree)
        play.next.append(Next(distraction, "Check the distractions", new=degree))
    footing = stat_check("Speed", speed, "fudge/methods#trip", "speed_roll", speed_roll, difficulty)
    landing = stat_check("Health", health, "fudge/methods#trip", "health_roll", health_roll, difficulty)
    fates = [Fate("Stays up"), *_hard_landing(Fate("Falls", (marks.PRONE,)))]
    settle(play, footing, "to fall", fates, landing, saves=True)


@calculator
@played
def entangle(
    play: Play,
    degree: Count = 1,
    agility: Agility = FAIR,
    roll: Die = None,
    critical: bool = False,
    *,
    difficulty: MaybeLevel = None,
) -> None:
    """Entangle that hit

    Args:
        degree: Relative Degree.
        agility: Target's Agility.
        roll: Agility roll.
        critical: Critical hit.
        difficulty: Check's difficulty. None: the usual.

    Returns:
        chance: Chance of being Entangled.
    """
    rule, bound = "fudge/grappling#entangle", Fate("Entangled", (marks.ENTANGLED,))
    if critical:
        play.show(Step("Critical hit", "no check", rule))
        play.values["chance"] = Fraction(1)
        befall(play, bound)
        return
    check = stat_check("Agility", agility, rule, "roll", roll, difficulty)
    hampered = Fate(f"Not Entangled, but Restrictions of {degree}")
    fate = settle(play, check, f"Entangled, or else Restrictions of {degree}", [hampered, bound], saves=True)
    if fate is hampered and degree:
        play.do("defender", Costs.hamper, penalty=degree)


def grip(play: Play, degree: int, strength: int) -> None:
    befall(play, Fate("Gripped"))
    play.give("defender", marks.GRIPPED, other="attacker")
    play.next.append(Next(grapple, "Subdue", degree=degree, strength=strength, points=None, gained=0))


def bash_row(damage: int) -> str | None:
    """The Bash table's row for the wound that this damage deals. A Scratch has none."""
    wound = levels.wound_for(damage)
    if wound["Can act"] != "yes":
        return "Incapacitated or worse"
    row = table("fudge/bash").get(f"{wound.name} wound")
    return row.name if row else None


def _roll_for_effect(
    play: Play,
    method: str,
    steps: list[Step | None],
    roll: int | None,
    fates: list[Fate],
    stat: int,
    check_roll: int | None,
    difficulty: int | None,
) -> None:
    """A method whose effect needs a roll of its own and then a check of the target's, by the table of effects."""
    row = table("fudge/effects")[method]
    effect = Trial("Effect roll", steps, "roll", roll, LADDER.step("Needs", LADDER.value(row["Needs"]), row.link))
    chance = effect.chance(effect.difficulty)
    play.values["effect"] = bool(chance) if chance in (0, 1) else None
    rule = f"fudge/methods#{method.lower()}"
    check = stat_check(row["Then checks"], stat, rule, "check_roll", check_roll, difficulty)
    settle(play, effect, f"for a {method} effect", fates, check)


def _driven_back(method: str) -> Fate:
    metres = table("fudge/effects")[method].number("Driven back (m)")
    return Fate(f"Driven back {metres} m, loses an action", (marks.LOSES_ACTION,), moved=True)


def _hard_landing(fall: Fate) -> list[Fate]:
    """A failed Health check after a fall stuns, and a critical failure knocks out."""
    return [fall, fall.worse("Stunned", marks.STUNNED), fall.worse("knocked out", marks.KNOCKED_OUT)]


def _half(degree: int, method: str) -> Step:
    half, rule = Modifier(degree // 2), f"fudge/methods#{method.lower()}"
    return Step(f"Half of Relative Degree {degree}", half, rule, ROUNDING if degree % 2 else "", shown=str(half))


def _for_each(name: str, amount: float) -> Step:
    """A row of the Bash table that reads like `+1 per 50 kg`, for this amount."""
    row = table("fudge/bash")[name]
    each, _, size = row["Modifier"].partition(" per ")
    times, left = divmod(amount, number_in(size) or 1)
    return Step(f"{name}: {amount:g}", Modifier(int(times) * number_in(each)), row.link, ROUNDING if left else "")
