"""The public surface of the code as plain data, to compare with that of the last release."""

import argparse
import inspect
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser

import tableside.kit
from tableside.kit.errors import BadInputs
from tableside.kit.fields import fields_of
from tableside.kit.fight.model import Fight, Fighter


def parameters(member):
    try:
        return [name for name in inspect.signature(member).parameters if name != "self"]
    except (TypeError, ValueError):
        return []


def required_parameters(member):
    """The names of the parameters that a call must give."""
    names = parameters(member)
    declared = [inspect.signature(member).parameters[name] for name in names]
    gathering = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return [one.name for one in declared if one.default is one.empty and one.kind not in gathering]


def kit():
    """Each name's parameters, and a class's public attributes with theirs."""
    surface = {}
    for name in tableside.kit.__all__:
        member = getattr(tableside.kit, name)
        surface[name] = parameters(member)
        for part, value in vars(member).items() if inspect.isclass(member) else ():
            if not part.startswith("_"):
                is_method = inspect.isfunction(value) or isinstance(value, classmethod | staticmethod)
                surface[f"{name}.{part}"] = parameters(getattr(member, part)) if is_method else []
    return surface


def commands(parser):
    [group] = [action for action in parser._actions if isinstance(action, argparse._SubParsersAction)]
    return {
        name: sorted(flag for action in command._actions for flag in action.option_strings)
        for name, command in group.choices.items()
    }


def words(fields):
    """Each field's choices, joined by semicolons."""
    return {field.name: ";".join(option.word for option in field.options) for field in fields}


def event_fields(tracker, method):
    return tracker.event_fields(Fight(), Fighter(1, "", None), method)


def forms(project):
    """The fields of every calculator, character, join form and event."""
    with project.active():
        surface = {id: words(calculator.fields) for id, calculator in project.code.calculators.items()}
        for ruleset, tracker in project.code.trackers.items():
            surface[f"{ruleset} character"] = words(fields_of(project.code.characters[ruleset]))
            surface[f"{ruleset} join"] = words(getattr(tracker, "sheet_fields", tracker.join_fields))
            for name, method in getattr(tracker, "methods", tracker.events).items():
                surface[f"{ruleset} event {name}"] = words(event_fields(tracker, method))
    return surface


def values(project):
    """The names of the values that each calculator gives on its defaults."""
    surface = {}
    for id in project.code.calculators:
        with suppress(BadInputs):
            surface[id] = list(project.run(id)["values"])
    return surface


def addresses(site):
    """Each page of a built site, and the ids in its article."""
    surface = {}
    for path in sorted(site.rglob("index.html")):
        page = path.parent.relative_to(site).as_posix()
        marked = LexborHTMLParser(path.read_bytes()).css("article [id]")
        surface[page] = [node.id for node in marked]
    return surface
