"""Values to type into fields in a trial run."""

from collections.abc import Sequence

from tableside.kit.fields import REQUIRED, Field

_FEW_OPTIONS = 4
"""A choice among so few is probably a branch in the code, so each is tried."""


def sample_texts(field: Field) -> list[str]:
    """Values other than the default, as they would be typed."""
    words = ["true", "false"] if field.kind == "bool" else [option.word for option in field.options]
    if words:
        others = [word for word in words if word != field.default_text]
        return others if len(others) <= _FEW_OPTIONS else others[-1:]
    if field.kind == "dice":
        return ["d6"]
    low, high = field.bounds
    return [f"{min(max(1, low), high):g}"]


def required_inputs(fields: Sequence[Field]) -> dict[str, str]:
    """A value for each field that has no default."""
    return {field.name: sample_texts(field)[0] for field in fields if field.default is REQUIRED}
