"""Trial runs of calculators, trackers and character sheets."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tableside.checks.markers import check_fields, check_sources, require
from tableside.checks.samples import required_inputs, sample_texts
from tableside.checks.targets import Targets
from tableside.checks.trackers import try_every_event, try_tracker
from tableside.kit.calculators import Calculator
from tableside.kit.errors import BadInputs, NoRow
from tableside.kit.fields import Field, fields_of
from tableside.kit.fight.tracker import Tracker
from tableside.kit.markers import Roll, When
from tableside.kit.report import report
from tableside.sources import Project
from tableside.sources.code.loading import PACKAGE, problem_from
from tableside.sources.code.supervision import supervised
from tableside.sources.problems import Problem
from tableside.sources.tables.folder import FOLDER, RULESET_FILE


def check_calculators(project: Project, targets: Targets) -> Iterator[Problem]:
    code = project.code
    for calculator in code.calculators.values():
        yield from _problems(project, targets, calculator.function, partial(_calculator, project, calculator))
    for tracker in code.trackers.values():
        errors = list(_problems(project, targets, type(tracker.rules), partial(_tracker, tracker)))
        yield from errors
        if not errors:
            # This trial guesses its inputs, and so may meet a fault that no real fight would.
            for problem in _problems(project, targets, type(tracker.rules), partial(try_every_event, tracker)):
                yield replace(problem, severity="warning")
    for sheet in code.characters.values():
        yield from _problems(project, targets, sheet, partial(_character, sheet))


def _problems(
    project: Project, targets: Targets, declared: Any, trial: Callable[[], Iterator[str]]
) -> Iterator[Problem]:
    """What goes wrong in a trial, which raises for a fault and gives the links that it meets."""
    links: set[str] = set()
    try:
        with supervised():
            links.update(trial())
    except (Exception, SystemExit) as error:
        failure = problem_from(error, project.root, *_place(project, declared))
        yield replace(failure, message=" ".join([failure.message, *getattr(error, "__notes__", ())]))
    for link in sorted(filter(None, links)):
        if fault := targets.fault(link):
            path, line = _place(project, declared)
            yield Problem(path.relative_to(project.root).as_posix(), line, fault, "broken-link", subject=link)


def _place(project: Project, declared: Any) -> tuple[Path, int]:
    if not declared.__module__.startswith(f"{PACKAGE}."):
        made = {type(one.rules): id for id, one in project.code.trackers.items()}
        made |= {sheet: id for id, sheet in project.code.characters.items()}
        return project.root / FOLDER / made.get(declared, "") / RULESET_FILE, 1
    try:
        return Path(inspect.getfile(inspect.unwrap(declared))), inspect.getsourcelines(declared)[1]
    except (OSError, TypeError):
        return project.root / declared.__module__.replace(".", "/"), 1


def _calculator(project: Project, calculator: Calculator) -> Iterator[str]:
    """Raises for a fault, and gives the rules that the results link to."""
    fields = calculator.fields
    check_fields(fields)
    _check_names(project, calculator)
    guessed = required_inputs(fields)
    changes = [{field.name: text} for field in fields if _varies(field) for text in sample_texts(field)]
    for changed in ({}, *changes):
        typed = guessed | changed | _showing(fields, changed)
        try:
            result = calculator.run(typed)
            made = report(calculator, result)
            require(result.asks, [field.name for field in fields], "asks=")
        except BadInputs:
            continue
        except Exception as error:
            if guessed and _may_be_the_guess(error):
                continue
            inputs = " ".join(f"{name}={value}" for name, value in typed.items())
            error.add_note(f"({calculator.id} fails {f'with {inputs}' if inputs else 'on its defaults'})")
            raise
        yield from (step["rule"] for step in made["steps"])
        yield from (ruling["link"] for ruling in made["rulings"])
        yield from (f"calculator:{onward['calculator']}" for onward in made["next"])


def _may_be_the_guess(error: Exception) -> bool:
    """A guessed number may be one that no reader would type. A missing column is missing for every number."""
    return isinstance(error, NoRow | ArithmeticError | LookupError | ValueError)


def _varies(field: Field) -> bool:
    return bool(field.options or field.kind == "bool" or field.marker(Roll))


def _showing(fields: Sequence[Field], changed: dict[str, str]) -> dict[str, str]:
    """The inputs that make the form show the changed field."""
    whens = [when for field in fields if field.name in changed for when in field.every(When)]
    return {when.field: when.values[0] if when.values else "true" for when in whens}


def _check_names(project: Project, calculator: Calculator) -> None:
    if grid := calculator.grid:
        project.table(grid.table)
        require([grid.rows, grid.columns], [field.name for field in calculator.fields], "Grid")
    ruleset = calculator.id.partition(".")[0]
    if sheet := project.code.characters.get(ruleset):
        tracker = project.code.trackers.get(ruleset)
        check_sources(calculator.fields, [*fields_of(sheet), *(tracker.join_fields if tracker else ())])


def _character(sheet: type) -> Iterator[str]:
    check_fields(fields_of(sheet))
    return iter(())


def _tracker(tracker: Tracker) -> Iterator[str]:
    check_fields(tracker.join_fields)
    return try_tracker(tracker)
