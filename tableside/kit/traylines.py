"""The tray's lines in a calculator. Each is checked against the working, so that none counts as another number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypedDict

from tableside.kit.calculators import Calculator, outcome_of
from tableside.kit.errors import BadInputs
from tableside.kit.fields import Field
from tableside.kit.markers import Fact, From, When
from tableside.kit.refill import Fills, in_order, picks_in, refill, visible_inputs
from tableside.kit.results import Modifier, Result, Step, Total
from tableside.kit.text import fold, number


class TrayLine(TypedDict):
    """`linesFor` in `web/js/tray/settings.js` makes these."""

    label: str
    amount: float
    rule: str
    """The link to its row, or nothing for a line that the reader typed."""
    settings: list[tuple[str, str, str]]
    """As `Setting` in `publish/takers.py`. There are none when the calculator cannot take the line."""
    rivals: list[tuple[str, float]]
    """The rows and amounts of the cells that its settings could be taken for, such as the same row at range."""


class Filling(Fills, total=False):
    """What a form remembers between two calculations."""

    lines: str
    """The tray as it was when `needs` were found."""
    needs: dict[str, str]
    """The choices that the lines need besides their own, such as the kind of weapon."""
    added: dict[str, float]
    """How much of each number is the tray's."""


class Taken(NamedTuple):
    inputs: dict[str, str]
    filling: Filling
    remarks: str
    """Names each line that the answer does not count."""
    added: dict[str, list[TrayLine]]
    """The lines that are summed in each number field."""


def take_lines(
    calculator: Calculator,
    lines: Sequence[TrayLine],
    inputs: Mapping[str, str],
    before: Filling,
    stats: Fills,
    source: str = "",
) -> Taken:
    """Fill a form with the `stats` of the people picked and with the lines. A new `source` fills those in afresh."""
    form = _Form(calculator, dict(inputs), _with_corrections(calculator, inputs, before), stats, source)
    offered = [line for line in lines if line["settings"]]
    key = repr([source, [(line["rule"], line["amount"], line["settings"]) for line in offered]])
    needs = before.get("needs", {}) if before.get("lines") == key else form.find_needs(offered)
    misread = {at: other for at, line in enumerate(offered) if (other := form.misreading(line, offered, needs))}
    taken = [line for at, line in enumerate(offered) if at not in misread]
    filled, fills = form.filled(taken, needs)
    counted = [line for line in taken if form.counts(line, taken, needs)]

    reasons = {
        "This calculator cannot take from the tray": [_named(line) for line in lines if not line["settings"]],
        "Not taken from the tray": [f"{_named(offered[at])}, which would count as {misread[at]}" for at in misread],
        "In the tray, but not counted with these inputs": [_named(line) for line in taken if line not in counted],
    }
    remarks = " ".join(f"{reason}: {'; '.join(names)}." for reason, names in reasons.items() if names)
    adding = _adding(taken)
    filling = Filling(**fills, lines=key, needs=needs, added={name: _sum(adding[name]) for name in adding})
    held = {name: adding[name] for name in adding if filled[name] == fills["texts"].get(name)}
    return Taken(filled, filling, remarks, held)


def with_lines_named(calculator: Calculator, result: Result, taken: Taken) -> Result:
    """The result, with each step that is a sum of the tray's lines replaced by those lines."""
    for name, lines in taken.added.items():
        whole = number(taken.inputs[name]) or 0
        own = round(whole - _sum(lines), 9)
        # The field's own step is the one that changes when the field does.
        other = _run(calculator, taken.inputs | {name: _text(own)})
        unchanged = _steps_of(other)
        steps = [
            _split(step, whole, own, lines, unchanged) if isinstance(step, Total) else step for step in result.steps
        ]
        result = replace(result, steps=steps)
    return result


def _split(total: Total, whole: float, own: float, lines: Sequence[TrayLine], unchanged: Sequence[Step]) -> Total:
    found = [at for at, step in enumerate(total.steps) if step.amount == whole and step not in unchanged]
    if not found:
        return total
    at = found[-1]
    parts = [replace(total.steps[at], amount=_modifier(own), shown="")] if own else []
    parts += [Step(line["label"], _modifier(line["amount"]), line["rule"]) for line in lines]
    return Total(total.label, [*total.steps[:at], *parts, *total.steps[at + 1 :]], total.show)


