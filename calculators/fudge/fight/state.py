"""What the round tracker knows about a fighter, and where the countdown stands for them."""

from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from calculators.fudge.abilities import flee_phase, phases_of
from calculators.fudge.levels import key_number
from tableside.kit import Fight, Fighter, Row, table

FULL_ACTION, CHARGE, FLEE, LOAD = "Full action", "Charge", "Turn and flee", "Load heavy crossbow"
QUICK_SHOT = "Quick shot"
PRIMARY_WEAPON, SECONDARY_WEAPON, BOTH_ADDED, BOTH_DOUBLED = (
    "Primary",
    "Secondary",
    "Both, added",
    "Both, twice as many",
)


class Moment(NamedTuple):
    """A point in the countdown."""

    round: int
    phase: int

    @property
    def order(self) -> tuple[int, int]:
        """What sorts moments from early to late: rounds count up, and phases count down."""
        return self.round, -self.phase


class OwnPhase(NamedTuple):
    """One of a fighter's own phases: its round, and its number among them from 0."""

    round: int
    number: int


class Guard(NamedTuple):
    """A parry or dodge that is up."""

    name: str
    covers: int
    """How many attacks it can meet in all."""
    ends: OwnPhase
    secondary: bool
    """It was taken on a Secondary phase."""
    weapons: str = ""
    """Which of a two-weapon fighter's weapons parry."""
    used: int = 0

    @property
    def left(self) -> int:
        return max(0, self.covers - self.used)


class Flank(NamedTuple):
    foe: int
    position: str
    """The row of the melee attack circumstances: Flanking or Rear."""


class Aim(NamedTuple):
    target: int
    sights: str


class Spray(NamedTuple):
    mode: str
    roll: int


@dataclass(frozen=True)
class State:
    agility: int
    reflexes: int
    precedence: int = 0
    """On a shared phase, the highest goes first."""

    # This round
    had_a_phase: bool = False
    """One of their phases is over, so it is too late for a Full action."""
    full_action: str = ""
    full_action_phase: int = 0
    targets: tuple[int, ...] = ()
    """Who they have shot at, in order."""
    whirlwind_check_due: bool = False

    # This phase
    attacked: bool = False
    feinted: int | None = None
    """The foe who has just fallen for their feint."""
    spray: Spray | None = None
    """The spray that they have fired, which may catch more targets yet."""

    # Until their next available phase
    guard: Guard | None = None
    open: bool = False
    """They have made a Second Strike."""

    # Until a later phase
    stunned_until: Moment | None = None
    dazed_until: Moment | None = None
    no_attack_next_phase: bool = False
    no_attack_this_phase: bool = False
    lost_phases: frozenset[OwnPhase] = frozenset()
    rounds_loading: int = 0
    """Rounds given to a heavy crossbow so far, this one included once it is spent."""

    # Until something ends it
    wounds: tuple[str, ...] = ()
    knocked_out: bool = False
    posture: str = ""
    """Kneeling or Prone, and empty when standing."""
    flank: Flank | None = None
    aim: Aim | None = None
    gripped_by: int | None = None
    entangled: bool = False
    restrictions: int = 0
    distraction: int = 0
    unchecked_distractions: int = 0

    @property
    def phases(self) -> list[int]:
        return phases_of(self.agility)

    @property
    def follow_through(self) -> int | None:
        """The later phase on which a charge strikes or a flight starts."""
        if self.full_action == CHARGE:
            return key_number("Charge phase")
        return flee_phase(self.full_action_phase) if self.full_action == FLEE else None

    @property
    def round_is_spent(self) -> bool:
        """Quick shot is the one Full action that leaves the later phases."""
        return self.full_action not in ("", QUICK_SHOT)

    @property
    def worst_wound(self) -> Row | None:
        rows = [table("fudge/wounds")[name] for name in self.wounds]
        return max(rows, key=lambda row: row.index, default=None)

    @property
    def down(self) -> bool:
        worst = self.worst_wound
        return self.knocked_out or (worst is not None and worst["Can act"] != "yes")


def moment(fight: Fight[State]) -> Moment:
    """The phase that the countdown has reached. In a round in which nobody can act, that is 0."""
    return Moment(fight.round, int(fight.now.turn.rank[0]) if fight.now else 0)


def lasts(fight: Fight[State], end: Moment | None) -> bool:
    """Whether something is still going on, given the moment at whose start it ends."""
    return end is not None and moment(fight).order < end.order


