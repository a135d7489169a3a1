"""Levels that are words at the table and whole numbers in the sums."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from tableside.kit.errors import TableError
from tableside.kit.results import Step
from tableside.kit.tables import Table, table
from tableside.kit.text import DASHES, fold, nearest, number, quoted


@dataclass(frozen=True)
class Ladder:
    """A table of words (first column) and their values (second). `Annotated[int, ladder]` is a field of levels."""

    table: str

    @property
    def levels(self) -> Mapping[int, str]:
        """The words by value, lowest first."""
        return _levels(table(self.table))

    def word(self, value: int) -> str:
        """The level's word. Past either end, the last word and the distance: `Terrible-1`."""
        levels = self.levels
        if value in levels:
            return levels[value]
        closest = min(levels, key=lambda level: abs(level - value))
        return levels[closest] + (f"{value - closest:+d}" if value != closest else "")

    def value(self, word: str) -> int:
        """The value of `Good`, `Terrible-1` or `+2`."""
        return _value(table(self.table), word)

    def show(self, value: float) -> str:
        """A level as the steps show it: `Good (+1)`."""
        return f"{self.word(int(value))} ({int(value):+d})".replace("(+0)", "(0)")

    def step(self, label: str, value: int, rule: str = "", ruling: str = "") -> Step:
        return Step(label, value, rule, ruling, shown=self.show(value))


@lru_cache(maxsize=16)
def _levels(rows: Table) -> Mapping[int, str]:
    return dict(sorted((row.number(rows.columns[1]), row.name) for row in rows))


@lru_cache(maxsize=256)
def _value(rows: Table, word: str) -> int:
    if isinstance(value := number(word), int):
        return value
    levels = _levels(rows)
    offset = re.search(r"[+-]\d{1,3}$", word.translate(DASHES).replace(" ", ""))
    name = fold(word).removesuffix(offset[0][1:]) if offset else fold(word)
    for level, known in levels.items():
        if fold(known) == name:
            return level + (int(offset[0]) if offset else 0)
    raise TableError(f"{quoted(word)} is not a level.{nearest(word, levels.values())}")
