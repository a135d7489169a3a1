"""Dice written in a text, as buttons that roll them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tableside.kit.errors import DiceError
from tableside.kit.html.markup import attributes, escape, roll_data
from tableside.kit.notation import dice, read_dice
from tableside.sources.rolls.writtendice import MAY_HOLD_DICE, find_dice

__all__ = ["MAY_HOLD_DICE", "dice_in", "throw_for"]

Throw = list[list[int] | int] | dict[str, object]
"""What `throwDice` in `roll.js` takes: terms to add, each a number or `[count, low, high, factor]`. Dice that are no
plain sum, such as `4d6kh3`, are given by their distribution."""

_COMMON_SIDES = r"(?:100|66|20|12|10|[3468])(?!\d)"
_LIKELY_DICE = re.compile(rf"\d*d(?!\d{{5}})|(?:\d*[wкд]|\d+[kt]){_COMMON_SIDES}", re.IGNORECASE)
"""T4 and K9 are more often names than dice, so those letters need a count before them."""
_OPENING = "([“‘（"
_CLOSING = re.compile(r"[)\]”’）.,;:!?]+")
_NAME_NOT_DICE = re.compile(r"D\d+ [A-Z]")


class WrittenDice(NamedTuple):
    start: int
    end: int
    html: str
    """What takes the place of that text: the button, with any bracket or stop that touches it."""


def dice_in(text: str) -> Iterator[WrittenDice]:
    done = 0
    for start, end in find_dice(text):
        words = text[start:end]
        # In "a D20 Test" the dice are part of a name.
        is_meant = _LIKELY_DICE.match(words) and not _NAME_NOT_DICE.match(text, start)
        if is_meant and (throw := throw_for(words.replace(",", ""))):
            marks = attributes(type="button", class_="ts-dice", data_dice=throw)
            html = f"<button{marks}>{escape(words)}</button>"
            # A browser may break the line on either side of a button, whatever stands there.
            before = text[start - 1] if start > done and text[start - 1] in _OPENING else ""
            after = closing[0] if (closing := _CLOSING.match(text, end)) else ""
            if before or after:
                html = f'<span class="ts-with-dice">{escape(before)}{html}{escape(after)}</span>'
            done = end + len(after)
            yield WrittenDice(start - len(before), done, html)


@lru_cache(maxsize=1024)
def throw_for(notation: str) -> Throw | None:
    """None when the notation is not dice."""
    try:
        terms = read_dice(notation).terms
        return [term if isinstance(term, int) else list(term) for term in terms] if terms else roll_data(dice(notation))
    except DiceError:
        return None
