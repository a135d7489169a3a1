"""Lists of contents: of a folder, of a chapter that was split, and where a book asks for one."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence

from tableside.importers.arranging.links import Linker, Place
from tableside.importers.arranging.pages import Page
from tableside.importers.markup.tree import Node


def add_contents(pages: Sequence[Page], linker: Linker) -> None:
    below: dict[str, list[Page]] = defaultdict(list)
    for page in pages:
        if page.stem:
            below[posixpath.dirname(page.stem)].append(page)
    for page in pages:
        # An author's own first page of a folder already says what is in it.
        parts = [one for one in below[page.stem] if page.chapter is None or one.chapter is page.chapter]
        asked = list(page.walk("contents"))
        if parts and not asked:
            asked = [Node("contents")]
            page.blocks += asked
        for fold in page.walk("details") if parts else ():
            if any(fold.walk("contents")):
                fold.attributes["open"] = ""  # The list is now the way to the rest of the chapter.
        for node in asked:
            items = [_links(Place(page, one), page, linker) for one in page.blocks if one.level == 2]
            items = [*(items if not parts else []), *(_item(part, page, linker) for part in parts)]
            node.tag, node.children = "ul", [Node("li", [Node("p", item)]) for item in items]


def _item(part: Page, here: Page, linker: Linker) -> list[Node | str]:
    places = [Place(part, entry) for entry in part.entries] or [Place(part)]
    item: list[Node | str] = []
    for place in places:
        item += [*([" · "] if item else []), *_links(place, here, linker)]
    return item


def _links(place: Place, here: Page, linker: Linker) -> list[Node | str]:
    return [Node("a", [place.node.text if place.node else place.page.title], {"to": linker.address(place, here)})]
