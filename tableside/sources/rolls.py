"""Roll columns: finding one, and proving that every roll selects exactly one row."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import inf
from typing import Literal, NamedTuple

from tableside.kit.distribution import Dice
from tableside.kit.errors import DiceError
from tableside.kit.notation import dice
from tableside.kit.ranges import Span, parse_spans
from tableside.kit.text import DASHES, quoted
from tableside.sources.dates import DAY_COUNT, refuse_date
from tableside.sources.faults import Faults
from tableside.sources.model import RollColumn
from tableside.sources.rollheaders import digit_dice, names_a_roll, roll_header
from tableside.sources.sheet import Sheet

Spans = tuple[tuple[Span, ...], ...]
Mode = Literal["auto", "true", "false", "lookup"]

_SET_LOOKUP = 'set "roll: lookup" for this table in ruleset.yml.'


class Rolls(NamedTuple):
    column: RollColumn | None = None
    spans: Spans = ()


class _Placed(NamedTuple):
    low: float
    high: float
    row: int


def read_rolls(sheet: Sheet, faults: Faults, mode: Mode = "auto", notation: str = "") -> Rolls:
    """`mode` and `notation` are the table's `roll` and `dice` settings."""
    if mode == "false":
        return Rolls()
    header = roll_header(sheet.columns[0])
    lookup = mode == "lookup" or bool(header and header.modified and not notation)
    notation = notation or (header.dice if header else "")
    stated = mode != "auto" or (header.certain or notation != header.dice if header else bool(notation))
    if stated or (header and _has_ranges(sheet)):
        if not notation and not lookup:
            faults.add(sheet.header_line, 'The first header is not dice. Name them in ruleset.yml: "dice: d100".')
        return _read_column(sheet, 0, notation, lookup, faults, sparse=mode == "lookup")
    # Dice named in passing, or over a later column, make a roll table only when the cells bear that out.
    named = {at: found for at, column in enumerate(sheet.columns) if (found := roll_header(column))}
    for at, found in named.items():
        if _all_rolls(sheet, at) and not (found.modified and at):
            if found.certain and len(named) == 1 and _has_ranges(sheet, at) and not _are_targets(sheet, at):
                return _read_column(sheet, at, found.dice, False, faults)
            trial = Faults()
            rolls = _read_column(sheet, at, found.dice, found.modified, trial)
            if not trial.count:
                return rolls
    if names_a_roll(sheet.columns[0]) and _has_ranges(sheet):
        return _read_column(sheet, 0, "", True, faults)
    _check_dates(sheet, faults)
    return Rolls()


def _check_dates(sheet: Sheet, faults: Faults) -> None:
    """In a column whose ranges have all become dates, nothing else is left to show that they were ranges."""
    for at, column in enumerate(sheet.columns):
        header = roll_header(column)
        says_roll = names_a_roll(column) and "roll" in column.lower()
        if says_roll or (header and (header.certain or not at)) or (names_a_roll(column) and not at):
            for row, line in zip(sheet.rows, sheet.lines, strict=True):
                # Except under a first header of "Roll", 1/2 is more likely a half.
                if (says_roll and not at) or not re.fullmatch(r"\d+/\d+", row[at]):
                    refuse_date(row[at], line, faults)


def _are_targets(sheet: Sheet, column: int) -> bool:
    """Whether each row has its own number to reach, such as a save of 4+."""
    spans = [span for row in sheet.rows[:100] for span in parse_spans(row[column])]
    return sum(span.high is None for span in spans) > 1 or sum(span.low is None for span in spans) > 1


def _all_rolls(sheet: Sheet, column: int) -> bool:
    return all(parse_spans(row[column]) or row[column].translate(DASHES) == "-" for row in sheet.rows[:100])


def _has_ranges(sheet: Sheet, column: int = 0) -> bool:
    spans = [parse_spans(row[column]) for row in sheet.rows[:100]]
    return all(spans) and any(span.low != span.high for row in spans for span in row)


