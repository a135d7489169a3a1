"""Drafts `entries`: the runs of like sections in a book, such as its monsters and spells."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import Any, NamedTuple

from ruamel.yaml.comments import CommentedMap, CommentedSeq

from tableside.importers.arranging.pages import Page
from tableside.importers.book import Book
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.tree import Node
from tableside.importers.names import file_name
from tableside.importers.writer import page_markdown
from tableside.kit.text import fold, number, slug
from tableside.sources.entries.runs import has_fields
from tableside.sources.entries.statattacks import LABEL
from tableside.sources.entries.statblocks import TYPE, StatBlock, find_blocks, same_label
from tableside.sources.entries.statlines import BOLD_NAME, Line, read_lines
from tableside.sources.rolls.headers import roll_header

HEALTH = re.compile(
    r"hp|hit points?|hit protection|health|hits|wounds|stamina|life|vitality"
    r"|le?p|tp|lebenspunkte|trefferpunkte|pv|pg|points de vie|puntos de (?:golpe|vida)",
    re.IGNORECASE,
)
"""The usual labels of what a creature loses when it is hurt."""

DAMAGE = re.compile(r"damage|dmg|dam", re.IGNORECASE)

_FEWEST = 3
_FEWEST_BY_ONE_STAT = 8
_MOST_FIELDS = 7
_SHORT = 40
_LONGEST_CELL = 60
_MOST_CELLS = 40


class Found(NamedTuple):
    page: Page
    block: StatBlock


@dataclass
class Kind:
    volume: Volume
    members: list[Found]
    fields: list[str]
    name: str = ""
    """That of its table."""
    blocks: dict[Page, list[Node]] = field(default_factory=dict)
    """Its pages as they were read. The numbers of its lines are positions in these."""

    @cached_property
    def health(self) -> str:
        """The field that makes these creatures. It is empty for any other kind."""
        labels = filter(HEALTH.fullmatch, self.fields)
        return next((label for label in labels if _is_numeric(self.members, label)), "")

    @property
    def pages(self) -> list[Page]:
        return list(dict.fromkeys(page for page, _ in self.members))


def find_kinds(book: Book) -> list[Kind]:
    """Also keeps the creatures' small tables in their pages, where they would otherwise each become a file."""
    lines = {page: _lines(page) for page in book.pages if page.chapter and not page.chapter.sheets}
    blocks = {
        page: find_blocks(own, lambda block: block.level < BOLD_NAME or _has_numbers(block))
        for page, own in lines.items()
    }
    per_chapter = Counter(page.chapter for page, found in blocks.items() for block in found if len(block.stats) > 1)
    groups: defaultdict[object, list[Found]] = defaultdict(list)
    for page, found in blocks.items():
        # A note is one entry, and the notes of its folder are its like.
        is_note = per_chapter[page.chapter] <= 1 and any(block.level == 1 for block in found)
        groups[(page.volume, posixpath.dirname(page.stem)) if is_note else page.chapter] += [
            Found(page, one) for one in found
        ]
    kinds = _merged([kind for group in groups.values() for kind in _kinds_in(group)])
    for kind in kinds:
        _complete(kind, lines)
        kind.blocks = {page: list(page.blocks) for page in kind.pages}
    kinds = [kind for kind in kinds if len(kind.members) >= (2 if kind.health else _FEWEST)]
    for kind in kinds:
        for page, block in kind.members:
            _keep_tables(book, kind, page, block)
    return kinds


def draft_entries(book: Book, kinds: Sequence[Kind]) -> None:
    """Name each kind's table, put its list on a page, and note its settings."""
    site = book.site
    taken = {id.removeprefix(f"{site.ruleset}/") for id in site.existing_tables} | {one.name for one in book.tables}
    names = book.names("entries", {*taken, "rulings"})
    for kind in kinds:
        home, heading = _place_list(book, kind)
        title = heading.text
        wish = file_name(title, "entries")
        kind.name = names.claim(kind.volume, slug(title), wish, f"{wish}-list")
        at = home.blocks.index(heading) + 1
        first = {kind.blocks[page][block.line] for page, block in kind.members if page is home}
        while at < len(home.blocks) and home.blocks[at].tag == "p" and home.blocks[at] not in first:
            at += 1
        home.blocks.insert(at, Node("block", attributes={"kind": "table", "name": f"{site.ruleset}/{kind.name}"}))
        setting: dict[str, Any] = {"title": title, "from": _places(kind, book.pages), "fields": kind.fields}
        book.new[kind.volume].settings.setdefault("entries", {})[kind.name] = on_one_line(setting)


