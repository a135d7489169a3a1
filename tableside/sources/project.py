"""A project: its rulesets, tables and calculators, read once."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tableside.kit.calculators import Calculator
from tableside.kit.errors import TableError, TablesideError
from tableside.kit.links import page_target
from tableside.kit.report import Report, report
from tableside.kit.tables import MissingTable, Table, tables_from
from tableside.kit.text import nearest
from tableside.sources.code.fightsettings import add_trackers
from tableside.sources.code.loading import Code, load_code
from tableside.sources.entries.runs import add_entries
from tableside.sources.model import Ruleset, TableSource
from tableside.sources.pages.blocks import Page, load_pages
from tableside.sources.problems import Problem
from tableside.sources.tables.folder import load_tables


class Missing(TablesideError):
    """The project has nothing of the name in `subject`, which is written `kind:name`."""

    code = "missing"

    def __init__(self, subject: str, message: str) -> None:
        super().__init__(message)
        self.subject = subject


@dataclass
class Project:
    root: Path
    rulesets: dict[str, Ruleset]
    tables: dict[str, TableSource]
    pages: dict[str, Page]
    problems: list[Problem]
    """The errors in its files."""
    code: Code = field(default_factory=Code)
    warnings: list[Problem] = field(default_factory=list)
    docs_dir: Path = Path("docs")
    """The folder of pages, from the root."""
    withheld: frozenset[str] = frozenset()
    """The targets of the private pages, and of the blocks that only they show. None of them is in the project."""
    tables_read: set[str] = field(default_factory=set)

    @property
    def docs(self) -> Path:
        return (self.root / self.docs_dir).resolve()

    def source(self, name: str) -> TableSource:
        if f"table:{name}" in self.withheld:
            raise TableError(
                f'This needs the table "{name}", which is private: only excluded pages, drafts or comments show it. '
                "Show the table on a published page, or move what needs it to a private one."
            )
        if name not in self.tables:
            raise MissingTable(name, self.tables)
        self.tables_read.add(name)
        return self.tables[name]

    def table(self, name: str) -> Table:
        return self.source(name).table

    def calculator(self, id: str) -> Calculator:
        if id not in self.code.calculators:
            raise Missing(f"calculator:{id}", f'There is no calculator "{id}".{nearest(id, self.code.calculators)}')
        return self.code.calculators[id]

    def require(self, kind: str, name: str) -> None:
        """Raise unless the block `/// kind | name` has something to show."""
        if kind == "table":
            self.source(name)
        elif kind == "calculator":
            self.calculator(name)
        elif name or kind != "screen":
            declared: dict[str, Mapping[str, object]] = {
                "tracker": self.code.trackers,
                "characters": self.code.characters,
            }
            known = declared.get(kind, self.rulesets)
            if name not in known:
                raise Missing(f"{kind}:{name}", f'There is no {kind} for a ruleset "{name}".{nearest(name, known)}')

    @cached_property
    def homes(self) -> dict[str, str]:
        """The page that links lead to, for each `kind:name` that a block shows, and for each entry's row."""
        shown: dict[str, list[Page]] = {}
        for page in self.pages.values():
            for kind, name, *_ in page.directives:
                shown.setdefault(f"{kind}:{name}", []).append(page)
        homes = {target: self._home(target, pages).target for target, pages in shown.items()}
        for id, calculator in self.code.calculators.items():
            if calculator.grid and f"calculator:{id}" in homes:
                homes.setdefault(f"table:{calculator.grid.table}", homes[f"calculator:{id}"])
        for source in self.tables.values():
            homes |= {row.link: entry.page for entry, row in zip(source.entries, source.table, strict=False)}
        return homes

    def _home(self, target: str, pages: list[Page]) -> Page:
        """The page the author named, or else one of the same ruleset that is not its summary."""
        kind, _, name = target.partition(":")
        named = page_target(self.tables[name].page) if kind == "table" and name in self.tables else ""
        ruleset = re.split("[/.]", name)[0]
        return max(
            pages, key=lambda page: (page.target == named != "", page.ruleset == ruleset, page.target != ruleset)
        )

    @contextmanager
    def active(self) -> Iterator[None]:
        """Inside this block, the kit's `table` reads this project, and `calculators` is this project's package."""
        with tables_from(self.table), self.code.importable():
            yield

    def report(self, id: str, typed: Mapping[str, str]) -> Report:
        calculator = self.calculator(id)
        with self.active():
            return report(calculator, calculator.run(typed))

    def run(self, id: str, /, **inputs: object) -> Report:
        """Run a calculator as `tableside calc` does. Inputs may be text, or Python values."""
        with self.active():
            fields = {field.name: field for field in self.calculator(id).fields}
        typed = {name: fields[name].text(value) if name in fields else str(value) for name, value in inputs.items()}
        return self.report(id, typed)


def load_project(
    root: Path | str = ".", docs_dir: Path | str = "docs", withheld: frozenset[str] = frozenset()
) -> Project:
    """Read the project in a folder. Faults in its files go into `problems` and `warnings`; none is raised."""
    root = Path(root).resolve()
    problems: list[Problem] = []
    warnings: list[Problem] = []
    rulesets, tables = load_tables(root, problems, warnings=warnings)
    tables = {name: source for name, source in tables.items() if source.table.link not in withheld}
    pages = {name: page for name, page in load_pages(root, root / docs_dir, rulesets).items() if name not in withheld}
    project = Project(
        root,
        rulesets,
        tables,
        pages,
        problems,
        warnings=warnings,
        docs_dir=Path(docs_dir),
        withheld=withheld,
    )
    add_entries(rulesets.values(), pages, tables, withheld)
    with tables_from(project.table):
        project.code = load_code(root, problems)
    add_trackers(project.code, rulesets, pages, tables)
    return project
