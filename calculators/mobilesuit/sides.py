"""The attack form's fields for the attacker's weapons, the target and the dice."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal, NamedTuple

from calculators.mobilesuit.common import Die, Weight
from calculators.mobilesuit.weapons import (
    CLOSE_WAYS,
    ENEMY_PARRY,
    ENEMY_REDIRECTION,
    GUNS,
    NOT_A_GUN,
    OWN_PARRY,
    Kind,
    MeleeType,
    Way,
)
from tableside.kit import Fact, From, Range, Stands, When

DUAL = When("grip", "Dual wield")
RANGED = When("weapon", "Ranged")
CLOSE = When("weapon", *CLOSE_WAYS)
WITH_WEAPON = When("weapon", "Ranged", "Melee")

BaseDamage = Annotated[float | None, Range(0, step=10)]


@dataclass(frozen=True)
class Rolls:
    """The dice

    Args:
        roll: Attack roll.
        confirm: Confirmation.
        defend: Target defends.
        defence_roll: Parry or intercept.
        redirect_roll: Redirection roll.
    Second weapon:
        second_roll: Second attack roll.
        second_confirm: Second confirmation.
        second_defence_roll: Second parry or intercept.
        second_redirect_roll: Second redirection.
    """

    roll: Die = None
    _: KW_ONLY
    confirm: Annotated[Die, When("arena")] = None
    second_roll: Annotated[Die, DUAL] = None
    second_confirm: Annotated[Die, When("arena"), DUAL] = None
    defend: bool = True
    defence_roll: Die = None
    redirect_roll: Die = None
    second_defence_roll: Annotated[Die, DUAL] = None
    second_redirect_roll: Annotated[Die, DUAL] = None


@dataclass(frozen=True)
class Attacker:
    """The attacker

    Args:
        weapon: Attack with.
        accuracy: Accuracy.
    Weapon:
        kind: Kind of weapon.
        melee_type: Melee weapon type.
        base: Base damage.
        bonus: Damage bonus.
        tier: Suit's tier.
        tier_base: Unarmed base. Only for a tier that the rules do not list.
        unready: Weapon is.
    Turn:
        out_of_turn: Out of turn.
        attacked: Single attack used.
        dual_wielded: Dual Wield used.
    Second weapon:
        second_weapon: Second attack with. Blank: like the first.
        second_accuracy: Second accuracy. Blank: like the first.
        second_kind: Second weapon's kind. Blank: like the first.
        second_type: Second weapon's type. Blank: like the first.
        second_base: Second base damage. Blank: like the first.
    """

    weapon: Annotated[Way, Stands("mobilesuit/accuracy", "Kick", value="Kick on the ground")] = "Ranged"
    accuracy: Annotated[int, From("attacker", "ranged_accuracy", RANGED), From("attacker", "melee_accuracy", CLOSE)] = 0
    _: KW_ONLY
    kind: Annotated[Kind | None, WITH_WEAPON, From("attacker", "weapon_kind")] = None
    melee_type: Annotated[
        MeleeType, ENEMY_PARRY, ENEMY_REDIRECTION, When("weapon", "Melee"), From("attacker", "melee_type")
    ] = None
    base: Annotated[
        BaseDamage,
        WITH_WEAPON,
        # The first source that applies is used. A gun that is not being fired attacks with its bayonet.
        From("attacker", "base_damage", RANGED),
        From("attacker", "base_damage", NOT_A_GUN),
        From("attacker", "bayonet_damage", When("kind", *GUNS)),
    ] = None
    bonus: Annotated[float, From("attacker", "ranged_bonus", RANGED), From("attacker", "melee_bonus", CLOSE)] = 0
    tier: Annotated[int | None, Range(1), From("attacker", "tier")] = None
    tier_base: BaseDamage = None
    unready: Annotated[
        Literal["Dropped", "Just reloaded", "Being reloaded"] | None,
        Fact("attacker", "dropped", When("weapon", "Ranged", "Melee", "Gun as club")),
        Fact("attacker", "reloading", RANGED),
    ] = None
    out_of_turn: Annotated[bool, Fact("attacker", "out_of_turn")] = False
    attacked: Annotated[bool, Fact("attacker", "attacked")] = False
    dual_wielded: Annotated[bool, DUAL, Fact("attacker", "dual_wielded")] = False
    second_weapon: Annotated[Way | None, DUAL] = None
    second_accuracy: Annotated[int | None, DUAL] = None
    second_kind: Annotated[Kind | None, DUAL] = None
    second_type: Annotated[MeleeType, DUAL] = None
    second_base: Annotated[BaseDamage, DUAL] = None


class Held(NamedTuple):
    """The weapon that a target defends with."""

    kind: Kind | None
    melee_type: str | None
    weight: int | None


EMPTY_HAND = Held("Unarmed", None, None)


@dataclass(frozen=True)
class Defender:
    """The target

    Target:
        evasion: Target's Evasion.
        target_weapon: Target holds.
        target_type: Target's weapon type.
        target_weight: Target's weapon weight.
        target_disarmed: Target is disarmed.
        target_reloading: Target is reloading.
        draws: Target draws. The name of a weapon that must be drawn to parry.
        drawn_kind: Its kind.
        drawn_type: Its type.
        drawn_weight: Its weight.
        target_melee: Target's melee accuracy.
        target_ranged: Target's ranged accuracy.
        defense: Target's Defense.
        redirection: Target's Redirection.
        shield: Target's shield bonus.
    """

    evasion: Annotated[int, From("defender", "evasion")] = 10
    _: KW_ONLY
    target_weapon: Annotated[Kind | None, From("defender", "weapon_kind")] = None
    target_type: Annotated[MeleeType, OWN_PARRY, From("defender", "melee_type")] = None
    target_weight: Annotated[Weight, From("defender", "melee_weight")] = None
    target_disarmed: Annotated[bool, Fact("defender", "disarmed")] = False
    target_reloading: Annotated[bool, Fact("defender", "unloaded", RANGED)] = False
    draws: Annotated[str | None, CLOSE, Fact("defender", "drawn_name")] = None
    drawn_kind: Annotated[Kind | None, When("draws"), Fact("defender", "drawn_kind")] = None
    drawn_type: Annotated[MeleeType, When("draws"), Fact("defender", "drawn_type")] = None
    drawn_weight: Annotated[Weight, When("draws"), Fact("defender", "drawn_weight")] = None
    target_melee: Annotated[int, From("defender", "melee_accuracy")] = 0
    target_ranged: Annotated[int, From("defender", "ranged_accuracy")] = 0
    defense: Annotated[int, From("defender", "defense")] = 0
    redirection: Annotated[int, From("defender", "redirection")] = 0
    shield: Annotated[int, From("defender", "shield")] = 0

    @property
    def held(self) -> Held:
        if self.draws:
            return Held(self.drawn_kind, self.drawn_type, self.drawn_weight)
        return EMPTY_HAND if self.target_disarmed else Held(self.target_weapon, self.target_type, self.target_weight)


class Hand(NamedTuple):
    """One weapon's share of the attack, with its dice. A dual wield has two."""

    second: bool
    way: Way
    accuracy: int
    kind: Kind | None
    melee_type: str | None
    base: float | None
    roll: int | None
    confirm: int | None
    defence_roll: int | None
    redirect_roll: int | None

    def field(self, name: str) -> str:
        """This hand's name for one of the form's fields or values."""
        return f"second_{name}" if self.second else name


def first_hand(attacker: Attacker, rolls: Rolls) -> Hand:
    return Hand(
        second=False,
        way=attacker.weapon,
        accuracy=attacker.accuracy,
        kind=attacker.kind,
        melee_type=attacker.melee_type,
        base=attacker.base,
        roll=rolls.roll,
        confirm=rolls.confirm,
        defence_roll=rolls.defence_roll,
        redirect_roll=rolls.redirect_roll,
    )


def second_hand(attacker: Attacker, rolls: Rolls) -> Hand:
    """What is left blank is like the first weapon, unless the two attack in different ways."""
    way = attacker.second_weapon or attacker.weapon
    alike = way == attacker.weapon
    return Hand(
        second=True,
        way=way,
        accuracy=attacker.accuracy if attacker.second_accuracy is None else attacker.second_accuracy,
        kind=attacker.second_kind or (attacker.kind if alike else None),
        melee_type=attacker.second_type or (attacker.melee_type if alike else None),
        base=attacker.base if alike and attacker.second_base is None else attacker.second_base,
        roll=rolls.second_roll,
        confirm=rolls.second_confirm,
        defence_roll=rolls.second_defence_roll,
        redirect_roll=rolls.second_redirect_roll,
    )
