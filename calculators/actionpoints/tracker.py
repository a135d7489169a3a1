"""The round tracker: each turn's budget, points borrowed from the next, and effects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from calculators.actionpoints.cells import figure, special
from calculators.actionpoints.effects import require_able, with_implied
from calculators.actionpoints.turn import Points, Weapon
from tableside.kit import Fight, Fighter, Forbidden, Pick, Rules, Status, Tag, Turn, event, table
from tableside.kit.fight import Slot

BUDGET = "actionpoints/actions#action-points"
SURPRISE = "actionpoints/specials#surprise"


@dataclass(frozen=True)
class State:
    points: int | None
    """AP for a turn. Without it the tracker only counts what is spent."""
    weapon: str
    order: int
    surprised: bool
    defences: str
    started: bool = False
    """Whether the fighter's first round has begun."""
    spent: int = 0
    """Of the turn under way, or else already borrowed from the next."""
    effects: frozenset[str] = frozenset()


Battle = Fight[State]
Me = Fighter[State]


def _acting(fight: Battle, me: Me) -> bool:
    return fight.acting(me)


def _pay(me: Me, cost: int, rule: str = BUDGET) -> State:
    state = me.state
    if state.points is not None and state.spent + cost > state.points:
        raise Forbidden(f"That costs {cost} AP, and {me.name} has {state.points - state.spent}.", rule)
    return replace(state, spent=state.spent + cost)


def _take(me: Me, action: str) -> State:
    row = table("actionpoints/costs")[action]
    require_able(me.state.effects, row["Class"], action)
    return _pay(me, row.number("AP"))


class ActionPoints(Rules[State]):
    def join(
        self,
        points: Points = None,
        weapon: Weapon = "Light melee attack",
        surprised: bool = False,
        *,
        order: int = 0,
        dodge: int | None = None,
        parry: int | None = None,
        toughness: int | None = None,
    ) -> State:
        """Join

        Args:
            points: AP for a turn
            weapon: Usual attack
            surprised: Surprised
            order: Initiative. Highest first; otherwise in joining order.
        """
        defences = {"Dodge": dodge, "Parry": parry, "Toughness": toughness}
        known = ", ".join(f"{name} {value}" for name, value in defences.items() if value is not None)
        return State(points, weapon, order, surprised, known)

    def turns(self, fight: Battle, me: Me) -> Sequence[Turn]:
        return [Turn((me.state.order,), f"Initiative {me.state.order}" if me.state.order else "")]

    def status(self, fight: Battle, me: Me) -> Status:
        state, left = me.state, []
        if state.points is not None:
            left.append(Tag(f"{state.points - state.spent} of {state.points} AP", BUDGET))
        elif fight.acting(me):
            left.append(Tag(f"{state.spent} AP spent", BUDGET))
        if state.spent and not fight.acting(me):
            left.append(Tag(f"{state.spent} AP borrowed", special("Opportunity Attack").link))
        conditions = [Tag("Surprised", SURPRISE)] if state.surprised else []
        for name, causes in with_implied(state.effects).items():
            text = name if name in state.effects else f"{name} (from {', '.join(causes)})"
            conditions.append(Tag(text, table("actionpoints/effects")[name].link))
        if state.defences:
            conditions.append(Tag(state.defences))
        return Status(left, conditions)

    def skips(self, fight: Battle, me: Me, slot: Slot) -> bool:
        return me.state.surprised

    def start_round(self, fight: Battle, me: Me) -> State:
        return replace(me.state, surprised=me.state.surprised and not me.state.started, started=True)

    def end_turn(self, fight: Battle, me: Me) -> State:
        return replace(me.state, spent=0)

    @event(when=_acting)
    def attack(self, fight: Battle, me: Me) -> State:
        """Attack"""
        return _take(me, me.state.weapon)

    @event(when=_acting)
    def move(self, fight: Battle, me: Me) -> State:
        """Move"""
        return _take(me, "Move")

    @event(when=_acting)
    def spend(self, fight: Battle, me: Me) -> State:
        """Spend 1 AP"""
        # Recovery is the last thing a fighter loses, so whoever cannot even try it cannot act.
        require_able(me.state.effects, "recovery", "acting")
        return _pay(me, 1)

    @event(when=_acting)
    def act(self, fight: Battle, me: Me, action: Annotated[str, Pick("actionpoints/costs")] = "Recover") -> State:
        """Other action"""
        return _take(me, action)

    @event(when=lambda fight, me: fight.round > 0 and not fight.acting(me))
    def opportunity(self, fight: Battle, me: Me) -> State:
        """Opportunity Attack"""
        if me.state.surprised:
            raise Forbidden(f"{me.name} is surprised and cannot act this round.", SURPRISE)
        row = special("Opportunity Attack")
        require_able(me.state.effects, "attack", row.name)
        return _pay(me, figure(row, "# AP"), row.link)

    @event
    def effect(self, fight: Battle, me: Me, name: Annotated[str, Pick("actionpoints/effects")] = "Shaken") -> State:
        """Effect

        Args:
            name: Add or remove
        """
        return replace(me.state, effects=me.state.effects ^ {name})

    @event(when=lambda fight, me: len(me.state.effects) == 1)
    def end_effect(self, fight: Battle, me: Me) -> State:
        """End effect"""
        return replace(me.state, effects=frozenset())
