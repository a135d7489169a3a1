"""What a fight fills into an attack's form, beyond what marks add. Each name here is a `Fact` of some field."""

from calculators.fudge import names
from calculators.fudge.fight import marks, state
from calculators.fudge.fight.costs import attacks_every_foe
from calculators.fudge.fight.hands import Hands, hands_of
from calculators.fudge.fight.health import is_out, worst_wound
from calculators.fudge.fight.state import DEFENCES, SHOTS, Me, Round, guard_of, holds, knows, on_secondary_phase
from calculators.fudge.hands import hand_level
from calculators.fudge.levels import LADDER
from tableside.kit import table

Facts = dict[str, object]

_FACING = {names.FLANKING: "Attacking a flanker", names.REAR: "Attacking to the rear"}
"""The penalty for striking back at someone in each position."""
_SIGHT = {
    marks.BLIND.text: {"melee": "Blind", "defence": "Unable to see attacker", "missile": "Unable to see"},
    marks.HALF_BLIND.text: dict.fromkeys(("melee", "defence", "missile"), "Partially blinded"),
}


def facts_of(fight: Round, me: Me, other: Me | None) -> Facts:
    hands, worst = hands_of(me), worst_wound(me)
    facts: Facts = {"wound": worst.name if worst and worst.number("Penalty") else None, "two_weapon": hands.two_weapon}
    if second := hands.secondary:
        fields = {"skill": "weapon_skill", "offence": "offence", "method": "method", "length": "weapon"}
        facts |= {f"second_{fact}": second[field] for fact, field in fields.items()}
    facts |= _as_attacker(fight, me, other) | _as_shooter(fight, me, other)
    return facts | _as_defender(me, other) | _as_guard(me, other, hands)


def _as_attacker(fight: Round, me: Me, foe: Me | None) -> Facts:
    so_far, guard, position = me.state, guard_of(me), _position(me, foe)
    facing = None if knows(me, "Reverse Cut") else _FACING.get(_position(foe, me))
    # On another's phase, a strike or a Disarm belongs to the parry that allows it.
    from_parry = guard is not None and guard.text in names.PARRIES and not fight.acting(me)
    takes_the_round = me.sheet["kind"] == "Longbow" and not so_far.had_a_phase
    in_grip = foe and (me.mark(marks.GRIPPED, foe.id) or foe.mark(marks.GRIPPED, me.id))
    moves = {
        names.SECOND_STRIKE: (so_far.attacked_with and not attacks_every_foe(me)) or me.has(marks.HALF_PARRY),
        names.OFF_HAND: me.uses_off_hand or (from_parry and so_far.parries_with == names.SECONDARY_WEAPON),
        names.EXTRA_SHOT: so_far.full_action == names.QUICK_SHOT and state.phase_now(fight) < so_far.full_action_phase,
        names.RUNNING: so_far.full_action == names.RUN,
    }
    return {
        "secondary": so_far.guard_is_secondary if from_parry else on_secondary_phase(fight, me) and not takes_the_round,
        "melee_attack": _present(position, facing, _sight(me, "melee")),
        "moves": tuple(name for name, applies in moves.items() if applies),
        "from_rear": position == names.REAR,
        "distance": "Contact (grappling)" if in_grip else None,
        "length": "Short" if holds(me, "unarmed") else me.sheet["weapon"],
        "unarmed": holds(me, "unarmed"),
        "piercing": knows(me, "Piercing thrust"),
        "technique": "Smashing blow" if knows(me, "Smashing blow") and me.sheet["method"] == names.BASH else None,
        "breaks_weapons": knows(me, "Disarm") or knows(me, "Fire and stones"),
    }


