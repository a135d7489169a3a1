"""A saved TomHammer character."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from calculators.tomhammer.fields import (
    RANGED,
    Count,
    GuardQualities,
    MeleeMastery,
    OffHand,
    Qualities,
    Score,
    Small,
    Talents,
    Training,
    Weapon,
    WeaponDamage,
)
from tableside.kit import Pick, When, character

_ARMED, _RANGED = When("weapon_kind", "Melee", "Natural"), When("weapon_kind", *RANGED.values)


@character(
    weapon=(
        "weapon_kind",
        "training",
        "melee_damage",
        "melee_qualities",
        "ranged_damage",
        "ranged_qualities",
        "reload",
        "mastered",
    )
)
@dataclass(frozen=True)
class Character:
    """TomHammer character.

    Args:
        ws: WS
        bs: BS
        agility: Agility
        dodge: Dodge Blow
        sb: SB
        tb: TB
        toughness: Toughness. For tests against a stun.
        strength: Strength. For a body slam.
        wounds: Wounds
        attacks: Attacks
        ap: Armour points
        mail: Wears mail
        off_hand: Free parry with
        talents: Talents. Tick Chosen, Hatred and the like in a calculator, when they apply.

    Weapon:
        weapon_kind: Kind of weapon
        training: Weapon group
        melee_damage: Melee damage. Added to SB.
        melee_qualities: Melee qualities
        ranged_damage: Ranged damage
        ranged_qualities: Ranged qualities
        reload: Reload, in half actions. Blank counts as 1.
        mastered: Suits the mastery. By name, it does unless it is plainly another kind of weapon.

    Masteries:
        mastery: Melee mastery
        ranged_mastery: Ranged mastery

    Off hand:
        off_hand_qualities: Off-hand qualities

    Armour, where it differs from the body:
        head_ap: Head armour
        arm_ap: Arm armour
        leg_ap: Leg armour
    """

    ws: Score = 30
    bs: Score = 30
    agility: Score = 30
    dodge: Score = 30
    sb: Small | None = 3
    tb: Small | None = 3
    wounds: Score = 10
    attacks: Count = 1
    ap: Small = 0
    mail: bool = False
    off_hand: OffHand = None
    talents: Talents = ()
    _: KW_ONLY
    toughness: Score | None = None
    strength: Score | None = None
    weapon_kind: Weapon = "Melee"
    training: Training = "ordinary"
    melee_damage: Annotated[WeaponDamage, _ARMED] = 0
    mastery: MeleeMastery = None
    melee_qualities: Annotated[Qualities, _ARMED] = ()
    ranged_damage: Annotated[WeaponDamage, _RANGED] = 0
    ranged_mastery: Annotated[str | None, Pick("tomhammer/masteries", where={"Skill": "BS"})] = None
    ranged_qualities: Annotated[Qualities, _RANGED] = ()
    reload: Annotated[Small | None, When("weapon_kind", "Missile", "Firearm")] = None
    mastered: Literal["by name", "yes", "no"] = "by name"
    off_hand_qualities: GuardQualities = ()
    head_ap: Small | None = None
    arm_ap: Small | None = None
    leg_ap: Small | None = None
