"""Dice notation: `2d6+1`, `4dF`, `d%`, `4d6kh3`, `d10!`, `(d4+1)*10`."""

import re
from functools import lru_cache

from tableside.kit.distribution import Dice, one_allowance
from tableside.kit.errors import DiceError
from tableside.kit.text import DASHES, quoted

MAX_LENGTH = 200
MAX_NESTING = 10
MAX_DICE = 100
MAX_SIDES = 100_000
MAX_RESULT = 10**12

_TOKEN = re.compile(r"\s*(?:(\d*)d(\d+|f|%)(!?)(?:(kh|kl|k)(\d*))?|(\d+)|([-+*x×()]))", re.ASCII)


@lru_cache(maxsize=128)
def dice(expression: str) -> Dice:
    """The exact distribution of a dice expression. Raises DiceError for one that is wrong or too large."""
    if len(expression) > MAX_LENGTH:
        raise DiceError(f"A dice expression may have {MAX_LENGTH} characters at most.")
    parser = _Parser(expression)
    with one_allowance():
        result = parser.sum(0)
    if parser.tokens:
        raise parser.unreadable()
    if max(-result.low, result.high) > MAX_RESULT:
        raise DiceError(f"Dice may give results up to {MAX_RESULT:,}.")
    return Dice(result.weights, expression.strip())


class _Parser:
    def __init__(self, expression: str) -> None:
        self.expression = expression
        text = expression.translate(DASHES).lower().strip()
        self.tokens = list(_TOKEN.finditer(text))
        if "".join(token[0] for token in self.tokens) != text:
            raise self.unreadable()

    def unreadable(self) -> DiceError:
        return DiceError(f"{quoted(self.expression)} is not dice. Write them like 2d6+1, 4dF, d100, 4d6kh3 or d10!")

    def take(self, signs: str) -> str:
        sign = self.tokens[0][7] if self.tokens else None
        return self.tokens.pop(0)[7] if sign and sign in signs else ""

    def sum(self, depth: int) -> Dice:
        total = -self.product(depth) if self.take("+-") == "-" else self.product(depth)
        while sign := self.take("+-"):
            total = total + self.product(depth) if sign == "+" else total - self.product(depth)
        return total

    def product(self, depth: int) -> Dice:
        total = self.term(depth)
        while self.take("*x×"):
            total *= self.term(depth)
        return total

    def term(self, depth: int) -> Dice:
        if self.take("("):
            if depth == MAX_NESTING:
                raise DiceError(f"Brackets in a dice expression may nest {MAX_NESTING} deep at most.")
            inner = self.sum(depth + 1)
            if not self.take(")"):
                raise self.unreadable()
            return inner
        if not self.tokens or self.tokens[0][7]:
            raise self.unreadable()
        token = self.tokens.pop(0)
        return Dice({int(token[6]): 1}) if token[6] else _pool(token)


def _pool(token: re.Match[str]) -> Dice:
    count = int(token[1] or 1)
    sides = {"f": 3, "%": 100}.get(token[2]) or int(token[2])
    if not (1 <= count <= MAX_DICE and 1 <= sides <= MAX_SIDES):
        raise DiceError(f"{quoted(token[0].strip())}: roll 1 to {MAX_DICE} dice, of 1 to {MAX_SIDES:,} sides.")
    die = Dice.faces(range(-1, 2) if token[2] == "f" else range(1, sides + 1))
    if token[3]:
        die = die.explode()
    if not token[4]:
        return die.times(count)
    keep = int(token[5] or 1)
    if not 1 <= keep <= count:
        raise DiceError(f"{quoted(token[0].strip())}: keep 1 to {count} of the dice.")
    return die.keep_lowest(count, keep) if token[4] == "kl" else die.keep_highest(count, keep)
