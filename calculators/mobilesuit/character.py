"""A saved pilot and machine."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from calculators.mobilesuit.common import Weight
from calculators.mobilesuit.weapons import Grip, Kind, MeleeType
from tableside.kit import Range, character


@character(weapon=("weapon_kind", "base_damage", "grip", "melee_type", "bayonet_damage", "melee_weight", "gun_weight"))
@dataclass(frozen=True)
class Character:
    """Pilot and machine

    Args:
        reaction: Reaction modifier.
        defense: Defense modifier.
        ranged_accuracy: Ranged accuracy. Shooting + Aim.
        melee_accuracy: Melee accuracy. Melee + Mobility.
        evasion: Evasion Rating.
        redirection: Suit's Redirection.
        shield: Shield bonus. To redirection rolls.
        tier: Suit's tier.
        ranged_bonus: Ranged damage bonus.
        melee_bonus: Melee damage bonus.
        hit_points: Hit points. The damage that puts the machine out, if your table has such a figure.
        weapon_kind: Kind of weapon.
        base_damage: Base damage.
        grip: Grip.
        melee_type: Melee weapon type. On a gun, that of its bayonet.
        bayonet_damage: Bayonet's base damage. Only for a gun that has one.
        melee_weight: Melee weapon weight.
        gun_weight: Gun weight.
    """

    reaction: int = 0
    defense: int = 0
    ranged_accuracy: int = 0
    melee_accuracy: int = 0
    evasion: int = 10
    redirection: int = 0
    weapon_kind: Kind | None = None
    base_damage: Annotated[float | None, Range(0)] = None
    _: KW_ONLY
    shield: int = 0
    tier: Annotated[int | None, Range(1)] = None
    ranged_bonus: float = 0
    melee_bonus: float = 0
    hit_points: Annotated[int | None, Range(1)] = None
    grip: Grip = "Normal"
    melee_type: MeleeType = None
    bayonet_damage: Annotated[float | None, Range(0)] = None
    melee_weight: Weight = None
    gun_weight: Weight = None
