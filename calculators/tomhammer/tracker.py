"""TomHammer's round tracker: its attacks, the order of turns, and what the roster says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace

from calculators.tomhammer.attack import Rolls, attack
from calculators.tomhammer.budget import ACTIONS, PARRIES, SWIFT
from calculators.tomhammer.common import SCORES, counted, rows
from calculators.tomhammer.fields import Score
from calculators.tomhammer.fight import marks, offers
from calculators.tomhammer.fight.events import CRITICAL_TEST, GRIP_TEST, Events, hit
from calculators.tomhammer.fight.facts import facts_of
from calculators.tomhammer.fight.fumbling import lingering_marks
from calculators.tomhammer.fight.retired import Retired
from calculators.tomhammer.fight.state import (
    DODGES,
    FREE_FEINT,
    MAIN,
    TRICK,
    TRICKS,
    Me,
    Round,
    State,
    as_foe,
    attack_due,
    attacks_to_come,
    blank_scores,
    budget_of,
    halves_left,
    initiative_of,
    lightning_left,
    may_act,
    on_turn,
    parries_left,
    take,
    trick_due,
)
from calculators.tomhammer.fight.weapons import SHOT, mastery_of, needs_a_hand, second_weapon
from calculators.tomhammer.read_log import read_log
from tableside.kit import Attack, Mark, Slot, Status, Tag, Turn

_TRICK = {"action": "Dirty Trick"}
_KICK = _TRICK | {"weapon": "Unarmed", "move": "Kick"}
_FEINT = {"action": "Feint", "free_feint": "true"}
_EACH_VICTIM = tuple(die.name for die in fields(Rolls) if die.name != "roll")


class TomHammer(Events, Retired):
    attacks = (
        Attack(attack, "Dirty Trick", offers.unarmed_trick, chance="hit_chance", inputs=_KICK),
        Attack(attack, "Dagger trick", offers.dagger_trick, chance="hit_chance", inputs=_TRICK, off_hand=True),
        Attack(attack, "Shrapnel", offers.shrapnel, chance="hit_chance", each=_EACH_VICTIM),
        Attack(attack, "Swift Attack", offers.swift_attack, chance="hit_chance", inputs={"action": "Swift Attack"}),
        Attack(attack, "Swift Attack as a Feint", offers.free_feint, chance="hit_chance", inputs=_FEINT),
        Attack(attack, "Attack", offers.single_attack, chance="hit_chance"),
        Attack(read_log, "Dice log"),
    )
    example = "tomhammer/sample-fighters"
    all_allowances = (DODGES, SHOT, TRICK, FREE_FEINT)
    has_off_hand = True
    starting_off_hand = staticmethod(second_weapon)
    is_own_turn = staticmethod(on_turn)

    @property
    def all_marks(self) -> Sequence[Mark]:
        return (*marks.ALL, CRITICAL_TEST, GRIP_TEST, *lingering_marks())

    def join(self, agility: Score = 30, mail: bool = False, *, caught: marks.Shock | None = None) -> State:
        """Join.

        Args:
            agility: Agility
            mail: Wears mail
            caught: Caught off guard
        """
        return State()

    def on_join(self, fight: Round, me: Me) -> Me:
        return me.given(marks.SHOCKS[me.sheet["caught"]]) if me.sheet["caught"] else me

    def turns(self, fight: Round, me: Me) -> list[Turn]:
        initiative = initiative_of(fight, me)
        turns = [Turn((MAIN, initiative), f"Initiative {initiative}")]
        # The first attack of a Swift Attack is made on the fighter's own turn, so it needs no other place.
        for time in list(dict.fromkeys(me.state.attack_times))[1:]:
            turns.append(Turn((MAIN, time), f"Swift Attack at {time}"))
        if budget_of(me).has_dirty_trick:
            turns.append(Turn((TRICKS, initiative), "Dirty Trick"))
        return turns

    def skips(self, fight: Round, me: Me, slot: Slot) -> bool:
        if slot.number == 0:
            return me.has(marks.HELPLESS)
        if slot.turn.rank[0] == TRICKS:
            return not me.left(TRICK) or any("attack" in mark.bars and mark.weapon is None for mark in me.conditions)
        return slot.turn.rank[1] not in attacks_to_come(me)

    def start_round(self, fight: Round, me: Me) -> Me:
        # Only the attacks of a delayed action outlast the round.
        return me if me.has(marks.DELAYING) else me.changed(attacks_gone=len(me.state.attack_times))

    def start_turn(self, fight: Round, me: Me) -> State:
        if not on_turn(fight, me):
            return me.state
        # A lost turn carries on the last one's action, and with it the defences that the action allowed.
        return State(shift=me.state.shift, taken=me.state.taken if me.has(marks.TURN_LOST) else ())

    def end_turn(self, fight: Round, me: Me) -> Me:
        while attack_due(fight, me) and not me.has(marks.DELAYING):
            me = me.changed(attacks_gone=me.state.attacks_gone + 1)
        return me

    def spent(self, fight: Round, me: Me) -> bool:
        if trick_due(fight, me):
            return not me.left(TRICK)
        return not attack_due(fight, me) and (not on_turn(fight, me) or halves_left(me) == 0)

    def on_damage(self, fight: Round, me: Me, amount: float, *, by_attack: bool) -> Me:
        return super().on_damage(fight, me, amount, by_attack=True) if by_attack else hit(me, amount)

    def on_healing(self, fight: Round, me: Me, amount: float) -> Me:
        # Wounds are no `health_fields`, since a fighter with none left fights on. So the limit is given here.
        return super().on_healing(fight, replace(me, damage=min(me.damage, me.sheet["wounds"])), amount)

    def on_weapon_change(self, fight: Round, me: Me, weapon: str | None, *, off_hand: bool) -> Me:
        """One Ready stows what the hand holds, and another draws."""
        if not fight.round:
            return me
        held = me.other_weapon if off_hand else me.weapon
        if weapon is not None and me.holds(weapon):
            return take(fight, me, "Ready")
        if needs_a_hand(me, held) and not me.using(held).has(marks.DROPPED, marks.RUINED):
            me = take(fight, me, "Ready")
        if needs_a_hand(me, weapon):
            me = take(fight, me, "Ready")
        return me if weapon is None else me.without(marks.DROPPED, weapon=weapon)

    def price_of(self, before: Me, after: Me) -> str:
        if after.state.taken == before.state.taken:
            return ""
        return {0: "free", 1: "half action"}.get(halves_left(before) - halves_left(after), "full action")

    def facts(self, fight: Round, me: Me, other: Me | None) -> Mapping[str, object]:
        return facts_of(me, other)

    def status(self, fight: Round, me: Me) -> Status:
        left = [Tag(f"Half actions: {halves_left(me)}", ACTIONS)] if may_act(fight, me) else []
        left.append(Tag(f"Parries: {len(parries_left(me))}", PARRIES))
        if lightning_left(me):
            left.append(Tag("Lightning Parry", "tomhammer/defending#lightning-parry"))
        return Status(left, list(_tags(me)), f"Wounds {as_foe(me).wounds_left} of {me.sheet['wounds']}")


def _tags(me: Me) -> Iterator[Tag]:
    state, budget = me.state, budget_of(me)
    yield from (Tag(name, rows("conditions")[name].link) for name in budget.conditions)
    if critical := as_foe(me).critical:
        yield Tag(f"Critical +{critical}", marks.CRITICALS)
    if to_come := attacks_to_come(me):
        yield Tag(f"Next attack at {to_come[0]}", SWIFT)
    elif "Swift Attack" in state.taken and not state.attack_times and not me.has(marks.TURN_LOST):
        given_up = ", next one given up" if budget.can_trade_attack and "Lightning Parry" in state.parried else ""
        yield Tag(f"Swift: {counted(budget.attacks_with('Swift Attack'), 'attack')}{given_up}", SWIFT)
    if blank := blank_scores(me):
        yield Tag(f"No {' or '.join(blank)} on sheet", SCORES)
    field = "mastery" if rows("weapons")[me.sheet["weapon_kind"]]["Skill"] == "WS" else "ranged_mastery"
    if me.sheet[field] and not mastery_of(me, field):
        yield Tag("No mastery with this weapon", "table:tomhammer/rulings#mastered")
