"""Merges what fills a form from elsewhere, such as a fighter or the tray, with what the reader has typed in it."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from tableside.kit.fields import SEPARATOR, Field
from tableside.kit.inputs import when_holds_for_text
from tableside.kit.markers import When


class Fills(TypedDict, total=False):
    texts: dict[str, str]
    """What is put in each field. In a list of picks, these join the reader's own."""
    sources: dict[str, str]
    """Whom each text is from. The same text from a new source is filled in again."""
    own: dict[str, str]
    """What the reader had in each of those fields, which it gets back when it is no longer filled."""


def refill(
    fields: Sequence[Field], inputs: Mapping[str, str], before: Fills, wanted: Fills
) -> tuple[dict[str, str], Fills]:
    """Bring a form from the fills that were made `before` to those now `wanted`.

    Gives its texts, and the next `before`. A fill that has not changed is left alone, so what was typed over it stays.
    """
    form = {field.name: field.default_text for field in fields} | dict(inputs)
    texts, sources, own = wanted.get("texts", {}), wanted.get("sources", {}), {}
    for field in fields:
        name = field.name
        old, new = before.get("texts", {}).get(name), texts.get(name)
        if old is None and new is None:
            continue
        held, mine = form[name], before.get("own", {}).get(name)
        is_renewed = sources.get(name) != before.get("sources", {}).get(name)
        if field.kind == "several":
            own_picks = [pick for pick in picks_in(held) if pick not in picks_in(old) or pick in picks_in(mine)]
            own[name] = SEPARATOR.join(own_picks)
            form[name] = _repick(field, picks_in(held), own_picks, [] if is_renewed else picks_in(old), picks_in(new))
            continue
        own[name] = field.default_text if mine is None else mine
        if new == old and not is_renewed:
            continue
        if held != old:
            own[name] = held
        form[name] = own[name] if new is None else new
    return form, Fills(texts=texts, sources=sources, own={name: own[name] for name in texts if name in own})


def _repick(field: Field, held: list[str], own: list[str], old: list[str], new: list[str]) -> str:
    coming = [pick for pick in new if new.count(pick) != old.count(pick)]
    groups = {option.group for option in field.options if option.group and option.word in coming}
    displaced = {*coming, *(option.word for option in field.options if option.group in groups)}
    kept = [pick for pick in held if (pick in own or pick in new) and pick not in displaced]
    return in_order(field, [*kept, *coming])


def in_order(field: Field, picks: Sequence[str]) -> str:
    """Picks as the field's controls would give them. Any that it does not offer come last."""
    places = {option.word: at for at, option in enumerate(field.options)}
    return SEPARATOR.join(sorted(picks, key=lambda pick: places.get(pick, len(places))))


def picks_in(text: str | None) -> list[str]:
    return [pick for pick in (text or "").split(SEPARATOR) if pick]


def visible_inputs(fields: Sequence[Field], typed: Mapping[str, str]) -> dict[str, str]:
    """`typed`, less the fields that a form would hide."""
    defaults = {field.name: field.default_text for field in fields}
    visible = dict(typed)
    while True:
        form = defaults | visible
        hidden = [
            field.name
            for field in fields
            if field.name in visible and not all(applies(when, form) for when in field.every(When))
        ]
        if not hidden:
            return visible
        for name in hidden:
            del visible[name]


def applies(when: When | None, form: Mapping[str, str]) -> bool:
    """A field or a source with no `when` always applies."""
    return when is None or when_holds_for_text(when, form[when.field].strip())
