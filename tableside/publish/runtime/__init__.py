"""Puts Pyodide and the project's program into the site.

The library, the code and the tables are three downloads, so that an edit to one leaves the others as readers have them.
"""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path

from tableside.publish.cache import recall, remember, remembered
from tableside.publish.program import data_files, source_files
from tableside.publish.runtime.bundle import bundle, unbundle
from tableside.publish.runtime.bytecode import Compiler, find_compiler
from tableside.publish.runtime.library import cut_library, library_imports
from tableside.publish.runtime.licences import notice
from tableside.publish.runtime.pyodide import pyodide_folder
from tableside.publish.site import Site
from tableside.sources.code import imports

log = logging.getLogger("mkdocs.plugins.tableside")

# Many servers give `.mjs` a type that browsers refuse to run.
_COPIED = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js", "pyodide.asm.wasm": "pyodide.asm.wasm"}


def write_runtime(site: Site) -> None:
    pyodide = pyodide_folder(site.settings.pyodide)
    compiler = find_compiler(pyodide)
    if not compiler:
        log.info("Found neither Python 3.14 nor Node, so Python ships as source and calculators start more slowly.")
    for stock, name in _COPIED.items():
        site.copy(f"python/{name}", pyodide / stock)
    site.write("python/NOTICE.txt", notice(site.settings.pyodide))
    code = source_files(site.project)
    site.write("python/library.bin", _library(pyodide / "python_stdlib.zip", code, compiler))
    site.write("python/code.bin", _program(code, compiler))
    site.write("python/tables.bin", bundle(data_files(site), level=3))


def _library(stock: Path, code: Mapping[str, bytes], compiler: Compiler | None) -> bytes:
    def imports_of(part: Mapping[str, bytes]) -> list[bytes]:
        return remembered("imports", _key(part, None), lambda: " ".join(library_imports(stock, part)).encode()).split()

    def make() -> bytes:
        sources = cut_library(stock, wanted.decode().split())
        return bundle(compiler.compile(sources, docstrings=False) if compiler else sources)

    wanted = b" ".join(sorted({name for part in _kit_and_own(code) for name in imports_of(part)}))
    return remembered("library", _key({"imports": wanted}, compiler), make)


def _program(code: Mapping[str, bytes], compiler: Compiler | None) -> bytes:
    """The kit is the same for every project and every edit, so it is compiled only along with the first."""
    if not compiler:
        return bundle(code)
    kit, own = _kit_and_own(code)

    def make() -> bytes:
        if known := recall("kit", _key(kit, compiler)):
            return bundle(unbundle(known) | compiler.compile(own, docstrings=True))
        compiled = compiler.compile(code, docstrings=True)
        remember("kit", _key(kit, compiler), bundle(_kit_and_own(compiled)[0], level=1))
        return bundle(compiled)

    return remembered("bytecode", _key(code, compiler), make)


def _kit_and_own(files: Mapping[str, bytes]) -> tuple[dict[str, bytes], dict[str, bytes]]:
    kit = {path: content for path, content in files.items() if path.startswith("tableside/")}
    return kit, {path: content for path, content in files.items() if path not in kit}


def _key(files: Mapping[str, bytes], compiler: Compiler | None) -> Iterator[bytes]:
    """All that a cached result depends on, which includes the code here that makes it."""
    yield compiler.name.encode() if compiler else b""
    for path, content in files.items():
        yield from (path.encode(), content)
    for recipe in [*sorted(Path(__file__).parent.glob("*.*")), Path(imports.__file__)]:
        yield recipe.read_bytes()
