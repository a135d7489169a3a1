"""The damage of a hit on its own, for an attacker whose target has answered in a later post."""

from typing import Annotated, Literal

from calculators.mobilesuit.blows import RULE, club_wear, flat_damage, unarmed_base, with_percentages
from calculators.mobilesuit.weapons import GUNS, NOT_A_GUN, Kind
from tableside.kit import From, Play, Range, Step, Total, Tray, When, calculator, played, refuse, table, text_of

Source = Literal["Melee", "Ranged", "Unarmed", "Shield bash", "Gun as club", "Effect only"]
BY_TIER = ("Unarmed", "Shield bash", "Gun as club")
DEALS_DAMAGE = When("weapon", "Melee", "Ranged", *BY_TIER)


@calculator
@played
def damage(
    play: Play,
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
) -> None:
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
        other: Damage type and other bonuses. Kept when dual wielding.
        tier_base: Unarmed base. Only for a tier that the rules do not list.
    Returns:
        damage: Damage.
        wear: Durability the gun loses.
        turns: Turns the effect lasts.
    """
    if weapon == "Effect only":
        return _lasting_effect(play, turns, critical)
    start = unarmed_base(tier, tier_base) if weapon in BY_TIER else Step("Base damage", base, RULE)
    if two_handed and dual:
        refuse("Dual wielding leaves one hand for each weapon.", "mobilesuit/weapons#dual-wielding")
    if two_handed and weapon == "Unarmed":
        refuse("The two-hand bonus needs a weapon to hold.", "mobilesuit/weapons#grips")
    if critical and critical_redirection:
        refuse("A critical hit cannot be redirected.", "mobilesuit/redirecting#when-redirection-is-barred")
    if two_handed and weapon == "Ranged":
        two_handed = False
        play.notes.append("Two hands on a gun add accuracy, not damage.")
    if dual and critical:
        play.rulings.append("mobilesuit/dual-attack")
    if weapon == "Melee" and kind in GUNS:
        play.notes.append("A gun strikes with its bayonet, so the base damage must be the bayonet's own.")
        play.rulings.append("mobilesuit/bayonet")

    steps = flat_damage(weapon, start, bonus, other, dual=dual)
    total = with_percentages("Damage", steps, two_handed=two_handed, critical=critical, glancing=critical_redirection)
    play.values["damage"], play.said = total, ["damage", "wear"]
    play.show(total)
    if weapon != "Gun as club":
        return play.say(f"{text_of(total)} damage")
    wear = club_wear(total)
    play.values["wear"] = wear.amount
    play.show(wear)
    return play.say(f"{text_of(total)} damage, and the gun loses {text_of(wear.amount)} durability")


def _lasting_effect(play: Play, turns: int, critical: bool) -> None:
    longer = table("mobilesuit/numbers")["Critical effect"].step("Number", "Critical") if critical else None
    total = Total("Turns", [Step("Usual duration", turns, "mobilesuit/attacking#criticals"), longer])
    play.values, play.said = {"damage": 0, "turns": total}, ["damage", "turns"]
    play.show(total)
    play.say(f"The effect lasts {total.value} {'turn' if total.value == 1 else 'turns'}")
