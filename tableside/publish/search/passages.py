"""A cell or a line of prose as data, which is indexed here and drawn by web/js/search/passages.js."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NotRequired, TypeAlias, TypedDict

from markdown_it.token import Token

from tableside.kit.links import Target
from tableside.publish.document import Node, attribute, classes
from tableside.publish.search.prose import holds_prose
from tableside.render.cells import cell_tokens, has_markup

Passage: TypeAlias = "str | Element | list[Passage]"
Address = Callable[[Target], str]
"""Gives a link target's address, from the page that the passage is in."""

_KEPT_TAGS = frozenset(("code", "em", "strong"))
_RULING_MARKS = ("data-in-force", "data-by-ruling")
"""A reader's house rules reword what these mark."""
_SPACES = re.compile(r"\s+")


class Element(TypedDict):
    """A link, a button, emphasis, or in `sup` a footnote's number."""

    tag: str
    inside: Passage
    attributes: NotRequired[dict[str, str]]


def text_in(passage: Passage) -> str:
    """Without footnote marks, and without a button that shows only a sign."""
    if isinstance(passage, str):
        return passage
    if isinstance(passage, list):
        return "".join(map(text_in, passage))
    if passage["tag"] == "br":
        return " "
    if passage["tag"] == "sup" or "aria-label" in passage.get("attributes", {}):
        return ""
    return text_in(passage["inside"])


def inside_each(tag: str, passage: Passage) -> Iterator[Passage]:
    """What is inside each element that has this tag."""
    if isinstance(passage, list):
        for part in passage:
            yield from inside_each(tag, part)
    elif isinstance(passage, dict) and passage["tag"] == tag:
        yield passage["inside"]
    elif isinstance(passage, dict):
        yield from inside_each(tag, passage["inside"])


def cell_passage(markdown: str, address: Address) -> Passage:
    if not has_markup(markdown):
        return markdown
    opened: list[Token] = []
    levels: list[list[Passage]] = [[]]
    for token in cell_tokens(markdown):
        if token.nesting > 0:
            opened.append(token)
            levels.append([])
        elif token.nesting < 0:
            opening, inside = opened.pop(), _joined(levels.pop())
            if token.tag == "a":
                levels[-1].append(_link(inside, {name: str(value) for name, value in opening.attrs.items()}, address))
            elif any(outer.tag == token.tag for outer in opened):
                levels[-1].append(inside)  # Bold within bold adds only depth, of which a row of stars makes thousands.
            else:
                levels[-1].append(Element(tag=token.tag, inside=inside))
        elif token.tag:
            levels[-1].append(Element(tag=token.tag, inside=token.content))
        else:
            levels[-1].append(token.content)
    return _joined(levels[0])


def prose_passage(nodes: Iterable[Node], address: Address) -> Passage:
    """With links and emphasis, but without the styling and ids that belong to its own page."""
    whole = _joined(_node_passage(node, address) for node in nodes)
    parts = whole if isinstance(whole, list) else [whole]
    if isinstance(parts[0], str):
        parts[0] = parts[0].lstrip()
    if isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip()
    return _joined(parts)


def _node_passage(node: Node, address: Address) -> Passage:
    # A partial rebuild hands back pages whose dice are buttons already.
    if node.is_text_node or (node.tag == "button" and "ts-dice" in classes(node)):
        return _SPACES.sub(" ", node.text())
    if node.tag == "br":
        return " "
    if not node.is_element_node or not holds_prose(node) or "data-search-exclude" in node.attrs:
        return ""
    inside = _joined(_node_passage(child, address) for child in node.iter(include_text=True))
    if node.tag == "a":
        return _link(inside, {"href": attribute(node, "href")}, address)
    if marks := {name: attribute(node, name) for name in _RULING_MARKS if name in node.attrs}:
        return Element(tag="span", inside=inside, attributes=marks)
    if node.tag in _KEPT_TAGS:
        return Element(tag=node.tag, inside=inside)
    return inside


def _link(inside: Passage, attributes: dict[str, str], address: Address) -> Element:
    if target := Target.in_href(attributes["href"]):
        attributes["href"] = address(target)
    return Element(tag="a", inside=inside, attributes=attributes)


def _joined(parts: Iterable[Passage]) -> Passage:
    """In the shortest form: neighbouring texts become one, and a single part needs no list."""
    joined: list[Passage] = []
    for part in parts:
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        elif part:
            joined.append(part)
    if len(joined) > 1:
        return joined
    return joined[0] if joined else ""
