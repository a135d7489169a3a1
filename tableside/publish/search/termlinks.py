"""Marks the links that open in a popover: each term's first use in a section, and links to table rows."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from tableside.kit.html.markup import attributes
from tableside.kit.links import element_id, href
from tableside.publish.search.markup import HEADINGS, INLINE, Token, tokens
from tableside.publish.search.terms import Glossary

_UNLINKED = HEADINGS | {"a", "abbr", "caption", "code", "dt", "kbd", "label", "pre", "summary", "th"}
_ROW_LINK = re.compile(r"(?:tableside:)?(table:[^#]+#.+)")
_ROW_OR_CELL = re.compile(r'<tr id="([^"]*)"|(<(?:td|li)(?: [^>]*)?>)([^<]*+(?:<(?!/td>|/li>)[^<]*+)*+)')
_MARKED = re.compile(r'<a href="(?:tableside:table:|[^"]*" class="ts-term")')


class TermLinker:
    """For one page. Afterwards, `targets` holds what its popovers show."""

    def __init__(self, glossary: Glossary, page: str) -> None:
        self.targets: set[str] = set()
        self._glossary = glossary
        self._page = page
        self._used: set[str] = set()
        self._row = ""

    def link(self, article: Iterable[Token]) -> str:
        run = list(article)
        parts: list[str] = []
        unlinked = 0
        for at, token in enumerate(run):
            html = token.html
            if token.kind == "text" and not unlinked:
                html = self._text(html, _beside(run, at, -1), _beside(run, at, 1))
            elif token.kind == "open" and token.tag == "a":
                html = self._own_link(token)
            elif token.kind == "open" and token.tag in HEADINGS:
                self._used = {self._page, f"{self._page}#{token.attribute('id')}"}
            elif token.kind == "whole" and token.has_class("ts-table"):
                html = self._table(html)
            if token.tag in _UNLINKED:
                unlinked = max(unlinked + {"open": 1, "close": -1}.get(token.kind, 0), 0)
            parts.append(html)
        return "".join(parts)

    def _table(self, html: str) -> str:
        if not self._glossary and not _MARKED.search(html):
            return html

        def linked(match: re.Match[str]) -> str:
            row, opening, cell = match.groups()
            if not opening or opening.startswith("<li"):
                self._row = row or ""
            if not cell or not ("<a " in cell or self._glossary.may_be_in(cell)):
                return match[0]
            return opening + self.link(tokens(cell))

        html = _ROW_OR_CELL.sub(linked, html)
        self._row = ""
        return html

    def _text(self, text: str, before: str, after: str) -> str:
        parts, at = [], 0
        for start, end, target in self._glossary.uses(text, before, after):
            if target not in self._used and element_id(target) != self._row:
                parts += [text[at:start], f"<a {href(target)}{self._marks(target)}>{text[start:end]}</a>"]
                at = end
        return "".join(parts) + text[at:]

    def _own_link(self, token: Token) -> str:
        # A partial rebuild hands back pages that were marked before.
        if target := token.attribute("data-term"):
            self._marks(target)
        elif (row := _ROW_LINK.fullmatch(token.attribute("href") or "")) and token.attribute("class") is None:
            return f"{token.html[:-1]}{self._marks(unquote(row[1]))}>"
        return token.html

    def _marks(self, target: str) -> str:
        self._used.add(target)
        self.targets.add(target)
        return attributes(class_="ts-term", data_term=target, aria_haspopup="dialog")


def _beside(run: list[Token], at: int, step: int) -> str:
    """The nearest text on one side of a token, if only inline tags lie between."""
    for other in range(at + step, len(run) if step > 0 else -1, step):
        if run[other].kind == "text":
            return run[other].html
        if run[other].tag not in INLINE:
            break
    return ""
