"""The round tracker: Reaction order, the round's actions, surprise and winded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from calculators.skillpool.actions import (
    ALLOWANCE,
    FULL_ROUND,
    MAJOR,
    MAJOR_LIMIT,
    MINOR,
    allowance,
    category_of,
    check_majors,
    cost,
    one_major_in_all,
)
from tableside.kit import Fight, Fighter, Forbidden, Other, Pick, Rules, Status, Tag, Turn, event, ruling, table
from tableside.kit.fight import Slot

INITIATIVE = "skillpool/actions#initiative"


@dataclass(frozen=True)
class State:
    result: int | None
    reaction: int
    surprised: bool
    started: bool = False
    """Whether the fighter's first round has begun."""
    rerolls: tuple[int, ...] = ()
    """The rolls made to part a tie, first to last."""
    next_result: int | None = None
    """A recheck or a winded reroll, waiting for the next round."""
    taken: tuple[str, ...] = ()
    """The categories of this round's actions."""
    majors: tuple[str, ...] = ()
    """This round's Major Actions, named only where the ruling tells them apart."""
    lost_actions: bool = False
    conditions: frozenset[str] = frozenset()
    holding: int | None = None
    """The wrestler over whom this fighter has the Upper Hand."""

    @property
    def rank(self) -> tuple[int, ...]:
        return (0,) if self.result is None else (1, self.result, self.reaction, *self.rerolls)

    @property
    def left(self) -> int:
        return 0 if self.surprised or self.lost_actions else allowance() - sum(map(cost, self.taken))


Battle = Fight[State]
Me = Fighter[State]


def _acting(fight: Battle, me: Me) -> bool:
    return fight.acting(me)


def _started(fight: Battle, me: Me) -> bool:
    return fight.round > 0


def _waiting(fight: Battle, me: Me) -> bool:
    return fight.round > 0 and not fight.acting(me)


def _rivals(fight: Battle, me: Me) -> list[str]:
    """Those level with this fighter on result and score, and not yet parted by a reroll."""
    mine = me.state
    return [
        other.name
        for other in fight.fighters
        if other.id != me.id
        and mine.result is not None
        and (other.state.result, other.state.reaction) == (mine.result, mine.reaction)
        and other.state.rerolls[: len(mine.rerolls)] == mine.rerolls
    ]


def _wrestlers(fight: Battle, me: Me) -> list[Me]:
    return [other for other in fight.fighters if other.id == me.state.holding or other.state.holding == me.id]


def _may_recheck(fight: Battle, me: Me) -> bool:
    had_turn = fight.acting(me) or (me.id, 0) in fight.done
    state = me.state
    return had_turn and state.result is not None and state.next_result is None and set(state.taken) <= {MINOR}


def _spend(me: Me, category: str) -> State:
    state = me.state
    if state.surprised:
        raise Forbidden(f"{me.name} is Surprised and has no action this round.", INITIATIVE, "skillpool/surprise")
    if cost(category) > state.left:
        raise Forbidden(
            f"That takes {cost(category)} of the round's actions, and {me.name} has {state.left}.", ALLOWANCE
        )
    if category != MINOR and state.next_result is not None:
        raise Forbidden("A recheck is only for a round of Minor and Free Actions.", INITIATIVE)
    return replace(state, taken=(*state.taken, category))


def _spend_major(me: Me, name: str) -> State:
    majors = (*me.state.majors, name)
    check_majors(majors)
    return replace(_spend(me, MAJOR), majors=majors)


