"""A built page as a tree, which the passes read and change."""

import re
from collections.abc import Callable, Iterator

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from tableside.publish.site import BuiltPage, Site

Node = LexborNode
HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_WIDE_SIGN = re.compile(b"\xe2[\x80-\xaf].")
"""Dashes, quotes, arrows and the like: U+2000 to U+2BFF, in UTF-8. One of them makes a browser read the whole page at
two bytes a letter, which delays its first paint. So they are written as references, unless there is one in code, where
a reference means nothing.
"""


class Document:
    """Parsed once, and written once. Note that selectolax's `css` also tests the node that it is called on."""

    def __init__(self, site: Site, page: BuiltPage) -> None:
        self.site = site
        self.page = page
        self._as_built = page.path.read_bytes()
        self.tree = LexborHTMLParser(self._as_built, options=LexborDocumentOptions.WO_EVENTS)
        assert self.tree.head is not None and self.tree.body is not None  # The parser supplies both.
        self.head: Node = self.tree.head
        self.body: Node = self.tree.body
        self.article: Node | None = self.tree.css_first("article")
        self.is_published = self.head.css_first("link[data-holds]") is not None
        """True for a page that a partial rebuild left as it was."""
        self.draws_on_others = any(block.kind in ("index", "screen") for block in page.source.directives)

    def select(self, selector: str, needing: bytes = b"") -> list[Node]:
        """`needing` is text that any match has in its HTML. Looking for that first spares a walk through every cell."""
        if self.draws_on_others or needing in self._as_built:
            return self.tree.css(selector)
        return []

    def first(self, selector: str) -> Node | None:
        return self.tree.css_first(selector)

    def in_header(self, selector: str) -> list[Node]:
        """Searches only the theme's header, where `select` would go through every cell of every table."""
        header = self.first(".md-header")
        return [] if header is None else header.css(selector)

    def write(self) -> None:
        html = (self.tree.html or "").encode()
        if _WIDE_SIGN.search(html) and not self._has_wide_sign_in_code():
            html = _WIDE_SIGN.sub(lambda sign: b"&#%d;" % ord(sign[0].decode()), html)
        self.page.path.unlink()  # A file that is written over is flushed to the disk, and a new one is not.
        self.page.path.write_bytes(html)

    def _has_wide_sign_in_code(self) -> bool:
        return any(_WIDE_SIGN.search(code.text().encode()) for code in self.select("script, style"))


Pass = Callable[[Document], None]


def attribute(node: Node, name: str) -> str:
    """Empty when it is absent, or has no value."""
    return node.attrs.get(name) or ""


def classes(node: Node) -> list[str]:
    return attribute(node, "class").split()


def text_of(node: Node) -> str:
    """Its text on one line."""
    return " ".join(node.text().split())


def ancestors(node: Node) -> Iterator[Node]:
    """The elements that hold a node, from the nearest out."""
    parent = node.parent
    while parent is not None and parent.is_element_node:
        yield parent
        parent = parent.parent


def fragment(html: str) -> list[Node]:
    """The nodes of a piece of HTML. Inserting one into a page copies it."""
    nodes = []
    node = LexborHTMLParser(html, is_fragment=True).root
    while node is not None:
        nodes.append(node)
        node = node.next
    return nodes


def append_html(parent: Node, html: str) -> None:
    for node in fragment(html):
        parent.insert_child(node)


def insert_html_before(place: Node, html: str) -> None:
    for node in fragment(html):
        place.insert_before(node)


def insert_html_after(place: Node, html: str) -> None:
    for node in reversed(fragment(html)):
        place.insert_after(node)
