"""Each table's file name. A table never takes the name of another chapter's."""

import re
from pathlib import PurePosixPath

from tableside.importers.arranging.tableidentity import key_of, recognise_tables
from tableside.importers.arranging.tables import BookTable
from tableside.importers.book import Book
from tableside.importers.markup.chapters import unnumbered
from tableside.importers.markup.tree import Node
from tableside.importers.names import file_name
from tableside.importers.writer import cell_markdown
from tableside.kit.docstrings import label_for
from tableside.kit.errors import TablesideError
from tableside.kit.text import slug
from tableside.sources.tables.folder import load_table

_RESERVED = ("rulings",)
"""A table of this name is read as the ruleset's rulings."""


def name_tables(book: Book) -> None:
    """Also puts each table's block in its place, and gives it a title where its name would make another."""
    site = book.site
    prefix = f"{site.ruleset}/"
    present = {id.removeprefix(prefix) for id in site.existing_tables if id.startswith(prefix)}
    recorded = {PurePosixPath(name).stem for one in book.record.editions for name in one.files if name.endswith(".csv")}
    names = book.names("table", present)
    for volume in book.new:
        recognise_tables(book, volume, names)
    in_the_way = []
    for table in book.tables:
        chapter, wish = table.chapter, file_name(table.title)
        key, reusing = key_of(table), ""
        if wish in present - recorded - book.replaced and not names.earlier(chapter.volume, key):
            if book.options.replace and _is_same_table(book, table, wish):
                book.replaced.add(reusing := wish)
            elif chapter.sheets and not chapter.volume.is_folder:
                in_the_way.append(site.tables / f"{wish}.csv")
        over = [heading for heading in table.headings if slug(heading) not in slug(table.title)]
        longer = file_name(f"{over[0] if over else unnumbered(chapter.source.stem)} {table.title}")
        wishes = [longer] if wish in _RESERVED and not chapter.sheets else [wish, longer if over else wish]
        table.name = names.claim(chapter.volume, key, *wishes, reusing=reusing)
        table.node.tag, table.node.children = "block", []
        table.node.attributes = {"kind": "table", "name": prefix + table.name}
        _set_title(table)
    if in_the_way:
        raise TablesideError(
            f"Nothing was imported: the site already has {', '.join(map(str, in_the_way[:3]))}. "
            "Add --replace to overwrite tables of the same name, or --into to name another ruleset."
        )


def _is_same_table(book: Book, table: BookTable, name: str) -> bool:
    """Whether the project's table `name`, which no earlier import recorded, is an older version of `table`.

    For a sheet of a workbook the same name is enough. Headings repeat, so a book's table must match in more.
    """
    if table.chapter.sheets:
        return True
    site = book.site
    own_pages = (site.ruleset, f"{site.ruleset}/{file_name(table.chapter.source.stem)}")
    pages = [site.existing_pages[target] for target in own_pages if target in site.existing_pages]
    old = load_table(site.tables / f"{name}.csv", [])
    if not (old and table.source and old.table.columns == table.source.table.columns):
        return False
    headings = {slug(heading) for heading in table.headings[:-1]}
    return any(
        any(block.name == f"{site.ruleset}/{name}" for block in page.directives)
        and headings <= set(map(slug, re.findall("^#+ (.*)", page.text, re.MULTILINE)))
        for page in pages
    )


def _set_title(table: BookTable) -> None:
    has_its_own = table.chapter.sheets and table.source and table.source.title != label_for("table")
    title = table.headings[0] if table.chapter.sheets else table.title
    if not has_its_own and title != label_for(table.name.replace("-", " ")):
        table.settings = {"title": cell_markdown(Node("td", [title])), **table.settings}
