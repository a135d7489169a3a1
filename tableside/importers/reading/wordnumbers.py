"""The numbers that Word shows before list items and headings. They are in no text, and mammoth counts from 1."""

import re
from xml.etree.ElementTree import Element

from tableside.importers.markup.listnumbers import spelt

LABEL = re.compile("\ue000([0-9]{1,9})\ue001([^\ue002]*)\ue002")
"""Carries a paragraph's line and number through mammoth. These characters are for private use."""

_KINDS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01"}


def label_for(line: int, number: str) -> str:
    return f"\ue000{line}\ue001{number}\ue002"


def attribute(element: Element | None, name: str = "val") -> str:
    """Whichever of the format's two namespaces it is in."""
    return next(
        (value for key, value in (element.items() if element is not None else ()) if key.endswith(f"}}{name}")), ""
    )


class Numbering:
    def __init__(self, root: Element) -> None:
        self._kinds = {attribute(one, "abstractNumId"): one for one in root.iterfind("{*}abstractNum")}
        self._lists = {attribute(one, "numId"): one for one in root.iterfind("{*}num")}
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def next(self, list_id: str, level: int) -> str:
        """The number of the next paragraph in a list, such as `3.` or `2.1`. Empty for a bullet."""
        if list_id not in self._lists:
            return ""
        # Lists of one kind count on from each other, unless one says where it starts.
        counts = self._counts.setdefault(attribute(self._lists[list_id].find("{*}abstractNumId")), {})
        restart = self._override(list_id, level, "{*}startOverride")
        if restart is not None and (list_id, level) not in self._begun:
            counts[level] = int(attribute(restart) or 1)
        else:
            counts[level] = counts[level] + 1 if level in counts else self._start(list_id, level)
        self._begun.add((list_id, level))
        for deeper in [one for one in counts if one > level]:
            del counts[deeper]
        if self._setting(list_id, level, "numFmt") in ("bullet", "none"):
            return ""

        def number(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            kind = _KINDS.get(self._setting(list_id, at, "numFmt"), "1")
            return spelt(counts.get(at, self._start(list_id, at)), kind)

        return re.sub("%([1-9])", number, self._setting(list_id, level, "lvlText"))

    def _start(self, list_id: str, level: int) -> int:
        return int(self._setting(list_id, level, "start") or 1)

    def _override(self, list_id: str, level: int, path: str) -> Element | None:
        overrides = (
            one for one in self._lists[list_id].iterfind("{*}lvlOverride") if attribute(one, "ilvl") == str(level)
        )
        return next((one.find(path) for one in overrides), None)

    def _setting(self, list_id: str, level: int, name: str) -> str:
        own = self._override(list_id, level, f"{{*}}lvl/{{*}}{name}")
        if own is not None:
            return attribute(own)
        kind = self._kinds.get(attribute(self._lists[list_id].find("{*}abstractNumId")), Element("none"))
        if style := attribute(kind.find("{*}numStyleLink")):
            kind = next((one for one in self._kinds.values() if attribute(one.find("{*}styleLink")) == style), kind)
        levels = (one for one in kind.iterfind("{*}lvl") if attribute(one, "ilvl") == str(level))
        return next((attribute(one.find(f"{{*}}{name}")) for one in levels), "")
