"""The dates that a spreadsheet makes of ranges such as `1-2`, as it writes them in any language."""

import re

from tableside.kit.text import quoted
from tableside.sources.faults import Faults

DAY_COUNT = re.compile(r"4[3-9]\d{3}")
"""What a date shows in a cell that has lost its format."""
_MONTH = (
    r"(?:jan|ene|gen|feb|f[eé]v|m[aä]r|mrz|mrt|a[pvb]r|ma[yig]|mei|ju[nli]|giu|lug|a[uo][gû]|ago|se[pt]|o[ckut]t|nov"
    r"|d[eéi][cz])[a-zéû]*\.?"
)
_SPELLINGS = (
    rf"\d+[-./ ]*{_MONTH}(?:[-./ ]*\d+)?",
    rf"{_MONTH}[-./ ]*\d+(?:[-,/ ]+\d+)?",
    r"\d\d[-./] ?[^\W\d_]{3,5}\.?",  # A month in another language.
    r"\d+/\d+|\d+\.\d+\.|0\d\.\d\d|\d+\s?[月월]\s?\d+\s?[日일]",
    r"(?:\d+-\d+-\d+|\d+[./] ?\d+[./] ?\d+\.?)(?:[ t][\d:]+)?",
    DAY_COUNT.pattern,
)
_DATE = re.compile("|".join(_SPELLINGS))


def refuse_date(cell: str, line: int, faults: Faults) -> bool:
    """Adds a fault if the cell is a date, and says whether it is."""
    if len(cell) > 40 or not _DATE.fullmatch(cell.lower()):
        return False
    faults.add(line, f"{quoted(cell)} is a date: the spreadsheet turned a range into it. Format the column as Text in "
               'the spreadsheet and type the ranges again, or write them like "1 to 2".', "date")  # fmt: skip
    return True
