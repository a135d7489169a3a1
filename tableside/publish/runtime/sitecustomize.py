"""The first module that Pyodide runs. It has all later bytecode imported straight from the bundles.

Writing each module to Pyodide's disk, and finding it there again, takes about as long as running it. Until the last
line here, only the modules that are built into Python can be imported.
"""

import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _json import make_scanner

_HOME = __file__.rpartition("/")[0]
_BYTECODE_HEADER = 16


class _JsonSettings:
    """What the `json` package, which cannot be imported yet, would give its scanner."""

    strict = True
    object_hook = object_pairs_hook = parse_constant = None
    parse_int, parse_float = int, float


_read_json = make_scanner(_JsonSettings)  # type: ignore[arg-type]


class BundleImporter:
    def __init__(self, bundles: list[str]) -> None:
        self.bytecode: dict[str, tuple[int, int, int]] = {}
        """Each file's open bundle, and its size and start in that."""
        self.folders: set[str] = set()
        for bundle in bundles:
            descriptor = os.open(bundle, os.O_RDONLY)
            with open(descriptor, "rb", closefd=False) as file:
                index = file.readline()
            start = len(index)
            for path, size in _read_json(index.decode(), 0)[0].items():
                if path.endswith(".pyc"):
                    self.add(path, (descriptor, size - _BYTECODE_HEADER, start + _BYTECODE_HEADER))
                start += size

    def add(self, path: str, bytecode: tuple[int, int, int]) -> None:
        self.bytecode[f"{_HOME}/{path}"] = bytecode
        while (path := path.rpartition("/")[0]) and f"{_HOME}/{path}" not in self.folders:
            self.folders.add(f"{_HOME}/{path}")

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = f"{_HOME}/{name.replace('.', '/')}"
        file = next((one for one in (f"{stem}/__init__.pyc", f"{stem}.pyc") if one in self.bytecode), None)
        if not file and stem not in self.folders:
            return None
        spec = ModuleSpec(name, self if file else None, origin=file)  # type: ignore[arg-type]
        spec.has_location = bool(file)
        if file != f"{stem}.pyc":
            spec.submodule_search_locations = [stem]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind will do."""

    def exec_module(self, module: object) -> None:
        exec(marshal.loads(os.pread(*self.bytecode[vars(module)["__file__"]])), vars(module))


# Nothing made during the start is garbage. The worker turns collection back on.
gc.disable()
# It comes after the finders of built-in and frozen modules, and before the one that searches the disk.
sys.meta_path.insert(2, BundleImporter(os.environ["TABLESIDE_BUNDLES"].split(":")))
