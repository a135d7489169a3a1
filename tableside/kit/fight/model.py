"""What a ruleset declares to get saved characters and a round tracker."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, overload

S = TypeVar("S")
C = TypeVar("C", bound=type)
F = TypeVar("F", bound=Callable[..., object])


@overload
def character(sheet: C, /) -> C: ...
@overload
def character(*, weapon: Sequence[str] = ()) -> Callable[[C], C]: ...
def character(sheet: C | None = None, /, *, weapon: Sequence[str] = ()) -> C | Callable[[C], C]:
    """Make a dataclass the ruleset's character. Its fields are written like a calculator's parameters.

    `weapon` names the fields that describe a weapon. A character may hold several named sets of those.
    """

    def mark(marked: C) -> C:
        marked.is_character = True  # type: ignore[attr-defined]
        marked.weapon_fields = tuple(weapon)  # type: ignore[attr-defined]
        return marked

    return mark(sheet) if sheet else mark


@overload
def event(function: F, /) -> F: ...
@overload
def event(*, when: Callable[..., bool] | None = None) -> Callable[[F], F]: ...
def event(function: F | None = None, /, *, when: Callable[..., bool] | None = None) -> F | Callable[[F], F]:
    """Make a method `(self, fight, me, ...)` of Rules a button on a fighter, titled by its docstring.

    Further parameters become a small form. It returns the fighter's new state, or a whole Fight to change others,
    and may raise Forbidden. `when(fight, me)` says whether the button is offered.
    """

    def mark(marked: F) -> F:
        vars(marked)["event_when"] = when
        return marked

    return mark(function) if function else mark


def effect(function: F, /) -> F:
    """Like `event`, but with no button: only an attack's `Effect` calls the method."""
    vars(function)["is_effect"] = True
    return function


class Turn(NamedTuple):
    """A place in the round. The highest rank goes first; equal ranks go in the order the fighters joined."""

    rank: tuple[float, ...]
    label: str = ""


class Tag(NamedTuple):
    """A few words about a fighter, with a link to their rule."""

    text: str
    rule: str = ""


class Status(NamedTuple):
    left: Sequence[Tag] = ()
    """What the fighter can still spend."""
    conditions: Sequence[Tag] = ()
    health: str = ""
    """A few words on how hurt the fighter is. Without them, the plain damage counter is shown."""
    fallen: bool = False
    """Out of the fight: folded away in the roster, and offered last as a target."""


class Weapon(NamedTuple):
    name: str
    values: Mapping[str, Any]
    """The values of the character's weapon fields."""


class Condition(NamedTuple):
    """A condition in the game master's own words. It is a reminder, and changes no number."""

    text: str
    last_round: int | None = None


class LastAttack(NamedTuple):
    label: str = ""
    target: int | None = None


@dataclass(frozen=True)
class Fighter(Generic[S]):
    id: int
    name: str
    state: S
    """The ruleset's own immutable data."""
    side: str = ""
    sheet: Mapping[str, Any] = field(default_factory=dict)
    """The value of every field of `join` and of the ruleset's character, with the weapon in hand."""
    damage: float = 0
    """The plain damage counter."""
    weapons: tuple[Weapon, ...] = ()
    weapon: str = ""
    """The name of the weapon in hand."""
    conditions: tuple[Condition, ...] = ()
    note: str = ""
    out: bool = False
    """The game master has marked the fighter as fallen, so their turns are passed over."""
    last_attack: LastAttack = LastAttack()  # noqa: RUF009


class Slot(NamedTuple):
    """One fighter's turn, and its number among their turns of the round, from 0."""

    fighter: int
    number: int
    turn: Turn

    @property
    def key(self) -> tuple[int, int]:
        """What tells this turn from the others of a round, even after its rank or label has changed."""
        return self.fighter, self.number


@dataclass(frozen=True)
class Fight(Generic[S]):
    round: int = 0
    """0 until the fight starts."""
    fighters: tuple[Fighter[S], ...] = ()
    now: Slot | None = None
    done: frozenset[tuple[int, int]] = frozenset()
    """The (fighter, number) of this round's turns that are over."""
    joined: int = 0
    """How many have ever joined, so that no id is used twice."""

    def fighter(self, id: int | None) -> Fighter[S] | None:
        return next((fighter for fighter in self.fighters if fighter.id == id), None)

    def acting(self, fighter: Fighter[S]) -> bool:
        return self.now is not None and self.now.fighter == fighter.id

    def with_fighter(self, changed: Fighter[S]) -> "Fight[S]":
        """The fight with `changed` in place of the fighter who has its id."""
        return replace(self, fighters=tuple(changed if one.id == changed.id else one for one in self.fighters))

    def with_state(self, id: int, state: S) -> "Fight[S]":
        me = self.fighter(id)
        return self.with_fighter(replace(me, state=state)) if me else self

    def with_damage(self, id: int, damage: float) -> "Fight[S]":
        """The fight with a fighter's plain damage counter set to `damage`."""
        me = self.fighter(id)
        return self.with_fighter(replace(me, damage=damage)) if me else self


@dataclass(frozen=True)
class Attack:
    """A calculator that the fight's attack panel runs, for an `attacker` and a `defender`."""

    calculator: Callable[..., object]
    label: str = ""
    """Without one, the calculator's title."""
    when: Callable[[Fight[Any], Fighter[Any]], bool] | None = None
    """Whether a fighter is offered this attack, with the weapon in hand."""
    chance: str = ""
    """The value that holds the chance to hit while the dice are blank."""
    inputs: Mapping[str, str] = field(default_factory=dict)
    """Fields that this attack starts with, as they would be typed."""


class Rules(ABC, Generic[S]):
    """Subclass this once in a ruleset. Every method is pure: it returns a new state and changes nothing."""

    join: Callable[..., S]
    """A method whose typed parameters are the form for a new fighter. Give each a default, for quick opponents.

    A saved character fills the parameters that share a name with its fields.
    """

    attacks: ClassVar[Sequence[Attack]] = ()
    """The first that a fighter is offered is their usual attack."""

    example: ClassVar[str] = ""
    """A table of fighters for the example fight."""

    @abstractmethod
    def turns(self, fight: Fight[S], me: Fighter[S]) -> Sequence[Turn]:
        """The fighter's turns in every round, first to last."""

    @abstractmethod
    def status(self, fight: Fight[S], me: Fighter[S]) -> Status: ...

    def facts(self, fight: Fight[S], me: Fighter[S], other: Fighter[S] | None) -> Mapping[str, object]:
        """What fields marked `Fact` are filled from. `other` is the other party to the attack, once there is one."""
        return {}

    def spent(self, fight: Fight[S], me: Fighter[S]) -> bool:
        """Whether the acting fighter has nothing left to do, so that applying their attack also ends the turn."""
        return False

    def skips(self, fight: Fight[S], me: Fighter[S], slot: Slot) -> bool:
        """Whether this turn is passed over. A turn passed over neither starts nor ends."""
        return False

    def start_round(self, fight: Fight[S], me: Fighter[S]) -> S:
        """Called for everyone as a round starts, and for a fighter who joins during one."""
        return me.state

    def start_turn(self, fight: Fight[S], me: Fighter[S]) -> S:
        return me.state

    def end_turn(self, fight: Fight[S], me: Fighter[S]) -> S:
        return me.state
