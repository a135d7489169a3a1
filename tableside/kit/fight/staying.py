"""Modifiers that stay: what an attack's form says of a fighter, such as their cover, is kept as a mark."""

from collections.abc import Mapping, Sequence
from typing import Any

from tableside.kit.effects import CONDITION, END_CONDITION, Effect
from tableside.kit.fields import SEPARATOR, Field
from tableside.kit.fight.marks import Mark
from tableside.kit.fight.model import Fighter
from tableside.kit.fight.tracker import Tracker
from tableside.kit.markers import Fact
from tableside.kit.text import number


def staying_effects(
    tracker: Tracker,
    fields: Sequence[Field],
    parties: Mapping[str, Fighter[Any] | None],
    filled: Mapping[str, str],
    inputs: Mapping[str, str],
) -> list[Effect]:
    """Give each mark that stays if the form now has it and the fight did not put it there, or end it if the reverse."""
    changed = [field for field in fields if inputs.get(field.name) not in (None, filled.get(field.name))]
    sources = [(field, fact) for field in changed for fact in field.every(Fact) if parties.get(fact.role)]
    ended: dict[tuple[str, str], Effect] = {}
    given: dict[tuple[str, str], Effect] = {}
    for mark in tracker.marks.values() if sources else ():
        for field, fact in sources:
            if not mark.stays or fact.name not in mark.modifies:
                continue
            before = _amount(mark, fact.name, field, filled.get(field.name, ""))
            now = _amount(mark, fact.name, field, inputs[field.name])
            if before and not now:
                ended[fact.role, mark.text] = Effect(fact.role, END_CONDITION, text=mark.text)
            elif now != before:
                amount = {"amount": now} if field.kind in ("int", "float") else {}
                given[fact.role, mark.text] = Effect(fact.role, CONDITION, text=mark.text, **amount)
    return [*ended.values(), *given.values()]


def _amount(mark: Mark, fact: str, field: Field, text: str) -> float:
    """How much of the mark a field's text holds: 0 or 1, unless it is a number."""
    added = mark.modifies[fact]
    if field.kind in ("int", "float") and isinstance(added, int | float):
        return (number(text) or 0) / added
    return 1 if field.text(added) in text.split(SEPARATOR) else 0
