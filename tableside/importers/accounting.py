"""The last check of an import: that each word of a chapter has reached a page or a table."""

from collections import defaultdict
from collections.abc import Iterator

from tableside.importers.book import Book
from tableside.importers.chapters import Chapter
from tableside.importers.tree import Node


def account_for_words(book: Book) -> None:
    shown: dict[Chapter | None, list[str]] = defaultdict(list)
    for page in book.pages:
        shown[page.chapter] += _texts(Node("body", list(page.blocks)))
    for table in book.tables:
        shown[table.chapter] += [table.text, table.title]
    for chapter, texts in shown.items():
        if chapter and not chapter.sheets:
            chapter.ledger.settle(texts, chapter.lines)


def _texts(body: Node) -> Iterator[str]:
    for node in body.walk():
        yield from (child for child in node.children if isinstance(child, str))
        if node.tag in ("img", "li"):
            yield node.attributes.get("alt") or node.attributes.get("value", "")
