"""The Markdown pages, and the Tableside blocks in them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tableside.kit.links import page_target

BLOCKS = ("table", "calculator", "screen", "index", "tracker", "characters")
_OPENING = re.compile(rf"[\s>]*/{{3,}} *({'|'.join(BLOCKS)}) *(?:\|(.*))?$", re.IGNORECASE)
_CLOSING = re.compile(r"[\s>]*/{3,}\s*$")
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
    directives: tuple[Directive, ...]


def load_pages(root: Path, docs: Path, rulesets: Collection[str]) -> dict[str, Page]:
    pages = {}
    for path in sorted(docs.rglob("*.md")):
        inside = path.relative_to(docs)
        if any(part.startswith(".") for part in inside.parts) or not path.is_file():
            continue
        text = path.read_text("utf-8-sig", errors="replace")
        ruleset = inside.parts[0] if inside.parts[0] in rulesets else next(iter(rulesets)) if len(rulesets) == 1 else ""
        file = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
        target = page_target(inside.as_posix())
        pages[target] = Page(target, file, ruleset, text, tuple(_directives(text)))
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


def _directives(text: str) -> Iterator[Directive]:
    lines = list(prose_lines(text))
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        if match := _OPENING.match(line):
            yield Directive(match[1].lower(), (match[2] or "").strip(), number, bool(_CLOSING.match(following)))
