"""Worked examples: the `/// example` blocks of a page, and the figures that a calculator gives them."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from tableside.kit.errors import BadInputs, TablesideError
from tableside.kit.fields import SEPARATOR, Field
from tableside.kit.houserules import consulted_rulings
from tableside.kit.inputs import read_inputs
from tableside.kit.links import Target
from tableside.kit.report import text_of
from tableside.kit.tables import published_option, ruling_options
from tableside.kit.text import nearest
from tableside.sources.pages.blocks import Page, prose_lines
from tableside.sources.project import Project
from tableside.sources.tables.rulings import ruling_row

PLACEHOLDER = re.compile(r"\{((?:input\.)?[^\W\d]\w*)\}")
_OPENING = re.compile(r"([\s>]*)(/{3,}) *example *(?:\|(.*))?$", re.IGNORECASE)


class WrittenExample(NamedTuple):
    argument: str
    line: int
    options: str
    """The YAML under the opening line."""
    body: list[tuple[int, str]]
    closed: bool


@dataclass(frozen=True)
class Example:
    """One run of a calculator."""

    target: Target
    """The calculator, filled in."""
    figures: Mapping[str, str]
    differs: Mapping[str, list[str]]
    """For each ruling that it depends on, the options under which it would come out differently."""

    def figure(self, name: str) -> str:
        """The text that stands for `{name}`."""
        if name not in self.figures:
            raise TablesideError(f'{self.target.name} has no value or input "{name}".{nearest(name, self.figures)}')
        if not self.figures[name]:
            raise TablesideError(f'With these inputs, {self.target.name} leaves "{name}" blank.')
        return self.figures[name]


def names_calculator(project: Project, argument: str) -> bool:
    """Whether the words after `example |` are meant as a calculator. Any others are the box's title."""
    rulesets = {*project.rulesets, *(id.partition(".")[0] for id in project.code.calculators)}
    ruleset, dot, name = argument.partition(".")
    return bool(dot) and name.isidentifier() and ruleset in rulesets


def run_example(project: Project, id: str, inputs: Mapping[str, object]) -> Example:
    with project.active():
        fields = {field.name: field for field in project.calculator(id).fields}
        typed = {name: fields[name].text(value) if name in fields else str(value) for name, value in inputs.items()}
        try:
            arguments = read_inputs(list(fields.values()), typed)
            with consulted_rulings() as consulted:
                report = project.report(id, typed)
        except BadInputs as error:
            faults = " ".join(f"{name}: {message}" for name, message in error.messages.items())
            raise TablesideError(f"{id} refuses the inputs of this example. {faults}") from None
        differs = {one: found for one in consulted if (found := _options_that_differ(project, id, typed, one))}
        given = {name: _input_text(fields[name], value) for name, value in arguments.items() if name in fields}
    values = {value["name"]: value["percent"] or value["text"] for value in report["shown"]}
    figures = {
        "answer": report["answer"],
        **given,
        **{name: text or given.get(name, "") for name, text in values.items()},
        **{f"input.{name}": text for name, text in given.items()},
    }
    # As the form writes them, so that the link selects the same options.
    filled = tuple((name, fields[name].text(arguments[name])) for name in typed if name in fields)
    return Example(Target("calculator", id, inputs=filled), figures, differs)


def _options_that_differ(project: Project, id: str, typed: Mapping[str, str], ruling: str) -> list[str]:
    row = ruling_row(project, Target.parse(f"ruling:{ruling}"))
    others = [option for option in ruling_options(row) if option != published_option(row)]
    return [option for option in others if project.calculator(id).would_differ(typed, {ruling: option})]


def _input_text(field: Field, value: object) -> str:
    if field.options:
        return field.text(value).replace(SEPARATOR, ", ")
    return field.text(value) if field.kind == "dice" else text_of(value)


def written_examples(page: Page) -> Iterator[WrittenExample]:
    lines = list(prose_lines(page.text))
    source = page.text.split("\n")
    for at, (number, line) in enumerate(lines):
        if not (opening := _OPENING.match(line)):
            continue
        margin, slashes, argument = opening.groups()
        options = []
        for following in source[number:]:
            if not following.startswith(f"{margin}    ") or not following.strip():
                break
            options.append(following.removeprefix(margin))
        rest = lines[at + 1 + len(options) :]
        body = list(takewhile(lambda one: one[1].strip("> \t\r") != slashes, rest))  # noqa: B023
        yaml = textwrap.dedent("\n".join(options))
        yield WrittenExample((argument or "").strip(), number, yaml, body, closed=len(body) < len(rest))