@dataclass
class _Form:
    """A form as the reader left it, in which lines can be tried."""

    calculator: Calculator
    inputs: dict[str, str]
    before: Filling
    stats: Fills
    source: str

    def filled(self, lines: Sequence[TrayLine], needs: Mapping[str, str]) -> tuple[dict[str, str], Fills]:
        fields = {field.name: field for field in self.calculator.fields}
        stats, texts = self.stats.get("texts", {}), dict(needs)
        for name, how, text in (setting for line in lines for setting in line["settings"]):
            if how == "value":
                texts[name] = text
            elif how == "pick":
                texts[name] = _with_pick(fields[name], texts.get(name, stats.get(name, "")), text)
        for name, adding in _adding(lines).items():
            is_filled = name in self.before.get("texts", {})
            own = self.before.get("own", {}).get(name) if is_filled else self.inputs.get(name)
            base = number(stats.get(name) or own or fields[name].default_text or "0")
            if base is not None:
                texts[name] = _text(base + _sum(adding))
        people = self.stats.get("sources", {})
        sources = people | {name: people.get(name, "") + self.source for name in texts}
        return refill(self.calculator.fields, self.inputs, self.before, Fills(texts=stats | texts, sources=sources))

    def find_needs(self, lines: Sequence[TrayLine]) -> dict[str, str]:
        """Change one choice at a time, for as long as that makes more of the lines count."""
        needs: dict[str, str] = {}
        best = self._score(lines, needs)
        while best < (len(lines), len(lines)):
            trials = [needs | {name: text} for name, text in self._open_choices(lines)]
            scores = [self._score(lines, trial) for trial in trials]
            if not trials or max(scores) <= best:
                break
            best = max(scores)
            needs = trials[scores.index(best)]
        return needs

    def _score(self, lines: Sequence[TrayLine], needs: Mapping[str, str]) -> tuple[int, int]:
        form, fills = self.filled(lines, needs)
        held = [line for line in lines if self._holds(line, form, fills)]
        steps = _steps_of(_run(self.calculator, form)) if held else []
        return sum(_only_adds(line) or _shows(line, steps) for line in held), len(held)

    def _open_choices(self, lines: Sequence[TrayLine]) -> list[tuple[str, str]]:
        """The choices on which other fields depend, and which neither the reader nor a person has made."""
        fields = {field.name: field for field in self.calculator.fields}
        set_by_lines = dict.fromkeys(name for line in lines for name, _, _ in line["settings"])
        choices = [
            (when.field, text)
            for name in set_by_lines
            for when in fields[name].every(When)
            for text in when.values or ["true"]
            if when.values or fields[when.field].kind == "bool"
        ]
        for name in dict.fromkeys(when.field for field in fields.values() for when in _conditions(field)):
            if fields[name].kind == "choice":
                choices += [(name, option.word) for option in fields[name].options]
        unfilled, _ = self.filled([], {})
        made = {name for name, field in fields.items() if unfilled[name] != field.default_text}
        made |= {*set_by_lines, *self.stats.get("texts", {})}
        # A line that names a field's choice has made it. Of two choices that serve, it means one that shares a word.
        words = {fold(word) for line in lines for word in line["label"].split()} - {""}
        made |= {name for name in fields if fold(unfilled[name]) in words}
        left = [choice for choice in dict.fromkeys(choices) if choice[0] not in made]
        return sorted(left, key=lambda choice: words.isdisjoint(map(fold, choice[1].split())))

    def misreading(self, line: TrayLine, lines: Sequence[TrayLine], needs: Mapping[str, str]) -> str:
        """The amount of another cell that the line brings into the working in place of its own, or nothing."""
        if not line["rivals"] or _only_adds(line):
            return ""
        result, without = self._with_and_without(line, lines, needs)
        steps = _steps_of(result)
        if _has(steps, line["rule"], line["amount"]):
            return ""
        brought = [step for step in steps if step not in _steps_of(without)]
        counted = [amount for rule, amount in line["rivals"] if _has(brought, rule, amount)]
        return _signed(counted[0]) if counted else ""

    def counts(self, line: TrayLine, lines: Sequence[TrayLine], needs: Mapping[str, str]) -> bool:
        if not self._holds(line, *self.filled(lines, needs)):
            return False
        result, without = self._with_and_without(line, lines, needs)
        # While a field has an error there is no answer, and so nothing to say of the line.
        if result is None:
            return True
        steps = _steps_of(result)
        if _shows(line, steps):
            return True
        if _only_adds(line) or not steps:
            return without is None or outcome_of(result) != outcome_of(without)
        # A calculator need not link its steps to their rows.
        return any(step.amount == line["amount"] and step not in _steps_of(without) for step in steps)

    def _with_and_without(
        self, line: TrayLine, lines: Sequence[TrayLine], needs: Mapping[str, str]
    ) -> tuple[Result | None, Result | None]:
        others = [other for other in lines if other is not line]
        with_it, without = self.filled(lines, needs)[0], self.filled(others, needs)[0]
        return _run(self.calculator, with_it), _run(self.calculator, without)

    def _holds(self, line: TrayLine, form: Mapping[str, str], fills: Fills) -> bool:
        """Whether the fields that the line sets are on show, and have not been changed since."""
        shown = visible_inputs(self.calculator.fields, form)
        if _only_adds(line):
            return any(name in shown and shown[name] == fills["texts"].get(name) for name, _, _ in line["settings"])
        return all(how == "add" or text in picks_in(shown.get(name)) for name, how, text in line["settings"])


