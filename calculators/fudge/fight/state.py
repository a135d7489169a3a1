"""What the round tracker knows about a fighter beyond their marks, and how an action is paid for."""

from dataclasses import dataclass

from calculators.fudge.fight import marks
from calculators.fudge.levels import counts_as, flee_phase, key_number, phases_of
from calculators.fudge.names import CHARGE, FLEE, FULL, FULL_ACTION, FULL_ACTIONS, PRIMARY, QUICK_SHOT, THE_ROUND
from tableside.kit import Allowance, Fight, Fighter, Mark, refuse, table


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
    targets: tuple[int | None, ...] = ()
    """Whom they have attacked, in order."""

    # This phase
    action: str = ""
    """The kind of action that they have taken."""
    attacked_with: str = ""
    """The primary or the secondary weapon, once they have attacked."""

    # While they have the mark of a guard, or of an aim
    parries_with: str = ""
    """Which of two weapons parry."""
    guard_is_secondary: bool = False
    aimed_at: int | None = None
    sights: str | None = None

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


Me = Fighter[State]
Round = Fight[State]


def holds(me: Me, what: str) -> bool:
    """Whether the weapon in use is known to count as this, such as a `gun`."""
    return me.sheet["kind"] is not None and counts_as(me.sheet["kind"], what)


def may_hold(me: Me, what: str) -> bool:
    """A weapon whose kind was left blank may be anything."""
    return me.sheet["kind"] is None or holds(me, what)


def knows(me: Me, specialization: str) -> bool:
    return specialization in me.sheet["specializations"]


def guard_of(me: Me) -> Mark | None:
    return next(filter(None, map(me.mark, marks.GUARDS)), None)


def _shots_when_full(me: Me) -> int | None:
    if holds(me, "crossbow"):
        return 1
    return me.sheet["capacity"] if holds(me, "gun") else None


DEFENCES = Allowance(
    "Parries or dodges",
    lambda me: sum(map(me.amount, marks.GUARDS)),
    "fudge/defence",
    refusal="{name} has no parry or dodge left. Each takes an action first.",
    shown="never",
)
SHOTS = Allowance(
    "Shots",
    _shots_when_full,
    "fudge/shooting#bows-slings-and-reloading",
    ruling="fudge/ammunition",
    on_weapon=True,
    loads_in=lambda me: table("fudge/crossbows")[me.sheet["crossbow"]].number("Rounds to load"),
)


def phase_now(fight: Round) -> int:
    return int(fight.now.turn.rank[0]) if fight.now else 0


def is_following_through(fight: Round, me: Me) -> bool:
    """Whether this is the later phase on which the fighter's charge strikes or their flight starts."""
    return fight.now is not None and fight.acting(me) and fight.now.number >= len(me.state.phases)


def on_secondary_phase(fight: Round, me: Me) -> bool:
    if fight.now is None or not fight.acting(me) or me.state.full_action:
        return False
    return fight.now.number >= me.state.reflexes


def has_an_action(fight: Round, me: Me) -> bool:
    return fight.acting(me) and not (me.state.action or me.state.full_action)


def take(fight: Round, me: Me, kind: str, full_action: str = FULL_ACTION) -> Me:
    """Pay for an action of this kind."""
    state = me.state
    if not fight.acting(me):
        refuse(f"It is not {me.name}'s phase.", THE_ROUND)
        return me
    if state.full_action:
        refuse(f"{me.name}'s round is spent on a Full action: {state.full_action}.", FULL_ACTIONS)
    elif state.action:
        refuse(f"{me.name} has taken this phase's action.", THE_ROUND)
    if kind == PRIMARY and on_secondary_phase(fight, me):
        refuse("This takes a Primary action, so it cannot use a Secondary phase.", THE_ROUND)
    if kind == FULL and state.had_a_phase:
        refuse(f"This takes a Full action, and {me.name}'s first phase is over.", FULL_ACTIONS)
    me = stop_loading(me).does("act").changed(action=kind)
    return me.changed(full_action=full_action, full_action_phase=phase_now(fight)) if kind == FULL else me


def stop_loading(me: Me) -> Me:
    """A crossbow that is half loaded has to be started again."""
    return me.refill(SHOTS).spend(SHOTS, me.spent(SHOTS)) if me.loading(SHOTS) else me
