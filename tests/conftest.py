import gc
import os
import shutil
from dataclasses import replace
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from tableside.commands import requirement
from tableside.sources import load_project

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """Each worker, with its browser, keeps to cores of its own. Their many messages cost more across cores."""
    worker = os.environ.get("PYTEST_XDIST_WORKER")
    if worker and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        place, workers = int(worker.removeprefix("gw")), int(os.environ["PYTEST_XDIST_WORKER_COUNT"])
        os.sched_setaffinity(0, cores[place % len(cores) :: workers])


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Long tests go together, so that the workers share them out evenly once the short ones are done."""

    def is_short(item):
        return not (item.path.is_relative_to(ROOT / "tests/browser") or item.get_closest_marker("slow"))

    items.sort(key=is_short)


def pytest_collection_finish():
    """Python's collector would go through all the tests and modules again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """`made_once(name, make)` gives a folder that `make(folder)` has filled, once for all the workers.

    Tests only read such a folder. One that needs to change it works on a copy.
    """
    parent = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        parent = parent.parent

    def folder_for(name, make):
        folder, finished = parent / f"shared-{name}", parent / f"shared-{name}.finished"
        with FileLock(parent / f"shared-{name}.lock"):
            if not finished.exists():
                shutil.rmtree(folder, ignore_errors=True)  # Another worker may have failed halfway.
                folder.mkdir()
                make(folder)
                finished.touch()
        return folder

    return folder_for


@pytest.fixture(scope="session", autouse=True)
def one_wheel_for_all_new_sites():
    """Packing Tableside's copy of itself is nearly all the work of `tableside new`, and gives the same each time."""
    pack = requirement._wheel
    wheel = cache(lambda: pack(distribution("tableside")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(requirement, "_wheel", lambda _: wheel())
        yield


@pytest.fixture(scope="session")
def project():
    """The five bundled rulesets."""
    loaded = load_project(ROOT)
    assert loaded.problems == []
    return loaded


@pytest.fixture
def calc(project):
    """`calc(id, **inputs)` gives a calculator's values, as `tableside calc --json` prints them."""
    return lambda id, /, **inputs: project.run(id, **inputs)["values"]


@pytest.fixture(scope="session")
def shared():
    """The folder of outside cases beside the checkout. Tests that read it skip without it."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("no folder of outside cases beside the checkout")
    return folder


@pytest.fixture
def with_choice(project):
    """`with_choice("fudge/tied-attack", "hits")` is the project as if that ruling's Choice cell had been edited."""

    def edited(ruling, choice):
        ruleset, _, key = ruling.partition("/")
        source = project.source(f"{ruleset}/rulings")
        row = source.table[key]
        assert choice in row["Options"].split(" / ")
        cells = [list(cells) for cells in source.table.cells]
        cells[row.index][source.table.position("Choice")] = choice
        table = replace(source.table, cells=tuple(map(tuple, cells)))
        return replace(project, tables=project.tables | {table.id: replace(source, table=table)})

    return edited
