"""Finding where a table holds rolls: down one column, down several, or across its header."""

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from tableside.kit.ranges import RollColumn, Spans, parse_spans
from tableside.kit.text import DASHES
from tableside.sources.faults import Faults
from tableside.sources.model import Sheet
from tableside.sources.rolls.checks import RollCells, check_rolls
from tableside.sources.rolls.dates import refuse_date
from tableside.sources.rolls.headers import RollHeader, dice_spanning, names_a_roll, roll_header
from tableside.sources.rolls.twodice import read_two_dice

Mode = Literal["auto", "true", "false", "lookup", "list"]

_SAMPLE_ROWS = 100


class Rolls(NamedTuple):
    columns: tuple[RollColumn, ...] = ()
    """The first is the one that is rolled on unless the reader picks another."""
    spans: Spans = ()
    """For `Table.spans`."""


def read_rolls(sheet: Sheet, faults: Faults, mode: Mode = "auto", notation: str = "") -> Rolls:
    """`mode` and `notation` are the table's `roll` and `dice` settings.

    Faults are errors where the table says plainly that it is a roll table, and warnings where that is inferred.
    """
    if mode == "false":
        return Rolls()
    if mode == "list":
        return _numbered_list(sheet, faults, notation)
    if mode != "lookup" and not notation and (both := read_two_dice(sheet, faults)):
        return Rolls((both,), both.spans)
    if across := _across(sheet, faults, mode, notation):
        return Rolls((across,))
    headers = {at: named for at, column in enumerate(sheet.columns) if (named := roll_header(column))}
    main = _stated(sheet, headers.get(0), faults, mode, notation) or _evident(sheet, headers, faults)
    found = [main] if main else []
    for at, header in headers.items():
        if (not main or at != main.column) and _is_dice_column(sheet, at, header):
            found.append(_inferred(_column(sheet, at), header.dice, header.modified, faults))
    if not found and not sheet.headed and (die := _dice_for(_column(sheet, 0))):
        found.append(_inferred(_column(sheet, 0), die, False, faults))
    if not main:
        _check_dates(sheet, faults)
    found = [roll for roll in found if roll.spans]
    return Rolls(tuple(found), found[0].spans if found and (main or found[0].column == 0) else ())


def _numbered_list(sheet: Sheet, faults: Faults, notation: str) -> Rolls:
    """Once its rows are no longer numbers with one entry each, it is shown as a table."""
    found = read_rolls(sheet, faults, "auto", notation)
    if len(found.columns) == 1 and len(sheet.columns) == 2 and all(row[0].isdecimal() for row in sheet.rows):
        return found._replace(columns=(replace(found.columns[0], as_list=True),))
    return found


def _stated(sheet: Sheet, header: RollHeader | None, faults: Faults, mode: Mode, notation: str) -> RollColumn | None:
    """The first column, when the settings or its header say that it holds rolls."""
    if header and header.doubtful_letter and mode == "auto":
        header = None
    lookup = mode == "lookup" or bool(header and header.modified and not notation)
    notation = notation or (header.dice if header else "")
    stated = mode != "auto" or (header.certain or notation != header.dice if header else bool(notation))
    if not (stated or (header and _has_ranges(sheet))):
        return None
    if not notation and not lookup:
        faults.add(sheet.header_line, 'The first header is not dice. Name them in ruleset.yml: "dice: d100".', "roll")
    return check_rolls(_column(sheet, 0), notation, lookup, faults, sparse=mode == "lookup")


def _evident(sheet: Sheet, headers: dict[int, RollHeader], faults: Faults) -> RollColumn | None:
    """Dice named in passing, or over a later column, make a roll table only when the cells bear that out."""
    named = {at: header for at, header in headers.items() if not header.doubtful_letter}
    for at, header in named.items():
        if _all_rolls(sheet, at) and not (header.modified and at):
            if header.certain and len(named) == 1 and _has_ranges(sheet, at) and not _are_targets(sheet, at):
                return check_rolls(_column(sheet, at), header.dice, False, faults)
            trial = Faults()
            roll = check_rolls(_column(sheet, at), header.dice, header.modified, trial)
            if not trial.count:
                return roll
    if names_a_roll(sheet.columns[0]) and _has_ranges(sheet):
        return check_rolls(_column(sheet, 0), "", True, faults)
    return None


