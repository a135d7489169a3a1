"""A fighter's sheet: the fields of the tracker's `join` and of the ruleset's character, with named weapons."""

from collections.abc import Mapping, Sequence
from dataclasses import fields as dataclass_fields
from dataclasses import is_dataclass, replace
from typing import Any

from tableside.kit.errors import BadInputs
from tableside.kit.fields import REQUIRED, SEPARATOR, Field
from tableside.kit.inputs import read_inputs, sort_inputs


def sheet_fields(join: Sequence[Field], character: Sequence[Field]) -> tuple[Field, ...]:
    """The join form's fields, then the character's others. Those may be left blank, for a quick opponent."""
    taken = {field.name for field in join}
    others = [field for field in character if field.name not in taken]
    return (*join, *(replace(one, optional=True, default=None) if one.default is REQUIRED else one for one in others))


def read_what_fits(fields: Sequence[Field], typed: Mapping[str, str]) -> tuple[dict[str, Any], dict[str, str]]:
    """Every field's value, and the typed text that could not be used. A field with no usable text takes its default."""
    usable, unused = sort_inputs(fields, typed)
    while True:
        try:
            return read_inputs(fields, usable, is_sheet=True), unused
        except BadInputs as error:
            if any(name in unused for name in error.messages):
                raise
            for name in error.messages:
                unused[name] = usable.pop(name, "")
            for field in fields:
                if field.name not in error.messages:
                    continue
                if field.kind == "several":
                    # One renamed row should not cost a fighter their other talents.
                    offered = [option.word for option in field.options]
                    picks = unused[field.name].split(SEPARATOR)
                    if lost := [pick for pick in picks if pick not in offered]:
                        usable[field.name] = SEPARATOR.join(pick for pick in picks if pick in offered)
                        unused[field.name] = SEPARATOR.join(lost)
                elif field.default is REQUIRED and field.options:
                    usable[field.name] = field.options[0].word


def typed_values(fields: Sequence[Field], values: Mapping[str, Any]) -> dict[str, str]:
    """Values as they would be typed."""
    return {field.name: field.text(values[field.name]) for field in fields if field.name in values}


def corrected(state: Any, before: Any, after: Any) -> Any:
    """`state` with the parts that differ between `before` and `after`, the states that the two sheets start with.

    So a new Agility takes effect, and a wound taken since stays.
    """
    if before == after:
        return state
    if not type(state) is type(before) is type(after):
        return after
    if is_dataclass(state) and not isinstance(state, type):
        names = [field.name for field in dataclass_fields(state) if field.init]
        parts = {name: corrected(getattr(state, name), getattr(before, name), getattr(after, name)) for name in names}
        return replace(state, **parts)
    if isinstance(state, dict):
        return state | {key: corrected(state.get(key), before.get(key), value) for key, value in after.items()}
    if isinstance(state, tuple) and len(state) == len(before) == len(after):
        items = map(corrected, state, before, after)
        return state._make(items) if hasattr(state, "_make") else tuple(items)
    return after
