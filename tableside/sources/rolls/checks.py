"""Reading a run of rolls, and proving that every result of the dice selects exactly one of them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from tableside.kit.distribution import Dice
from tableside.kit.errors import DiceError
from tableside.kit.notation import dice
from tableside.kit.ranges import RollColumn, Spans, holding, parse_spans, zero_face
from tableside.kit.text import DASHES, quoted
from tableside.sources.faults import Faults
from tableside.sources.rolls.dates import DAY_COUNT, refuse_date

_SET_LOOKUP = 'set "roll: lookup" for this table in ruleset.yml.'


class RollCells(NamedTuple):
    column: int
    texts: Sequence[str]
    lines: Sequence[int]
    header: str
    header_line: int = 1


class _Placed(NamedTuple):
    low: float
    high: float
    row: int


def check_rolls(
    cells: RollCells, notation: str, lookup: bool, faults: Faults, sparse: bool = False, blanks: bool = False
) -> RollColumn:
    """In a `lookup`, rows may lie past the dice's ends, and in a `sparse` one there may be gaps too.

    A dash marks a row that this column never selects, and with `blanks` so does a blank cell.
    """
    texts, lines = cells.texts, cells.lines
    spans = tuple(map(parse_spans, texts))
    notation = _as_the_rows_read(notation, spans)
    try:
        die = dice(notation) if notation else None
    except DiceError as error:
        faults.add(cells.header_line, str(error), "roll")
        return RollColumn(cells.column, "")
    zero = zero_face(die.low, die.high) if die else None
    # Where the top face is written out as 10 or 100, a nought in the table is a true one.
    if zero == 0 or (zero and not holding(spans, zero)):
        spans = tuple(parse_spans(text, zero) for text in texts)
    if not die or die.high <= 10_000:
        spans = tuple(() if DAY_COUNT.fullmatch(text) else found for text, found in zip(texts, spans, strict=True))
    all_read = _check_read(cells, spans, faults, blanks)
    placed = sorted(
        _Placed(-inf if span.low is None else span.low, inf if span.high is None else span.high, row)
        for row, found in enumerate(spans)
        for span in found
    )
    _check_overlaps(placed, texts, lines, faults)
    if die and not lookup:
        _check_reach(die, placed, texts, lines, faults)
        if all_read:
            _check_gaps(die, placed, cells, faults)
    elif all_read and not sparse and (not die or len(die.weights) > die.high - die.low):
        _check_steps(placed, lines, faults)
    # A modified roll can come to a true nought.
    return RollColumn(cells.column, notation, lookup, spans, None if lookup and zero else zero)


def _as_the_rows_read(notation: str, spans: Spans) -> str:
    """The rows can show that `d66` means one die from 1 to 66, or that `d36` means two dice from 11 to 36."""
    match = re.fullmatch(r"1?d([2-9]{2,4})", notation.lower())
    if not match:
        return notation
    is_digits = dice(notation).low > 1
    if any(span.low in range(1, 10) or span.high in range(1, 10) for row in spans for span in row):
        return f"d1..{match[1]}" if is_digits else notation
    places = [f"d{sides}*{10**place}" for place, sides in enumerate(reversed(match[1]))]
    as_digits = "+".join(reversed(places)).removesuffix("*1")
    return as_digits if not is_digits and all(span.low for row in spans for span in row) else notation


def _check_read(cells: RollCells, spans: Spans, faults: Faults, blanks: bool) -> bool:
    """Whether every cell is a roll."""
    before = faults.count
    for text, found, line in zip(cells.texts, spans, cells.lines, strict=True):
        if found or text.translate(DASHES) == "-" or (blanks and not text) or refuse_date(text, line, faults):
            continue
        what = f"{quoted(text)} is not a roll or a range" if text else "This row has no roll"
        fix = 'Write it like 3, 4-6 or 9+. If this is no roll table, set "roll: false" for it in ruleset.yml.'
        faults.add(line, f"{what}. {fix}", "roll")
    return faults.count == before


def _check_overlaps(placed: Sequence[_Placed], cells: Sequence[str], lines: Sequence[int], faults: Faults) -> None:
    furthest = None
    for span in placed:
        if furthest and span.low <= furthest.high and span.row != furthest.row:
            first, second = sorted((span.row, furthest.row))
            both = _words(span.low, min(span.high, furthest.high))
            clash = f"{quoted(cells[second])} overlaps {quoted(cells[first])} on line {lines[first]}"
            faults.add(lines[second], f"{clash}: both take a roll of {both}. Give it to one row only.", "overlap")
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
        what = f"all of {quoted(cells[row])}" if row in reached else quoted(cells[row])
        faults.add(lines[row], f"{die.notation} cannot reach {what}: it rolls {die.low} to {die.high}. Change the "
                   f"row or the dice. If modifiers reach it, {_SET_LOOKUP}", "reach")  # fmt: skip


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
                       f"Widen a range or add a row. If the gap is meant, {_SET_LOOKUP}", "gap")  # fmt: skip
        covered = span.high if span is placed[0] else max(covered, span.high)


def _check_gaps(die: Dice, placed: Sequence[_Placed], cells: RollCells, faults: Faults) -> None:
    results = list(die.weights)
    covered, line = 0, cells.header_line

    def gap(end: int) -> None:
        if end > covered:
            missing = _words(results[covered], results[end - 1])
            faults.add(line, f"There is a gap: no row takes a roll of {missing} on {die.notation}. "
                       "Widen a range or add a row.", "gap")  # fmt: skip

    for span in placed:
        line = cells.lines[span.row]
        gap(bisect_left(results, span.low))
        covered = max(covered, bisect_right(results, span.high))
    gap(len(results))


def _words(low: float, high: float) -> str:
    if low == -inf or high == inf:
        return f"{high} or less" if low == -inf else f"{low} or more"
    return str(low) if low == high else f"{low} to {high}"
