"""A file's Markdown while its dialects are rewritten, and what their rewriting shares."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path
from typing import Any

from tableside.importers.finding.volumes import Volume
from tableside.importers.ledger import Ledger

MARGIN = r"^(?P<margin>[ \t>]*+)"
"""A pattern for the indent and the quotation marks that start a line."""
CODE = (
    r"^(?P<margin>[ \t>]*+(?:(?:[-*+]|\d+[.)]) +)?)(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?P<info>[^\n]*)"
    r"|\\[\\`<]|(?<!`)(?P<ticks>`++)(?:[^`\n]|(?!(?P=ticks)(?!`))`++){1,1000}+(?P=ticks)"
)
"""A pattern for the start of a fence, an escape, or code in a line."""
_CODE = re.compile(CODE, re.MULTILINE)

Edit = tuple[int, int, str]
"""The start and end of some text, and what replaces it."""


@dataclass
class Manuscript:
    text: str
    volume: Volume
    file: Path
    ledger: Ledger = field(default_factory=Ledger)
    settings: dict[str, Any] = field(default_factory=dict)
    """The front matter."""
    styles: list[str] = field(default_factory=list)
    """The style sheets that were taken out of the text."""
    included: list[Path] = field(default_factory=list)
    """The files that have been filled in whole."""
    sizes: list[int] = field(default_factory=list)
    """The length of each file that has been read for an include."""
    encoding: str = ""
    """That of included files which are not Unicode."""
    within: tuple[Path, ...] = ()
    """The files that include this text, outermost first."""
    origins: list[int] = field(default_factory=list)
    """For each line of the text, its line in the chapter's file."""
    _starts: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.origins = self.origins or list(range(1, self.text.count("\n") + 2))

    def part(self, text: str, line: int, file: Path | None = None) -> "Manuscript":
        """A text that will be set into this one at `line`."""
        origins, within = [line] * (text.count("\n") + 1), (*self.within, self.file)
        return replace(self, text=text, file=file or self.file, within=within, origins=origins, _starts=[])

    def line_at(self, place: int) -> int:
        self._starts = self._starts or [0, *(match.end() for match in re.finditer("\n", self.text))]
        return self.origins[bisect_right(self._starts, place) - 1]

    def find(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """The matches that do not start in code."""
        found = list(pattern.finditer(self.text))
        if not found:
            return []
        edges = [edge for match, end in marks_in(self.text, _CODE) for edge in (match.start(), end)]
        return [match for match in found if bisect_right(edges, match.start()) % 2 == 0]

    def fences(self) -> Iterator[tuple[re.Match[str], str, int]]:
        """Each fence's first line, its content without the margin, and its end."""
        if "```" not in self.text and "~~~" not in self.text:
            return
        for match, end in marks_in(self.text, _CODE):
            if match["fence"] and end > match.end():
                margin = re.compile(rf"^[ \t>]{{0,{len(match['margin'])}}}")
                lines = self.text[match.end() : end].split("\n")[1:-1]
                yield match, "\n".join(margin.sub("", line) for line in lines), end

    def sub(self, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> None:
        """Rewrite the matches that do not start in code."""
        self.edit([(*match.span(), rewrite(match)) for match in self.find(pattern)])

    def drop(self, match: re.Match[str]) -> str:
        """Note that a match is markup, and give the empty text that replaces it."""
        self.ledger.excuse(match[0])
        return ""

    def edit(self, edits: Iterable[Edit]) -> None:
        """Make edits that do not overlap, and keep track of where each line came from."""
        pieces, origins = [], list[int]()
        done = row = copied = 0
        for start, end, new in sorted(edits):
            row += self.text.count("\n", done, start)
            old_ends, new_ends = self.text.count("\n", start, end), new.count("\n")
            if old_ends != new_ends:
                if new or self.text[start - 1 : start] not in ("", "\n") or copied > row:
                    origins += [*self.origins[copied : row + 1], *[self.origins[row]] * new_ends]
                    copied = row + old_ends + 1
                else:
                    origins += self.origins[copied:row]
                    copied = row + old_ends
            pieces += [self.text[done:start], new]
            done, row = end, row + old_ends
        if pieces:
            self.text = "".join(pieces) + self.text[done:]
            self.origins, self._starts = origins + self.origins[copied:], []


Expand = Callable[[Manuscript], str]
"""Gives a text with its comments taken out, and its own includes and fences filled in."""


def marks_in(
    text: str, pattern: re.Pattern[str], end_of: Callable[[re.Match[str]], int] = re.Match.end
) -> Iterator[tuple[re.Match[str], int]]:
    """The matches of a pattern that holds `CODE`, each with its end. Nothing is looked for inside one."""
    place, never_closed = 0, set()
    while match := pattern.search(text, place):
        place = end_of(match)
        kind = (match["fence"], match["margin"].count(">")) if match["fence"] else None
        if kind and kind not in never_closed:
            closing = re.compile(rf"^(?:[ \t]*>){{{kind[1]}}}[ \t]*{kind[0]}+[ \t]*$", re.MULTILINE).search(text, place)
            if closing:
                place = closing.end()
            else:
                never_closed.add(kind)
        yield match, place


def set_in(margin: str, text: str) -> str:
    """Lines for a place in a list or quotation, whose first line starts with `margin`."""
    return margin + text.replace("\n", "\n" + re.sub(r"[^>\t]", " ", margin))


def box(kind: str, title: str, fold: str = "") -> tuple[str, str]:
    """The HTML that opens and closes a callout. `title` is Markdown, and `fold` is "open", "closed" or empty."""
    if fold:
        opening = f'<details class="{escape(kind)}"{" open" if fold == "open" else ""}>'
        return f"{opening}<summary>{title}</summary>", "</details>"
    heading = f"<p><strong>{title}</strong></p>" if title else ""
    return f'<blockquote class="{escape(kind)}">{heading}', "</blockquote>"
