"""What the round tracker says about a fighter."""

from calculators.fudge.attackers import FULL_ACTIONS, OPEN, REAR, SECONDARY
from calculators.fudge.conditions import DAZED, DISTRACTIONS, RESTRICTIONS, STUNNED
from calculators.fudge.defence import WHIRLWIND
from calculators.fudge.fight.state import (
    CHARGE,
    FLEE,
    LOAD,
    PRIMARY_WEAPON,
    QUICK_SHOT,
    SECONDARY_WEAPON,
    Guard,
    OwnPhase,
    State,
    grappler_of,
    guard_of,
    is_available,
    is_over,
    lasts,
    loading_time,
)
from calculators.fudge.levels import LADDER, key_number, situation
from calculators.fudge.shooters import EXTRA_SHOT, QUICK_SHOT_RULE
from calculators.fudge.specializations import WHIRLWIND_RULE
from calculators.fudge.wounds import WOUNDS, wound_text
from tableside.kit import Fight, Fighter, Status, Tag, table


def status_of(fight: Fight[State], me: Fighter[State]) -> Status:
    """The roster's row shows the health and the short conditions. The details show when it is open."""
    conditions = [*_actions(fight, me), *_conditions(fight, me), *_positions(fight, me)]
    return Status(_details(fight, me), conditions, _health(me.state), fallen=me.state.down)


def phase_kind(state: State, number: int, phase: int) -> str:
    """What one of the fighter's phases is for."""
    if state.full_action and phase == state.full_action_phase:
        return state.full_action
    if state.full_action == QUICK_SHOT and phase < state.full_action_phase:
        return f"extra shot {situation(EXTRA_SHOT)['Attack']}"
    if state.full_action and phase < state.full_action_phase:
        return "spent"
    return "Primary" if number < state.reflexes else f"Secondary {situation(SECONDARY)['Attack']}"


def _health(state: State) -> str:
    worst = state.worst_wound
    if state.knocked_out:
        return f"Knocked out, {worst.name}" if worst else "Knocked out"
    return wound_text(worst) if worst else "Unhurt"


def _details(fight: Fight[State], me: Fighter[State]) -> list[Tag]:
    state = me.state
    phases = [
        f"{phase} (Secondary)" if number >= state.reflexes else str(phase)
        for number, phase in enumerate(state.phases)
        if not state.down and is_available(fight, me, OwnPhase(fight.round, number))
    ]
    acts = "Acts again" if fight.acting(me) else "Acts"
    tags = [Tag(f"{acts} on phase {', '.join(phases)}" if phases else "No more phases", "fudge/actions#the-round")]
    if len(state.wounds) > 1:
        tags.append(Tag(f"Wounds: {', '.join(state.wounds)}", WOUNDS))
    for name, end in ((STUNNED, state.stunned_until), (DAZED, state.dazed_until)):
        if end and lasts(fight, end):
            tags.append(Tag(f"{name} until phase {end.phase} of round {end.round}", _condition_rule(name)))
    if lasts(fight, state.stunned_until):
        tags.append(Tag("Cannot attack", _condition_rule(STUNNED)))
    elif state.no_attack_this_phase:
        tags.append(Tag("No attack this phase", _condition_rule(DAZED)))
    elif state.no_attack_next_phase:
        tags.append(Tag("No attack next phase", _condition_rule(DAZED)))
    for own_phase in sorted(state.lost_phases):
        # A correction to Agility may have taken the phase away.
        if own_phase.number < len(state.phases) and not is_over(fight, me, own_phase):
            tags.append(
                Tag(f"Loses phase {state.phases[own_phase.number]} of round {own_phase.round}", "table:fudge/effects")
            )
    return tags


