"""`tableside import`."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from tableside.commands.engine import configured
from tableside.commands.home import link_from_home
from tableside.commands.terminal import counted
from tableside.importers.book import Book
from tableside.importers.names import file_name
from tableside.importers.options import Options
from tableside.importers.reading.folder import find_volume
from tableside.importers.report import Topic
from tableside.importers.saving.changes import Changes
from tableside.importers.site import Site
from tableside.importers.steps import import_book
from tableside.kit.text import slug
from tableside.plugin import root_of
from tableside.sources.tables.folder import FOLDER
from tableside.tuning import seldom_collecting_garbage

_SHOWN = 5
"""Warnings of each kind in the closing report."""
_EXTENSIONS = {"attr_list": b" {#", "pymdownx.details": b"???"}
"""The Markdown extensions that imported pages use, and the sign that a page needs one."""


def run(config_file: Path | None, paths: list[Path], into: str, **options: Any) -> None:
    with configured(config_file) as config:
        root, docs, built = root_of(config), Path(config.docs_dir).resolve(), Path(config.site_dir).resolve()
        extensions = [name for name in config.markdown_extensions if isinstance(name, str)]
    site = Site(root, docs, _ruleset(into, paths, root), built)
    is_new = not site.pages.exists()
    volumes = [find_volume(path, site.own_folders) for path in paths]
    with seldom_collecting_garbage():
        book, changes = import_book(site, volumes, Options(**options), _progress)
    if is_new:
        link_from_home(changes, book.title)
    _check_extensions(book, changes, extensions)
    report = site.notes / "report.txt"
    is_long = book.report.text(_SHOWN) != book.report.text()
    changes.files[site.name(report)] = f"{book.report.text()}\n".encode() if is_long else None
    changes.apply()

    print(_summary(book, changes), flush=True)
    if warnings := book.report.text(_SHOWN):
        print(f"\n{warnings}", file=sys.stderr)
    if is_long:
        print(f"The full list is in {site.name(report)}.", file=sys.stderr)


def _ruleset(into: str, paths: Sequence[Path], root: Path) -> str:
    if slug(into) and "/" not in into and (root / FOLDER / into).is_dir():
        return into
    common = Path(os.path.commonpath([path.resolve() for path in paths]))
    return file_name(into or (common.name if common.is_dir() else common.stem), "book")


def _progress(things: Sequence[Any], work: str) -> Iterable[Any]:
    """A bar on a terminal. A log gets one line for each long step."""
    if not sys.stderr.isatty() and len(things) >= 20:
        print(f"{work} ({len(things):,})", flush=True)
    return tqdm(things, work, leave=False, disable=None, delay=0.3, unit="")


def _check_extensions(book: Book, changes: Changes, extensions: Sequence[str]) -> None:
    pages = [content for name, content in changes.files.items() if content and name.endswith(".md")]
    for extension, sign in _EXTENSIONS.items():
        if not any(name.endswith(extension) for name in extensions) and any(sign in page for page in pages):
            message = f'The pages need "- {extension}" under markdown_extensions. Add it.'
            book.report.warn(Topic.SITE, "mkdocs.yml", 1, message)


def _summary(book: Book, changes: Changes) -> str:
    site = book.site
    files = sum(map(len, book.chapters.values()))
    made = [name for edition in book.new.values() for name in edition.files]
    pages = sum(name.endswith(".md") for name in made)
    images = len(made) - pages - len(book.tables)
    lines = [
        f'Imported {counted(files, "file")} into the ruleset "{site.ruleset}": {counted(pages, "page")}, '
        f"{counted(len(book.tables), 'table')} and {counted(images, 'image')}."
    ]
    rolled = sum(bool(table.source and table.source.rolls) for table in book.tables)
    printed = sum("as_printed" in table.settings for table in book.tables)
    if rolled or printed:
        lines.append(f"Tables: {rolled:,} to roll on, and {printed:,} shown as printed.")
    terms, aliases = (sum(len(one.settings.get(key, ())) for one in book.new.values()) for key in ("terms", "aliases"))
    modifiers = sum(len(table.settings.get("modifiers", ())) for table in book.tables)
    if terms or aliases or modifiers:
        lines.append(
            f"Drafted in {site.name(site.tables)}/ruleset.yml: {counted(terms, 'term')}, "
            f"{counted(aliases, 'other name')} for search and {counted(modifiers, 'modifier column')}."
        )
    if any(edition.files for edition in book.old.values()) or book.replaced:
        lines.append(f"Files: {', '.join(f'{count:,} {what}' for what, count in changes.counts.items())}.")
    if book.report.settings:
        lines.append(f"Front matter that is taken for settings, and not shown: {', '.join(book.report.settings)}.")
    if book.report.leftovers:
        lines.append(f"Markup that shows as it was typed: {counted(book.report.leftovers, 'piece')}.")
    return "\n".join(lines)
