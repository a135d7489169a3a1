"""Fills a calculator's `From` and `Fact` fields from the people in its roles: live fighters or saved sheets."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tableside.kit.fields import SEPARATOR, Field
from tableside.kit.fight.model import Fight, Fighter
from tableside.kit.fight.sheets import typed_values
from tableside.kit.fight.tracker import Tracker
from tableside.kit.markers import Fact, From, Pick
from tableside.kit.refill import Fills, applies, in_order, picks_in, refill


class Person(NamedTuple):
    sheet: Mapping[str, str]
    """As it would be typed."""
    facts: Mapping[str, object] = {}


def live_person(tracker: Tracker, fight: Fight[Any], me: Fighter[Any], other: Fighter[Any] | None) -> Person:
    return Person(typed_values(tracker.sheet_fields, me.sheet), tracker.facts(fight, me, other))


def filled_inputs(fields: Sequence[Field], people: Mapping[str, Person], typed: Mapping[str, str]) -> dict[str, str]:
    """The text for each field that someone in `people`, by role, has a value for.

    `typed` is the rest of the form, on which a source's `when` may depend.
    """
    defaults = {field.name: field.default_text for field in fields}
    filled: dict[str, str] = {}
    # A source may depend on a field that another source fills, so this repeats until nothing changes.
    for _ in fields:
        form = {**defaults, **filled, **typed}
        again = {field.name: text for field in fields if (text := _text(field, people, form)) is not None}
        if again == filled:
            break
        filled = again
    return filled


def fill_attack(
    fields: Sequence[Field],
    people: Mapping[str, Person],
    preset: Mapping[str, str],
    form: Mapping[str, str],
    before: Mapping[str, str] | None,
) -> tuple[dict[str, str], dict[str, str]]:
    """What the people and an attack's `preset` inputs fill in, and the inputs once that is merged with the `form`.

    `before` is what they last filled in. With None the form is new, and all that is typed in it stands.
    """
    defaults = {field.name: field.default_text for field in fields}
    old = defaults | dict(before or {})
    typed = {name: text for name, text in form.items() if text != old.get(name, text)}
    filled = filled_inputs(fields, people, {**preset, **typed})
    for field in fields:
        if field.name in preset and field.kind == "several":
            picks = picks_in(filled.get(field.name))
            filled[field.name] = in_order(
                field, picks + [one for one in picks_in(preset[field.name]) if one not in picks]
            )
        elif field.name in preset:
            filled[field.name] = preset[field.name]
    if before is None:
        return filled, filled | typed
    merged, _ = refill(fields, old | typed, Fills(texts=old), Fills(texts=defaults | filled))
    return filled, {name: text for name, text in merged.items() if name in filled or text != defaults[name]}


def _text(field: Field, people: Mapping[str, Person], form: Mapping[str, str]) -> str | None:
    facts = [
        field.text(people[fact.role].facts[fact.name])
        for fact in field.every(Fact)
        if fact.role in people and fact.name in people[fact.role].facts and applies(fact.when, form)
    ]
    stats = [
        people[source.role].sheet[source.field]
        for source in field.every(From)
        if source.role in people and source.field in people[source.role].sheet and applies(source.when, form)
    ]
    texts = [*facts, *stats]
    if not texts:
        return None
    if field.kind != "several":
        # A blank means "none" only to a field that takes none. Any other would quietly use its default instead.
        return texts[0] if texts[0] or field.optional else field.default_text
    # A character's list, such as talents, may hold picks that mean nothing to this calculator.
    picks = [pick for text in texts for pick in text.split(SEPARATOR)]
    table = field.marker(Pick)
    most = len(picks) if table and table.repeat else 1
    return SEPARATOR.join(option.word for option in field.options for _ in range(min(picks.count(option.word), most)))
