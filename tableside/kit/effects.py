"""What an attack does to the fighters, as data that a fight can show, edit and store."""

from collections.abc import Mapping
from dataclasses import dataclass

DAMAGE = "take-damage"
CONDITION = "add-condition"
END_CONDITION = "end-condition"
"""Every tracker has these. No method can be named with a hyphen, so they never clash with a ruleset's own."""


@dataclass(frozen=True, init=False)
class Effect:
    """A call of one of the tracker's `@event` or `@effect` methods, for the `attacker` or the `defender`.

    `Effect("defender", "wound", level="Hurt")` calls `wound(fight, defender, level="Hurt")`.
    """

    role: str
    name: str
    arguments: Mapping[str, object]

    def __init__(self, role: str, name: str, /, **arguments: object) -> None:
        object.__setattr__(self, "role", role)
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "arguments", arguments)

    @classmethod
    def damage(cls, role: str, amount: float) -> "Effect":
        """Hurt a fighter, or with a negative amount heal them."""
        return cls(role, DAMAGE, amount=amount)

    @classmethod
    def condition(cls, role: str, text: str, rounds: int | None = None) -> "Effect":
        """Give a fighter the ruleset's mark of this name, or else a free condition."""
        return cls(role, CONDITION, text=text, rounds=rounds)
