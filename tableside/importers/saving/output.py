"""A finished book as changes to the project's files."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from tableside.importers.arranging.pages import Page, page_file
from tableside.importers.book import Book
from tableside.importers.editions.merging import MARK, hashes, merge_settings
from tableside.importers.editions.record import Edition, Record
from tableside.importers.finding.frontmatter import listed
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.chapters import label
from tableside.importers.markup.tree import Node
from tableside.importers.report import Topic
from tableside.importers.saving.changes import Changes, bytes_of, save_edition
from tableside.importers.saving.stattables import carry_edits
from tableside.importers.writer import page_text
from tableside.kit.links import page_target
from tableside.sources.faults import Unreadable
from tableside.sources.files.decoding import read_text
from tableside.sources.pages.menus import MENU_FILE
from tableside.sources.problems import Problem, ProblemsFound
from tableside.sources.tables.folder import RULESET_FILE

A_TO_Z = "a-z"
_LONG_TITLE = 24
_DRAFTED = "# Drafted by tableside import. Edit it freely: importing a newer edition keeps your changes.\n"


def changes_for(book: Book, attachments: Mapping[Volume, Mapping[str, bytes | Path]]) -> Changes:
    site, old = book.site, book.record
    changes = Changes(site, book.report)
    shared = Edition(settings=old.shared.settings)
    if not site.tables.exists() or any(not page.stem for page in book.pages):
        shared.settings = _titles(book)
    book.title = shared.settings.get("short") or shared.settings.get("title") or label(site.ruleset)
    files, homes = _volume_files(book, attachments)
    newer = {book.old[volume]: edition for volume, edition in book.new.items()}
    record = Record([newer.pop(one, one) for one in old.editions] + list(newer.values()), shared)
    record.editions = [edition for edition in record.editions if edition.files or edition.settings]
    common = _shared_files(book, record)
    shared.files = {name: hashes(name, content) for name, content in common.items()}
    bases = {name: base for edition in (*book.old.values(), old.shared) for name, base in edition.files.items()}
    gone = save_edition(changes, {**files, **common}, bases, homes, homes if book.options.replace else ())
    carry_edits(book, changes)
    _save_settings(book, record, changes, gone)
    changes.files[site.name(site.record)] = record.to_json()
    return changes


def _volume_files(
    book: Book, attachments: Mapping[Volume, Mapping[str, bytes | Path]]
) -> tuple[dict[str, bytes | Path], dict[str, str]]:
    """The files, which are also noted in each new edition, and the page of each table's file."""
    site = book.site
    files: dict[str, bytes | Path] = {}

    def add(volume: Volume, name: str, content: bytes | Path) -> None:
        files[name] = content
        book.new[volume].files[name] = hashes(name, bytes_of(content))

    pages_of: dict[Node, str] = {}
    for page in book.progress(_needed_pages(book), "Writing pages"):
        name = site.name(site.pages / page.file)
        add(page.volume, name, page_file(page))
        book.new[page.volume].menu[page.file] = page.title
        pages_of |= dict.fromkeys(page.walk("block"), name)
    homes = {}
    for table in book.tables:
        name = site.name(site.tables / f"{table.name}.csv")
        add(table.chapter.volume, name, MARK + table.text.encode())
        homes[name] = pages_of.get(table.node, "")
    for volume, copied in attachments.items():
        for path, content in copied.items():
            add(volume, site.name(site.pages / path), content)
    return files, homes


def _needed_pages(book: Book) -> list[Page]:
    """A table that replaces one of the author's stays on the author's page, and is not shown twice."""
    site = book.site
    written = {name for edition in book.old.values() for name in edition.files}
    elsewhere = {
        one.name for page in site.existing_pages.values() if page.file not in written for one in page.directives
    }
    needed = []
    for volume in book.new:
        pages = [page for page in book.pages if page.volume is volume]
        names = {block.attributes["name"] for page in pages for block in page.walk("block")}
        has_own_page = any(name.endswith(".md") for name in book.old[volume].files)
        if has_own_page or not names or not names <= elsewhere:
            needed += pages
        else:
            book.new[volume].settings.pop("terms", None)
    for page in (page for page in needed if page.chapter and page.chapter.sheets):
        moved = [at for at, block in enumerate(page.blocks) if block.attributes.get("name") in elsewhere]
        gone = {*moved, *(at - 1 for at in moved if at > 1)}
        page.blocks = [block for at, block in enumerate(page.blocks) if at not in gone]
    return needed


