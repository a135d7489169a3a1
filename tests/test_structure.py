"""Imports go one way, and the generator knows no game."""

import ast
import re
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "kit": set(),
    "sources": {"kit"},
    "render": {"kit", "sources"},
    "extension": {"kit", "sources", "render"},
    "publish": {"kit", "sources", "render"},
    "checks": {"kit", "sources", "render", "publish"},
    "importers": {"kit", "sources", "render"},
    "staging": {"kit", "sources", "publish"},
    "plugin": {"kit", "sources", "extension", "publish", "checks", "staging", "preview", "menu", "tuning", "published"},
    "published": {"kit", "sources"},
    "menu": set(),
    "preview": {"publish"},
    "tuning": {"publish"},
    "commands": {
        "tuning",
        "kit",
        "sources",
        "render",
        "extension",
        "publish",
        "checks",
        "importers",
        "staging",
        "plugin",
        "preview",
        "published",
    },
    "cli": {"kit", "sources", "commands"},
    "__main__": {"cli"},
    "testing": {"kit"},
    "template": {"kit", "sources", "testing"},
}


def stages(layer, *names):
    """Each may import those before it."""
    return {f"{layer}.{name}": {f"{layer}.{earlier}" for earlier in names[:at]} for at, name in enumerate(names)}


INNER_MAY_IMPORT = {
    **stages("kit", "html", "fight"),
    **stages("sources", "rolls", "files", "tables", "pages", "entries", "code"),
    **stages(
        "importers",
        "finding",
        "workbooks",
        "editions",
        "markup",
        "dialects",
        "reading",
        "arranging",
        "drafting",
        "saving",
    ),
    "publish.offline": set(),
    "publish.runtime": set(),
    "publish.search": set(),
}
"""A package inside a layer keeps to the layer's rule, and may import only these of the packages beside it."""
KNOW_MKDOCS = {"plugin", "published", "menu", "tuning", "cli", "commands"}


@cache
def imports(package):
    """For each module of a package, the full names of what it imports."""
    found = {}
    for path in sorted((ROOT / package).rglob("*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        found[module] = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found[module].update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                found[module].update(f"{node.module}.{alias.name}" for alias in node.names)
    return found


def is_within(name, package):
    return name == package or name.startswith(f"{package}.")


def imported_by(package):
    """The full names of all that the modules of a package import."""
    modules = imports(package.partition(".")[0])
    return {name for module, names in modules.items() if is_within(module, package) for name in names}


def layers_of(names):
    return {name.split(".")[1] for name in names if name.startswith("tableside.")}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    used = imported_by(f"tableside.{layer}")
    assert used
    assert layers_of(used) <= MAY_IMPORT[layer] | {layer}


@pytest.mark.parametrize("package", INNER_MAY_IMPORT)
def test_a_package_inside_a_layer_imports_only_the_neighbours_it_may(package):
    used = imported_by(f"tableside.{package}")
    layer = package.partition(".")[0]
    neighbours = {other for other in INNER_MAY_IMPORT if is_within(other, layer) and other != package}
    reached = {other for other in neighbours if any(is_within(name, f"tableside.{other}") for name in used)}
    assert reached <= INNER_MAY_IMPORT[package]


def test_every_package_has_an_import_rule():
    assert layers_of(imports("tableside")) == set(MAY_IMPORT)
    folders = {path.parent.relative_to(ROOT / "tableside").parts for path in ROOT.glob("tableside/*/*/**/*.py")}
    assert {".".join(parts[:2]) for parts in folders if parts[0] != "template"} == set(INNER_MAY_IMPORT)
    assert imports("tableside")["tableside"] == set()


@pytest.mark.parametrize("package", ["tableside", "calculators"])
def test_no_modules_import_each_other_in_a_circle(package):
    modules = imports(package)

    def module_of(name):
        return name if name in modules else name.rpartition(".")[0]

    graph = {module: set(map(module_of, names)) & modules.keys() for module, names in modules.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(modules)  # A circle raises an error that lists it.


def test_only_the_wiring_knows_mkdocs():
    modules = imports("tableside")
    knowing = layers_of(module for module in modules if any(is_within(name, "mkdocs") for name in modules[module]))
    assert "plugin" in knowing
    assert knowing <= KNOW_MKDOCS


def test_what_runs_in_the_browser_needs_only_the_kit_and_the_standard_library():
    rulesets = {".".join(module.split(".")[:2]) for module in imports("calculators") if "." in module}
    for package in ("tableside.kit", *sorted(rulesets)):
        others = {name for name in imported_by(package) if name.partition(".")[0] not in sys.stdlib_module_names}
        assert others
        assert {name for name in others if not (is_within(name, "tableside.kit") or is_within(name, package))} == set()


def test_the_generator_names_no_ruleset(project):
    names = re.compile("|".join(project.rulesets), re.IGNORECASE)
    files = [path for path in (ROOT / "tableside").rglob("*") if path.suffix in (".py", ".js", ".css")]
    assert [path.name for path in files if names.search(path.read_text("utf-8"))] == []
