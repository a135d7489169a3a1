"""Tables as calculators read them. Every cell is text until it is asked for as a number."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from tableside.kit.errors import NoRow, TableError
from tableside.kit.houserules import chosen_option
from tableside.kit.ranges import RollColumn, Spans, holding, parse_spans, read_result, spans_from
from tableside.kit.results import Modifier, Step
from tableside.kit.text import DASHES, cell_number, fold, nearest, plain, slug

OPTION_SEPARATOR = " / "
IN_FORCE = "In force"
IN_THE_TRAY = "In the tray"
_ALREADY_A_SLUG = re.compile(r"(?!.{61})[a-z0-9]+(?:-[a-z0-9]+)*")
"""A name that is its own anchor, as the ID of a ruling is."""


class MissingTable(TableError):
    """There is no table of this name among those `known`."""

    code = "missing"

    def __init__(self, name: str, known: Iterable[str]) -> None:
        super().__init__(f'There is no table "{name}".{nearest(name, known)}')
        self.subject = f"table:{name}"


@dataclass(frozen=True)
class Row:
    table: "Table"
    index: int

    def __getitem__(self, column: str) -> str:
        """The cell's text, without links or footnote marks."""
        return plain(self.table.cells[self.index][self.table.position(column)])

    @property
    def name(self) -> str:
        return self.table.names[self.index]

    @property
    def link(self) -> str:
        return f"{self.table.link}#{self.table.anchors[self.index]}"

    @property
    def group(self) -> str:
        """Rows with the same group exclude each other. Empty when the row excludes none."""
        exclusive = self.table.exclusive
        return self[exclusive] if isinstance(exclusive, str) else "all" if exclusive else ""

    def decimal(self, column: str) -> float:
        """The cell as a number. A blank or a lone dash is 0."""
        cell = self[column]
        value = 0 if cell.translate(DASHES) in ("", "-") else cell_number(cell)
        if value is None:
            raise TableError(f'Table {self.table.id}, row "{self.name}": "{cell}" under "{column}" is not a number.')
        return value

    def number(self, column: str) -> int:
        """The cell as a whole number. A blank or a lone dash is 0."""
        value = self.decimal(column)
        if not isinstance(value, int):
            raise TableError(f'Table {self.table.id}, row "{self.name}": {value} under "{column}" is not whole.')
        return value

    def step(self, column: str, label: str = "", ruling: str = "") -> Step:
        """The cell as a modifier that links back to this row."""
        return Step(label or self.name, Modifier(self.number(column)), self.link, ruling)


