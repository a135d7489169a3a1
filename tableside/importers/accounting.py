"""The last check of an import: that each word of a chapter has reached a page or a table."""

from collections import defaultdict

from tableside.importers.book import Book
from tableside.importers.markup.chapters import Chapter
from tableside.importers.markup.tree import Node

_WITHIN_WORDS = frozenset(("a", "anchor", "em", "strong", "code", "sup", "sub", "del", "mark", "u", "small"))


def account_for_words(book: Book) -> None:
    shown: dict[Chapter | None, list[str]] = defaultdict(list)
    for page in book.pages:
        shown[page.chapter] += map(_text, page.blocks)
    for table in book.tables:
        shown[table.chapter] += [table.text, table.title]
    for chapter, texts in shown.items():
        if chapter and not chapter.sheets:
            chapter.ledger.settle(texts, chapter.lines)


def _text(node: Node) -> str:
    """As a reader has it, with the words that describe an image and the number of a list's item."""
    text = "".join([child if isinstance(child, str) else _text(child) for child in node.children])
    if node.tag in _WITHIN_WORDS:
        return text
    return f" {node.attributes.get('alt') or node.attributes.get('value', '')} {text} "
