"""A typed, pure function as a calculator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast, overload

from tableside.kit.docstrings import Docstring, label_for, parse_docstring
from tableside.kit.errors import Forbidden, TablesideError
from tableside.kit.fields import Field, fields_of
from tableside.kit.houserules import chosen_options, consulted_rulings, house_rules
from tableside.kit.inputs import read_inputs
from tableside.kit.parameters import call_flat, takes_groups, with_flat_call
from tableside.kit.refusals import overruling
from tableside.kit.results import Result, Step, Total

F = TypeVar("F", bound=Callable[..., object])


@dataclass(frozen=True)
class Grid:
    """A grid table shown in the form. Tapping a cell sets the field of its row and the field of its column."""

    table: str
    rows: str
    columns: str


@overload
def calculator(function: F, /) -> F: ...
@overload
def calculator(*, grid: Grid | None = None, positional: Sequence[str] | None = None) -> Callable[[F], F]: ...
def calculator(
    function: F | None = None, /, *, grid: Grid | None = None, positional: Sequence[str] | None = None
) -> F | Callable[[F], F]:
    """Make a function in `calculators/<ruleset>/` the calculator `<ruleset>.<function>`. It stays callable as it is.

    One that takes groups of fields can also be called with the fields themselves. `positional` names the fields that
    such a call takes by position, so that regrouping a signature breaks no caller.
    """

    def mark(marked: F) -> F:
        if positional is not None or takes_groups(marked):
            marked = cast("F", with_flat_call(marked, positional))
        vars(marked)["calculator_grid"] = grid
        return marked

    return mark(function) if function else mark


def id_of(function: Callable[..., object]) -> str:
    """The ID of a calculator's function, whose module is `calculators.<ruleset>` or lies within it."""
    ruleset = function.__module__.removeprefix("calculators.").partition(".")[0]
    return f"{ruleset}.{function.__name__}"


def is_calculator(candidate: object) -> bool:
    return callable(candidate) and hasattr(candidate, "calculator_grid")


@dataclass(frozen=True)
class Calculator:
    """A marked function with its form. Reading `fields` and calling `run` need tables: see `tables_from`."""

    id: str
    function: Callable[..., Any]

    @cached_property
    def docstring(self) -> Docstring:
        return parse_docstring(self.function.__doc__)

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return fields_of(self.function)

    @property
    def title(self) -> str:
        return self.docstring.title or label_for(self.function.__name__)

    @property
    def grid(self) -> Grid | None:
        grid: Grid | None = vars(self.function)["calculator_grid"]
        return grid

    def run(self, typed: Mapping[str, str]) -> Result:
        """The result for text as it was typed. Raises BadInputs when a value cannot be used.

        Its `rulings` include each house rule without which it would be different.
        """
        chosen = chosen_options()
        if not chosen:
            return self._run(typed)
        with consulted_rulings() as consulted:
            result = self._run(typed)
        decisive = [id for id in consulted if id in chosen and self.would_differ(typed, {id: ""})]
        return replace(result, rulings=[*result.rulings, *decisive]) if decisive else result

    def would_differ(self, typed: Mapping[str, str], options: Mapping[str, str]) -> bool:
        """Whether other options for some rulings would change the result. A blank one is the publisher's."""
        outcomes: list[object] = []
        for choices in (chosen_options(), {**chosen_options(), **options}):
            with house_rules(choices), overruling(wanted=False):
                try:
                    outcomes.append(outcome_of(self._run(typed)))
                except TablesideError as error:
                    outcomes.append(str(error))
        return outcomes[0] != outcomes[1]

    def _run(self, typed: Mapping[str, str]) -> Result:
        try:
            returned = call_flat(self.function, read_inputs(self.fields, typed))
        except Forbidden as stop:
            why = Step(stop.reason, rule=stop.rule, ruling=stop.ruling)
            return Result({"allowed": False}, [why], f"Not allowed. {stop.reason}", forbidden=True)
        if isinstance(returned, Result):
            return returned
        values = returned if isinstance(returned, Mapping) else {self.function.__name__: returned}
        return Result(values, [value for value in values.values() if isinstance(value, Total)])


def outcome_of(result: Result) -> object:
    """What a result says, in a form that can be compared with another's."""
    values = {name: value.steps if isinstance(value, Total) else value for name, value in result.values.items()}
    steps = [step.steps if isinstance(step, Total) else step for step in result.steps]
    return result.answer, values, steps, list(result.odds), list(result.notes), list(result.post)
