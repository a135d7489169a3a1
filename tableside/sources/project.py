"""A project: its rulesets, tables and calculators, read once."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from tableside.kit.calculators import Calculator
from tableside.kit.errors import TableError, TablesideError
from tableside.kit.report import Report, report
from tableside.kit.tables import Table, tables_from
from tableside.kit.text import nearest
from tableside.sources.code import Code, load_code
from tableside.sources.model import Ruleset, TableSource
from tableside.sources.problems import Problem
from tableside.sources.tables import load_tables


@dataclass
class Project:
    root: Path
    rulesets: dict[str, Ruleset]
    tables: dict[str, TableSource]
    problems: list[Problem]
    code: Code = field(default_factory=Code)

    def source(self, name: str) -> TableSource:
        if name not in self.tables:
            raise TableError(f'There is no table "{name}".{nearest(name, self.tables)}')
        return self.tables[name]

    def table(self, name: str) -> Table:
        return self.source(name).table

    def calculator(self, id: str) -> Calculator:
        if id not in self.code.calculators:
            raise TablesideError(f'There is no calculator "{id}".{nearest(id, self.code.calculators)}')
        return self.code.calculators[id]

    def active(self) -> AbstractContextManager[None]:
        """Inside this block, the kit's `table` reads this project."""
        return tables_from(self.table)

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


def load_project(root: Path | str = ".") -> Project:
    """Read the project in a folder. Faults in its files go into `problems`; none is raised."""
    root = Path(root).resolve()
    problems: list[Problem] = []
    project = Project(root, *load_tables(root, problems), problems)
    with project.active():
        project.code = load_code(root, problems)
    return project
