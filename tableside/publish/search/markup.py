"""A built page's article as a flat run of tags and text."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Literal, NamedTuple

_TAG = re.compile(r"""<!--.*?-->|<(/?)([a-zA-Z][\w:-]*)(?:[^>"']+|"[^"]*"|'[^']*')*+>""", re.DOTALL)
_VOID = frozenset(("area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"))
_NOT_PROSE = frozenset(("aside", "button", "form", "nav", "noscript", "script", "style", "svg", "template", "textarea"))
_WIDGET = re.compile(
    r'class="(?:ts-(?:table|screen|index|tracker|characters)|headerlink|md-content__button|footnote-(?:back)?ref)[" ]'
)
HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
INLINE = frozenset(
    ("a", "abbr", "b", "code", "del", "em", "i", "ins", "kbd", "mark", "s", "span", "strong", "sub", "sup")
)


class Token(NamedTuple):
    kind: Literal["open", "close", "text", "whole"]
    """A `whole` is an element with all that is in it: one that holds no prose."""
    tag: str
    html: str

    def attribute(self, name: str) -> str | None:
        found = re.match(rf'<[^>]*?\s{name}(?:="([^"]*)"|(?=[\s>]))', self.html)
        return unescape(found[1] or "") if found else None

    def has_class(self, name: str) -> bool:
        return name in (self.attribute("class") or "").split()


def split_article(html: str) -> tuple[str, str, str]:
    """What comes before the article's content, the content, and what follows it."""
    opening = re.search(r"<article\b[^>]*>", html)
    end = html.rfind("</article>")
    if not opening or end < opening.end():
        return html, "", ""
    return html[: opening.end()], html[opening.end() : end], html[end:]


def tokens(html: str) -> Iterator[Token]:
    """The tokens' `html`, joined, is the text given."""
    at = 0
    while match := _TAG.search(html, at):
        if match.start() > at:
            yield Token("text", "", html[at : match.start()])
        tag, at = (match[2] or "").lower(), match.end()
        if match[1]:
            yield Token("close", tag, match[0])
        elif not tag or tag in _VOID or match[0].endswith("/>"):
            yield Token("whole", tag, match[0])
        elif tag in _NOT_PROSE or _WIDGET.search(match[0]):
            at = element_end(html, tag, at)
            yield Token("whole", tag, html[match.start() : at])
        else:
            yield Token("open", tag, match[0])
    if at < len(html):
        yield Token("text", "", html[at:])


def element_end(html: str, tag: str, start: int) -> int:
    """Where the `tag` element that is open at `start` ends. One that is never closed ends at once."""
    depth = 1
    for match in re.compile(rf"<(/?){tag}(?:\s[^>]*)?>").finditer(html, start):
        depth += -1 if match[1] else 1
        if not depth:
            return match.end()
    return start


def text_of(html: str) -> str:
    return " ".join(unescape(_TAG.sub("", html)).split())
