"""The project that a book is imported into."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tableside.kit.links import Target, page_target
from tableside.sources.code.loading import PACKAGE
from tableside.sources.pages.blocks import Page, load_pages
from tableside.sources.tables.folder import FOLDER, files_in, table_id

NOTES_FOLDER = "imported"
"""Holds each ruleset's record of imports, its full report, and the files that an import has set aside."""


@dataclass(frozen=True)
class Site:
    root: Path
    docs: Path
    ruleset: str
    built: Path

    @property
    def own_folders(self) -> list[Path]:
        """They are passed over when a book's folder holds the project."""
        return [self.docs, self.built, *(self.root / name for name in (FOLDER, PACKAGE, NOTES_FOLDER))]

    @property
    def pages(self) -> Path:
        return self.docs / self.ruleset

    @property
    def tables(self) -> Path:
        return self.root / FOLDER / self.ruleset

    @property
    def notes(self) -> Path:
        return self.root / NOTES_FOLDER / self.ruleset

    @property
    def record(self) -> Path:
        return self.notes / "record.json"

    def name(self, path: Path) -> str:
        """A file's path from the project's folder."""
        return Path(os.path.relpath(path, self.root)).as_posix()

    @cached_property
    def existing_pages(self) -> dict[str, Page]:
        return load_pages(self.root, self.docs, ())

    @cached_property
    def existing_tables(self) -> set[str]:
        files = files_in(self.root / FOLDER)
        return {table_id(self.name(file)) for file in files if file.suffix.lower() == ".csv"}

    def has(self, address: str) -> bool:
        """Whether a link target names a page, table or calculator that the site has already."""
        target = Target.parse(address)
        if target.kind == "page":
            return bool(target.name) and page_target(target.name) in self.existing_pages
        if target.kind == "calculator":
            return target.name.partition(".")[0] in {file.stem for file in self.root.glob(f"{PACKAGE}/*")}
        return target.name in self.existing_tables
