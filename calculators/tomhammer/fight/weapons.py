"""What a fighter's weapons mean in a fight: which mastery suits them, the off hand, and loading."""

import re
from typing import Any

from calculators.tomhammer.budget import RELOADING, reload_total
from calculators.tomhammer.common import key_number, rows, ruling_id
from tableside.kit import Allowance, Fighter


def _is_named_for(weapon: str, mastery: str) -> bool:
    return not set(re.findall(r"\w+", weapon.lower())).isdisjoint(rows("masteries")[mastery]["Names"].split())


def mastery_of(me: Fighter[Any], field: str) -> str | None:
    """The mastery in this field of the sheet, unless the weapon in use is plainly of another kind."""
    mastery: str | None = me.sheet[field]
    if mastery is None or me.sheet["mastered"] == "no":
        return None
    if me.sheet["mastered"] == "yes" or not rows("masteries")[mastery]["Names"] or _is_named_for(me.weapon, mastery):
        return mastery
    return None if any(_is_named_for(me.weapon, row.name) for row in rows("masteries")) else mastery


def second_weapon(me: Fighter[Any]) -> str | None:
    """The listed melee weapon that a sheet puts in the off hand, a knife before any other."""
    has_two = me.sheet["off_hand"] in ("Off-hand weapon", "Parrying weapon")
    if not has_two and me.sheet["mastery"] not in ("Sword and Dagger", "Sword and Sword"):
        return None
    names = [one.name for one in me.weapons if one.name != me.weapon and one.values["weapon_kind"] == "Melee"]
    return min(names, key=lambda name: not _is_named_for(name, "Knives"), default=None)


def needs_a_hand(me: Fighter[Any], weapon: str | None) -> bool:
    return weapon is not None and me.using(weapon).sheet["weapon_kind"] not in ("Unarmed", "Natural")


def off_hand_item(me: Fighter[Any]) -> str:
    """What marks call the thing in the off hand, which may be a shield that is no listed weapon."""
    if me.other_weapon is None or me.sheet["off_hand"] == "Shield":
        return str(me.sheet["off_hand"])
    return me.other_weapon


def loaded_by(me: Fighter[Any]) -> str:
    """The action that makes the weapon in use fit for another attack, or nothing if it needs none."""
    return rows("weapons")[me.sheet["weapon_kind"]]["Loaded by"]


def _loading_time(me: Fighter[Any]) -> int:
    if loaded_by(me) != "Reload":
        return 1
    usual = key_number("Reload") if me.sheet["reload"] is None else me.sheet["reload"]
    slower = [mark for mark in me.marks_with() if "slow loading" in mark.modifies]
    savers = [name for name in ("Rapid Reload", "Master Gunner") if name in me.sheet["talents"]]
    mastery = mastery_of(me, "ranged_mastery")
    row = rows("masteries")[mastery] if mastery else None
    if row and row["Gives"] == "reload" and me.sheet["weapon_kind"] in row["Weapons"].split():
        savers.append("Mastery")
    return reload_total(usual + len(slower), savers).value


SHOT = Allowance(
    "Shots ready",
    1,
    RELOADING,
    ruling=ruling_id("loading"),
    on_weapon=True,
    loads_in=_loading_time,
    shown="once used",
)
