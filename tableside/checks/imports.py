"""Imports in calculators that would fail in the browser, which has only the kit and most of the standard library."""

import ast
import sys
from collections.abc import Iterator

from tableside.sources import Project
from tableside.sources.code import PACKAGE, code_files
from tableside.sources.problems import Problem

_NEED_A_SYSTEM = """curses dbm ensurepip fcntl grp idlelib msvcrt multiprocessing nt pty pwd readline resource socket ssl
    subprocess syslog termios test tkinter tty turtle turtledemo venv winreg winsound"""
_GONE_FROM_PYTHON = """aifc asynchat asyncore audioop cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap msilib
    nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib"""
"""The browser runs Python 3.14, whatever runs here."""
_IMPORTERS = ("import_module", "__import__")
_AVAILABLE = {PACKAGE, *sys.stdlib_module_names} - {*_NEED_A_SYSTEM.split(), *_GONE_FROM_PYTHON.split()}


def parsed_code(project: Project) -> Iterator[tuple[str, ast.Module]]:
    """Each calculator file's name and syntax. One that cannot be parsed was reported as it was imported."""
    for path in code_files(project.root):
        try:
            yield path.relative_to(project.root).as_posix(), ast.parse(path.read_bytes())
        except (SyntaxError, ValueError):
            continue


def check_imports(project: Project) -> Iterator[Problem]:
    for file, tree in parsed_code(project):
        for line, name in _imports(tree):
            if name.partition(".")[0] not in _AVAILABLE and not f"{name}.".startswith("tableside.kit."):
                fix = "A calculator can import tableside.kit, other calculators and most of the standard library."
                yield Problem(file, line, f'The browser will not have "{name}". {fix}')


def _imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    if isinstance(node, ast.Import):
        yield from ((node.lineno, alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        names = [f"tableside.{alias.name}" for alias in node.names] if node.module == "tableside" else [node.module]
        yield from ((node.lineno, name) for name in names)
    elif isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) in _IMPORTERS:
        named = [argument.value for argument in node.args[:1] if isinstance(argument, ast.Constant)]
        yield from ((node.lineno, name) for name in named if isinstance(name, str) and not name.startswith("."))
    for_types = isinstance(node, ast.If) and ast.unparse(node.test) in ("TYPE_CHECKING", "typing.TYPE_CHECKING")
    for child in node.orelse if for_types and isinstance(node, ast.If) else ast.iter_child_nodes(node):
        yield from _imports(child)
