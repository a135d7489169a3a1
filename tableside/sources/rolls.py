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
from tableside.sources.faults import Faults
from tableside.sources.model import RollColumn
from tableside.sources.rollheaders import digit_dice, names_a_roll, roll_header
from tableside.sources.sheet import Sheet

Spans = tuple[tuple[Span, ...], ...]
Mode = Literal["auto", "true", "false", "lookup"]

_MONTH = (
    r"(?:jan|ene|gen|feb|f[eé]v|m[aä]r|mrz|mrt|a[pvb]r|ma[yig]|mei|ju[nli]|giu|lug|a[uo][gû]|ago|se[pt]|o[ckut]t|nov"
    r"|d[eéi][cz])[a-zéû]*\.?"
)
_DATE = re.compile(
    rf"\d+[-./ ]*{_MONTH}(?:[-./ ]*\d+)?|{_MONTH}[-./ ]*\d+(?:[-,/ ]+\d+)?|\d+/\d+|\d+\.\d+\.|\d+月\d+日"
    r"|(?:\d{4}-\d+-\d+|\d+-\d+-\d{4}|\d+[./]\d+[./]\d+)(?:[ t][\d:]+)?"
)
_DATE_SERIALS = range(30_000, 60_000)
_DATE_FIX = 'Format the column as Text in the spreadsheet and type the ranges again, or write them like "1 to 2".'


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
        return _read_column(sheet, 0, notation, lookup, faults)
    # Dice named in passing, or over a later column, make a roll table only when the cells bear that out.
    named = {at: found for at, column in enumerate(sheet.columns) if (found := roll_header(column))}
    for at, found in named.items():
        if _all_rolls(sheet, at) and not (found.modified and at):
            if found.certain and len(named) == 1 and _has_ranges(sheet, at):
                return _read_column(sheet, at, found.dice, False, faults)
            trial = Faults()
            rolls = _read_column(sheet, at, found.dice, found.modified, trial)
            if not trial.count:
                return rolls
    if names_a_roll(sheet.columns[0]) and _has_ranges(sheet):
        return _read_column(sheet, 0, "", True, faults)
    if header or names_a_roll(sheet.columns[0]):
        for row, line in zip(sheet.rows, sheet.lines, strict=True):
            _is_date(row[0], line, faults)
    return Rolls()


def _all_rolls(sheet: Sheet, column: int) -> bool:
    return all(parse_spans(row[column]) or row[column].translate(DASHES) == "-" for row in sheet.rows[:100])


def _has_ranges(sheet: Sheet, column: int = 0) -> bool:
    spans = [parse_spans(row[column]) for row in sheet.rows[:100]]
    return all(spans) and any(span.low != span.high for row in spans for span in row)


def _read_column(sheet: Sheet, column: int, notation: str, lookup: bool, faults: Faults) -> Rolls:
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
    before = faults.count
    for cell, found, line in zip(cells, spans, sheet.lines, strict=True):
        if not found and cell.translate(DASHES) != "-" and not _is_date(cell, line, faults):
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
    return Rolls(RollColumn(column, notation, lookup) if die else None, spans)


def _zero(die: Dice, spans: Spans) -> int | None:
    """What zeros stand for on these dice, when it is not the usual: a ten-sided die shows its 10 as 0."""
    if die.low <= 0:
        return 0
    tens = (die.low, die.high) in ((1, 10), (1, 100), (1, 1000))
    return die.high if tens and not any(span.holds(die.high) for row in spans for span in row) else None


def _is_date(cell: str, line: int, faults: Faults) -> bool:
    if len(cell) > 40 or not _DATE.fullmatch(cell.lower()):
        return False
    faults.add(line, f"{quoted(cell)} is a date: the spreadsheet turned a range into it. {_DATE_FIX}")
    return True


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
    for row, span in sorted({span.row: span for span in placed if span.row not in reached}.items()):
        fix = 'Change the row or the dice. If modifiers reach it, set "roll: lookup" for this table in ruleset.yml.'
        if span.low == span.high and int(span.low) in _DATE_SERIALS:
            fix = f"It looks like a date that the spreadsheet made of a range. {_DATE_FIX}"
        faults.add(
            lines[row], f"{die.notation} cannot reach {quoted(cells[row])}: it rolls {die.low} to {die.high}. {fix}"
        )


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
