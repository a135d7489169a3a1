"""Anchors of headings that keep their letters: `#größe`, where Python-Markdown makes `#groe`."""

import re
import unicodedata
from collections.abc import Iterator
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.toc import slugify, unique
from markdown.treeprocessors import Treeprocessor


def keep_letters_in_anchors(md: Markdown) -> None:
    # With the priority of `toc`, this runs after it, and before MkDocs reads the page's anchors.
    md.treeprocessors.register(_Anchors(md), "tableside-anchors", 5)


def heading_anchor(title: str) -> str:
    """Lower-case words joined by hyphens. For a title in ASCII, this is what Python-Markdown makes."""
    composed = unicodedata.normalize("NFC", title)
    kept = "".join(
        sign for sign in composed if unicodedata.category(sign)[0] in "LMN" or sign in "_-" or sign.isspace()
    )
    return re.sub(r"[-\s]+", "-", kept.strip().lower())


class _Anchors(Treeprocessor):
    """The anchor that `toc` made stays, as an empty element in the heading, so that links to it still arrive."""

    def run(self, root: Element) -> None:
        entries = [entry for entry in _flattened(getattr(self.md, "toc_tokens", [])) if _lost_letters(entry)]
        if not entries:
            return
        elements = {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}
        taken = set(elements)
        for entry in entries:
            former = entry["id"]
            heading = elements[former]
            entry["id"] = unique(heading_anchor(unescape(entry["name"])), taken)
            heading.set("id", entry["id"])
            for link in heading.iter("a"):
                if link.get("href") == f"#{former}":
                    link.set("href", f"#{entry['id']}")
            alias = Element("span", {"id": former, "class": "ts-former-anchor"})
            alias.tail, heading.text = heading.text, None
            heading.insert(0, alias)


def _flattened(entries: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for entry in entries:
        yield entry
        yield from _flattened(entry["children"])


def _lost_letters(entry: dict[str, Any]) -> bool:
    """False for an anchor that the author wrote, or that a `slugify` of their choice made."""
    title = unescape(entry["name"])
    if not any(sign.isalpha() and not sign.isascii() for sign in title):
        return False
    return bool(re.fullmatch(rf"{re.escape(slugify(title, '-'))}(_\d+)?", entry["id"]))
