"""The fences of two Obsidian plugins, which hold content and no code: Admonition's `ad-note`, and `statblock`."""

import re
from collections.abc import Iterator
from typing import Any

from tableside.importers.finding.frontmatter import settings_in
from tableside.importers.finding.privacy import PRIVATE_WORDS
from tableside.importers.limits import MAX_INCLUDE_DEPTH
from tableside.importers.markup.manuscript import Expand, Manuscript, box, set_in
from tableside.importers.markup.properties import as_text, property_lines, without_private

_OPTION = re.compile(r"\s*(title|collapse|icon|color):[ \t]*(.*)\n?")
_PRIVATE_KEY = re.compile(rf"^\W*{PRIVATE_WORDS}\W*:", re.IGNORECASE | re.MULTILINE)
_LAYOUT = ("layout", "columns", "forcecolumns", "columnwidth", "columnheight", "dice", "render", "bestiary")
_STATS = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
"""What the plugin's default layout calls the six numbers under `stats`."""


def expand(manuscript: Manuscript, expanded: Expand) -> None:
    edits = []
    for opening, content, end in manuscript.fences() if len(manuscript.within) < MAX_INCLUDE_DEPTH else ():
        kind, line = opening["info"].strip().lower(), manuscript.line_at(opening.start())
        if kind.startswith("ad-"):
            text = _admonition(kind.removeprefix("ad-"), content, manuscript)
        elif kind == "statblock" and (stats := settings_in(content)):
            text = "\n".join(_stat_block(without_private(stats, manuscript.ledger, line), manuscript.file.stem))
            manuscript.ledger.excuse(content)
            manuscript.ledger.owe(text)
        elif kind == "statblock":
            why = "A stat block that is not valid YAML, and has a private property."
            is_private = _PRIVATE_KEY.search(content) and manuscript.ledger.withholds(line, why, content)
            text = "" if is_private else "".join(f"{one.strip()}  \n" for one in content.split("\n"))
        else:
            continue
        manuscript.ledger.excuse(kind)
        text = expanded(manuscript.part(text, line))
        # A comment that is never closed would take the end of the box along.
        closing = "\n</section>" if kind.startswith("ad-") else "\n"
        edits.append((opening.start(), end, set_in(opening["margin"], text + closing)))
    manuscript.edit(edits)


def _admonition(kind: str, content: str, manuscript: Manuscript) -> str:
    options = {}
    while option := _OPTION.match(content):
        options[option[1]], content = option[2].strip(), content[option.end() :]
        manuscript.ledger.excuse(option[1] if option[1] == "title" else option[0])
    fold = {"none": "", "false": "", "open": "open"}.get(options.get("collapse", "none"), "closed")
    opening, closing = box(kind, options.get("title", kind.capitalize()), fold)
    return f"<section>{opening}\n{content}\n{closing}"


def _stat_block(stats: dict[str, Any], note: str) -> Iterator[str]:
    """One that has the name of its note needs no heading of its own."""
    numbers = stats.get("stats")
    has_default_stats = "5e" in str(stats.get("layout", "5e")) and isinstance(numbers, list) and len(numbers) == 6
    shown: dict[str, Any] = {}
    for key, value in stats.items():
        if key == "stats" and has_default_stats:
            shown |= dict(zip(_STATS, value, strict=True))
        elif key.lower() not in (*_LAYOUT, "name"):
            shown[key] = value
    if (name := as_text(stats.get("name", ""))) and name != note:
        yield f"### {name}"
    yield ""
    yield from property_lines(shown)