@dataclass(frozen=True, eq=False)
class Table:
    id: str
    columns: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    key: tuple[int, ...] = (0,)
    """The columns that name a row."""
    exclusive: bool | str = False
    """True when all rows exclude each other, or the column that sorts them into groups that do."""
    spans: Spans = ()
    """In a roll table, the results that select each row."""
    zero: int | None = None
    """What a nought on its dice stands for."""
    rolls: tuple[RollColumn, ...] = ()
    """Every run of rolls in it. The first is rolled on unless another is named."""

    def __iter__(self) -> Iterator[Row]:
        return (Row(self, index) for index in range(len(self.cells)))

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, name: str | int) -> Row:
        """The row with this name, whatever its case and punctuation."""
        row = self.get(name)
        if row is None:
            raise NoRow(f'Table {self.id} has no row "{name}".{nearest(str(name), self.names)}')
        return row

    def get(self, name: str | int) -> Row | None:
        index = self._by_name.find(str(name))
        return None if index is None else Row(self, index)

    def where(self, column: str, *values: str) -> list[Row]:
        """The rows that have one of these values in a column."""
        wanted = {fold(value) for value in values}
        return [row for row in self if fold(row[column]) in wanted]

    def roll(self, result: float | str, column: str = "") -> Row:
        """The row whose range holds `result`: in the roll column, or in the column named.

        Text is read as the dice show it, so `"00"` on a d100 table is 100. A number is taken as it is. Ranges that run
        across the page give a row of `turned`, and a table that is read with two dice takes both, as in `"2 5"`.
        """
        if found := self.rolled(result, column):
            return found[0]
        raise NoRow(f"Table {self.id} has no row for {result}.")

    def rolled(self, result: float | str, column: str = "") -> list[Row]:
        """Every row that `roll` could give. There are several only where ranges overlap."""
        roll = self.roll_column(column)
        if roll.across:
            return self.turned.rolled(result)
        if not roll.second:
            return [Row(self, at) for at in _selected(roll, result)]
        first, _, second = str(result).replace(",", " ").strip().partition(" ")
        found = _selected(roll, first)
        if roll.second.across and second:
            columns = [roll.second.column + at for at in _selected(roll.second, second)]
            return [Row(self._with_columns((0, column)), at) for at in found for column in columns]
        if not roll.second.across:
            if not second:
                raise NoRow(f'Table {self.id} is read with {roll.dice} and {roll.second.dice}. Give both, as in "2 5".')
            found = sorted({*found} & {*_selected(roll.second, second)})
        return [Row(self, at) for at in found]

    def roll_column(self, name: str = "") -> RollColumn:
        """The rolls under a header, for which "Road" is enough in place of "Road (d20)". With no name, the first."""
        if not name:
            return (
                self.rolls[0] if self.rolls else RollColumn(0, "", spans=self.spans or _spans(self, 0), zero=self.zero)
            )
        return _named_rolls(self, name)

    @cached_property
    def turned(self) -> "Table":
        """With a row for each range, where the ranges run across the page. Any other table is itself."""
        if not (self.rolls and self.rolls[0].across):
            return self
        roll = self.rolls[0]
        corner = self.columns[0] if roll.column else roll.dice or "Roll"
        columns = (corner, *(row[0] if roll.column else "Result" for row in self.cells))
        cells = tuple(zip(self.columns, *self.cells, strict=True))[roll.column :]
        down = replace(roll, column=0, across=False)
        return Table(self.id, columns, cells, spans=roll.spans, zero=roll.zero, rolls=(down,))

    def _with_columns(self, kept: Sequence[int]) -> "Table":
        columns, *cells = (tuple(row[at] for at in kept) for row in (self.columns, *self.cells))
        return Table(self.id, columns, tuple(cells))

    def has_column(self, column: str) -> bool:
        return self._by_column.find(column) is not None

    def position(self, column: str) -> int:
        position = self._by_column.find(column)
        if position is None:
            raise TableError(f'Table {self.id} has no column "{column}".{nearest(column, self.columns)}')
        return position

    @property
    def link(self) -> str:
        return f"table:{self.id}"

    @cached_property
    def names(self) -> tuple[str, ...]:
        if len(self.key) == 1:
            return tuple([plain(row[self.key[0]]) for row in self.cells])
        return tuple(": ".join(filter(None, (plain(row[at]) for at in self.key))) for row in self.cells)

    @cached_property
    def name_slugs(self) -> tuple[str, ...]:
        """Each row's name as it stands in a link. Rows may share one."""
        return tuple(map(_name_slug, self.names))

    @cached_property
    def anchors(self) -> tuple[str, ...]:
        """A unique word for each row, made from its name so that links outlive edits to other rows."""
        if all(map(_ALREADY_A_SLUG.fullmatch, self.names)) and len(set(self.names)) == len(self.names):
            return self.names
        taken: dict[str, int] = {}
        for base in self.name_slugs:
            anchor = base
            while anchor in taken:
                taken[base] += 1
                anchor = f"{base}-{taken[base]}"
            taken[anchor] = 1
        return tuple(taken)

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        """The headers as plain text. A column that has none is called `Column 2` and so on, unless it is a corner."""
        names = [plain(column) for column in self.columns]
        corner = 1 if any(names) else 0
        return (*names[:corner], *(name or f"Column {at}" for at, name in enumerate(names[corner:], corner + 1)))

    @cached_property
    def _by_name(self) -> "_Positions":
        return _Positions(self.names)

    @cached_property
    def _by_column(self) -> "_Positions":
        return _Positions(self.column_names)

    def to_data(self) -> dict[str, Any]:
        """JSON-ready data, from which `from_data` makes the same table in the browser."""
        data = {name: getattr(self, name) for name in ("id", "columns", "cells", "key", "exclusive", "spans", "zero")}
        return data | {"rolls": [roll.to_data() for roll in self.rolls]}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Table":
        columns, cells, key = tuple(data["columns"]), tuple(map(tuple, data["cells"])), tuple(data["key"])
        rolls = tuple(map(RollColumn.from_data, data["rolls"]))
        return cls(data["id"], columns, cells, key, data["exclusive"], spans_from(data["spans"]), data["zero"], rolls)


