"""The attacks in a stat block, whether it lists them or describes each in a sentence."""

import re
from collections.abc import Iterator, Sequence

from tableside.kit.strikes import DICE, Strike, read_strikes
from tableside.kit.text import DASHES
from tableside.sources.statlines import BOLD_NAME, Line

_LABEL = re.compile(r"attacks?|att|atks?|actions|melee|ranged|weapons?", re.IGNORECASE)
_TO_HIT = re.compile(r"[Aa]ttack(?: [Rr]oll)?:? ([-+]\d+)|([-+]\d+) to hit|^\W*([-+]\d+),")
_DIFFICULTY = re.compile(r"\bDC \d+")
_AMOUNT = rf"(?:\d+ \((?P<dice>{DICE})\)|(?P<plain>{DICE}|\d+))(?: [A-Za-z]+)? damage"
_DAMAGE = re.compile(_AMOUNT)
_MORE = re.compile(rf"[-, ]+(?P<joint>plus|or) {_AMOUNT}(?P<when> (?:if|when|while) [^.,;()]*?(?=[.,;(]|-plus|$))?")
_LONGEST_NAME = 80


def attacks_in(lines: Sequence[Line]) -> list[Strike]:
    found: list[Strike] = []
    is_listing = False
    for line in lines:
        if line.name == line.text.strip(":."):
            is_listing = bool(_LABEL.fullmatch(line.name))
            continue
        texts = [*line.unlabelled, *(text for label, text in line.stats.items() if _LABEL.fullmatch(label))]
        texts += [text for label, text in line.listed.items() if _LABEL.fullmatch(label)]
        strikes = [strike for text in texts for strike in read_strikes(text)]
        if not strikes and line.level == BOLD_NAME:
            strikes = list(_described(line.name, line.text[len(line.name) :].translate(DASHES)))
        if not strikes and is_listing and len(line.text) <= _LONGEST_NAME:
            strikes = read_strikes(line.text.removesuffix("."))
        found += strikes
    return list(dict.fromkeys(found))


def _described(title: str, text: str) -> Iterator[Strike]:
    """An attack that is told in a sentence. Damage that depends on something makes a second attack, which says what."""
    to_hit, difficulty = _TO_HIT.search(text), _DIFFICULTY.search(text)
    opening = to_hit or difficulty
    damage = opening and _DAMAGE.search(text, opening.end())
    if not damage:
        return
    name = " ".join(re.sub(r"\(.*?\)|[,;|]", " ", title).split())
    if difficulty and not to_hit:
        name = f"{name} {difficulty[0]}"
    number = "".join(to_hit.groups("")) if to_hit else ""
    ways = {name: damage["dice"] or damage["plain"]}
    while damage := _MORE.match(text, damage.end()):
        amount, adds = damage["dice"] or damage["plain"], damage["joint"] == "plus"
        if damage["when"]:
            ways[_shortened(name + damage["when"])] = f"{ways[name]} + {amount}" if adds else amount
        elif adds:
            ways = {way: f"{dice} + {amount}" for way, dice in ways.items()}
    yield from (Strike(way, number, dice) for way, dice in ways.items())


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1].rpartition(' ')[0]}…"
