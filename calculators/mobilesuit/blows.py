"""Damage, from a weapon's base to what the target takes."""

from fractions import Fraction
from math import floor

from tableside.kit import BadInput, Row, Step, Total, ruling, table, text_of

RULE = "mobilesuit/damage#working-out-damage"


def flat_damage(way: str, base: Step, bonus: float, other: float, *, dual: bool) -> list[Step]:
    """The damage before any percentage."""
    decided_by = "mobilesuit/club-bonus" if way == "Gun as club" and bonus else ""
    if decided_by and ruling(decided_by).choice == "left out":
        bonus = 0
    steps = [base, Step(f"{'Ranged' if way == 'Ranged' else 'Melee'} damage bonus", bonus, RULE, decided_by)]
    if dual:
        steps.append(Step("Dual wield loses the bonus", -bonus, table("mobilesuit/damage")["Dual wield"].link))
    steps.append(Step("Damage type and other bonuses", other, RULE))
    if (short := Total("", steps).exact) < 0:
        steps.append(Step("Damage cannot be negative", -short, RULE))
    return steps


def with_percentages(label: str, steps: list[Step], *, two_handed: bool, critical: bool, glancing: bool) -> Total:
    """`two_handed` is for a blow, not a shot. A hit is `glancing` after a critical redirection."""
    start = running = _exact(Total("", steps).exact)
    for name, applies in {"Two hands": two_handed, "Critical": critical, "Critical redirection": glancing}.items():
        if applies:
            decided_by = "mobilesuit/percentages" if name == "Critical" and two_handed else ""
            whole = start if decided_by and ruling(decided_by).choice == "add" else running
            row = table("mobilesuit/damage")[name]
            change = _share(row, whole)
            words = f"{name} ({row['Change']} of {text_of(float(whole))})"
            steps = [*steps, Step(words, float(change), row.link, decided_by)]
            running += change
    change = _rounded(running) - running
    rounding = Step("Rounding", float(change), RULE, "mobilesuit/rounding", shown="" if change else "none")
    return Total(label, [*steps, rounding if running.denominator > 1 else None])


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


def club_wear(damage: Total) -> Step:
    """The durability that a gun loses as a club."""
    row = table("mobilesuit/damage")["Club wear"]
    wear = float(_rounded(_share(row, _exact(damage.exact))))
    return Step(f"The gun loses {row['Change']} of that in durability", wear, row.link, "mobilesuit/club-wear")


def _exact(number: float) -> Fraction:
    """The decimal as written, so that rounding down never loses a point to a float's error."""
    return Fraction(str(number))


def _share(row: Row, whole: Fraction) -> Fraction:
    return whole * _exact(row.decimal("Change")) / 100


def _rounded(amount: Fraction) -> Fraction:
    choice = ruling("mobilesuit/rounding").choice
    if choice == "exact":
        return amount
    return Fraction(floor(amount + Fraction(1, 2) if choice == "nearest" else amount))
