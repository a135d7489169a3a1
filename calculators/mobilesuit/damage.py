"""Damage, from a weapon's base to what the target takes."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import Annotated, Literal

from calculators.mobilesuit.weapons import GUNS, NOT_A_GUN, Kind
from tableside.kit import (
    BadInput,
    From,
    Range,
    Result,
    Step,
    Total,
    Tray,
    When,
    calculator,
    refuse,
    ruling,
    table,
    text_of,
)

Source = Literal["Melee", "Ranged", "Unarmed", "Shield bash", "Gun as club", "Effect only"]
BY_TIER = ("Unarmed", "Shield bash", "Gun as club")
DEALS_DAMAGE = When("weapon", "Melee", "Ranged", *BY_TIER)
RULE = "mobilesuit/damage#working-out-damage"


@dataclass(frozen=True, kw_only=True)
class Blow:
    """A hit that lands, with all that changes its damage."""

    way: str
    base: Step
    bonus: float
    other: float
    two_handed: bool
    dual: bool
    critical: bool
    critical_redirection: bool

    def damage(self, label: str = "Damage") -> Total:
        steps = self._flat_steps()
        start = running = _exact(Total("", steps).exact)
        gripped = self.two_handed and self.way != "Ranged"
        if gripped:
            steps.append(_percentage("Two hands", running))
            running += running * _share("Two hands")
        if self.critical:
            whole = start if ruling("mobilesuit/percentages").choice == "add" else running
            steps.append(_percentage("Critical", whole, "mobilesuit/percentages" if gripped else ""))
            running += whole * _share("Critical")
        if self.critical_redirection:
            steps.append(_percentage("Critical redirection", running))
            running += running * _share("Critical redirection")
        if running.denominator > 1:
            change = _rounded(running) - running
            shown = "" if change else "none"
            steps.append(Step("Rounding", float(change), RULE, "mobilesuit/rounding", shown=shown))
        return Total(label, steps)

    @property
    def wear(self) -> float | None:
        """The durability that a gun loses as a club."""
        if self.way != "Gun as club":
            return None
        return float(_rounded(_exact(self.damage().exact) * _share("Club wear")))

    def _flat_steps(self) -> list[Step]:
        """The damage before any percentage."""
        club = self.way == "Gun as club"
        decided_by = "mobilesuit/club-bonus" if club and self.bonus else ""
        bonus = 0 if club and ruling("mobilesuit/club-bonus").choice == "left out" else self.bonus
        steps = [
            self.base,
            Step(f"{'Ranged' if self.way == 'Ranged' else 'Melee'} damage bonus", bonus, RULE, decided_by),
        ]
        if self.dual:
            steps.append(Step("Dual wield loses the bonus", -bonus, table("mobilesuit/damage")["Dual wield"].link))
        steps.append(Step("Damage type and other bonuses", self.other, RULE))
        if (short := Total("", steps).exact) < 0:
            steps.append(Step("Damage cannot be negative", -short, RULE))
        return steps


def weapon_base(base: float) -> Step:
    return Step("Base damage", base, RULE)


def unarmed_base(tier: int | None, typed: float | None) -> Step:
    """The base damage for a tier. `typed` serves for one that the rules do not list."""
    if tier is None:
        raise BadInput("tier", "Enter the suit's tier.")
    label = f"Unarmed base for Tier {tier}"
    if row := table("mobilesuit/unarmed").get(tier):
        return Step(label, row.decimal("Base damage"), row.link)
    if typed is None:
        raise BadInput("tier_base", f"The rules give no unarmed damage for Tier {tier}. Enter your game's.")
    return Step(f"{label}, as typed", typed, "mobilesuit/damage#unarmed-attacks", "mobilesuit/missing-tier")


def wear_step(wear: float) -> Step:
    row = table("mobilesuit/damage")["Club wear"]
    return Step(f"The gun loses {row['Change']} of that in durability", wear, row.link, "mobilesuit/club-wear")


@calculator
def damage(
    weapon: Source = "Melee",
    tier: Annotated[int | None, Range(1), When("weapon", *BY_TIER), From("attacker", "tier")] = None,
    turns: Annotated[int, Range(0), When("weapon", "Effect only")] = 1,
    base: Annotated[
        float,
        Range(0, step=10),
        When("weapon", "Melee", "Ranged"),
        From("attacker", "base_damage", When("weapon", "Ranged")),
        From("attacker", "base_damage", NOT_A_GUN),
        From("attacker", "bayonet_damage", When("kind", *GUNS)),
    ] = 0,
    bonus: Annotated[
        float,
        DEALS_DAMAGE,
        From("attacker", "melee_bonus", When("weapon", "Melee", *BY_TIER)),
        From("attacker", "ranged_bonus", When("weapon", "Ranged")),
    ] = 0,
    critical: bool = False,
    two_handed: Annotated[bool, DEALS_DAMAGE] = False,
    *,
    kind: Annotated[Kind | None, When("weapon", "Melee"), From("attacker", "weapon_kind")] = None,
    dual: Annotated[bool, DEALS_DAMAGE] = False,
    critical_redirection: Annotated[bool, DEALS_DAMAGE] = False,
    other: Annotated[float, DEALS_DAMAGE, Tray("damage", tables=())] = 0,
    tier_base: Annotated[float | None, Range(0), When("weapon", *BY_TIER)] = None,
) -> Result:
    """Damage

    Args:
        weapon: Attack with.
        tier: Suit's tier. It sets the base damage.
        turns: Effect's usual turns.
        base: Base damage.
        bonus: Damage bonus.
        two_handed: One-hander in two hands.
        critical: Critical hit.
        kind: Kind of weapon.
        dual: Dual wield.
        critical_redirection: Critical redirection.
        other: Damage type and other bonuses. Kept when dual wielding.
        tier_base: Unarmed base. Only for a tier that the rules do not list.
    Returns:
        damage: Damage.
        wear: Durability the gun loses.
        turns: Turns the effect lasts.
    """
    if weapon == "Effect only":
        return _lasting_effect(turns, critical)
    blow = Blow(
        way=weapon,
        base=unarmed_base(tier, tier_base) if weapon in BY_TIER else weapon_base(base),
        bonus=bonus,
        other=other,
        two_handed=two_handed,
        dual=dual,
        critical=critical,
        critical_redirection=critical_redirection,
    )
    _refuse_illegal_blow(blow)
    total = blow.damage()
    values: dict[str, object] = {"damage": total}
    steps: list[Step | Total] = [total]
    answer = f"{text_of(total)} damage"
    if blow.wear is not None:
        values["wear"] = blow.wear
        steps.append(wear_step(blow.wear))
        answer += f", and the gun loses {text_of(blow.wear)} durability"
    notes = ["Two hands on a gun add accuracy, not damage."] if two_handed and weapon == "Ranged" else []
    rulings = ["mobilesuit/dual-attack"] if dual and critical else []
    if weapon == "Melee" and kind in GUNS:
        notes.append("A gun strikes with its bayonet, so the base damage must be the bayonet's own.")
        rulings.append("mobilesuit/bayonet")
    return Result(values, steps, answer, notes=notes, rulings=rulings, said=tuple(values))


def _refuse_illegal_blow(blow: Blow) -> None:
    if blow.two_handed and blow.dual:
        refuse("Dual wielding leaves one hand for each weapon.", "mobilesuit/weapons#dual-wielding")
    if blow.two_handed and blow.way == "Unarmed":
        refuse("The two-hand bonus needs a weapon to hold.", "mobilesuit/weapons#grips")
    if blow.critical and blow.critical_redirection:
        refuse("A critical hit cannot be redirected.", "mobilesuit/redirecting#when-redirection-is-barred")


def _lasting_effect(turns: int, critical: bool) -> Result:
    longer = table("mobilesuit/numbers")["Critical effect"].step("Number", "Critical") if critical else None
    total = Total("Turns", [Step("Usual duration", turns, "mobilesuit/attacking#criticals"), longer])
    answer = f"The effect lasts {total.value} {'turn' if total.value == 1 else 'turns'}"
    return Result({"damage": 0, "turns": total}, [total], answer, said=("damage", "turns"))


def _exact(number: float) -> Fraction:
    """The decimal as written, so that rounding down never loses a point to a float's error."""
    return Fraction(str(number))


def _share(name: str) -> Fraction:
    return _exact(table("mobilesuit/damage")[name].decimal("Change")) / 100


def _percentage(name: str, whole: Fraction, decided_by: str = "") -> Step:
    row = table("mobilesuit/damage")[name]
    label = f"{name} ({row['Change']} of {text_of(float(whole))})"
    return Step(label, float(whole * _share(name)), row.link, decided_by)


def _rounded(amount: Fraction) -> Fraction:
    choice = ruling("mobilesuit/rounding").choice
    if choice == "exact":
        return amount
    return Fraction(floor(amount + Fraction(1, 2) if choice == "nearest" else amount))
