"""The round tracker: Reaction order, the round's actions, conditions, cover and wrestles."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from calculators.skillpool.actions import ALLOWANCE, FREE, category_of
from calculators.skillpool.fight.facts import facts_of
from calculators.skillpool.fight.old_events import OldEvents
from calculators.skillpool.fight.state import (
    Distance,
    State,
    Wrestle,
    forget_distances,
    holder_of,
    is_down,
    may_hold,
    may_recheck,
    take_action,
    tied_with,
    wrestling_with,
)
from calculators.skillpool.fight.status import status_of
from calculators.skillpool.holds import comes_from_pin
from calculators.skillpool.melee import strike
from calculators.skillpool.shooting import Percent, shot
from calculators.skillpool.wrestling import wrestle as wrestle_calculator
from tableside.kit import (
    Attack,
    Fight,
    Fighter,
    Other,
    Pick,
    Range,
    Rules,
    Slot,
    Status,
    Turn,
    effect,
    event,
    refuse,
    ruling,
    table,
)

ANSWERS = ("Parry", "Dodge", "Attack of opportunity", "Wrestle")
"""The actions that answer another fighter's, and so may be taken out of turn."""


def _acting(fight: Fight[State], me: Fighter[State]) -> bool:
    return fight.acting(me)


def _started(fight: Fight[State], me: Fighter[State]) -> bool:
    return fight.round > 0


def _wrestling(fight: Fight[State], me: Fighter[State]) -> bool:
    return bool(wrestling_with(fight, me))


