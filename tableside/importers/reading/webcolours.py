"""Text in HTML that has the colour of its ground, and so cannot be seen."""

from collections.abc import Iterable

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode
from tinycss2.color3 import parse_color

from tableside.importers.finding.privacy import PRIVATE, styled

_GROUNDS = ("background", "background-color", "background-image")


def mark_unseen_text(document: LexborHTMLParser, sheets: Iterable[str], page_ground: str) -> None:
    """`page_ground` is the colour behind all that sets none, or empty if that is not known."""
    declared = [
        *((node, f"color:{node.attributes['color']}") for node in document.css("font[color]")),
        *((node, f"background:{node.attributes['bgcolor']}") for node in document.css("[bgcolor]")),
        *((node, "background:url()") for node in document.css("[background]")),
        *styled(document, sheets),
        *((node, node.attributes["style"] or "") for node in document.css("[style]")),
    ]
    inks: dict[LexborNode, object] = {}
    grounds: dict[LexborNode, object] = {}
    for node, declarations in declared:
        for one in tinycss2.parse_declaration_list(declarations) if _has_colours(declarations) else ():
            if one.type == "declaration" and one.lower_name in ("color", *_GROUNDS):
                colour = parse_color(tinycss2.serialize(one.value))
                if getattr(colour, "alpha", 1):
                    (inks if one.lower_name == "color" else grounds)[node] = colour
    page = parse_color(page_ground)
    for node, ink in inks.items():
        if ink and ink == _ground_of(node, grounds, page) and node.tag not in ("html", "body"):
            inner = list(node.traverse())
            if all(inks.get(one, ink) == grounds.get(one, ink) == ink and one.tag != "img" for one in inner):
                node.attrs[PRIVATE] = "Text in the colour of its ground."


def _has_colours(declarations: str) -> bool:
    return "color" in declarations.lower() or "background" in declarations.lower()


def _ground_of(node: LexborNode | None, grounds: dict[LexborNode, object], page: object) -> object:
    """None for one that is no plain colour."""
    while node and node not in grounds:
        node = node.parent
    return grounds[node] if node else page
