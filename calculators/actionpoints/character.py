"""A saved character."""

from dataclasses import dataclass, field
from typing import Annotated

from calculators.actionpoints.turn import Points, Weapon
from tableside.kit import Range, character


@character
@dataclass(frozen=True)
class Character:
    """Character

    Args:
        points: AP for a turn
        weapon: Usual attack
        wounds: Wound penalty
    Defences:
        dodge: Dodge
        parry: Parry
        toughness: Toughness
    """

    points: Points = None
    weapon: Weapon = "Light melee attack"
    wounds: Annotated[int, Range(0)] = 0
    dodge: int | None = field(kw_only=True, default=None)
    parry: int | None = field(kw_only=True, default=None)
    toughness: int | None = field(kw_only=True, default=None)
