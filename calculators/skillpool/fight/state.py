"""What a fight remembers about a fighter, and what spending an action does to it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from calculators.skillpool.actions import (
    ALLOWANCE,
    FREE,
    MAJOR,
    allowance,
    allows_recheck,
    category_of,
    cost,
    refuse_extra_majors,
    refuse_illegal_step,
)
from tableside.kit import Fight, Fighter, refuse

INITIATIVE = "skillpool/actions#initiative"
STARTS = {"Aim": "Aiming", "Drop to the floor": "Prone"}
ENDS = {"Move": "Aiming", "Parry": "Aiming", "Dodge": "Aiming", "Stand up from prone": "Prone"}
LEAVES_COVER = ("Move", "Stand up from cover")


class Wrestle(NamedTuple):
    """A wrestle, kept by the fighter who has the Upper Hand."""

    opponent: int
    began: int
    held_since: int
    """The round in which the Upper Hand was taken, or the pair last reached the ground."""
    position: str = "Clinch"
    from_pin: bool = False


class Distance(NamedTuple):
    other: int
    metres: float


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
    named: tuple[str, ...] = ()
    """The names of this round's actions, where they are known."""
    majors: tuple[str, ...] = ()
    lost_actions: bool = False
    conditions: frozenset[str] = frozenset()
    cover: float = 0
    distance: Distance | None = None
    """The distance of the last shot, which is kept until either fighter moves."""
    owes_save: bool = False
    """Hurt while aiming, with the fortitude save still to roll."""
    owes_reroll: bool = False
    """Winded, with the new Reaction Check still to roll."""
    wrestle: Wrestle | None = None

    @property
    def rank(self) -> tuple[int, ...]:
        """What orders the round: the Reaction Check, the score, then any rerolls. Whoever has no check goes last."""
        return (0,) if self.result is None else (1, self.result, self.reaction, *self.rerolls)

    @property
    def left(self) -> int:
        """The actions left this round."""
        if self.surprised or self.lost_actions:
            return 0
        return max(0, allowance() - sum(map(cost, self.taken)))

    @property
    def holding(self) -> int | None:
        """The opponent over whom the fighter has the Upper Hand."""
        return self.wrestle.opponent if self.wrestle else None


def tied_with(fight: Fight[State], me: Fighter[State]) -> list[str]:
    """The names of those level with this fighter on result and score, and not yet parted by a reroll."""
    mine = me.state
    return [
        other.name
        for other in fight.fighters
        if other.id != me.id
        and mine.result is not None
        and (other.state.result, other.state.reaction) == (mine.result, mine.reaction)
        and other.state.rerolls[: len(mine.rerolls)] == mine.rerolls
    ]


def wrestling_with(fight: Fight[State], me: Fighter[State]) -> list[Fighter[State]]:
    return [other for other in fight.fighters if other.id == me.state.holding or other.state.holding == me.id]


def holder_of(me: Fighter[State], other: Fighter[State] | None) -> Fighter[State] | None:
    """Which of the two has the Upper Hand, if they are wrestling each other."""
    if other is None:
        return None
    if me.state.holding == other.id:
        return me
    return other if other.state.holding == me.id else None


def metres_between(one: Fighter[State], two: Fighter[State]) -> float | None:
    for shooter, target in ((one, two), (two, one)):
        distance = shooter.state.distance
        if distance and distance.other == target.id:
            return distance.metres
    return None


def forget_distances(fight: Fight[State], mover: int) -> Fight[State]:
    for one in fight.fighters:
        if one.state.distance and mover in (one.id, one.state.distance.other):
            fight = fight.with_state(one.id, replace(one.state, distance=None))
    return fight


def is_down(me: Fighter[State]) -> bool:
    hit_points = me.sheet.get("hit_points")
    return hit_points is not None and me.damage >= hit_points


def may_recheck(fight: Fight[State], me: Fighter[State]) -> bool:
    state = me.state
    had_turn = fight.acting(me) or (me.id, 0) in fight.done
    waiting = state.next_result is not None or state.owes_reroll
    return had_turn and state.result is not None and not waiting and allows_recheck(state.taken)


def spend(me: Fighter[State], category: str) -> State:
    """Pay for an action of this kind."""
    state = me.state
    if state.surprised:
        refuse(f"{me.name} is Surprised and has no action this round.", INITIATIVE, "skillpool/surprise")
    elif cost(category) > state.left:
        refuse(f"That takes {cost(category)} of the round's actions, and {me.name} has {state.left}.", ALLOWANCE)
    elif state.next_result is not None and not allows_recheck([category]):
        refuse("A recheck is only for a round of Minor and Free Actions.", INITIATIVE)
    return state if category == FREE else replace(state, taken=(*state.taken, category))


def spend_major(me: Fighter[State], name: str) -> State:
    majors = (*me.state.majors, name)
    refuse_extra_majors(majors)
    return replace(spend(me, MAJOR), majors=majors)


def take_action(me: Fighter[State], action: str) -> State:
    """Pay for a named action, and start or end the conditions that it does."""
    named, category = (*me.state.named, action), category_of(action)
    if action in ("Move", "Take a step"):
        refuse_illegal_step(named)
    state = spend_major(me, action) if category == MAJOR else spend(me, category)
    conditions = state.conditions - {ENDS.get(action)}
    if action in STARTS:
        conditions |= {STARTS[action]}
    return replace(
        state,
        named=named,
        conditions=conditions,
        cover=0 if action in LEAVES_COVER else state.cover,
        owes_save=state.owes_save and "Aiming" in conditions,
    )


def may_hold(me: Fighter[State], kind: str) -> bool:
    """Whether the weapon in hand is of this kind. One whose kind was left blank may be anything."""
    return me.sheet.get("weapon_kind") in (kind, None)
