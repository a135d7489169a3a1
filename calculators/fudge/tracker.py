"""The round tracker: everyone's phases in one countdown, the attacks that are made in it, and what the roster says."""

from collections.abc import Iterator, Sequence
from math import inf

from calculators.fudge import names
from calculators.fudge.abilities import reflexes_of
from calculators.fudge.fight import marks
from calculators.fudge.fight.actions import precedence
from calculators.fudge.fight.costs import attacks_every_foe
from calculators.fudge.fight.facts import facts_of
from calculators.fudge.fight.hands import hands_of, second_weapon
from calculators.fudge.fight.health import healed, is_out, worst_wound, wound_marks, wounded, wounds_of
from calculators.fudge.fight.offers import ATTACKS
from calculators.fudge.fight.retired import Retired
from calculators.fudge.fight.state import DEFENCES, SHOTS, Me, Round, State, guard_of, is_following_through, phase_now
from calculators.fudge.levels import FAIR, Level, situation
from calculators.fudge.wounds import wound_text
from tableside.kit import Mark, Rules, Slot, Status, Tag, Turn


class Fudge(Retired, Rules[State]):
    attacks = ATTACKS
    example = "fudge/sample-fighters"
    all_allowances = (DEFENCES, SHOTS)
    has_off_hand = True
    starting_off_hand = staticmethod(second_weapon)
    facts = staticmethod(facts_of)

    @property
    def all_marks(self) -> Sequence[Mark]:
        return (*marks.NAMED, *wound_marks().values())

    def join(self, agility: Level = FAIR, will: Level = FAIR, perception: Level = FAIR) -> State:
        """Add a fighter"""
        return State(agility, reflexes_of(will, perception))

    def turns(self, fight: Round, me: Me) -> list[Turn]:
        state = me.state
        turns = [(phase, _phase_kind(state, number, phase)) for number, phase in enumerate(state.phases)]
        if state.follow_through is not None:
            turns.append((state.follow_through, "charge strikes" if state.full_action == names.CHARGE else "flees"))
        return [Turn((phase, *precedence(me)), f"Phase {phase}, {kind}") for phase, kind in turns]

    def is_own_turn(self, fight: Round, me: Me) -> bool:
        """The end of a charge or flight belongs to the action already taken: it is no new available phase."""
        return not is_following_through(fight, me)

    def skips(self, fight: Round, me: Me, slot: Slot) -> bool:
        if slot.number < len(me.state.phases):
            return me.state.round_is_spent
        return me.state.full_action == names.CHARGE and not me.has(marks.CHARGING)

    def spent(self, fight: Round, me: Me) -> bool:
        if not me.state.attacked_with or me.has(marks.FEINTED) or attacks_every_foe(me):
            return False
        has_more = me.sheet["second_strike"] or hands_of(me).two_weapon is not None
        return not has_more or me.has(marks.OPEN) or guard_of(me) is not None

    def start_round(self, fight: Round, me: Me) -> Me:
        return me.changed(had_a_phase=False, full_action="", targets=())

    def start_turn(self, fight: Round, me: Me) -> Me:
        if is_following_through(fight, me):
            return me.given(marks.MOVING) if me.state.full_action == names.FLEE and not me.barred("move") else me
        if (daze := me.mark(marks.DAZED)) and daze.then:
            me = me.ending(daze).given(daze, then=None).given(daze.then)
        if me.loading(SHOTS) and not me.barred("handle a weapon", "load"):
            return me.changed(action=names.FULL, full_action=names.LOAD, full_action_phase=phase_now(fight))
        return me

    def end_turn(self, fight: Round, me: Me) -> Me:
        if me.state.full_action == names.LOAD:
            me = me.load(SHOTS)
        return me.changed(had_a_phase=True, action="", attacked_with="")

    def on_damage(self, fight: Round, me: Me, amount: float, *, by_attack: bool) -> Me:
        return wounded(me, amount)

    def on_healing(self, fight: Round, me: Me, amount: float) -> Me:
        return healed(super().on_healing(fight, me, amount), amount)

    def price_of(self, before: Me, after: Me) -> str:
        if after.has(marks.OPEN) and not before.has(marks.OPEN):
            return names.SECOND_STRIKE
        return f"{after.state.action} action" if after.state.action and not before.state.action else ""

    def status(self, fight: Round, me: Me) -> Status:
        worst = worst_wound(me)
        health = wound_text(worst) if worst else "Unhurt"
        wounds = [mark.text for mark in wounds_of(me)]
        listed = [Tag(f"Wounds: {', '.join(wounds)}", names.WOUNDS)] if len(wounds) > 1 else []
        if is_out(me):
            return Status(listed, health=health)
        return Status([*_phases(fight, me), *listed], list(_doing(fight, me)), health)


