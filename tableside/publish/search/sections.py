"""A page cut at its headings into sections of short lines."""

from dataclasses import dataclass, field
from functools import partial

from tableside.kit.links import Target
from tableside.publish.document import HEADINGS, Node, attribute
from tableside.publish.search.passages import Address, Passage, prose_passage, text_in
from tableside.publish.search.prose import INLINE, holds_prose
from tableside.publish.site import BuiltPage, Site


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

    @property
    def target(self) -> Target:
        return Target("page", self.page.source.target, self.anchor if self.level > 1 else "")


def read_sections(site: Site, page: BuiltPage, article: Node) -> list[Section]:
    reader = _Reader(page, partial(site.address, page=page))
    reader.read_children(article)
    reader.end_line()
    start, *headed = reader.sections
    start.title = headed[0].title if headed else page.source.target
    return [start, *headed] if start.lines or start.tables or start.calculators or start.written_tables else headed


class _Reader:
    """Leaves out what is marked `data-search-exclude`: an element, or a heading's section."""

    def __init__(self, page: BuiltPage, address: Address) -> None:
        self.sections = [Section(page)]
        self._address = address
        self._above: list[Section] = []
        self._line: list[Node] = []
        self._marker = ""
        self._excluded_level = 0
        """The level of the excluded heading whose section is being passed over, or 0."""

    def read_children(self, element: Node) -> None:
        number = 0
        for node in element.iter(include_text=True):
            if node.tag in HEADINGS:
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
            self.sections[-1].lines.append((self._marker, line))
            self._marker = ""

    def _read_block(self, element: Node) -> None:
        section = self.sections[-1]
        if not holds_prose(element):
            if name := attribute(element, "data-table"):
                section.tables.append(name)
            elif name := attribute(element, "data-calculator"):
                section.calculators.append(name)
        elif element.tag == "table":
            rows = [[prose_passage([cell], self._address) for cell in row.iter()] for row in element.css("tr")]
            if width := max(map(len, rows), default=0):
                section.written_tables.append([row + [""] * (width - len(row)) for row in rows])
        else:
            self.read_children(element)
            self.end_line()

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
        self._above = [*above, section]