def _is_dice_column(sheet: Sheet, column: int, header: RollHeader) -> bool:
    """Whether a further column whose header names dice is there to be rolled on, unlike `Damage d6`."""
    cells = _column(sheet, column)
    spans = [parse_spans(cell) for cell in cells.texts[:_SAMPLE_ROWS]]
    if column == 0 and header.certain and 2 * sum(map(bool, spans)) > len(spans) > 1:
        return True
    if not all(found or text.translate(DASHES) in ("", "-") for found, text in zip(spans, cells.texts, strict=False)):
        return False
    if _are_targets(sheet, column) or sum(map(bool, spans)) < 2:
        return False
    trial = Faults()
    check_rolls(cells, header.dice, False, trial, blanks=True)
    return not trial.count or any(span.low != span.high for row in spans for span in row)


def _across(sheet: Sheet, faults: Faults, mode: Mode, notation: str) -> RollColumn | None:
    """Ranges for headers, with the results under them. The corner may name the dice."""
    header = roll_header(sheet.columns[0])
    start = 1 if header or names_a_roll(sheet.columns[0]) or (notation and not parse_spans(sheet.columns[0])) else 0
    texts = sheet.columns[start:]
    if not (sheet.rows and runs_across(texts)) or (start and _all_rolls(sheet, 0)):
        return None
    cells = RollCells(start, texts, [sheet.header_line for _ in texts], "")
    notation = notation or (header.dice if header else _dice_for(cells))
    single_numbers = all(span.low == span.high for text in texts for span in parse_spans(text))
    if single_numbers and not start and (not notation or len(sheet.rows) > 1):
        return None
    lookup = mode == "lookup" or not notation or bool(header and header.modified)
    return replace(_inferred(cells, notation, lookup, faults, sparse=mode == "lookup"), across=True)


def runs_across(cells: tuple[str, ...]) -> bool:
    """Whether a line is nothing but rolls, each starting above the one before."""
    spans = [parse_spans(cell) for cell in cells]
    if len(spans) < 2 or not all(spans):
        return False
    lows = [found[0].low for found in spans if found[0].low is not None]
    return lows == sorted(set(lows))


def _inferred(cells: RollCells, notation: str, lookup: bool, faults: Faults, sparse: bool = False) -> RollColumn:
    found = Faults()
    roll = check_rolls(cells, notation, lookup, found, sparse, blanks=True)
    for problem in found.problems:
        place = f'Under "{cells.header}": ' if cells.header else ""
        faults.warn(problem.line, place + problem.message, problem.code)
    return roll


def _dice_for(cells: RollCells) -> str:
    """The usual dice for these rolls, when nothing names them."""
    spans = [parse_spans(text) for text in cells.texts]
    ends = [end for found in spans for span in found for end in span]
    known = [end for end in ends if end is not None]
    if len(spans) < 2 or not all(spans) or len(known) < len(ends) or not runs_across(tuple(cells.texts)):
        return ""
    notation = dice_spanning(min(known), max(known))
    # A few numbers that happen to run from 1 to 20, such as prices, are not rolls.
    covered = sum((span.high or 0) - (span.low or 0) + 1 for found in spans for span in found)
    return notation if 5 * covered >= 3 * (max(known) - min(known) + 1) else ""


def _column(sheet: Sheet, at: int) -> RollCells:
    return RollCells(at, [row[at] for row in sheet.rows], sheet.lines, sheet.columns[at], sheet.header_line)


def _check_dates(sheet: Sheet, faults: Faults) -> None:
    """In a column whose ranges have all become dates, nothing else is left to show that they were ranges."""
    for at, column in enumerate(sheet.columns):
        header = roll_header(column)
        says_roll = names_a_roll(column) and "roll" in column.lower()
        says_dice = header and not header.doubtful_letter and (header.certain or not at)
        if says_roll or says_dice or (names_a_roll(column) and not at):
            for row, line in zip(sheet.rows, sheet.lines, strict=True):
                # Except under a first header of "Roll", 1/2 is more likely a half.
                if (says_roll and not at) or not re.fullmatch(r"\d+/\d+", row[at]):
                    refuse_date(row[at], line, faults)


def _are_targets(sheet: Sheet, column: int) -> bool:
    """Whether each row has its own number to reach, such as a save of 4+."""
    spans = [span for row in sheet.rows[:_SAMPLE_ROWS] for span in parse_spans(row[column])]
    return sum(span.high is None for span in spans) > 1 or sum(span.low is None for span in spans) > 1


def _all_rolls(sheet: Sheet, column: int) -> bool:
    return all(parse_spans(row[column]) or row[column].translate(DASHES) == "-" for row in sheet.rows[:_SAMPLE_ROWS])


def _has_ranges(sheet: Sheet, column: int = 0) -> bool:
    spans = [parse_spans(row[column]) for row in sheet.rows[:_SAMPLE_ROWS]]
    return all(spans) and any(span.low != span.high for row in spans for span in row)
