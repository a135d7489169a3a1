"""Marks the links that open in a popover: each term's first use in a section, and links to table rows."""

from tableside.kit.links import SCHEME, Target
from tableside.publish.document import HEADINGS, Node, ancestors, attribute, classes
from tableside.publish.search.prose import INLINE, holds_prose
from tableside.publish.search.terms import Glossary

_UNLINKED = HEADINGS | {"a", "abbr", "caption", "code", "dt", "kbd", "label", "pre", "summary", "th"}
_ROW_LINKS = f':is(td, th, li) a:is([href^="{SCHEME}table:"], [href^="{SCHEME}ruling:"], [data-term])'


class TermLinker:
    """For one page. Afterwards, `targets` holds what its popovers show."""

    def __init__(self, glossary: Glossary, page: str) -> None:
        self.targets: set[Target] = set()
        self._glossary = glossary
        self._page = page
        self._used: set[Target] = set()
        self._row = ""

    def link(self, element: Node, linkable: bool = True) -> None:
        """Link the terms in an element. Where it is not `linkable`, only the links already there are marked."""
        for node in list(element.iter(include_text=True)):
            if node.is_text_node:
                if linkable:
                    self._link_text(node)
            elif node.is_element_node:
                self._link_element(node, linkable)

    def _link_element(self, element: Node, linkable: bool) -> None:
        if element.tag == "a":
            self._mark_written_link(element)
        elif element.tag in HEADINGS:
            anchors = ["", *(attribute(node, "id") for node in element.css("[id]"))]
            self._used = {Target("page", self._page, anchor) for anchor in anchors}
        if "ts-table" in classes(element):
            self._link_table(element)
        elif holds_prose(element):
            self.link(element, linkable and element.tag not in _UNLINKED)

    def _link_table(self, table: Node) -> None:
        """A table may have thousands of cells, so only those that may hold a term are walked."""
        for link in table.css(_ROW_LINKS):
            self._mark_written_link(link)
        if not self._glossary:
            return
        for cell in table.css(":is(td, li)"):
            if self._glossary.may_be_in(cell.text(separator=" ")) or cell.css_first("a") is not None:
                self._row = next((attribute(row, "id") for row in ancestors(cell) if row.tag == "tr"), "")
                self.link(cell)
        self._row = ""

    def _link_text(self, node: Node) -> None:
        text = node.text_content or ""
        if not self._glossary.may_be_in(text):
            return
        done = 0
        for start, end, written in self._glossary.uses(text, _beside(node, "prev"), _beside(node, "next")):
            target = Target.parse(written)
            if target in self._used or (self._row and target.element_id == self._row):
                continue
            link = node.parser.create_node("a")
            link.attrs["href"] = f"{SCHEME}{target}"
            link.insert_child(text[start:end])
            self._mark(link, target)
            node.insert_before(text[done:start])
            node.insert_before(link)
            done = end
        if done:
            node.replace_with(text[done:])

    def _mark_written_link(self, link: Node) -> None:
        # A partial rebuild hands back pages that were marked before.
        if "data-term" in link.attrs:
            self._mark(link, Target.parse(attribute(link, "data-term")))
            return
        target = Target.in_href(attribute(link, "href"))
        if target and target.kind == "table" and target.anchor and classes(link) in ([], ["ts-ruling"]):
            self._mark(link, target)

    def _mark(self, link: Node, target: Target) -> None:
        self._used.add(target)
        self.targets.add(target)
        link.attrs["class"] = attribute(link, "class") or "ts-term"
        link.attrs["data-term"] = str(target)
        link.attrs["aria-haspopup"] = "dialog"


def _beside(node: Node, side: str) -> str:
    """The nearest text on one side of a node, `prev` or `next`, if only inline tags lie between."""
    for holder in (node, *ancestors(node)):
        if holder.is_element_node and holder.tag not in INLINE:
            break
        sibling: Node | None = getattr(holder, side)
        while sibling is not None:
            if not (sibling.is_text_node or sibling.tag in INLINE):
                return ""
            if text := sibling.text():
                return text
            sibling = getattr(sibling, side)
    return ""
