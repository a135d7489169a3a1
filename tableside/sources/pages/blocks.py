"""The Markdown pages, and the Tableside blocks in them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tableside.kit.links import page_target
from tableside.sources.pages.comments import without_comments

BLOCKS = ("table", "calculator", "screen", "index", "tracker", "characters")
_OPENING = re.compile(rf"[\s>]*/{{3,}} *({'|'.join(BLOCKS)}) *(?:\|(.*))?$", re.IGNORECASE)
_CLOSING = re.compile(r"[\s>]*/{3,}\s*$")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_EMPTY_FRONT_MATTER = re.compile(r"---[ \t]*\n()(?:---|\.\.\.)[ \t]*(?:\n|$)")
_TITLE = re.compile(r"# +(.*?)[ #]*(?:\{[^{}]*\})? *$")
_FENCE = re.compile(r"[\s>]*(`{3,}(?!.*`)|~{3,})")


class Directive(NamedTuple):
    kind: str
    name: str
    line: int
    closed: bool


@dataclass(frozen=True)
class Page:
    target: str
    file: str
    ruleset: str
    """The folder it is in, when that is a ruleset's. In a project with one ruleset, every page belongs to it."""
    text: str
    """With its comments emptied, and every line still in its place."""
    directives: tuple[Directive, ...]
    written: str = ""
    """The text as the file has it."""

    @property
    def front_matter(self) -> dict[str, Any]:
        return self._parts[0]

    @property
    def body(self) -> str:
        """The text after the front matter."""
        return self._parts[1]

    @property
    def title(self) -> str:
        """From the front matter or the first heading, and otherwise from the file's name."""
        headings = (match[1] for _, line in prose_lines(self.body) if (match := _TITLE.match(line)))
        return str(self.front_matter.get("title") or next(headings, "") or Path(self.file).stem.capitalize())

    @property
    def is_searched(self) -> bool:
        """False when the front matter has Material's `search: {exclude: true}`."""
        search = self.front_matter.get("search")
        return not (isinstance(search, dict) and search.get("exclude"))

    @property
    def is_searched_last(self) -> bool:
        """True when the front matter has Material's `search: {boost: 0.5}`, or any other boost under 1."""
        search = self.front_matter.get("search")
        boost = search.get("boost") if isinstance(search, dict) else None
        return isinstance(boost, int | float) and boost < 1

    @cached_property
    def _parts(self) -> tuple[dict[str, Any], str]:
        return split_front_matter(self.text)


def find_front_matter(text: str, may_be_empty: bool = False) -> tuple[str, str] | None:
    """The lines between the dashes at the top of a text, and the text after them. None when there is no such block."""
    found = _EMPTY_FRONT_MATTER.match(text) if may_be_empty else None
    found = found or _FRONT_MATTER.match(text)
    return (found[1], text[found.end() :]) if found else None


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The settings at the top of a page, and the text after them. As in MkDocs, what is not a YAML mapping is text."""
    found = find_front_matter(text)
    if not found:
        return {}, text
    block, body = found
    try:
        settings = yaml.safe_load(block)
    except (yaml.YAMLError, ValueError):
        return {}, text
    return (settings, body) if isinstance(settings, dict) else ({}, text)


def page_files(docs: Path) -> list[Path]:
    found = (path for path in sorted(docs.rglob("*.md")) if path.is_file())
    return [path for path in found if not any(part.startswith(".") for part in path.relative_to(docs).parts)]


def load_pages(root: Path, docs: Path, rulesets: Collection[str]) -> dict[str, Page]:
    pages = {}
    for path in page_files(docs):
        inside = path.relative_to(docs)
        written = path.read_text("utf-8-sig", errors="replace")
        text = without_comments(written, keep_lines=True)
        ruleset = inside.parts[0] if inside.parts[0] in rulesets else next(iter(rulesets)) if len(rulesets) == 1 else ""
        file = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
        target = page_target(inside.as_posix())
        pages[target] = Page(target, file, ruleset, text, tuple(directives_in(text)), written)
    return pages


def prose_lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that are neither blank nor in fenced code."""
    fence = ""
    for number, line in enumerate(text.split("\n"), 1):
        marks = _FENCE.match(line)
        if fence:
            fence = "" if marks and marks[1].startswith(fence) else fence
        elif marks:
            fence = marks[1]
        elif line.strip():
            yield number, line


def directives_in(text: str) -> Iterator[Directive]:
    lines = list(prose_lines(text))
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        if match := _OPENING.match(line):
            yield Directive(match[1].lower(), (match[2] or "").strip(), number, bool(_CLOSING.match(following)))
