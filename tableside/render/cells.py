"""The inline Markdown of a cell, title or footnote. HTML in it stays text."""

import re
from functools import lru_cache
from html import unescape
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from tableside.kit.html.markup import escape

_MARKUP = re.compile(r"[*_`\[\n]")
_FOOTNOTE = re.compile(r"\[\^(\d+)\]")
_EXTERNAL = re.compile(r"https?:|mailto:|#", re.IGNORECASE)
# In `1d6*10 or 2d6*10` the stars multiply. Code spans are matched only to be left alone.
_TIMES = re.compile(r"(`+).*?\1|(?<=[\d)])\*(?=[\d(]|d\d)")


def _link_targets(state: StateCore) -> None:
    for token in state.tokens[0].children or ():
        address = str(token.attrs.get("href", ""))
        if token.type == "link_open" and not _EXTERNAL.match(address):
            token.attrs["href"] = f"tableside:{address}"


# No images: a cell must not make the page fetch anything.
_PARSER = MarkdownIt("zero", {"breaks": True}).enable(["backticks", "emphasis", "escape", "link", "newline"])
_PARSER.core.ruler.push("link_targets", _link_targets)


def cell_html(text: str) -> str:
    return _marked_up(text) if _MARKUP.search(text) else escape(text)


@lru_cache(maxsize=4096)
def _marked_up(text: str) -> str:
    protected = _TIMES.sub(lambda match: match[0] if match[1] else r"\*", re.sub("[\x02\x03]", "", text))
    return _FOOTNOTE.sub(r"<sup>\1</sup>", _PARSER.renderInline(protected))


def cell_targets(text: str) -> list[str]:
    """The link targets in a cell."""
    found = re.findall(r'<a href="tableside:([^"]*)"', cell_html(text)) if "](" in text else []
    return [unquote(unescape(target)) for target in found]
