"""One fighter in the round tracker: what is stored, and what follows from that and their sheet."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from calculators.tomhammer.budget import ACTIONS, Budget, is_attack
from calculators.tomhammer.common import enforce, rows, ruling_id
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.fumbles import Double, FumbleTable, fumble_does, fumble_row
from tableside.kit import Fight, Fighter, Forbidden, Row

Shock = Literal["Surprised", "Unaware"]
Condition = Literal["Stunned", "Prone", "Helpless"]
PendingTest = Literal["stun", "knock-down", "critical"]
FAILING: dict[PendingTest, Condition] = {"stun": "Stunned", "knock-down": "Prone"}
"""The condition that a failed test gives. Failing to survive a critical puts the fighter out instead."""


class Fumble(NamedTuple):
    table: FumbleTable
    roll: Double
    round: int
    applied: bool
    """False for a fumble that is only a reminder."""

    @property
    def row(self) -> Row:
        return fumble_row(self.table, self.roll)

    @property
    def lasts(self) -> str:
        """`turn`, `standing`, a number of rounds after its own, or nothing if it stays until it is cleared."""
        return self.row["Lasts"] if self.applied else ""


@dataclass(frozen=True, kw_only=True)
class State:
    initiative: int
    shift: int = 0
    """The change to initiative made during the fight."""
    shock: tuple[str, ...] = ()
    """The condition that surprise gives in this round, then in each one after."""
    conditions: frozenset[str] = frozenset()
    tests: tuple[PendingTest, ...] = ()
    fumbles: tuple[Fumble, ...] = ()
    aimed: bool = False
    outnumbered: bool = False
    tricked: bool = False

    # The rest starts afresh on the fighter's own turn.
    taken: tuple[str, ...] = ()
    attack_times: tuple[int, ...] = ()
    """The initiative at which each attack of the latest attack action falls."""
    attacks_gone: int = 0
    """How many of those have been made, traded for a parry or let pass."""
    feinted: bool = False
    """Whether an attack of the Swift Attack has been made as a Feint."""
    parried: tuple[str, ...] = ()
    dodged: int = 0
    delaying: bool = False
    turn_lost: bool = False

    @property
    def rank(self) -> int:
        return self.initiative + self.shift

    @property
    def present_conditions(self) -> frozenset[str]:
        """The fighter's conditions, with the one that surprise gives in this round."""
        return self.conditions | {self.shock[0]} if self.shock else self.conditions

    @property
    def unable(self) -> str | None:
        """The worst condition that stops their attacks and defences."""
        return next((name for name in ("Helpless", "Stunned", "Surprised") if name in self.present_conditions), None)

    @property
    def hindrances(self) -> set[str]:
        """What their fumbles do to them now."""
        return {what for fumble in self.fumbles if fumble.applied for what in fumble_does(fumble.row)}

    @property
    def attacks_to_come(self) -> tuple[int, ...]:
        if self.unable or "no attacks" in self.hindrances:
            return ()
        return self.attack_times[self.attacks_gone :]

    def without_fumbles(self, lasting: str) -> "State":
        return replace(self, fumbles=tuple(fumble for fumble in self.fumbles if fumble.lasts != lasting))

    def suffering(self, condition: str) -> "State":
        """With this condition, and so without any test to avoid it."""
        tests = tuple(test for test in self.tests if FAILING.get(test) != condition)
        return replace(self, conditions=self.conditions | {condition}, tests=tests)

    def rid_of(self, condition: str) -> "State":
        state = replace(self, conditions=self.conditions - {condition})
        return state.without_fumbles("standing") if condition == "Prone" else state


def budget_of(me: Fighter[State]) -> Budget:
    return Budget(
        attacks=me.sheet["attacks"],
        off_hand=me.sheet["off_hand"],
        talents=me.sheet["talents"],
        mastery=me.sheet["mastery"],
        mail=me.sheet["mail"],
        outnumbered=me.state.outnumbered,
        taken=me.state.taken,
    )


def blank_scores(me: Fighter[State]) -> list[str]:
    """Which of SB and TB the sheet leaves blank."""
    return [name for name in ("SB", "TB") if me.sheet[name.lower()] is None]


def as_foe(me: Fighter[State]) -> Foe:
    unhurt = Foe(wounds_left=me.sheet["wounds"])
    # The limit for a knock-down is known only with both scores.
    if not blank_scores(me):
        unhurt = replace(unhurt, tb=me.sheet["tb"], sb=me.sheet["sb"])
    return unhurt.after(int(me.damage))


def halves_left(me: Fighter[State]) -> int:
    return 0 if me.state.turn_lost else max(0, budget_of(me).halves_left)


def _can_parry(me: Fighter[State]) -> bool:
    return not (me.out or me.state.unable or "no parries" in me.state.hindrances)


def parries_left(me: Fighter[State]) -> list[str]:
    """The ways to parry that are unused and cost no attack."""
    if not _can_parry(me):
        return []
    return [using for using in budget_of(me).parries if using not in me.state.parried]


def lightning_left(me: Fighter[State]) -> bool:
    return _can_parry(me) and budget_of(me).can_trade_attack and "Lightning Parry" not in me.state.parried


def dodges_left(me: Fighter[State]) -> int:
    return 0 if me.out or me.state.unable else max(0, budget_of(me).dodges - me.state.dodged)


def on_turn(fight: Fight[State], me: Fighter[State]) -> bool:
    """Whether it is the fighter's own turn. Their later places in the round are only for single attacks."""
    return fight.now is not None and fight.now.fighter == me.id and fight.now.number == 0


def may_act(fight: Fight[State], me: Fighter[State]) -> bool:
    return (on_turn(fight, me) or me.state.delaying) and me.state.unable in (None, "Surprised")


def refusal_of(me: Fighter[State], action: str) -> Forbidden | None:
    state = me.state
    if state.unable == "Surprised" and (is_attack(action) or action == "Parry Stance"):
        return Forbidden("A surprised fighter can neither attack nor defend.", "tomhammer/attacking#surprise")
    if state.unable in ("Stunned", "Helpless"):
        link = rows("conditions")[state.unable].link
        return Forbidden(f"A {state.unable.lower()} fighter takes no action.", link, ruling_id("stunned"))
    if state.turn_lost:
        return Forbidden("A fumble has cost this turn's actions.", ACTIONS)
    if is_attack(action) and "no attacks" in state.hindrances:
        return Forbidden("A fumble has ended this fighter's attacks for now.", "tomhammer/fumbles")
    return budget_of(me).refusal(action)


def take(me: Fighter[State], action: str) -> State:
    enforce(refusal_of(me, action))
    aimed = action == "Aim" or (me.state.aimed and not is_attack(action))
    return replace(me.state, taken=(*me.state.taken, action), aimed=aimed)


def shock_from(caught: Shock | None, *, started: bool) -> tuple[str, ...]:
    """The condition that surprise gives now, and then in each round that follows.

    Each new round drops the first of them. So for a fighter whose first round has not `started`, it is given twice.
    """
    if caught is None:
        return ()
    if caught == "Surprised":
        return ("Surprised",) if started else ("Surprised", "Surprised")
    return ("Helpless", "Surprised") if started else ("Helpless", "Helpless", "Surprised")


def conditions_of(me: Fighter[State]) -> set[str]:
    """The rows of the conditions table that the fighter has from their actions and from what has befallen them."""
    names = set(me.state.present_conditions)
    if budget_of(me).attacks_all_out:
        names.add("All Out Attack")
    if "Run" in me.state.taken:
        names.add("Running")
    return names
