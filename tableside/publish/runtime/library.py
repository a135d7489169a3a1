"""Cuts Pyodide's standard library down to what a program can reach."""

import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath

from tableside.publish.runtime.shortcuts import NO_ASYNCIO, with_shortcuts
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
    sources = with_shortcuts(sources, wanted)
    needed = _reach(sources, wanted)
    if NO_ASYNCIO.keys().isdisjoint(needed):
        sources |= NO_ASYNCIO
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


@lru_cache(maxsize=1000)
def _imports(path: str, source: bytes) -> list[Import]:
    return imports_in(source.decode("utf-8-sig", "replace"), ".".join(PurePosixPath(path).parts[:-1]))


def _names(one: Import) -> Iterator[str]:
    yield one.module
    yield from (f"{one.module}.{member}" for member in one.members)
