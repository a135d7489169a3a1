"""Which modifiers to offer in an attack. Each is tried, so only the calculator knows which of them apply."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from tableside.kit.fields import SEPARATOR, Field, Option
from tableside.kit.fight.attacks import Resolution, undiced, values_of
from tableside.kit.fight.marks import Mark
from tableside.kit.fight.tracker import Tracker
from tableside.kit.markers import Fact, From, Pick, Roll
from tableside.kit.refill import visible_inputs
from tableside.kit.report import data_of

MOST_OFFERED = 4
MOST_TRIED = 16
_TICK = Option("true", True)


class Modifier(NamedTuple):
    """A tick box, or one option of a choice or a list."""

    field: Field
    option: Option

    @property
    def key(self) -> str:
        return f"{self.field.name}={self.option.word}"

    def is_in(self, inputs: Mapping[str, str]) -> bool:
        return self.option.word in inputs.get(self.field.name, self.field.default_text).split(SEPARATOR)

    def switched(self, inputs: Mapping[str, str]) -> dict[str, str]:
        """Its field, with the modifier put in if it is not there, and otherwise taken out."""
        field, option = self.field, self.option
        if field.kind != "several":
            unset = "false" if field.kind == "bool" else field.default_text
            return {field.name: unset if self.is_in(inputs) else option.word}
        rivals = [one.word for one in field.options if one == option or (option.group and one.group == option.group)]
        picks = [pick for pick in inputs.get(field.name, field.default_text).split(SEPARATOR) if pick not in rivals]
        return {field.name: SEPARATOR.join(filter(None, picks if self.is_in(inputs) else [*picks, option.word]))}


def likeliest(
    tracker: Tracker, made: Resolution, recent: Sequence[Mapping[str, str]], offered: Sequence[str] | None = None
) -> list[Modifier]:
    """A few that would change the odds: those of `recent` attacks' inputs, those that stay, then the first listed.

    The keys of those `offered` already keep the list as it is, so that none moves under a finger.
    """
    modifiers = list(_modifiers(made))
    if offered is not None:
        return [one for key in offered for one in modifiers if one.key == key]
    used = Counter(one.key for inputs in recent for one in modifiers if one.field.name in inputs and one.is_in(inputs))

    def stays(one: Modifier) -> bool:
        added = (text for mark in _marks_for(tracker, one) if mark.stays for text in mark.modifies.values())
        return one.option.word in map(one.field.text, added)

    def is_plain(one: Modifier) -> bool:
        return (bool(one.option.hint) or one.field.kind == "bool") and not _is_tracked(tracker, made, one)

    def is_likely(one: Modifier) -> bool:
        # A row of a table that sheets pick from, such as a talent, is one fighter's own, and most fighters lack it.
        if any(pick.table in personal for pick in one.field.every(Pick)):
            return used[one.key] > 0 and not stays(one)
        return used[one.key] > 0 or stays(one) or is_plain(one)

    personal = {pick.table for field in tracker.sheet_fields for pick in field.every(Pick)}
    inputs = undiced(made)
    free = [one for one in modifiers if not one.is_in(inputs) and one.field.name not in made.asks]
    wanted = [one for one in free if is_likely(one)]
    # The first of each group comes before the second of any, so that the few are not all grades of one thing.
    seen = Counter[tuple[str, str]]()
    grades = {}
    for one in wanted:
        group = (one.field.name, one.option.group or one.option.word if one.field.kind == "several" else "")
        grades[one.key] = seen[group]
        seen[group] += 1
    wanted.sort(key=lambda one: (-used[one.key], grades[one.key], not stays(one)))
    return list(
        islice((one for one in wanted[:MOST_TRIED] if _matters(made, inputs, one.switched(inputs))), MOST_OFFERED)
    )


def chance_with(made: Resolution, modifier: Modifier) -> Fraction | None:
    inputs = undiced(made)
    values = values_of(made.calculator, inputs if modifier.is_in(inputs) else inputs | modifier.switched(inputs))
    chance = values and values.get(made.attack.chance)
    return chance if isinstance(chance, Fraction) else None


def idle(tracker: Tracker, made: Resolution) -> list[str]:
    """The fields and picks to hold back: those that are refused, change nothing, or that the fight keeps track of."""

    def is_idle(one: Modifier) -> bool:
        if one.is_in(made.inputs) or _is_tracked(tracker, made, one):
            return True
        return not any(_matters(made, inputs, one.switched(inputs)) for inputs in (undiced(made), made.inputs))

    found = []
    for field in _fields(made):
        if field.kind == "several":
            picks = (Modifier(field, option) for option in field.options)
            found += [one.key for one in picks if not one.is_in(made.inputs) and is_idle(one)]
        elif made.inputs.get(field.name, field.default_text) == made.filled.get(field.name, field.default_text):
            # A die needs no trial: it comes to the top when it is wanted.
            trials = [] if field.marker(Roll) else _other_values(field)
            if all(is_idle(Modifier(field, Option(text, text))) for text in trials):
                found.append(field.name)
    return found


def _marks_for(tracker: Tracker, one: Modifier) -> list[Mark]:
    """The marks that put the modifier in."""
    facts = [fact.name for fact in one.field.every(Fact)]
    marks = [(mark, mark.modifies[name]) for mark in tracker.marks.values() for name in facts if name in mark.modifies]
    return [mark for mark, added in marks if one.field.kind != "several" or added == one.option.word]


def _is_tracked(tracker: Tracker, made: Resolution, one: Modifier) -> bool:
    """Whether the fight puts the modifier in when it applies, as it does a wound."""
    marks = _marks_for(tracker, one)
    if marks:
        return not any(mark.stays or mark.button for mark in marks)
    return one.field.kind != "several" and one.field.name in made.filled


def _other_values(field: Field) -> list[str]:
    if field.kind == "choice":
        return [option.word for option in field.options]
    if field.kind == "bool":
        return ["true", "false"]
    low, high = field.bounds
    return [f"{min(max(trial, low), high):g}" for trial in (1, 10, 100)]


def _matters(made: Resolution, inputs: dict[str, str], changes: Mapping[str, str]) -> bool:
    values = values_of(made.calculator, {**inputs, **changes})
    return bool(values) and data_of(values) != data_of(values_of(made.calculator, inputs))


def _fields(made: Resolution) -> list[Field]:
    """Those on show, less the fighters' stats."""
    fields = made.calculator.fields
    shown = visible_inputs(fields, {field.name: field.default_text for field in fields} | made.inputs)
    return [field for field in fields if field.name in shown and (field.every(Fact) or not field.every(From))]


def _modifiers(made: Resolution) -> Iterator[Modifier]:
    for field in _fields(made):
        if not field.marker(Roll):
            yield from (Modifier(field, option) for option in ([_TICK] if field.kind == "bool" else field.options))
