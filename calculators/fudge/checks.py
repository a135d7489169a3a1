"""A level plus 4dF, and the exact odds of whatever dice are still blank."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from typing import TypeVar, cast

from calculators.fudge.levels import LADDER, key_number
from tableside.kit import Dice, Modifier, Odds, Step, Total, ruling

T = TypeVar("T", bound=Hashable)

CHECKS = "fudge/rolls#checks"
RELATIVE = "fudge/rolls#relative-degree"
CRITICALS, TIE = "fudge/criticals", "fudge/tied-attack"


class Check:
    """One side's roll. `level` is the sum before the dice; `total` has the dice in it once they are known."""

    def __init__(self, label: str, steps: Iterable[Step | None], roll: int | None) -> None:
        die = None if roll is None else Step("4dF", Modifier(roll), CHECKS, shown=str(Modifier(roll)))
        self.roll = roll
        self.total = Total(label, [*steps, die], LADDER.show)
        self.level = self.total.value - (roll or 0)
        self.word = LADDER.word(self.total.value)

    def chance(self, difficulty: int) -> Fraction:
        """The chance of meeting the difficulty, which is 0 or 1 once the dice are known."""
        return rolled(self.roll).at_least(difficulty - self.level)


class Trial(Check):
    """A check that must reach the level of the step `needs`. Its dice go in the form's `field`."""

    def __init__(self, label: str, steps: Iterable[Step | None], field: str, roll: int | None, needs: Step) -> None:
        super().__init__(label, steps, roll)
        self.field = field
        self.difficulty = cast("int", needs.amount)
        self.steps = (self.total, needs)

    def margin(self, roll: int) -> int:
        """The Relative Degree for this roll. The check passes on 0 or more."""
        return self.level + roll - self.difficulty


def stat_check(
    name: str, level: int, rule: str, field: str, roll: int | None, difficulty: int | None, more: Iterable[Step] = ()
) -> Trial:
    """A check of a stat, against the game master's difficulty or else the usual one."""
    needed = key_number("Usual difficulty") if difficulty is None else difficulty
    needs = LADDER.step("Difficulty", needed, CHECKS, "fudge/difficulty")
    return Trial(f"{name} check", [LADDER.step(name, level, rule), *more], field, roll, needs)


class Opposed:
    """Two checks against each other."""

    def __init__(self, mine: Check, theirs: Check) -> None:
        lead = mine.level - theirs.level
        self.degrees = rolled(mine.roll).combine(rolled(theirs.roll), lambda first, second: lead + first - second)
        """The Relative Degree, over every way that the blank dice can fall."""
        self.degree = None if mine.roll is None or theirs.roll is None else self.degrees.low
        self.totals = (mine.total, theirs.total)
        self.words = f"{mine.word} against {theirs.word}"


def is_critical(roll: int, margin: int, *, succeeds: bool) -> bool:
    """Whether a success or a failure is critical, given what the dice showed and the Relative Degree."""
    measure = roll if ruling(CRITICALS).choice == "natural" else margin
    return (measure if succeeds else -measure) >= key_number("Critical")


def lowest_hit() -> int:
    """The smallest Relative Degree that hits."""
    return 0 if ruling(TIE).choice == "hits" else 1


def rolled(roll: int | None) -> Dice:
    """4dF while the roll is blank, and otherwise just what it showed."""
    return _four_fudge_dice() if roll is None else Dice({roll: 1})


@cache
def _four_fudge_dice() -> Dice:
    return Dice.faces((-1, 0, 1)).times(4)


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