class SkillPool(Rules[State]):
    def join(self, result: int | None = None, reaction: int = 0, surprised: bool = False) -> State:
        """Join

        Args:
            result: Reaction Check
            reaction: Reaction score. It breaks ties.
            surprised: Surprised
        """
        return State(result, reaction, surprised)

    def turns(self, fight: Battle, me: Me) -> Sequence[Turn]:
        state = me.state
        held = fight.fighter(state.holding)
        if held and held.state.rank >= state.rank:
            return [Turn((*held.state.rank, 1), "Upper Hand")]
        return [Turn(state.rank, "" if state.result is None else f"Reaction {state.result}")]

    def status(self, fight: Battle, me: Me) -> Status:
        state = me.state
        left = [Tag(f"{state.left} action{'' if state.left == 1 else 's'}", ALLOWANCE)]
        if state.left:
            left += [Tag(f"{name} used", MAJOR_LIMIT) for name in state.majors]
        marked = {"Surprised": state.surprised, "Wrestling": bool(_wrestlers(fight, me))}
        names = state.conditions | {name for name, applies in marked.items() if applies}
        conditions = [Tag(row.name, row.link) for row in table("skillpool/conditions") if row.name in names]
        if held := fight.fighter(state.holding):
            conditions.append(Tag(f"Upper Hand over {held.name}", "skillpool/wrestling#upper-hand"))
        if rivals := _rivals(fight, me):
            conditions.append(Tag(f"Tied with {', '.join(rivals)}: reroll", INITIATIVE))
        if state.next_result is not None:
            conditions.append(Tag(f"Next round: Reaction {state.next_result}", INITIATIVE))
        return Status(left, conditions)

    def skips(self, fight: Battle, me: Me, slot: Slot) -> bool:
        return me.state.surprised or me.state.lost_actions

    def start_round(self, fight: Battle, me: Me) -> State:
        state = me.state
        if state.next_result is not None:
            state = replace(state, result=state.next_result, next_result=None, rerolls=())
        surprised = state.surprised and not state.started
        return replace(state, surprised=surprised, started=True, taken=(), majors=(), lost_actions=False)

    @event(when=_acting)
    def minor(self, fight: Battle, me: Me) -> State:
        """Minor"""
        return _spend(me, MINOR)

    @event(when=lambda fight, me: fight.acting(me) and one_major_in_all())
    def major(self, fight: Battle, me: Me) -> State:
        """Major"""
        return _spend_major(me, "Major")

    @event(when=lambda fight, me: fight.acting(me) and not one_major_in_all())
    def named_major(
        self, fight: Battle, me: Me, action: Annotated[str, Pick("skillpool/actions", where={"Category": MAJOR})]
    ) -> State:
        """Major"""
        return _spend_major(me, action)

    @event(when=_acting)
    def full_round(self, fight: Battle, me: Me) -> State:
        """Full round"""
        return _spend(me, FULL_ROUND)

    @event(when=lambda fight, me: _waiting(fight, me) and bool(_wrestlers(fight, me)))
    def counter_move(self, fight: Battle, me: Me) -> State:
        """Counter a move"""
        return _spend(me, category_of("Wrestle"))

    @event(when=_started)
    def counter(self, fight: Battle, me: Me) -> State:
        """Dodge or parry"""
        state = _spend(me, category_of("Parry"))
        return replace(state, conditions=state.conditions - {"Aiming"})

    @event(when=_waiting)
    def opportunity(self, fight: Battle, me: Me) -> State:
        """Opportunity attack"""
        return _spend(me, category_of("Attack of opportunity"))

    @event(when=lambda fight, me: me.state.result is None)
    def check(self, fight: Battle, me: Me, result: int) -> State:
        """Reaction Check"""
        return replace(me.state, result=result)

    @event(when=lambda fight, me: bool(_rivals(fight, me)))
    def break_tie(self, fight: Battle, me: Me, result: int) -> State:
        """Reroll the tie"""
        return replace(me.state, rerolls=(*me.state.rerolls, result))

    @event(when=_may_recheck)
    def recheck(self, fight: Battle, me: Me, result: int) -> State:
        """Recheck Reaction"""
        old = me.state.result
        keep_old = old is not None and old > result and ruling("skillpool/recheck").choice == "better"
        return replace(me.state, next_result=old if keep_old else result)

    @event(when=_started)
    def winded(self, fight: Battle, me: Me, result: int) -> State:
        """Winded

        Args:
            result: New Reaction Check. Before the penalty.
        """
        result += table("skillpool/conditions")["Winded"].number("Initiative")
        return replace(me.state, next_result=result, lost_actions=True, conditions=me.state.conditions | {"Winded"})

    @event(when=lambda fight, me: "Winded" in me.state.conditions and not me.state.lost_actions)
    def recover(self, fight: Battle, me: Me) -> State:
        """End Winded"""
        return replace(me.state, conditions=me.state.conditions - {"Winded"})

    @event(when=lambda fight, me: fight.round > 0 and len(fight.fighters) > 1)
    def upper_hand(self, fight: Battle, me: Me, over: Annotated[int, Other()]) -> Battle:
        """Upper Hand"""
        other = fight.fighter(over)
        if other and other.state.holding == me.id:
            fight = fight.with_state(over, replace(other.state, holding=None))
        return fight.with_state(me.id, replace(me.state, holding=over))

    @event(when=lambda fight, me: bool(_wrestlers(fight, me)))
    def end_wrestle(self, fight: Battle, me: Me) -> Battle:
        """End wrestle"""
        for one in fight.fighters:
            if me.id in (one.id, one.state.holding):
                fight = fight.with_state(one.id, replace(one.state, holding=None))
        return fight

    @event
    def condition(
        self,
        fight: Battle,
        me: Me,
        name: Annotated[str, Pick("skillpool/conditions", where={"Marked": "yes"})] = "Prone",
    ) -> State:
        """Condition

        Args:
            name: Add or remove
        """
        return replace(me.state, conditions=me.state.conditions ^ {name})