def later_end(fight: Fight[State], end: Moment | None, rounds: int) -> Moment:
    """The end of a condition that starts now and lasts `rounds`, or its present `end` if that is later."""
    now = moment(fight)
    fresh = Moment(now.round + rounds, now.phase)
    return max(fresh, end or fresh, key=lambda one: one.order)


def is_over(fight: Fight[State], me: Fighter[State], own_phase: OwnPhase) -> bool:
    return own_phase.round < fight.round or (own_phase.round == fight.round and (me.id, own_phase.number) in fight.done)


def is_available(fight: Fight[State], me: Fighter[State], own_phase: OwnPhase) -> bool:
    """Whether this phase is still to come, with an action in it."""
    if own_phase in me.state.lost_phases or is_over(fight, me, own_phase):
        return False
    if own_phase.round > fight.round:
        return True
    under_way = fight.now is not None and fight.now.key == (me.id, own_phase.number)
    return not under_way and not me.state.round_is_spent


def is_following_through(fight: Fight[State], me: Fighter[State]) -> bool:
    """Whether this is the later phase on which the fighter's charge strikes or their flight starts."""
    return fight.now is not None and fight.acting(me) and fight.now.number >= len(me.state.phases)


def on_secondary_phase(fight: Fight[State], me: Fighter[State]) -> bool:
    if fight.now is None or not fight.acting(me) or me.state.full_action:
        return False
    return fight.now.number >= me.state.reflexes


def guard_of(fight: Fight[State], me: Fighter[State]) -> Guard | None:
    """The fighter's parry or dodge, unless the phase on which it ends has gone by, even as a lost one."""
    guard = me.state.guard
    return guard if guard and not is_over(fight, me, guard.ends) else None


def grappler_of(fight: Fight[State], me: Fighter[State]) -> Fighter[State] | None:
    """Who has hold of the fighter. Someone who has fallen or left the fight holds nobody."""
    holder = fight.fighter(me.state.gripped_by)
    return holder if holder and not (holder.state.down or holder.out) else None


def is_moving(fight: Fight[State], me: Fighter[State]) -> bool:
    """Whether the fighter is charging, or has set off in flight."""
    state = me.state
    if state.down or state.follow_through is None:
        return False
    return state.full_action == CHARGE or moment(fight).phase <= state.follow_through


def can_attack(fight: Fight[State], me: Fighter[State]) -> bool:
    state = me.state
    return not (lasts(fight, state.stunned_until) or state.no_attack_this_phase or state.down or state.entangled)


def precedence(me: Fighter[State]) -> tuple[int, int, int]:
    """What orders fighters who share a phase: the GM's say, then Agility, then who joined first."""
    return me.state.precedence, me.state.agility, -me.id


def loading_time() -> int:
    return table("fudge/crossbows")["Heavy"].number("Rounds to load")


def lose_next_action(fight: Fight[State], me: Fighter[State]) -> State:
    own_phases = (OwnPhase(round, number) for round in count(fight.round) for number in range(len(me.state.phases)))
    lost = next(own_phase for own_phase in own_phases if is_available(fight, me, own_phase))
    return replace(me.state, lost_phases=me.state.lost_phases | {lost})


def spend_round(fight: Fight[State], me: Fighter[State], action: str) -> State:
    """Take a Full action."""
    state = replace(me.state, full_action=action, full_action_phase=moment(fight).phase)
    if action == LOAD:
        state = replace(state, rounds_loading=state.rounds_loading + 1)
    # An action that was to be lost later this round is no longer available, so the loss moves on.
    owed = {own_phase for own_phase in state.lost_phases if not is_over(fight, me, own_phase)}
    state = replace(state, lost_phases=state.lost_phases - owed)
    for _ in owed:
        state = lose_next_action(fight, replace(me, state=state))
    return state


def raise_guard(fight: Fight[State], me: Fighter[State], name: str, covers: int, *, weapons: str = "") -> State:
    """Take up a parry or dodge, which lasts until the fighter's next phase."""
    now = fight.now.number if fight.now else 0
    rounds_later, number = divmod(now + 1, len(me.state.phases))
    next_phase = OwnPhase(fight.round + rounds_later, number)
    guard = Guard(name, covers, ends=next_phase, secondary=on_secondary_phase(fight, me), weapons=weapons)
    return replace(me.state, guard=guard, aim=None)


def stop_if_down(state: State) -> State:
    """A fighter who can no longer act drops what they were doing."""
    if not state.down:
        return state
    return replace(state, guard=None, rounds_loading=0, aim=None, whirlwind_check_due=False, unchecked_distractions=0)
