"""The inline Markdown of a cell, title or footnote. HTML in it stays text."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tableside.kit.html.markup import escape
from tableside.kit.links import SCHEME

Pass = Callable[[Sequence[Token]], Iterator[Token]]
"""Takes a cell's tokens and gives them again, with some replaced. It must not change those it was given."""

_MARKUP = re.compile(r"[*_`\[\n]")
_MARKUP_OR_ESCAPED = re.compile(r"""[*_`\[\n&<>"'\x02\x03]""")
_FOOTNOTE = re.compile(r"\[\^(\d+)\]")
_EXTERNAL = re.compile(r"https?:|mailto:|#", re.IGNORECASE)
# Code spans are matched only to be left alone.
_STAR_BETWEEN_TERMS = re.compile(r"(`+).*?\1|(?<=([^\W_]|\)))\*(?=([^\W_]|\())")
_FIRST_UNSPACED = "\u2e80"
"""Scripts from here on have no spaces, so their stars are emphasis."""
_RULES = ["backticks", "emphasis", "escape", "image", "link", "newline"]
_PARSER = MarkdownIt("zero", {"breaks": True}).enable(_RULES)


def has_markup(text: str) -> bool:
    return bool(_MARKUP.search(text))


def is_its_own_html(text: str) -> bool:
    """Whether it has no Markdown, and nothing to escape. Most cells have neither, and need no parsing."""
    return not _MARKUP_OR_ESCAPED.search(text)


def cell_html(text: str) -> str:
    """An image is given as its description. A table's own figure shows it: see `render.rows`."""
    return tokens_html(cell_tokens(text)) if has_markup(text) else escape(text)


def cell_tokens(text: str, passes: Sequence[Pass] = ()) -> list[Token]:
    """The parsed cell, after `passes` and then those that every cell needs."""
    tokens = list(_tokens(text))
    if "[" in text:
        passes = [*passes, _images_as_text, _link_targets, _footnote_marks]
    for one in passes:
        tokens = list(one(tokens))
    return tokens


def tokens_html(tokens: Sequence[Token]) -> str:
    return str(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def can_be_tapped(tokens: Sequence[Token]) -> bool:
    """Whether a cell has a link, button or image of its own, so that it cannot be put inside another."""
    return any(token.tag in ("a", "button", "img") for token in tokens)


def cell_targets(text: str) -> list[str]:
    """The link targets in a cell, as `Target.parse` takes them."""
    return [address for address in _addresses(text, "link_open", "href") if not _EXTERNAL.match(address)]


def cell_anchors(text: str) -> list[str]:
    """The ids that a cell's links such as `[Glue](#glue)` lead to, in the page that shows it."""
    return [unquote(address[1:]) for address in _addresses(text, "link_open", "href") if re.match("#.", address)]


def cell_images(text: str) -> list[str]:
    """The paths of a cell's images, without those on the web."""
    return [unquote(address) for address in _addresses(text, "image", "src") if not _EXTERNAL.match(address)]


def html_token(tag: str, html: str) -> Token:
    """One whole element."""
    return Token("html_inline", tag, 0, content=html)


def text_token(text: str) -> Token:
    return Token("text", "", 0, content=text)


@lru_cache(maxsize=4096)
def _tokens(text: str) -> tuple[Token, ...]:
    text = text.replace("\x02", "").replace("\x03", "")  # Python-Markdown marks its placeholders with these.
    if not has_markup(text):
        return (text_token(text),)
    protected = _STAR_BETWEEN_TERMS.sub(_keep_times, text)
    return tuple(_PARSER.parseInline(protected)[0].children or ())


def _keep_times(match: re.Match[str]) -> str:
    """In `2*STR + 3*DEX` the stars multiply. In `un*believ*able` and `*bolt*(s)` they do not."""
    code, before, after = match.groups()
    if code or max(before, after) >= _FIRST_UNSPACED:
        return match[0]
    number_follows = re.match(r"[d(]?\d", match.string[match.end() :])
    within_words = before.islower() and (after.islower() or after == "(")
    return "*" if within_words and not number_follows else r"\*"


def _addresses(text: str, kind: str, attribute: str) -> list[str]:
    return [str(token.attrs[attribute]) for token in _tokens(text) if token.type == kind] if "](" in text else []


def _images_as_text(tokens: Sequence[Token]) -> Iterator[Token]:
    """An image on the web becomes a link to it, because a cell must not make the page fetch from elsewhere."""
    in_link = False
    for token in tokens:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        address = str(token.attrs.get("src", ""))
        if token.type != "image":
            yield token
        elif _EXTERNAL.match(address) and not in_link:
            yield Token("link_open", "a", 1, attrs={"href": address})
            yield text_token(token.content or address)
            yield Token("link_close", "a", -1)
        else:
            yield text_token(token.content)


def _link_targets(tokens: Sequence[Token]) -> Iterator[Token]:
    """Any address but one on the web is a link target, so no other scheme, such as `javascript:`, reaches the page."""
    for token in tokens:
        address = str(token.attrs.get("href", ""))
        if token.type == "link_open" and not _EXTERNAL.match(address):
            yield token.copy(attrs=token.attrs | {"href": SCHEME + address})
        else:
            yield token


def _footnote_marks(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.type != "text":
            yield token
            continue
        done = 0
        for mark in _FOOTNOTE.finditer(token.content):
            yield text_token(token.content[done : mark.start()])
            yield Token("sup_open", "sup", 1)
            yield text_token(mark[1])
            yield Token("sup_close", "sup", -1)
            done = mark.end()
        yield text_token(token.content[done:])
