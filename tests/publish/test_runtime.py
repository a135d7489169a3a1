"""The Python that a site ships: what is cut, how it is compiled, and what an edit leaves alone."""

import gzip
import json
import logging
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tableside.kit.errors import TablesideError
from tableside.publish import publish, runtime
from tableside.publish.runtime.bytecode import Compiler, find_compiler
from tableside.publish.runtime.library import cut_library, library_imports
from tableside.publish.runtime.pyodide import BYTECODE_MAGIC, pyodide_folder
from tableside.publish.site import Settings, survey
from tableside.sources import load_project
from tableside.sources.code.imports import NOT_IN_BROWSER, Import, imports_in
from tests.browser.offline.reading import SAMPLE

USES_DATACLASSES = """
import dataclasses, inspect, late

def behaviour(module, slots):
    @module.dataclass(frozen=True, order=True, slots=slots)
    class Die:
        sides: int
        name: str = module.field(default="d", compare=False)

    @module.dataclass(slots=slots)
    class Pool:
        dice: list
        def __repr__(self):
            return "a pool"

    class Loaded(Die):
        pass

    @module.dataclass(slots=slots)
    class Bag:
        size: int = 3

    @module.dataclass(slots=slots)
    class Parent:
        age: int

    class Child(Parent):
        def __init__(self, age):
            super().__init__(age + 1)

    def tried(action):
        try:
            return action()
        except (AttributeError, TypeError) as error:
            return str(error)

    six = Die(6)
    actions = [
        lambda: repr(Loaded(4)), lambda: six == Die(6, "e"), lambda: six != Loaded(6), lambda: Die(4) < six,
        lambda: hash(six), lambda: setattr(six, "sides", 8), lambda: delattr(six, "name"), lambda: repr(Pool([])),
        lambda: repr(module.replace(six, sides=8)), lambda: hash(Pool([])), lambda: Pool([six]) == Pool([Die(6)]),
        lambda: str(inspect.signature(Bag)), lambda: repr(Child(2)), lambda: Die(), lambda: Die.__init__.__qualname__,
    ]
    return [tried(action) for action in actions * 2]

for slots in (False, True):
    assert behaviour(late, slots) == behaviour(dataclasses, slots), behaviour(late, slots)
print("as usual")
"""


@pytest.fixture(scope="module")
def stock():
    return pyodide_folder() / "python_stdlib.zip"


def written(project, folder):
    runtime.write_runtime(survey(folder, load_project(project), Settings("House")))
    return {path.name: path.read_bytes() for path in folder.glob("assets/tableside/python/*")}


def paths_in(bundle):
    return set(json.loads(gzip.decompress(bundle).partition(b"\n")[0]))


def test_imports_are_found_wherever_they_can_run():
    source = (
        "import os.path, re\nfrom ..common import roll\n"
        "if TYPE_CHECKING:\n    import numpy\nelse:\n    import math\n"
        "def f():\n    from decimal import Decimal\n    return importlib.import_module('heapq')\n"
        "if __name__ == '__main__':\n    import doctest\n"
    )
    assert imports_in(source, "calculators.house") == [
        Import("os.path", 1),
        Import("re", 1),
        Import("calculators.common", 2, ("roll",)),
        Import("math", 6),
        Import("decimal", 8, ("Decimal",), deferred=True),
        Import("heapq", 9, deferred=True),
    ]


def test_imports_are_found_in_syntax_newer_than_this_python():
    source = 'from a import (b,\n    c)\n"""\nimport this and that\n"""\ndef f[T] ?:\n    import d  # late\n'
    assert imports_in(source) == [Import("a", 1, ("b", "c")), Import("d", 7, deferred=True)]


@pytest.mark.slow
def test_what_is_listed_as_not_in_the_browser_is_not_in_its_library(stock):
    with zipfile.ZipFile(stock) as archive:
        assert NOT_IN_BROWSER.isdisjoint(Path(Path(name).parts[0]).stem for name in archive.namelist())


@pytest.mark.slow
def test_the_cut_follows_the_authors_imports_and_leaves_the_rest(stock):
    program = {"calculators/a.py": b"def f():\n    from xml.dom import minidom\n    import asyncio, math"}
    assert library_imports(stock, program) == ["asyncio", "xml.dom", "xml.dom.minidom"]
    wider, bare = cut_library(stock, library_imports(stock, program)), cut_library(stock, [])
    assert {"xml/__init__.py", "xml/dom/expatbuilder.py", "asyncio/tasks.py"} <= wider.keys() - bare.keys()
    assert b"import" in wider["asyncio/__init__.py"]
    assert not {"unittest/__init__.py", "sqlite3/__init__.py", "pydoc.py"} & wider.keys()


