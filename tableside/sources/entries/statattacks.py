"""The attacks in a stat block, whether it lists them or describes each in a sentence."""

import re
from collections.abc import Iterator, Sequence

from tableside.kit.strikes import DICE, Strike, read_strikes
from tableside.kit.text import DASHES
from tableside.sources.entries.statlines import BOLD_NAME, Line

LABEL = re.compile(r"attacks?|att|atks?|actions|melee|ranged|weapons?|angriffe?|attaques?|ataques?", re.IGNORECASE)
_TO_HIT = re.compile(r"[Aa]ttack(?: [Rr]oll)?:? ([-+]\d+)|([-+]\d+) to hit|^\W*([-+]\d+),(?=.*damage)")
_DIFFICULTY = re.compile(r"\bDC \d+")
_AMOUNT = rf"(?:\d+ \((?P<dice>{DICE})\)|(?P<plain>{DICE}|\d+))(?: [A-Za-z]+)? damage"
_DAMAGE = re.compile(_AMOUNT)
_MORE = re.compile(rf"[-, ]+(?P<joint>plus|or) {_AMOUNT}(?P<when> (?:if|when|while) [^.,;()]*?(?=[.,;(]|-plus|$))?")
_LONGEST_NAME = 80


def attacks_in(lines: Sequence[Line]) -> list[Strike]:
    found: list[Strike] = []
    is_listing = follows_stats = False
    for line in lines:
        if line.name == line.text.strip(":."):
            is_listing = bool(LABEL.fullmatch(line.name))
            continue
        strikes = _listed(line)
        title = line.name if line.level == BOLD_NAME else next(iter(line.stats), "") if is_listing else ""
        if not strikes and title:
            strikes = list(_described(title, line.text[len(title) :].translate(DASHES)))
        may_be_bare = is_listing or (follows_stats and not line.stats and not line.text.lower().startswith("roll"))
        if not strikes and may_be_bare and len(line.text) <= _LONGEST_NAME:
            strikes = read_strikes(line.text.removesuffix("."))
        found += strikes
        follows_stats = len(line.stats) > 1
    return list(dict.fromkeys(found))


def _listed(line: Line) -> list[Strike]:
    """The attacks among a line's stats. One may have its damage under a label of its own."""
    labelled = [text for label, text in (line.stats | line.listed).items() if LABEL.fullmatch(label)]
    damage = re.match(DICE, line.stats.get("Damage", ""))
    if damage and len(labelled) == 1:
        return read_strikes(f"{labelled[0].partition(' (')[0]} ({damage[0]})")
    return [strike for text in (*line.unlabelled, *labelled) for strike in read_strikes(text)]


def _described(title: str, text: str) -> Iterator[Strike]:
    """An attack that is told in a sentence. Damage that depends on something makes a second attack, which says what."""
    to_hit, difficulty = _TO_HIT.search(text), _DIFFICULTY.search(text)
    opening = to_hit or difficulty
    damage = _DAMAGE.search(text, opening.end()) if opening else None
    # An attack may only seize or trip. A bonus that a trait mentions in passing is not one.
    if not (damage or (to_hit and to_hit[1])):
        return
    name = " ".join(re.sub(r"\(.*?\)|[,;|]", " ", title).split())
    if difficulty and not to_hit:
        name = f"{name} {difficulty[0]}"
    number = "".join(to_hit.groups("")) if to_hit else ""
    ways = {name: damage["dice"] or damage["plain"] if damage else "0"}
    while damage and (damage := _MORE.match(text, damage.end())):
        amount, adds = damage["dice"] or damage["plain"], damage["joint"] == "plus"
        if damage["when"]:
            ways[_shortened(name + damage["when"])] = f"{ways[name]} + {amount}" if adds else amount
        elif adds:
            ways = {way: f"{dice} + {amount}" for way, dice in ways.items()}
    yield from (Strike(way, number, dice) for way, dice in ways.items())


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1].rpartition(' ')[0]}…"
