"""A fight and its fighters, as immutable values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar

from tableside.kit.fight.marks import Allowance, Mark
from tableside.kit.refusals import refuse

S = TypeVar("S")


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
    """The name of the weapon in use: the one in the main hand, except during an attack or parry with the other."""
    conditions: tuple[Mark, ...] = ()
    """Every mark that the fighter has, oldest first."""
    note: str = ""
    out: bool = False
    """The game master has marked the fighter as fallen, so their turns are passed over."""
    last_attack: LastAttack = LastAttack()  # noqa: RUF009
    other_weapon: str | None = None
    """The weapon that is held but not in use."""
    uses_off_hand: bool = False
    used: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """How much of each allowance is gone, by its text and its weapon."""
    loaded: Mapping[tuple[str, str], float] = field(default_factory=dict)
    """The work that has gone into filling each again."""
    entry: str = ""
    """The link target of the creature's stat block, if it came from one."""

    def changed(self, **parts: Any) -> "Fighter[S]":
        """With these parts of a dataclass state replaced."""
        return replace(self, state=replace(self.state, **parts))  # type: ignore[type-var]

    # Marks

    def mark(self, declared: Mark, other: int | None = None) -> Mark | None:
        """The newest such mark on the fighter or the weapon in use. With `other`, only one that is about them."""
        alike = (one for one in reversed(self.marks_with()) if one.text == declared.text)
        return next((one for one in alike if other in (None, one.other)), None)

    def has(self, *declared: Mark) -> bool:
        """Whether the fighter, or the weapon in use, has any of these marks."""
        return any(self.mark(one) for one in declared)

    def amount(self, declared: Mark) -> float:
        """The amount of the newest such mark, or 0."""
        mark = self.mark(declared)
        return mark.amount or 0 if mark else 0

    def marks_with(self, weapon: str | None = None) -> list[Mark]:
        """The marks on the fighter and on a weapon, which is the one in use unless another is named."""
        return [one for one in self.conditions if one.weapon in (None, self.weapon if weapon is None else weapon)]

    def given(self, mark: Mark, **details: Any) -> "Fighter[S]":
        """With a mark. `details` replace parts of it, such as `rounds`, `amount`, `weapon` or `other`."""
        mark = replace(mark, **details)
        if mark.on_weapon and mark.weapon is None:
            mark = replace(mark, weapon=self.weapon)
        return replace(self, conditions=(*(one for one in self.conditions if not mark.displaces(one)), mark))

    def without(self, *declared: Mark, weapon: str | None = None, other: int | None = None) -> "Fighter[S]":
        """Without any mark of these kinds: on whichever weapon and about whomever, unless one is named."""
        texts = {one.text for one in declared}
        meant = (one for one in self.conditions if weapon in (None, one.weapon) and other in (None, one.other))
        return self.ending(*(one for one in meant if one.text in texts))

    def ending(self, *marks: Mark) -> "Fighter[S]":
        """Without these very marks, each one of `conditions`, nor those that end with them."""
        if not marks:
            return self
        rest = list(self.conditions)
        for mark in marks:
            rest.remove(mark)
        gone = {mark.text for mark in marks} - {mark.text for mark in rest}
        return replace(self, conditions=tuple(mark for mark in rest if mark.ends_with not in gone))

    def barred(self, *acts: str, weapon: str | None = None) -> Mark | None:
        """The first mark that bars any of these acts."""
        return next((one for one in self.marks_with(weapon) if any(act in one.bars for act in acts)), None)

    def does(self, *acts: str, weapon: str | None = None) -> "Fighter[S]":
        """Refuse an act that a mark bars, and end the marks that it ends. An act is a verb, such as "attack"."""
        for act in acts:
            if mark := self.barred(act, weapon=weapon):
                refuse(f"{self.name} cannot {act}: {mark.text}.", mark.rule, mark.ruling)
                break
        return self.ending(*(one for one in self.conditions if any(act in one.ends_on for act in acts)))

    # Allowances

    def spent(self, allowance: Allowance) -> float:
        return self.used.get(allowance.key(self.weapon), 0)

    def left(self, allowance: Allowance) -> float | None:
        """None when the allowance has no known size."""
        size = allowance.size(self) if callable(allowance.size) else allowance.size
        return None if size is None else max(0, size - self.spent(allowance))

    def spend(self, allowance: Allowance, amount: float = 1) -> "Fighter[S]":
        """Refuse if less is left."""
        left = self.left(allowance)
        if left is not None and amount > left:
            reason = f"{allowance.text}: that takes {amount:g}, and {self.name} has {left:g} left."
            refuse(allowance.refusal.replace("{name}", self.name) or reason, allowance.rule, allowance.ruling)
        return replace(self, used={**self.used, allowance.key(self.weapon): self.spent(allowance) + amount})

    def refill(self, allowance: Allowance) -> "Fighter[S]":
        key = allowance.key(self.weapon)
        return replace(self, used={**self.used, key: 0}, loaded={**self.loaded, key: 0})

    def loading(self, allowance: Allowance) -> float:
        """The work that has gone into filling it again."""
        return self.loaded.get(allowance.key(self.weapon), 0)

    def load(self, allowance: Allowance, work: float = 1) -> "Fighter[S]":
        """Put work into filling an allowance again. It is full once that comes to its `loads_in`."""
        done = self.loading(allowance) + work
        if done >= allowance.loads_in(self):
            return self.refill(allowance)
        return replace(self, loaded={**self.loaded, allowance.key(self.weapon): done})

    # Hands

    def holds(self, weapon: str) -> bool:
        return weapon in (self.weapon, self.other_weapon)

    def using(self, weapon: str | None) -> "Fighter[S]":
        """With this weapon's figures on the sheet, at no cost. One that is not held replaces the one in use."""
        found = next((one for one in self.weapons if one.name == weapon), None)
        if found is None or weapon == self.weapon:
            return self
        me = replace(self, weapon=found.name, sheet={**self.sheet, **found.values})
        if weapon == self.other_weapon:
            return replace(me, other_weapon=self.weapon, uses_off_hand=not self.uses_off_hand)
        return me

    def holding(self, weapon: str | None, *, off_hand: bool = False) -> "Fighter[S]":
        """With this weapon in the main hand or the off hand, at no cost. None empties the off hand."""
        me = self.using(self.other_weapon) if self.uses_off_hand else self
        if weapon == (me.weapon if off_hand else me.other_weapon):
            return replace(me.using(me.other_weapon), uses_off_hand=False)
        return replace(me, other_weapon=weapon) if off_hand else me.using(weapon)

    def gripping(self, **values: Any) -> "Fighter[S]":
        """With these fields of the weapon in use changed, such as its grip."""
        weapons = [
            Weapon(one.name, {**one.values, **values}) if one.name == self.weapon else one for one in self.weapons
        ]
        return replace(self, sheet={**self.sheet, **values}, weapons=tuple(weapons))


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

    def without(self, declared: Mark, other: int) -> "Fight[S]":
        """The fight with nobody bearing such a mark about that fighter."""
        return replace(self, fighters=tuple(me.without(declared, other=other) for me in self.fighters))

    def after(self, id: int, change: "Fight[S] | Fighter[S] | S") -> "Fight[S]":
        """The fight as a method of `Rules` has left it. That returns a fight, a fighter, or that fighter's state."""
        if isinstance(change, Fight):
            return change
        return self.with_fighter(change) if isinstance(change, Fighter) else self.with_state(id, change)
