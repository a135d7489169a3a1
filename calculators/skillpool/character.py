"""A saved character."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from calculators.skillpool.checks import Score
from tableside.kit import Range, When, character


@character(weapon=("weapon_kind", "parry", "aim_bonus", "reach"))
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
    Your table's figures:
        base: Base difficulty. Of hitting this fighter, before Agility.
        hit_points: Hit points. The damage that puts them out.
    Weapon:
        weapon_kind: Kind of weapon
        parry: Parry modifier
        aim_bonus: Aim bonus
        reach: Reach in spaces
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
    base: int | None = None
    _: KW_ONLY
    hit_points: Annotated[int | None, Range(1)] = None
    weapon_kind: Literal["Melee", "Ranged", "Unarmed"] | None = None
    parry: Annotated[int, When("weapon_kind", "", "Melee", "Unarmed")] = 0
    aim_bonus: Annotated[int, When("weapon_kind", "", "Ranged")] = 0
    reach: Annotated[Score, When("weapon_kind", "", "Melee", "Unarmed")] = None
    endurance: Score = None
    slots: Score = None
