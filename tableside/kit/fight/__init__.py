"""Fights. These are the names that a ruleset uses, and `tableside.kit` offers them too."""

from tableside.kit.fight.model import (
    Attack,
    Fight,
    Fighter,
    Rules,
    Slot,
    Status,
    Tag,
    Turn,
    Weapon,
    character,
    effect,
    event,
)

__all__ = [
    "Attack",
    "Fight",
    "Fighter",
    "Rules",
    "Slot",
    "Status",
    "Tag",
    "Turn",
    "Weapon",
    "character",
    "effect",
    "event",
]
