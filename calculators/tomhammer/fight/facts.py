"""What an attack's form needs to know about a fighter, beyond their marks. Each name is a `Fact` of some field."""

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import choice
from calculators.tomhammer.fight import marks
from calculators.tomhammer.fight.state import (
    DODGES,
    Me,
    as_foe,
    attacks_to_come,
    blank_scores,
    budget_of,
    lightning_left,
    loss,
    parries_left,
)
from calculators.tomhammer.fight.weapons import mastery_of, off_hand_item
from calculators.tomhammer.guard import DODGE, Guard


def facts_of(me: Me, other: Me | None) -> dict[str, object]:
    sheet, foe = me.sheet, as_foe(me)
    unable = next((mark.text for mark in marks.UNABLE if me.has(mark)), None)
    mastery = mastery_of(me, "mastery")
    polearm_master = mastery == "Staves and Polearms" and sheet["weapon_kind"] == "Melee"
    running = ["Running foe"] if "Run" in me.state.taken else []
    # A mark with no end, such as Ruined or Dropped, takes the shield away.
    lost_shield = any(mark.weapon and mark.until is None for mark in me.marks_with("Shield"))
    has_shield = sheet["off_hand"] == "Shield" and not lost_shield
    return {
        "own_blanks": [f"Attacker's {name}" for name in blank_scores(me)],
        "no_strength": ["Attacker's Strength"] if sheet["strength"] is None else [],
        "no_dagger": ["Off-hand weapon"] if budget_of(me).mastery_gives("trick") and not me.uses_off_hand else [],
        "foe_blanks": ("Foe's TB",) if "TB" in blank_scores(me) else (),
        "unable": unable,
        "mastery": mastery,
        "ranged_mastery": mastery_of(me, "ranged_mastery"),
        "wrong_hand": me.uses_off_hand and "Ambidextrous" not in sheet["talents"],
        "armoured_parts": [part for part in ("Arm", "Leg", "Head") if _armour(me, f"{part.lower()}_ap") > 0],
        "metal_helm": sheet["mail"] and _armour(me, "head_ap") > 0,
        "struck_at": running,
        "shot_at": [*running, "Shield in front"] if has_shield and not unable else running,
        "outreaching": ["Polearm master"] if polearm_master and not (other and _has_polearm(other)) else [],
        "polearm_master": polearm_master,
        "wounds_left": foe.wounds_left,
        "critical": foe.critical,
    } | _defence_facts(me, unable)


def _armour(me: Me, field: str) -> int:
    return int(me.sheet["ap"] if me.sheet[field] is None else me.sheet[field])


def _has_polearm(me: Me) -> bool:
    return me.sheet["off_hand"] == "Staff or polearm" or mastery_of(me, "mastery") == "Staves and Polearms"


def _defence_facts(me: Me, unable: str | None) -> dict[str, object]:
    """The fighter's conditions for defending, and the best defence that they have left."""
    guard = _guard_of(me, unable)
    ways = parries_left(me)
    # A Lightning Parry that would cost an attack is the player's to choose, so it is never the suggestion.
    if lightning_left(me) and not attacks_to_come(me):
        ways.append("Lightning Parry")
    defences = guard.best_first([*ways, DODGE] if me.left(DODGES) else ways, Attempt())
    parries = tuple(defence.using for defence in defences if defence.kind == "Parry")

    # The attack form already has these two in the attacker's situation, and would otherwise show them twice.
    defending = [name for name in guard.conditions if name not in ("Stunned", "Helpless")]
    if not (defences or lightning_left(me) or unable or "All Out Attack" in me.state.taken):
        defending.append("No defence left")
    facts: dict[str, object] = {
        "conditions": guard.conditions,
        "defending": tuple(defending),
        "melee_defence": defences[0].kind if defences else None,
        "shot_defence": "Dodge" if me.left(DODGES) and choice("shots") == "dodge" else None,
        "parries": parries,
        "dodges": me.left(DODGES),
        "dodge_loss": 0,
        "parry_loss": 0,
        "off_hand_loss": guard.off_hand_loss,
        "second_qualities": guard.off_hand_qualities[len(me.sheet["off_hand_qualities"]) :],
    }
    if parries or lightning_left(me):
        facts["parry_with"] = parries[0] if parries else "Lightning Parry"
    return facts


def _guard_of(me: Me, unable: str | None) -> Guard:
    has_second = me.other_weapon is not None and me.other_weapon == off_hand_item(me)
    second = me.using(me.other_weapon).sheet["melee_qualities"] if has_second else ()
    return Guard(
        ws=me.sheet["ws"],
        dodge=me.sheet["dodge"],
        talents=me.sheet["talents"],
        qualities=me.sheet["melee_qualities"],
        off_hand_qualities=(*me.sheet["off_hand_qualities"], *second),
        training=me.sheet["training"],
        conditions=(*budget_of(me).conditions, *filter(None, [unable])),
        dodge_loss=loss(me, "dodge_loss"),
        parry_loss=loss(me, "parry_loss"),
        off_hand_loss=loss(me, "parry_loss", off_hand_item(me)),
    )
