"""A ruleset's A to Z."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from tableside.kit.html.markup import attributes, escape, link
from tableside.kit.text import fold, slug
from tableside.sources import Project

_NOT_A_LETTER = "0–9"


class Entry(NamedTuple):
    name: str
    target: str
    place: str
    """A few words that tell this entry from others of the same name."""


def index_html(project: Project, ruleset: str, entries: Iterable[Entry] = ()) -> str:
    """Empty at first: headings have no anchors until every page is built. Publishing then fills it."""
    named: dict[str, dict[str, Entry]] = {}
    for entry in sorted(entries, key=lambda entry: (_letter(entry.name) != _NOT_A_LETTER, slug(entry.name))):
        places = named.setdefault(fold(entry.name), {})
        if all(entry.place != other.place for other in places.values()):
            places.setdefault(entry.target, entry)
    letters, lists = [], []
    groups = (list(found.values()) for found in named.values())
    for letter, group in groupby(groups, key=lambda places: _letter(places[0].name)):
        id = f"index-{slug(ruleset)}-{slug(letter)}"
        letters.append(f'<a href="#{id}">{letter}</a>')
        lists.append(f'<h2 id="{id}">{letter}</h2><ul class="ts-entries">{"".join(map(_item, group))}</ul>')
    label = f"{project.rulesets[ruleset].short} by letter"
    strip = f"<nav{attributes(class_='ts-letters', aria_label=label)}>{''.join(letters)}</nav>" if letters else ""
    return f'<div class="ts-index" data-index="{escape(ruleset)}">{strip}{"".join(lists)}</div>'


def _letter(name: str) -> str:
    first = slug(name)[:1]
    return first.upper() if first.isalpha() else _NOT_A_LETTER


def _item(places: list[Entry]) -> str:
    first, *others = places
    name = first.name[:1].upper() + first.name[1:]
    more = "".join(f" {link(entry.place, entry.target)}" for entry in others)
    return f"<li>{link(name, first.target)} <small><span>{escape(first.place)}</span>{more}</small></li>"
