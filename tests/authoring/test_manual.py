"""Each page is followed in a new site: a block with a title is a file to write, and a console block is run."""

import doctest
import re
import shlex
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tableside.sources.pages.blocks import BLOCKS
from tableside.sources.tables import folder, settings

ROOT = Path(__file__).resolve().parents[2]
MANUAL = ROOT / "docs/manual"
PAGES = sorted(path.stem for path in MANUAL.glob("*.md"))
FENCE = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.DOTALL | re.MULTILINE)


def page(name):
    return (MANUAL / f"{name}.md").read_text("utf-8")


def pages_with_examples():
    """A page that builds a site is slow, and on its first run downloads Pyodide."""
    for name in PAGES:
        if re.search("```(console|pycon)", page(name)):
            builds = re.search(r"^\$ tableside (build|pack)", page(name), re.MULTILINE)
            yield pytest.param(name, marks=[pytest.mark.slow] if builds else [])


@pytest.mark.parametrize("name", list(pages_with_examples()))
def test_the_examples_work(name, run, home, monkeypatch):
    commands = 0
    for language, file, text in FENCE.findall(page(name)):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, "utf-8")
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, {}, name, None, 0)
            assert doctest.DocTestRunner(verbose=False).run(example).failed == 0
            commands += 1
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


def limit_rows():
    """The rows of every page's table of limits, as (what, at most)."""
    for name in PAGES:
        section = page(name).partition("## Limits\n")[2].partition("\n## ")[0]
        for what, stated in re.findall(r"^\| (.+?) \| (.*\d.*) \|$", section, re.MULTILINE):
            yield pytest.param(stated, id=f"{name}: {what}")


def constant(name):
    """`sources.files.limits.MAX_ROWS` in Python, or `web/js/roll.js:MAX_DEPTH` in a script."""
    file, _, variable = name.rpartition(":")
    if not file:
        return resolve_name(f"tableside.{name}")
    return int(re.search(rf"const {variable} = ([\d_]+);", (ROOT / "tableside" / file).read_text("utf-8"))[1])


@pytest.mark.parametrize("stated", list(limit_rows()))
def test_a_stated_limit_is_the_real_one(stated):
    """A row names each figure's constant: `| Rows | 200,000 <!-- sources.files.limits.MAX_ROWS --> |`."""
    words, _, names = stated.removesuffix("-->").partition("<!--")
    figures = re.findall(r"\b(\d+(?:,\d{3})*)( MB)?", re.sub("`.*?`", "", words))
    numbers = [int(digits.replace(",", "")) * (10**6 if unit else 1) for digits, unit in figures]
    assert numbers == [constant(name) for name in names.split()]


def test_every_block_and_setting_is_described():
    manual = "".join(map(page, PAGES))
    words = [*(f"`/// {block} " for block in BLOCKS), *(f"`{key}`" for key in folder.SETTINGS + settings.SETTINGS)]
    assert [word for word in words if word not in manual] == []