def _actions(fight: Fight[State], me: Fighter[State]) -> list[Tag]:
    """What the fighter is doing."""
    state, tags = me.state, []
    if guard := guard_of(fight, me):
        tags.append(_guard(guard))
    if (state.full_action or state.rounds_loading) and not state.down:
        tags.append(_full_action(state))
    if state.open:
        tags.append(Tag(f"Open: attacked at {situation(OPEN)['Attack']}", "fudge/methods#second-strike"))
    if state.aim and (target := fight.fighter(state.aim.target)):
        tags.append(Tag(f"Aiming at {target.name}", "fudge/shooting#aiming"))
    if target := fight.fighter(state.feinted):
        tags.append(Tag(f"Has feinted {target.name}", "fudge/melee#feint"))
    return tags


def _conditions(fight: Fight[State], me: Fighter[State]) -> list[Tag]:
    state, tags = me.state, []
    for name, end in ((STUNNED, state.stunned_until), (DAZED, state.dazed_until)):
        if lasts(fight, end):
            tags.append(Tag(f"{name} ({table('fudge/conditions')[name]['All actions']})", _condition_rule(name)))
    if any(not is_over(fight, me, own_phase) for own_phase in state.lost_phases):
        tags.append(Tag("Loses an action", "table:fudge/effects"))
    if state.distraction:
        tags.append(Tag(f"Distracted (-{state.distraction})", DISTRACTIONS))
    if state.unchecked_distractions:
        tags.append(Tag(f"Distraction check due: Will -{state.unchecked_distractions}", DISTRACTIONS))
    if state.whirlwind_check_due:
        tags.append(Tag(f"{LADDER.word(key_number('Whirlwind difficulty'))} Will check due", WHIRLWIND_RULE))
    if state.restrictions:
        tags.append(Tag(f"Restricted (-{state.restrictions})", RESTRICTIONS))
    return tags


def _positions(fight: Fight[State], me: Fighter[State]) -> list[Tag]:
    state, tags, circumstances = me.state, [], table("fudge/melee-attack")
    if state.posture:
        tags.append(Tag(state.posture, circumstances[state.posture].link))
    if state.flank and (foe := fight.fighter(state.flank.foe)):
        text = f"Behind {foe.name}" if state.flank.position == REAR else f"Flanking {foe.name}"
        tags.append(Tag(text, circumstances[state.flank.position].link))
    if holder := grappler_of(fight, me):
        tags.append(Tag(f"Gripped by {holder.name}", "fudge/grappling#escaping-a-grip"))
    if state.entangled:
        tags.append(Tag("Entangled", "fudge/grappling#escaping-bonds"))
    return tags


def _condition_rule(name: str) -> str:
    return f"fudge/conditions#{name.lower()}"


def _guard(guard: Guard) -> Tag:
    if guard.weapons in (PRIMARY_WEAPON, SECONDARY_WEAPON):
        name = f"{guard.name} ({guard.weapons.lower()} weapon)"
    elif guard.weapons:
        name = f"{guard.name} ({guard.weapons.lower()})"
    else:
        name = guard.name
    text = f"{name}: {guard.left} left"
    if guard.secondary:
        text += f", Secondary {situation(SECONDARY)['Defence']}"
    return Tag(text, "fudge/two-weapons" if guard.weapons else table("fudge/defences")[guard.name].link)


def _full_action(state: State) -> Tag:
    if state.rounds_loading:
        # Until this round's Full action is taken, the round is not yet among those counted.
        number = state.rounds_loading if state.full_action == LOAD else state.rounds_loading + 1
        return Tag(f"Loading crossbow: round {number} of {loading_time()}", "table:fudge/crossbows#heavy")
    if state.full_action == CHARGE:
        return Tag(f"Charging: strikes on phase {state.follow_through}", "table:fudge/full-actions#charge")
    if state.full_action == FLEE:
        return Tag(f"Fleeing: moves on phase {state.follow_through}", "table:fudge/full-actions#turn-and-flee")
    if state.full_action == WHIRLWIND:
        return Tag("Whirlwind", WHIRLWIND_RULE)
    if state.full_action == QUICK_SHOT:
        return Tag("Quick shot", QUICK_SHOT_RULE)
    return Tag("Full action", FULL_ACTIONS)
