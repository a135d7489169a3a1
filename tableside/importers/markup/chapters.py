"""Each imported file as a chapter: a tree that starts with its title."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from tableside.importers.finding.frontmatter import is_false, is_true
from tableside.importers.finding.volumes import Volume
from tableside.importers.ledger import Ledger
from tableside.importers.markup.tree import Node
from tableside.importers.workbooks.worksheet import Worksheet

_NUMBERING = re.compile(r"^(?:\d{4}-\d\d-\d\d-|\d{1,3}[a-z]?(?:_|-|\. | - ) *(?:[a-z]_)?|0\d+ )(?=[^\W\d])")


@dataclass(eq=False)
class Chapter:
    volume: Volume
    source: PurePosixPath
    body: Node = field(default_factory=lambda: Node("body"))
    settings: dict[str, Any] = field(default_factory=dict)
    """Its front matter."""
    sheets: dict[Node, Worksheet] = field(default_factory=dict)
    """For a workbook or CSV file, the sheet that each empty `table` element stands for."""
    lines: list[str] = field(default_factory=list)
    """Its content, by which a later edition is known."""
    ledger: Ledger = field(default_factory=Ledger)
    included: list[Path] = field(default_factory=list)
    """The files that it includes whole."""

    @property
    def file(self) -> str:
        """The path by which messages name the chapter."""
        return str(self.volume.root / self.source)

    @property
    def key(self) -> str:
        """Its name in the record of imports, which it keeps when it is renumbered, or is a lone file and renamed."""
        return "/".join(map(unnumbered, self.source.parts)) if self.volume.is_folder else ""

    @property
    def is_index(self) -> bool:
        return self.source.stem.lower() in ("index", "_index", "readme")

    @property
    def title(self) -> str:
        return self.body.elements[0].text

    @property
    def front_matter(self) -> str:
        """What each of its pages starts with. A chapter that was kept out of search stays out."""
        search = self.settings.get("search")
        words = [search.get("exclude") if isinstance(search, dict) else "", self.settings.get("search_exclude")]
        is_excluded = any(map(is_true, words)) or is_false(search)
        return "---\nsearch: {exclude: true}\n---\n\n" if is_excluded else ""


def unnumbered(name: str) -> str:
    """`03_combat` is `combat`."""
    return _NUMBERING.sub("", name).lstrip("_") or name


def label(name: str) -> str:
    """A title made of a file's or folder's name."""
    words = unnumbered(name).replace("_", " ")
    if words.islower() and " " not in words:
        words = words.replace("-", " ")
    return words[:1].upper() + words[1:]
