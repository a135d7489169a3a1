"""Damage, from a weapon's base to what the target takes."""

from fractions import Fraction
from math import floor
from typing import Annotated, Literal

from tableside.kit import BadInput, Forbidden, From, Range, Result, Step, Total, Tray, When, calculator, ruling, table
from tableside.kit.report import text_of

Source = Literal["Melee", "Ranged", "Unarmed", "Shield bash", "Gun as club", "Effect only"]
BY_TIER = ("Unarmed", "Shield bash", "Gun as club")
DEALS_DAMAGE = When("weapon", "Melee", "Ranged", *BY_TIER)
RULE = "mobilesuit/damage#working-out-damage"


@calculator
def damage(
    weapon: Source = "Melee",
    tier: Annotated[int | None, Range(1), When("weapon", *BY_TIER), From("attacker", "tier")] = None,
    turns: Annotated[int, Range(0), When("weapon", "Effect only")] = 1,
    base: Annotated[float, Range(0), When("weapon", "Melee", "Ranged")] = 0,
    bonus: Annotated[
        float,
        DEALS_DAMAGE,
        From("attacker", "melee_bonus", When("weapon", "Melee", *BY_TIER)),
        From("attacker", "ranged_bonus", When("weapon", "Ranged")),
    ] = 0,
    two_handed: Annotated[bool, DEALS_DAMAGE] = False,
    critical: bool = False,
    dual: Annotated[bool, DEALS_DAMAGE] = False,
    critical_redirection: Annotated[bool, DEALS_DAMAGE] = False,
    *,
    other: Annotated[float, DEALS_DAMAGE, Tray("damage")] = 0,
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
        return _effect(turns, critical)
    _check(weapon, two_handed, critical, dual, critical_redirection)
    changes = table("mobilesuit/damage")
    first = _unarmed(tier, tier_base) if weapon in BY_TIER else Step("Base damage", base, RULE)
    steps = [first, Step(f"{'Ranged' if weapon == 'Ranged' else 'Melee'} damage bonus", bonus, RULE)]
    if dual:
        steps.append(Step("Dual wield loses the bonus", -bonus, changes["Dual wield"].link))
    steps.append(Step("Damage type and other bonuses", other, RULE))
    if (short := Total("", steps).exact) < 0:
        steps.append(Step("Damage cannot be negative", -short, RULE))
    notes = ["Two hands on a gun add accuracy, not damage."] if two_handed and weapon == "Ranged" else []

    start = running = _exact(Total("", steps).exact)
    raises = [name for name, on in (("Two hands", two_handed and weapon != "Ranged"), ("Critical", critical)) if on]
    for at, name in enumerate(raises):
        of = start if at and ruling("mobilesuit/percentages").choice == "add" else running
        steps.append(_percentage(name, of, "mobilesuit/percentages" if at else ""))
        running += of * _share(name)
    if critical_redirection:
        steps.append(_percentage("Critical redirection", running))
        running += running * _share("Critical redirection")
    dealt = _rounded(running)
    if dealt != running:
        steps.append(Step("Rounding", float(dealt - running), RULE, "mobilesuit/rounding"))

    total = Total("Damage", steps)
    rulings = ["mobilesuit/rounding"] * (running.denominator > 1) + ["mobilesuit/dual-attack"] * (dual and critical)
    answer = f"{text_of(total)} damage"
    if weapon != "Gun as club":
        return Result({"damage": total}, [total], answer, notes=notes, rulings=rulings)
    wear, row = float(_rounded(dealt * _share("Club wear"))), changes["Club wear"]
    worn = Step(f"The gun loses {row['Change']} of that in durability", wear, row.link, "mobilesuit/club-wear")
    answer += f", and the gun loses {text_of(wear)} durability"
    return Result({"damage": total, "wear": wear}, [total, worn], answer, notes=notes, rulings=rulings)


def _check(weapon: Source, two_handed: bool, critical: bool, dual: bool, critical_redirection: bool) -> None:
    if two_handed and dual:
        raise Forbidden("Dual wielding leaves one hand for each weapon.", "mobilesuit/weapons#dual-wielding")
    if two_handed and weapon == "Unarmed":
        raise Forbidden("The two-hand bonus needs a weapon to hold.", "mobilesuit/weapons#grips")
    if critical and critical_redirection:
        raise Forbidden("A critical hit cannot be redirected.", "mobilesuit/redirecting#when-redirection-is-barred")


def _unarmed(tier: int | None, typed: float | None) -> Step:
    if tier is None:
        raise BadInput("tier", "Enter the suit's tier.")
    label = f"Unarmed base for Tier {tier}"
    if row := table("mobilesuit/unarmed").get(tier):
        return Step(label, row.decimal("Base damage"), row.link)
    if typed is None:
        raise BadInput("tier_base", f"The rules give no unarmed damage for Tier {tier}. Enter your game's.")
    return Step(f"{label}, as typed", typed, "mobilesuit/damage#unarmed-attacks", "mobilesuit/missing-tier")


def _effect(turns: int, critical: bool) -> Result:
    longer = table("mobilesuit/numbers")["Critical effect"].step("Number", "Critical") if critical else None
    total = Total("Turns", [Step("Usual duration", turns, "mobilesuit/attacking#criticals"), longer])
    answer = f"The effect lasts {total.value} turn{'s' * (total.value != 1)}"
    return Result({"damage": 0, "turns": total}, [total], answer)


def _exact(number: float) -> Fraction:
    """The decimal as written, so that rounding down never loses a point to a float's error."""
    return Fraction(str(number))


def _share(name: str) -> Fraction:
    return _exact(table("mobilesuit/damage")[name].decimal("Change")) / 100


def _percentage(name: str, of: Fraction, decided_by: str = "") -> Step:
    row = table("mobilesuit/damage")[name]
    return Step(f"{name} ({row['Change']} of {text_of(float(of))})", float(of * _share(name)), row.link, decided_by)


def _rounded(amount: Fraction) -> Fraction:
    choice = ruling("mobilesuit/rounding").choice
    if choice == "exact":
        return amount
    return Fraction(floor(amount + Fraction(1, 2) if choice == "nearest" else amount))
