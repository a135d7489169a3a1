"""What a fighter can bear, owe and spend. Each is declared once, and the fight does its upkeep."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

Moment = Literal["end of round", "same point", "start of turn", "end of turn", "end of next turn"]
"""The turns are the bearer's own. "same point" is the present place in the order, in a later round."""

TURN = "take a turn"
"""The turns of a fighter who is barred from this are passed over. Each uses up one such mark that ends with a turn.

Among a mark's `ends_on`: a turn that is lost in that way ends it.
"""
FALLS = "fall"
"""Among a mark's `ends_on`: it ends when its bearer is out of the fight."""


@dataclass(frozen=True)
class Mark:
    """A condition. It is known by its text, which stored fights hold."""

    text: str
    rule: str = ""
    _: KW_ONLY
    ruling: str = ""
    until: Moment | None = None
    """With None, it stays until something ends it."""
    rounds: int = 1
    """For "end of round", how many rounds, counting this one. For "same point", how many rounds later."""
    then: "Mark | None" = None
    """What takes its place when its time is up."""
    bars: Sequence[str] = ()
    """The acts that `Fighter.does` refuses."""
    ends_on: Sequence[str] = ()
    """The acts that end it, and the texts of the marks whose coming does."""
    ends_with: str = ""
    """The text of a mark whose ending ends this one."""
    modifies: Mapping[str, object] = field(default_factory=dict)
    """What it adds to each `Fact`: a pick, True, or a number, which is multiplied by `amount`."""
    stacks: bool = False
    """Whether a second one counts too. Otherwise the one that lasts longer stays, or else the newer."""
    group: str = ""
    """The marks of a group replace each other, as postures do."""
    on_weapon: bool = False
    """It is on the weapon in use when it is given, and counts only with that weapon."""
    fallen: bool = False
    """Its bearer is out of the fight."""
    button: bool = False
    """The game master is offered it."""
    stays: bool = False
    """Picking what it modifies in an attack's form gives it, and taking that away there ends it."""
    lingers: bool = False
    """Like a wound, it goes with its bearer into the next fight."""
    shown: bool = True

    # What differs from one bearer to the next.
    amount: float | None = None
    weapon: str | None = None
    other: int | None = None
    """The fighter that it is about. It modifies only attacks between the two, and ends when that one is out."""
    last_round: int | None = None
    last_rank: float | None = None

    def added_to(self, fact: object, name: str) -> object:
        """The fact of this name, with what the mark adds to it."""
        added = self.modifies[name]
        if isinstance(added, str):
            picks = (fact,) if isinstance(fact, str) else fact
            return (*picks, added) if isinstance(picks, tuple | list) else (added,)
        if isinstance(added, bool) or not isinstance(added, int | float):
            return added
        total = added * (1 if self.amount is None else self.amount) + (fact if isinstance(fact, int | float) else 0)
        return whole(total)

    def displaces(self, older: "Mark") -> bool:
        if self.group and self.group == older.group:
            return self.weapon == older.weapon
        if isinstance(older, Owed) and isinstance(older.fails, Mark) and older.fails.text == self.text:
            return True
        return self.text in older.ends_on


@dataclass(frozen=True, kw_only=True)
class Owed(Mark):
    """A check that a fighter has still to make. It waits on their row, with a button for each result.

    A result gives a mark, or is an `@effect`. That may have a form, and playing it settles the check.
    """

    passes: Mark | Callable[..., object] | None = None
    fails: Mark | Callable[..., object] | None = None
    stacks: bool = True


@dataclass(frozen=True)
class Allowance:
    """Something that a fighter uses up, such as actions, dodges or shots."""

    text: str
    size: float | Callable[[Any], float | None] = 1
    """A number, or a function of the fighter. Where that gives None, what is spent is counted and never refused."""
    rule: str = ""
    _: KW_ONLY
    ruling: str = ""
    resets: Literal["end of round", "start of turn", "end of turn"] | None = None
    on_weapon: bool = False
    """Each weapon has its own."""
    loads_in: Callable[[Any], float] = lambda me: 1
    """The work that `Fighter.load` must add up to, as a function of the fighter."""
    unit: str = ""
    """What one is called in the price of an action, such as "half action". With none, it is left out of prices."""
    refusal: str = ""
    """The reason when too little is left. `{name}` is the fighter."""
    shown: Literal["always", "on turn", "once used", "never"] = "always"

    def key(self, weapon: str) -> tuple[str, str]:
        return self.text, weapon if self.on_weapon else ""


def whole(amount: float) -> float:
    """The amount as an int if it is one, so that it is never shown as 3.0."""
    amount = round(amount, 9)
    return int(amount) if amount == int(amount) else amount
