"""The round tracker: everyone's phases in one countdown, and the attacks that are made inside it."""

from dataclasses import replace

from calculators.fudge.abilities import reflexes_of
from calculators.fudge.disarm import disarm
from calculators.fudge.feint import feint
from calculators.fudge.fight import offers
from calculators.fudge.fight.actions import Actions
from calculators.fudge.fight.attacks import AttackEffects, has_more_to_do
from calculators.fudge.fight.facts import facts_of
from calculators.fudge.fight.marks import Marks
from calculators.fudge.fight.pending import PendingChecks
from calculators.fudge.fight.state import (
    CHARGE,
    LOAD,
    OwnPhase,
    State,
    is_following_through,
    loading_time,
    precedence,
    spend_round,
)
from calculators.fudge.fight.status import phase_kind, status_of
from calculators.fudge.levels import FAIR, Level
from calculators.fudge.melee import melee
from calculators.fudge.shooting import missile
from calculators.fudge.sprays import spray
from tableside.kit import Attack, Fight, Fighter, Rules, Slot, Status, Turn


# Buttons are listed from the last base class to the first, so a check that is due comes before the actions.
class Fudge(AttackEffects, Marks, Actions, PendingChecks, Rules[State]):
    attacks = (
        Attack(melee, "Melee", when=offers.has_melee_weapon, chance="chance"),
        Attack(missile, "Missile", when=offers.has_missile_weapon, chance="chance"),
        Attack(spray, "Spray", when=offers.has_gun, chance="chance"),
        Attack(feint, "Feint", when=offers.can_feint, chance="chance"),
        Attack(disarm, "Disarm", when=offers.has_melee_weapon, chance="chance"),
    )
    example = "fudge/sample-fighters"

    def join(self, agility: Level = FAIR, will: Level = FAIR, perception: Level = FAIR) -> State:
        """Add a fighter"""
        return State(agility, reflexes_of(will, perception))

    def turns(self, fight: Fight[State], me: Fighter[State]) -> list[Turn]:
        state = me.state
        turns = [(phase, phase_kind(state, number, phase)) for number, phase in enumerate(state.phases)]
        if state.follow_through is not None:
            turns.append((state.follow_through, "charge strikes" if state.full_action == CHARGE else "flees"))
        return [Turn((phase, *precedence(me)), f"Phase {phase}, {kind}") for phase, kind in turns]

    def status(self, fight: Fight[State], me: Fighter[State]) -> Status:
        return status_of(fight, me)

    def facts(self, fight: Fight[State], me: Fighter[State], other: Fighter[State] | None) -> dict[str, object]:
        return facts_of(fight, me, other)

    def spent(self, fight: Fight[State], me: Fighter[State]) -> bool:
        return me.state.attacked and not has_more_to_do(me)

    def skips(self, fight: Fight[State], me: Fighter[State], slot: Slot) -> bool:
        state = me.state
        if state.down or OwnPhase(fight.round, slot.number) in state.lost_phases:
            return True
        return state.round_is_spent and slot.number < len(state.phases)

    def start_round(self, fight: Fight[State], me: Fighter[State]) -> State:
        state = me.state
        loaded = state.rounds_loading >= loading_time()
        return replace(
            state,
            had_a_phase=False,
            full_action="",
            targets=(),
            whirlwind_check_due=False,
            rounds_loading=0 if loaded else state.rounds_loading,
            lost_phases=frozenset(own_phase for own_phase in state.lost_phases if own_phase.round >= fight.round),
        )

    def start_turn(self, fight: Fight[State], me: Fighter[State]) -> State:
        # The end of a charge or flight belongs to the action already taken: it is no new available phase.
        if is_following_through(fight, me):
            return me.state
        dazed = me.state.no_attack_next_phase
        state = replace(me.state, guard=None, open=False, no_attack_this_phase=dazed, no_attack_next_phase=False)
        return spend_round(fight, replace(me, state=state), LOAD) if state.rounds_loading else state

    def end_turn(self, fight: Fight[State], me: Fighter[State]) -> State:
        return replace(me.state, had_a_phase=True, no_attack_this_phase=False, attacked=False, feinted=None, spray=None)
