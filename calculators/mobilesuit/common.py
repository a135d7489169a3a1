"""The die, the key numbers and the weight classes, which most calculators need."""

from contextlib import suppress
from typing import Annotated

from tableside.kit import BadInput, Modifier, Range, Roll, Row, Step, TableError, table

FACES = range(1, 21)
Die = Annotated[int | None, Roll("d20")]
Weight = Annotated[int | None, Range(0)]


def key_number(name: str) -> int:
    return table("mobilesuit/numbers")[name].number("Number")


def die_step(roll: int | None, rule: str) -> Step | None:
    return None if roll is None else Step("d20", roll, rule)


def other_step(amount: int) -> Step:
    return Step("Other modifiers", Modifier(amount))


def weight_class(weight: int | None) -> Row | None:
    with suppress(TableError):
        return None if weight is None else table("mobilesuit/weights").roll(weight, "Weight")
    return None


def size_of(weight: int | None, field: str) -> Row | None:
    """The class of a weight, if one is given. `field` is where to report a weight that no class has."""
    size = weight_class(weight)
    if weight is not None and size is None:
        spans = ", ".join(row["Weight"] for row in table("mobilesuit/weights"))
        raise BadInput(field, f"No class has this weight. The classes are {spans}.")
    return size
