"""Runs inside Pyodide, for compile.mjs."""

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile


def compile_zip(path: str, optimize: int) -> None:
    with ZipFile(path) as archive:
        sources = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, source in sources.items():
            code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
            archive.writestr(f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
