"""A saved character."""

from dataclasses import dataclass, field

from calculators.skillpool.checks import Score
from tableside.kit import character


@character
@dataclass(frozen=True)
class Character:
    """Character

    Attributes:
        reaction: Reaction
        agility: Agility
        perception: Perception
        strength: Strength
    Skills:
        brawl: Brawl
        melee: Melee
        shooting: Shooting
    Weapons:
        parry: Parry modifier
        aim_bonus: Aim bonus
    Wrestling:
        endurance: Endurance
        slots: Health slots
    """

    reaction: int = 0
    agility: Score = None
    perception: Score = None
    strength: Score = None
    brawl: Score = None
    melee: Score = None
    shooting: Score = None
    parry: int = field(kw_only=True, default=0)
    aim_bonus: int = field(kw_only=True, default=0)
    endurance: Score = field(kw_only=True, default=None)
    slots: Score = field(kw_only=True, default=None)
