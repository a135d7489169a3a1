"""What the steps of an import share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tableside.importers.arranging.pages import Page
from tableside.importers.arranging.tables import BookTable
from tableside.importers.editions.record import Edition, Record
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.chapters import Chapter
from tableside.importers.names import Names
from tableside.importers.options import Options
from tableside.importers.report import Report
from tableside.importers.site import Site

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
"""Takes the things to work through, and a word for the work."""


@dataclass
class Book:
    """An import under way."""

    site: Site
    options: Options
    record: Record
    progress: Progress
    report: Report = field(default_factory=Report)
    chapters: dict[Volume, list[Chapter]] = field(default_factory=dict)
    old: dict[Volume, Edition] = field(default_factory=dict)
    new: dict[Volume, Edition] = field(default_factory=dict)
    pages: list[Page] = field(default_factory=list)
    tables: list[BookTable] = field(default_factory=list)
    title: str = ""
    replaced: set[str] = field(default_factory=set)
    """The tables that no record knows and that `--replace` overwrites."""

    def names(self, kind: str, taken: Iterable[str]) -> Names:
        return Names(kind, taken, self.old, self.new)
