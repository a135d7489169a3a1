"""Links and images, pointed at where their targets have landed. One that leads nowhere becomes plain text."""

import posixpath
import re
from base64 import b64decode
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from tableside.importers.arranging.attachments import IMAGES, checked_attachment
from tableside.importers.arranging.library import Library
from tableside.importers.arranging.pages import Page
from tableside.importers.editions.record import fingerprint
from tableside.importers.finding.frontmatter import listed
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.chapters import Chapter
from tableside.importers.markup.tree import HEADINGS, WIKI, Node
from tableside.importers.names import Names, file_name
from tableside.importers.report import Report, Topic
from tableside.importers.site import Site
from tableside.kit.links import LinkError
from tableside.kit.text import quoted, slug
from tableside.render.anchors import heading_anchor
from tableside.sources.faults import Unreadable

IMAGE_FOLDER = "images"
_WEB = re.compile(r"https?://|mailto:|tel:", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:image/(png|jpeg|gif|webp);base64,((?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/=]{4})?)")
_CELL_LINK = re.compile(r"(!?)\[([^\[\]]*)\]\(([^()\s]*(?:\([^()\s]*\))?)\)")


class Place(NamedTuple):
    page: Page
    node: Node | None = None


class Linker:
    def __init__(self, site: Site, pages: Sequence[Page], names: Names, report: Report) -> None:
        self.files: dict[Volume, dict[str, bytes | Path]] = {page.volume: {} for page in pages}
        """The images and other files to copy, by their path from the ruleset's folder."""
        self._site, self._names, self._report = site, names, report
        self._copied: dict[tuple[Volume, str], str] = {}
        self._spellings = {(one, key.casefold()): key for one in self.files for key in names.earlier_keys(one)}
        self._places: dict[Chapter, dict[str, Place]] = {}
        self._ids: dict[Node, str] = {}
        seen: Counter[tuple[Chapter, str]] = Counter()
        for page in pages:
            self._name_places(page, seen)
        self._library = Library(list(self._places))

    def _name_places(self, page: Page, seen: Counter[tuple[Chapter, str]]) -> None:
        """Give each heading and anchor an id, and note the names by which the book knows it."""
        if not page.chapter:
            return
        places = self._places.setdefault(page.chapter, {"": Place(page)})
        used: Counter[str] = Counter()
        owners = {anchor: heading for heading in page.walk(*HEADINGS) for anchor in heading.walk("anchor")}
        for node in page.walk(*HEADINGS, "anchor"):
            if node.level:
                words = slug(node.text)
                repeats = seen[page.chapter, words]
                seen[page.chapter, words] += 1
                places.setdefault(f"{words}-{repeats}" if repeats else words, Place(page, node))
                places.setdefault(slug(heading_anchor(node.text)), Place(page, node))
            else:
                places[slug(node.attributes["name"]) or "-"] = Place(page, owners.get(node, node))
            if node not in owners:
                named = [anchor.attributes["name"] for anchor in node.walk("anchor")]
                id = heading_anchor(named[0] if named else node.text).strip("_-") or "section"
                self._ids[node] = f"{id}_{used[id]}" if used[id] else id
                used[id] += 1
                if named:
                    node.attributes["id"] = self._ids[node]

    def address(self, place: Place, here: Page | None) -> str:
        """The address of a place from the page `here`. With no page, its link target, for a cell or `ruleset.yml`."""
        anchor = ""
        if place.node and (place.node is not place.page.blocks[0] or place.page is here):
            place.node.attributes["id"] = self._ids[place.node]
            anchor = f"#{self._ids[place.node]}"
        if here is None:
            return posixpath.join(self._site.ruleset, place.page.stem).rstrip("/") + anchor
        return anchor if place.page is here and anchor else _relative(place.page.file, here) + anchor

    def link(self, page: Page) -> None:
        if not page.chapter:
            return
        in_cells = {node for table in page.walk("table") for node in table.walk("a", "img")}
        for node in list(page.walk("a", "img")):
            address = node.attributes.get("src" if node.tag == "img" else "href", "")
            if found := self._resolve(address, node, page.chapter, None if node in in_cells else page):
                node.attributes["to"] = found
        for table in page.walk("table"):
            sheet = page.chapter.sheets.get(table)
            for number, cells in sheet.rows.items() if sheet else ():
                cells[:] = [self._link_cell(cell, number, page.chapter) if "](" in cell else cell for cell in cells]

    def _link_cell(self, cell: str, line: int, chapter: Chapter) -> str:
        """A spreadsheet's cell is written as Tableside's are, so it may name what the site already has."""

        def replace(match: re.Match[str]) -> str:
            mark, words, address = match.groups()
            if not mark and self._site.has(address):
                return match[0]
            node = Node("img" if mark else "a", [words], line=line)
            found = self._resolve(address, node, chapter, None)
            return f"{'!' if node.tag == 'img' else ''}[{words or node.text}]({found})" if found else words

        return _CELL_LINK.sub(replace, cell)

    def _resolve(self, address: str, node: Node, chapter: Chapter, here: Page | None) -> str:
        """What an address in the book becomes. One that leads nowhere gives a warning and an empty text."""
        try:
            return self._destination(address.strip(), node, chapter, here)
        except (LinkError, Unreadable) as error:
            what = "image" if node.tag == "img" else "link to"
            message = f"The {what} {quoted(unquote(address.removeprefix(WIKI)))} was already broken. {error}"
            if isinstance(error, Unreadable):
                message = f"The {what} {quoted(unquote(address.removeprefix(WIKI)))} is left out. {error}"
            self._report.warn(Topic.LINK, chapter.file, node.line, message)
            return ""

    def _destination(self, address: str, node: Node, chapter: Chapter, here: Page | None) -> str:
        is_wiki = address.startswith(WIKI)
        home = "".join(listed(chapter.volume.site.get("url"))[:1]).rstrip("/")
        if home and address.startswith(f"{home}/"):
            try:
                return self._destination(address.removeprefix(home), node, chapter, here)
            except LinkError:
                pass  # It is another site on the same host.
        if _WEB.match(address) or address.startswith("//"):
            _as_link(node, address)  # The site asks nothing of other hosts, so an image there is only linked.
            return quote(f"https:{address}" if address.startswith("//") else address, safe="%/:?#&=@+,;~")
        if node.tag == "img" and (embedded := _EMBEDDED.fullmatch(address)):
            data = b64decode(embedded[2] + "==")
            return self._copy(chapter.volume, fingerprint(data), Path(f"picture.{embedded[1]}"), data, here)
        if not is_wiki and _SCHEME.match(address):
            if node.tag == "a" and self._site.has(address):
                return quote(address, safe="%/:?#&=")
            raise Unreadable("Only web and mail addresses are kept.")
        path, _, anchor = address.removeprefix(WIKI).partition("#")
        if not is_wiki:
            path, anchor = unquote(path.partition("?")[0]), unquote(anchor)
        if "\0" in path or (node.tag == "img" and not path and not anchor):
            raise LinkError("It names no file.")
        if target := self._library.chapter(path, chapter, is_wiki) if path else chapter:
            _as_link(node, address.removeprefix(WIKI).strip("#").replace("#", " > "))
            return self.address(self._place(target, anchor.rpartition("#")[2], chapter, node.line), here)
        if (file := self._library.file(path, chapter, is_wiki)) and file.suffix.lower() != ".md":
            if file.suffix.lower() not in IMAGES:
                _as_link(node, file.name)
            if here is None and node.tag == "a":
                raise Unreadable("A cell can show an image, but cannot link to a file.")
            key = file.relative_to(chapter.volume.root.resolve()).as_posix()
            return self._copy(chapter.volume, key, file, checked_attachment(file), here)
        if here and path.endswith(".md") and self._site.has(posixpath.normpath(f"{self._site.ruleset}/{path}")):
            return _relative(path, here)
        raise LinkError("The book has no such page or file.")

    def _place(self, target: Chapter, anchor: str, chapter: Chapter, line: int) -> Place:
        places = self._places[target]
        if place := places.get(slug(anchor)) or (places[""] if anchor == "top" else None):
            return place
        if target is chapter:
            raise LinkError("The chapter has no such heading.")
        message = f"{target.source.name} has no heading {quoted(anchor)}, so the link leads to its top."
        self._report.warn(Topic.LINK, chapter.file, line, message)
        return places[""]

    def _copy(self, volume: Volume, key: str, file: Path, data: bytes | Path, here: Page | None) -> str:
        if (volume, key) not in self._copied:
            # A file whose name has only changed its case is the same file.
            if (volume, key.casefold()) in self._spellings and not self._names.earlier(volume, key):
                self._names.recognise(volume, key, self._names.earlier(volume, self._spellings[volume, key.casefold()]))
            name = self._names.claim(volume, key, file_name(file.stem, "image"))
            self._copied[volume, key] = f"{IMAGE_FOLDER}/{name}{file.suffix.lower()}"
        path = self._copied[volume, key]
        self.files[volume][path] = data
        return _relative(path, here) if here else path


def _as_link(node: Node, words: str) -> None:
    if node.tag == "img":
        node.tag, node.children = "a", [node.attributes.get("alt") or node.text or words]


def _relative(file: str, here: Page) -> str:
    """The address of a file from the page `here`. The file's path starts at the ruleset's folder, and may leave it."""
    path = posixpath.relpath(f"/ruleset/{file}", f"/ruleset/{posixpath.dirname(here.file)}")
    return re.sub(r"[^\w/.-]", lambda match: quote(match[0], safe=""), path)
