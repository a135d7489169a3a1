"""What a project is made of."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tableside.kit.ranges import RollColumn
from tableside.kit.tables import Table
from tableside.sources.files.yamlfile import Value


class Sheet(NamedTuple):
    """A file's cells as a rectangle, before any meaning is read into them."""

    title: str
    """The first line above the header, if there is one."""
    header_line: int
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    above: tuple[str, ...] = ()
    """Every line above the header."""

    @property
    def headed(self) -> bool:
        return any(self.columns)


@dataclass(frozen=True)
class Modifies:
    """A column of modifiers. They modify `what`, or whatever the row's cell in `what_column` names."""

    column: int
    what: str = ""
    what_column: int | None = None


class Entry(NamedTuple):
    """The section of a page that a row was read from."""

    page: str
    name: str
    line: int
    level: int
    """That of its heading, or `BOLD_NAME`."""
    namesakes: int
    """How many earlier headings, or bold words, in the page are the same as its name."""
    stats: tuple[tuple[str, str], ...]
    """Each field that it has, with the whole of what is written for it."""


@dataclass(frozen=True)
class TableSource:
    """A table, and how it is shown. Columns are given by position."""

    table: Table
    ruleset: str
    file: str
    title: str
    lines: tuple[int, ...] = ()
    """The line of the file on which each row starts."""
    notes: tuple[str, ...] = ()
    """Footnotes. `[^1]` in a cell or header marks the first."""
    grid: bool = False
    hidden: tuple[int, ...] = ()
    modifiers: tuple[Modifies, ...] = ()
    rolls: tuple[RollColumn, ...] = ()
    """The first is rolled on unless the reader picks another."""
    terms: tuple[int, ...] = ()
    """Columns whose cells are game terms that open their row."""
    page: str = ""
    """The page that links lead to, when several show the table."""
    roll_each: bool = False
    """Each column of results gets a roll of its own."""
    random_row: bool = False
    """It has no dice, and Roll picks any row."""
    never_rolled: bool = False
    """Its result comes from some other roll, so it has a box for that and no Roll button."""
    entries: tuple[Entry, ...] = ()
    """One for each row, when its source is pages and not a file."""

    @property
    def roll(self) -> RollColumn | None:
        """The column that selects a row, when its dice are known."""
        first = self.rolls[0] if self.rolls else None
        return first if first and first.dice and not first.across else None

    @property
    def headed(self) -> bool:
        return any(self.table.columns)

    def cells_with(self, text: str) -> list[tuple[int, str]]:
        """Each cell under the header that holds this text, after its row's line."""
        rows = zip(self.lines, self.table.cells, strict=True)
        return [(line, cell) for line, cells in rows for cell in cells if text in cell]


@dataclass(frozen=True)
class Ruleset:
    id: str
    title: str
    short: str
    credit: str = ""
    ladder: str = ""
    """The table whose words sort by their values."""
    aliases: dict[str, str] = field(default_factory=dict)
    """What a reader may type, and the words it stands for."""
    terms: dict[str, str] = field(default_factory=dict)
    """Game terms that are not table rows, and where their rules are."""
    screen: tuple[str, ...] = ()
    """The link targets on the ready-made GM screen."""
    accent: str = ""
    """Its colour, as `#rrggbb`."""
    emblem: str = ""
    """Its icon, by Material's name for it, such as `material/sword-cross`."""
    units: tuple[dict[str, float], ...] = ()
    """Scales of units, such as coins, each with what its units are worth."""
    entries: dict[str, Value] = field(default_factory=dict)
    """The settings of each kind of entry, which can be judged only once the pages are read."""
    fight: Value | None = None
