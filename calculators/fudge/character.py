"""A saved character."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from calculators.fudge.levels import FAIR, Bonus, Level, MaybeLevel, Shield
from tableside.kit import Range, character


@character
@dataclass(frozen=True)
class Character:
    """Character

    Args:
        weapon: Weapon length.
        dodge_skill: Dodging skill. None: use Agility.
        two_weapon: Two-weapon skill. None: untrained.
        second_weapon: Secondary weapon's skill.
        offence: Offensive damage factors.
        armour: Defensive damage factors.
        weight: Weight (kg).
    """

    agility: Level = FAIR
    will: Level = FAIR
    perception: Level = FAIR
    strength: Level = FAIR
    health: Level = FAIR
    weapon_skill: Level = FAIR
    missile_skill: Level = FAIR
    shield: Shield = None
    _: KW_ONLY
    weapon: Literal["Short", "Medium", "Long"] = "Medium"
    parry_bonus: Bonus = 0
    dodge_skill: MaybeLevel = None
    two_weapon: MaybeLevel = None
    second_weapon: Level = FAIR
    offence: Annotated[int | None, Range(-99, 99)] = None
    armour: Bonus = 0
    weight: Annotated[float | None, Range(0)] = None
