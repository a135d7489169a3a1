"""A page cut at its headings into sections of short lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from tableside.kit.links import Target
from tableside.kit.tables import Row
from tableside.publish.document import HEADINGS, Node, attribute, classes
from tableside.publish.entries import MARK, extent
from tableside.publish.search.passages import Address, Element, Passage, prose_passage, text_in
from tableside.publish.search.prose import INLINE, holds_prose
from tableside.publish.search.words import words
from tableside.publish.site import BuiltPage, Site
from tableside.render.creatures import creature, is_creatures

_EXAMPLE_BOXES = frozenset(("ts-example", "example"))
EXAMPLE_TITLE = re.compile(r"(an? |the |worked )*(example|sample)s?\b", re.IGNORECASE)


@dataclass
class Section:
    page: BuiltPage
    anchor: str = ""
    level: int = 0
    title: str = ""
    trail: tuple[str, ...] = ()
    """The headings above this one, from the page's own down."""
    former_anchor: str = ""
    """The anchor without the letters that ASCII lacks, where that is another."""
    lines: list[tuple[str, Passage]] = field(default_factory=list)
    """Each paragraph or list item, after its bullet or number."""
    tables: list[str] = field(default_factory=list)
    calculators: list[str] = field(default_factory=list)
    written_tables: list[list[list[Passage]]] = field(default_factory=list)
    """The cells of tables that are written in the page itself, header first."""
    entry: str = ""
    """For an entry, the link target of its row. Its own headings and tables are among its lines."""
    url: str = ""
    stats: tuple[tuple[str, str], ...] = ()
    creature: dict[str, object] | None = None
    examples: list["Section"] = field(default_factory=list)
    """Its boxed examples, which are hits of their own."""
    is_boxed_example: bool = False

    @property
    def is_example(self) -> bool:
        return self.is_boxed_example or any(map(EXAMPLE_TITLE.match, (*self.trail, self.title)))

    @property
    def target(self) -> Target:
        if self.entry:
            return Target.parse(self.entry)
        return Target("page", self.page.source.target, self.anchor if self.level > 1 else "")


def read_sections(site: Site, page: BuiltPage, article: Node) -> list[Section]:
    reader = _Reader(page, partial(site.address, page=page))
    reader.read(article)
    reader.end_line()
    start, *headed = reader.sections
    for section in headed:
        if section.entry:
            _lead_with_stats(site, section)
    start.title = headed[0].title if headed else page.source.target
    has_start = start.lines or start.examples or start.tables or start.calculators or start.written_tables
    return [start, *headed] if has_start else headed


def _lead_with_stats(site: Site, section: Section) -> None:
    """An entry's main stats stand apart from its lines, so the lines that say nothing more are left out."""
    target = Target.parse(section.entry)
    source = site.project.source(target.name)
    row = Row(source.table, source.table.anchors.index(target.anchor))
    entry = source.entries[row.index]
    section.title, section.stats, section.url = entry.name, entry.stats, site.address(target)
    section.trail = (*section.trail[:-1], source.title)
    said = set(words(" ".join([entry.name, *chain.from_iterable(entry.stats)])))
    section.lines = [line for line in section.lines if not said.issuperset(words(text_in(line[1])))]
    if is_creatures(site.project, source.table):
        section.creature = creature(site.project, row)


def _set_example_apart(section: Section, start: int) -> None:
    """The lines from `start` on are a box, and the first of them is its title."""
    if len(section.lines) - start < 2:
        return
    (_, title), *lines = section.lines[start:]
    del section.lines[start:]
    trail = (*section.trail, section.title)
    example = Section(section.page, section.anchor, section.level, text_in(title), trail, lines=lines)
    example.is_boxed_example = True
    section.examples.append(example)


