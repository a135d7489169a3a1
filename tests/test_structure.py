"""Imports go one way, and the generator knows no game."""

import ast
import re
import sys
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
    "plugin": {"kit", "sources", "extension", "publish", "checks", "staging", "preview", "menu", "tuning"},
    "menu": set(),
    "preview": {"publish"},
    "tuning": {"publish"},
    "commands": {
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
    },
    "cli": {"kit", "sources", "commands"},
    "__main__": {"cli"},
    "template": {"kit", "sources"},
}
KNOW_MKDOCS = {"plugin", "menu", "cli", "commands"}


def imports(folder):
    """Each (file, imported module) under a folder."""
    for path in sorted(folder.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)


def layer(path):
    return path.relative_to(ROOT / "tableside").parts[0].removesuffix(".py")


@pytest.mark.parametrize("name", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(name):
    used = {module for path, module in imports(ROOT / "tableside") if layer(path) == name}
    assert used
    assert {module.split(".")[1] for module in used if module.startswith("tableside.")} <= MAY_IMPORT[name] | {name}


def test_every_part_has_an_import_rule():
    assert {layer(path) for path, _ in imports(ROOT / "tableside")} == set(MAY_IMPORT)


def test_only_the_wiring_knows_mkdocs():
    knowing = {layer(path) for path, module in imports(ROOT / "tableside") if module.startswith("mkdocs.")}
    assert "plugin" in knowing
    assert knowing <= KNOW_MKDOCS


@pytest.mark.parametrize("folder", ["tableside/kit", "calculators"])
def test_what_runs_in_the_browser_needs_only_the_kit_and_the_standard_library(folder):
    for path, module in imports(ROOT / folder):
        own = ".".join(path.relative_to(ROOT).parts[:2])
        assert module.partition(".")[0] in sys.stdlib_module_names or module.startswith(("tableside.kit", own)), path


def test_the_generator_names_no_ruleset(project):
    names = re.compile("|".join(project.rulesets), re.IGNORECASE)
    files = [path for path in (ROOT / "tableside").rglob("*") if path.suffix in (".py", ".js", ".css")]
    assert [path.name for path in files if names.search(path.read_text("utf-8"))] == []
