"""The ladder, the tables that are read by level, and the fields that most forms share."""

import re
from typing import Annotated

from tableside.kit import Ladder, Pick, Range, Roll, Row, table

LADDER = Ladder("fudge/ladder")
FAIR = 0

Level = Annotated[int, LADDER]
MaybeLevel = Annotated[int | None, LADDER]
Die = Annotated[int | None, Roll("4dF")]
Bonus = Annotated[int, Range(-99, 99)]
Count = Annotated[int, Range(0, 99)]
Shield = Annotated[str | None, Pick("fudge/shields")]
Weight = Annotated[float | None, Range(0, step=10)]
WeaponKind = Annotated[str | None, Pick("fudge/weapons")]
Sights = Annotated[str | None, Pick("fudge/aim", where={"Group": "sights"}, hint="Attack")]
SprayMode = Annotated[str, Pick("fudge/fire-modes", where={"Target": "area"})]
AttackMethod = Annotated[str, Pick("fudge/methods", where={"Melee attack": "yes"})]


def key_number(name: str) -> int:
    """A value of the key numbers table, whether it is written as a number or a level."""
    return LADDER.value(table("fudge/numbers")[name]["Value"])


def number_in(cell: str) -> int:
    """The number in a cell such as `50 kg` or `Agility + 2`."""
    found = re.search(r"[+-]?\d+", cell.replace(" ", ""))
    return int(found[0]) if found else 0


def row_for(name: str, level: int) -> Row:
    """The row of the nearest level, in a table whose rows start with one."""
    return min(table(name), key=lambda row: abs(LADDER.value(row.name.split()[0]) - level))


def situation(name: str) -> Row:
    """A row of the modifiers that come from actions and moves, such as `Off hand`."""
    return table("fudge/modifiers")[name]


def counts_as(kind: str, what: str) -> bool:
    """Whether a kind of weapon is what a rule asks for, such as a `gun` or a `bow`."""
    return what in table("fudge/weapons")[kind]["Counts as"].split(" / ")


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def metres_and_feet(metres: float) -> str:
    return f"{metres:g} m ({metres * key_number('Feet in a metre'):g} ft)"
