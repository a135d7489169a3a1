"""What a fight knows about a fighter that an attack's form needs. Each name here is a `Fact` of some field."""

from calculators.fudge.attackers import CHARGING, OPEN, REAR, SECOND_STRIKE, SECONDARY
from calculators.fudge.conditions import DAZED, STUNNED
from calculators.fudge.defence import BASE, HALF_PARRY, PARRIES, PASSIVE, WHIRLWIND
from calculators.fudge.fight.state import (
    BOTH_ADDED,
    BOTH_DOUBLED,
    CHARGE,
    PRIMARY_WEAPON,
    QUICK_SHOT,
    SECONDARY_WEAPON,
    Guard,
    State,
    grappler_of,
    guard_of,
    is_moving,
    lasts,
    moment,
    on_secondary_phase,
)
from calculators.fudge.hands import OFF_HAND, hand_level
from calculators.fudge.shooters import EXTRA_SHOT
from tableside.kit import Fight, Fighter

FLANKING = "Flanking"
FACING = {FLANKING: "Attacking a flanker", REAR: "Attacking to the rear"}
"""The penalty for striking back at someone in each position."""


def facts_of(fight: Fight[State], me: Fighter[State], other: Fighter[State] | None) -> dict[str, object]:
    return (
        _hindrances(fight, me)
        | _as_attacker(fight, me, other)
        | _as_shooter(me, other)
        | _as_defender(fight, me, other)
    )


def _hindrances(fight: Fight[State], me: Fighter[State]) -> dict[str, object]:
    state, worst = me.state, me.state.worst_wound
    ends = {DAZED: state.dazed_until, STUNNED: state.stunned_until}
    conditions = tuple(name for name, end in ends.items() if lasts(fight, end))
    return {
        "conditions": conditions,
        "wound": worst.name if worst and worst.number("Penalty") else None,
        "distraction": state.distraction,
        "restrictions": state.restrictions,
    }


def _as_attacker(fight: Fight[State], me: Fighter[State], foe: Fighter[State] | None) -> dict[str, object]:
    state, guard = me.state, guard_of(fight, me)
    # On another's phase, a strike or a Disarm belongs to the parry that allows it.
    parry = guard if guard and guard.name in PARRIES and not fight.acting(me) else None
    circumstances = [state.posture] if state.posture else []
    if state.full_action == CHARGE:
        circumstances.append(CHARGING)
    if position := _position(me, foe):
        circumstances.append(position)
    if foe and (their_position := _position(foe, me)):
        circumstances.append(FACING[their_position])
    return {
        "secondary": parry.secondary if parry else on_secondary_phase(fight, me),
        "just_dazed": state.no_attack_this_phase,
        "melee_attack": tuple(circumstances),
        "moves": _moves(fight, me, foe),
        "method": me.sheet["method"],
        "two_weapon": me.sheet["two_weapon"],
        "feint": foe is not None and state.feinted == foe.id,
        "after_parry": parry is not None and parry.used > 0,
        "from_rear": position == REAR,
    }


def _moves(fight: Fight[State], me: Fighter[State], foe: Fighter[State] | None) -> tuple[str, ...]:
    state, guard = me.state, guard_of(fight, me)
    two_weapons = me.sheet["two_weapon"] is not None
    attacks_again = state.attacked and state.spray is None and state.full_action != WHIRLWIND
    moves = []
    if attacks_again or (guard and guard.name == HALF_PARRY and not fight.acting(me)):
        moves.append(SECOND_STRIKE)
    double_attack = two_weapons and attacks_again and state.feinted is None
    roles_swapped = guard is not None and guard.weapons == PRIMARY_WEAPON and fight.acting(me)
    if double_attack or roles_swapped:
        moves.append(OFF_HAND)
    if double_attack and foe and me.last_attack.target not in (None, foe.id):
        moves.append("Two weapons at two foes")
    if grappler_of(fight, me):
        moves.append("Held in a grip")
    if state.full_action == QUICK_SHOT and moment(fight).phase < state.full_action_phase:
        moves.append(EXTRA_SHOT)
    return tuple(moves)


def _as_shooter(me: Fighter[State], target: Fighter[State] | None) -> dict[str, object]:
    state = me.state
    facts: dict[str, object] = {}
    if target and state.aim and state.aim.target == target.id:
        facts |= {"aim": state.aim.sights, "follow_up": True}
    elif target and state.aim:
        facts["switched"] = True
    if target:
        targets_before = state.targets.index(target.id) if target.id in state.targets else len(state.targets)
        facts["target_number"] = min(9, targets_before + 1)
    if state.spray:
        facts |= {"spray_mode": state.spray.mode, "spray_roll": state.spray.roll}
    return facts


def _as_defender(fight: Fight[State], me: Fighter[State], attacker: Fighter[State] | None) -> dict[str, object]:
    state, guard = me.state, guard_of(fight, me)
    if guard and (not guard.left or (attacker and _position(attacker, me) == REAR)):
        guard = None
    circumstances = [state.posture] if state.posture else []
    if state.down:
        circumstances.append(PASSIVE)
    moves = [WHIRLWIND] if state.full_action == WHIRLWIND and not state.down else []
    if guard and guard.secondary:
        moves.append(SECONDARY)
    if guard and _parries_with_off_hand(me, guard):
        moves.append(OFF_HAND)
    charging = state.full_action == CHARGE and not state.down
    return {
        "defence": guard.name if guard else BASE,
        "both_weapons": guard is not None and guard.weapons == BOTH_ADDED,
        "defence_moves": tuple(moves),
        "melee_defence": (*circumstances, CHARGING) if charging else tuple(circumstances),
        "missile_defence": (*circumstances, "Moving") if is_moving(fight, me) else tuple(circumstances),
        "footing": "Target on unsure footing" if charging else None,
        "charging_at_foe": charging and not (attacker and me.side and attacker.side == me.side),
        "openings": (OPEN,) if state.open else (),
    }


def _parries_with_off_hand(me: Fighter[State], guard: Guard) -> bool:
    if guard.weapons != BOTH_DOUBLED:
        return guard.weapons == SECONDARY_WEAPON
    # The better weapon takes the first half of the attacks.
    primary, secondary = (
        hand_level(me.sheet["two_weapon"], me.sheet[name]) for name in ("weapon_skill", "second_weapon")
    )
    first_half = 2 * guard.used < guard.covers
    if secondary > primary:
        return first_half
    return not first_half


def _position(me: Fighter[State], foe: Fighter[State] | None) -> str:
    """Flanking or Rear if the fighter stands there against this foe, and otherwise nothing."""
    flank = me.state.flank
    return flank.position if flank and foe and flank.foe == foe.id else ""
