"""A chapter as a tree of the few elements that a page may hold.

Only the tags and attributes named here get past this module, and `writer.py` escapes all the text. So nothing in a
book can reach the page as script, an attribute or a block.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tableside.importers.finding.privacy import ENDS, PRIVATE, STARTS, mark_private
from tableside.importers.ledger import Ledger
from tableside.importers.limits import MAX_NESTING
from tableside.importers.markup.listnumbers import labels
from tableside.sources.faults import Unreadable

WIKI = "wiki:"
"""The start of the address of a `[[wikilink]]`."""

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LEVELS = {tag: level for level, tag in enumerate(HEADINGS, 1)}
_BLOCKS = (*HEADINGS, "p", "ul", "ol", "blockquote", "details", "summary", "table", "pre", "hr")
_PARTS = ("li", "tr", "th", "td", "caption")
_INLINE = ("a", "img", "br", "em", "strong", "code", "sup", "sub", "del", "mark", "u", "kbd", "small")
_SAME_AS = {"i": "em", "cite": "em", "b": "strong", "s": "del", "strike": "del", "ins": "u", "tt": "code"}
_BOXES = ("div", "section", "article", "aside", "header", "footer", "main", "nav", "center", "figure", "figcaption")
_BOXES_OF_LISTS = ("dl", "dt", "dd")
_WRAPPERS = ("span", "font", "abbr", "big", "q", "var", "wbr", "picture", "source", "ruby", "rt", "rp")
_TABLE_WRAPPERS = ("thead", "tbody", "tfoot", "colgroup", "col")
BLOCK_TAGS = (*_BLOCKS, *_PARTS, *_BOXES, *_BOXES_OF_LISTS, *_TABLE_WRAPPERS)
KNOWN_TAGS = frozenset((*BLOCK_TAGS, *_INLINE, *_SAME_AS, *_WRAPPERS))
_ATTRIBUTES = ("href", "src", "alt", "open", "colspan", "rowspan")
_PROGRAM = re.compile(r"language-(dataview\w*|query|leaflet|mermaid|meta-bind.*|button|encounter|tasks|base|\{.*)")
"""The fences that a plugin would have run."""
_IS_A_BLOCK = frozenset(_BLOCKS)
_HOLDS_BLOCKS = frozenset(("li", "blockquote", "details", *_BOXES, *_BOXES_OF_LISTS))
_KEPT = frozenset((*_BLOCKS, *_PARTS, *_INLINE))
_SPACE = re.compile(r"[ \t\n\r\f]+")


@dataclass(eq=False, slots=True)
class Node:
    """An element. Besides HTML's own tags there are `anchor`, a place that links lead to, and `contents`.

    In a numbered list that does not simply count from 1, each item has its number or letter in `value`.
    """

    tag: str
    children: list["Node | str"] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    line: int = 1

    @property
    def text(self) -> str:
        return " ".join(self.raw_text.split()) if self.children else ""

    @property
    def raw_text(self) -> str:
        if self.tag == "br":
            return "\n"
        if len(self.children) == 1 and isinstance(self.children[0], str):
            return self.children[0]
        return "".join([child if isinstance(child, str) else child.raw_text for child in self.children])

    @property
    def level(self) -> int:
        """A heading's level; 0 for any other element."""
        return _LEVELS.get(self.tag, 0)

    @property
    def elements(self) -> list["Node"]:
        return [child for child in self.children if isinstance(child, Node)]

    def walk(self, *tags: str) -> Iterator["Node"]:
        """This element and all within it, in reading order, or those with one of `tags`."""
        waiting: list[Node | str] = [self]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Node):
                if not tags or node.tag in tags:
                    yield node
                waiting += node.children[::-1]


def document_of(html: str) -> LexborHTMLParser:
    return LexborHTMLParser(f"<!doctype html><body>{html}")


def parse(document: LexborHTMLParser, ledger: Ledger, style_sheets: Iterable[str] = ()) -> Node:
    """The body, whose children are all blocks, without its private parts. Raises Unreadable."""
    mark_private(document, style_sheets)
    return Node("body", list(as_blocks(_Reader(ledger).children(document.body, 0) if document.body else [])))


