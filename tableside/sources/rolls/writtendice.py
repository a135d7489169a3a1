"""Where a text has dice. This only finds their ends: `kit/notation.py` alone says what is dice, and what they mean."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tableside.kit.errors import DiceError
from tableside.kit.notation import DIE_LETTERS, read_dice

MAY_HOLD_DICE = re.compile(rf"[{DIE_LETTERS}{DIE_LETTERS.upper()}][\d%fF]")
"""A quick test, to pass over most text."""
_LETTER = "0-9A-Za-z_\u00c0-\u00d6\u00d8-\u04ff"
"""Not `\\w`, because Japanese and Chinese put no space around dice."""
_WORD = rf"[{_LETTER}%]{{1,24}}+(?:,\d{{3}}(?!\d)|\.\.\d+)*+!?"
_RUN = re.compile(
    rf"(?<![{_LETTER}#.])(?=\d*[{DIE_LETTERS}][\d%f]){_WORD}(?:\s?[-+−–×*x]\s?{_WORD}){{0,16}}", re.IGNORECASE
)
"""Words joined by signs, the first of which starts like a die."""
_END = re.compile(rf"(?<=[{_LETTER}%!])(?![{_LETTER}%]|[.,:]\d|/\d+\b)")


def find_dice(text: str, may_explode: bool = False) -> Iterator[tuple[int, int]]:
    """The start and end of each expression. In a sentence, the mark in `d6!` only ends the sentence."""
    place = 0
    while MAY_HOLD_DICE.search(text, place) and (run := _RUN.search(text, place)):
        start = run.start()
        words = run[0] if may_explode else run[0].partition("!")[0]
        ends = (end for end in range(start + len(words), start, -1) if _END.match(text, end))
        end = next((end for end in ends if _is_dice(text[start:end].replace(",", ""))), 0)
        if end:
            yield start, end
        place = end or start + 1


@lru_cache(maxsize=4096)
def _is_dice(text: str) -> bool:
    try:
        read_dice(text)
    except DiceError:
        return False
    return True
