"""A saved pilot and machine."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, get_args

from calculators.mobilesuit.common import Weight
from calculators.mobilesuit.weapons import GUNS, Grip, Kind, MeleeType
from tableside.kit import Range, When, character

GUN = When("weapon_kind", "", *GUNS)
ARMED = When("weapon_kind", "", *(kind for kind in get_args(Kind) if kind != "Unarmed"))
MELEE_FIELDS = ("melee_type", "bayonet_damage", "melee_weight")
GUN_FIELDS = ("gun_weight", "shots", "reload_value")


@character(weapon=("weapon_kind", "base_damage", "grip", "two_handed", *MELEE_FIELDS, *GUN_FIELDS))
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
        two_handed: Made for two hands.
        melee_type: Melee weapon type. On a gun, that of its bayonet.
        bayonet_damage: Bayonet's base damage. Only for a gun that has one.
        melee_weight: Melee weapon weight.
        shots: Shots between reloads. Leave it blank to count them yourself.
        reload_value: Reload value. The actions that a reload takes.
    """

    reaction: int = 0
    defense: int = 0
    ranged_accuracy: int = 0
    melee_accuracy: int = 0
    evasion: int = 10
    redirection: int = 0
    weapon_kind: Kind | None = None
    base_damage: Annotated[float | None, Range(0), ARMED] = None
    _: KW_ONLY
    shield: int = 0
    tier: Annotated[int | None, Range(1)] = None
    ranged_bonus: float = 0
    melee_bonus: float = 0
    hit_points: Annotated[int | None, Range(1)] = None
    grip: Grip = "Normal"
    two_handed: Annotated[bool, ARMED] = False
    melee_type: MeleeType = None
    bayonet_damage: Annotated[float | None, Range(0), GUN] = None
    melee_weight: Annotated[Weight, ARMED] = None
    gun_weight: Annotated[Weight, GUN] = None
    shots: Annotated[int | None, Range(1), GUN] = None
    reload_value: Annotated[int, Range(1, 99), GUN] = 1
