"""Looking up a fumble by its failed double."""

import re
from typing import Annotated, Literal

from calculators.tomhammer.common import counted, rows, ruling_id
from calculators.tomhammer.fields import Small
from tableside.kit import From, Modifier, Result, Row, Step, Total, calculator

FumbleTable = Literal["Melee", "Missile", "Gunpowder", "Thrown", "Parry", "Natural", "Dodge"]
Double = Literal["11", "22", "33", "44", "55", "66", "77", "88", "99", "00"]


def fumble_row(table: str, roll: Double | int) -> Row:
    return rows(f"fumbles-{table.lower()}").roll(roll)


def fumble_does(row: Row) -> set[str]:
    """The parts of a fumble that the fight applies by itself, such as `prone` or `no attacks`."""
    return set(filter(None, row["Applies"].split(", ")))


def injury_of(row: Row) -> tuple[int, str] | None:
    """How long an injury lasts before TB is taken off, and in what unit."""
    found = re.search(r"(\d+) (\w+)s less TB", row["Effect"])
    return (int(found[1]), found[2]) if found else None


def fumble_step(row: Row) -> Step:
    return Step(f"Fumble {row['d100']}", row["Fumble"].lower(), row.link)


@calculator
def fumble(
    table: FumbleTable = "Melee", roll: Double = "11", tb: Annotated[Small | None, From("fumbler", "tb")] = None
) -> Result:
    """Fumble.

    Args:
        table: Table
        roll: The failed double
        tb: TB. For how long an injury lasts.

    Returns:
        lasts: Injury lasts
    """
    row = fumble_row(table, roll)
    steps: list[Step | Total] = [fumble_step(row)]
    lasts = None
    if tb is not None and (injury := injury_of(row)):
        full, unit = injury
        parts = [Step("Injury", full, row.link, ruling_id("injuries")), Step("TB", Modifier(-min(tb, full)))]
        length = Total(f"Length in {unit}s", parts)
        steps.append(length)
        lasts = counted(length.value, unit)
    return Result({"fumble": row["Fumble"], "lasts": lasts}, steps, f"{row['Fumble']}. {row['Effect']}")