class _Reader:
    """Leaves out what is marked `data-search-exclude`: an element, or a heading's section."""

    def __init__(self, page: BuiltPage, address: Address) -> None:
        self.sections = [Section(page)]
        self._section = self.sections[0]
        self._address = address
        self._above: list[Section] = []
        self._line: list[Node] = []
        self._marker = ""
        self._excluded_level = 0
        """The level of the excluded heading whose section is being passed over, or 0."""

    def read(self, element: Node, children: Iterable[Node] | None = None) -> None:
        """Read all of an element's children, or those given."""
        number = 0
        waiting = list(children or element.iter(include_text=True))[::-1]
        while waiting:
            node = waiting.pop()
            if self._opens_entry(node):
                nodes = list(extent(node))
                del waiting[len(waiting) - len(nodes) + 1 :]
                self._read_entry(element, nodes)
            elif node.tag in HEADINGS and self._section.entry:
                self._add_subheading(node)
            elif node.tag in HEADINGS:
                self._start_section(node)
            elif self._excluded_level or node.is_comment_node:
                continue
            elif node.is_text_node or node.tag in INLINE or node.tag in ("br", "button", "img", "svg"):
                self._line.append(node)
            elif "data-search-exclude" not in node.attrs:
                self.end_line()
                if node.tag == "li":
                    number += 1
                    self._marker = f"{number}." if element.tag == "ol" else "•"
                self._read_block(node)

    def end_line(self) -> None:
        line = prose_passage(self._line, self._address)
        self._line = []
        if text_in(line).strip():
            self._section.lines.append((self._marker, line))
            self._marker = ""

    def _read_block(self, element: Node) -> None:
        section = self._section
        if not holds_prose(element):
            if name := attribute(element, "data-table"):
                section.tables.append(name)
            elif name := attribute(element, "data-calculator"):
                section.calculators.append(name)
        elif element.tag == "table":
            rows = [[prose_passage([cell], self._address) for cell in row.iter()] for row in element.css("tr")]
            if section.entry:
                cells = " · ".join(" ".join(map(text_in, row)) for row in rows)
                section.lines.append(("", Element(tag="small", inside=cells)))
            elif width := max(map(len, rows), default=0):
                section.written_tables.append([row + [""] * (width - len(row)) for row in rows])
        else:
            before = len(section.lines)
            self.read(element)
            self.end_line()
            if not section.entry and not _EXAMPLE_BOXES.isdisjoint(classes(element)):
                _set_example_apart(section, before)

    def _opens_entry(self, node: Node) -> bool:
        if not node.is_element_node or self._excluded_level or "data-search-exclude" in node.attrs:
            return False
        return attribute(node, MARK) not in ("", self._section.entry)

    def _read_entry(self, parent: Node, nodes: list[Node]) -> None:
        self.end_line()
        first, outer = nodes[0], self._section
        if first.tag in HEADINGS:
            self._start_section(first)
        else:
            trail = tuple(section.title for section in self._above)
            self._section = Section(outer.page, level=len(HEADINGS) + 1, trail=trail)
            self.sections.append(self._section)
        self._section.entry = attribute(first, MARK)
        if rest := nodes[1:] if first.tag in HEADINGS else nodes:
            self.read(parent, rest)
        self.end_line()
        self._section = outer

    def _add_subheading(self, heading: Node) -> None:
        self.end_line()
        self._section.lines.append(("", Element(tag="small", inside=prose_passage([heading], self._address))))

    def _start_section(self, heading: Node) -> None:
        level = int(str(heading.tag)[1])
        if 0 < self._excluded_level < level:
            return
        self.end_line()
        if "data-search-exclude" in heading.attrs:
            self._excluded_level = level
            return
        self._excluded_level = 0
        above = [section for section in self._above if section.level < level]
        trail = tuple(section.title for section in above)
        title = " ".join(text_in(prose_passage([heading], self._address)).split())
        section = Section(self.sections[0].page, attribute(heading, "id"), level, title, trail)
        for former in heading.css(".ts-former-anchor"):
            section.former_anchor = attribute(former, "id")
        self.sections.append(section)
        self._section = section
        self._above = [*above, section]