def _titles(book: Book) -> dict[str, str]:
    first = next((page for page in book.pages if not page.stem), None)
    name = _as_the_book_spells(label(first.volume.name if first else book.site.ruleset), book)
    stated = listed(first.volume.site.get("title")) if first else []
    title = stated[0] if stated else first.title if first and first.chapter else name
    if first and not first.chapter:
        first.title, first.blocks[0].children = title, [title]
    return {"title": title, "short": name} if len(title) > _LONG_TITLE >= len(name) else {"title": title}


def _as_the_book_spells(name: str, book: Book) -> str:
    """A name with capitals for each word that the book mostly writes in capitals, so that `srd` becomes `SRD`."""
    text = "\n".join(line for chapters in book.chapters.values() for one in chapters[:3] for line in one.lines)

    def spelt(word: re.Match[str]) -> str:
        uses = Counter(re.findall(rf"(?<![\w/-]){word[0]}(?![\w/-])", text, re.IGNORECASE))
        return word[0].upper() if uses[word[0].upper()] * 2 > uses.total() else word[0]

    return re.sub(r"[^\W\d_]+", spelt, name)


def _shared_files(book: Book, record: Record) -> dict[str, bytes]:
    """The menu; and the first page and the A to Z, where the ruleset has none of its own."""
    site = book.site
    ours = book.record.shared.files
    title = book.title
    menu = {file: words for edition in record.editions for file, words in edition.menu.items()}
    texts = {}
    if "index.md" not in menu and (
        site.name(site.pages / "index.md") in ours or site.ruleset not in site.existing_pages
    ):
        tops = {file: words for file, words in menu.items() if not posixpath.dirname(page_target(file))}
        links = "".join(f"- [{page_text(words)}]({file})\n" for file, words in tops.items())
        texts["index.md"] = f"# {page_text(title)}\n\n{links}"
    if "index.md" in menu or texts:
        menu = {"index.md": title} | {file: words for file, words in menu.items() if file != "index.md"}
    name = f"{A_TO_Z}.md"
    blocks = (one[:2] for page in site.existing_pages.values() for one in page.directives)
    is_free = ("index", site.ruleset) not in blocks and not (site.pages / name).exists()
    is_worth_it = len(menu) > 2 or any("terms" in edition.settings for edition in record.editions)
    if site.name(site.pages / name) in ours or (is_free and is_worth_it):
        texts[name] = f"# A to Z\n\n/// index | {site.ruleset}\n///\n"
        menu[name] = "A to Z"
    if menu:
        listing = yaml.safe_dump(menu, allow_unicode=True, sort_keys=False, width=4096)
        texts[MENU_FILE] = f"# The order and titles of this folder's pages in the menu.\n{listing}"
    return {site.name(site.pages / name): text.encode() for name, text in texts.items()}


def _draft(editions: Iterable[Edition]) -> dict[str, Any]:
    draft: dict[str, Any] = {}
    for edition in editions:
        for key, value in edition.settings.items():
            draft[key] = {**draft.get(key, {}), **value} if isinstance(value, dict) else value
    return draft


def _save_settings(book: Book, record: Record, changes: Changes, gone: set[str]) -> None:
    site = book.site
    path = site.tables / RULESET_FILE
    name = site.name(path)
    base = _draft([book.record.shared, *book.record.editions]) if path.exists() else {}
    draft = _draft([record.shared, *record.editions])
    dropped = [posixpath.basename(file).removesuffix(".csv") for file in gone if file.endswith(".csv")]
    # A table that is kept for the author's sake keeps the settings that it needs.
    kept = {table: entry for table, entry in base.get("tables", {}).items() if table not in draft.get("tables", {})}
    bygone = {table: entry for table, entry in kept.items() if table not in {one.name for one in book.tables}}
    draft["tables"] = {
        table: entry
        for table, entry in (draft.get("tables", {}) | bygone).items()
        if changes.current(site.name(site.tables / f"{table}.csv")) is not None
    }
    try:
        before = read_text(path) if path.exists() else ""
        text, clashes = merge_settings(before or _DRAFTED, base, draft, dropped)
    except Unreadable as error:
        raise ProblemsFound([Problem(name, error.line, str(error))]) from None
    if text != before:
        changes.files[name] = text.encode()
    for setting in clashes:
        book.report.warn(Topic.CLASH, name, 1, setting)