def _with_corrections(calculator: Calculator, inputs: Mapping[str, str], before: Filling) -> Filling:
    """A change to a number that holds lines is a change to the reader's own part. Emptying it takes the lines out."""
    texts, own = dict(before.get("texts", {})), dict(before.get("own", {}))
    for field in calculator.fields:
        name, added = field.name, before.get("added", {}).get(field.name)
        typed = inputs.get(name, field.default_text) or field.default_text
        value = number(typed or "0")
        if added is None or value is None or typed == texts.get(name):
            continue
        if typed == field.default_text:
            own[name], texts[name] = typed, _text(value + added)
        else:
            own[name], texts[name] = _text(value - added), typed
    return {**before, "texts": texts, "own": own}


def _conditions(field: Field) -> Iterator[When]:
    yield from field.every(When)
    sources: list[From | Fact] = [*field.every(From), *field.every(Fact)]
    yield from (source.when for source in sources if source.when)


def _with_pick(field: Field, text: str, pick: str) -> str:
    group = next((option.group for option in field.options if option.word == pick), "")
    rivals = {pick, *(option.word for option in field.options if group and option.group == group)}
    return in_order(field, [*(one for one in picks_in(text) if one not in rivals), pick])


def _adding(lines: Sequence[TrayLine]) -> dict[str, list[TrayLine]]:
    adding: dict[str, list[TrayLine]] = {}
    for line in lines:
        for name, how, _ in line["settings"]:
            if how == "add":
                adding.setdefault(name, []).append(line)
    return adding


def _only_adds(line: TrayLine) -> bool:
    return all(how == "add" for _, how, _ in line["settings"])


def _run(calculator: Calculator, form: Mapping[str, str]) -> Result | None:
    changed = {field.name: form[field.name] for field in calculator.fields if form[field.name] != field.default_text}
    try:
        return calculator.run(visible_inputs(calculator.fields, changed))
    except BadInputs:
        return None


def _steps_of(result: Result | None) -> list[Step]:
    steps = filter(None, result.steps if result else ())
    return [part for step in steps for part in (step.steps if isinstance(step, Total) else [step])]


def _shows(line: TrayLine, steps: Sequence[Step]) -> bool:
    if line["amount"] == 0:
        return not any(_has(steps, rule, amount) for rule, amount in line["rivals"] if amount)
    return bool(line["rule"]) and _has(steps, line["rule"], line["amount"])


def _has(steps: Sequence[Step], rule: str, amount: float) -> bool:
    return any(step.rule == rule and step.amount == amount for step in steps)


def _sum(lines: Sequence[TrayLine]) -> float:
    return round(sum(line["amount"] for line in lines), 9)


def _modifier(amount: float) -> float:
    return Modifier(amount) if amount == int(amount) else amount


def _text(amount: float) -> str:
    return str(int(amount) if amount == int(amount) else round(amount, 9))


def _signed(amount: float) -> str:
    return f"+{_text(amount)}" if amount > 0 else _text(amount).replace("-", "−")


def _named(line: TrayLine) -> str:
    return f"{line['label']} {_signed(line['amount'])}"