def _selected(roll: RollColumn, result: float | str) -> list[int]:
    value = read_result(result, roll.spans, roll.zero) if isinstance(result, str) else result
    return [] if value is None else holding(roll.spans, value)


def _name_slug(name: str) -> str:
    sign = "minus-" if name[:1].translate(DASHES) == "-" else ""
    return sign + slug(name)[:60] or "row"


@lru_cache(maxsize=64)
def _named_rolls(table: Table, name: str) -> RollColumn:
    starting = [roll.column for roll in table.rolls if fold(table.columns[roll.column]).startswith(fold(name))]
    at = starting[0] if len(starting) == 1 and not table.has_column(name) else table.position(name)
    own = (roll for roll in table.rolls if roll.column == at or (roll.across and at < roll.column))
    return next(own, None) or RollColumn(at, "", spans=_spans(table, at))


@lru_cache(maxsize=64)
def _spans(table: Table, column: int) -> Spans:
    return tuple(parse_spans(row[column]) for row in table.cells)


class _Positions:
    """Exact names win over folded ones, and an earlier name over a later one."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._exact = _first_positions(names)

    def find(self, name: str) -> int | None:
        return self._exact[name] if name in self._exact else self._folded.get(fold(name))

    @cached_property
    def _folded(self) -> dict[str, int]:
        return _first_positions([fold(name) for name in self._names])


def _first_positions(names: Sequence[str]) -> dict[str, int]:
    return dict(zip(reversed(names), reversed(range(len(names))), strict=True))


_provider: ContextVar[Callable[[str], Table]] = ContextVar("tables")


@contextmanager
def tables_from(provider: Callable[[str], Table]) -> Iterator[None]:
    """Inside this block, `table` reads from `provider`, which raises TableError for an unknown name."""
    token = _provider.set(provider)
    try:
        yield
    finally:
        _provider.reset(token)


def table(name: str) -> Table:
    """The table in `tables/<name>.csv`."""
    provider = _provider.get(None)
    if provider is None:
        raise TableError(f"Table {name} was read outside a project. Call the calculator through load_project(...).run.")
    return provider(name)


class Ruling(NamedTuple):
    id: str
    topic: str
    choice: str
    link: str
    house: bool = False
    """True when the choice is the reader's, and not the publisher's."""


def ruling(name: str) -> Ruling:
    """For `house/tied-attack`, the row `tied-attack` of `tables/house/rulings.csv`. Its choice is in lower case."""
    ruleset, _, key = name.rpartition("/")
    row = table(f"{ruleset}/rulings".lstrip("/"))[key]
    published, chosen = published_option(row), chosen_option(ruling_id(row))
    if chosen and chosen != published and chosen in ruling_options(row):
        return Ruling(name, row["Topic"], chosen, row.link, house=True)
    return Ruling(name, row["Topic"], published, row.link)


def ruling_id(row: Row) -> str:
    """What a reader's choice is stored under: `house/tied-attack`."""
    return row.table.id.removesuffix("rulings") + row.table.anchors[row.index]


def published_option(row: Row) -> str:
    return row["Choice"].casefold() if row.table.has_column("Choice") else ""


def ruling_options(row: Row) -> list[str]:
    """In lower case. A ruling that offers no choice has none."""
    if not (row.table.has_column("Options") and row.table.has_column("Choice") and row["Options"]):
        return []
    return [option.strip().casefold() for option in row["Options"].split(OPTION_SEPARATOR)]


def in_force(row: Row, option: str = "", column: str = IN_FORCE) -> str:
    """The sentence that states a ruling, with its Markdown; empty when the row has none.

    The cell holds one sentence, or one for each of the `Options`, of which `option` or else the `Choice` picks one.
    """
    rulings = row.table
    if not rulings.has_column(column):
        return ""
    cell = rulings.cells[row.index][rulings.position(column)]
    sentences, options = [sentence.strip() for sentence in cell.split(OPTION_SEPARATOR)], ruling_options(row)
    if len(sentences) == 1 or not options:
        return cell
    if len(sentences) != len(options):
        raise TableError(
            f'The ruling "{row.name}" has {len(options)} Options but {len(sentences)} sentences under "{column}". '
            f'Write one sentence, or one for each option in the same order, joined by "{OPTION_SEPARATOR}".'
        )
    return dict(zip(options, sentences, strict=True)).get(option or published_option(row), "")
