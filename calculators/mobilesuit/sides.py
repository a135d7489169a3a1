"""The attack form's fields for the attacker's weapons, the target and the dice."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, Literal

from calculators.mobilesuit import weapons
from calculators.mobilesuit.common import Die, Weight
from calculators.mobilesuit.fight.state import ACTIONS, ATTACK, DISARMED, DUAL_WIELD, RELOADING
from calculators.mobilesuit.weapons import ENEMY_PARRY, ENEMY_REDIRECTION, OWN_PARRY, Grip, Kind, MeleeType, Way
from tableside.kit import Fact, From, Range, Stands, When, refuse

DUAL = When("grip", "Dual wield")
RANGED = When("weapon", "Ranged")
CLOSE = When("weapon", *weapons.CLOSE_WAYS)
WITH_WEAPON = When("weapon", "Ranged", "Melee")
DRAWS = When("draws")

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
        second_name: Second weapon's name. One that has a name takes nothing from the first.
        second_weapon: Second attack with. Blank: like the first.
        second_accuracy: Second accuracy. Blank: like the first.
        second_kind: Second weapon's kind. Blank: like the first.
        second_type: Second weapon's type. Blank: like the first.
        second_base: Second base damage. Blank: like the first.
        second_weight: Second weapon's weight. Blank: like the first.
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
        From("attacker", "base_damage", weapons.NOT_A_GUN),
        From("attacker", "bayonet_damage", When("kind", *weapons.GUNS)),
    ] = None
    bonus: Annotated[float, From("attacker", "ranged_bonus", RANGED), From("attacker", "melee_bonus", CLOSE)] = 0
    tier: Annotated[int | None, Range(1), From("attacker", "tier")] = None
    tier_base: BaseDamage = None
    unready: Literal["Dropped", "Just reloaded", "Being reloaded"] | None = None
    out_of_turn: bool = False
    attacked: bool = False
    dual_wielded: Annotated[bool, DUAL] = False
    second_name: Annotated[str | None, DUAL, Fact("attacker", "second_name")] = None
    second_weapon: Annotated[Way | None, DUAL, Fact("attacker", "second_way")] = None
    second_accuracy: Annotated[int | None, DUAL, Fact("attacker", "second_accuracy")] = None
    second_kind: Annotated[Kind | None, DUAL, Fact("attacker", "second_kind")] = None
    second_type: Annotated[MeleeType, DUAL, Fact("attacker", "second_type")] = None
    second_base: Annotated[BaseDamage, DUAL, Fact("attacker", "second_base")] = None
    second_weight: Annotated[Weight, DUAL, Fact("attacker", "second_weight")] = None

    def refuse_if_barred(self, dual: bool) -> None:
        """For the calculator on its own. A fight leaves these fields alone, and refuses the attack's cost."""
        allowance = DUAL_WIELD if dual else ATTACK
        if self.out_of_turn:
            refuse("Out of turn, a pilot may only counterattack.", ACTIONS, "mobilesuit/counter")
        elif self.dual_wielded if dual else self.attacked:
            refuse(allowance.refusal, allowance.rule, allowance.ruling)
        if self.unready == "Dropped":
            refuse("That weapon was dropped, and must be recovered first.", DISARMED.rule)
        elif self.unready:
            refuse("A weapon cannot be used until the turn after it is reloaded.", RELOADING)

    def with_second_weapon(self) -> "Attacker":
        """What is left blank of the second weapon is like the first, unless it has a name or attacks another way."""
        way = self.second_weapon or self.weapon
        is_alike = self.second_name is None and way == self.weapon
        blank = self if is_alike else replace(self, weapon=way, kind=None, melee_type=None, base=None)
        given: dict[str, Any] = {"accuracy": self.second_accuracy, "base": self.second_base}
        given |= {"kind": self.second_kind, "melee_type": self.second_type}
        return replace(blank, **{name: one for name, one in given.items() if one is not None})


@dataclass(frozen=True)
class Defender:
    """The target

    Target:
        evasion: Target's Evasion.
        target_weapon: Target holds.
        target_type: Target's weapon type.
        target_weight: Target's weapon weight.
        target_grip: Target's grip.
        target_disarmed: Target is disarmed.
        target_reloading: Target is reloading.
        draws: Target defends with. The name of a weapon that is not the main one.
        drawn_kind: Its kind.
        drawn_type: Its type.
        drawn_weight: Its weight.
        drawn_grip: Its grip.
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
    target_weight: Annotated[Weight, Fact("defender", "own_weight"), From("defender", "melee_weight")] = None
    target_grip: Annotated[Grip, Fact("defender", "own_grip"), From("defender", "grip")] = "Normal"
    target_disarmed: Annotated[bool, Fact("defender", "disarmed")] = False
    target_reloading: Annotated[bool, Fact("defender", "unloaded", RANGED)] = False
    draws: Annotated[str | None, Fact("defender", "blade_name", CLOSE), Fact("defender", "gun_name", RANGED)] = None
    drawn_kind: Annotated[
        Kind | None, DRAWS, Fact("defender", "blade_kind", CLOSE), Fact("defender", "gun_kind", RANGED)
    ] = None
    drawn_type: Annotated[MeleeType, DRAWS, Fact("defender", "blade_type", CLOSE)] = None
    drawn_weight: Annotated[Weight, DRAWS, Fact("defender", "blade_weight", CLOSE)] = None
    drawn_grip: Annotated[Grip, DRAWS, Fact("defender", "blade_grip", CLOSE), Fact("defender", "gun_grip", RANGED)] = (
        "Normal"
    )
    target_melee: Annotated[int, From("defender", "melee_accuracy")] = 0
    target_ranged: Annotated[int, From("defender", "ranged_accuracy")] = 0
    defense: Annotated[int, From("defender", "defense")] = 0
    redirection: Annotated[int, From("defender", "redirection")] = 0
    shield: Annotated[int, From("defender", "shield")] = 0

    def weapon_held(self, *, fumbled: bool) -> tuple[Kind | None, str | None, int | None, Grip]:
        """The kind, type, weight and grip of what the target defends with. `fumbled` is for an earlier defence."""
        if fumbled or (self.target_disarmed and not self.draws):
            return "Unarmed", None, None, "Normal"
        if self.draws:
            return self.drawn_kind, self.drawn_type, self.drawn_weight, self.drawn_grip
        return self.target_weapon, self.target_type, self.target_weight, self.target_grip
