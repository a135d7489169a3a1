"""A creature's attacks as one cell holds them: `Bite +4 (1d6 + 2); spear (d6)`."""

import re
from typing import NamedTuple

from tableside.kit.text import DASHES

COLUMN = "Attacks"
DICE = r"\d*[dDW]\d+(?: ?[-+] ?(?:\d*[dDW])?\d+(?![\w%]))*"
"""Matches dice with what is added to them."""

_PART = re.compile(r"(?:\([^()]*\)|[^,;|·•])+")
_ALTERNATIVE = re.compile(r"(?<=\))\s+(?:or|and)\s+")
_DICE_FIRST = re.compile(rf"^({DICE}) (?!damage)([^\W\d_][^()]*)$")
_STRIKE = re.compile(
    r"(?:\d+ ?[x×]? )?(?P<name>[^\W\d_].*?)(?: \([^()\d]*\))?:?(?: (?P<to_hit>[-+]\d+|\d+%)(?: to hit)?)? "
    rf"(?:\((?P<damage>(?:\d+ \+ )*(?:{DICE}|\d+(?=\)|,| damage)))(?P<note>[^()]*)\)|(?P<bare>{DICE})(?: [a-z ]+)?)"
)


class Strike(NamedTuple):
    name: str
    to_hit: str
    """Empty when the attack has no number of its own."""
    damage: str

    @property
    def is_resisted(self) -> bool:
        """Whether the target rolls against it, and the attacker does not."""
        return not self.to_hit and bool(re.search(r"\bDC \d+", self.name))

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.to_hit, f"({self.damage})")))


def is_column(header: str) -> bool:
    return header.casefold() in ("attacks", "attack", "weapons", "weapon")


def parts_of(text: str) -> list[str]:
    """The items of a list, whose brackets may hold commas of their own."""
    return [part.strip() for part in _PART.findall(text) if part.strip()]


def read_strikes(text: str) -> list[Strike]:
    """Parts that are not attacks, such as other gear, are passed over."""
    parts = (one for part in parts_of(text.translate(DASHES)) for one in _ALTERNATIVE.split(part))
    matches = filter(None, (_STRIKE.fullmatch(_DICE_FIRST.sub(r"\2 (\1)", part)) for part in parts))
    return [Strike(found["name"], found["to_hit"] or "", found["damage"] or found["bare"]) for found in matches]
