"""Dice notation: `2d6+1`, `4dF`, `d%`, `d66`, `4d6kh3`, `2d6ro1`, `d10!`, `5d6>=5`, `{d6, d8}kh`, `(d4+1)*10`."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache, partial, reduce
from typing import NamedTuple

from tableside.kit.distribution import Dice, highest_of, one_allowance
from tableside.kit.errors import DiceError
from tableside.kit.text import DASHES, quoted

MAX_LENGTH = 200
MAX_NESTING = 10
MAX_DICE = 100
MAX_SIDES = 100_000
MAX_RESULT = 10**12

DIE_LETTERS = "dwktкд"
"""The letter for a die in English, German, Polish and Czech, the Nordic languages, and Russian. In lower case."""

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
_COMPARISON = "|".join(_COMPARISONS)
_KEEP = r"(?P<keep>kh|kl|k|dh|dl)(?P<kept>\d*)"
_POOL = re.compile(
    rf"(?P<count>\d*)[{DIE_LETTERS}](?P<sides>\d+\.\.\d+|\d+|f|%)"
    rf"(?:(?P<reroll>ro|r)(?P<reroll_comparison>{_COMPARISON})?(?P<reroll_face>\d+))?"
    r"(?P<explode>!)?"
    rf"(?:{_KEEP})?"
    rf"(?:\s*(?P<success_comparison>{_COMPARISON})\s*(?P<success_face>\d+))?",
    re.ASCII,
)
_GROUP_END = re.compile(rf"\}}{_KEEP}", re.ASCII)
_NUMBER = re.compile(r"\d+", re.ASCII)
_DIGIT_DICE = re.compile(r"([3468])\1{1,3}")


Term = tuple[int, int, int, int]
"""So many dice, from a lowest face to a highest, and what each face is multiplied by."""


class Written(NamedTuple):
    """An expression that has been read, but not yet worked out."""

    distribution: Callable[[], Dice]
    terms: tuple[Term | int, ...] | None = None
    """What is added up, where the expression is a plain sum that can be thrown die by die."""


@lru_cache(maxsize=128)
def dice(expression: str) -> Dice:
    """The exact distribution of a dice expression. Raises DiceError for one that is wrong or too large.

    >>> dice("3d6>=5").at_least(1)
    Fraction(19, 27)
    """
    with one_allowance():
        result = read_dice(expression).distribution()
    if max(-result.low, result.high) > MAX_RESULT:
        raise DiceError(f"Dice may give results up to {MAX_RESULT:,}.")
    return Dice(result.weights, expression.strip())


def read_dice(expression: str) -> Written:
    """The one reading of the notation, for calculators, headers and prose alike. Raises DiceError."""
    if len(expression) > MAX_LENGTH:
        raise DiceError(f"A dice expression may have {MAX_LENGTH} characters at most.")
    parser = _Parser(expression)
    written = parser.sum(0)
    if parser.unread:
        raise parser.unreadable()
    return written


class _Parser:
    def __init__(self, expression: str) -> None:
        self.expression = expression
        self.unread = expression.translate(DASHES).lower().replace("≥", ">=").replace("≤", "<=").strip()

    def unreadable(self) -> DiceError:
        return DiceError(f"{quoted(self.expression)} is not dice. Write them like 2d6+1, 4dF, d100, 4d6kh3 or d10!")

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Read past `pattern`, if it comes next."""
        found = pattern.match(self.unread)
        if found:
            self.unread = self.unread[found.end() :].lstrip()
        return found

    def take_sign(self, signs: str) -> str:
        """Read past the next character and return it, if it is one of `signs`."""
        if not self.unread or self.unread[0] not in signs:
            return ""
        sign, self.unread = self.unread[0], self.unread[1:].lstrip()
        return sign

    def sum(self, depth: int) -> Written:
        parts = []
        sign = self.take_sign("+-") or "+"
        while sign:
            part = self.product(depth)
            parts.append(part if sign == "+" else _product(part, _constant(-1)))
            sign = self.take_sign("+-")
        is_plain = all(part.terms for part in parts)
        return Written(
            lambda: reduce(operator.add, (part.distribution() for part in parts)),
            tuple(term for part in parts for term in part.terms or ()) if is_plain else None,
        )

    def product(self, depth: int) -> Written:
        total = self.term(depth)
        while self.take_sign("*x×"):
            total = _product(total, self.term(depth))
        return total

    def term(self, depth: int) -> Written:
        if pool := self.take(_POOL):
            return Written(partial(_pool, pool), _pool_terms(pool))
        if number := self.take(_NUMBER):
            return _constant(int(number[0]))
        bracket = self.take_sign("({")
        if not bracket:
            raise self.unreadable()
        if depth == MAX_NESTING:
            raise DiceError(f"Brackets in a dice expression may nest {MAX_NESTING} deep at most.")
        if bracket == "{":
            return self.group(depth + 1)
        inner = self.sum(depth + 1)
        if not self.take_sign(")"):
            raise self.unreadable()
        return inner

    def group(self, depth: int) -> Written:
        """The rest of `{d6, d8}kh`, after its opening brace."""
        rolls = [self.sum(depth)]
        while self.take_sign(","):
            rolls.append(self.sum(depth))
        end = self.take(_GROUP_END)
        if end is None:
            raise DiceError(f"{quoted(self.expression)}: say which dice in the braces count, as in {{d6, d8}}kh.")
        return Written(partial(_group, rolls, *_kept(end, len(rolls))))