def on_one_line(setting: Any) -> Any:
    """A list or a mapping that `ruleset.yml` will have in brackets."""
    if not isinstance(setting, list | dict):
        return setting
    flowing = CommentedSeq(setting) if isinstance(setting, list) else CommentedMap(setting)
    flowing.fa.set_flow_style()
    return flowing


def _lines(page: Page) -> list[Line]:
    """The page's lines with every small table in place. Each line's number is the position of its block."""
    tables = [table for table in page.walk("table") if _is_small(table)]
    for table in tables:
        table.tag = "grid"
    texts = [page_markdown([block]) if block.tag != "table" else "" for block in page.blocks]
    for table in tables:
        table.tag = "table"
    owners = [at for at, text in enumerate(texts) for _ in range(text.count("\n") + 2)]
    lines = read_lines("\n\n".join(texts))
    for line in lines:
        line.number = owners[line.number - 1]
    return lines


def _is_small(table: Node) -> bool:
    cells = list(table.walk("td", "th"))
    is_plain = not any(cell.attributes or len(cell.text) > _LONGEST_CELL for cell in cells)
    if not is_plain or not 0 < len(cells) <= _MOST_CELLS or table.attributes.keys() & {"title", "dice"}:
        return False
    return not (roll_header(cells[0].text) or any(table.walk("img", "a")))


def _has_numbers(block: StatBlock) -> bool:
    """Bonuses alone are a list of skills, and not a creature."""
    return sum(block.cell(label).isdigit() for label in block.stats) > 1


def _is_numeric(members: Sequence[Found], label: str) -> bool:
    cells = [cell for _, block in members if (cell := block.cell(label))]
    return 2 * sum(bool(re.fullmatch(r"[-+]?\d+(/\d+|%)?", cell)) for cell in cells) > len(cells)


def _kinds_in(group: list[Found]) -> Iterator[Kind]:
    """The sections with the commonest label are one kind. Then the same goes for the rest."""
    names = Counter(block.name for _, block in group)
    # A name that comes again and again, such as "Actions", is a part of each entry.
    group = [one for one in group if names[one.block.name] < _FEWEST]
    while group:
        counts = Counter(label for _, block in group for label in block.stats if label not in block.tabled)
        counts.update(label for _, block in group for label in block.tabled if HEALTH.fullmatch(label))
        if not counts:
            return
        commonest = counts.most_common(1)[0][0]
        members = [one for one in group if commonest in one.block.stats]
        group = [one for one in group if commonest not in one.block.stats]
        kind = Kind(members[0].page.volume, members, _fields(members))
        if len(kind.fields) > 1 or (kind.fields and _fills_its_pages(kind)):
            yield kind


def _fills_its_pages(kind: Kind) -> bool:
    """One stat is too little to go by, unless most of the headings of that rank have it."""
    ranks = {(page, block.level) for page, block in kind.members}
    headings = sum(one.level == level for page, level in ranks for one in page.blocks)
    return len(kind.members) >= max(_FEWEST_BY_ONE_STAT, 0.8 * headings)


def _fields(members: Sequence[Found]) -> list[str]:
    """The labels that most have, in their order. Numbers come before words when there are too many."""
    counts = Counter(label for _, block in members for label in block.stats)
    is_creature = any(HEALTH.fullmatch(label) and 2 * count > len(members) for label, count in counts.items())
    tabled = {label for _, block in members for label in block.tabled}
    if not any(HEALTH.fullmatch(label) for label in tabled):
        counts = Counter({label: count for label, count in counts.items() if label not in tabled})
    if attacks := {fold(strike.name) for _, block in members for strike in block.attacks}:
        for label in [one for one in counts if LABEL.fullmatch(one) or DAMAGE.fullmatch(one) or fold(one) in attacks]:
            if is_creature and not _is_numeric(members, label):
                del counts[label]
    numeric = {label for label in counts if _is_numeric(members, label)}

    def is_main(label: str) -> bool:
        length = median(len(block.cell(label)) for _, block in members if label in block.stats)
        share = 0.2 if is_creature and label in numeric else 0.6
        return counts[label] >= share * len(members) and length <= (2 * _SHORT if label == TYPE else _SHORT)

    labels = list(filter(is_main, counts))
    if is_creature:
        words = [label for label in labels if label not in numeric][:2]
        return [label for label in labels if label in numeric or label in words or DAMAGE.fullmatch(label)][
            : 2 * _MOST_FIELDS
        ]
    return labels[:_MOST_FIELDS]


