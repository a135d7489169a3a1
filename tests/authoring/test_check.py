import pytest

from tableside.sources.code import supervision

HEAD = "from typing import Annotated\nfrom tableside.kit import *\n@calculator\n"
PAGE, CODE, SETTINGS = "docs/house/more.md", "calculators/house/more.py", "tables/house/ruleset.yml"
TABLE, ROLLS = "tables/house/modifiers.csv", "tables/house/fumbles.csv"
FAULTS = [
    (PAGE, "\n/// table | house/fumble\n///", 2, 'nearest is "house/fumbles"'),
    (PAGE, "/// calculator | house.atack\n///", 1, 'nearest is "house.attack"'),
    (PAGE, "/// table | house/fumbles\n\nText", 1, "not closed"),
    (PAGE, "/// tabel | house/fumbles\n///", 1, "/// table | name"),
    (PAGE, "/// table house/fumbles\n///", 1, "/// table | name"),
    (PAGE, "/// tracker | hovel\n///", 1, "no tracker"),
    (PAGE, "# A\n[x](gone.md)", 2, "no such file"),
    (PAGE, "[x](index.md#atacking)", 1, 'nearest is "attacking"'),
    (PAGE, "[x]: #nowhere", 1, 'no heading "nowhere"'),
    (PAGE, "[x](table:house/modifiers#flank)", 1, 'nearest is "flanking"'),
    ("tables/house/new.csv", "A,B\nx,y", 1, "No page shows"),
    (TABLE, "Situation,Attack\nFog,-1\n[Mud](house#mud),-1", 3, 'no heading "mud"'),
    (TABLE, "", 1, "empty"),
    (ROLLS, "d6,Fumble\n1-2,a\n4-6,b", 3, "gap"),
    (SETTINGS, "title: A\nscreen:\n  - table:house/fumbles\n  - house/gone", 4, "no page"),
    (SETTINGS, "terms:\n  Hit: calculator:house.gone", 2, "no calculator"),
    (SETTINGS, "tables:\n  fumbles:\n    notes: ['[x](house#gone)']", 3, "no heading"),
    (SETTINGS, "tables:\n  fumbles:\n    page: screen", 3, "does not show"),
    (SETTINGS, "tables:\n  fumbles:\n    hidden: [Fumbel]", 3, 'nearest is "Fumble"'),
    (SETTINGS, "tables:\n  fumble: {grid: true}", 2, 'nearest is "fumbles"'),
    (SETTINGS, "title: A\ntitel: B", 2, 'nearest is "title"'),
    (SETTINGS, "title: A\nladder: house/fumbles", 2, "not a number"),
    (SETTINGS, "title: A\n\tshort: B", 2, "tabs"),
    ("mkdocs.yml", "site_name: A\nplugins: [tableside]\nnav:\n  - A: [index.md]\n  - B: [gone.md]", 5, "menu names"),
    (CODE, "x = 1\ndef broken(:", 2, "SyntaxError"),
    (CODE, "import not_installed", 1, "browser will not have"),
    (CODE, "def later():\n    import yaml", 2, 'browser will not have "yaml"'),
    (CODE, "def later():\n    import tkinter", 2, "browser will not have"),
    (CODE, "from tableside import sources", 1, "browser will not have"),
    (CODE, 'PAGE = "house"\ndef later():\n    return f"table:{PAGE}/fumbles#7"', 3, 'no row "7"'),
    (CODE, 'def later():\n    return "house/fumbels"', 2, 'nearest is "house/fumbles"'),
    (CODE, HEAD + "def f(n: int = 0):\n    return 1 // n", 5, "on its defaults"),
    (CODE, HEAD + "def f(n=0):\n    return n", 3, "needs a name and a type"),
    (CODE, HEAD + 'def f(on: bool = False):\n    return on and table("house/fumbles")["6"]["Gone"]', 5, "with on=true"),
    (CODE, HEAD + 'def f(n: int):\n    return table("house/fumbles")["6"]["Gone"]', 5, 'no column "Gone"'),
    (CODE, HEAD + 'def f(a: Annotated[str, Pick("house/modifiers")] = "Gone"):\n    return a', 3, 'default of "a"'),
    (CODE, HEAD + 'def f(a: Annotated[int, When("b")] = 0):\n    return a', 3, "not a field"),
    (CODE, HEAD + 'def f(n: int = 1):\n    return Total("T", [Step("S", n, f"house#{n}")])', 3, 'no heading "1"'),
]


@pytest.mark.parametrize(("file", "text", "line", "words"), FAULTS, ids=[fault[3] for fault in FAULTS])
def test_a_fault_is_reported_once_at_its_line(run, write, file, text, line, words):
    write(file, text)
    ran = run("check")
    (problem,) = ran.err.splitlines()
    assert ran.code == 1
    assert problem.startswith(f"{file}:{line}: ")
    assert words in problem


def test_one_run_reports_everything_and_writes_nothing(run, write, home):
    faults = {file: text for file, text, *_ in FAULTS} | {PAGE: "[x](gone.md)"}
    for file, text in faults.items():
        write(file, text)
    before = set(home.rglob("*"))
    assert {line.partition(":")[0] for line in run("check").err.splitlines()} == faults.keys()
    assert set(home.rglob("*")) == before


def test_what_only_looks_wrong_passes(run, write):
    write("docs/house/café.md", "# Café {#own}\n")
    write(
        PAGE,
        "```\n/// table | gone\n[x](gone.md)\n```\n`[x](gone.md)`\n<!--\n[x](gone.md)\n-->\n"
        "[a](https://example.com/a.md) [b](caf%C3%A9.md#own) [c](../index.md) [d](index.md#table-house-fumbles--6)\n"
        "[^1]: note.md\n\n/// tab | One\n///\n",
    )
    write(
        CODE,
        "import statistics\nfrom typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import numpy\n"
        + HEAD
        + 'def f(n: int):\n    print("debug")\n    return table("house/" + "fumbles").roll(n - 1)["fumble"]',
    )
    ran = run("check")
    assert (ran.code, ran.out) == (0, "No problems in 6 pages, 3 tables and 2 calculators.\n")


@pytest.mark.parametrize("code", ["while True:\n    len('')", HEAD + "def f():\n    while True:\n        len('')"])
def test_an_endless_loop_is_stopped(run, write, monkeypatch, code):
    monkeypatch.setattr(supervision, "MAX_SECONDS", 1)
    write(CODE, code)
    assert "loop that never ends" in run("check").err


def test_the_bundled_rulesets_pass(run, request):
    assert run("check", "-f", request.config.rootpath / "mkdocs.yml").err == ""


def test_a_page_in_another_encoding_is_named(run, home):
    (home / PAGE).write_bytes("# Swords\nÉpée".encode("cp1252"))
    assert run("check").err.startswith(f"{PAGE}:2: This page is not UTF-8")
