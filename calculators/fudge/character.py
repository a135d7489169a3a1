"""A saved character."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from calculators.fudge.levels import FAIR, AttackMethod, Bonus, Level, MaybeLevel, Shield, WeaponKind, Weight
from tableside.kit import Pick, Range, When, character

# A weapon whose kind is left blank may be anything.
IN_MELEE = When("kind", "", "Melee weapon", "Hurled weapon", "Unarmed")
AT_RANGE = When("kind", "", "Hurled weapon", "Sling", "Short bow", "Longbow", "Crossbow", "Gun", "Automatic gun")
WITH_A_GUN = When("kind", "Gun", "Automatic gun")

WEAPON_FIELDS = (
    *("kind", "weapon_skill", "missile_skill", "offence", "specializations"),
    *("weapon", "parry_bonus", "method", "second_strike", "feinting", "two_weapon", "second_weapon"),
    *("scope", "capacity", "clip", "crossbow"),
)


@character(weapon=WEAPON_FIELDS)
@dataclass(frozen=True)
class Character:
    """Character

    Args:
        weapon: Weapon length.
        dodge_skill: Dodging skill. None: use Agility.
        two_weapon: Two-weapon skill. None: fights with one weapon.
        second_weapon: Secondary weapon's skill. Unless you list that weapon.
        offence: Offensive factors. Weapon, Strength and size.
        armour: Defensive factors. Armour, toughness and size.
        weight: Weight (kg).
        kind: Kind of weapon.
        method: Usual attack.
        second_strike: Allows a Second Strike.
        feinting: Feinting skill. None: untrained.
        scope: Better than iron sights.
        capacity: Bullets when full. Blank: never runs out.
        clip: Has a clip.
    """

    agility: Level = FAIR
    will: Level = FAIR
    perception: Level = FAIR
    strength: Level = FAIR
    health: Level = FAIR
    shield: Shield = None
    armour: Bonus = 0
    kind: WeaponKind = None
    weapon_skill: Annotated[Level, IN_MELEE] = FAIR
    missile_skill: Annotated[Level, AT_RANGE] = FAIR
    offence: Annotated[int | None, Range(-99, 99)] = None
    capacity: Annotated[int | None, Range(1, 9999), WITH_A_GUN] = None
    crossbow: Annotated[str, Pick("fudge/crossbows"), When("kind", "Crossbow")] = "Light"
    _: KW_ONLY
    weapon: Annotated[Literal["Short", "Medium", "Long"], IN_MELEE] = "Medium"
    parry_bonus: Annotated[Bonus, IN_MELEE] = 0
    method: Annotated[AttackMethod, IN_MELEE] = "Strike"
    second_strike: bool = False
    feinting: Annotated[MaybeLevel, IN_MELEE] = None
    two_weapon: Annotated[MaybeLevel, IN_MELEE] = None
    second_weapon: Annotated[Level, When("two_weapon")] = FAIR
    scope: Annotated[bool, AT_RANGE] = False
    clip: Annotated[bool, WITH_A_GUN] = True
    specializations: Annotated[tuple[str, ...], Pick("fudge/specializations", where={"On the sheet": "yes"})] = ()
    dodge_skill: MaybeLevel = None
    weight: Weight = None
