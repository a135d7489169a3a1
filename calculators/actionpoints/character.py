"""A saved character."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal, get_args

from calculators.actionpoints.turn import Count, Points, Weapon
from tableside.kit import When, character

Size = Literal["Small", "Medium", "Large"]
SIZES = get_args(Size)


@character(weapon=("weapon", "knife", "loads_as"))
@dataclass(frozen=True)
class Character:
    """Character

    Args:
        points: AP for a turn
        weapon: Kind of attack
        wounds: Wound penalty
        base: Base difficulty. Of hitting this fighter, by your table's rule.
        knife: The weapon is a knife
        loads_as: Reloads as. Blank: a crossbow if its name says so, and otherwise a bow.
    Defences:
        dodge: Dodge
        parry: Parry
        toughness: Toughness
    """

    points: Points = None
    weapon: Weapon = "Light melee attack"
    wounds: Count = 0
    base: int | None = None
    _: KW_ONLY
    knife: Annotated[bool, When("weapon", "Light melee attack", "Heavy melee attack")] = False
    loads_as: Annotated[Literal["Bow or sling", "Crossbow", "No reload"] | None, When("weapon", "Ranged attack")] = None
    size: Size = "Medium"
    dodge: int | None = None
    parry: int | None = None
    toughness: int | None = None
