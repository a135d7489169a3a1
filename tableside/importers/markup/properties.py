"""A note's own properties, such as a spell's level and range, as Markdown."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from tableside.importers.ledger import Ledger
from tableside.importers.report import Topic

_STEERS_A_SITE = re.compile(
    r"title|linktitle|layout|template|permalink|slug|url|id|uid|lang|parent|grand_parent|order|menu|math|search"
    r"|alias(es)?|redirect_(from|to)|css_?class(es)?|(has_)?(children|toc)|toc_.*|nav_.*|sidebar.*|search_.*|hide(_.*)?"
    r"|publish(ed)?|public|share|draft|dg_.*|obsidian.*|statblock.*|banner.*|icon|comments|sitemap|robots|seo"
    r"|created|updated|modified|lastmod|last_modified.*|date_(created|modified)|book[a-z]+|pagination.*|format|execute"
)
_PRIVATE = re.compile(
    r"(?:gm|dm|secrets?|private|hidden|password)(?:[-_ ]?(?:only|notes?|info)|[-_ ].*)?", re.IGNORECASE
)
_MOST_DEPTH = 8


def own_properties(
    settings: Mapping[str, Any], typed: Collection[str], ledger: Ledger, has_weights: bool
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The settings that are not private, and those of the `typed` ones that are content.

    With `has_weights`, as in Hugo, `weight` is a page's place in the menu.
    """
    public, own = without_private(settings, ledger, 1), {}
    for key in (key for key in typed if key in public):
        name = re.sub("[- ]", "_", key.lower())
        if _STEERS_A_SITE.fullmatch(name) or (name == "weight" and has_weights):
            ledger.report.settings[key] = None
        elif public[key]:
            own[key] = public[key]
    if "sidebar_position" in public:
        public.setdefault("nav_order", public["sidebar_position"])
    return public, own


def without_private(properties: Mapping[str, Any], ledger: Ledger, line: int, depth: int = 0) -> dict[str, Any]:
    kept = {}
    for key, value in properties.items():
        is_private = _PRIVATE.fullmatch(key)
        if value == "false" and is_private:
            continue
        if is_private and ledger.withholds(line, f'The property "{key}".'):
            continue
        kept[key] = _public(value, ledger, line, depth + 1)
    return kept


def _public(value: Any, ledger: Ledger, line: int, depth: int) -> Any:
    if isinstance(value, dict | list) and depth > _MOST_DEPTH:
        ledger.warn(Topic.WORDS, line, f"A property that nests more than {_MOST_DEPTH} deep is cut short.")
        return "…"
    if isinstance(value, list):
        return [_public(one, ledger, line, depth + 1) for one in value]
    return without_private(value, ledger, line, depth) if isinstance(value, dict) else value


def property_lines(properties: Mapping[str, Any]) -> Iterator[str]:
    """A list's items. Entries that have a name and a description, such as a creature's actions, make an inner list."""
    for key, value in properties.items():
        entries = value if isinstance(value, list) else []
        if entries and all(isinstance(one, dict) and "name" in one for one in entries):
            yield f"- **{label_of(key)}:**"
            for entry in entries:
                rest = {name: one for name, one in entry.items() if name not in ("name", "desc")}
                name, words = as_text(entry["name"]), [as_text(entry.get("desc", "")), as_text(rest)]
                heading = f"**{name.strip()}{'.' if name[-1] not in '.:!?' else ''}** " if name else ""
                yield f"    - {heading}{' '.join(words)}"
        elif text := as_text(value):
            yield f"- **{label_of(key)}:** {text}"


def label_of(key: str) -> str:
    words = " ".join(key.replace("_", " ").split())
    return words.upper() if len(words) <= 2 else words[:1].upper() + words[1:]


def as_text(value: object) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {as_text(one)}" for key, one in value.items())
    if isinstance(value, list):
        inner = ", ".join(filter(None, (as_text(one) for one in value)))
        # To YAML, a [[wikilink]] with no quotation marks is a list in a list.
        is_link = len(value) == 1 and isinstance(value[0], list) and len(value[0]) == 1 and "[[" not in inner
        return f"[[{inner}]]" if is_link else inner
    return "<br>".join(filter(None, map(str.strip, str(value).split("\n"))))
