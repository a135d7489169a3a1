"""A d100 test, and the fumble that it may bring."""

import re
from fractions import Fraction
from typing import NamedTuple

from calculators.tomhammer.common import choice, shown
from calculators.tomhammer.fumbles import fumble_row, fumble_step
from tableside.kit import Row, Step


class Check(NamedTuple):
    """A d100 test, with its roll or waiting for it."""

    target: int
    roll: int | None
    fumble_table: str = ""
    jams_from: int = 101
    """From this roll up, the weapon fails whatever the target."""

    def __str__(self) -> str:
        return f"{shown(self.roll or 0)} against {self.target}"

    @property
    def passing(self) -> range:
        """The rolls that pass."""
        return range(1, min(self.target + 1, self.jams_from))

    @property
    def passed(self) -> bool | None:
        return None if self.roll is None else self.roll in self.passing

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.passing), 100)

    @property
    def jammed(self) -> bool:
        return self.roll is not None and self.roll >= self.jams_from

    @property
    def fumble(self) -> Row | None:
        result = None if self.roll is None or self.passed else self._fumble_on(self.roll)
        return fumble_row(self.fumble_table, result) if result else None

    @property
    def fumble_chance(self) -> Fraction:
        return Fraction(len([roll for roll in range(len(self.passing) + 1, 101) if self._fumble_on(roll)]), 100)

    def _fumble_on(self, failed: int) -> int | None:
        """The result to look up in the fumble table, if this failed roll is a fumble. A gun's 00 is a misfire."""
        if self.fumble_table == "Gunpowder":
            in_range = failed >= fails_from(fumble_row("Gunpowder", 100), "d100")
            if failed >= self.jams_from or (in_range and choice("misfire") == "all guns"):
                return 100
        return failed if failed % 11 == 0 or failed == 100 else None

    @property
    def fumble_step(self) -> Step | None:
        return fumble_step(self.fumble) if self.fumble else None

    @property
    def miss(self) -> str:
        """The sentence for an attack roll that failed."""
        if fumble := self.fumble:
            return f"Fumble: {fumble['Fumble'].lower()}. {fumble['Effect']}"
        return f"{'Malfunction' if self.jammed else 'Miss'}: {self}."


def fails_from(row: Row, column: str) -> int:
    """The low end of the range in a cell such as `Misfires on 91-00`, or 101 when it has none."""
    found = re.search(r"(\d+)-00", row[column])
    return int(found[1]) if found else 101
