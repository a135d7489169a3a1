"""Worked examples: each can be read, runs, and quotes only figures that its calculator gives."""

from collections.abc import Iterator
from typing import Any

import yaml

from tableside.kit.errors import TablesideError
from tableside.sources import Project
from tableside.sources.code.supervision import supervised
from tableside.sources.pages.blocks import Page
from tableside.sources.pages.examples import (
    PLACEHOLDER,
    WrittenExample,
    names_calculator,
    run_example,
    written_examples,
)
from tableside.sources.problems import Problem

_OPTIONS = ("title", "inputs", "attrs", "type")


def check_examples(project: Project, page: Page) -> Iterator[Problem]:
    for written in written_examples(page):
        try:
            yield from _check(project, page, written)
        except TablesideError as error:
            yield Problem.from_error(page.file, written.line, error)


def _check(project: Project, page: Page, written: WrittenExample) -> Iterator[Problem]:
    options = _options(written)
    if not written.closed:
        raise TablesideError('This example is not closed. Put "///" on the line after its text.')
    if "inputs" not in options and not names_calculator(project, written.argument):
        return
    try:
        with supervised():
            example = run_example(project, written.argument, options.get("inputs") or {})
    except TablesideError:
        raise
    except Exception as error:
        raise TablesideError(f"{written.argument} fails on this example. {type(error).__name__}: {error}") from None
    for number, line in [(written.line, str(options.get("title", ""))), *written.body]:
        for name in PLACEHOLDER.findall(line):
            try:
                example.figure(name)
            except TablesideError as error:
                yield Problem(page.file, number, str(error))


def _options(written: WrittenExample) -> dict[str, Any]:
    try:
        options = yaml.safe_load(written.options) or {}
    except yaml.YAMLError as error:
        cause = getattr(error, "problem", error)
        raise TablesideError(
            f"The settings of this example are not YAML: {cause}. Put quotes around text with a colon or a brace."
        ) from None
    if not isinstance(options, dict) or not set(options) <= set(_OPTIONS):
        raise TablesideError('An example takes only "title:" and "inputs:" on its indented lines.')
    if not isinstance(options.get("inputs") or {}, dict):
        raise TablesideError('Write the inputs of this example like "inputs: {skill: 3, roll: 12}".')
    return options
