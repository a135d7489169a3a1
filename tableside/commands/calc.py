"""`tableside calc`. It reads only the rulesets it needs: it starts quickly, and no fault elsewhere stops it."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path

from tableside.commands.files import find_config
from tableside.commands.terminal import aligned
from tableside.kit.calculators import Calculator
from tableside.kit.errors import BadInputs, TableError, TablesideError
from tableside.kit.fields import MAX_NUMBER, REQUIRED, Field
from tableside.kit.houserules import house_rules
from tableside.kit.report import Report, choice_text, percent, report
from tableside.kit.tables import Table, ruling_id, ruling_options, table, tables_from
from tableside.kit.text import nearest, quoted
from tableside.sources.code.loading import PACKAGE, Code, load_code, problem_from
from tableside.sources.code.supervision import supervised
from tableside.sources.entries.runs import add_entries
from tableside.sources.faults import Unreadable
from tableside.sources.files.decoding import decode, read_text
from tableside.sources.model import TableSource
from tableside.sources.pages.blocks import load_pages
from tableside.sources.problems import Problem, ProblemsFound
from tableside.sources.tables.folder import FOLDER, RULESET_FILE, load_tables, table_id

_BAR = 30


def run(config_file: Path | None, words: list[str], describe: bool, as_json: bool, rulings: Sequence[str] = ()) -> None:
    root = Path.cwd() if not config_file and Path(PACKAGE).is_dir() else find_config(config_file).parent
    with tables_from(_tables(root, config_file)):
        if not words:
            titles = {id: calculator.title for id, calculator in _code(root).calculators.items()}
            none = f"There are no calculators in {PACKAGE}/ yet."
            print(json.dumps(titles) if as_json else aligned(list(titles.items())) or none)
            return
        id, typed = words[0], _typed(words[1:])
        code = _code(root, id.partition(".")[0])
        calculator = code.calculators.get(id)
        if calculator is None:
            raise TablesideError(f"There is no calculator {quoted(id)}.{nearest(id, _code(root).calculators)}")
        choices = dict(_house_rule(id.partition(".")[0], text) for text in rulings)
        try:
            with code.importable(), supervised(), house_rules(choices):
                output = _inputs(calculator, as_json) if describe else _result(calculator, typed, as_json)
        except (BadInputs, ProblemsFound):
            raise
        except (Exception, SystemExit) as error:
            own = inspect.unwrap(calculator.function).__code__
            raise ProblemsFound([problem_from(error, root, Path(own.co_filename), own.co_firstlineno)]) from None
    print(output)


def _code(root: Path, ruleset: str | None = None) -> Code:
    problems: list[Problem] = []
    code = load_code(root, problems, ruleset)
    if problems:
        raise ProblemsFound(problems)
    return code


def _tables(root: Path, config_file: Path | None) -> Callable[[str], Table]:
    @cache
    def of_ruleset(ruleset: str) -> tuple[dict[str, TableSource], list[Problem]]:
        problems: list[Problem] = []
        rulesets, sources = load_tables(root, problems, ruleset)
        if any(one.entries for one in rulesets.values()):
            from tableside.commands.engine import configured  # Only entries need the pages, and so MkDocs.

            with configured(config_file) as config:
                add_entries(rulesets.values(), load_pages(root, Path(config.docs_dir), rulesets), sources)
        return sources, problems

    @cache
    def named(name: str) -> Table:
        sources, problems = of_ruleset(name.partition("/")[0] if "/" in name else "")
        if faults := [one for one in problems if one.file.endswith(RULESET_FILE) or table_id(one.file) == name]:
            raise ProblemsFound(faults)
        if name not in sources:
            raise TableError(f'There is no table "{name}" in {FOLDER}/.{nearest(name, sources)}')
        return sources[name].table

    return named


def _house_rule(ruleset: str, text: str) -> tuple[str, str]:
    name, equals, option = (part.strip() for part in text.partition("="))
    if not (name and equals):
        raise TablesideError(f"Write a ruling as ID=option, not {quoted(text)}.")
    rulings = table(f"{name.rpartition('/')[0] or ruleset}/rulings")
    row = rulings[name.rpartition("/")[2]]
    options = ruling_options(row)
    if not options:
        raise TablesideError(f"The ruling {row.name} has no options to choose from.")
    if option.casefold() not in options:
        raise TablesideError(f"{quoted(option)} is not an option of {row.name}. Use one of: {', '.join(options)}.")
    return ruling_id(row), option.casefold()


def _typed(pairs: Sequence[str]) -> dict[str, str]:
    typed = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        name = name.replace("-", "_")
        if not (name and equals):
            raise TablesideError(f"Write an input as name=value, not {quoted(pair)}. Quote a value that has spaces.")
        if name in typed:
            raise TablesideError(f'{name} is given twice. Join several picks like this: "{name}=one;another".')
        typed[name] = _from_file(name, value[1:]) if value[:1] == "@" and value[:2] != "@@" else value.removeprefix("@")
    return typed


def _from_file(name: str, file: str) -> str:
    try:
        return decode(sys.stdin.buffer.read()) if file == "-" else read_text(Path(file).expanduser())
    except Unreadable as error:
        raise TablesideError(f"{name}: {file}: {error}") from None


def _inputs(calculator: Calculator, as_json: bool) -> str:
    heads = ("name", "default", "label", "takes")
    rows = [
        (field.name, "(required)" if field.default is REQUIRED else field.default_text, field.label, _takes(field))
        for field in calculator.fields
    ]
    if as_json:
        return json.dumps([dict(zip(heads, row, strict=True)) for row in rows])
    return aligned([[head.title() for head in heads], *rows])


def _takes(field: Field) -> str:
    if field.options:
        choices = "; ".join(option.word for option in field.options)
        return f"any of: {choices}" if field.kind == "several" else choices
    low, high = field.bounds
    words = {"int": "a whole number", "float": "a number", "numbers": "whole numbers", "bool": "true or false"}
    takes = words.get(field.kind, field.kind)
    if low > -MAX_NUMBER:
        takes += f" from {low}"
    if high < MAX_NUMBER:
        takes += f" up to {high}"
    return takes


def _result(calculator: Calculator, typed: dict[str, str], as_json: bool) -> str:
    made = report(calculator, calculator.run(typed))
    return json.dumps(made) if as_json else "\n\n".join(filter(None, _paragraphs(made)))


def _paragraphs(made: Report) -> Iterator[str]:
    yield made["answer"]
    steps = [(f"= {step['label']}" if step["sum"] else step["label"], step["text"]) for step in made["steps"]]
    yield aligned(steps, "  ")
    values = [
        ("" if at else value["label"], f"{line} ({value['percent']})" if value["percent"] else line)
        for value in made["shown"]
        for at, line in enumerate(value["text"].splitlines())
    ]
    if [": ".join(value) for value in values] != [made["answer"]]:
        yield aligned(values, "  ")
    for odds in made["odds"]:
        chances = {outcome: Fraction(chance) for outcome, chance in odds["chances"].items()}
        most = max(chances.values(), default=1) or 1
        bars = [(outcome, percent(chance), "#" * round(_BAR * chance / most)) for outcome, chance in chances.items()]
        yield f"{odds['title']}\n{aligned(bars, '  ')}"
    rulings = (f"Ruling: {one['topic']}{choice_text(one) if one['house'] else ''}" for one in made["rulings"])
    yield "\n".join([*made["notes"], *rulings])
    yield "\n".join(made["post"])
