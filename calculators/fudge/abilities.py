"""What a fighter's traits give them: Combat Reflexes, phases, movement and defences."""

from typing import Annotated

from calculators.fudge import levels
from calculators.fudge.levels import FAIR, LADDER, Level, MaybeLevel, key_number, metres_and_feet, row_for
from tableside.kit import From, Grid, Next, Range, Result, Step, Total, calculator, table

REFLEXES = "fudge/abilities#combat-reflexes"
Will = Annotated[Level, From("character", "will")]
Perception = Annotated[Level, From("character", "perception")]


def average_of(will: int, perception: int) -> int:
    """The printed grid's cell, or the average rounded down for a level that is off the grid."""
    grid, column = table("fudge/averages"), LADDER.word(perception)
    row = grid.get(LADDER.word(will)) if will in LADDER.levels else None
    return LADDER.value(row[column]) if row and column in grid.columns else (will + perception) // 2


def reflexes_of(will: int, perception: int) -> int:
    return row_for("fudge/reflexes", average_of(will, perception)).number("Combat Reflexes")


@calculator(grid=Grid("fudge/averages", rows="will", columns="perception"))
def reflexes(will: Will = FAIR, perception: Perception = FAIR) -> Result:
    """Combat Reflexes

    Returns:
        average: Average.
        reflexes: Combat Reflexes.
    """
    average = average_of(will, perception)
    word, count, row = LADDER.word(average), reflexes_of(will, perception), row_for("fudge/reflexes", average)
    label = f"Average of {LADDER.word(will)} and {LADDER.word(perception)}"
    steps = [
        LADDER.step(label, average, "table:fudge/averages", "fudge/averages"),
        Step("Combat Reflexes", count, row.link, "" if row.name == word else "fudge/table-ends"),
    ]
    return Result(
        {"average": word, "reflexes": count},
        steps,
        f"Combat Reflexes {count} (average {word})",
        next=[Next(phases, "Find the phases", will=will, perception=perception, reflexes=None)],
        said=("average", "reflexes"),
    )


@calculator
def phases(
    agility: Annotated[Level, From("character", "agility")] = FAIR,
    will: Will = FAIR,
    perception: Perception = FAIR,
    reflexes: Annotated[int | None, Range(1, 9)] = None,
    *,
    weapon_skill: Annotated[MaybeLevel, From("character", "weapon_skill")] = None,
) -> Result:
    """Phases, movement and defence

    Args:
        reflexes: Combat Reflexes. Blank: from Will and Perception.
        weapon_skill: Weapon skill. For the number of parries.

    Returns:
        primary: Primary phases.
        secondary: Secondary phases.
        defence: Base defence.
        dodges: Attacks dodged.
        parries: Attacks parried.
    """
    count = reflexes or reflexes_of(will, perception)
    all_phases, movement = levels.phases_of(agility), row_for("fudge/movement", agility)
    primary, secondary, rate = all_phases[:count], all_phases[count:], movement.number("Metres")
    paces = {row.name: rate * row.decimal("Times Movement Rate") for row in table("fudge/paces")}
    defence, flight = Total("Defence", levels.base_defence(agility), LADDER.show), levels.flee_phase(all_phases[0])
    actions = table("fudge/full-actions")
    steps: list[Step | Total] = [
        Step("Phases", _listed(all_phases), row_for("fudge/phases", agility).link),
        Step("Combat Reflexes", count, REFLEXES),
        *(Step(row.name, metres_and_feet(paces[row.name]), row.link) for row in table("fudge/paces")),
        Step("Charge strikes on phase", key_number("Charge phase"), actions["Charge"].link),
        Step("Fleeing starts on phase", flight, actions["Turn and flee"].link, "fudge/flee-phase"),
        defence,
    ]
    values = {
        "primary": primary,
        "secondary": secondary,
        "defence": LADDER.word(defence.value),
        "dodges": levels.attacks_covered("Dodge", agility),
        "parries": None if weapon_skill is None else levels.attacks_covered("Parry", weapon_skill),
        "reflexes": count,
        "movement": rate,
        "run": paces["Run"],
        "close": paces["Close to Engage"],
        "flee_phase": flight,
    }
    later = f"; Secondary on {_listed(secondary)}" if secondary else ""
    return Result(
        values, steps, f"Primary on {_listed(primary)}{later}. Moves {rate} m.", said=("primary", "secondary")
    )


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))
