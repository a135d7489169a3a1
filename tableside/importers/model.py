"""A sheet as it is read, before it is known to be a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import IO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from tableside.sources.faults import Unreadable
from tableside.sources.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_WORKBOOK_BYTES
from tableside.sources.records import Record


@dataclass
class Worksheet:
    name: str
    hidden: bool = False
    rows: dict[int, list[str]] = field(default_factory=dict)
    """The rows that hold something, by their number in the workbook or their line in the file."""
    faults: list[tuple[int, str]] = field(default_factory=list)
    _cells: int = 0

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
            if 0 < before < number - 1:
                yield Record(number - 1, (), width)
            yield Record(number, tuple(cell.strip() for cell in self.rows[number]), width)

    def fill_down(self, row: int, column: int, last_row: int) -> None:
        """A cell merged over several rows belongs to each of them that holds something else."""
        cells = self.rows.get(row, [])
        for below in range(row + 1, min(last_row, row + MAX_ROWS) + 1) if column <= len(cells) else ():
            if below in self.rows:
                self.put(below, column, cells[column - 1])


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
