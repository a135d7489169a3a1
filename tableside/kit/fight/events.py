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
ROLLS = "roll-initiative"
"""Its `effects` give fighters the dice that their sheets left blank."""
AMEND = "amend-entry"
"""Strikes out, restores or replaces the event `at` an earlier place. The page puts that into effect before it plays."""

ON_ATTACKS = "own-conditions"
"""The fact that sums the game master's own conditions that count on attack rolls."""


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
    damage: NotRequired[float]
    """What a survivor brings from the last fight. Their `effects` give their marks."""

    # For an attack. Its `inputs` are only a record: playing it again applies the effects and calculates nothing.
    attack: NotRequired[str]
    weapon: NotRequired[str]
    target: NotRequired[int]
    more_targets: NotRequired[Sequence[int]]
    more_inputs: NotRequired[Mapping[str, Mapping[str, str]]]
    """By each further target's id, what was typed for that one alone."""
    filled: NotRequired[Mapping[str, str]]
    """What the fight had put in the fields that were typed over."""
    effects: NotRequired[Sequence["Event"]]
    calculated: NotRequired[str]
    """The calculator's own outcome, where the game master has chosen another. See `outcome_key`."""
    ends_turn: NotRequired[bool]

    # For an amendment.
    at: NotRequired[int]
    struck: NotRequired[bool]
    """The page also puts this on the event that is struck out. Of that, only a change of turn still happens."""
    event: NotRequired["Event"]

    # Added when the event is first played.
    log: NotRequired[Entry]
    led_to: NotRequired[Sequence[int]]
    """The round, fighter and turn number that the event led to. Changed rules cannot move it."""