class SkillPool(OldEvents, Rules[State]):
    attacks = (
        Attack(wrestle_calculator, "Wrestle", when=_wrestling),
        Attack(strike, "Melee", when=lambda fight, me: may_hold(me, "Melee") and not _wrestling(fight, me)),
        Attack(shot, "Shoot", when=lambda fight, me: may_hold(me, "Ranged") and not _wrestling(fight, me)),
        Attack(strike, "Unarmed", when=lambda fight, me: not _wrestling(fight, me), inputs={"attack": "Unarmed"}),
        Attack(strike, "Grapple", when=lambda fight, me: not _wrestling(fight, me), inputs={"attack": "Grapple"}),
    )
    example = "skillpool/sample-fighters"

    def join(self, result: int | None = None, reaction: int = 0, surprised: bool = False) -> State:
        """Join

        Args:
            result: Reaction Check
            reaction: Reaction score. It breaks ties.
            surprised: Surprised
        """
        return State(result, reaction, surprised)

    def turns(self, fight: Fight[State], me: Fighter[State]) -> Sequence[Turn]:
        state = me.state
        held = fight.fighter(state.holding)
        if held and held.state.rank >= state.rank:
            # The wrestler with the Upper Hand goes just before the other, however slow they are.
            return [Turn((*held.state.rank, 1), "Upper Hand")]
        return [Turn(state.rank, "" if state.result is None else f"Reaction {state.result}")]

    def status(self, fight: Fight[State], me: Fighter[State]) -> Status:
        return status_of(fight, me)

    def facts(self, fight: Fight[State], me: Fighter[State], other: Fighter[State] | None) -> dict[str, object]:
        return facts_of(fight, me, other)

    def spent(self, fight: Fight[State], me: Fighter[State]) -> bool:
        return me.state.left == 0

    def skips(self, fight: Fight[State], me: Fighter[State], slot: Slot) -> bool:
        return me.state.surprised or me.state.lost_actions or is_down(me)

    def start_round(self, fight: Fight[State], me: Fighter[State]) -> State:
        state = me.state
        if state.next_result is not None:
            state = replace(state, result=state.next_result, next_result=None, rerolls=())
        surprised = state.surprised and not state.started
        return replace(state, surprised=surprised, started=True, taken=(), named=(), majors=(), lost_actions=False)

    @event(when=lambda fight, me: me.state.owes_save)
    def pass_save(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Save passed"""
        return replace(me.state, owes_save=False)

    @event(when=lambda fight, me: me.state.owes_save)
    def fail_save(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Save failed"""
        return replace(me.state, owes_save=False, conditions=me.state.conditions - {"Aiming"})

    @event(when=lambda fight, me: me.state.owes_reroll)
    def reroll(self, fight: Fight[State], me: Fighter[State], result: int) -> State:
        """Reroll initiative

        Args:
            result: New Reaction Check. Before the penalty.
        """
        state = _rerolled(me.state, result)
        if state.lost_actions:
            return state
        # The round of the winding is over, so the new place counts at once.
        return replace(state, result=state.next_result, next_result=None, rerolls=())

    @event(when=lambda fight, me: me.state.result is None)
    def check(self, fight: Fight[State], me: Fighter[State], result: int) -> State:
        """Reaction Check"""
        return replace(me.state, result=result)

    @event(when=lambda fight, me: bool(tied_with(fight, me)))
    def break_tie(self, fight: Fight[State], me: Fighter[State], result: int) -> State:
        """Reroll the tie"""
        return replace(me.state, rerolls=(*me.state.rerolls, result))

    @event(when=lambda fight, me: fight.acting(me) and may_hold(me, "Ranged"))
    def aim(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Aim"""
        return take_action(me, "Aim")

    @event(when=_acting)
    def move(self, fight: Fight[State], me: Fighter[State]) -> Fight[State]:
        """Move"""
        return self.act(fight, me, "Move")

    @event(when=_started)
    def act(
        self,
        fight: Fight[State],
        me: Fighter[State],
        action: Annotated[str, Pick("skillpool/actions")] = "Stand up from prone",
    ) -> Fight[State]:
        """Action

        Args:
            action: Action
        """
        if not fight.acting(me) and action not in ANSWERS and category_of(action) != FREE:
            refuse(f"It is not {me.name}'s turn. Only a counter or an attack of opportunity can be made.", ALLOWANCE)
        fight = fight.with_state(me.id, take_action(me, action))
        return forget_distances(fight, me.id) if action == "Move" else fight

    @event
    def take_cover(self, fight: Fight[State], me: Fighter[State], cover: Percent = 50) -> State:
        """Cover

        Args:
            cover: Cover %. 0 for none.
        """
        return replace(me.state, cover=cover)

    @event
    def condition(
        self,
        fight: Fight[State],
        me: Fighter[State],
        name: Annotated[str, Pick("skillpool/conditions", where={"Marked": "yes"})] = "Prone",
    ) -> State:
        """Mark a condition

        Args:
            name: Add or remove
        """
        conditions = me.state.conditions ^ {name}
        return replace(me.state, conditions=conditions, owes_save=me.state.owes_save and "Aiming" in conditions)

    @event(when=may_recheck)
    def recheck(self, fight: Fight[State], me: Fighter[State], result: int) -> State:
        """Recheck Reaction"""
        old = me.state.result
        keep_old = old is not None and old > result and ruling("skillpool/recheck").choice == "better"
        return replace(me.state, next_result=old if keep_old else result)

    @event(when=_started)
    def winded(self, fight: Fight[State], me: Fighter[State], result: int | None = None) -> State:
        """Winded

        Args:
            result: New Reaction Check. Before the penalty. Leave it blank to roll later.
        """
        state = replace(me.state, lost_actions=True, owes_reroll=True, conditions=me.state.conditions | {"Winded"})
        return state if result is None else _rerolled(state, result)

    @event(when=lambda fight, me: "Winded" in me.state.conditions and not me.state.lost_actions)
    def recover(self, fight: Fight[State], me: Fighter[State]) -> State:
        """End Winded"""
        return replace(me.state, conditions=me.state.conditions - {"Winded"})

    @event(when=lambda fight, me: fight.round > 0 and len(fight.fighters) > 1)
    def upper_hand(self, fight: Fight[State], me: Fighter[State], over: Annotated[int, Other()]) -> Fight[State]:
        """Upper Hand"""
        other = fight.fighter(over)
        wrestle = me.state.wrestle if me.state.holding == over else Wrestle(over, fight.round, fight.round)
        if other and (lost := other.state.wrestle) and lost.opponent == me.id:
            # A lock or a pin ends when its holder loses the Upper Hand.
            position = "Clinch" if lost.position == "Clinch" else "Ground"
            wrestle = Wrestle(over, lost.began, fight.round, position)
            fight = fight.with_state(over, replace(other.state, wrestle=None))
        return fight.with_state(me.id, replace(me.state, wrestle=wrestle))

    @event(when=_wrestling)
    def end_wrestle(self, fight: Fight[State], me: Fighter[State]) -> Fight[State]:
        """End wrestle"""
        for one in fight.fighters:
            if me.id in (one.id, one.state.holding):
                fight = fight.with_state(one.id, replace(one.state, wrestle=None))
        return fight

    @effect
    def shift(
        self,
        fight: Fight[State],
        me: Fighter[State],
        opponent: Annotated[int, Other()],
        position: Annotated[str, Pick("skillpool/positions")] = "Clinch",
    ) -> Fight[State]:
        """Wrestle goes on"""
        holder = holder_of(me, fight.fighter(opponent))
        if holder is None or (wrestle := holder.state.wrestle) is None:
            refuse("A wrestle starts with a grapple, and these two are not in one.", "skillpool/wrestling#grappling")
            return fight.with_state(
                me.id, replace(me.state, wrestle=Wrestle(opponent, fight.round, fight.round, position))
            )
        wrestle = wrestle._replace(
            position=position,
            from_pin=comes_from_pin(position, wrestle.position, wrestle.from_pin),
            held_since=fight.round if position == "Ground" else wrestle.held_since,
        )
        return fight.with_state(holder.id, replace(holder.state, wrestle=wrestle))

    @effect
    def measure(
        self,
        fight: Fight[State],
        me: Fighter[State],
        other: Annotated[int, Other()],
        metres: Annotated[float, Range(0)],
    ) -> Fight[State]:
        """Distance

        Args:
            other: To
        """
        target = fight.fighter(other)
        if target and target.state.distance and target.state.distance.other == me.id:
            fight = fight.with_state(other, replace(target.state, distance=None))
        return fight.with_state(me.id, replace(me.state, distance=Distance(other, metres)))

    @effect
    def fall(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Lands Prone"""
        return replace(me.state, conditions=me.state.conditions | {"Prone"})

    @effect
    def owe_save(self, fight: Fight[State], me: Fighter[State]) -> State:
        """Fortitude save to keep aim"""
        return replace(me.state, owes_save="Aiming" in me.state.conditions)


def _rerolled(state: State, result: int) -> State:
    penalty = table("skillpool/conditions")["Winded"].number("Initiative")
    return replace(state, next_result=result + penalty, owes_reroll=False)
