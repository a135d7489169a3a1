"""Fights. These are the names that a ruleset uses, and `tableside.kit` offers them too."""

from tableside.kit.fight.marks import FALLS, TURN, Allowance, Mark, Owed
from tableside.kit.fight.model import Fight, Fighter, Slot, Status, Tag, Turn, Weapon
from tableside.kit.fight.rules import Attack, Rules, character, effect, ending, event, giving, retired

__all__ = [
    "FALLS",
    "TURN",
    "Allowance",
    "Attack",
    "Fight",
    "Fighter",
    "Mark",
    "Owed",
    "Rules",
    "Slot",
    "Status",
    "Tag",
    "Turn",
    "Weapon",
    "character",
    "effect",
    "ending",
    "event",
    "giving",
    "retired",
]
