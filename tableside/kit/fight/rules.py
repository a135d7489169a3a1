"""What a ruleset declares to get saved characters and a round tracker."""

from abc import ABC
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, TypeVar, overload

from tableside.kit.fight.marks import Allowance, Mark
from tableside.kit.fight.model import Fight, Fighter, Slot, Status, Turn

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

    Further parameters become a small form. It returns the changed fighter, their new state, or a whole Fight to change
    others. It is offered while `when(fight, me)` holds, and it would not be refused.
    """

    def mark(marked: F) -> F:
        vars(marked)["event_when"] = when
        return marked

    return mark(function) if function else mark


def effect(function: F, /) -> F:
    """Like `event`, but with no button: only an attack's `Effect` calls the method."""
    vars(function)["is_effect"] = True
    return function


def retired(function: F, /, title: str = "") -> F:
    """Like `effect`, for a method that only stored fights still call. No menu lists it. A lambda needs a `title`."""
    function.__doc__ = title or function.__doc__
    vars(function)["is_retired"] = True
    return effect(function)


def giving(mark: Mark) -> Callable[..., Fighter[Any]]:
    """A retired method whose work a mark has taken over: `fall = giving(PRONE)`."""
    return retired(lambda self, fight, me: me.given(mark), mark.text)


def ending(*marks: Mark) -> Callable[..., Fighter[Any]]:
    """A retired method that ends marks: `stand = ending(PRONE)`."""
    return retired(lambda self, fight, me: me.without(*marks), f"{marks[0].text} ends")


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
    off_hand: bool = False
    """It is made with the weapon in the off hand, if there is one."""
    each: Sequence[str] | None = None
    """For an attack on several targets at once, the fields that are entered for each. The rest are entered once."""


def _no_state(self: object) -> Any:
    return None


class Rules(ABC, Generic[S]):
    """Subclass this once in a ruleset. Every member is optional, and every method is pure.

    A method that changes a fighter returns the changed fighter, or just their new state.
    """

    join: Callable[..., S] = _no_state
    """A method whose typed parameters are the form for a new fighter. Give each a default, for quick opponents.

    A saved character fills the parameters that share a name with its fields.
    """

    attacks: ClassVar[Sequence[Attack]] = ()
    """The first that a fighter is offered is their usual attack."""

    example: ClassVar[str] = ""
    """A table of fighters for the example fight."""

    health_fields: ClassVar[Sequence[str]] = ()
    """The fields of the sheet that damage uses up, in order. A fighter with none of them left has fallen."""

    all_allowances: ClassVar[Sequence[Allowance]] = ()

    has_off_hand: ClassVar[bool] = False
    """Whether the game has rules for a second weapon, so that taking one up is offered."""

    @property
    def all_marks(self) -> Sequence[Mark]:
        """The marks that a button or an attack may give by name. Use a property for those that are read from tables."""
        return ()

    def turns(self, fight: Fight[S], me: Fighter[S]) -> Sequence[Turn]:
        """The fighter's turns in every round, first to last."""
        return [Turn(())]

    def status(self, fight: Fight[S], me: Fighter[S]) -> Status:
        """What the roster shows beyond the fighter's marks, allowances and health fields."""
        return Status()

    def facts(self, fight: Fight[S], me: Fighter[S], other: Fighter[S] | None) -> Mapping[str, object]:
        """What fills the fields marked `Fact`, beyond marks. `other` is the other party to the attack, if any."""
        return {}

    def spent(self, fight: Fight[S], me: Fighter[S]) -> bool:
        """Whether the acting fighter has nothing left to do, so that applying their attack also ends the turn."""
        return False

    def skips(self, fight: Fight[S], me: Fighter[S], slot: Slot) -> bool:
        """Whether this turn is passed over. A turn passed over neither starts nor ends."""
        return False

    def is_own_turn(self, fight: Fight[S], me: Fighter[S]) -> bool:
        """Whether the acting fighter's turn is one whose start and end count for marks and allowances."""
        return True

    def start_round(self, fight: Fight[S], me: Fighter[S]) -> S | Fighter[S]:
        """Called for everyone as a round starts, and for a fighter who joins during one."""
        return me.state

    def start_turn(self, fight: Fight[S], me: Fighter[S]) -> S | Fighter[S]:
        return me.state

    def end_turn(self, fight: Fight[S], me: Fighter[S]) -> S | Fighter[S]:
        return me.state

    def on_join(self, fight: Fight[S], me: Fighter[S]) -> Fighter[S]:
        """A new fighter, with the marks that their sheet starts them with."""
        return me

    def on_damage(self, fight: Fight[S], me: Fighter[S], amount: float, *, by_attack: bool) -> Fighter[S]:
        """All damage comes through here. An attack, unlike plain damage, has worked out what else it does."""
        return replace(me, damage=me.damage + amount)

    def on_healing(self, fight: Fight[S], me: Fighter[S], amount: float) -> Fighter[S]:
        """Healing counts up from no health, however far past that the damage went."""
        sizes = [me.sheet[name] for name in self.health_fields if me.sheet[name] is not None]
        damage = min(me.damage, sum(sizes)) if sizes else me.damage
        return replace(me, damage=max(0, damage - amount))

    def starting_off_hand(self, me: Fighter[S]) -> str | None:
        """The name of the weapon that a new or corrected sheet puts in the off hand."""
        return None

    def on_weapon_change(self, fight: Fight[S], me: Fighter[S], weapon: str | None, *, off_hand: bool) -> Fighter[S]:
        """Pay for taking a weapon into a hand, or refuse. None empties the off hand. The change itself follows."""
        return me

    def defends_with(self, fight: Fight[S], me: Fighter[S], attacker: Fighter[S]) -> str:
        """The weapon whose figures fill the defender's fields."""
        return me.weapon

    def price_of(self, before: Fighter[S], after: Fighter[S]) -> str:
        """What an action cost, where the allowances that it spent do not say it."""
        return ""
