"""What a calculator returns: an answer, named values, and the steps that led to them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tableside.kit.effects import Effect


class Modifier(int):
    """A whole number that is shown with its sign."""

    def __str__(self) -> str:
        return f"{self:+d}" if self else "0"


@dataclass(frozen=True)
class Step:
    """One line of the working."""

    label: str
    amount: float | Fraction | str | None = None
    rule: str = ""
    """Where the rule is: `house/attacking#flanking`, or a row's `link`."""
    ruling: str = ""
    """The ruling that decided this line: `house/tied-attack`."""
    shown: str = ""
    """Text to show in place of the amount."""


class Total:
    """Steps and their sum. There is no way to give it a sum of its own, so the two always agree.

    None among the steps is skipped, and so is any later step that adds 0 and has no text or ruling of its own.
    """

    def __init__(self, label: str, steps: Iterable[Step | None], show: Callable[[float], str] | None = None) -> None:
        given = [step for step in steps if step is not None]
        self.label = label
        self.show = show
        self.steps = tuple(
            step
            for at, step in enumerate(given)
            if step.amount != 0 or step.shown or step.ruling or (at == 0 and not isinstance(step.amount, Modifier))
        )

    @property
    def exact(self) -> float:
        """The sum, when the steps may hold decimals. Steps with text for an amount add nothing."""
        amounts = [step.amount for step in self.steps if isinstance(step.amount, int | float)]
        total = round(sum(amounts), 9)
        return int(total) if total == int(total) else total

    @property
    def value(self) -> int:
        """The sum of whole-number steps. When every step is a Modifier, so is the sum."""
        total = self.exact
        if not isinstance(total, int):
            raise TypeError(f'The total "{self.label}" is {total}: read it with .exact')
        return Modifier(total) if all(isinstance(step.amount, Modifier | str | None) for step in self.steps) else total


@dataclass(frozen=True)
class Odds:
    """A chart: the exact chance of each outcome, in the order given. `marked` outcomes stand out."""

    title: str
    chances: Mapping[str, Fraction]
    marked: Sequence[str] = ()


@dataclass(frozen=True, init=False)
class Next:
    """A button that opens a calculator with `inputs` filled in and its dice blank. It may be the same calculator."""

    calculator: Callable[..., object]
    label: str
    inputs: Mapping[str, object]

    def __init__(self, calculator: Callable[..., object], label: str, /, **inputs: object) -> None:
        object.__setattr__(self, "calculator", calculator)
        object.__setattr__(self, "label", label)
        object.__setattr__(self, "inputs", inputs)


@dataclass(frozen=True)
class Result:
    values: Mapping[str, object]
    """Numbers, words, yes/no, chances (Fractions), lists of those, or a list of dicts. None is "does not apply"."""
    steps: Sequence[Step | Total | None] = ()
    answer: str = ""
    """The one line a reader needs. Without it, the first value stands in."""
    odds: Sequence[Odds] = ()
    notes: Sequence[str] = ()
    rulings: Sequence[str] = ()
    """Rulings that affected the result, beyond those its steps name."""
    post: Sequence[str] = ()
    """Lines to paste somewhere exactly as they are, each with its own Copy button. It skips a caption before a tab."""
    forbidden: bool = field(default=False, repr=False)
    asks: Sequence[str] = ()
    """The fields of every step that applies so far, filled or not: the attack's dice, then after a hit the damage."""
    effects: Sequence[Effect] | None = None
    """What Apply records in a fight. None until the outcome is known."""
    next: Sequence[Next] = ()
    """Where the reader may go on to, with this result's numbers."""
    said: Sequence[str] = ()
    """Values that the answer or a step already says, so that the page and a post do not say them again."""
    so_far: Sequence[Effect] = field(default=(), repr=False)
    """The effects that are certain already. A fight tries them, so that what it would refuse costs no dice."""
    about: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By role, whom pasted inputs name. A fight asks before it applies the result to anyone else."""
