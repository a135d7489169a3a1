"""The ranges in a roll column: `3`, `4-6`, `9+`, `96-00`, `-2 or less`, `1, 3, 5`."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tableside.kit.text import DASHES, number, plain

_NUMBER = r"(?:nat(?:ural)?)?([+-]?\d{1,12})(?:\.0+)?%?"
_UP = "more|higher|above|greater|over|up|better"
_DOWN = "less|lower|below|fewer|under|down|worse"
_RANGE = (
    r"(?a)"
    rf"(?:(<=|=<|[≤≦⩽]|upto|atmost)|(<|under|below|lessthan)|(>=|=>|[≥≧⩾]|atleast)|(>|over|above|morethan|greaterthan))?"
    rf"{_NUMBER}(?:(?:-|to|through|thru|\.\.\.?|~){_NUMBER})?"
    rf"(?:(\+|(?:or|and|&)(?:{_UP}))|(-|(?:or|and|&)(?:{_DOWN})))?"
)
"""Slow to compile, so that is left until a cell needs it."""
_LIST = re.compile(r"[,;](?:or|and)?|(?:or|and|&)(?=[+-]?\d)")
_SIMPLE = re.compile(r"([1-9][0-9]{0,11})(?:-([1-9][0-9]{0,11}))?")
"""Most cells are this, and need none of the tidying."""
_MAX_LENGTH = 500


class Span(NamedTuple):
    """Whole numbers from `low` to `high`, both included. None is an open end."""

    low: int | None
    high: int | None

    def holds(self, value: float) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


Spans = tuple[tuple[Span, ...], ...]
"""For each row of a table, the results that select it."""


@dataclass(frozen=True)
class RollColumn:
    """A run of rolls in a table."""

    column: int
    dice: str
    """Empty when nothing says which they are."""
    lookup_only: bool = False
    """Something is added to the roll, so rows may lie past the dice's ends."""
    spans: Spans = ()
    """The results that select each row."""
    zero: int | None = None
    """What a typed nought stands for, where the dice settle it."""
    across: bool = False
    """The rolls are the headers from `column` on, and `spans` select those columns."""
    second: "RollColumn | None" = None
    """Another roll, which picks among the rows that this one selects, or among the columns."""
    as_list: bool = False
    """The table is shown as a numbered list."""

    def to_data(self) -> dict[str, Any]:
        return vars(self) | {"second": self.second and self.second.to_data()}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "RollColumn":
        second = cls.from_data(data["second"]) if data["second"] else None
        return replace(cls(**data), spans=spans_from(data["spans"]), second=second)


def spans_from(data: list[list[list[int | None]]]) -> Spans:
    return tuple(tuple(Span(*span) for span in row) for row in data)


def holding(spans: Spans, result: float) -> list[int]:
    """The positions of the rows that a result selects. In a sound roll table there is one."""
    return sorted({at for at, ranges in enumerate(spans) for span in ranges if span.holds(result)})


def zero_face(low: int, high: int) -> int | None:
    """What noughts stand for on dice that roll `low` to `high`: a ten-sided die shows its 10 as 0.

    None for dice that show no nought.
    """
    if low <= 0:
        return 0
    return high if low == 1 and high in (10, 100, 1000) else None


def read_result(typed: str, spans: Spans, zero: int | None = None) -> int | None:
    """The result that a reader means, who types what the dice show. None when it is not a whole number.

    `zero` is the dice's `zero_face`. Without one, `00` is 100 and `000` is 1000 if a row takes that.
    """
    result = number(typed)
    if not isinstance(result, int):
        return None
    meant = _value(typed.strip(), zero) if typed.strip().isdigit() else result
    return meant if holding(spans, meant) else result


def parse_spans(cell: str, zero: int | None = None) -> tuple[Span, ...]:
    """The ranges in a cell; none when it is not a range.

    As on the dice, `00` is 100 and `000` is 1000. With `zero` given, every run of zeros stands for that number.
    """
    if len(cell) > _MAX_LENGTH or cell.isalpha():
        return ()
    if simple := _SIMPLE.fullmatch(cell):
        ends = int(simple[1]), int(simple[2] or simple[1])
        return (Span(min(ends), max(ends)),)
    # An apostrophe or ="..." is how people stop a spreadsheet from making a date of a range.
    text = unicodedata.normalize("NFKC", plain(cell)).translate(DASHES).lower().strip("'\"=*†‡").removesuffix(".")
    text = re.sub(r"\(([+-]\d+)\)|±(0)\b", r"\1\2", text)
    if re.search(r"\d\s+\d", text):
        return ()
    spans: list[Span] = []
    for part in _LIST.split("".join(text.split())):
        match = re.fullmatch(_RANGE, re.sub(r"^([1-9]\d*|0+[1-9]\d*)--", r"\1-", part))
        found = _spans(match, zero) if match else ()
        if not found:
            return ()
        spans += found
    return tuple(spans)


def _spans(match: re.Match[str], zero: int | None) -> tuple[Span, ...]:
    at_most, below, at_least, above, first, second, or_more, or_less = match.groups()
    start, end = _value(first, zero), _value(second or first, zero)
    if at_most or below or at_least or above:
        if second or or_more or or_less:
            return ()
        return (Span(None, start - bool(below)) if at_most or below else Span(start + bool(above), None),)
    if start > end > 0 and not first.strip("0") and not (or_more or or_less):
        # In a table that runs from 00 to 99, the first row has the lowest rolls and the highest.
        return Span(1, end), Span(start, start)
    return (Span(None if or_less else min(start, end), None if or_more else max(start, end)),)


def _value(digits: str, zero: int | None) -> int:
    if digits.strip("0"):
        return int(digits)
    return {"00": 100, "000": 1000}.get(digits, 0) if zero is None else zero
