"""Cuts Pyodide's standard library down to what a program can reach."""

import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from tableside.sources.code.imports import Import, imports_in

_START = (
    *("site", "sitecustomize", "os", "zipimport", "encodings.utf_8", "traceback", "_pylong", "asyncio"),
    *("_pyodide._future_helper", "_pyodide.docstring", "_pyodide.jsbind"),
    *("pyodide.code", "pyodide.ffi", "pyodide._package_loader"),
)
"""What Pyodide imports from C and JavaScript."""

_CODECS = (
    *("ascii", "cp437", "cp1252", "latin_1", "raw_unicode_escape", "unicode_escape", "utf_8_sig"),
    *("utf_16", "utf_16_be", "utf_16_le", "utf_32", "utf_32_be", "utf_32_le"),
)
_UNSEEN = {
    "encodings": tuple(f"encodings.{codec}" for codec in _CODECS),
    "datetime": ("_strptime",),
    "decimal": ("numbers",),
    "pickle": ("_compat_pickle",),
    "sysconfig": ("_sysconfigdata__emscripten_wasm32-emscripten",),
    "time": ("_strptime",),
}
"""Imports that no statement shows: made from C, or by a computed name."""

_TOOLS = frozenset(
    {
        *("_pyrepl", "argparse", "asyncio", "doctest", "getopt", "importlib.metadata", "importlib.readers"),
        *("importlib.resources", "logging", "multiprocessing", "optparse", "pdb", "py_compile", "pydoc"),
        *("rlcompleter", "shutil", "socket", "ssl", "subprocess", "tarfile", "tempfile", "tracemalloc", "unittest"),
        *("urllib.request", "webbrowser"),
    }
)
"""The library's own functions import these only for prompts, self-tests, files, processes and the network."""

_STAND_INS = {
    # Nothing made during the start is garbage. The worker turns collection back on.
    "sitecustomize.py": b"import gc\ngc.disable()",
    # A pure function needs no event loop and no package installer.
    "pyodide/__init__.py": b"",
    "pyodide/_package_loader.py": b"SITE_PACKAGES = DSO_DIR = object()\ndef init_loaded_packages(): pass",
}
_PUT_OFF = ("_colorize", "codeop", "ipaddress", "tokenize")
"""Imported during the start, but not used by it. Each is loaded when one of its names is first asked for."""
_FORWARDER = "def __getattr__(name):\n import {0}_in_full\n return getattr({0}_in_full, name)"
_NO_ASYNCIO = {"asyncio/__init__.py": b"get_event_loop = InvalidStateError = None"}
_LATE_METHODS = b"""
class _LateBuilder(_FuncBuilder):
    def add_fns_to_class(self, cls):
        for index, (name, source) in enumerate(zip(self.names, self.src)):
            if name != "__init__" and name not in cls.__dict__:
                setattr(cls, name, self.compiled_when_called(cls, name, source))
                self.names[index] = self.src[index] = None
        self.names, self.src = list(filter(None, self.names)), list(filter(None, self.src))
        if self.names:
            super().add_fns_to_class(cls)

    def compiled_when_called(self, cls, name, source):
        compiled = None

        def method(*arguments):
            nonlocal compiled
            if compiled is None:
                made = {}
                exec(f"def make({','.join(self.locals)}):\\n{source}\\n return {name}", self.globals, made)
                compiled = made["make"](**self.locals)
                if cls.__dict__.get(name) is method:
                    setattr(cls, name, compiled)
            return compiled(*arguments)

        return method

_FuncBuilder = _LateBuilder
"""
"""A dataclass compiles up to six methods, and uses few. With this, all but `__init__` wait for their first call."""


def library_imports(stock: Path, program: Mapping[str, bytes]) -> list[str]:
    """The modules of the library that a program names."""
    with zipfile.ZipFile(stock) as archive:
        paths = set(archive.namelist())
    names = {name for path, source in program.items() for one in _imports(path, source) for name in _names(one)}
    return sorted(name for name in names if name in _UNSEEN or not paths.isdisjoint(_paths(name)))


def cut_library(stock: Path, wanted: Collection[str]) -> dict[str, bytes]:
    """The source of every module that Pyodide's start or the `wanted` modules can import, by path."""
    with zipfile.ZipFile(stock) as archive:
        sources = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    sources |= _STAND_INS
    sources["dataclasses.py"] += _LATE_METHODS
    for name in set(_PUT_OFF).difference(wanted):
        sources |= {f"{name}_in_full.py": sources[f"{name}.py"], f"{name}.py": _FORWARDER.format(name).encode()}
    needed = _reach(sources, wanted)
    if _NO_ASYNCIO.keys().isdisjoint(needed):
        sources |= _NO_ASYNCIO
    return {path: sources[path] for path in sorted(needed | _reach(sources, _START))}


def _reach(sources: Mapping[str, bytes], names: Iterable[str]) -> set[str]:
    paths: set[str] = set()
    seen: set[str] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        if not name or name in seen:
            continue
        seen.add(name)
        waiting += [name.rpartition(".")[0], *_UNSEEN.get(name, ())]
        for path in sources.keys() & _paths(name):
            paths.add(path)
            for one in _imports(path, sources[path]):
                tool = _tool(one.module)
                if not one.deferred or not tool or tool == _tool(name):
                    waiting += _names(one)
    return paths


def _tool(name: str) -> str:
    return next((tool for tool in _TOOLS if f"{name}.".startswith(f"{tool}.")), "")


def _paths(name: str) -> set[str]:
    stem = name.replace(".", "/")
    return {f"{stem}.py", f"{stem}/__init__.py"}


def _imports(path: str, source: bytes) -> list[Import]:
    return imports_in(source.decode("utf-8-sig", "replace"), ".".join(PurePosixPath(path).parts[:-1]))


def _names(one: Import) -> Iterator[str]:
    yield one.module
    yield from (f"{one.module}.{member}" for member in one.members)
