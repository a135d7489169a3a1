"""Each hand's level in two-weapon combat."""

from typing import Annotated, Literal

from calculators.fudge.abilities import attacks_covered
from calculators.fudge.defence import LIMITS, PARRY, PARRYING
from calculators.fudge.exchange import move_notes
from calculators.fudge.levels import FAIR, LADDER, Level, MaybeLevel, key_number, plural, situation
from tableside.kit import Forbidden, From, Modifier, Result, Step, Total, calculator, ruling

SKILL, BOTH = "fudge/two-weapons#two-weapon-skill", "fudge/two-weapons#parrying-with-both"
ROLES = {
    "normal": ("attacks", "parries"),
    "swapped": ("parries", "attacks"),
    "double": ("attacks", "attacks"),
    "two-foes": ("attacks", "attacks"),
    "both-parry": ("parries", "parries"),
}


@calculator
def two_weapon(
    two_weapon: Annotated[MaybeLevel, From("character", "two_weapon")] = FAIR,
    mode: Literal["normal", "swapped", "double", "two-foes", "both-parry"] = "normal",
    primary: Annotated[Level, From("character", "weapon_skill")] = FAIR,
    secondary: Annotated[Level, From("character", "second_weapon")] = FAIR,
) -> Result:
    """Two-weapon combat

    Args:
        two_weapon: Two-weapon skill.
        mode: Mode. Normal: the primary attacks and the secondary parries.
        primary: Primary weapon.
        secondary: Secondary weapon.

    Returns:
        primary: Primary.
        secondary: Secondary.
        parry: Both parries as one.
        parries: Attacks parried.
    """
    if two_weapon is None:
        raise Forbidden("Two-weapon combat cannot be used untrained.", "fudge/specializations#learning-and-using-one")
    both = [situation("Two weapons at two foes").step("Attack")] * (mode == "two-foes")
    extra = [situation("Second Strike").step("Attack", ruling="fudge/second-strike")] * (mode in ("double", "two-foes"))
    off_hand = situation("Off hand").step("Defence" if ROLES[mode][1] == "parries" else "Attack")
    hands = [
        Total("Primary", [*_effective(two_weapon, primary), *both], LADDER.show),
        Total("Secondary", [*_effective(two_weapon, secondary), off_hand, *extra, *both], LADDER.show),
    ]
    words = [LADDER.word(hand.value) for hand in hands]
    count = parries_with_two(two_weapon, primary, secondary, mode) if "parries" in ROLES[mode] else None
    values: dict[str, object] = {"primary": words[0], "secondary": words[1], "parry": None, "parries": count}
    notes = ["Two-weapon skill should be no higher than either weapon's."] * (two_weapon > min(primary, secondary))
    if mode != "both-parry":
        roles = [
            f"{role} at {word}" if count or role == "attacks" else "cannot parry"
            for role, word in zip(ROLES[mode], words, strict=True)
        ]
        answer = f"Primary {roles[0]}, secondary {roles[1]}"
        notes += [cannot_parry().reason] * (count == 0) + move_notes(tuple(step.label for step in extra))
        return Result(values, hands, answer, notes=notes, rulings=[LIMITS] * (count is not None))
    if not count:
        raise cannot_parry()
    parry = _combined(*sorted((hand.value for hand in hands), reverse=True))
    values |= {"parry": LADDER.word(parry.value), "parries": 2 * count}
    answer = f"Parry {plural(count, 'attack')} at {values['parry']}, or {2 * count} at {words[0]} and {words[1]}"
    return Result(values, [*hands, parry], answer, notes=notes, rulings=[LIMITS])


def parries_with_two(two_weapon: int, primary: int, secondary: int, mode: str) -> int:
    """The attacks that a mode parries, before any doubling: none if a parrying weapon lacks the skill."""
    weapons = zip((primary, secondary), ROLES[mode], strict=True)
    levels = [Total("", _effective(two_weapon, skill)).value for skill, role in weapons if role == "parries"]
    return attacks_covered(PARRY, max(levels)) if min(levels) >= key_number("Lowest parry skill") else 0


def cannot_parry() -> Forbidden:
    lowest = LADDER.word(key_number("Lowest parry skill"))
    return Forbidden(f"Parrying needs {lowest} skill, before the off-hand penalty.", PARRYING, LIMITS)


def _effective(two_weapon: int, weapon: int) -> list[Step]:
    average = (two_weapon + weapon) // 2
    cap = min(two_weapon, weapon)
    steps = [LADDER.step(f"Average of {LADDER.word(two_weapon)} and {LADDER.word(weapon)}", average, SKILL)]
    capped = Step(f"At most {LADDER.word(cap)}", Modifier(cap - average), SKILL, "fudge/two-weapon")
    return steps + [capped] * (average > cap)


def _combined(better: int, weaker: int) -> Total:
    counts = weaker >= 0 or ruling("fudge/both-parry").choice == "always"
    second = Step("Weaker parry", Modifier(weaker) if counts else "not counted", BOTH, "fudge/both-parry")
    return Total("Both parries", [LADDER.step("Better parry", better, BOTH), second], LADDER.show)
