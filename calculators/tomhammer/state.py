"""One fighter in the round tracker."""

from dataclasses import dataclass, replace
from typing import Literal

from calculators.tomhammer.common import counted, rows
from calculators.tomhammer.turn import Budget
from tableside.kit import Forbidden, Tag

Shock = Literal["Surprised", "Unaware"]
_CRITICALS = "tomhammer/damage#critical-hits"


@dataclass(frozen=True)
class State:
    initiative: int
    full_wounds: int
    wounds: int
    """Below 0, the level of the critical."""
    steady: int | None
    """SB + TB, if both are known."""
    budget: Budget
    shock: tuple[str, ...] = ()
    """The condition that surprise gives in this round, then in each one after."""
    conditions: frozenset[str] = frozenset()
    reminders: tuple[Tag, ...] = ()
    parried: int = 0
    dodged: int = 0
    traded: bool = False
    delaying: bool = False
    aimed: bool = False
    reeling: bool = False

    @property
    def held(self) -> frozenset[str]:
        """The conditions that stop attacks and defences."""
        return (self.conditions | set(self.shock[:1])) - {"Prone"}

    @property
    def inert(self) -> bool:
        return bool(self.held - {"Surprised"})


def refusal_of(state: State, action: str) -> Forbidden | None:
    if state.held and (rows("actions")[action]["Kind"] == "attack" or action == "Parry Stance"):
        return Forbidden("A surprised fighter can neither attack nor defend.", "tomhammer/attacking#surprise")
    return state.budget.refusal(action)


def take(state: State, action: str) -> State:
    if refusal := refusal_of(state, action):
        raise refusal
    aimed = action == "Aim" or (state.aimed and rows("actions")[action]["Kind"] != "attack")
    return replace(state, budget=state.budget.after(action), aimed=aimed)


def parries_left(state: State) -> int:
    return 0 if state.held else max(0, state.budget.parries - state.parried)


def dodges_left(state: State) -> int:
    return 0 if state.held else max(0, state.budget.dodges - state.dodged)


def lightning_left(state: State) -> bool:
    return state.budget.lightning and not state.traded and not state.held


def shock_from(caught: Shock | None, waiting: bool) -> tuple[str, ...]:
    """A fighter still `waiting` for a round to start holds the first condition until it does."""
    rounds = {None: (), "Surprised": ("Surprised",), "Unaware": ("Helpless", "Surprised")}[caught]
    return rounds[:1] * waiting + rounds


def condition_tags(state: State) -> list[Tag]:
    budget = state.budget
    names = (
        state.conditions | state.held | {*["All Out Attack"] * budget.exposed, *["Running"] * ("Run" in budget.taken)}
    )
    tags = [Tag(row.name, row.link) for row in rows("conditions") if row.name in names]
    if state.wounds < 0:
        tags.append(Tag(f"Critical +{-state.wounds}", _CRITICALS))
    if state.reeling:
        tags.append(Tag("Test Agility or fall", "tomhammer/damage#knock-down"))
    if budget.attack == "Swift Attack":
        more = f", +{budget.outnumbered_attacks} if outnumbered" * bool(budget.outnumbered_attacks)
        traded = ", next one given up" * state.traded
        tags.append(Tag(f"Swift: {counted(budget.attacks, 'attack')}{more}{traded}", "tomhammer/turns#swift-attack"))
    if state.aimed:
        tags.append(Tag("Aiming", rows("situations")["Aim"].link))
    if state.delaying and budget.halves:
        tags.append(Tag("Delaying", "tomhammer/turns#delay"))
    return tags
