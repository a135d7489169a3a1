"""An edited table that the last import made a file, and that now stands in its stat block."""

import csv
import io
from collections.abc import Iterator

from tableside.importers.arranging.pages import Page, page_file
from tableside.importers.arranging.tables import csv_text
from tableside.importers.book import Book
from tableside.importers.editions.merging import hashes, merge_file
from tableside.importers.markup.tree import Node
from tableside.importers.names import file_name
from tableside.importers.report import Topic
from tableside.importers.saving.changes import Changes
from tableside.importers.writer import cell_markdown
from tableside.sources.faults import Unreadable
from tableside.sources.files.decoding import read_text


def carry_edits(book: Book, changes: Changes) -> None:
    """Each edit goes into the page, as if the author had made it there, and so the next edition keeps it too."""
    site = book.site
    for volume, edition in book.old.items():
        removed = [name for name in edition.files if name.endswith(".csv") and changes.files.get(name, b"") is None]
        for name in (name for name in removed if (site.root / name).is_file()):
            base = edition.files[name]
            if hashes(name, (site.root / name).read_bytes()) == base:
                continue
            pages = [page for page in book.pages if page.volume is volume]
            found = [one for page in pages for one in _grids(page) if _hashes(one[1]) == base]
            if len(found) > 1:
                found = [one for one in found if file_name(one[2]) == (site.root / name).stem]
            if len(found) == 1:
                _carry(changes, name, *found[0][:2])


def _grids(page: Page) -> Iterator[tuple[Page, Node, str]]:
    """Each table that stays in the page, and the heading above it."""
    heading = ""
    for node in page.walk():
        if node.level:
            heading = node.text
        elif node.tag == "grid":
            yield page, node, heading


def _hashes(grid: Node) -> str:
    rows = [list(map(cell_markdown, row.elements)) for row in grid.walk("tr") if row.text]
    return hashes(".csv", csv_text(rows).encode())


def _carry(changes: Changes, name: str, page: Page, grid: Node) -> None:
    """Where the edit finds no place, the copy that was set aside is all that is left of it."""
    site = changes.site
    try:
        rows = list(filter(any, csv.reader(io.StringIO(read_text(site.root / name)))))
    except (Unreadable, csv.Error):
        return
    file = site.name(site.pages / page.file)
    ours, base = changes.current(file), hashes(file, page_file(page))
    if len(rows) < 2 or len(rows[0]) < 2 or ours is None:
        return
    cells = {cell_markdown(cell): cell.children for cell in grid.walk("td", "th")}
    grid.children = [
        Node("tr", [Node("td" if at else "th", cells.get(text, [text])) for text in row]) for at, row in enumerate(rows)
    ]
    merged, clashes = merge_file(file, base, ours, page_file(page))
    if not clashes:
        changes.files[file] = merged
        changes.report.warn(Topic.CLASH, name, 1, f"This table now stands in {file}, with your edits.")
