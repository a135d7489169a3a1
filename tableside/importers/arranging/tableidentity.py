"""Which table of the last edition each table is: the one under the same headings, wherever it now comes."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tableside.importers.arranging.tables import BookTable
from tableside.importers.book import Book
from tableside.importers.editions.merging import hashes
from tableside.importers.finding.volumes import Volume
from tableside.importers.names import Names, likeness, paired
from tableside.kit.text import slug
from tableside.sources.pages.blocks import directives_in, prose_lines

_HEADING = re.compile(r"(#+) (.*?)(?: \{#.*\})?$")
_PLACE = "@"
"""In a key, this comes before the headings that a table is under. The keys that Tableside 0.1 wrote have none."""


class _Earlier(NamedTuple):
    name: str
    key: str
    rows: list[str]


def key_of(table: BookTable) -> str:
    chapter = table.chapter
    if chapter.sheets and not chapter.volume.is_folder and chapter.source.suffix.lower() in (".csv", ".tsv"):
        return ""
    if chapter.sheets:
        return f"{chapter.key}#{slug(table.title)}"
    return f"{chapter.key}#{slug(table.own_title)}{_PLACE}{'/'.join(map(slug, table.place))}"


def recognise_tables(book: Book, volume: Volume, names: Names) -> None:
    """Tells `names` the earlier name of each of a volume's tables."""
    files, site = book.old[volume].files, book.site
    earlier = [
        _Earlier(name, key, files.get(site.name(site.tables / f"{name}.csv"), "").split()[1:])
        for key in names.earlier_keys(volume)
        for name in names.earlier(volume, key)
    ]
    if not earlier:
        return
    tables = [table for table in book.tables if table.chapter.volume is volume]
    by_key: dict[str, list[BookTable]] = {}
    for table in tables:
        by_key.setdefault(key_of(table), []).append(table)
    in_place: dict[str, dict[str, list[str]]] = {}
    for key, one in _with_places(book, earlier, tables):
        in_place.setdefault(key, {})[one.name] = one.rows
    found: dict[BookTable, str | None] = {}
    for key, namesakes in by_key.items():
        found.update(zip(namesakes, paired(list(map(_rows, namesakes)), in_place.get(key, {})), strict=True))
    _find_moved(found, earlier)
    _find_renamed(found, earlier)
    for key, namesakes in by_key.items():
        names.recognise(volume, key, [found[table] for table in namesakes])


def _rows(table: BookTable) -> list[str]:
    return hashes(".csv", table.text.encode()).split()[1:]


def _without_place(key: str) -> str:
    chapter, mark, rest = key.rpartition("#")
    return chapter + mark + rest.partition(_PLACE)[0]


def _find_moved(found: dict[BookTable, str | None], earlier: list[_Earlier]) -> None:
    """Under other headings, a table is known only by having mostly the same rows and a title that no other has."""
    titles = Counter(_without_place(key_of(table)) for table in found)
    old_titles = Counter(_without_place(one.key) for one in earlier)
    given = set(found.values())
    free = {_without_place(one.key): one for one in earlier if one.name not in given}
    for table in [table for table, name in found.items() if name is None]:
        title = _without_place(key_of(table))
        if title in free and titles[title] == old_titles[title] == 1 and likeness(_rows(table), free[title].rows) > 0.5:
            found[table] = free[title].name


def _find_renamed(found: dict[BookTable, str | None], earlier: list[_Earlier]) -> None:
    """Under another title too, it is known only by rows that have not changed, and that no other table has."""
    rows = {table: tuple(_rows(table)) for table in found}
    new, old = Counter(rows.values()), Counter(tuple(one.rows) for one in earlier)
    given = set(found.values())
    free = {tuple(one.rows): one.name for one in earlier if one.name not in given}
    for table, own in rows.items():
        if found[table] is None and new[own] == old[own] == 1:
            found[table] = free.get(own)


def _with_places(book: Book, earlier: list[_Earlier], tables: list[BookTable]) -> Iterator[tuple[str, _Earlier]]:
    """Each earlier table, after the key that it would have today.

    Where the record gives no place, the page that shows the table still does.
    """
    keys = {key_of(table) for table in tables}
    yield from ((one.key, one) for one in earlier if one.key in keys)
    unplaced = [one for one in earlier if one.key not in keys and one.key == _without_place(one.key)]
    if not unplaced:
        return
    above = dict(_headings_over_tables(book))
    by_title: dict[str, list[BookTable]] = {}
    for table in tables:
        for title in {table.title, table.own_title, ": ".join(table.headings[1::-1])}:
            by_title.setdefault(f"{table.chapter.key}#{slug(title)}", []).append(table)
    taken, lost = set(), []
    for one in unplaced:
        namesakes, headings = by_title.get(one.key, []), above.get(f"{book.site.ruleset}/{one.name}", [])
        same = [
            table
            for table in namesakes
            if headings and all(old == slug(new) for old, new in zip(headings, reversed(table.place), strict=False))
        ]
        if same:
            taken.add(key_of(same[0]))
            yield key_of(same[0]), one
        else:
            lost.append(one)
    # The author may have changed the headings since.
    for one in lost:
        same = [table for table in by_title.get(one.key, []) if _rows(table) == one.rows and key_of(table) not in taken]
        if len(same) == 1:
            yield key_of(same[0]), one


def _headings_over_tables(book: Book) -> Iterator[tuple[str, list[str]]]:
    """Each table that the site shows, with its headings, nearest first. A page of many entries has a made-up title."""
    for page in book.site.existing_pages.values():
        above: dict[int, str] = {}
        for _, line in prose_lines(page.text):
            if heading := _HEADING.match(line):
                above = {level: words for level, words in above.items() if level < len(heading[1])}
                if not (heading[1] == "#" and " – " in heading[2]):
                    above[len(heading[1])] = slug(heading[2])
            for block in directives_in(line):
                yield block.name, list(reversed(above.values()))
