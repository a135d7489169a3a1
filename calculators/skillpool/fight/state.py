"""What a fight remembers about a fighter, and what taking an action does to it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from calculators.skillpool import actions
from calculators.skillpool.actions import ALLOWANCE, MAJOR, MOVES, allowance, allows_recheck, category_of, cost
from tableside.kit import FALLS, TURN, Allowance, Fight, Fighter, Mark, refuse, ruling, table

INITIATIVE = "skillpool/actions#initiative"
_CONDITION = "table:skillpool/conditions#"
_MOVING = ("move", "bullrush", "wrestle", FALLS)

OFF_GUARD = Mark("Off-guard", f"{_CONDITION}off-guard", button=True)
SURPRISED = Mark("Surprised", f"{_CONDITION}surprised", button=True)
PRONE = Mark("Prone", f"{_CONDITION}prone", ends_on=["stand up from prone"], button=True)
CAUGHT_OUT = Mark(
    "Surprised at the start", INITIATIVE, ruling="skillpool/surprise", until="end of round", bars=[TURN, "act"]
)
AIMING = Mark(
    "Aiming",
    f"{_CONDITION}aiming",
    ruling="skillpool/aim-lost",
    on_weapon=True,
    ends_on=[*_MOVING, "dodge", "parry", "change weapon"],
    modifies={"aiming": True},
)
COVER = Mark("Cover %", "skillpool/cover", ends_on=[*_MOVING, "stand up from cover"], modifies={"cover": 1}, stays=True)
DISTANCE = Mark("Metres to", modifies={"metres": 1}, shown=False)
WINDED = Mark("Winded", f"{_CONDITION}winded")
BREATHLESS = Mark("Actions lost", WINDED.rule, until="end of round", bars=[TURN], shown=False)
REROLL_DUE = Mark("Initiative reroll due", "skillpool/conditions#winded")
UPPER_HAND = Mark("Upper Hand over", "skillpool/wrestling#upper-hand", ends_on=[FALLS])
FIRING = Mark("Firing", ALLOWANCE, ruling="skillpool/full-round-attacks", on_weapon=True, until="end of turn")
PAID = replace(FIRING, text="Attack paid for", stacks=True)

ACTIONS = Allowance(
    "Actions", lambda me: 0 if me.barred(TURN) else allowance(), ALLOWANCE, resets="end of round", unit="action"
)


class Wrestle(NamedTuple):
    began: int
    held_since: int
    """The round in which the Upper Hand was taken, or the pair last reached the ground."""
    position: str = "Clinch"
    from_pin: bool = False


@dataclass(frozen=True)
class State:
    result: int | None
    reaction: int
    rerolls: tuple[int, ...] = ()
    """The rolls made to part a tie, first to last."""
    next_result: int | None = None
    """A recheck or a winded reroll, waiting for the next round."""
    taken: tuple[tuple[str, str], ...] = ()
    """The name and the category of each of this round's actions."""
    wrestle: Wrestle = Wrestle(0, 0)  # noqa: RUF009
    """It counts only while the fighter has the Upper Hand."""

    @property
    def rank(self) -> tuple[int, ...]:
        """What orders the round: the Reaction Check, the score, then any rerolls. Whoever has no check goes last."""
        return (0,) if self.result is None else (1, self.result, self.reaction, *self.rerolls)

    @property
    def majors(self) -> list[str]:
        return [name for name, category in self.taken if category == MAJOR]


Me = Fighter[State]
Round = Fight[State]


def tied_with(fight: Round, me: Me) -> list[str]:
    """The names of those level with this fighter on result and score, and not yet parted by a reroll."""
    rank = me.state.rank
    level = [one for one in fight.fighters if one.id != me.id and one.state.rank[: len(rank)] == rank]
    return [] if me.state.result is None else [one.name for one in level]


def holder_of(me: Me, other: Me | None) -> Me | None:
    """Which of the two has the Upper Hand, if they are wrestling each other."""
    if other is None:
        return None
    if me.mark(UPPER_HAND, other.id):
        return me
    return other if other.mark(UPPER_HAND, me.id) else None


def is_wrestling(fight: Round, me: Me) -> bool:
    return any(holder_of(me, other) for other in fight.fighters)


def may_hold(me: Me, kind: str) -> bool:
    """Whether the weapon in use is of this kind. One whose kind was left blank may be anything."""
    return me.sheet["weapon_kind"] in (kind, None)


def may_step(fight: Round, me: Me) -> bool:
    return not is_wrestling(fight, me) and all(name not in (*MOVES, "Take a step") for name, _ in me.state.taken)


def may_recheck(fight: Round, me: Me) -> bool:
    had_turn = fight.acting(me) or (me.id, 0) in fight.done
    waiting = me.state.next_result is not None or me.has(REROLL_DUE)
    is_earned = allows_recheck([category for _, category in me.state.taken])
    return had_turn and me.state.result is not None and not waiting and is_earned


def spend(me: Me, name: str, category: str) -> Me:
    """Pay for an action of this kind."""
    me = me.does("act").changed(taken=(*me.state.taken, (name, category)))
    if category == MAJOR:
        actions.refuse_extra_majors(me.state.majors)
    if me.state.next_result is not None and not me.has(BREATHLESS) and not allows_recheck([category]):
        refuse("A recheck is only for a round of Minor and Free Actions.", INITIATIVE)
    return me.spend(ACTIONS, cost(category))


def take_action(me: Me, action: str) -> Me:
    """Pay for a named action, and start or end the marks that it does."""
    if action in ("Strike", "Shoot") and (paid := me.mark(PAID)):
        return me.ending(paid)
    if action == "Shoot" and me.has(FIRING):
        return me
    me = spend(me, action, category_of(action)).does(action.lower())
    if action in (*MOVES, "Take a step"):
        actions.refuse_illegal_step([name for name, _ in me.state.taken])
    if action == "Dual-wield attack":
        spare = next((one.name for one in me.weapons if one.name != me.weapon), None)
        if me.other_weapon is None and spare is not None:
            me = changing_weapon(me).holding(spare, off_hand=True)
        return me.given(PAID).given(PAID, weapon=me.other_weapon)
    starts = {"Aim": AIMING, "Drop to the floor": PRONE, "Burst attack": FIRING, "Full auto attack": FIRING}
    return me.given(starts[action]) if action in starts else me


def changing_weapon(me: Me) -> Me:
    if ruling("skillpool/changing-weapon").choice == "minor":
        me = spend(me, "Change weapon", "Minor Action")
    return me.does("change weapon")


def made_winded(me: Me) -> Me:
    return me.given(WINDED).given(BREATHLESS).given(REROLL_DUE)


def rerolled(me: Me, result: int) -> Me:
    penalty = table("skillpool/conditions")["Winded"].number("Initiative")
    return me.without(REROLL_DUE).changed(next_result=result + penalty)


def in_new_place(me: Me) -> Me:
    """With any recheck or reroll now setting the fighter's place in the order."""
    waiting = me.state.next_result
    return me if waiting is None else me.changed(result=waiting, next_result=None, rerolls=())
