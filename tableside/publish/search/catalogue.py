"""All that can be looked up in one ruleset."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from tableside.kit.links import Target, element_id
from tableside.kit.text import fold
from tableside.publish.search.index import write_index
from tableside.publish.search.postings import COMMON_NAME
from tableside.publish.search.records import Record, calculator_record, section_record
from tableside.publish.search.sections import Section
from tableside.publish.search.tables import SearchedTable, cut_to_rows, searched_table, written_table
from tableside.publish.search.terms import terms_of
from tableside.publish.site import Site
from tableside.render.index import Entry
from tableside.sources.tables.rulings import is_rulings

_MAX_POPOVER_ROWS = 30
_MAX_LISTED_ROWS = 100
_MAX_ENTRY_WORDS = 4
_TOOLS = ("tracker", "characters", "screen", "index")
_FEW_PAGES = 3


class Catalogue:
    def __init__(self, site: Site, ruleset: str, sections: list[Section], hidden: set[str]) -> None:
        """`sections` are those of the whole site. The pages in `hidden` stay out of searches and the A to Z."""
        self._site = site
        self._ruleset = ruleset
        self._sections = sections
        self._hidden = hidden
        self._tables: dict[str, SearchedTable] = {}
        self._rows: dict[str, dict[str, int]] = {}

    def write_index(self) -> Record:
        """Returns this ruleset's part of `search.json`."""
        site = self._site
        known = site.project.rulesets.get(self._ruleset)
        names = [name for name in self._shown("table") if not site.project.source(name).entries]
        tables = [self._table(name) for name in sorted(names, key=self._place_in_section)]
        for section in self._own_sections:
            tables += [written_table(cells, section) for cells in section.written_tables]
        sections = [one for one in self._own_sections if not _only_a_heading(one)]
        sections += [self._list(name) for name in self._shown("table") if site.project.source(name).entries]
        sections += [example for one in self._own_sections for example in one.examples]
        calculators = [calculator_record(site, id, self._homes[f"calculator:{id}"]) for id in self._shown("calculator")]
        return {
            "id": self._ruleset,
            "title": known.short if known else site.settings.name,
            "names": [self._ruleset, known.short, known.title] if known else [],
            **write_index(site, sections, calculators, tables, self._asides(), known.aliases if known else {}),
        }

    def popover(self, target: Target) -> Record | None:
        """None when there is nothing to show, and the link is simply followed."""
        id, anchor = target.name, target.anchor
        if target.kind == "page":
            found = [one for one in self._by_page.get(id, ()) if anchor in ("", one.anchor, one.former_anchor)]
            return self._section_popover(found[0]) if found else None
        if target.kind != "table" or target.whole not in self._homes:
            return None
        if not anchor:
            return {"tables": [_short(self._table(id))]}
        if id not in self._rows:
            self._rows[id] = {word: at for at, word in enumerate(self._site.project.table(id).anchors)}
        row = self._rows[id].get(anchor)
        return None if row is None else {"row": cut_to_rows(self._table(id), row, row + 1)}

    def entries(self) -> list[Entry]:
        """The A to Z: terms, headings, tables, named rows and calculators, and each lone alias of any of them."""
        project = self._site.project
        entries = [Entry(name, target, self._place(target)) for name, target in terms_of(project, self._ruleset)]
        entries += _without_common_names(
            Entry(section.title, str(section.target), section.trail[0] if section.trail else "page")
            for section in self._own_sections
            if section.lines or section.examples or section.tables or section.written_tables or section.level > 1
        )
        entries += _without_common_names(entry for name in self._shown("table") for entry in self._table_entries(name))
        entries += [
            Entry(project.calculator(id).title, f"calculator:{id}", "calculator") for id in self._shown("calculator")
        ]
        named = {fold(entry.name): entry for entry in reversed(entries)}
        aliases = project.rulesets[self._ruleset].aliases.items()
        meant = [(alias, named[fold(words)]) for alias, words in aliases if fold(words) in named and "," not in alias]
        return entries + [Entry(alias, entry.target, f"see {entry.name}") for alias, entry in meant]

    def _place_in_section(self, name: str) -> int:
        """A section's hit shows its first tables. A calculator's grid is none of them, and comes after."""
        return [*self._homes[f"table:{name}"].tables, name].index(name)

    def _asides(self) -> set[str]:
        """The pages that are not the rules themselves: the introduction to a larger book, its tools and rulings."""
        pages = {section.page.source.target: section.page.source for section in self._own_sections}
        tools = {target for target, page in pages.items() if any(block.kind in _TOOLS for block in page.directives)}
        introductions = {self._ruleset, ""} if len(pages) - len(tools) > _FEW_PAGES else set()
        last = {target for target, page in pages.items() if page.is_searched_last or is_rulings(target)}
        return tools | introductions | last

    def _list(self, name: str) -> Section:
        """A list of entries is one hit, since each of its rows is a hit already."""
        source, home = self._site.project.source(name), self._homes[f"table:{name}"]
        columns = [column for at, column in enumerate(source.table.columns) if at and at not in source.hidden]
        line = f"A list of all {len(source.table):,}, to filter and sort by {', '.join(columns)}."
        return Section(home.page, element_id(source.table.link), 2, source.title, home.trail, lines=[("", line)])

    def _table_entries(self, name: str) -> Iterator[Entry]:
        source = self._site.project.source(name)
        title, table = self._table(name).record["title"], source.table
        if fold(title) != fold(self._homes[table.link].title):
            yield Entry(title, table.link, "table")
        if not (
            source.entries
            or source.grid
            or table.spans
            or self._table(name).is_rulings
            or len(table) > _MAX_LISTED_ROWS
        ):
            for row in table:
                if row.name[:1].isalpha() and len(row.name.split()) <= _MAX_ENTRY_WORDS:
                    yield Entry(row.name, row.link, title)

    def _place(self, written: str) -> str:
        target = Target.parse(written)
        if target.kind == "table" and target.whole in self._homes:
            return str(self._table(target.name).record["title"])
        return next((one.title for one in self._by_page.get(target.whole, ())), "rule")

    def _section_popover(self, section: Section) -> Record | None:
        tables = [self._table(name) for name in section.tables if f"table:{name}" in self._homes]
        tables += [written_table(cells, section) for cells in section.written_tables]
        if not (section.lines or tables):
            return None
        return {"section": section_record(section), "tables": [_short(table) for table in tables]}

    def _table(self, name: str) -> SearchedTable:
        if name not in self._tables:
            home = self._homes[f"table:{name}"]
            self._tables[name] = searched_table(self._site, self._site.project.source(name), home)
        return self._tables[name]

    def _shown(self, kind: str) -> list[str]:
        """The names of this ruleset's tables or calculators that stand on a page which may be searched."""
        project = self._site.project
        owners = {name: source.ruleset for name, source in project.tables.items()}
        if kind == "calculator":
            owners = {id: id.partition(".")[0] for id in project.code.calculators}
        homes = ((name, self._homes.get(f"{kind}:{name}")) for name in owners)
        return [
            name
            for name, home in homes
            if home and home.page.source.target not in self._hidden
            if (owners[name] if owners[name] in project.rulesets else "") == self._ruleset
        ]

    @cached_property
    def _by_page(self) -> dict[str, list[Section]]:
        pages: dict[str, list[Section]] = {}
        for section in self._sections:
            pages.setdefault(section.page.source.target, []).append(section)
        return pages

    @cached_property
    def _own_sections(self) -> list[Section]:
        sources = ((one, one.page.source) for one in self._sections)
        return [one for one, page in sources if page.ruleset == self._ruleset and page.target not in self._hidden]

    @cached_property
    def _homes(self) -> dict[str, Section]:
        """The section in which each table and calculator stands, on the page that links lead to."""
        homes: dict[str, Section] = {}
        for section in self._sections:
            grids = (self._site.project.calculator(id).grid for id in section.calculators)
            tables = [*section.tables, *(grid.table for grid in grids if grid)]
            for target in [f"table:{name}" for name in tables] + [f"calculator:{id}" for id in section.calculators]:
                if self._site.links.homes.get(target) == section.page.source.target:
                    homes.setdefault(target, section)
        return homes


def _short(table: SearchedTable) -> Record:
    return cut_to_rows(table, 0, _MAX_POPOVER_ROWS)


def _without_common_names(entries: Iterable[Entry]) -> list[Entry]:
    """A heading or row that every stat block has, such as "Actions", is no way to find any of them."""
    named = [(fold(entry.name), entry) for entry in entries]
    counts = Counter(name for name, _ in named)
    return [entry for name, entry in named if counts[name] <= COMMON_NAME]


def _only_a_heading(section: Section) -> bool:
    """Whether it just introduces a table or calculator, which is then the better hit."""
    return not (section.lines or section.entry) and bool(
        section.tables or section.calculators or section.written_tables
    )
