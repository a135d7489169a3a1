"""Which modules a Python file imports, and which of the standard library's the browser does not have."""

import ast
import re
from collections.abc import Iterator
from importlib.util import resolve_name
from typing import NamedTuple

NOT_IN_BROWSER = frozenset(
    {
        *("curses", "dbm", "ensurepip", "grp", "idlelib", "msvcrt", "nt", "pwd", "pydoc_data", "readline"),
        *("resource", "syslog", "tkinter", "turtle", "turtledemo", "venv", "winreg", "winsound"),
        # Gone from Python by 3.14, which is what the browser runs.
        *("aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "crypt", "distutils", "imghdr", "imp"),
        *("lib2to3", "mailcap", "msilib", "nis", "nntplib", "ossaudiodev", "pipes", "smtpd", "sndhdr", "spwd"),
        *("sunau", "telnetlib", "uu", "xdrlib"),
    }
)
_IMPORT_LINE = re.compile(r"^([ \t]*)((?:from [\w.]+ )?import (?:\([^)]*\)|[\w., *]+))[ \t]*(?:#.*)?$", re.MULTILINE)
_NEVER_RUN = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")


class Import(NamedTuple):
    module: str
    line: int
    members: tuple[str, ...] = ()
    """The names of `from module import a, b`. Each may be a submodule."""
    deferred: bool = False
    """Inside a function, so not imported until that is called."""


def imports_in(source: str, package: str = "") -> list[Import]:
    """Every import that can run, `import_module("literal")` too. `package` resolves the relative ones."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return list(_by_line(source, package))
    return imports_in_tree(tree, source, package)


def imports_in_tree(tree: ast.Module, source: str, package: str = "") -> list[Import]:
    """The same, for a source that has been parsed."""
    by_call = "import_module(" in source or "__import__(" in source
    return list(_walk(tree, package, False, by_call))


def _by_line(source: str, package: str) -> Iterator[Import]:
    """The browser's library has syntax that an older Python cannot parse, but its import statements have none."""
    for match in _IMPORT_LINE.finditer(source):
        try:
            statement = ast.parse(match[2])
        except SyntaxError:
            continue  # Prose in a docstring.
        for found in _walk(statement, package, bool(match[1]), False):
            yield found._replace(line=source.count("\n", 0, match.start()) + 1)


def _walk(node: ast.AST, package: str, deferred: bool, by_call: bool) -> Iterator[Import]:
    # Expressions are most of a file, and only a call among them can import.
    children = [child for child in ast.iter_child_nodes(node) if by_call or not isinstance(child, ast.expr)]
    match node:
        case ast.Import():
            yield from (Import(alias.name, node.lineno, (), deferred) for alias in node.names)
        case ast.ImportFrom() if node.level <= len(package.split(".") if package else []):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield Import(module, node.lineno, tuple(alias.name for alias in node.names), deferred)
        case ast.Call(
            func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(name)), *_],
        ) if not name.startswith("."):
            yield Import(name, node.lineno, (), deferred)
        case ast.If(test=ast.Name() | ast.Attribute() | ast.Compare(left=ast.Name(id="__name__"))) if (
            ast.unparse(node.test) in _NEVER_RUN
        ):
            children = list(node.orelse)
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            deferred = True
    for child in children:
        yield from _walk(child, package, deferred, by_call)
