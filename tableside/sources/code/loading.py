"""Imports a project's `calculators/` folder and collects what it declares."""

import importlib
import inspect
import traceback
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from tableside.kit.calculators import Calculator, is_calculator
from tableside.kit.errors import TablesideError
from tableside.kit.fight.rules import Rules
from tableside.kit.fight.tracker import Tracker
from tableside.sources.code.modules import PACKAGE, Modules
from tableside.sources.code.supervision import supervised
from tableside.sources.problems import Problem

__all__ = ["PACKAGE", "Code", "code_files", "load_code", "problem_from"]


@dataclass
class Code:
    calculators: dict[str, Calculator] = field(default_factory=dict)
    characters: dict[str, type] = field(default_factory=dict)
    """By ruleset, as are the trackers."""
    trackers: dict[str, Tracker] = field(default_factory=dict)
    modules: Modules | None = None

    def importable(self) -> AbstractContextManager[None]:
        """Run the code inside this block, so that an import within a function finds the same project."""
        return self.modules.importable() if self.modules else nullcontext()


def load_code(root: Path, problems: list[Problem], only: str | None = None) -> Code:
    """With `only`, just that ruleset's code."""
    rules: dict[str, Rules[Any]] = {}
    code = Code(modules=Modules(root / PACKAGE))
    with code.importable():
        for path in code_files(root):
            parts = path.relative_to(root).with_suffix("").parts
            if only not in (None, parts[1]):
                continue
            try:
                with supervised():
                    module = importlib.import_module(".".join(parts).removesuffix(".__init__"))
                    _collect(module, parts[1], code, rules)
            except (Exception, SystemExit) as error:
                problems.append(problem_from(error, root, path))
    # A ruleset's character may be in a file that is read after its rules.
    code.trackers = {ruleset: Tracker(one, code.characters.get(ruleset)) for ruleset, one in rules.items()}
    return code


def code_files(root: Path) -> list[Path]:
    """The Python files that go to the browser."""
    folder = root / PACKAGE
    return [
        path
        for path in sorted(folder.rglob("*.py"))
        if not any(part.startswith((".", "test_")) for part in path.relative_to(folder).parts)
    ]


def problem_from(error: BaseException, root: Path, path: Path, line: int = 1) -> Problem:
    """An exception, placed at the last line of the project's own code that it passed through."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    message = str(error) if isinstance(error, TablesideError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        message = f"SyntaxError: {error.msg}"
    for filename, number in places:
        if Path(filename).is_relative_to(root / PACKAGE):
            path, line = Path(filename), number or 1
    return Problem.from_error(path.relative_to(root).as_posix(), line, error, message)


def _collect(module: ModuleType, ruleset: str, code: Code, rules: dict[str, Rules[Any]]) -> None:
    for name, member in vars(module).items():
        if getattr(member, "__module__", None) != module.__name__:
            continue
        if is_calculator(member):
            id = f"{ruleset}.{name}"
            if id in code.calculators:
                raise TablesideError(f"{code.calculators[id].function.__module__} already has the calculator {id}.")
            code.calculators[id] = Calculator(id, member)
        elif inspect.isclass(member) and vars(member).get("is_character"):
            code.characters[ruleset] = member
        elif inspect.isclass(member) and issubclass(member, Rules):
            rules[ruleset] = member()
