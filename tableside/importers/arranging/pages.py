"""Chapters as pages. A long chapter is split at its headings, since a phone takes seconds to lay out a long page."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePosixPath

from tableside.importers.editions.merging import hashes
from tableside.importers.finding.frontmatter import listed
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.chapters import Chapter, label, unnumbered
from tableside.importers.markup.tree import HEADINGS, Node
from tableside.importers.names import Names, file_name, paired
from tableside.importers.writer import page_markdown
from tableside.kit.text import number, slug

MAX_WEIGHT = 40_000
"""A chapter's weight is its characters, and more for what a browser lays out slowly."""
_WEIGHTS = {"table": 800, "td": 25, "th": 25, "p": 20, "li": 20, **dict.fromkeys(HEADINGS, 100)}
_FEW_SECTIONS = 24
"""Up to this many sections of a chapter get a page each. More are the entries of a list, and share pages."""


@dataclass(eq=False)
class Page:
    stem: str
    """Its address from the ruleset's folder: empty for the first page."""
    title: str
    """For the menu."""
    blocks: list[Node]
    volume: Volume
    chapter: Chapter | None = None
    """None for a folder's list of contents."""
    entries: list[Node] = field(default_factory=list)
    """The headings of the sections that share this page."""
    is_folder: bool = False
    place: tuple[str, ...] = ()
    """The headings of the sections that it is, or is within."""

    @property
    def file(self) -> str:
        return posixpath.join(self.stem, "index.md") if self.is_folder or not self.stem else f"{self.stem}.md"

    def walk(self, *tags: str) -> Iterator[Node]:
        return (node for block in self.blocks for node in block.walk(*tags))


def page_file(page: Page) -> bytes:
    return f"{page.chapter.front_matter if page.chapter else ''}{page_markdown(page.blocks)}\n".encode()


def pages_of(volume: Volume, chapters: Sequence[Chapter], names: Names, may_be_first: bool) -> list[Page]:
    """A volume's pages in reading order. With `may_be_first`, it takes the ruleset's first page if that is free."""
    wishes = [*([""] if may_be_first else []), file_name(unnumbered(volume.name), "page")]
    top = names.claim(volume, "", *wishes)
    if not volume.is_folder:
        return _marked(list(_split(chapters[0], top, chapters[0].body.elements, names)))
    return _marked(list(_folder_pages(volume, PurePosixPath(), top, list(chapters), names, None)))


def _marked(pages: list[Page]) -> list[Page]:
    folders = {posixpath.dirname(page.stem) for page in pages}
    for page in pages:
        page.is_folder = page.stem in folders
    # Two files may have the same title, and the menu must tell them apart.
    titles = Counter((posixpath.dirname(page.stem), page.title) for page in pages)
    for page in pages:
        if titles[posixpath.dirname(page.stem), page.title] > 1 and page.stem and page.chapter:
            name = label(page.chapter.source.stem)
            if page.blocks[0] is page.chapter.body.children[0] and slug(name) != slug(page.title):
                page.title = f"{page.title} ({name})"
    return pages


def _folder_pages(
    volume: Volume, folder: PurePosixPath, stem: str, chapters: list[Chapter], names: Names, note: Chapter | None
) -> Iterator[Page]:
    """A folder's pages. `note` is the file of the same name beside the folder, which becomes its first page."""
    own = [one for one in chapters if one.source.parent == folder]
    firsts = sorted((one for one in own if one.is_index), key=lambda one: one.source.stem.lower())
    first = note or next(iter(firsts or [one for one in own if one.source.stem == folder.name]), None)
    if first:
        yield from _split(first, stem, first.body.elements, names)
    else:
        title = label(folder.name or volume.name)
        yield Page(stem, title, [Node("h1", [title])], volume)
    entries: dict[str, list[Chapter]] = {}
    for chapter in chapters:
        if chapter is not first:
            entries.setdefault(chapter.source.relative_to(folder).parts[0], []).append(chapter)
    notes = {one.source.stem: one for one in own if one.source.stem in entries and one is not first}
    listing = [name for name, found in entries.items() if found[0] not in notes.values()]
    listing.sort(key=lambda name: _order(notes.get(name), entries[name], folder / name))
    keys = {name: "/".join(map(unnumbered, (folder / name).parts)) for name in listing}
    _tell_apart(volume, names, [(keys[name], entries[name][0].body.elements) for name in listing])
    for name in listing:
        chapter = entries[name][0]
        is_file = chapter.source == folder / name
        wish = file_name(unnumbered(chapter.source.stem if is_file else name), "page")
        inner = names.claim(volume, keys[name], posixpath.join(stem, "index-page" if wish == "index" else wish))
        if is_file:
            yield from _split(chapter, inner, chapter.body.elements, names)
        else:
            yield from _folder_pages(volume, folder / name, inner, entries[name], names, notes.get(name))


