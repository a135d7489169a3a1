"""The shape of stored events. A fight is a list of these, so every name here is stored data."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

JOIN = "join"
LEAVE = "leave"
NEXT = "next"
ATTACK = "resolve-attack"
CORRECT = "correct-sheet"
TOGETHER = "apply-together"
"""Several `effects` as one entry, such as plain damage to four fighters."""


class TypedWeapon(TypedDict):
    name: str
    fields: Mapping[str, str]


class Entry(TypedDict):
    """An event's line in the log."""

    round: int
    text: str
    working: Sequence[Sequence[str]]
    """Pairs of a label and an amount."""


class Event(TypedDict):
    do: str
    """One of the names above, one that every fighter has, or the name of one of the ruleset's methods."""
    who: NotRequired[int]
    inputs: NotRequired[Mapping[str, str]]
    overruled: NotRequired[bool]

    # For a new fighter or a correction.
    name: NotRequired[str]
    side: NotRequired[str]
    weapons: NotRequired[Sequence[TypedWeapon]]
    count: NotRequired[int]
    entry: NotRequired[str]

    # For an attack. Its `inputs` are only a record: playing it again applies the effects and calculates nothing.
    attack: NotRequired[str]
    weapon: NotRequired[str]
    target: NotRequired[int]
    more_targets: NotRequired[Sequence[int]]
    effects: NotRequired[Sequence["Event"]]
    ends_turn: NotRequired[bool]

    # Added when the event is first played.
    log: NotRequired[Entry]
    led_to: NotRequired[Sequence[int]]
    """The round, fighter and turn number that the event led to. Changed rules cannot move it."""
