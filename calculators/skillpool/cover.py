"""What range and cover do to a shot."""

import math
from typing import Annotated

from calculators.skillpool.checks import FULL, Percent
from tableside.kit import Modifier, Result, Row, Stands, Step, calculator, ruling, table

COVER = "skillpool/cover"
FULL_COVER = "skillpool/cover#full-cover"
HIT_TRAIT = "Hitting someone in full cover takes a special trait."
FIRE_TRAIT = "Shooting out of full cover takes a special trait."


@calculator
def cover(cover: Annotated[Percent, Stands(COVER, read="Cover")] = 0) -> Result:
    """Cover

    Args:
        cover: Cover %
    Returns:
        difficulty: Difficulty to hit
        bonus: Cover bonus
        penalty: Own attack
    """
    columns = {"difficulty": "Difficulty to hit", "bonus": "Cover bonus", "penalty": "Own attack"}
    steps = {name: cover_step(cover, column, f"{column} at") for name, column in columns.items()}
    values = {name: step.amount for name, step in steps.items()}
    return Result(
        values,
        list(steps.values()),
        f"Difficulty to hit {values['difficulty']}, cover bonus {values['bonus']}, own shots {values['penalty']}",
        notes=[HIT_TRAIT, FIRE_TRAIT] if cover == FULL else [],
        rulings=["skillpool/cover-rows"] if values["bonus"] or values["penalty"] else [],
        said=tuple(values),
    )


def cover_row(percent: float) -> Row | None:
    reached = [row for row in table(COVER) if row.decimal("Cover") <= percent]
    return max(reached, key=lambda row: row.decimal("Cover"), default=None)


def cover_step(percent: float, column: str, label: str) -> Step:
    row = cover_row(percent)
    between = "" if percent == (row.decimal("Cover") if row else 0) else "skillpool/cover-between"
    if row is None:
        return Step(f"{label} {percent:g}%", Modifier(0), "table:skillpool/cover", between)
    return row.step(column, f"{label} {row.name}", between)


def range_step(kind: str, metres: float) -> Step:
    row = table("skillpool/range")[kind]
    length = row.decimal("For every (metres)")
    steps = metres / length
    whole = math.ceil(steps) if ruling("skillpool/range").choice == "up" else math.floor(steps)
    rounded = "" if whole == steps else "skillpool/range"
    return Step(f"{kind} at {metres:g} m", Modifier(whole * row.number("Difficulty")), row.link, rounded)
