"""Tables that are read with two dice: the second picks among the rows, or the columns, that the first leaves."""

import re
from dataclasses import replace
from itertools import pairwise

from tableside.kit.ranges import RollColumn, parse_spans
from tableside.kit.text import plain
from tableside.sources.faults import Faults
from tableside.sources.model import Sheet
from tableside.sources.rolls.checks import RollCells, check_rolls
from tableside.sources.rolls.headers import roll_header
from tableside.sources.rolls.writtendice import find_dice


def read_two_dice(sheet: Sheet, faults: Faults) -> RollColumn | None:
    return (_in_groups(sheet, faults) or _in_a_grid(sheet)) if len(sheet.columns) > 2 and sheet.rows else None


def _in_groups(sheet: Sheet, faults: Faults) -> RollColumn | None:
    """`d4,d6,Result`, where the first roll is written once for each group of rows, or repeated down it."""
    outer, inner = map(roll_header, sheet.columns[:2])
    if not (outer and inner and sheet.rows[0][0] and all(parse_spans(row[1]) for row in sheet.rows)):
        return None
    starts = [0]
    for at, row in enumerate(sheet.rows):
        if row[0] not in ("", sheet.rows[starts[-1]][0]):
            starts.append(at)
    groups = [range(start, end) for start, end in pairwise([*starts, len(sheet.rows)])]
    lowest = {parse_spans(sheet.rows[start][1])[0].low for start in starts}
    if len(groups) in (1, len(sheet.rows)) or len(lowest) > 1:
        return None

    def checked(column: int, rows: range | list[int], notation: str) -> RollColumn:
        texts, lines = [sheet.rows[at][column] for at in rows], [sheet.lines[at] for at in rows]
        return check_rolls(RollCells(column, texts, lines, sheet.columns[column]), notation, False, faults)

    first = checked(0, starts, outer.dice)
    seconds = [checked(1, group, inner.dice) for group in groups]
    second = replace(seconds[0], spans=tuple(spans for roll in seconds for spans in roll.spans))
    repeated = tuple(spans for spans, group in zip(first.spans, groups, strict=False) for _ in group)
    return replace(first, spans=repeated, second=second)


def _in_a_grid(sheet: Sheet) -> RollColumn | None:
    """Rolls down the side and along the top, with both dice named in the corner: `d4 / d6`, or `d66`."""
    corner = plain(sheet.columns[0]).lower()
    named = [corner[start:end] for start, end in find_dice(corner)]
    if len(named) == 1 and (digits := re.fullmatch(r"d([2-9])([2-9])", named[0])):
        named = [f"d{digits[1]}", f"d{digits[2]}"]
    if len(named) != 2:
        return None
    side = RollCells(0, [row[0] for row in sheet.rows], sheet.lines, "")
    top = RollCells(1, sheet.columns[1:], [sheet.header_line for _ in sheet.columns[1:]], "")
    for down, along in (named, reversed(named)):
        trial = Faults()
        first, second = check_rolls(side, down, False, trial), check_rolls(top, along, False, trial)
        if not trial.count:
            return replace(first, second=replace(second, across=True))
    return None
