"""A typed signature as a list of fields, shared by the form, the command line and the validation."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from tableside.kit.distribution import Dice
from tableside.kit.errors import TablesideError
from tableside.kit.ladder import Ladder
from tableside.kit.markers import FOLLOWED, Other, Pick, Range, Roll, Was, Words
from tableside.kit.notation import dice
from tableside.kit.parameters import Parameter, flat_parameters
from tableside.kit.tables import Row, Table, table

M = TypeVar("M")
Kind = Literal["int", "float", "bool", "text", "dice", "choice", "several", "numbers"]

SEPARATOR = ";"
"""Between the picks of a field that takes several, in text."""
MAX_NUMBER = 1_000_000
REQUIRED = inspect.Parameter.empty
_SIMPLE_KINDS: dict[object, Kind] = {int: "int", float: "float", bool: "bool", str: "text", Dice: "dice"}


class Option(NamedTuple):
    word: str
    value: object
    hint: str = ""
    group: str = ""
    """Options of one group exclude each other."""
    also: tuple[str, ...] = ()
    shown: str = ""
    """What a form shows in place of the word."""


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    label: str
    help: str
    section: str
    folded: bool
    optional: bool
    """Blank is None."""
    default: object
    markers: tuple[object, ...]
    options: tuple[Option, ...]

    def marker(self, kind: type[M]) -> M | None:
        for marker in self.markers:
            if isinstance(marker, kind):
                return marker
        return None

    def every(self, kind: type[M]) -> list[M]:
        return [marker for marker in self.markers if isinstance(marker, kind)]

    @property
    def former(self) -> tuple[str, ...]:
        return tuple(name for was in self.every(Was) for name in was.names)

    @property
    def bounds(self) -> tuple[float, float]:
        return _bounds(self.markers)

    @cached_property
    def default_text(self) -> str:
        return self.text(self.default)

    def text(self, value: object) -> str:
        """A value as it is typed."""
        if value is None or value is REQUIRED:
            return ""
        if isinstance(value, tuple | list):
            return (SEPARATOR if self.options else " ").join(self.text(item) for item in value)
        for option in self.options:
            if option.value == value:
                return option.word
        if isinstance(value, Dice):
            return value.notation
        return str(value).lower() if isinstance(value, bool) else str(value)


def fields_of(
    function: Callable[..., object], skip: int = 0, others: Mapping[int, str] | None = None
) -> tuple[Field, ...]:
    """The fields of a function or dataclass, less its first `skip` parameters. `others` are for `Other` fields."""
    # A bound method is a new object each time, so the cache is keyed by its function.
    if inspect.ismethod(function):
        function, skip = function.__func__, skip + 1
    names = tuple(others.items()) if others else ()
    return tuple(_field(parameter, names, _table_of(parameter)) for parameter in flat_parameters(function, skip))


def _table_of(parameter: Parameter) -> Table | None:
    for marker in parameter.markers:
        if isinstance(marker, (Ladder, Pick)):
            return table(marker.table)
    return None


@lru_cache(maxsize=4096)
def _field(parameter: Parameter, others: tuple[tuple[int, str], ...], _table: Table | None) -> Field:
    """The table that its options come from is part of the cache's key, since it may be replaced."""
    section, label, more = parameter.words
    options = _options(parameter, dict(others))
    kind = _kind(parameter.name, parameter.base, parameter.several, options is not None)
    return Field(
        name=parameter.name,
        kind=kind,
        label=label,
        help=more,
        section=section,
        folded=parameter.keyword_only,
        optional=parameter.optional,
        default=parameter.default,
        markers=parameter.markers,
        options=options or (),
    )


def _kind(name: str, base: Any, several: bool, has_options: bool) -> Kind:
    if has_options:
        return "several" if several else "choice"
    if several and base is int:
        return "numbers"
    if several or base not in _SIMPLE_KINDS:
        raise TablesideError(
            f'The parameter "{name}" has a type that no form can show. '
            "Use int, float, bool, str, Dice, Literal[...], one of those | None, or a tuple of choices or ints."
        )
    return _SIMPLE_KINDS[base]


def _bounds(markers: Iterable[object]) -> tuple[float, float]:
    low: float = -MAX_NUMBER
    high: float = MAX_NUMBER
    for marker in markers:
        if isinstance(marker, Range):
            low = low if marker.low is None else marker.low
            high = high if marker.high is None else marker.high
        elif isinstance(marker, Roll) and marker.dice and not FOLLOWED.search(marker.dice):
            low, high = dice(marker.dice).low, dice(marker.dice).high
    return low, high


def _options(parameter: Parameter, others: Mapping[int, str]) -> tuple[Option, ...] | None:
    if get_origin(parameter.base) is Literal:
        return _literals(parameter)
    for marker in parameter.markers:
        if isinstance(marker, Ladder):
            low, high = _bounds(parameter.markers)
            return tuple(Option(word, value) for value, word in marker.levels.items() if low <= value <= high)
        if isinstance(marker, Pick):
            return _picks(marker, table(marker.table))
        if isinstance(marker, Other):
            return tuple(Option(name, fighter) for fighter, name in others.items())
    return None


def _literals(parameter: Parameter) -> tuple[Option, ...]:
    words = next((marker.words for marker in parameter.markers if isinstance(marker, Words)), {})
    options = []
    for value in get_args(parameter.base):
        shown = words.get(str(value), "")
        options.append(Option(str(value), value, also=(shown,) if shown else (), shown=shown))
    return tuple(options)


@lru_cache(maxsize=512)
def offered_rows(pick: Pick, source: Table) -> tuple[tuple[str, Row], ...]:
    """The rows that a Pick offers, each with the word that picks it."""
    rows = list(source)
    for column, wanted in pick.where.items():
        kept = source.where(column, *([wanted] if isinstance(wanted, str) else wanted))
        rows = [row for row in rows if row in kept]
    named = ((row[pick.column] if pick.column else row.name, row) for row in rows)
    return tuple((word, row) for word, row in named if word)


@lru_cache(maxsize=512)
def _picks(pick: Pick, source: Table) -> tuple[Option, ...]:
    options: dict[str, Option] = {}
    for word, row in offered_rows(pick, source):
        also = tuple(row[pick.also].split(" / ")) if pick.also else ()
        hints = dict.fromkeys(row[column] for column in pick.hint_columns if row[column])
        options.setdefault(word, Option(word, word, " / ".join(hints), row.group, also))
    return tuple(options.values())