@dataclass
class _Reader:
    ledger: Ledger
    line: int = 1
    private_until: str = ""
    """A selector for the end of a private part that reaches past its element, as from one cell to the next."""

    def children(self, parent: LexborNode, depth: int) -> list[Node | str]:
        if depth > MAX_NESTING:
            raise Unreadable(
                f"This nests too deep: the limit is {MAX_NESTING} elements, or lists {MAX_NESTING // 2 - 2} deep. "
                "Look for tags that are not closed.",
                self.line,
            )
        found: list[Node | str] = []
        for source in parent.iter(include_text=True):
            if self.private_until and self._is_still_private(source):
                found += [Node(source.tag, line=self.line)] if source.tag in ("td", "th") else []
                continue
            for child in [source.text_content or ""] if source.is_text_node else self._element(source, depth):
                if isinstance(child, str) and found and isinstance(found[-1], str):
                    found[-1] += child
                else:
                    found.append(child)
        return found

    def _is_still_private(self, source: LexborNode) -> bool:
        if source.is_element_node and source.css_first(self.private_until):
            self.private_until = "" if source.tag == "template" else self.private_until
            return False
        self.ledger.excuse(_all_text(source) if source.is_element_node else source.text_content or "")
        return True

    def _element(self, source: LexborNode, depth: int) -> Iterator[Node | str]:
        if not source.is_element_node:
            return
        given = source.attributes
        tag = given.get("data-tag") or source.tag or ""
        node = Node(_SAME_AS.get(tag, tag), line=self.line)
        if given and not self._take_attributes(node, source, given):
            yield from [node] if tag in ("td", "th") else []  # The cells beside it stay in their columns.
            return
        node.children = self.children(source, depth + 1) if tag != "svg" else [source.text(separator=" ").strip()]
        if len(given) > ("data-line" in given):
            yield from _annotated(node, given)
        if node.tag in ("ul", "ol"):
            self._mend_list(node, given)
        elif node.tag in _HOLDS_BLOCKS:
            node.children = list(as_blocks(node.children, node.line))
        if node.tag == "dt":
            words = [part for block in node.elements for part in block.children]
            yield Node("p", [Node("strong", words)], line=node.line)
        elif "data-block-id" in given:
            yield Node("block-id", [node.text], line=node.line)
        elif node.tag not in _KEPT or (node.tag == "a" and "href" not in given):
            yield from node.children
        elif node.tag in _INLINE and any(child.tag in _IS_A_BLOCK for child in node.elements):
            yield from _spread(node)
        else:
            yield node

    def _take_attributes(self, node: Node, source: LexborNode, given: dict[str, str | None]) -> bool:
        """False for an element that is private."""
        if (number := given.get("data-line") or "").isdecimal() and len(number) < 10:
            node.line = self.line = int(number)
        if PRIVATE in given and self._withholds(source, given):
            return False
        node.attributes = {name: value or "" for name, value in given.items() if name in _ATTRIBUTES}
        if node.tag == "li":
            node.attributes = {name: given[name] or "" for name in ("value", "type", "data-typed") if name in given}
        elif node.tag == "code" and (program := _PROGRAM.fullmatch(given.get("class") or "")):
            node.attributes["program"] = f"```{program[1]}"
        return True

    def _withholds(self, source: LexborNode, given: dict[str, str | None]) -> bool:
        why, number = given[PRIVATE] or "", re.sub("[^0-9]", "", given.get(STARTS) or "")
        if STARTS in given and not number:
            why += " It is never closed, so all the rest of the file goes with it."
        if not self.ledger.withholds(self.line, why, _all_text(source)):
            return False
        end = f'[{ENDS}="{number}"]'
        if self.private_until and source.css_first(self.private_until):
            self.private_until = ""
        if STARTS in given and not source.css_first(end):
            self.private_until = end
        return True

    def _mend_list(self, listing: Node, given: dict[str, str | None]) -> None:
        """What stands between the items goes into the one before, and each is given its number."""
        items: list[Node] = []
        for child in listing.children:
            if isinstance(child, Node) and child.tag == "li":
                items.append(child)
            elif blocks := list(as_blocks([child], self.line)):
                items = items or [Node("li", line=self.line)]
                items[-1].children += blocks
        numbers = labels(given, [item.attributes for item in items]) if listing.tag == "ol" else []
        is_plain = all(label.lstrip("0") == str(number) for number, label in enumerate(numbers, 1))
        for at, item in enumerate(items):
            item.attributes = {} if is_plain else {"value": numbers[at]}
            first, second, *_ = *item.elements, Node("hr"), Node("hr")
            if first.tag == second.tag == "p" and not first.text:  # An anchor takes no line of its own.
                second.children[:0] = first.children
                item.children.remove(first)
        listing.children = list(items)


def _all_text(source: LexborNode) -> str:
    return " ".join([source.text(separator=" "), *(image.attributes["alt"] or "" for image in source.css("img[alt]"))])


def _annotated(node: Node, given: dict[str, str | None]) -> Iterator[Node]:
    """Give an element the words and the anchor that its attributes hold. Yields what must stand before it."""
    label = given.get("aria-label") or given.get("title")
    if label and node.tag == "abbr":
        node.children.append(f" ({label})")
    elif label and node.tag == "img":
        node.attributes["alt"] = node.attributes.get("alt") or label
    elif label and node.tag not in BLOCK_TAGS and not any(map(str.isalnum, node.text)) and not any(node.walk("img")):
        node.children = [label]  # It is an icon, whose font the site does not have.
        node.tag = "span" if node.tag == "em" else node.tag
    if "data-contents" in given:
        yield Node("contents", line=node.line)
    elif name := given.get("id") or (given.get("name") if node.tag == "a" else ""):
        anchor = Node("anchor", [], {"name": name}, node.line)
        if node.tag in (*HEADINGS, "p", "li", "td", "th", "summary"):
            node.children.insert(0, anchor)
        else:
            yield anchor


def _spread(inline: Node) -> Iterator[Node | str]:
    """An element such as a link, which was put around blocks, goes inside their paragraphs."""
    for block in as_blocks(inline.children, inline.line):
        if block.tag == "p" or (block.level and inline.tag == "a"):
            block.children = [Node(inline.tag, block.children, dict(inline.attributes), block.line)]
        yield block


def as_blocks(children: Iterable[Node | str], line: int = 1) -> Iterator[Node]:
    """Text between blocks becomes paragraphs, and empty paragraphs go."""
    paragraph = Node("p", line=line)
    for child in children:
        if isinstance(child, Node) and child.tag in _IS_A_BLOCK:
            if paragraph.children and not _is_empty(paragraph):
                yield paragraph
            if not _is_empty(child):
                yield child
            paragraph = Node("p", line=child.line)
        elif paragraph.children or isinstance(child, Node) or child.strip():
            paragraph.children.append(child)
    if not _is_empty(paragraph):
        yield paragraph


def _is_empty(block: Node) -> bool:
    return block.tag == "p" and not block.raw_text.strip() and not any(block.walk("img", "anchor", "contents"))


def collapsed(text: str) -> str:
    """Text as a browser lays it out: each run of spaces and line ends is one space."""
    return _SPACE.sub(" ", text) if "  " in text or not text.isprintable() else text
