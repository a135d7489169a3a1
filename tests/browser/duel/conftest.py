"""A small site whose calculators use every kind of field, served and packed."""

import json
from pathlib import Path

import pytest

from tableside.sources import load_project

SAMPLE = Path(__file__).parents[2] / "form_sample"
SHEETS = {"Ann": {"skill": "4", "parry": "1", "shield": "1"}, "Bob": {"skill": "2", "block": "3", "shield": "2"}}


@pytest.fixture(scope="session")
def duel_project():
    return load_project(SAMPLE)


@pytest.fixture
def duels(request, page, serve_once, build_once, pack_once):
    """`duels("striking")` is a page's address, on a site where SHEETS are saved. It is served, unless "packed"."""
    packed = getattr(request, "param", "") == "packed"
    root = pack_once(SAMPLE) if packed else serve_once(build_once(SAMPLE))

    def address(name):
        if packed:
            return f"{root}duel/{name}.html"
        return f"{root}duel/" if name == "index" else f"{root}duel/{name}/"

    characters = [{"id": name, "ruleset": "duel", "name": name, "fields": fields} for name, fields in SHEETS.items()]
    page.goto(address("index"))
    page.evaluate(
        "([root, text]) => localStorage.setItem(`tableside:${new URL(root).pathname}:characters`, text)",
        [root, json.dumps({"format": 1, "data": characters})],
    )
    return address
