"""The settings that are plain from a book's text: its modifier columns, terms and abbreviations."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from tableside.importers.arranging.links import Place
from tableside.importers.arranging.pages import Page
from tableside.importers.arranging.tables import BookTable
from tableside.importers.finding.frontmatter import listed
from tableside.importers.markup.tree import HEADINGS, Node
from tableside.kit.ranges import parse_spans
from tableside.kit.text import DASHES, number, plain

_MODIFIER = re.compile(r"\b(?:modifiers?|mods?|bonus(?:es)?|penalt(?:y|ies)|adjustments?|dms?)\b\.?")
_ROLLS = re.compile(r"attacks?|to[ -]hit|hit|damage|defen[cs]e|saves?|initiative|parry|dodge|morale|reaction|stealth")
_SCALES = re.compile(
    r"\b(?:level|score|degree|cover|range|distance|size|rank|rating|pace|difficulty|rarit(?:y|ies))s?\b"
)
_GLOSSARY = re.compile(r"\b(?:glossary|glossar|glossaire|glosario|definitions|conditions|keywords|terms)\b", re.I)
_TERM_COLUMNS = ("term", "keyword", "condition", "status", "quality", "property", "trait", "tag")
_TAG = re.compile(r"\s*[\[(][^\[\]()]*[\])]$")
_ABBREVIATED = re.compile(r"((?:[A-Z][a-z]+ ){1,3})\(([A-Z]{2,4})\)")
_STATS = "ac|armou?r(?: class)?|hp|hit points|hd|hit dice|speed|move|initiative|morale|str|dex|con|wil|cr|challenge"
_STAT = re.compile(rf"\b({_STATS}):? ?[+−-]?\d|\d ({_STATS})\b(?=[,.;]|$)", re.IGNORECASE)
_OPENING = 250
"""A stat block gives its numbers within this many characters of its heading."""
_STAT_BLOCKS = 10
"""More tables than this with the same header describe creatures, whose numbers are not added to a reader's roll."""


def draft_tables(tables: Sequence[BookTable]) -> None:
    """Adds to each table's settings."""
    headers = Counter(table.source.table.columns for table in tables if table.source)
    for table in tables:
        source = table.source
        if not source or table.settings.get("as_printed") or not source.headed:
            continue
        columns, rows = source.table.columns, source.table.cells
        names = [plain(column).lower() for column in columns]
        signed = [at for at in range(1, len(columns)) if _are_modifiers([row[at] for row in rows])]
        modifiers = {
            columns[at]: what
            for at in signed
            if (what := _modified(names[at], table.title, names[0])) and names.count(names[at]) == 1
        }
        # "Mod" beside "Save" is a creature's own bonus.
        if len(signed) > 1 and "roll" in modifiers.values():
            modifiers = {}
        if modifiers and headers[columns] <= _STAT_BLOCKS:
            table.settings["modifiers"] = modifiers
            if _SCALES.search(names[0]) or all(parse_spans(row[0]) for row in rows):
                table.settings["exclusive"] = True
        if names[0] in _TERM_COLUMNS and len(columns) > 1 and all(len(row[0]) <= 30 for row in rows):
            table.settings["terms"] = True


def _are_modifiers(cells: list[str]) -> bool:
    values = [text for cell in cells if (text := plain(cell).translate(DASHES)) not in ("", "-")]
    signed = [value for value in values if value[0] in "+-"]
    return bool(signed) and all(number(value) == 0 or (value in signed and number(value)) for value in values)


def _modified(header: str, title: str, key: str) -> str:
    """What a column modifies: `attack` for "Attack bonus", and for "Bonus" in "Attack modifiers". Else empty.

    `key` is the header over the rows' names.
    """
    if not _MODIFIER.search(header) and not _ROLLS.fullmatch(header):
        return ""
    for words in (header, title.lower() if _MODIFIER.search(title.lower()) else ""):
        if what := " ".join(re.findall(r"[^\W\d_]+", _MODIFIER.sub("", words))).removeprefix("to "):
            # "Cover bonus" and "Bonus by rarity" say where it comes from, and not what it is added to.
            what = re.split(r"\b(?:by|per|from|for)\b", what)[0].strip()
            is_source = what != "difficulty" and (_SCALES.search(what) or what == key)
            if what in ("hit", "attacks"):
                return "attack"
            return "roll" if is_source or not 0 < len(what.split()) <= 2 else what
    return "roll"


