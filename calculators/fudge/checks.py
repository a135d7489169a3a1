"""A level plus 4dF, and the exact odds of whatever dice are still blank."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeVar

from calculators.fudge.levels import LADDER, key_number
from tableside.kit import Modifier, Odds, Step, Total, dice, ruling

T = TypeVar("T", bound=Hashable)

CHECKS = "fudge/rolls#checks"
RELATIVE = "fudge/rolls#relative-degree"
CRITICALS = "fudge/criticals"


class Check:
    """One side's roll. `level` is the sum before the dice; `total` has the dice in it once they are known."""

    def __init__(self, label: str, steps: Iterable[Step | None], roll: int | None) -> None:
        before = list(steps)
        self.roll = roll
        self.level = int(Total(label, before).value)
        rolled = None if roll is None else Step("4dF", Modifier(roll), CHECKS, shown=str(Modifier(roll)))
        self.total = Total(label, [*before, rolled], LADDER.show)

    @property
    def word(self) -> str:
        return LADDER.word(self.total.value)

    def chance(self, difficulty: int) -> Fraction:
        """Of meeting the difficulty: 0 or 1 once the dice are known."""
        return outcomes(lambda roll: self.level + roll >= difficulty, self.roll).get(True, Fraction(0))


class StatCheck(Check):
    """A check whose rule names no difficulty, so the GM may."""

    def __init__(self, stat: str, level: int, roll: int | None, difficulty: int | None, rule: str) -> None:
        super().__init__(f"{stat} check", [LADDER.step(stat, level, rule)], roll)
        self.difficulty = key_number("Usual difficulty") if difficulty is None else difficulty
        self.steps: list[Step | Total] = [
            self.total,
            LADDER.step("Difficulty", self.difficulty, CHECKS, "fudge/difficulty"),
        ]

    def passes(self, roll: int) -> bool:
        return self.level + roll >= self.difficulty

    def fumbles(self, roll: int) -> bool:
        return not self.passes(roll) and is_critical(-roll, self.difficulty - self.level - roll)


def is_critical(roll: int, margin: int) -> bool:
    """For a success. For a failure, pass both with their signs turned."""
    return (roll if ruling(CRITICALS).choice == "natural" else margin) >= key_number("Critical")


def outcomes(name: Callable[..., T], *rolls: int | None) -> dict[T, Fraction]:
    """The chance of each thing that `name` makes of these 4dF rolls, over every way the blank ones can fall."""
    faces = [dice("4dF").weights if roll is None else {roll: 1} for roll in rolls]
    ways: dict[T, int] = defaultdict(int)
    for fall in product(*faces):
        ways[name(*fall)] += prod(weights[face] for weights, face in zip(faces, fall, strict=True))
    total = sum(ways.values())
    return {outcome: Fraction(count, total) for outcome, count in ways.items()}


def settled(chances: Mapping[T, Fraction]) -> T | None:
    """The outcome, when only one is still possible."""
    return next(iter(chances)) if len(chances) == 1 else None


def share(chances: Mapping[T, Fraction], *wanted: T) -> Fraction:
    return sum((chances.get(outcome, Fraction(0)) for outcome in wanted), Fraction(0))


def chart(chances: Mapping[str, Fraction], *marked: str) -> list[Odds]:
    """No chart once the outcome is settled."""
    return [Odds("Odds", chances, marked)] if len(chances) > 1 else []


def other(amount: int) -> Step:
    return Step("Other modifiers", Modifier(amount))
