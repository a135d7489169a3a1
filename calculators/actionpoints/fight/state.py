"""What a fight remembers about a fighter, and what spending AP does to it."""

from dataclasses import dataclass, replace

from calculators.actionpoints.turn import BUDGET, refuse_barred_action, refuse_illegal_aim, weapon_class
from tableside.kit import Fighter, refuse, table


@dataclass(frozen=True)
class State:
    points: int | None
    """AP for a turn. Without it the tracker only counts what is spent."""
    weapon: str
    order: int
    surprised: bool
    started: bool = False
    """Whether the fighter's first round has begun."""
    spent: int = 0
    """AP spent in the turn under way. Between turns, it is the AP borrowed from the next one."""
    aim: int = 0
    """AP spent aiming since the last attack."""
    effects: frozenset[str] = frozenset()
    prone: bool = False
    mounted: bool = False
    disarmed: bool = False
    fleshrot: bool = False
    dead: bool = False
    tests: tuple[str, ...] = ()
    """The rolls that the fighter owes, first to last, as rows of the special attacks."""

    @property
    def armed_with(self) -> str:
        """The class of the weapon in hand."""
        return "unarmed" if self.disarmed else weapon_class(self.weapon)


def pay(me: Fighter[State], cost: int, rule: str = BUDGET) -> State:
    state = me.state
    if state.points is not None and state.spent + cost > state.points:
        refuse(f"That costs {cost} AP, and {me.name} has {state.points - state.spent}.", rule)
    return replace(state, spent=state.spent + cost)


def take_action(me: Fighter[State], action: str) -> State:
    refuse_barred_action(action, me.state.effects)
    if action == "Aim":
        refuse_illegal_aim(me.state.weapon, me.state.mounted)
    state = pay(me, table("actionpoints/costs")[action].number("AP"))
    match action:
        case "Aim":
            return replace(state, aim=state.aim + 1)
        case "Stand up or fall prone":
            return replace(state, prone=not state.prone)
        case "Draw a handy weapon":
            return replace(state, disarmed=False)
    return replace(state, aim=0) if weapon_class(action) else state
