"""A result as plain data. The page, the terminal and a copied post are all made from this one report."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypedDict

from tableside.kit.calculators import Calculator, id_of
from tableside.kit.docstrings import label_for
from tableside.kit.errors import TablesideError
from tableside.kit.fields import fields_of
from tableside.kit.markers import Roll
from tableside.kit.results import Modifier, Next, Result, Step, Total
from tableside.kit.tables import ruling
from tableside.kit.text import nearest

_PERCENTAGE = re.compile(r"[<>]?[\d.]+%")


class Line(TypedDict):
    label: str
    amount: Any
    text: str
    rule: str
    ruling: str
    total: str
    """The label of the total that this line is a step of, or is the sum of."""
    sum: bool


class Shown(TypedDict):
    name: str
    label: str
    text: str
    percent: str
    main: bool
    """False for a value that a `Returns:` section leaves out: the page folds it away."""
    said: bool
    """True when the answer or a step already says it."""


class Onward(TypedDict):
    calculator: str
    label: str
    inputs: dict[str, str]
    """As they would be typed, with a blank for each die."""


class Report(TypedDict):
    title: str
    answer: str
    forbidden: bool
    values: dict[str, Any]
    shown: list[Shown]
    steps: list[Line]
    odds: list[dict[str, Any]]
    notes: list[str]
    rulings: list[dict[str, Any]]
    post: list[str]
    asks: list[str]
    next: list[Onward]


def report(calculator: Calculator, result: Result) -> Report:
    described = calculator.docstring.returns
    shown = [
        Shown(
            name=name,
            label=described[name].label if name in described else label_for(name),
            text=text_of(value),
            percent=percent(value) if type(value) is Fraction else "",
            main=name in described or not described,
            said=name in result.said,
        )
        for name, value in result.values.items()
    ]
    steps = [line for step in result.steps if step for line in _lines(step)]
    named = dict.fromkeys([*(line["ruling"] for line in steps if line["ruling"]), *result.rulings])
    rulings = [ruling(name) for name in named]
    first = next((f"{value['label']}: {value['percent'] or value['text']}" for value in shown if value["text"]), "")
    answer = result.answer or first
    _mark_repeats(shown, steps, answer)
    if any(one.house for one in rulings):
        answer += " (house rule)"
    return Report(
        title=calculator.title,
        answer=answer,
        forbidden=result.forbidden,
        values={name: data_of(value) for name, value in result.values.items()},
        shown=shown,
        steps=steps,
        odds=[
            {
                "title": odds.title,
                "chances": {str(name): data_of(chance) for name, chance in odds.chances.items()},
                "marked": list(odds.marked),
            }
            for odds in result.odds
        ],
        notes=list(result.notes),
        rulings=[one._asdict() for one in rulings],
        post=list(result.post),
        asks=list(result.asks),
        next=[_onward(one) for one in result.next],
    )


def choice_text(ruling: Mapping[str, Any]) -> str:
    """What follows the topic of one of a report's rulings: ` (house rule: hits)`."""
    if ruling["house"]:
        return f" (house rule: {ruling['choice']})"
    return f" ({ruling['choice']})" if ruling["choice"] else ""


def _mark_repeats(shown: list[Shown], steps: list[Line], answer: str) -> None:
    """Mark the values that a step or the answer visibly says, beyond those that the result named."""
    stepped = {(line["label"], line["text"]) for line in steps}
    percentages = _PERCENTAGE.findall(answer)
    chances = [value["percent"] for value in shown]
    for value in shown:
        text = value["percent"] or value["text"]
        # Of two equal chances, nothing tells which one the answer gives.
        in_answer = text in percentages and chances.count(text) <= percentages.count(text)
        if in_answer or answer == f"{value['label']}: {text}" or (value["label"], value["text"]) in stepped:
            value["said"] = True


def _onward(step: Next) -> Onward:
    id = id_of(step.calculator)
    fields = {field.name: field for field in fields_of(step.calculator)}
    inputs = {name: field.default_text for name, field in fields.items() if field.marker(Roll)}
    for name, value in step.inputs.items():
        if name not in fields:
            raise TablesideError(f'Next(...) names "{name}", which is not a field of {id}.{nearest(name, fields)}')
        inputs[name] = fields[name].text(data_of(value) if isinstance(value, Total | Modifier | float) else value)
    return Onward(calculator=id, label=step.label, inputs=inputs)


def _lines(step: Step | Total) -> list[Line]:
    if isinstance(step, Step):
        return [_line(step)]
    lines = [_line(part, step.label, signed=at > 0) for at, part in enumerate(step.steps)]
    total = Step(step.label, _sum(step), shown=text_of(step))
    return [*lines, {**_line(total, step.label), "sum": True}]


def _line(step: Step, total: str = "", signed: bool = False) -> Line:
    text = text_of(step.amount)
    if type(step.amount) is Fraction:
        text = percent(step.amount) if step.amount in (0, 1) else f"{text} ({percent(step.amount)})"
    elif signed and isinstance(step.amount, int | float) and step.amount > 0 and not isinstance(step.amount, Modifier):
        text = f"+{text}"
    amount = data_of(step.amount)
    return Line(
        label=step.label, amount=amount, text=step.shown or text, rule=step.rule, ruling=step.ruling, total=total,
        sum=False,
    )  # fmt: skip


def _sum(total: Total) -> float:
    return total.value if isinstance(total.exact, int) else total.exact


def data_of(value: object) -> Any:
    """A value for JSON. A chance becomes its exact text, `31/81`."""
    if isinstance(value, Total):
        return value.exact
    if isinstance(value, Modifier):
        return int(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 9)
    # These come first because a test for an abstract class, such as Mapping, is slow the first time it meets a type.
    if value is None or isinstance(value, int | str):
        return value
    if type(value) is Fraction:
        return str(value)
    if isinstance(value, Mapping):
        return {str(name): data_of(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [data_of(item) for item in value]
    return str(value)


def text_of(value: object) -> str:
    """A value for a reader."""
    if isinstance(value, Total):
        return value.show(value.exact) if value.show else text_of(_sum(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return ""
    if isinstance(value, int | str) or type(value) is Fraction:
        return str(value)
    if isinstance(value, Mapping):
        return ", ".join(f"{label_for(name)}: {text_of(item)}" for name, item in value.items() if text_of(item))
    if isinstance(value, list | tuple):
        separator = "\n" if value and isinstance(value[0], Mapping) else ", "
        return separator.join(text_of(item) for item in value) or "none"
    return str(data_of(value) if isinstance(value, float) else value)


def percent(chance: Fraction) -> str:
    """`38.3%`. Only a certainty reads 100%, and only an impossibility 0%."""
    ways, out_of = chance.as_integer_ratio()
    tenths = (2000 * ways + out_of) // (2 * out_of)  # A half rounds up.
    if tenths in (0, 1000) and out_of > 1:
        return "<0.1%" if tenths == 0 else ">99.9%"
    return f"{tenths / 10:g}%"
