"""Attacking and parrying with two weapons."""

from dataclasses import replace
from typing import Annotated, Literal

from calculators.fudge.attackers import opening_note
from calculators.fudge.hands import added_parries, cannot_parry, hand_level, hand_steps, parries_with
from calculators.fudge.levels import FAIR, LADDER, Level, MaybeLevel, counted, situation
from calculators.fudge.melee import melee
from calculators.fudge.names import LEARNING, LIMITS, OFF_HAND, SECOND_STRIKE, TWO_FOES
from tableside.kit import Forbidden, From, Next, Result, Total, Words, calculator

ATTACKS, PARRIES = "attacks", "parries"
ROLES = {
    "normal": (ATTACKS, PARRIES),
    "swapped": (PARRIES, ATTACKS),
    "double": (ATTACKS, ATTACKS),
    "two-foes": (ATTACKS, ATTACKS),
    "both-parry": (PARRIES, PARRIES),
}
"""What the primary and the secondary weapon do in each mode."""

Mode = Annotated[
    Literal["normal", "swapped", "double", "two-foes", "both-parry"], Words({"both-parry": "parry with both"})
]


@calculator
def two_weapon(
    two_weapon: Annotated[MaybeLevel, From("character", "two_weapon")] = FAIR,
    mode: Mode = "normal",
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
        raise Forbidden("Two-weapon combat cannot be used untrained.", LEARNING)
    hands = _hands(two_weapon, primary, secondary, mode)
    parrying = [skill for skill, role in zip((primary, secondary), ROLES[mode], strict=True) if role == PARRIES]
    parries = parries_with([hand_level(two_weapon, skill) for skill in parrying]) if parrying else None
    if mode == "both-parry":
        if not parries:
            raise cannot_parry()
        added = Total("Both parries", added_parries(two_weapon, primary, secondary), LADDER.show)
        result = _describe_both_parrying(hands, added, parries)
    else:
        skills = {"skill": primary, "two_weapon": two_weapon, "second_weapon": secondary}
        result = replace(_describe_roles(hands, mode, parries), next=_attacks(mode, skills))
    if two_weapon > min(primary, secondary):
        return replace(result, notes=["Two-weapon skill should be no higher than either weapon's.", *result.notes])
    return result


def _moves(mode: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The rows of the modifiers table that apply to the primary and to the secondary weapon."""
    if mode == "two-foes":
        return (TWO_FOES,), (OFF_HAND, SECOND_STRIKE, TWO_FOES)
    if mode == "double":
        return (), (OFF_HAND, SECOND_STRIKE)
    return (), (OFF_HAND,)


def _hands(two_weapon: int, primary: int, secondary: int, mode: str) -> list[Total]:
    hands = []
    for name, skill, role, moves in zip(
        ("Primary", "Secondary"), (primary, secondary), ROLES[mode], _moves(mode), strict=True
    ):
        modifiers = [situation(move).step("Attack" if role == ATTACKS else "Defence") for move in moves]
        hands.append(Total(name, [*hand_steps(two_weapon, skill), *modifiers], LADDER.show))
    return hands


def _attacks(mode: str, skills: dict[str, int]) -> list[Next]:
    """A way on to the melee form for each weapon that attacks."""
    return [
        Next(melee, f"Attack with the {hand}", moves=moves, **skills)
        for hand, role, moves in zip(("primary", "secondary"), ROLES[mode], _moves(mode), strict=True)
        if role == ATTACKS
    ]


def _describe_both_parrying(hands: list[Total], added: Total, parries: int) -> Result:
    primary, secondary, together = (LADDER.word(total.value) for total in (*hands, added))
    values = {"primary": primary, "secondary": secondary, "parry": together, "parries": 2 * parries}
    answer = f"Parry {counted(parries, 'attack')} at {together}, or {2 * parries} at {primary} and {secondary}"
    return Result(values, [*hands, added], answer, rulings=[LIMITS], said=tuple(values))


def _describe_roles(hands: list[Total], mode: str, parries: int | None) -> Result:
    """`parries` is None in a mode in which both weapons attack."""
    levels = [LADDER.word(hand.value) for hand in hands]
    primary, secondary = (
        "cannot parry" if role == PARRIES and not parries else f"{role} at {level}"
        for role, level in zip(ROLES[mode], levels, strict=True)
    )
    notes = []
    if parries is None:
        notes.append(opening_note())
    elif parries == 0:
        notes.append(cannot_parry().reason)
    return Result(
        {"primary": levels[0], "secondary": levels[1], "parry": None, "parries": parries},
        hands,
        f"Primary {primary}, secondary {secondary}",
        notes=notes,
        rulings=["fudge/second-strike" if parries is None else LIMITS],
        said=("primary", "secondary"),
    )
