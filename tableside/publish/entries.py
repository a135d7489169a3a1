"""Finds each entry in its finished page, gives it its anchor and Add to fight, and keeps it for opening in place."""

from collections import defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from tableside.kit.html.markup import attributes
from tableside.kit.links import element_id
from tableside.kit.tables import Row
from tableside.kit.text import slug
from tableside.publish.document import (
    HEADINGS,
    Document,
    Node,
    append_html,
    attribute,
    insert_html_after,
    insert_html_before,
)
from tableside.publish.linking import resolve_links_in
from tableside.publish.site import Site
from tableside.render.creatures import add_button, is_creatures
from tableside.sources.entries.statlines import BOLD_NAME
from tableside.sources.model import Entry

MARK = "data-entry"
"""On an entry's first element. It holds the link target of the entry's row."""
_FILE_BYTES = 100_000


class Entries:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._by_page: defaultdict[str, list[tuple[Row, Entry, bool]]] = defaultdict(list)
        self._blocks: dict[str, dict[str, str]] = {}
        for source in site.project.tables.values():
            can_fight = bool(source.entries) and is_creatures(site.project, source.table)
            for row, entry in zip(source.table, source.entries, strict=False):
                self._by_page[entry.page].append((row, entry, can_fight))

    def mark(self, document: Document) -> None:
        wanted = self._by_page.get(document.page.source.target)
        if not wanted or document.article is None or document.is_published:
            return
        names = _names_in(document.article)
        for row, entry, can_fight in wanted:
            found = names[entry.level == BOLD_NAME, slug(entry.name)]
            name = found[min(entry.namesakes, len(found) - 1)] if found else None
            if name is None:
                continue
            first = name if name.tag in HEADINGS else _own_paragraph(name)
            first.attrs[MARK] = row.link
            if first.child is not None:
                insert_html_before(first.child, f"<span{attributes(id=element_id(row.link))}></span>")
            if can_fight and (button := add_button(self._site.project, row)):
                html = f'<span class="ts-ui ts-entry-add" data-search-exclude>{button}</span>'
                place = insert_html_after if first.tag in HEADINGS else append_html
                place(first, html)

    def keep(self, document: Document) -> None:
        if document.page.source.target not in self._by_page:
            return
        for first in document.select(f"[{MARK}]"):
            copy = LexborHTMLParser("".join(node.html or "" for node in extent(first))).body
            assert copy is not None  # The parser supplies it.
            for mark in copy.css(".headerlink"):
                mark.decompose()
            for name in ("id", "data-term", "aria-haspopup", MARK):
                for node in copy.css(f"[{name}]"):
                    del node.attrs[name]
            resolve_links_in(copy, self._site, document.page)
            url = self._site.address(attribute(first, MARK))
            self._blocks[attribute(first, MARK)] = {"url": url, "html": copy.inner_html or ""}

    def write(self) -> dict[str, str]:
        """Returns the name of the data that holds each entry, by its link target. See web/js/terms/popover.js."""
        files: defaultdict[str, dict[str, dict[str, str]]] = defaultdict(dict)
        size = 0
        for target, block in self._blocks.items():
            files[f"entries/{size // _FILE_BYTES}"][target] = block
            size += len(block["html"])
        for name, blocks in files.items():
            self._site.write_data(name, blocks)
        return {target: name for name, blocks in files.items() for target in blocks}


def extent(first: Node) -> Iterator[Node]:
    """An entry's nodes. A heading's end at one that is as high, and a bold name's at any heading, rule or entry."""
    yield first
    node = first.next
    while node is not None and not _ends(first, node):
        yield node
        node = node.next


def _ends(first: Node, node: Node) -> bool:
    if first.tag in HEADINGS:
        return node.tag in HEADINGS and str(node.tag) <= str(first.tag)
    return node.tag in (*HEADINGS, "hr", "li") or (node.is_element_node and MARK in node.attrs)


def _names_in(article: Node) -> defaultdict[tuple[bool, str], list[Node]]:
    """The headings, and the bold words that open a line, by whether they are bold and by their words."""
    names = defaultdict(list)
    for node in article.css(":is(h1, h2, h3, h4, h5, h6, :is(p, li) > strong, :is(p, li) > em:has(> strong))"):
        before = node.prev
        if node.tag in HEADINGS or before is None or before.tag == "br" or before.text().endswith("\n"):
            words = "".join(part.text() for part in node.iter(include_text=True) if not _is_permalink(part))
            names[node.tag not in HEADINGS, slug(words)].append(node)
    return names


def _is_permalink(node: Node) -> bool:
    return node.tag == "a" and attribute(node, "class") == "headerlink"


def _own_paragraph(name: Node) -> Node:
    """The element that a bold name opens. Earlier lines of its paragraph become a paragraph of their own."""
    holder = name.parent
    assert holder is not None
    if holder.tag == "p" and name.prev is not None:
        earlier = holder.parser.create_node("p")
        if MARK in holder.attrs:
            earlier.attrs[MARK] = attribute(holder, MARK)
        while name.prev is not None and holder.child is not None:
            earlier.insert_child(holder.child)
            holder.child.decompose()
        holder.insert_before(earlier)
    return holder
