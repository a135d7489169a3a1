"""Each page is followed in a new site: a block with a title is a file to write, and a console block is run."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tableside.kit import distribution, fields, inputs, notation
from tableside.kit.html.result import MAX_BARS
from tableside.sources import limits, supervision, tables, tablesettings
from tableside.sources.pages import BLOCKS

MANUAL = Path(__file__).resolve().parents[2] / "docs/manual"
FENCE = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.DOTALL | re.MULTILINE)


def page(name):
    return (MANUAL / f"{name}.md").read_text("utf-8")


@pytest.mark.parametrize("name", ["index", "tables", "calculators", "commands"])
def test_the_examples_work(name, run, home, monkeypatch):
    commands = 0
    for language, file, text in FENCE.findall(page(name)):
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
            assert doctest.DocTestRunner(verbose=False).run(example).failed == 0
        for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:] if language == "console" else ():
            command, _, shown = step.partition("\n")
            program, *arguments = shlex.split(command)
            if program == "cd":
                monkeypatch.chdir(*arguments)
                continue
            ran = run(*arguments)
            assert (ran.err if ran.code else ran.out).startswith(shown), command
            assert shown or ran.code == 0, ran.err
            commands += 1
    assert commands


def test_the_stated_limits_are_the_real_ones():
    stated = {
        "tables": [
            *(limits.MAX_ROWS, limits.MAX_COLUMNS, limits.MAX_CELLS, limits.MAX_CELL_LENGTH, limits.MAX_SETTINGS_BYTES),
            *(limits.MAX_FILE_BYTES // 10**6, limits.MAX_WORKBOOK_BYTES // 10**6),
        ],
        "calculators": [
            *(notation.MAX_LENGTH, notation.MAX_NESTING, notation.MAX_DICE, notation.MAX_SIDES, fields.MAX_NUMBER),
            *(distribution.MAX_WORK, distribution.MAX_OUTCOMES, supervision.MAX_SECONDS),
            *(inputs.MAX_TEXT, inputs.MAX_LINES_TEXT, inputs.MAX_ITEMS, MAX_BARS),
        ],
    }
    for name, numbers in stated.items():
        figures = re.findall(r"(?<= )\d+(?:,\d{3})*", page(name).partition("## Limits")[2])
        assert sorted(figures) == sorted(f"{number:,}" for number in numbers)


def test_every_block_and_setting_is_described():
    words = [*(f"`/// {block} " for block in BLOCKS), *(f"`{key}`" for key in tables.SETTINGS + tablesettings.SETTINGS)]
    assert [word for word in words if word not in page("tables")] == []