def _constant(number: int) -> Written:
    return Written(partial(Dice, {number: 1}), (number,))


def _product(first: Written, second: Written) -> Written:
    def distribution() -> Dice:
        return first.distribution() * second.distribution()

    for terms, other in ((first.terms, second.terms), (second.terms, first.terms)):
        if terms and other and len(other) == 1 and isinstance(factor := other[0], int):
            scaled = (term * factor if isinstance(term, int) else (*term[:3], term[3] * factor) for term in terms)
            return Written(distribution, tuple(scaled))
    return Written(distribution)


def _group(written: list[Written], keep: int, highest: bool) -> Dice:
    rolls = [one.distribution() for one in written]
    return highest_of(rolls, keep) if highest else -highest_of([-roll for roll in rolls], keep)


def _pool_terms(written: re.Match[str]) -> tuple[Term, ...] | None:
    count, faces = int(written["count"] or 1), _faces(written["sides"])
    if any(written.group("reroll", "explode", "keep", "success_comparison")) or not (faces and 1 <= count <= MAX_DICE):
        return None
    return tuple((count, low, high, factor) for low, high, factor in faces)


def _pool(written: re.Match[str]) -> Dice:
    """Some dice of one kind. Each is rerolled, then explodes; then they are kept, counted or added."""
    count = int(written["count"] or 1)
    faces = _faces(written["sides"])
    if not faces or not 1 <= count <= MAX_DICE:
        raise DiceError(f"{quoted(written[0])}: roll 1 to {MAX_DICE} dice, of 1 to {MAX_SIDES:,} sides.")
    die = reduce(operator.add, (Dice.faces(range(low * by, high * by + 1, by)) for low, high, by in faces))
    if written["reroll"]:
        unwanted = _test(written["reroll_comparison"] or "=", written["reroll_face"])
        die = die.reroll(unwanted, once=written["reroll"] == "ro")
    if written["success_comparison"]:
        if written["keep"]:
            raise DiceError(f"{quoted(written[0])}: either keep some of the dice or count successes, not both.")
        succeeds = _test(written["success_comparison"], written["success_face"])
        successes = die.explode(worth=succeeds) if written["explode"] else die.map(succeeds)
        return successes.times(count)
    if written["explode"]:
        die = die.explode()
    if not written["keep"]:
        return die.times(count)
    keep, highest = _kept(written, count)
    return die.keep_highest(count, keep) if highest else die.keep_lowest(count, keep)


def _faces(sides: str) -> list[tuple[int, int, int]]:
    """The lowest face, highest face and factor of each die that follows the letter. Empty for no sides or too many."""
    if _DIGIT_DICE.fullmatch(sides):
        return [(1, int(sides[0]), 10**place) for place in reversed(range(len(sides)))]
    lowest, _, highest = {"f": "-1..1", "%": "100"}.get(sides, sides).rpartition("..")
    low, high = int(lowest or 1), int(highest)
    return [(low, high, 1)] if 0 <= high - low < MAX_SIDES else []


def _test(comparison: str, face: str) -> Callable[[int], bool]:
    return lambda shown: bool(_COMPARISONS[comparison](shown, int(face)))


def _kept(written: re.Match[str], count: int) -> tuple[int, bool]:
    """How many of `count` dice are kept, and whether they are the highest."""
    named = int(written["kept"] or 1)
    keep = count - named if written["keep"] in ("dh", "dl") else named
    if not 1 <= keep <= count:
        raise DiceError(f"{quoted(written[0])}: keep 1 to {count} of the dice.")
    return keep, written["keep"] in ("k", "kh", "dl")
