"""A project's own Python modules, kept apart from those of any other project in the same process."""

import importlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

PACKAGE = "calculators"


class Modules:
    """The package `calculators` as one folder holds it.

    Authors import their code by that name, so Python must find it in `sys.modules`. It is there only inside
    `importable`, which puts back whatever it displaced.
    """

    def __init__(self, folder: Path) -> None:
        self._package = ModuleType(PACKAGE)
        self._package.__path__ = [str(folder)]
        self._loaded = {PACKAGE: self._package}
        self._names = {PACKAGE}
        """Every module of the package that Python has asked for, so that leaving need not search `sys.modules`."""
        importlib.invalidate_caches()

    @contextmanager
    def importable(self) -> Iterator[None]:
        if sys.modules.get(PACKAGE) is self._package:
            yield
            return
        displaced = _take_out(_package_names())
        sys.modules.update(self._loaded)
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self._loaded = _take_out(self._names)
            sys.modules.update(displaced)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        """Python's import system calls this."""
        if not name.startswith(f"{PACKAGE}."):
            return None
        self._names.add(name)
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _AlwaysFromSource(name, spec.loader.path)
        return spec


class _AlwaysFromSource(SourceFileLoader):
    """Cached bytecode is trusted by size and whole second, so it can hide a quick edit. This reads and writes none."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def _package_names() -> list[str]:
    """The modules of whichever `calculators` package is imported now."""
    if PACKAGE not in sys.modules:
        return []
    return [name for name in list(sys.modules) if name.partition(".")[0] == PACKAGE]


def _take_out(names: Iterable[str]) -> dict[str, ModuleType]:
    return {name: module for name in names if (module := sys.modules.pop(name, None))}
