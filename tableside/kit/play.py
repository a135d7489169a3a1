"""A rule written as one straight function, which stops at the first die that is still blank."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, NoReturn, ParamSpec, Self, TypeVar

from tableside.kit.effects import CONDITION, END_CONDITION, Effect
from tableside.kit.results import Next, Odds, Result, Step, Total

if TYPE_CHECKING:
    from tableside.kit.fight.marks import Mark

P = ParamSpec("P")
T = TypeVar("T")


class _Stopped(Exception):
    pass


class Play:
    """What a rule has come to so far. The lists and `values` are the parts of its `Result`, to add to freely."""

    def __init__(self) -> None:
        self.values: dict[str, object] = {}
        self.steps: list[Step | Total | None] = []
        self.sentences: list[str] = []
        self.odds: list[Odds] = []
        self.notes: list[str] = []
        self.rulings: list[str] = []
        self.next: list[Next] = []
        self.said: list[str] = []
        self.asks: list[str] = []
        self.effects: list[Effect] = []
        self.finished = False

    def need(self, field: str, value: T | None, waiting: str = "") -> T:
        """Show a field, and give its value. While it is blank, say `waiting` and stop the rule here."""
        self.ask(field)
        if value is None:
            self.stop(waiting)
        return value

    def ask(self, *fields: str) -> None:
        """Show fields that the rule can go on without."""
        self.asks += [field for field in fields if field not in self.asks]

    def stop(self, waiting: str = "") -> NoReturn:
        """Stop with the outcome still unknown."""
        self.say(waiting)
        raise _Stopped

    def say(self, sentence: str) -> None:
        """Add to the answer."""
        if sentence:
            self.sentences.append(sentence)

    def show(self, *steps: Step | Total | None) -> None:
        """Add to the working."""
        self.steps += steps

    def do(self, role: str, method: Callable[..., object], /, **arguments: object) -> None:
        """Have a fight call one of its `@event` or `@effect` methods for the `attacker` or the `defender`.

        A fight tries this at once, so a cost that comes before the first `need` is refused before any die is rolled.
        """
        self.effects.append(Effect(role, method.__name__, **arguments))

    def damage(self, role: str, amount: float) -> None:
        if amount:
            self.effects.append(Effect.damage(role, amount))

    def give(self, role: str, mark: "Mark", /, **details: object) -> None:
        """Give one of the ruleset's `all_marks`. It may take `rounds`, `amount`, `weapon`, and a role as `other`."""
        self.effects.append(Effect(role, CONDITION, text=mark.text, **details))

    def end(self, role: str, mark: "Mark") -> None:
        self.effects.append(Effect(role, END_CONDITION, text=mark.text))

    def run(self, rule: Callable[Concatenate[Self, P], object], /, *args: P.args, **kwargs: P.kwargs) -> Self:
        """Take a rule as far as its dice go."""
        with suppress(_Stopped):
            rule(self, *args, **kwargs)
            self.finished = True
        return self

    def result(self) -> Result:
        return Result(
            self.values,
            self.steps,
            " ".join([*map(_closed, self.sentences[:-1]), *self.sentences[-1:]]),
            odds=self.odds,
            notes=self.notes,
            rulings=self.rulings,
            asks=self.asks,
            effects=self.effects if self.finished else None,
            next=self.next,
            said=self.said,
            so_far=self.effects,
        )


def _closed(sentence: str) -> str:
    """With a full stop, since another sentence follows."""
    return sentence if sentence.endswith((".", "!", "?", ":")) else f"{sentence}."


def played(rule: Callable[Concatenate[Play, P], object]) -> Callable[P, Result]:
    """Make a function that takes a `Play` first into one that takes the rest, and gives the `Result`."""

    @wraps(rule)
    def result_of(*args: P.args, **kwargs: P.kwargs) -> Result:
        return Play().run(rule, *args, **kwargs).result()

    _, *fields = inspect.signature(rule).parameters.values()
    vars(result_of)["__signature__"] = inspect.Signature(fields)
    return result_of
