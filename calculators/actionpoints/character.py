"""A saved character."""

from dataclasses import dataclass, field

from calculators.actionpoints.turn import Count, Points, Weapon
from tableside.kit import character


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
    wounds: Count = 0
    dodge: int | None = field(kw_only=True, default=None)
    parry: int | None = field(kw_only=True, default=None)
    toughness: int | None = field(kw_only=True, default=None)
