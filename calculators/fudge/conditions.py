"""Wounds, distractions, and the penalties that they and the conditions put on a roll."""

from typing import Annotated

from calculators.fudge.checks import RELATIVE, Check
from calculators.fudge.levels import FAIR, LADDER, Bonus, Count, Die, Level
from tableside.kit import From, Modifier, Pick, Range, Result, Row, Step, Total, Tray, calculator, percent, table

WOUNDS = "fudge/conditions#wounds"
DISTRACTIONS = "fudge/conditions#distractions"

Conditions = Annotated[tuple[str, ...], Pick("fudge/conditions", hint="All actions")]
Wound = Annotated[str | None, Pick("fudge/wounds", where={"Can act": "yes"})]
Armour = Annotated[Bonus, From("defender", "armour")]


def hindrances(conditions: tuple[str, ...], wound: str | None, distraction: int, restrictions: int) -> list[Step]:
    return [
        *(table("fudge/conditions")[name].step("All actions", ruling="fudge/conditions") for name in conditions),
        *([table("fudge/wounds")[wound].step("Penalty", ruling="fudge/damage")] if wound else []),
        Step("Distraction Penalty", Modifier(-distraction), DISTRACTIONS),
        Step("Restrictions", Modifier(-restrictions), "fudge/conditions#restrictions"),
    ]


def damage_of(degree: int, offence: int, armour: int, bonuses: list[Step]) -> Total:
    return Total(
        "Damage",
        [
            Step("Relative Degree", degree, RELATIVE),
            Step("Offensive factors", Modifier(offence), WOUNDS),
            *bonuses,
            Step("Defensive factors", Modifier(-armour), WOUNDS),
        ],
    )


def wound_for(damage: int) -> Row:
    return table("fudge/wounds").roll(damage, "Damage")


def wound_text(row: Row) -> str:
    return f"{row.name} ({row['Penalty']})" if row.number("Penalty") else row.name


def wound_step(row: Row) -> Step:
    return Step("Wound, by the parent game's bands", row.name, row.link, "fudge/damage")


@calculator
def wound(
    degree: Count = 1,
    offence: Annotated[Bonus, From("attacker", "offence")] = 0,
    armour: Armour = 0,
    modifier: Annotated[Bonus, Tray("damage")] = 0,
) -> Result:
    """Wound (from the parent game)

    Args:
        degree: Relative Degree.
        offence: Offensive factors. Weapon, Strength, Scale.
        armour: Defensive factors. Armour, toughness, Scale.
        modifier: Damage modifier. Charge, burst and so on.

    Returns:
        wound: Wound.
    """
    damage = damage_of(degree, offence, armour, [Step("Damage modifier", Modifier(modifier))])
    row = wound_for(damage.value)
    values = {"wound": row.name, "damage": damage, "penalty": Modifier(row.number("Penalty"))}
    return Result(values, [damage, wound_step(row)], f"{wound_text(row)}: {damage.value} damage")


@calculator
def distraction(
    will: Annotated[Level, From("character", "will")] = FAIR,
    new: Annotated[int, Range(1, 99)] = 1,
    penalty: Count = 0,
    roll: Die = None,
) -> Result:
    """Distraction check

    Args:
        new: New distractions.
        penalty: Penalty so far.
        roll: Roll (4dF).

    Returns:
        penalty: Distraction Penalty.
        chance: Chance that it grows.
    """
    steps = [
        LADDER.step("Will", will, DISTRACTIONS),
        Step("New distractions", Modifier(-new), DISTRACTIONS, "fudge/distractions"),
    ]
    check = Check("Total, which must be 0 or more", steps, roll)
    chance = 1 - check.chance(0)
    if roll is None:
        answer = f"{percent(chance)} that the Distraction Penalty grows to {penalty + 1}"
        return Result({"penalty": None, "chance": chance}, [check.total], answer)
    now = penalty + int(chance)
    answer = f"Distraction Penalty {'grows to' if chance else 'stays at'} {now}"
    return Result({"penalty": now, "chance": None}, [check.total], answer)
