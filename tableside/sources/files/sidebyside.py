"""A long table that a book prints in halves or thirds, side by side, as the one table that it is."""

from collections.abc import Sequence
from itertools import pairwise

from tableside.kit.ranges import parse_spans
from tableside.kit.text import DASHES
from tableside.sources.model import Sheet
from tableside.sources.rolls.headers import names_a_roll, roll_header


def join_halves(sheet: Sheet) -> Sheet:
    """The parts one under another, or the sheet as it is when it has none."""
    total = len(sheet.columns)
    for width in range(2, total // 2 + 1):
        if total % width == 0 and _repeats(sheet.columns, width):
            parts = [
                (row[start : start + width], line)
                for start in range(0, total, width)
                for row, line in zip(sheet.rows, sheet.lines, strict=True)
                if any(cell.translate(DASHES).strip("-") for cell in row[start : start + width])
            ]
            starts = _starts([row[0] for row, _ in parts])
            # Headers that repeat in full are proof enough. Otherwise the rolls must carry on from part to part.
            in_full = all(sheet.columns) and len(set(sheet.columns)) > 1
            if starts or in_full:
                if starts and _runs_along_rows(starts, [line for _, line in parts]):
                    parts.sort(key=lambda part: part[1])
                rows, lines = tuple(row for row, _ in parts), tuple(line for _, line in parts)
                joined = sheet._replace(columns=sheet.columns[:width], rows=rows, lines=lines)
                if in_full or _says_rolls(sheet) or _counts_up(joined):
                    return joined
    return sheet


def _repeats(columns: Sequence[str], width: int) -> bool:
    """Whether each header past the first `width` is blank, or the same as the one in the first part."""
    return all(not name or name.casefold() == columns[at % width].casefold() for at, name in enumerate(columns))


def _starts(cells: Sequence[str]) -> list[float]:
    """The lowest roll in each cell; empty unless each is a roll."""
    spans = [parse_spans(cell) for cell in cells]
    if not all(spans):
        return []
    return [float("-inf") if found[0].low is None else found[0].low for found in spans]


def _runs_along_rows(starts: Sequence[float], lines: Sequence[int]) -> bool:
    """Whether the rolls go 1, 2 on the first line and 3, 4 on the next, and not down each part."""
    by_line = [start for _, start in sorted(zip(lines, starts, strict=True), key=lambda pair: pair[0])]
    return all(first < second for first, second in pairwise(by_line))


def _says_rolls(sheet: Sheet) -> bool:
    return bool(roll_header(sheet.columns[0])) or names_a_roll(sheet.columns[0])


def _counts_up(sheet: Sheet) -> bool:
    """Whether the first column's ranges rise from row to row, and mostly without a gap, as prices would not."""
    spans = [parse_spans(row[0])[0] for row in sheet.rows]
    steps = [(second.low or 0) - (first.high or 0) for first, second in pairwise(spans)]
    # Dice read as digits skip from 16 to 21.
    return len(steps) > 1 and min(steps) > 0 and 4 * steps.count(1) >= 3 * len(steps)
