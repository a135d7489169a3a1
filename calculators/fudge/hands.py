"""The level of each weapon when a fighter uses two."""

from collections.abc import Sequence

from calculators.fudge.checks import not_counted
from calculators.fudge.levels import LADDER, attacks_covered, key_number, situation
from calculators.fudge.names import LIMITS, OFF_HAND, PARRY, PARRYING
from tableside.kit import Forbidden, Modifier, Step, Total, ruling

SKILL, BOTH = "fudge/two-weapons#two-weapon-skill", "fudge/two-weapons#parrying-with-both"


def hand_steps(two_weapon: int | None, weapon_skill: int, label: str = "Weapon skill", rule: str = "") -> list[Step]:
    """A weapon's level, before any penalty for the off hand. With no `two_weapon` skill in use, it is the plain one."""
    if two_weapon is None:
        return [LADDER.step(label, weapon_skill, rule)]
    average, cap = (two_weapon + weapon_skill) // 2, min(two_weapon, weapon_skill)
    steps = [LADDER.step(f"Average of {LADDER.word(two_weapon)} and {LADDER.word(weapon_skill)}", average, SKILL)]
    if average > cap:
        steps.append(Step(f"At most {LADDER.word(cap)}", Modifier(cap - average), SKILL, "fudge/two-weapon"))
    return steps


def hand_level(two_weapon: int | None, weapon_skill: int) -> int:
    return Total("", hand_steps(two_weapon, weapon_skill)).value


def parries_with(levels: Sequence[int]) -> int:
    """The attacks that weapons of these levels parry, before any doubling: none if one of them lacks the skill."""
    return attacks_covered(PARRY, max(levels)) if min(levels) >= key_number("Lowest parry skill") else 0


def cannot_parry() -> Forbidden:
    lowest = LADDER.word(key_number("Lowest parry skill"))
    return Forbidden(f"Parrying needs {lowest} skill, before the off-hand penalty.", PARRYING, LIMITS)


def added_parries(two_weapon: int, primary: int, secondary: int) -> list[Step]:
    """The level of one parry made with both weapons."""
    off_hand = hand_level(two_weapon, secondary) + situation(OFF_HAND).number("Defence")
    weaker, better = sorted((hand_level(two_weapon, primary), off_hand))
    second = Step(f"Weaker parry, {LADDER.word(weaker)}", Modifier(weaker), BOTH, "fudge/both-parry")
    choice = ruling("fudge/both-parry").choice
    if choice == "at least one" and weaker < 1:
        second = Step(f"{second.label}, adds at least", Modifier(1), BOTH, "fudge/both-parry")
    elif choice == "if it helps" and weaker < 0:
        second = not_counted(second)
    return [LADDER.step("Better parry", better, BOTH), second]
