"""The dice that a column's header names: `d100`, `Roll (2D6)`, `d%`, `W20`, `к6`, `d66`, `d20 + Luck`."""

import re
from functools import lru_cache
from typing import NamedTuple

from tableside.kit.text import DASHES, plain
from tableside.sources.rolls.writtendice import find_dice

_FILLER = re.compile(r"\b(?:roll(?:s|ed)?|die|dice|results?|total|score|on|a|of|wurf)\b|[\s():\[\]/*_]")
_SPELLINGS = (
    (r"(?<![a-z])w(?=\d|%)|(?<=\d)t(?=\d)", "d"),
    (r"(?<=\d) d ?(?=\d|f\b|%)|^d (?=\d)", "d"),
    (r"(?<![a-z])d00\b", "d100"),
    (r"\bpercentiles?\b|^(?:roll )?% roll$|^roll \(?%\)?$", "d100"),
    (r"^(\d)d$", r"\1d6"),
)
_USUAL_DICE = {
    **{(1, sides): f"d{sides}" for sides in (3, 4, 6, 8, 10, 12, 20, 30, 100)},
    **{(2, 2 * sides): f"2d{sides}" for sides in (4, 6, 8, 10)},
    (3, 18): "3d6",
    (11, 66): "d66",
}


class RollHeader(NamedTuple):
    dice: str
    certain: bool
    """The header says nothing but the dice."""
    modified: bool
    """Something is added to the roll, so rows may lie past the dice's ends."""
    doubtful_letter: bool = False
    """Its letter is a die's in some language, but `T4` or `K9` may as well be a name."""


@lru_cache(maxsize=1024)
def roll_header(header: str) -> RollHeader | None:
    text = plain(header).translate(DASHES).lower()
    short = bool(re.fullmatch(r"\dd", text))
    for spelling, standard in _SPELLINGS:
        text = re.sub(spelling, standard, text)
    found = list(find_dice(text, may_explode=True)) if len(text) < 200 else []
    if not found:
        return None
    start, end = next(((start, end) for start, end in found if "d" in text[start:end]), found[0])
    notation = re.sub(r"^(\d*)[^\dd]", r"\1d", text[start:end].replace(" ", "").replace(",", "")).replace("df", "dF")
    before, after = text[:start], text[end:]
    modified = bool(re.match(r"\s*[-+]\s*\w", after))
    certain = not short and "percentile" not in header.lower() and not _FILLER.sub("", f"{before} {after}")
    return RollHeader(notation, certain, modified, doubtful_letter="d" not in text[start:end])


def names_a_roll(header: str) -> bool:
    """Whether a header such as `Roll` says that its column holds rolls, without naming the dice."""
    return bool(re.search("roll|die|dice", header.lower())) and not _FILLER.sub("", header.lower())


def dice_spanning(low: int, high: int) -> str:
    """The dice that a table from `low` to `high` is all but sure to be for; empty when there are none."""
    return _USUAL_DICE.get((low, high), "")