def _phase_kind(state: State, number: int, phase: int) -> str:
    """What one of the fighter's phases is for."""
    if state.full_action and phase == state.full_action_phase:
        return state.full_action
    if state.full_action == names.QUICK_SHOT and phase < state.full_action_phase:
        return f"extra shot {situation(names.EXTRA_SHOT)['Attack']}"
    if state.full_action and phase < state.full_action_phase:
        return "spent"
    return "Primary" if number < state.reflexes else f"Secondary {situation(names.SECONDARY_PHASE)['Attack']}"


def _phases(fight: Round, me: Me) -> Iterator[Tag]:
    """The state of the phase under way, the phases that are still to come, and when a stun or a daze ends."""
    state = me.state
    if fight.now and fight.acting(me) and not state.full_action:
        secondary = f"{names.SECONDARY_PHASE}: {situation(names.SECONDARY_PHASE)['Attack']}"
        yield Tag("Primary phase" if fight.now.number < state.reflexes else secondary, names.THE_ROUND)
    gone = fight.done | {fight.now.key} if fight.now else fight.done
    to_come = [
        f"{phase} (Secondary)" if number >= state.reflexes else str(phase)
        for number, phase in enumerate(state.phases)
        if (me.id, number) not in gone and not state.round_is_spent
    ]
    del to_come[: sum(mark.text == marks.LOSES_ACTION.text for mark in me.conditions)]
    acts = "Acts again" if fight.acting(me) else "Acts"
    yield Tag(f"{acts} on phase {', '.join(to_come)}" if to_come else "No more phases", names.THE_ROUND)
    for mark in me.conditions:
        if mark.last_rank not in (None, inf):
            yield Tag(f"{mark.text} until phase {mark.last_rank} of round {mark.last_round}", mark.rule)


def _doing(fight: Round, me: Me) -> Iterator[Tag]:
    state = me.state
    if guard := guard_of(me):
        weapons = f" ({state.parries_with.lower()})" if state.parries_with else ""
        secondary = f", Secondary {situation(names.SECONDARY_PHASE)['Defence']}" if state.guard_is_secondary else ""
        yield Tag(f"{guard.text}{weapons}: {me.left(DEFENCES)} left{secondary}", guard.rule)
    if me.has(marks.CHARGING):
        yield Tag(f"Charging: strikes on phase {state.follow_through}", "table:fudge/full-actions#charge")
    elif state.full_action == names.FLEE:
        yield Tag(f"Fleeing: moves on phase {state.follow_through}", "table:fudge/full-actions#turn-and-flee")
    elif state.full_action == names.LOAD:
        done = me.loading(SHOTS) + (1 if fight.acting(me) else 0) or SHOTS.loads_in(me)
        yield Tag(f"Loading crossbow: round {done} of {SHOTS.loads_in(me)}", "table:fudge/crossbows")
    elif state.full_action:
        yield Tag("Charge broken off" if state.full_action == names.CHARGE else state.full_action, names.FULL_ACTIONS)
    if me.has(marks.AIMING) and (target := fight.fighter(state.aimed_at)):
        yield Tag(f"Aiming at {target.name}", marks.AIMING.rule)
