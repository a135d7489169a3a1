"""The conditions that a TomHammer fighter can have, and the tests that they can owe."""

from dataclasses import replace
from typing import Literal

from tableside.kit import Mark, Owed

CRITICALS = "tomhammer/damage#critical-hits"
FUMBLES = "tomhammer/fumbles"
_CONDITION, _SITUATION = "table:tomhammer/conditions#", "table:tomhammer/situations#"
_EVERYTHING = ("attack", "parry", "dodge", "act")


def _to_any_attack(situation: str) -> dict[str, str]:
    return {"struck_at": situation, "shot_at": situation}


STUNNED = Mark(
    "Stunned",
    f"{_CONDITION}stunned",
    ruling="tomhammer/stunned",
    bars=_EVERYTHING,
    modifies=_to_any_attack("Stunned foe"),
    button=True,
)
HELPLESS = Mark(
    "Helpless", f"{_CONDITION}helpless", bars=_EVERYTHING, modifies=_to_any_attack("Helpless foe"), button=True
)
SURPRISED = Mark(
    "Surprised", f"{_CONDITION}surprised", until="end of round", bars=("attack", "parry", "dodge"), button=True
)
UNAWARE = replace(HELPLESS, until="end of round", then=SURPRISED)
Shock = Literal["Surprised", "Unaware"]
SHOCKS = {"Surprised": SURPRISED, "Unaware": UNAWARE}
"""The ways to be caught off guard."""
UNABLE = (HELPLESS, STUNNED, SURPRISED)
"""The conditions that stop attacks and defences, the worst first."""

PRONE = Mark("Prone", f"{_CONDITION}prone", modifies={"prone": True}, button=True)
HELD = Mark("Held by", "table:tomhammer/unarmed#grab", modifies={"held": True})
AIMING = Mark("Aiming", f"{_SITUATION}aim", ends_on=("attack",), modifies={"striking": "Aim", "shooting": "Aim"})
DELAYING = Mark("Delaying", "tomhammer/turns#delay", until="start of turn")
TURN_LOST = Mark("Turn lost to a fumble", FUMBLES, until="start of turn", bars=("act", "attack"))
GOES_LATE = Mark("Acts after their foes", FUMBLES, until="end of round")
GOES_AFTER = replace(GOES_LATE, text="Acts after")


def _outnumbered(odds: str) -> Mark:
    rule = _SITUATION + odds.lower().replace(" ", "-")
    return replace(OUTNUMBERED, text=f"Outnumbered {odds.lower()}", rule=rule, modifies={"struck_at": odds}, stays=True)


OUTNUMBERED = Mark("Outnumbered", "table:tomhammer/talents#pugilist", group="odds", button=True)
TWO_TO_ONE, THREE_TO_ONE = _outnumbered("Two to one"), _outnumbered("Three to one")
AT_SEA = Mark(
    "Chosen, at sea", "table:tomhammer/talents#chosen-of-manann", modifies={"in_play": "Chosen of Manann"}, stays=True
)

DROPPED = Mark("Dropped", "tomhammer/turns#ready-and-quick-draw", on_weapon=True, bars=("attack", "parry"), button=True)
RUINED = Mark("Ruined", FUMBLES, on_weapon=True, bars=("attack", "parry"), lingers=True, button=True)
SPILLED = Mark("Ammunition spilled", FUMBLES, on_weapon=True, bars=("attack",))

STUN_TEST = Owed("Test Toughness or be stunned", "tomhammer/damage#head-hits-and-stun", fails=STUNNED)
FALL_TEST = Owed("Test Agility or fall", "tomhammer/damage#knock-down", fails=PRONE)
GRAB_TEST = Owed("Win opposed Agility or be held by", HELD.rule, fails=HELD)
CRACK_TEST = Owed("Test whether it shatters", "table:tomhammer/fumbles-missile", on_weapon=True, fails=RUINED)

CONDITIONS = (PRONE, STUNNED, SURPRISED, HELPLESS, HELD, AIMING, TWO_TO_ONE, THREE_TO_ONE, OUTNUMBERED, AT_SEA)
ALL = (*CONDITIONS, DROPPED, RUINED, SPILLED, STUN_TEST, FALL_TEST, GRAB_TEST, CRACK_TEST)
