"""Compiles Python ahead of time, because compiling in the browser is most of Pyodide's start."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tableside.kit.errors import TablesideError
from tableside.publish.cache import remembered
from tableside.publish.runtime.pyodide import BYTECODE_MAGIC, PYODIDE, PYTHON

_HERE = Path(__file__).parent
_OLDEST_NODE = 18
_HEADER = BYTECODE_MAGIC + bytes(12)
"""With no source date in it, the same source gives the same bytes, so readers do not download it again."""
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONNODEBUGRANGES": "1"}
"""The second leaves out the columns that a traceback underlines, which no reader sees. Line numbers stay."""


@dataclass(frozen=True)
class Compiler:
    name: str
    command: tuple[str, ...]
    """Given a zip's path, this replaces each `.py` file in it with a `.pyc`."""

    def compile(self, sources: Mapping[str, bytes], docstrings: bool) -> dict[str, bytes]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "modules.zip")
            with zipfile.ZipFile(path, "w") as archive:
                for name, source in sources.items():
                    archive.writestr(name, source)
            settings = _SETTINGS | {"PYTHONOPTIMIZE": "" if docstrings else "2"}
            self._run([*self._options(Path(folder)), str(path)], settings)
            with zipfile.ZipFile(path) as archive:
                return {f"{name}c": _HEADER + archive.read(f"{name}c")[len(_HEADER) :] for name in sources}

    def _options(self, folder: Path) -> list[str]:
        """What goes before the zip's path. Any files that it names are written in `folder`."""
        return []

    def _run(self, arguments: list[str], settings: dict[str, str]) -> None:
        done = subprocess.run(
            [*self.command, *arguments], env=os.environ | settings, capture_output=True, errors="replace"
        )
        if done.returncode:
            cause = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-6:])
            raise TablesideError(f"{self.name} could not compile the Python for the browser:\n{cause}")


class _PyodideCompiler(Compiler):
    """Most of its time would go on compiling its own library as it starts, so that is done once, and remembered."""

    def _options(self, folder: Path) -> list[str]:
        library = folder / "library.zip"

        def make() -> bytes:
            self._run(["", str(library)], {})
            return library.read_bytes()

        recipe = [str(PYODIDE).encode(), (_HERE / "compile_zip.py").read_bytes()]
        library.write_bytes(remembered("compiler", recipe, make))
        return [str(library)]


def find_compiler(pyodide: Path) -> Compiler | None:
    """Bytecode must come from the browser's version of Python: this one if it is the same, else Pyodide itself."""
    same_python = sys.version_info[:2] == PYTHON and importlib.util.MAGIC_NUMBER == BYTECODE_MAGIC
    if same_python and importlib.util.find_spec("pyodide_build"):
        return Compiler("pyodide-build", (sys.executable, "-m", "pyodide_cli", "py-compile", "--compression-level=0"))
    node = shutil.which("node")
    if node and _major_version(node) >= _OLDEST_NODE:
        return _PyodideCompiler("Pyodide under Node", (node, str(_HERE / "compile.mjs"), str(pyodide)))
    return None


def _major_version(node: str) -> int:
    major = subprocess.run([node, "--version"], capture_output=True, errors="replace").stdout[1:].partition(".")[0]
    return int(major) if major.isdigit() else 0
