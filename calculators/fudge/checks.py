"""A level plus 4dF, and the exact odds of whatever dice are still blank."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import TypeVar

from calculators.fudge.levels import LADDER, key_number
from tableside.kit import Dice, Modifier, Odds, Step, Total, dice, ruling

T = TypeVar("T", bound=Hashable)

CHECKS = "fudge/rolls#checks"
RELATIVE = "fudge/rolls#relative-degree"
CRITICALS = "fudge/criticals"


class Check:
    """One side's roll. `level` is the sum before the dice; `total` has the dice in it once they are known."""

    def __init__(self, label: str, steps: Iterable[Step | None], roll: int | None) -> None:
        before = list(steps)
        self.roll = roll
        self.total = Total(label, before, LADDER.show)
        self.level = int(self.total.value)
        if roll is not None:
            shown = Step("4dF", Modifier(roll), CHECKS, shown=str(Modifier(roll)))
            self.total = Total(label, [*before, shown], LADDER.show)

    @cached_property
    def word(self) -> str:
        return LADDER.word(self.total.value)

    def chance(self, difficulty: int) -> Fraction:
        """The chance of meeting the difficulty, which is 0 or 1 once the dice are known."""
        return rolled(self.roll).at_least(difficulty - self.level)


class StatCheck(Check):
    """A check whose rule names no difficulty. With `difficulty` None, it is the usual one."""

    def __init__(
        self,
        stat: str,
        level: int,
        roll: int | None,
        *,
        rule: str,
        difficulty: int | None = None,
        modifiers: Iterable[Step] = (),
    ) -> None:
        super().__init__(f"{stat} check", [LADDER.step(stat, level, rule), *modifiers], roll)
        self.stat = stat
        self.difficulty = key_number("Usual difficulty") if difficulty is None else difficulty
        self.steps: list[Step | Total] = [
            self.total,
            LADDER.step("Difficulty", self.difficulty, CHECKS, "fudge/difficulty"),
        ]

    def passes(self, roll: int) -> bool:
        return self.level + roll >= self.difficulty

    def fails_critically(self, roll: int) -> bool:
        return not self.passes(roll) and is_critical_failure(roll, self.level + roll - self.difficulty)


def is_critical_success(roll: int, margin: int) -> bool:
    """Whether a success is critical, given what the dice showed and the Relative Degree."""
    return _critical_measure(roll, margin) >= key_number("Critical")


def is_critical_failure(roll: int, margin: int) -> bool:
    return _critical_measure(roll, margin) <= -key_number("Critical")


def _critical_measure(roll: int, margin: int) -> int:
    return roll if ruling(CRITICALS).choice == "natural" else margin


def rolled(roll: int | None) -> Dice:
    """4dF while the roll is blank, and otherwise just what it showed."""
    return dice("4dF") if roll is None else Dice({roll: 1})


def outcomes(decide: Callable[..., T], *rolls: int | None) -> dict[T, Fraction]:
    """The chance of each outcome, over every way that the blank 4dF rolls can fall.

    `decide` takes a result for each roll and gives the outcome: `outcomes(lambda roll: roll >= 0, None)` has 50/81
    for True and 31/81 for False.
    """
    faces = [rolled(roll).weights for roll in rolls]
    ways: dict[T, int] = defaultdict(int)
    for fall in product(*faces):
        ways[decide(*fall)] += prod(weights[face] for weights, face in zip(faces, fall, strict=True))
    total = sum(ways.values())
    return {outcome: Fraction(count, total) for outcome, count in ways.items()}


def settled(chances: Mapping[T, Fraction]) -> T | None:
    """The outcome, when only one is still possible."""
    return next(iter(chances)) if len(chances) == 1 else None


def share(chances: Mapping[T, Fraction], *wanted: T) -> Fraction:
    """The chance of any of the wanted outcomes."""
    return sum((chances.get(outcome, Fraction(0)) for outcome in wanted), Fraction(0))


def chart(chances: Mapping[str, Fraction], *marked: str) -> list[Odds]:
    """A chart of the chances, or none once the outcome is settled."""
    return [Odds("Odds", chances, marked)] if len(chances) > 1 else []


def other_step(amount: int) -> Step:
    return Step("Other modifiers", Modifier(amount))


def not_counted(step: Step, ruling: str = "") -> Step:
    """The step with no amount. It stays in the working, so that the reader sees that it was not forgotten."""
    return replace(step, amount="not counted", shown="", ruling=ruling or step.ruling)
