"""IDs for rows that readers store, in the tray or in a link."""

import zlib
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from tableside.kit.tables import Table
from tableside.kit.text import plain, slug


@lru_cache(maxsize=256)
def row_ids(table: Table) -> tuple[str, ...]:
    """For each row, an ID that inserting or moving other rows does not change.

    It is the row's anchor, unless rows share a name. Their anchors only count them (`rear`, `rear-2`), so each is
    told apart by a checksum instead: of its words, which outlives a change to its numbers, or else of all its cells.
    """
    names = table.name_slugs
    ids = list(names)
    for at in _repeated(ids):
        words = (cell for cell in table.cells[at] if any(map(str.isalpha, cell)))
        ids[at] = f"{names[at]}--{_checksum(slug(plain(cell)) for cell in words)}"
    for at in _repeated(ids):
        ids[at] = f"{names[at]}--{_checksum(table.cells[at])}"
    # What is left are exact copies, which can stand in for each other.
    copies: Counter[str] = Counter()
    for at in _repeated(ids):
        copies[ids[at]] += 1
        if copies[ids[at]] > 1:
            ids[at] += f"-{copies[ids[at]]}"
    return tuple(ids)


def _repeated(ids: list[str]) -> list[int]:
    if len(set(ids)) == len(ids):
        return []
    counts = Counter(ids)
    return [at for at, id in enumerate(ids) if counts[id] > 1]


def _checksum(cells: Iterable[str]) -> str:
    return format(zlib.crc32("\t".join(cells).encode()), "08x")
