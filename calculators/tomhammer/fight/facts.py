"""What a fight knows about a fighter that an attack's form needs. Each name here is a `Fact` of some field."""

from collections.abc import Mapping

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import choice, key_number
from calculators.tomhammer.defence import Defence
from calculators.tomhammer.fight.state import (
    State,
    as_foe,
    blank_scores,
    budget_of,
    conditions_of,
    dodges_left,
    lightning_left,
    parries_left,
)
from calculators.tomhammer.fumbles import fumble_does
from calculators.tomhammer.guard import Guard
from tableside.kit import Fighter

_ANY_MELEE_ATTACK = Attempt(skill=0)


def facts_of(me: Fighter[State], other: Fighter[State] | None) -> dict[str, object]:
    state, hindrances, foe = me.state, me.state.hindrances, as_foe(me)
    polearm_master = me.sheet["mastery"] == "Staves and Polearms" and me.sheet["weapon_kind"] == "Melee"
    exposure = {
        "Stunned foe": "Stunned" in state.conditions,
        "Helpless foe": state.unable == "Helpless",
        "Running foe": "Run" in state.taken,
        "Foe fumbled": "open" in hindrances,
    }
    shooting = {
        "Aim": state.aimed,
        "Own fumble": "worse shots" in hindrances,
        "Damaged gun": "damaged gun" in hindrances and me.sheet["weapon_kind"] == "Firearm",
    }
    injuries = [fumble for fumble in state.fumbles if fumble.applied and "worse agility" in fumble_does(fumble.row)]
    return {
        "own_blanks": tuple(f"Attacker's {name}" for name in blank_scores(me)),
        "foe_blanks": ("Foe's TB",) if "TB" in blank_scores(me) else (),
        "agility_modifier": len(injuries) * key_number("Injury"),
        "unable": state.unable,
        "striking": _names_that_hold({"Aim": state.aimed, "Own fumble": "worse melee" in hindrances}),
        "shooting": _names_that_hold(shooting),
        "struck_at": _names_that_hold(exposure),
        "outreaching": _names_that_hold(
            {"Polearm master": polearm_master and (other is None or not _has_polearm(other))}
        ),
        "shot_at": _names_that_hold(
            exposure | {"Shield in front": me.sheet["off_hand"] == "Shield" and not state.unable}
        ),
        "prone": "Prone" in state.conditions,
        "polearm_master": polearm_master,
        "wounds_left": foe.wounds_left,
        "critical": foe.critical,
    } | _defence_facts(me)


def _has_polearm(me: Fighter[State]) -> bool:
    budget = budget_of(me)
    return budget.off_hand == "Staff or polearm" or budget.mastery == "Staves and Polearms"


def _defence_facts(me: Fighter[State]) -> dict[str, object]:
    """The fighter's conditions for defending, and the best defence that they have left."""
    guard = _guard_of(me)
    parries = _parries_best_first(me, guard)
    dodges = [guard.dodge_against(_ANY_MELEE_ATTACK)] if dodges_left(me) else []
    best = max(parries + dodges, key=_target, default=None)

    # The attack form already has these two in the attacker's situation, and would otherwise show them twice.
    defending = [name for name in guard.conditions if name not in ("Stunned", "Helpless")]
    if not (best or lightning_left(me) or me.state.unable or budget_of(me).attacks_all_out):
        defending.append("No defence left")
    facts: dict[str, object] = {
        "conditions": guard.conditions,
        "defending": tuple(defending),
        "melee_defence": best.kind if best else None,
        "shot_defence": "Dodge" if dodges and choice("shots") == "dodge" else None,
        "parries": tuple(parry.using for parry in parries),
        "dodges": dodges_left(me),
    }
    if parries or lightning_left(me):
        facts["parry_with"] = parries[0].using if parries else "Lightning Parry"
    return facts


def _guard_of(me: Fighter[State]) -> Guard:
    hindrances = me.state.hindrances
    fumbles = {
        "Own fumble": "worse dodges" in hindrances,
        "Hindered parry": "worse parries" in hindrances and "worse dodges" not in hindrances,
    }
    conditions = (*sorted(conditions_of(me) - {"Prone"}), *_names_that_hold(fumbles))
    return Guard(
        ws=me.sheet["ws"],
        dodge=me.sheet["dodge"],
        talents=me.sheet["talents"],
        qualities=me.sheet["melee_qualities"],
        off_hand_qualities=me.sheet["off_hand_qualities"],
        training=me.sheet["training"],
        conditions=conditions,
    )


def _parries_best_first(me: Fighter[State], guard: Guard) -> list[Defence]:
    ways = parries_left(me)
    # A Lightning Parry that would cost an attack is the player's to choose, so it is never the suggestion.
    if lightning_left(me) and not me.state.attacks_to_come:
        ways.append("Lightning Parry")
    parries = [guard.parry_against(using, _ANY_MELEE_ATTACK) for using in ways]
    return sorted((parry for parry in parries if not parry.refusal), key=_target, reverse=True)


def _target(defence: Defence) -> int:
    return defence.target().value


def _names_that_hold(flags: Mapping[str, bool]) -> tuple[str, ...]:
    return tuple(name for name, holds in flags.items() if holds)
