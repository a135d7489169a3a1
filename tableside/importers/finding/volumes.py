"""The files that an import is given. Each path on the command line is one volume."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd", ".mdx")
WEB_PAGES = (".html", ".htm", ".xhtml")
SHEETS = (".csv", ".tsv", ".xlsx", ".ods")
CHAPTERS = (*MARKDOWN, *WEB_PAGES, *SHEETS, ".docx")


@dataclass(eq=False)
class Volume:
    path: Path
    """As it was typed."""
    root: Path
    """The folder that its links start from, and cannot leave."""
    files: list[PurePosixPath]
    """The files to import, from `root`."""
    others: list[PurePosixPath] = field(default_factory=list)
    site: dict[str, Any] = field(default_factory=dict)
    """A site's settings, by the names that they have in Jekyll's `_config.yml`."""
    generator: str = ""
    """The program that the folder was written for, where its settings are found."""
    menu: dict[str, str] = field(default_factory=dict)
    """The files that the book's own menu lists, in order, each with its title or an empty text."""
    rules: list[Callable[[PurePosixPath], str]] = field(default_factory=list)
    """Each says why the book's own site does not publish a file, or gives an empty text."""
    defaults: Callable[[PurePosixPath], dict[str, Any]] = lambda source: {}
    """Gives the front matter that a file has unless it says otherwise."""
    include_folders: list[Path] = field(default_factory=list)
    """Where the book's includes are looked for, besides the folder of the file that asks."""
    footer: str = ""
    """The link definitions that every chapter may use."""
    skipped: dict[Path, str] = field(default_factory=dict)
    """The files that may hold text and are not read, each with the reason."""

    @cached_property
    def is_folder(self) -> bool:
        return self.path.is_dir()

    @cached_property
    def home(self) -> Path:
        """The folder that an include cannot leave."""
        return (self.path if self.is_folder else self.root).resolve()

    @property
    def name(self) -> str:
        return unicodedata.normalize("NFC", self.path.resolve().name if self.is_folder else self.path.stem)

    @cached_property
    def is_vault(self) -> bool:
        return any((folder / ".obsidian").is_dir() for folder in (self.home, *self.home.parents))

    @cached_property
    def is_hugo(self) -> bool:
        return self.generator == "hugo" or any(name.stem == "_index" for name in self.files)


def natural(name: str) -> list[tuple[str, int]]:
    """A key that sorts `2` before `10`."""
    return [(words, int(digits or -1)) for words, digits in re.findall(r"(\D*)(\d{0,18})", name.casefold())]
