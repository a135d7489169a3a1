"""Files that can be read, but probably not as their author meant. Each doubt is a warning that names its cause."""

import re
from collections.abc import Collection, Sequence

from tableside.kit.text import quoted
from tableside.sources.faults import Faults
from tableside.sources.model import Sheet

NOTE_LABEL = re.compile(r"#.*|.*:|(title|author|by|version|source|date|updated|credits?|licen[cs]e|notes?|game|page)")
"""The first cell, in lower case, of a line such as `Author,Ann` above a table."""
_SAMPLE_ROWS = 200
_STARTS_AS_NUMBER = re.compile(r"[-+−–<>≤≥$€£]?\s?\.?d?\d")
_NEVER_SEPARATORS = frozenset("\"'’()[]{}<>.,;|+-–—−*_%")


def doubt_separator(sample: str, separator: str, faults: Faults) -> None:
    """Warns when some other character cuts every line evenly, and the separator that was chosen does not."""
    numbered = [(number, line.strip()) for number, line in enumerate(sample.split("\n")[:30], 1) if line.strip()]
    # The first line may be a title.
    for lines in (numbered, numbered[1:] if len(numbered) > 3 else []):
        if len(lines) < 2 or any(separator in line for _, line in lines[:1]):
            continue
        number, header = lines[0]
        signs = [sign for sign in dict.fromkeys(header) if not (sign.isalnum() or sign.isspace())]
        candidates = {quoted(sign): rf"(?<=.){re.escape(sign)}(?=.)" for sign in signs if sign not in _NEVER_SEPARATORS}
        for name, pattern in (candidates | {"a run of spaces": " {2,}"}).items():
            counts = {len(re.findall(pattern, line)) for _, line in lines}
            if len(counts) == 1 and counts != {0} and not any(f"{separator}{separator}" in line for _, line in lines):
                message = (
                    f"The separator seems to be {name}, which is not read as one. Save the file with commas, "
                    'semicolons or tabs, or name a one-character separator on the first line, like "sep=~".'
                )
                faults.warn(number, message, "separator")
                return


def doubt_header(sheet: Sheet, faults: Faults) -> None:
    """Warns when the header is more likely a note, with the real header under it."""
    first, *others = [name.lower() for name in sheet.columns]
    if len(sheet.rows) < 2 or not others or first == "#" or not NOTE_LABEL.fullmatch(first):
        return
    marked = first.startswith("# ") or (first.endswith(":") and len(others) == 1 and not others[0].endswith(":"))
    heads = any(
        _heads_numbers(sheet.rows[at], sheet.rows[at + 1 : at + _SAMPLE_ROWS]) for at in range(min(3, len(sheet.rows)))
    )
    if heads or (marked and all(sheet.rows[0]) and not any(map(_STARTS_AS_NUMBER.match, sheet.rows[0]))):
        message = (
            f"{quoted(', '.join(sheet.columns))} was taken for the header, but looks like a note above the table. "
            'Delete the line, or move it to "notes" in ruleset.yml.'
        )
        faults.warn(sheet.header_line, message, "header")


def doubt_one_table(sheet: Sheet, after_blank: Collection[int], faults: Faults) -> None:
    """Warns at a row that looks like the header of a second table. `after_blank` are the rows under blank lines."""
    rows = sheet.rows
    # The second table may have a title of its own.
    starts = {at + 1 if not any(rows[at][1:]) else at for at in after_blank}
    repeated = {at for at, row in enumerate(rows) if row == sheet.columns and len(row) > 1}
    for at in sorted(starts | repeated)[:_SAMPLE_ROWS]:
        above, below = rows[max(0, at - _SAMPLE_ROWS) : at], rows[at + 1 : at + 4]
        if above and below and (at in repeated or _starts_a_table(rows[at], above, below)):
            message = (
                f"{quoted(', '.join(filter(None, rows[at])))} looks like the header of a second table, but is read "
                "as a row. Give each table a file or sheet of its own."
            )
            faults.warn(sheet.lines[at], message, "second-table")
            return


def _starts_a_table(row: Sequence[str], above: Sequence[Sequence[str]], below: Sequence[Sequence[str]]) -> bool:
    width = len(row) - row.count("")
    if width < 2 or not all(row[:width]) or any(_STARTS_AS_NUMBER.match(cell) for cell in row[1:]):
        return False
    narrower = width < len(row) and all(one[-1] for one in above) and not any(any(one[width:]) for one in below)
    return narrower or _heads_numbers(row, below) or _heads_numbers(row, [one for one in above if any(one[1:])])


def _heads_numbers(row: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether the row has a word in a column where all the others have numbers."""
    return bool(others) and any(
        any(map(str.isalpha, cell))
        and (not _STARTS_AS_NUMBER.match(cell) or (at == 0 and cell.lower().startswith("d")))
        and all(_STARTS_AS_NUMBER.match(other[at]) for other in others)
        for at, cell in enumerate(row)
    )