def _read_column(sheet: Sheet, column: int, notation: str, lookup: bool, faults: Faults, sparse: bool = False) -> Rolls:
    """In a `lookup`, rows may lie past the dice's ends. A `sparse` one may have gaps too."""
    cells = [row[column] for row in sheet.rows]
    spans = tuple(map(parse_spans, cells))
    if digit_dice(notation) and not any(span.low in range(1, 10) for row in spans for span in row):
        notation = digit_dice(notation)
    try:
        die = dice(notation) if notation else None
    except DiceError as error:
        faults.add(sheet.header_line, str(error))
        return Rolls()
    if die and (zero := _zero(die, spans)) is not None:
        spans = tuple(parse_spans(cell, zero) for cell in cells)
    if not die or die.high <= 10_000:
        spans = tuple(() if DAY_COUNT.fullmatch(cell) else found for cell, found in zip(cells, spans, strict=True))
    before = faults.count
    for cell, found, line in zip(cells, spans, sheet.lines, strict=True):
        if not found and cell.translate(DASHES) != "-" and not refuse_date(cell, line, faults):
            what = f"{quoted(cell)} is not a roll or a range" if cell else "This row has no roll"
            faults.add(line, f'{what}. Write it like 3, 4-6 or 9+. If this is no roll table, set "roll: false" for it '
                       "in ruleset.yml.")  # fmt: skip
    all_read = faults.count == before
    placed = sorted(
        _Placed(-inf if span.low is None else span.low, inf if span.high is None else span.high, row)
        for row, found in enumerate(spans)
        for span in found
    )
    _check_overlaps(placed, cells, sheet.lines, faults)
    if die and not lookup:
        _check_reach(die, placed, cells, sheet.lines, faults)
        if all_read:
            _check_gaps(die, placed, sheet, faults)
    elif all_read and not sparse and (not die or len(die.weights) > die.high - die.low):
        _check_steps(placed, sheet.lines, faults)
    return Rolls(RollColumn(column, notation, lookup) if die else None, spans)


def _zero(die: Dice, spans: Spans) -> int | None:
    """What zeros stand for on these dice, when it is not the usual: a ten-sided die shows its 10 as 0."""
    if die.low <= 0:
        return 0
    tens = (die.low, die.high) in ((1, 10), (1, 100), (1, 1000))
    return die.high if tens and not any(span.holds(die.high) for row in spans for span in row) else None


def _check_overlaps(placed: Sequence[_Placed], cells: Sequence[str], lines: Sequence[int], faults: Faults) -> None:
    furthest = None
    for span in placed:
        if furthest and span.low <= furthest.high and span.row != furthest.row:
            first, second = sorted((span.row, furthest.row))
            both = _words(span.low, min(span.high, furthest.high))
            clash = f"{quoted(cells[second])} overlaps {quoted(cells[first])} on line {lines[first]}"
            faults.add(lines[second], f"{clash}: both take a roll of {both}. Give it to one row only.")
        if furthest is None or span.high > furthest.high:
            furthest = span


def _check_reach(
    die: Dice, placed: Sequence[_Placed], cells: Sequence[str], lines: Sequence[int], faults: Faults
) -> None:
    results = list(die.weights)
    reached = {span.row for span in placed if bisect_left(results, span.low) < bisect_right(results, span.high)}
    # A range that ends past the top, such as 4-8 on d6, was written for other dice. Exploding dice have no top.
    beyond = {span.row for span in placed if die.high < span.high < inf and "!" not in die.notation}
    for row in sorted({span.row for span in placed} - reached | beyond):
        what = "all of " * (row in reached) + quoted(cells[row])
        faults.add(lines[row], f"{die.notation} cannot reach {what}: it rolls {die.low} to {die.high}. Change the "
                   f"row or the dice. If modifiers reach it, {_SET_LOOKUP}")  # fmt: skip


def _check_steps(placed: Sequence[_Placed], lines: Sequence[int], faults: Faults) -> None:
    """Gaps between rows, where the dice do not say which rolls there are."""
    ends = {int(end) for span in placed for end in span[:2] if abs(end) < inf}
    # Dice read as digits skip from 16 to 21, and multiplied ones go up in fives or tens.
    if all(re.fullmatch("[1-8]{2,3}", str(end)) for end in ends) or not any(end % 5 for end in ends):
        return
    covered = inf
    for span in placed:
        if span.low > covered + 1:
            faults.add(lines[span.row], f"There is a gap: no row takes a roll of {_words(covered + 1, span.low - 1)}. "
                       f"Widen a range or add a row. If the gap is meant, {_SET_LOOKUP}")  # fmt: skip
        covered = span.high if span is placed[0] else max(covered, span.high)


def _check_gaps(die: Dice, placed: Sequence[_Placed], sheet: Sheet, faults: Faults) -> None:
    results = list(die.weights)
    covered, line = 0, sheet.header_line

    def gap(end: int) -> None:
        if end > covered:
            missing = _words(results[covered], results[end - 1])
            faults.add(line, f"There is a gap: no row takes a roll of {missing} on {die.notation}. "
                       "Widen a range or add a row.")  # fmt: skip

    for span in placed:
        line = sheet.lines[span.row]
        gap(bisect_left(results, span.low))
        covered = max(covered, bisect_right(results, span.high))
    gap(len(results))


def _words(low: float, high: float) -> str:
    if low == -inf or high == inf:
        return f"{high} or less" if low == -inf else f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"
