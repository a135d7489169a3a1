"""Text of a Word file that has the colour of its ground, and so cannot be seen."""

from collections.abc import Callable, Iterable, Iterator
from xml.etree.ElementTree import Element

from tableside.importers.reading.wordnumbers import attribute

Lineage = Callable[[Element | None], Iterable[Element]]
"""Gives the style that an element names, and those that it is based on."""

_WHITE, _BLACK, _UNKNOWN = "FFFFFF", "000000", "?"
_HIGHLIGHTS = {"white": _WHITE, "black": _BLACK, "none": ""}


def unseen_runs(root: Element, lineage: Lineage) -> set[Element]:
    """Where a picture, a text box or a table's style may give the ground its colour, the text counts as seen."""
    has_backdrop = any(one.get("behindDoc") in ("1", "true") for one in root.iterfind(".//{*}anchor"))
    page = attribute(root.find("{*}background"), "color").upper() or _WHITE
    return set(_unseen(root, _UNKNOWN if has_backdrop else page, _BLACK, lineage))


def _unseen(element: Element, ground: str, ink: str, lineage: Lineage) -> Iterator[Element]:
    name = element.tag.rpartition("}")[2]
    if name == "txbxContent":
        ground = _UNKNOWN
    elif name in ("tbl", "tc", "p", "r"):
        styles = list(lineage(element.find(f"{{*}}{name}Pr/{{*}}{name}Style")))
        if name == "tbl" and any(style.find(".//{*}shd") is not None for style in styles):
            ground = _UNKNOWN
        for owner in reversed([element, *styles]):
            ground = _fill(owner.find(f"{{*}}{name}Pr/{{*}}shd")) or ground
            ground = _fill(owner.find("{*}rPr/{*}shd")) or ground
            ground = _HIGHLIGHTS.get(attribute(owner.find("{*}rPr/{*}highlight")) or "none", _UNKNOWN) or ground
            ink = attribute(owner.find("{*}rPr/{*}color")).upper() or ink
    if name == "r" and (element.findtext("{*}t") or "").strip():
        # On dark shading Word turns automatic text white, but not on a black highlight.
        is_automatic = ink == _BLACK and element.find("{*}rPr/{*}color") is None
        if ink == ground and not (is_automatic and element.find("{*}rPr/{*}highlight") is None):
            yield element
    else:
        for child in element:
            yield from _unseen(child, ground, ink, lineage)


def _fill(shading: Element | None) -> str:
    if attribute(shading) not in ("", "clear", "nil"):
        return _UNKNOWN
    return attribute(shading, "fill").upper().removeprefix("AUTO")
