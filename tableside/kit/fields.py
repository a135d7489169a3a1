"""A typed signature as a list of fields, shared by the form, the command line and the validation."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from tableside.kit.distribution import Dice
from tableside.kit.docstrings import Entry, label_for, parse_docstring
from tableside.kit.errors import TablesideError
from tableside.kit.ladder import Ladder
from tableside.kit.markers import Other, Pick, Range, Roll
from tableside.kit.notation import dice
from tableside.kit.tables import table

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
        return next(iter(self.every(kind)), None)

    def every(self, kind: type[M]) -> list[M]:
        return [marker for marker in self.markers if isinstance(marker, kind)]

    @property
    def bounds(self) -> tuple[float, float]:
        return _bounds(self.markers)

    @property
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
    hints = get_type_hints(function, include_extras=True)
    described = parse_docstring(function.__doc__).inputs
    fields = []
    for name, parameter in list(inspect.signature(function).parameters.items())[skip:]:
        if name not in hints or parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TablesideError(f'The parameter "{name}" needs a name and a type, such as "{name}: int = 0".')
        base, markers, optional = _unwrap(hints[name])
        several = get_origin(base) in (tuple, list)
        if several:
            base, inner, _ = _unwrap(get_args(base)[0])
            markers += inner
        options = _options(base, markers, others or {})
        section, label, more = described.get(name, Entry("", label_for(name), ""))
        folded = parameter.kind is parameter.KEYWORD_ONLY
        kind = _kind(name, base, several, options is not None)
        fields.append(
            Field(name, kind, label, more, section, folded, optional, parameter.default, markers, options or ())
        )
    return tuple(fields)


def _unwrap(hint: Any) -> tuple[Any, tuple[object, ...], bool]:
    """The type inside any `Annotated` and `| None`, its markers, and whether None is allowed."""
    if get_origin(hint) is Annotated:
        base, markers, optional = _unwrap(get_args(hint)[0])
        return base, (*markers, *get_args(hint)[1:]), optional
    if get_origin(hint) in (Union, UnionType):
        rest = [member for member in get_args(hint) if member is not NoneType]
        if len(rest) == 1:
            return *_unwrap(rest[0])[:2], True
    return hint, (), False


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
        if isinstance(marker, Range | Roll):
            ends = marker if isinstance(marker, Range) else dice(marker.dice)
            low, high = (low if ends.low is None else ends.low), (high if ends.high is None else ends.high)
    return low, high


def _options(base: Any, markers: tuple[object, ...], others: Mapping[int, str]) -> tuple[Option, ...] | None:
    if get_origin(base) is Literal:
        return tuple(Option(str(value), value) for value in get_args(base))
    for marker in markers:
        if isinstance(marker, Ladder):
            low, high = _bounds(markers)
            return tuple(Option(word, value) for value, word in marker.levels.items() if low <= value <= high)
        if isinstance(marker, Pick):
            return _picks(marker)
        if isinstance(marker, Other):
            return tuple(Option(name, fighter) for fighter, name in others.items())
    return None


def _picks(pick: Pick) -> tuple[Option, ...]:
    source = table(pick.table)
    rows = list(source)
    for column, wanted in pick.where.items():
        kept = source.where(column, *([wanted] if isinstance(wanted, str) else wanted))
        rows = [row for row in rows if row in kept]
    options: dict[str, Option] = {}
    for row in rows:
        if word := row[pick.column] if pick.column else row.name:
            also = tuple(row[pick.also].split(" / ")) if pick.also else ()
            options.setdefault(word, Option(word, word, row[pick.hint] if pick.hint else "", row.group, also))
    return tuple(options.values())