def find_terms(pages: Sequence[Page]) -> dict[str, Place]:
    """The entries of glossaries, and the headings whose words the book sets in bold elsewhere."""
    terms: dict[str, Place] = {}
    headings: dict[str, list[Place]] = defaultdict(list)
    stressed: set[str] = set()
    creatures: set[Node] = set()
    titles = {page.stem: page.title for page in pages}
    for page in (page for page in pages if page.chapter and not page.chapter.sheets and not page.chapter.front_matter):
        creatures |= _creature_headings(page)
        for heading, parent, is_leaf in _outline(page):
            place = Place(page, heading)
            over = parent.text if parent else titles.get(page.stem.rpartition("/")[0], "")
            if is_leaf and _GLOSSARY.search(over) and not _GLOSSARY.search(heading.text):
                terms.setdefault(_TAG.sub("", heading.text), place)
            for name in dict.fromkeys(re.split(" & ", _TAG.sub("", heading.text))):
                headings[name].append(place)
        for paragraph in page.walk("p"):
            # Bold words that open a paragraph are its label.
            opening = paragraph.text
            stressed |= {one.text for one in paragraph.walk("strong") if not opening.startswith(one.text)}
    for name, places in headings.items():
        if len(places) == 1 and not stressed.isdisjoint((name, f"{name}s", name.removesuffix("s"))):
            terms.setdefault(name, places[0])
    rules = ((name, place) for name, place in terms.items() if place.node not in creatures)
    return {name: place for name, place in rules if 1 < len(name) <= 40 and name[0].isalpha()}


def _creature_headings(page: Page) -> set[Node]:
    """The headings of stat blocks, and those within them. What they head is one creature's, and is no rule."""
    found: set[Node] = set()
    within = 0
    blocks = page.blocks
    for at, heading in ((at, block) for at, block in enumerate(blocks) if block.level):
        if heading.level <= within:
            within = 0
        opening = " ".join(block.text for block in takewhile(lambda block: not block.level, blocks[at + 1 : at + 9]))
        stats = {"".join(pair).lower() for pair in _STAT.findall(opening[:_OPENING])}
        if not within and len(stats) >= 3:
            within = heading.level
        if within:
            found.add(heading)
    return found


def _outline(page: Page) -> Iterator[tuple[Node, Node | None, bool]]:
    """Each heading, the one over it, and whether it has none under it."""
    headings = [block for block in page.blocks if block.tag in HEADINGS]
    above: list[Node] = []
    for heading, following in zip(headings, [*headings[1:], Node("h1")], strict=True):
        above = [one for one in above if one.level < heading.level]
        yield heading, above[-1] if above else None, following.level <= heading.level
        above.append(heading)


def find_aliases(pages: Sequence[Page]) -> dict[str, Any]:
    """Abbreviations that the book spells out, as in "Armor Class (AC)", and the other names of notes."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for page in (page for page in pages if not (page.chapter and page.chapter.front_matter)):
        for block in page.walk("p", "th", "td", *HEADINGS):
            for before, short in _ABBREVIATED.findall(block.text):
                words = before.split()[-len(short) :]
                if "".join(word[0] for word in words) == short:
                    found[short.lower()][" ".join(words).lower()] += 1
                elif len(short) > 2 and words[-1].upper().startswith(short):
                    found[short.lower()][words[-1].lower()] += 1
        if page.chapter and page.blocks[0] is page.chapter.body.children[0]:
            for alias in listed(page.chapter.settings.get("aliases")):
                if "/" not in alias and alias.lower() != page.title.lower():
                    found[alias.lower()][page.title.lower()] += 1
    return {short: meanings.most_common(1)[0][0] for short, meanings in sorted(found.items())}
