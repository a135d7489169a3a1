"""A sheet as it is read, before it is known to be a table."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import IO, NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from tableside.importers.superscripts import lowered, raised
from tableside.sources.faults import Unreadable
from tableside.sources.files.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_WORKBOOK_BYTES
from tableside.sources.files.records import Record


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


class Run(NamedTuple):
    """A part of a cell's text that has one style."""

    text: str
    struck: bool = False
    position: str | None = None
    """`superscript` or `subscript`."""


@dataclass
class Worksheet:
    name: str
    hidden: bool = False
    rows: dict[int, list[str]] = field(default_factory=dict)
    """The rows that hold something, by their number in the workbook or their line in the file."""
    struck: list[tuple[int, str]] = field(default_factory=list)
    """Struck-out text, which is left out, with its row."""
    uncomputed: list[tuple[int, str]] = field(default_factory=list)
    """The row and address of each formula that has no result. Its cell holds the formula."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    hidden_cells: list[tuple[int, int]] = field(default_factory=list)
    """Those whose format or colour shows nothing of what they hold. They were never put."""
    left_out: dict[str, list[int]] = field(default_factory=dict)
    """The hidden rows and columns that held something, under "row" and "column"."""
    _cells: int = 0

    def hides(self, row: int, column: int) -> bool:
        return row in self.hidden_rows or column in self.hidden_columns

    def shown(self, row: int, column: int, runs: Iterable[Run]) -> str:
        """A cell's text from its runs."""
        parts = []
        for run in runs:
            if run.struck and run.text.strip():
                if not self.hides(row, column):
                    self.struck.append((row, run.text.strip()))
            elif run.position == "superscript":
                parts.append(raised(run.text))
            elif run.position == "subscript":
                parts.append(lowered(run.text))
            else:
                parts.append(run.text)
        return "".join(parts)

    def put(self, row: int, column: int, text: str) -> None:
        """Columns count from 1. Raises Unreadable past the limits."""
        if not text.strip():
            return
        cells = self.rows.setdefault(row, [])
        self._cells += 1
        if column > MAX_COLUMNS or len(self.rows) > MAX_ROWS or self._cells > MAX_CELLS:
            raise Unreadable(
                f'The sheet "{self.name}" is too large: the limits are {MAX_ROWS:,} rows, {MAX_COLUMNS} columns and '
                f"{MAX_CELLS:,} cells.",
                row,
            )
        cells += [""] * (column - len(cells))
        cells[column - 1] = text

    def records(self) -> Iterator[Record]:
        """Rows that are apart have one blank record between them."""
        width = max(map(len, self.rows.values()), default=0)
        for before, number in pairwise([0, *sorted(self.rows)]):
            if before and any(row not in self.hidden_rows for row in range(before + 1, number)):
                yield Record(number - 1, (), width)
            yield Record(number, tuple(cell.strip() for cell in self.rows[number]), width)

    def get(self, row: int, column: int) -> str:
        return "".join(self.rows.get(row, [])[column - 1 : column])

    def unmerge(self, merges: Iterable[Merge]) -> None:
        """The last step of reading, which also leaves out what is hidden.

        A merged cell belongs to every row and column that it covers. One alone in its row is a title.
        """
        if self.hidden_rows or self.hidden_columns:
            merges = self._leave_out_hidden(merges)
        filled = {row for row, cells in self.rows.items() if len(cells) - cells.count("") > 1}
        header, width = min(filled, default=0), max(map(len, self.rows.values()), default=0)
        grouped = False
        for top, left, bottom, right in sorted(merges):
            text, columns = self.get(top, left), range(left, min(right, width) + 1)
            if top == header == bottom and len(columns) > 1 and self._has_subheaders(top, columns):
                grouped = True
            for row in range(top, min(bottom, top + MAX_ROWS) + 1):
                for column in columns if row in self.rows and (row in filled or row > top) else ():
                    if not self.hides(row, column):
                        self.put(row, column, text)
        if grouped:
            # "Range" over "Short" and "Long" gives the headers "Range Short" and "Range Long".
            pairs = zip_longest(self.rows[header], self.rows.pop(header + 1), fillvalue="")
            self.rows[header] = [" ".join(dict.fromkeys(filter(None, pair))) for pair in pairs]

    def _leave_out_hidden(self, merges: Iterable[Merge]) -> list[Merge]:
        """Gives the merged cells that are still seen. Such a cell shows its text even if its first corner is hidden."""
        seen = []
        for merge in merges:
            top = next((row for row in range(merge.top, merge.bottom + 1) if row not in self.hidden_rows), 0)
            left = next((at for at in range(merge.left, merge.right + 1) if at not in self.hidden_columns), 0)
            if top and left:
                self.put(top, left, self.get(merge.top, merge.left))
                seen.append(merge._replace(top=top, left=left))
        rows = sorted(self.hidden_rows & self.rows.keys())
        for row in rows:
            del self.rows[row]
        columns = set()
        for row, cells in list(self.rows.items()):
            columns |= {at for at, cell in enumerate(cells, 1) if cell and at in self.hidden_columns}
            cells[:] = ["" if at in self.hidden_columns else cell for at, cell in enumerate(cells, 1)]
            if not any(cells):
                del self.rows[row]
        self.left_out = {"row": rows, "column": sorted(columns)}
        return seen

    def _has_subheaders(self, row: int, columns: range) -> bool:
        """Whether the next row goes on with the headers: it fills these columns, and has no name of its own."""
        first = next(at for at, cell in enumerate(self.rows[row], 1) if cell)
        fills = all(self.get(row + 1, at) for at in columns if at not in self.hidden_columns)
        return fills and self.get(row + 1, first) in ("", self.get(row, first))


@contextmanager
def opened(file: IO[bytes]) -> Iterator[ZipFile]:
    """A workbook's archive. Damage that the block meets is raised as Unreadable."""
    try:
        with ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise Unreadable(f"This workbook is too large: the limit is {MAX_WORKBOOK_BYTES / 1e6:g} MB unpacked.")
            yield archive
    except (BadZipFile, ParseError, ZlibError, EOFError, LookupError, ValueError, TypeError, RuntimeError):
        raise Unreadable("This workbook is damaged, or has a password. Save it again as .xlsx or .ods.") from None
