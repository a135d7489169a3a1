"""Imports in calculators that would fail in the browser, which has only the kit and most of the standard library."""

import ast
import sys
from collections.abc import Iterable, Iterator
from importlib.util import decode_source
from typing import NamedTuple

from tableside.sources import Project
from tableside.sources.code.imports import NOT_IN_BROWSER, imports_in_tree
from tableside.sources.code.loading import PACKAGE, code_files
from tableside.sources.problems import Problem

_NEED_A_SYSTEM = {"multiprocessing", "socket", "ssl", "subprocess"}
"""The browser can import these, but not use them."""
_AVAILABLE = {PACKAGE, *sys.stdlib_module_names} - NOT_IN_BROWSER - _NEED_A_SYSTEM
_FIX = "A calculator can import tableside.kit, other calculators and most of the standard library."


class ParsedFile(NamedTuple):
    name: str
    text: str
    tree: ast.Module


def parsed_code(project: Project) -> Iterator[ParsedFile]:
    """Each calculator file. One that cannot be parsed was reported as it was imported."""
    for path in code_files(project.root):
        try:
            text = decode_source(path.read_bytes())
            yield ParsedFile(path.relative_to(project.root).as_posix(), text, ast.parse(text))
        except (SyntaxError, ValueError):
            continue


def check_imports(code: Iterable[ParsedFile]) -> Iterator[Problem]:
    for file, text, tree in code:
        for module, line, members, _ in imports_in_tree(tree, text):
            for name in [f"{module}.{member}" for member in members] if module == "tableside" else [module]:
                if name.partition(".")[0] not in _AVAILABLE and not f"{name}.".startswith("tableside.kit."):
                    yield Problem(file, line, f'The browser will not have "{name}". {_FIX}')