@pytest.mark.slow
def test_this_hosts_compiler_gives_the_same_bytecode_each_time(stock):
    compiler = find_compiler(stock.parent)
    assert compiler.name == ("pyodide-build" if sys.version_info[:2] == (3, 14) else "Pyodide under Node")
    sources = {"a/b.py": b'"Words for the form."\nSIDES = 4 in {4, 6, "percentile"}'}
    compiled = compiler.compile(sources, docstrings=True)
    assert compiled["a/b.pyc"].startswith(BYTECODE_MAGIC)
    assert b"Words for the form" in compiled["a/b.pyc"]
    assert compiler.compile(sources, docstrings=True) == compiled
    assert b"Words for the form" not in compiler.compile(sources, docstrings=False)["a/b.pyc"]
    with pytest.raises(TablesideError, match=r"(?s)could not compile.*SyntaxError"):
        compiler.compile({"bad.py": b"def"}, docstrings=True)


@pytest.mark.slow
def test_an_edited_cell_compiles_nothing_and_changes_only_the_tables(tmp_path, monkeypatch):
    project = shutil.copytree(SAMPLE, tmp_path / "project")
    before = written(project, tmp_path / "before")
    assert {"statistics.pyc", "_strptime.pyc"} <= paths_in(before["library.bin"])
    (project / "tables/house/shields.csv").write_text("Shield,Bonus\nBuckler,+2\nTower,+3\n")
    monkeypatch.delattr(Compiler, "compile")
    after = written(project, tmp_path / "after")
    assert [name for name in before if before[name] != after[name]] == ["tables.bin"]


def test_an_edited_calculator_is_compiled_without_the_kit(tmp_path, monkeypatch):
    asked = []

    def compile_files(_, sources, docstrings):
        asked.append(list(sources))
        return {f"{path}c": source.upper() for path, source in sources.items()}

    monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path))
    monkeypatch.setattr(Compiler, "compile", compile_files)
    for own in (b"one", b"two"):
        made = runtime._program({"tableside/a.py": b"kit\n", "calculators/b.py": own}, Compiler("test", ()))
    assert asked == [["tableside/a.py", "calculators/b.py"], ["calculators/b.py"]]
    assert gzip.decompress(made) == b'{"tableside/a.pyc": 4, "calculators/b.pyc": 3}\nKIT\nTWO'


@pytest.mark.slow
def test_with_no_compiler_source_is_shipped_and_one_line_says_so(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(runtime, "find_compiler", lambda _: None)
    monkeypatch.setattr(runtime.log, "handlers", [caplog.handler])
    monkeypatch.setattr(runtime.log, "propagate", False)
    with caplog.at_level(logging.INFO, runtime.log.name):
        files = written(SAMPLE, tmp_path)
    assert "os.py" in paths_in(files["library.bin"])
    assert "calculators/house/rules.py" in paths_in(files["code.bin"])
    assert ["ships as source" in message for message in caplog.messages] == [True]


def test_a_site_with_no_calculators_ships_no_python(tmp_path):
    project = shutil.copytree(SAMPLE, tmp_path / "project", ignore=shutil.ignore_patterns("calculators"))
    publish(tmp_path / "site", load_project(project), Settings("House"))
    assert (tmp_path / "site/assets/tableside/js/main.js").is_file()
    assert not (tmp_path / "site/assets/tableside/python").exists()


@pytest.mark.slow
def test_dataclasses_behave_as_usual_when_their_methods_are_compiled_late(stock, tmp_path):
    (tmp_path / "late.py").write_bytes(cut_library(stock, ["dataclasses"])["dataclasses.py"])
    (tmp_path / "uses.py").write_text(USES_DATACLASSES)
    script = """const [folder, here] = process.argv.slice(1);
        const python = await (await import(`${folder}/pyodide.mjs`)).loadPyodide();
        python.mountNodeFS("/here", here);
        python.runPython("import sys; sys.path.append('/here'); import uses");"""
    command = [
        "node",
        "--no-wasm-dynamic-tiering",
        "--no-wasm-tier-up",
        "--input-type=module",
        "-e",
        script,
        stock.parent,
        tmp_path,
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == "as usual\n", done.stderr[-1000:]
