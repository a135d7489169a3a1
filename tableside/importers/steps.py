"""An import from start to end. Nothing is written until the last step."""

from collections.abc import Sequence
from itertools import groupby

from tableside.importers.accounting import account_for_words
from tableside.importers.arranging.contents import add_contents
from tableside.importers.arranging.links import IMAGE_FOLDER, Linker
from tableside.importers.arranging.pages import pages_of
from tableside.importers.arranging.rolllists import make_lists_roll
from tableside.importers.arranging.tablenames import name_tables
from tableside.importers.arranging.tables import find_tables, read_table
from tableside.importers.book import Book, Progress
from tableside.importers.drafting.entries import draft_entries, find_kinds
from tableside.importers.drafting.fight import draft_fight
from tableside.importers.drafting.settings import draft_tables, find_aliases, find_terms
from tableside.importers.editions.record import Edition, earlier_edition, load_record, place_of, sample_of
from tableside.importers.finding.volumes import Volume
from tableside.importers.options import Options
from tableside.importers.reading.folder import find_volume
from tableside.importers.reading.gathering import read_chapters
from tableside.importers.report import Topic
from tableside.importers.saving.changes import Changes
from tableside.importers.saving.output import A_TO_Z, changes_for
from tableside.importers.saving.writing import finish_import
from tableside.importers.site import Site
from tableside.sources.faults import Unreadable
from tableside.sources.tables.folder import files_in


def import_book(site: Site, volumes: Sequence[Volume], options: Options, progress: Progress) -> tuple[Book, Changes]:
    finish_import(site)
    book = Book(site, options, load_record(site.record, site.root), progress)
    read_chapters(book, _whole_volumes(book, volumes))
    _find_earlier_editions(book)
    _make_pages(book)
    make_lists_roll(book.pages)
    linker = _link_pages(book)
    kinds = find_kinds(book)
    _read_tables(book)
    name_tables(book)
    _draft_settings(book, linker)
    draft_entries(book, kinds)
    draft_fight(book, kinds, linker)
    account_for_words(book)
    return book, changes_for(book, linker.files)


def _whole_volumes(book: Book, volumes: Sequence[Volume]) -> list[Volume]:
    """Each volume once. A file of a folder that was imported before stands for the folder, since it links into it."""
    root = book.site.root
    places = {edition.place for edition in book.record.editions}
    given = {volume.path.resolve() for volume in volumes if volume.is_folder}
    whole = {}
    for volume in volumes:
        above = volume.path.resolve().parents
        if given.isdisjoint(above):
            folder = next((one for one in above if place_of(one, root) in places), None)
            found = find_volume(folder, book.site.own_folders) if folder else volume
            whole[found.path.resolve()] = found
    return list(whole.values())


def _find_earlier_editions(book: Book) -> None:
    for volume, chapters in book.chapters.items():
        sample = sample_of(line for chapter in chapters for line in chapter.lines)
        book.new[volume] = Edition(volume.name, place_of(volume.path, book.site.root), sample)
    places = {edition.place for edition in book.new.values()}
    for volume, new in book.new.items():
        free = [
            old
            for old in book.record.editions
            if old not in book.old.values() and (old.place == new.place or old.place not in places)
        ]
        book.old[volume] = earlier_edition(volume, new, free) or Edition()


def _make_pages(book: Book) -> None:
    folder = book.site.pages
    files = [file.relative_to(folder) for file in files_in(folder) if file.suffix == ".md"]
    stems = [(file.parent if file.stem in ("index", "README") else file.with_suffix("")).as_posix() for file in files]
    folders = [parent.as_posix() for file in files for parent in file.parents[:-1]]
    names = book.names("page", [A_TO_Z, IMAGE_FOLDER, *folders, *("" if stem == "." else stem for stem in stems)])
    for volume, chapters in book.chapters.items():
        book.pages += pages_of(volume, chapters, names, may_be_first=len(book.chapters) == 1)


def _link_pages(book: Book) -> Linker:
    names = book.names("image", (file.stem for file in files_in(book.site.pages / IMAGE_FOLDER)))
    linker = Linker(book.site, book.pages, names, book.report)
    for page in book.pages:
        linker.link(page)
    add_contents(book.pages, linker)
    return linker


def _read_tables(book: Book) -> None:
    found = [one for _, pages in groupby(book.pages, lambda page: page.chapter) for one in find_tables(list(pages))]
    for table in book.progress(found, "Reading tables"):
        try:
            read_table(table, book.options.keep_faults, book.report)
        except Unreadable as error:
            book.report.warn(Topic.TABLE, table.chapter.file, table.node.line, f"{error} It is shown as lines of text.")
    book.tables = [table for table in found if table.source]


def _draft_settings(book: Book, linker: Linker) -> None:
    draft_tables(book.tables)
    terms = find_terms(book.pages)
    for volume, edition in book.new.items():
        settings = {
            "aliases": find_aliases([page for page in book.pages if page.volume is volume]),
            "terms": {
                name: linker.address(place, None) for name, place in terms.items() if place.page.volume is volume
            },
            "tables": {one.name: one.settings for one in book.tables if one.chapter.volume is volume and one.settings},
        }
        edition.settings = {name: entries for name, entries in settings.items() if entries}
