"""A saved TomHammer character."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from calculators.tomhammer.common import (
    Count,
    GuardQualities,
    MeleeMastery,
    OffHand,
    Qualities,
    Score,
    Small,
    Talents,
    WeaponDamage,
)
from tableside.kit import Pick, character


@character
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
        wounds: Wounds
        attacks: Attacks
        ap: Armour points
        mail: Wears mail
        off_hand: Free parry with
        talents: Talents. Tick Chosen, Hatred and the like in a calculator, when they apply.

    Melee weapon:
        melee_damage: Damage added to SB
        mastery: Mastery
        melee_qualities: Qualities

    Ranged weapon:
        ranged_damage: Damage
        ranged_mastery: Mastery
        ranged_qualities: Qualities

    Off hand:
        off_hand_qualities: Qualities

    Armour, where it differs from the body:
        head_ap: Head
        arm_ap: Arms
        leg_ap: Legs
    """

    ws: Score = 30
    bs: Score = 30
    agility: Score = 30
    dodge: Score = 30
    sb: Small = 3
    tb: Small = 3
    wounds: Score = 10
    attacks: Count = 1
    ap: Small = 0
    mail: bool = False
    off_hand: OffHand = None
    talents: Talents = ()
    _: KW_ONLY
    melee_damage: WeaponDamage = 0
    mastery: MeleeMastery = None
    melee_qualities: Qualities = ()
    ranged_damage: WeaponDamage = 0
    ranged_mastery: Annotated[str | None, Pick("tomhammer/masteries", where={"Skill": "BS"})] = None
    ranged_qualities: Qualities = ()
    off_hand_qualities: GuardQualities = ()
    head_ap: Small | None = None
    arm_ap: Small | None = None
    leg_ap: Small | None = None
