"""Changes to the pinned Pyodide's library that spare its start the work that no calculator needs."""

from collections.abc import Collection, Mapping
from pathlib import Path

NO_ASYNCIO = {"asyncio/__init__.py": b"get_event_loop = InvalidStateError = None"}

_RUNNING_CODE = b"""
from importlib import import_module as pyimport_impl

def eval_code(source, names=None):
    statements, _, expression = source.rpartition(";")
    names = {} if names is None else names
    exec(statements, names)
    return eval(expression, names)
"""
"""Enough for the few lines that Pyodide itself runs as it starts, such as `import importlib; importlib`."""
_STAND_INS = {
    "sitecustomize.py": Path(__file__).with_name("sitecustomize.py").read_bytes(),
    # A pure function needs no event loop, no package installer, no console and no help on JavaScript's objects.
    "_pyodide/__init__.py": b"from . import _base, _importhook\ndef set_excepthook(): pass",
    "_pyodide/_base.py": _RUNNING_CODE,
    "pyodide/code.py": b"",
    "pyodide/__init__.py": b"",
    "pyodide/_package_loader.py": b"SITE_PACKAGES = DSO_DIR = object()\ndef init_loaded_packages(): pass",
    "_pyodide/docstring.py": b"def get_cmeth_docstring(function): return ''",
}
_PUT_OFF = ("ipaddress", "tokenize", "traceback")
"""Imported during the start, but not used by it. Each is loaded when one of its names is first asked for."""
_FORWARDER = """
def __getattr__(name):
    import {0}_in_full
    return getattr({0}_in_full, name)
"""
_LATE_METHODS = b"""
class _LateMethod:
    def __init__(self, builder, cls, name, source):
        self.builder, self.cls, self.name, self.source = builder, cls, name, source
        self.method = None

    def __set_name__(self, cls, name):
        self.cls = cls  # With slots, the class is made again.

    def __get__(self, instance, owner=None):
        if self.method is None:
            builder = _EagerBuilder(self.builder.globals)
            builder.locals, builder.method_annotations = self.builder.locals, self.builder.method_annotations
            builder.names, builder.src, builder.unconditional_adds = [self.name], [self.source], {self.name: True}
            present = self.cls.__dict__[self.name]
            builder.add_fns_to_class(self.cls)
            self.method = self.cls.__dict__[self.name]
            if present is not self:
                setattr(self.cls, self.name, present)
        return self.method.__get__(instance, owner)

class _LateBuilder(_FuncBuilder):
    def add_fns_to_class(self, cls):
        for index, (name, source) in enumerate(zip(self.names, self.src)):
            if name not in cls.__dict__ or name in self.unconditional_adds:
                setattr(cls, name, _LateMethod(self, cls, name, source))
                self.names[index] = self.src[index] = None
        self.names, self.src = list(filter(None, self.names)), list(filter(None, self.src))
        if self.names:
            super().add_fns_to_class(cls)
        cls.__doc__ = cls.__doc__ or cls.__name__

_EagerBuilder, _FuncBuilder = _FuncBuilder, _LateBuilder
"""
"""A dataclass compiles up to seven methods, and uses few. With this, each waits until it is first looked up.

A class with no docstring gets its bare name for one, since its signature would need `__init__`.
"""


def with_shortcuts(stock: Mapping[str, bytes], wanted: Collection[str]) -> dict[str, bytes]:
    """`wanted` are the modules that the program itself names."""
    sources = {**stock, **_STAND_INS}
    sources["dataclasses.py"] += _LATE_METHODS
    for name in set(_PUT_OFF).difference(wanted):
        sources |= {f"{name}_in_full.py": sources[f"{name}.py"], f"{name}.py": _FORWARDER.format(name).encode()}
    return sources