def _as_shooter(fight: Round, me: Me, target: Me | None) -> Facts:
    engaged = "Engaged, with a hurling weapon" if holds(me, "melee weapon") else "Engaged in melee"
    left = me.left(SHOTS)
    too_few = left is not None and left < table("fudge/fire-modes")["Medium spray"].number("Bullets")
    facts: Facts = {
        "missile_attack": _present(_sight(me, "missile"), engaged if me.has(marks.ENGAGED) else None),
        "loaded": left or None,
        "spray_mode": "Short spray" if too_few or on_secondary_phase(fight, me) else "Medium spray",
    }
    if not state.may_hold(me, "missile"):
        facts["hurling_skill"] = me.sheet["weapon_skill"]
    if target is None:
        return facts
    if any(mark.text == marks.ENGAGED.text and mark.other != me.id for mark in target.conditions):
        facts["into_melee"] = (names.INTO_MELEE,)
    if me.has(marks.AIMING) and me.state.aimed_at == target.id:
        facts |= {"aim": me.state.sights, "follow_up": True}
    elif me.has(marks.AIMING):
        facts["switched"] = True
    in_order = list(dict.fromkeys((*me.state.targets, target.id)))
    return facts | {"target_number": min(9, in_order.index(target.id) + 1)}


def _as_defender(me: Me, attacker: Me | None) -> Facts:
    is_passive = is_out(me) or me.has(marks.PASSIVE, marks.SUBDUED)
    passive, prone = names.PASSIVE if is_passive else None, None
    if me.has(marks.PRONE):
        prone = "Prone at point-blank range" if attacker and me.mark(marks.ENGAGED, attacker.id) else "Prone"
    is_unsure = me.has(marks.CHARGING, marks.BAD_GROUND) or (me.has(marks.MOVING) and me.state.full_action == names.RUN)
    facts: Facts = {
        "melee_defence": _present(passive, _sight(me, "defence")),
        "missile_defence": _present(passive, prone),
        "footing": "Target on unsure footing" if is_unsure else None,
        "charging_at_foe": me.has(marks.CHARGING) and not (attacker and me.side and attacker.side == me.side),
        "held_skill": me.sheet["weapon_skill" if state.may_hold(me, "melee weapon") else "missile_skill"],
    }
    if is_passive:
        facts["passive_level"] = LADDER.value(table("fudge/missile-defence")[names.PASSIVE]["Defence"])
    return facts


def _as_guard(me: Me, attacker: Me | None, hands: Hands) -> Facts:
    guard, weapons = guard_of(me), me.state.parries_with
    if guard is None or not me.left(DEFENCES) or _position(attacker, me) == names.REAR:
        return {"defence": names.BASE}
    if weapons == names.BOTH_DOUBLED:
        # The better weapon takes the first half of the attacks.
        levels = [hand_level(hands.two_weapon, one["weapon_skill"]) for one in hands.parrying(weapons)] or [0]
        is_first_half = 2 * me.spent(DEFENCES) < (guard.amount or 0)
        weapons = names.SECONDARY_WEAPON if is_first_half == (levels[-1] > levels[0]) else names.PRIMARY_WEAPON
    used = hands.parrying(weapons) or [me.sheet]
    off_hand = names.OFF_HAND if weapons == names.SECONDARY_WEAPON else None
    return {
        "defence": guard.text,
        "both_weapons": weapons == names.BOTH_ADDED,
        "defence_moves": _present(names.SECONDARY_PHASE if me.state.guard_is_secondary else None, off_hand),
        "parry_skill": used[0]["weapon_skill"],
        "parry_bonus": sum(one["parry_bonus"] for one in used),
    }


def _position(me: Me | None, foe: Me | None) -> str:
    """Flanking or Rear if the fighter stands there against this foe, and otherwise nothing."""
    return next((name for name, mark in marks.POSITIONS.items() if me and foe and me.mark(mark, foe.id)), "")


def _sight(me: Me, use: str) -> str | None:
    """The row for the fighter's blindness, in the table for this use."""
    if use != "missile" and knows(me, "Blind Fighting"):
        return None
    return next((_SIGHT[mark.text][use] for mark in me.conditions if mark.text in _SIGHT), None)


def _present(*picks: str | None) -> tuple[str, ...]:
    return tuple(filter(None, picks))
