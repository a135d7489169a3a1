"""Entries: a run of like sections, such as monsters or spells, read as a table whose source is their pages."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from tableside.kit import strikes
from tableside.kit.docstrings import label_for
from tableside.kit.links import page_target
from tableside.kit.tables import Table
from tableside.kit.text import fold, nearest, quoted
from tableside.sources.entries.statblocks import StatBlock, find_blocks, with_properties
from tableside.sources.entries.statlines import read_lines
from tableside.sources.files.yamlfile import Value
from tableside.sources.model import Entry, Ruleset, TableSource
from tableside.sources.pages.blocks import Page

_SETTINGS = ("from", "fields", "title", "page")
_SHORT_ATTACKS = 30
"""A list shows the attacks when they are no longer than this on average."""
_SAMPLE_ROWS = 20
_SENTENCE = re.compile(r"\D* \D*[a-z]\.")


def add_entries(
    rulesets: Iterable[Ruleset],
    pages: Mapping[str, Page],
    tables: dict[str, TableSource],
    withheld: Collection[str] = (),
) -> None:
    """Add each kind of entry to `tables`, and make the entries' names in other tables lead to them."""
    for ruleset in rulesets:
        kinds = []
        for name, setting in ruleset.entries.items():
            id = f"{ruleset.id}/{name}".lstrip("/")
            if id in tables:
                setting.fault(f'There is a file "{name}.csv" too. Give these entries another name.')
            elif f"table:{id}" not in withheld:
                tables[id] = _kind(id, ruleset.id, setting, pages)
                kinds.append(tables[id].table)
        links = [{fold(row.name): row.link for row in reversed(list(kind))} for kind in kinds]
        for id, source in tables.items() if kinds else ():
            if source.ruleset == ruleset.id and not source.entries:
                tables[id] = _with_names_linked(source, links)


def has_fields(block: StatBlock, fields: Sequence[str]) -> bool:
    """Whether a section is an entry of a kind with these fields: it must have over half of them.

    A summary of the rules labels sentences in the same way, so at least one must be something else.
    """
    stats = list(filter(None, map(block.get, fields)))
    return 2 * len(stats) > len(fields) and not all(map(_SENTENCE.fullmatch, stats))


def _kind(id: str, ruleset: str, setting: Value, pages: Mapping[str, Page]) -> TableSource:
    settings = setting.mapping(_SETTINGS)
    fields = list(dict.fromkeys(item.text() for item in settings["fields"].items()))
    if not (fields and settings["from"]):
        setting.fault('Entries need "from", their pages or folders, and "fields", the labels of their main stats.')
    found = [(page, block) for page in _pages(ruleset, settings["from"], pages) for block in _blocks(page, fields)]
    if not found and fields and settings["from"]:
        message = f"No section of these pages has over half of the fields: {', '.join(fields)}."
        setting.faults.warn(setting.line, message, "setting")
    for item in settings["fields"].items() if found else ():
        if not any(block.get(item.text()) for _, block in found):
            labels = {label for _, block in found for label in block.stats}
            item.fault(f"No entry has a stat {quoted(item.text())}.{nearest(item.text(), labels)}")
    cells = {"Name": [block.name for _, block in found]}
    cells |= {field: [block.cell(field) for _, block in found] for field in fields if fold(field) != "name"}
    attacks = ["; ".join(map(str, block.attacks)) for _, block in found]
    hidden: tuple[int, ...] = ()
    if 2 * sum(map(bool, attacks)) >= len(attacks) > 0:
        cells = {label: column for label, column in cells.items() if fold(label) != fold(strikes.COLUMN)}
        hidden = (len(cells),) if sum(map(len, attacks)) > _SHORT_ATTACKS * len(attacks) else ()
        cells[strikes.COLUMN] = attacks
    return TableSource(
        Table(id, tuple(cells), tuple(zip(*cells.values(), strict=True))),
        ruleset,
        setting.faults.file,
        settings["title"].text() or label_for(id.rpartition("/")[2].replace("-", " ")),
        lines=(setting.line,) * len(found),
        hidden=hidden,
        page=settings["page"].text(),
        entries=tuple(_entry(page, block, fields) for page, block in found),
    )


def _entry(page: Page, block: StatBlock, fields: Sequence[str]) -> Entry:
    stats = tuple((field, block.get(field)) for field in fields if block.get(field))
    line = block.line + page.text.count("\n") - page.body.count("\n")
    return Entry(page.target, block.name, line, block.level, block.namesakes, stats)


def _pages(ruleset: str, setting: Value, pages: Mapping[str, Page]) -> Iterator[Page]:
    """Each place is a page or a folder, in the ruleset's folder or else from the top."""
    seen = set()
    for item in setting.items():
        place = page_target(item.text())
        for start in (f"{ruleset}/{place}".strip("/"), place):
            if targets := [target for target in pages if f"{target}/".startswith(f"{start}/".lstrip("/"))]:
                break
        else:
            message = f"No published page or folder is called {quoted(item.text())}.{nearest(place, pages)}"
            item.faults.warn(item.line, message, "setting")
        yield from (pages[target] for target in targets if target not in seen)
        seen.update(targets)


def _blocks(page: Page, fields: Sequence[str]) -> list[StatBlock]:
    lines = with_properties(read_lines(page.body), page.title, page.front_matter)
    return find_blocks(lines, lambda block: has_fields(block, fields))


def _with_names_linked(source: TableSource, kinds: Sequence[Mapping[str, str]]) -> TableSource:
    """Only a column that is mostly the names of one kind is linked, so a Light weapon does not open the spell."""
    table = source.table
    columns = [list(column) for column in zip(*table.cells, strict=True)]
    changed = False
    for column in columns:
        names = [fold(name) for cell in column[:_SAMPLE_ROWS] for name in cell.split(", ") if name[:1].isalpha()]
        votes = Counter(at for name in set(names) for at, links in enumerate(kinds) if name in links)
        for at, count in votes.most_common(1):
            if count > 1 and 2 * count > len(set(names)):
                column[:] = [_linked(cell, kinds[at]) for cell in column]
                changed = True
    return replace(source, table=replace(table, cells=tuple(zip(*columns, strict=True)))) if changed else source


def _linked(cell: str, links: Mapping[str, str]) -> str:
    if "[" in cell:
        return cell
    names = [cell] if fold(cell) in links else cell.split(", ")
    return ", ".join(f"[{name}]({links[fold(name)]})" if fold(name) in links else name for name in names)