def _tell_apart(volume: Volume, names: Names, parts: list[tuple[str, list[Node]]]) -> None:
    """Files or sections of the same name keep their own pages when another is put before them."""
    namesakes: dict[str, list[list[Node]]] = {}
    for key, blocks in parts:
        namesakes.setdefault(key, []).append(blocks)
    for key, found in namesakes.items():
        earlier = names.earlier(volume, key)
        if earlier and len(earlier) + len(found) > 2:
            texts = (page_markdown(block for block in blocks if block.tag != "table") for blocks in found)
            new = [hashes(".md", text.encode().replace(b"\n\n", b"\n")).split() for text in texts]
            names.recognise(volume, key, paired(new, {name: names.lines_of(volume, name) for name in earlier}))


def _order(note: Chapter | None, chapters: list[Chapter], path: PurePosixPath) -> float:
    """The place that front matter gives to a file or folder. Those with none keep the order of their names."""
    own = (one for one in chapters if one.source == path or (one.source.parent == path and one.is_index))
    chapter = note or next(own, None)
    for setting in ("nav_order", "order", "weight") if chapter else ():
        if chapter and (place := number("".join(listed(chapter.settings.get(setting))[:1]))) is not None:
            return place
    return float("inf")


def _weight(blocks: Sequence[Node]) -> int:
    return sum(map(_block_weight, blocks))


@lru_cache(maxsize=16_384)
def _block_weight(block: Node) -> int:
    """A block is weighed with its chapter, and again with each section that it is in."""
    return len(block.raw_text) + sum(_WEIGHTS.get(node.tag, 0) for node in block.walk())


def _sections(blocks: list[Node]) -> tuple[list[Node], list[list[Node]]]:
    """What comes before the first section, and the sections. `blocks` starts with a title."""
    levels = sorted(block.level for block in blocks[1:] if block.level)
    if len(levels) < 2:
        return blocks, []
    # One heading over all the rest divides nothing, so the level that counts is the second highest heading's.
    starts = [at for at, block in enumerate(blocks) if at and 0 < block.level <= levels[1]]
    if starts[1] == starts[0] + 1 and blocks[starts[0]].level < levels[1]:
        starts.pop(0)
    return blocks[: starts[0]], [blocks[start:end] for start, end in pairwise([*starts, len(blocks)])]


def _split(
    chapter: Chapter, stem: str, blocks: list[Node], names: Names, place: tuple[str, ...] = ()
) -> Iterator[Page]:
    title = blocks[0].text
    opening, sections = _sections(blocks) if _weight(blocks) > MAX_WEIGHT else (blocks, [])
    yield Page(stem, title, _under_title(opening), chapter.volume, chapter, place=place)

    def key(section: list[Node]) -> str:
        return f"{stem}#{slug(section[0].text)}"

    _tell_apart(chapter.volume, names, [(key(section), section) for section in sections])
    # A page starts at the first section that is left of it.
    firsts = {name: section for section in sections[::-1] for name in names.earlier(chapter.volume, key(section))[:1]}
    known = list(firsts.values())
    apart = len(sections) <= _FEW_SECTIONS and blocks[0] is chapter.body.children[0]
    for group in [[section] for section in sections] if apart else _groups(sections, known):
        first, last = group[0][0].text, group[-1][0].text
        wish = file_name(first, "page")
        inner = names.claim(
            chapter.volume, key(group[0]), posixpath.join(stem, "index-page" if wish == "index" else wish)
        )
        if len(group) == 1:
            yield from _split(chapter, inner, group[0], names, (*place, first))
        else:
            for section in group[1:]:
                names.note(chapter.volume, key(section), inner)
            span = " – ".join(name.replace(" – ", ", ") for name in (first, last))
            shared = [Node("h1", [f"{title}: {span}"]), *(block for section in group for block in section)]
            entries = [section[0] for section in group]
            yield Page(inner, span, _under_title(shared), chapter.volume, chapter, entries, place=place)


def _groups(sections: list[list[Node]], known: list[list[Node]]) -> list[list[list[Node]]]:
    """The sections of each page. Pages start where they did in the last edition, while they are not much too long."""
    most = MAX_WEIGHT if known else MAX_WEIGHT / 2
    groups: list[list[list[Node]]] = []
    total = 0
    for section in sections:
        weight = _weight(section)
        if not groups or section in known or total + weight > most:
            groups.append([])
            total = 0
        groups[-1].append(section)
        total += weight
    return groups


def _under_title(blocks: list[Node]) -> list[Node]:
    """The first block becomes the only heading of the top level, and the others follow it with no level skipped."""
    blocks[0].tag = "h1"
    above: list[int] = []
    for heading in (block for block in blocks[1:] if block.level):
        above = [*(level for level in above if level < heading.level), heading.level]
        heading.tag = f"h{min(len(above) + 1, 6)}"
    return blocks
