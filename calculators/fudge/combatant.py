"""A fighter's state in the round tracker, and where the countdown stands for them."""

from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from calculators.fudge.abilities import flee_phase, phases_of
from calculators.fudge.levels import key_number
from tableside.kit import Fight, Fighter, table

FULL, CHARGE, FLEE, QUICK_SHOT, WHIRLWIND = "Full action", "Charge", "Turn and flee", "Quick shot", "Whirlwind Attack"
LOAD = "Load heavy crossbow"


class Moment(NamedTuple):
    round: int
    phase: int


class Place(NamedTuple):
    """One of a fighter's own phases: its round, and its number among them from 0."""

    round: int
    number: int


class Guard(NamedTuple):
    """A parry or dodge that is up."""

    name: str
    left: int
    ends: Place
    secondary: bool
    weapons: str = ""
    """How a two-weapon fighter parries."""


@dataclass(frozen=True)
class Combatant:
    agility: int
    reflexes: int
    weapon_skill: int
    two_weapon: int | None
    second_weapon: int
    precedence: int = 0
    """On a shared phase, the highest goes first."""
    acted: bool = False
    """A phase of this round is over, so it is too late for a Full action."""
    full: str = ""
    full_phase: int = 0
    loading: int = 0
    """Rounds given to a heavy crossbow so far, this one included once it is spent."""
    lost: frozenset[Place] = frozenset()
    guard: Guard | None = None
    open: bool = False
    """From a Second Strike until the next available phase."""
    stunned: Moment | None = None
    """When it ends, as for `dazed`."""
    dazed: Moment | None = None
    reeling: bool = False
    """Dazed, and the phase without an attack is still to come."""
    no_attack: bool = False
    """That phase is this one."""
    wound: str | None = None
    distraction: int = 0

    @property
    def phases(self) -> list[int]:
        return phases_of(self.agility)

    @property
    def follow_through(self) -> int | None:
        """The later phase on which a charge strikes or a flight starts."""
        if self.full == CHARGE:
            return key_number("Charge phase")
        return flee_phase(self.full_phase) if self.full == FLEE else None

    @property
    def down(self) -> bool:
        return self.wound is not None and table("fudge/wounds")[self.wound]["Can act"] != "yes"


Battle = Fight[Combatant]
Member = Fighter[Combatant]


def moment(fight: Battle) -> Moment:
    """A round in which nobody can act has counted all the way down."""
    return Moment(fight.round, int(fight.now.turn.rank[0]) if fight.now else 0)


def lasts(fight: Battle, end: Moment | None) -> bool:
    now = moment(fight)
    return end is not None and (now.round, -now.phase) < (end.round, -end.phase)


def later_end(fight: Battle, end: Moment | None, rounds: int) -> Moment:
    """The same phase some rounds on. A new condition never shortens one that is running."""
    now = moment(fight)
    fresh = Moment(now.round + rounds, now.phase)
    return max(fresh, end or fresh, key=lambda one: (one.round, -one.phase))


def is_over(fight: Battle, me: Member, place: Place) -> bool:
    return place.round < fight.round or (place.round == fight.round and (me.id, place.number) in fight.done)


def is_available(fight: Battle, me: Member, place: Place) -> bool:
    """Whether this phase is still to come, with an action in it."""
    state, this_round = me.state, place.round == fight.round
    current = this_round and fight.now is not None and fight.now[:2] == (me.id, place.number)
    spent = this_round and state.full not in ("", QUICK_SHOT)
    return not (current or spent or place in state.lost or is_over(fight, me, place))


def lose_next_action(fight: Battle, me: Member) -> Combatant:
    places = (Place(round, number) for round in count(fight.round) for number in range(len(me.state.phases)))
    lost = next(place for place in places if is_available(fight, me, place))
    return replace(me.state, lost=me.state.lost | {lost})


def guard_of(fight: Battle, me: Member) -> Guard | None:
    guard = me.state.guard
    return guard if guard and not is_over(fight, me, guard.ends) else None


def can_attack(fight: Battle, me: Member) -> bool:
    return not (lasts(fight, me.state.stunned) or me.state.no_attack or me.state.down)


def precedence(me: Member) -> tuple[int, int, int]:
    return me.state.precedence, me.state.agility, -me.id


def loading_time() -> int:
    return table("fudge/crossbows")["Heavy"].number("Rounds to load")


def spend_round(fight: Battle, me: Member, action: str) -> Combatant:
    # An action that was to be lost later this round is no longer available, so the loss moves on.
    owed = {place for place in me.state.lost if not is_over(fight, me, place)}
    state = replace(me.state, full=action, full_phase=moment(fight).phase, lost=me.state.lost - owed)
    state = replace(state, loading=state.loading + (action == LOAD))
    for _ in owed:
        state = lose_next_action(fight, replace(me, state=state))
    return state


def raise_guard(fight: Battle, me: Member, name: str, attacks: int, weapons: str = "") -> Combatant:
    now = fight.now.number if fight.now else 0
    rounds, number = divmod(now + 1, len(me.state.phases))
    ends = Place(fight.round + rounds, number)
    return replace(me.state, guard=Guard(name, attacks, ends, now >= me.state.reflexes, weapons))
