"""The ladder, the look-ups in tables, and the fields that most forms share."""

import re
from math import ceil, floor
from typing import Annotated, Literal

from calculators.fudge.names import AT_ATTACKER
from tableside.kit import From, Ladder, Pick, Range, Roll, Row, Stands, Step, ruling, table

LADDER = Ladder("fudge/ladder")
FAIR = 0
_NUMBER = re.compile(r"[+-]?\d+")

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

# What a special effect needs to know, in the melee form and in its own.
Agility = Annotated[Level, From("defender", "agility")]
Strength = Annotated[Level, From("defender", "strength")]
Will = Annotated[Level, From("defender", "will")]
Health = Annotated[Level, From("defender", "health")]
Footing = Annotated[str | None, Pick("fudge/bash", where={"Group": "footing"}, hint="Modifier")]
Charging = Annotated[bool, Stands("fudge/bash", AT_ATTACKER)]
AttackerWeight = Annotated[Weight, From("attacker", "weight")]
TargetWeight = Annotated[Weight, From("defender", "weight")]
Technique = Literal["Shield bash", "Smashing blow"] | None


def key_number(name: str) -> int:
    """A value of the key numbers table, whether it is written as a number or a level."""
    return LADDER.value(table("fudge/numbers")[name]["Value"])


def number_in(cell: str) -> int:
    """The number in a cell such as `50 kg` or `Agility + 2`."""
    found = _NUMBER.search(cell.replace(" ", ""))
    return int(found[0]) if found else 0


def row_for(name: str, level: int) -> Row:
    """The row of the nearest level, in a table whose rows start with one."""
    return min(table(name), key=lambda row: abs(LADDER.value(row.name.split()[0]) - level))


def phases_of(agility: int) -> list[int]:
    return [int(phase) for phase in row_for("fudge/phases", agility)["Action phases"].split("/")]


def flee_phase(declared: int) -> int:
    """The phase on which a fighter sets off: halfway between the phase on which they turn and phase 1."""
    halfway = (declared + 1) / 2
    return ceil(halfway) if ruling("fudge/flee-phase").choice == "up" else floor(halfway)


def attacks_covered(defence: str, level: int) -> int:
    """How many attacks one parry or dodge can meet, at this level of weapon skill or Agility."""
    return max(0, level + number_in(table("fudge/defences")[defence]["Attacks covered"]))


def base_defence(agility: int) -> list[Step]:
    row = table("fudge/defences")["Base defence"]
    return [LADDER.step("Agility", agility, "fudge/defence#base-defence"), row.step("Modifier")]


def wound_for(damage: int) -> Row:
    return table("fudge/wounds").roll(damage, "Damage")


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
