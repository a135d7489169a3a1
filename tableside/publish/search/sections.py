"""A page cut at its headings into sections of short lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape, unescape

import yaml

from tableside.publish.search.markup import HEADINGS, INLINE, Token, text_of
from tableside.publish.site import BuiltPage

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_KEPT = frozenset(("code", "em", "strong"))


@dataclass
class Section:
    page: BuiltPage
    anchor: str = ""
    level: int = 0
    title: str = ""
    trail: tuple[str, ...] = ()
    """The headings above this one, from the page's own down."""
    lines: list[tuple[str, str]] = field(default_factory=list)
    """Each paragraph or list item: its bullet or number, and its inline HTML."""
    tables: list[str] = field(default_factory=list)
    calculators: list[str] = field(default_factory=list)
    written_tables: list[list[list[str]]] = field(default_factory=list)
    """The cells of tables that are written in the page itself, header first."""

    @property
    def target(self) -> str:
        return self.page.source.target + (f"#{self.anchor}" if self.anchor and self.level > 1 else "")


def is_excluded(page: BuiltPage) -> bool:
    """Whether the page's front matter has Material's `search: {exclude: true}`."""
    found = _FRONT_MATTER.match(page.source.text)
    try:
        return bool(found and yaml.safe_load(found[1])["search"]["exclude"])
    except (yaml.YAMLError, KeyError, TypeError):
        return False


def read_sections(page: BuiltPage, article: Iterable[Token]) -> list[Section]:
    reader = _Reader(page)
    for token in _included(article):
        reader.take(token)
    reader.end_line()
    start, *headed = reader.sections
    start.title = headed[0].title if headed else page.source.target
    return [start, *headed] if start.lines or start.tables or start.calculators or start.written_tables else headed


def _included(article: Iterable[Token]) -> Iterator[Token]:
    """Leaves out what is marked `data-search-exclude`: an element, or a heading's section."""
    skipped, depth = "", 0
    for token in article:
        if skipped in HEADINGS:
            if not (token.kind == "open" and token.tag in HEADINGS and token.tag <= skipped):
                continue
        elif depth:
            depth += (token.tag == skipped) * {"open": 1, "close": -1}.get(token.kind, 0)
            continue
        marked = token.kind == "open" and token.attribute("data-search-exclude") is not None
        skipped, depth = (token.tag, int(token.tag not in HEADINGS)) if marked else ("", 0)
        if not marked:
            yield token


class _Reader:
    def __init__(self, page: BuiltPage) -> None:
        self.sections = [Section(page)]
        self._above: list[Section] = []
        self._line: list[str] = []
        self._marker = ""
        self._counts: list[int | None] = []
        """How many items each open list has had. None for a list of bullets."""
        self._rows: list[list[str]] | None = None

    def take(self, token: Token) -> None:
        if token.kind == "text":
            self._line.append(escape(unescape(token.html), quote=False))
        elif token.kind == "whole":
            self._widget(token)
        elif token.tag in INLINE:
            self._line.append(_inline(token))
        elif self._rows is not None:
            self._in_table(token, self._rows)
        elif token.kind == "open":
            self._open(token)
        elif token.tag in HEADINGS:
            self.sections[-1].title = text_of(self._taken())
        else:
            self.end_line()
            if token.tag in ("ol", "ul"):
                del self._counts[-1:]

    def end_line(self) -> None:
        if text_of(line := self._taken()):
            self.sections[-1].lines.append((self._marker, line))
            self._marker = ""

    def _taken(self) -> str:
        line, self._line = " ".join("".join(self._line).split()), []
        return line

    def _widget(self, token: Token) -> None:
        if token.tag == "br":
            self._line.append(" ")
        elif name := token.attribute("data-table"):
            self.sections[-1].tables.append(name)
        elif name := token.attribute("data-calculator"):
            self.sections[-1].calculators.append(name)

    def _open(self, token: Token) -> None:
        self.end_line()
        if token.tag in HEADINGS:
            level = int(token.tag[1])
            above = [section for section in self._above if section.level < level]
            trail = tuple(section.title for section in above)
            self.sections.append(Section(self.sections[0].page, token.attribute("id") or "", level, trail=trail))
            self._above = [*above, self.sections[-1]]
        elif token.tag in ("ol", "ul"):
            self._counts.append(0 if token.tag == "ol" else None)
        elif token.tag == "li" and self._counts:
            count = self._counts[-1]
            self._counts[-1], self._marker = (None, "•") if count is None else (count + 1, f"{count + 1}.")
        elif token.tag == "table":
            self._rows = []

    def _in_table(self, token: Token, rows: list[list[str]]) -> None:
        if token.kind == "open" and token.tag == "tr":
            rows.append([])
        elif token.kind == "close" and token.tag in ("td", "th") and rows:
            rows[-1].append(self._taken())
        elif token.kind == "close" and token.tag == "table":
            width = max(map(len, rows), default=0)
            if width:
                self.sections[-1].written_tables.append([row + [""] * (width - len(row)) for row in rows])
            self._rows = None


def _inline(token: Token) -> str:
    """The tag without its styling and ids, which belong to its own page."""
    if token.tag == "a":
        return "</a>" if token.kind == "close" else f'<a href="{escape(token.attribute("href") or "")}">'
    if token.tag in _KEPT:
        return f"</{token.tag}>" if token.kind == "close" else f"<{token.tag}>"
    return ""
