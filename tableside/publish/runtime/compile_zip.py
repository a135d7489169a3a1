"""Runs inside Pyodide, for compile.mjs."""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile


def compile_zip(path: str, optimize: int) -> None:
    with ZipFile(path) as archive:
        sources = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, source in sources.items():
            archive.writestr(f"{name}c", _bytecode(name, source, optimize))


def write_quick_library(path: str) -> None:
    """The standard library, with bytecode in place of the modules that Pyodide has needed so far."""
    stock = next(entry for entry in sys.path if entry.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(stock) as sources, ZipFile(path, "w") as archive:
        for name in sources.namelist():
            if f"{stock}/{name}" in used:
                archive.writestr(f"{name}c", _bytecode(name, sources.read(name), 0))
            else:
                archive.writestr(name, sources.read(name))


def _bytecode(name: str, source: bytes, optimize: int) -> bytes:
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))
