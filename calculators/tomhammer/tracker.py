"""TomHammer's round tracker: its attacks, and the order and upkeep of turns."""

from collections.abc import Mapping
from dataclasses import replace

from calculators.tomhammer.attack import attack
from calculators.tomhammer.fields import Score
from calculators.tomhammer.fight.events import Events
from calculators.tomhammer.fight.facts import facts_of
from calculators.tomhammer.fight.offers import (
    MAIN,
    TRICKS,
    attack_due,
    dagger_trick_due,
    offers_free_feint,
    offers_single_attack,
    offers_swift_attack,
    trick_due,
    unarmed_trick_due,
)
from calculators.tomhammer.fight.state import (
    Shock,
    State,
    budget_of,
    halves_left,
    on_turn,
    shock_from,
)
from calculators.tomhammer.fight.status import status_of
from calculators.tomhammer.read_log import read_log
from calculators.tomhammer.turn import initiative_total
from tableside.kit import Attack, Fight, Fighter, Rules, Status, Turn
from tableside.kit.fight import Slot


class TomHammer(Events, Rules[State]):
    attacks = (
        Attack(
            attack,
            "Dirty Trick",
            when=unarmed_trick_due,
            chance="hit_chance",
            inputs={"action": "Dirty Trick", "weapon": "Unarmed", "move": "Kick"},
        ),
        Attack(attack, "Dagger trick", when=dagger_trick_due, chance="hit_chance", inputs={"action": "Dirty Trick"}),
        Attack(
            attack, "Swift Attack", when=offers_swift_attack, chance="hit_chance", inputs={"action": "Swift Attack"}
        ),
        Attack(
            attack,
            "Swift Attack as a Feint",
            when=offers_free_feint,
            chance="hit_chance",
            inputs={"action": "Feint", "free_feint": "true"},
        ),
        Attack(attack, "Attack", when=offers_single_attack, chance="hit_chance"),
        Attack(read_log, "Dice log"),
    )
    example = "tomhammer/sample-fighters"

    def join(self, agility: Score = 30, mail: bool = False, *, caught: Shock | None = None) -> State:
        """Join.

        Args:
            agility: Agility
            mail: Wears mail
            caught: Caught off guard
        """
        return State(initiative=initiative_total(agility, mail).value, shock=shock_from(caught, started=False))

    def turns(self, fight: Fight[State], me: Fighter[State]) -> list[Turn]:
        state = me.state
        turns = [Turn((MAIN, state.rank), f"Initiative {state.rank}")]
        # The first attack of a Swift Attack is made on the fighter's own turn, so it needs no other place.
        for time in list(dict.fromkeys(state.attack_times))[1:]:
            turns.append(Turn((MAIN, time), f"Swift Attack at {time}"))
        if budget_of(me).has_dirty_trick:
            turns.append(Turn((TRICKS, state.rank), "Dirty Trick"))
        return turns

    def skips(self, fight: Fight[State], me: Fighter[State], slot: Slot) -> bool:
        state = me.state
        if slot.number == 0:
            return state.unable == "Helpless"
        if slot.turn.rank[0] == TRICKS:
            return bool(state.unable) or state.tricked or state.turn_lost or "no attacks" in state.hindrances
        return slot.turn.rank[1] not in state.attacks_to_come

    def start_round(self, fight: Fight[State], me: Fighter[State]) -> State:
        state = me.state
        fumbles = tuple(
            fumble
            for fumble in state.fumbles
            if not fumble.lasts.isdecimal() or fight.round <= fumble.round + int(fumble.lasts)
        )
        # Only the attacks of a delayed action outlast the round.
        gone = state.attacks_gone if state.delaying else len(state.attack_times)
        return replace(state, shock=state.shock[1:], fumbles=fumbles, tricked=False, attacks_gone=gone)

    def start_turn(self, fight: Fight[State], me: Fighter[State]) -> State:
        if not on_turn(fight, me):
            return me.state
        # A lost turn carries on the last one's action, and with it the defences that the action allowed.
        lost = "lost turn" in me.state.hindrances
        return replace(
            me.state.without_fumbles("turn"),
            taken=me.state.taken if lost else (),
            attack_times=(),
            attacks_gone=0,
            feinted=False,
            parried=(),
            dodged=0,
            delaying=False,
            turn_lost=lost,
        )

    def end_turn(self, fight: Fight[State], me: Fighter[State]) -> State:
        while attack_due(fight, me) and not me.state.delaying:
            me = replace(me, state=replace(me.state, attacks_gone=me.state.attacks_gone + 1))
        return me.state

    def spent(self, fight: Fight[State], me: Fighter[State]) -> bool:
        if trick_due(fight, me):
            return me.state.tricked
        if attack_due(fight, me):
            return False
        return not on_turn(fight, me) or halves_left(me) == 0

    def status(self, fight: Fight[State], me: Fighter[State]) -> Status:
        return status_of(fight, me)

    def facts(self, fight: Fight[State], me: Fighter[State], other: Fighter[State] | None) -> Mapping[str, object]:
        return facts_of(me, other)