def _merged(kinds: list[Kind]) -> list[Kind]:
    """Creatures with the same stats are one kind, whichever chapters they are in."""
    merged: list[Kind] = []
    for kind in sorted(kinds, key=lambda kind: -len(kind.members)):
        alike = (one for one in merged if one.health and kind.health and one.volume is kind.volume)
        same = next((one for one in alike if all(has_fields(block, one.fields) for _, block in kind.members)), None)
        if same:
            same.members += kind.members
        else:
            merged.append(kind)
    return merged


def _complete(kind: Kind, lines: dict[Page, list[Line]]) -> None:
    """Read the kind's pages as the site will. A creature that stands alone in another chapter joins its like."""
    found = {page: find_blocks(lines[page], lambda block: has_fields(block, kind.fields)) for page in kind.pages}
    for page in lines if kind.health else ():
        if page not in found and page.volume is kind.volume and any(_gives(line, kind.health) for line in lines[page]):
            blocks = find_blocks(lines[page], lambda block: has_fields(block, kind.fields))
            if blocks and all(number(block.cell(kind.health)) is not None for block in blocks):
                found[page] = blocks
    kind.members = [Found(page, block) for page, blocks in found.items() for block in blocks]


def _gives(line: Line, label: str) -> bool:
    return any(same_label(own, label) for own in (*line.stats, *line.listed))


def _keep_tables(book: Book, kind: Kind, page: Page, block: StatBlock) -> None:
    """A table stays in its page if it gives a field. So does a creature's table of other numbers, unless an earlier
    import made it a file, to which readers may have links.
    """
    site = book.site
    was_a_file = site.name(site.tables / f"{file_name(block.name)}.csv") in book.old[page.volume].files
    for line in block.lines:
        labels = [label for label in line.stats if line.is_row and label in block.tabled]
        has_field = any(same_label(label, field) for label in labels for field in kind.fields)
        has_number = any(label[0].isalpha() and re.match(r"[-+]?\d", line.stats[label]) for label in labels)
        if has_field or (kind.health and has_number and not was_a_file):
            for table in list(filter(_is_small, page.blocks[line.number].walk("table"))):
                table.tag = "grid"


def _place_list(book: Book, kind: Kind) -> tuple[Page, Node]:
    """The page and the heading for a kind's list: the nearest above most of its entries, or else new ones."""
    stems = Counter(page.stem for page, _ in kind.members)
    above = [
        page
        for page in book.pages
        if page.volume is kind.volume
        if sum(count for stem, count in stems.items() if _is_within(stem, page.stem)) > 0.9 * len(kind.members)
    ]
    home = max(above, key=lambda page: len(page.stem), default=kind.pages[0])
    if home in kind.pages:
        return home, _heading_over(home, kind)
    if home.stem:
        return home, home.blocks[0]
    title = "Creatures" if kind.health else kind.members[0].page.title
    taken = [page.stem for page in book.pages] + [fold(target) for target in book.site.existing_pages]
    stem = book.names("list", taken).claim(
        kind.volume, slug(title), posixpath.join(home.stem, file_name(title, "list"))
    )
    page = Page(stem, title, [Node("h1", [title])], kind.volume)
    book.pages.insert(book.pages.index(home) + 1, page)
    return page, page.blocks[0]


def _heading_over(page: Page, kind: Kind) -> Node:
    """The last heading that stands over all of a page's entries."""
    own = [block for one, block in kind.members if one is page]
    blocks = kind.blocks[page]
    level = min(blocks[block.line].level or BOLD_NAME for block in own)
    headings = [(at, block) for at, block in enumerate(blocks) if 0 < block.level < level]
    for at, heading in reversed([one for one in headings if one[0] < own[0].line]):
        if not any(at < later <= own[-1].line and other.level <= heading.level for later, other in headings):
            return heading
    return blocks[0]


def _is_within(stem: str, folder: str) -> bool:
    return f"{stem}/".startswith(f"{folder}/".lstrip("/"))


def _places(kind: Kind, pages: Sequence[Page]) -> list[str]:
    """The kind's pages. A folder stands for them where most of its pages are the kind's, so that new ones count."""
    own = {page.stem for page in kind.pages}
    places: list[str] = []
    for page in pages:
        inside = [other.stem for other in pages if _is_within(other.stem, page.stem)] if page.is_folder else []
        is_whole = bool(page.stem) and len(inside) > 1 and 2 * len(own.intersection(inside)) >= len(inside)
        if (is_whole or page.stem in own) and not any(_is_within(page.stem, place) for place in places):
            places.append(page.stem or "index")
    return places
