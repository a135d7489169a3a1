"""The HTML tags in a book's Markdown, made to do no harm where they are mistyped, never closed, or only words."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from markdown_it.token import Token

from tableside.importers.finding.privacy import ENDS, STARTS, is_private_name, may_hide
from tableside.importers.ledger import Ledger
from tableside.importers.markup.tree import BLOCK_TAGS, HEADINGS, KNOWN_TAGS

MADE = {"made": True}
"""The `meta` of a token whose HTML one of our rules has made, and which is whole."""

_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)(.*?)(/?)>", re.DOTALL)
_VALUE = re.compile(r"""[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)""")
_SWITCHES = {"hidden", "open", "close", "closed", "markdown", "reversed", "nowrap", "border", "compact", "download"}
_TITLE = re.compile(r"""\s(?:title|label|summary|header)\s*=\s*(["'])(.*?)\1""", re.DOTALL)
_TOOLTIP = re.compile(r"""\stitle\s*=\s*(["']).*?\1""", re.DOTALL)
_VOID = ("br", "hr", "img", "wbr", "col")
_NEED_NO_END = ("p", "li", "tr", "td", "th", "dt", "dd", "thead", "tbody", "tfoot", "colgroup")
_EMPHASIS = ("b", "i", "u", "s", "em", "strong", "sup", "sub")
_ONE_LINE = (*HEADINGS, "summary", "caption")
_STAY_TEXT = ("script", "style", "iframe", "object", "embed")


class _Tag(NamedTuple):
    token: Token
    name: str
    attributes: str
    block: int
    """The place of its paragraph, cell or line among the chapter's tokens."""


def mend_tags(blocks: Sequence[Token], ledger: Ledger, has_styles: bool) -> None:
    waiting: dict[str, list[_Tag]] = defaultdict(list)
    typed = [
        (at, token, token.content)
        for at, block in enumerate(blocks)
        for token in block.children or ()
        if token.type == "html_inline" and token.meta is not MADE
    ]
    for number, (at, token, content) in enumerate(typed):
        match = _TAG.fullmatch(content)
        if not match:
            token.type = token.type if content.startswith("<!--") else "text"
            continue
        closes, name, attributes, is_empty = match[1], match[2].lower(), match[3], match[4]
        tag = _Tag(token, name, attributes, at)
        if name in _STAY_TEXT or (is_empty and name not in KNOWN_TAGS):
            token.type = "text"
        elif closes and waiting[name]:
            opening = waiting[name].pop()
            _pair(opening, tag)
            if opening.block != at and (may_hide(opening.token.content) or has_styles):
                _number(opening.token, number)
                token.content = f"<template {ENDS}={number}></template>{token.content}"
        elif closes:
            token.type = token.type if name in KNOWN_TAGS else "text"
        elif is_empty and name not in _VOID and not may_hide(content):
            token.content = f"<{name}{attributes}></{name}>"
        elif name not in _VOID:
            waiting[name].append(tag)
    headings = [at for at, block in enumerate(blocks) if block.type == "heading_open"]
    for tag in (tag for tags in waiting.values() for tag in reversed(tags)):
        following = bisect(headings, tag.block)
        heading = blocks[headings[following]] if following < len(headings) else None
        _end(
            tag,
            blocks[tag.block].children or [],
            heading,
            may_hide(tag.token.content) or (has_styles and "class" in tag.attributes),
        )
    for _, token, content in typed:
        if token.type == "html_inline":
            ledger.excuse(content if "<abbr" in content else _TOOLTIP.sub(" title", content))


def _number(opening: Token, number: int) -> None:
    opening.content = re.sub(r"^<[\w-]+", rf"\g<0> {STARTS}={number}", opening.content)


def _pair(opening: _Tag, closing: _Tag) -> None:
    """An unknown tag is dropped, as a browser would. One that spans blocks becomes an element that can hold them."""
    name, attributes, spans_blocks = opening.name, opening.attributes, opening.block != closing.block
    if name in KNOWN_TAGS and not (spans_blocks and attributes and (name == "p" or name not in BLOCK_TAGS)):
        return
    if name == "a" and not may_hide(attributes):
        return
    name = "div" if spans_blocks else "span"
    if is_private_name(opening.name):
        attributes = f' class="{opening.name}"{attributes}'
    if opening.name == "dialog" and "open" not in attributes.split():
        attributes += " hidden"
    title = _TITLE.search(attributes) if spans_blocks and opening.name not in KNOWN_TAGS else None
    heading = f"<p><strong>{escape(title[2], quote=False)}</strong></p>" if title else ""
    opening.token.content, closing.token.content = f"<{name}{attributes}>{heading}", f"</{name}>"


def _end(tag: _Tag, line: list[Token], heading: Token | None, hides: bool) -> None:
    """A tag that is never closed is a word, or ends with its paragraph or section. What may hide text runs on."""
    has_values = "=" in tag.attributes or "hidden" in tag.attributes.split()
    is_prose = not set(_VALUE.sub("", tag.attributes).lower().split()) <= _SWITCHES
    starts_a_block = tag.name in BLOCK_TAGS and (line[0].type == "html_inline" or tag.name in _NEED_NO_END)
    if is_private_name(tag.name) and (line[0] is tag.token and (len(line) == 1 or line[1].type.endswith("break"))):
        tag.token.content = f'<div {STARTS} class="{tag.name}">'
    elif hides and has_values and tag.name not in _NEED_NO_END:
        tag.token.content = f"<div {STARTS}{tag.attributes}>"
    elif (
        tag.name not in KNOWN_TAGS
        or (is_prose and not has_values)
        or not (has_values or starts_a_block or tag.name in (*_EMPHASIS, "ul", "ol"))
    ):
        tag.token.type = "text"
    elif tag.name not in BLOCK_TAGS or tag.name in _ONE_LINE:
        line.append(Token("html_inline", "", 0, content=f"</{tag.name}>", meta=MADE))
    elif heading and tag.name not in _NEED_NO_END:
        heading.meta["before"] = f"</{tag.name}>" + heading.meta.get("before", "")
