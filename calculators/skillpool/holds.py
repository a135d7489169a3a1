"""Decides one exchange in a wrestle: who is trying what, and where each result leads."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from tableside.kit import BadInput, Fact, Modifier, Pick, Row, Step, When, refuse, table

UpperHand = Literal["Yours", "Yours for a full round", "Opponent's"]

LOCKS = ("Head lock", "Arm lock", "Leg lock")
APART = "Free"
"""The position once the wrestle is over."""


class Exchange(NamedTuple):
    """One wrestler presses, with a move or by keeping a hold. The other counters, and must roll higher."""

    pressing: bool
    """Whether you are the one who presses."""
    task: str
    """What to do, before the rolls. The pool to roll follows it."""
    verdicts: tuple[str, str]
    """If you win, and if you lose."""
    unstopped: str | None = None
    """The position if it is not countered. None until it is known what is being tried."""
    stopped: str | None = None
    """The position if it is countered."""
    move: Row | None = None

    def after(self, won: bool) -> str | None:
        """The position once you have won or lost."""
        return self.unstopped if won == self.pressing else self.stopped


Position = Annotated[str, Pick("skillpool/positions")]
Move = Annotated[str | None, Pick("skillpool/moves")]


@dataclass(frozen=True)
class Hold:
    """Where the wrestle stands

    Args:
        upper_hand: Upper Hand
        move: Your move
        opponent_move: Or counter their move
        from_pin: The lock came from a pin
    """

    position: Annotated[Position, Fact("attacker", "position")] = "Clinch"
    upper_hand: Annotated[UpperHand, Fact("attacker", "upper_hand")] = "Yours"
    move: Move = None
    opponent_move: Move = None
    from_pin: Annotated[bool, When("position", *LOCKS), Fact("attacker", "from_pin")] = False


def comes_from_pin(position: str, previous: str, previous_from_pin: bool) -> bool:
    """Whether a new position is a lock that was reached from a pin, so that breaking it leads back to the pin."""
    return position in LOCKS and (previous == "Pin" or previous_from_pin)


def exchange_of(hold: Hold) -> Exchange:
    here, on_top = table("skillpool/positions")[hold.position], hold.upper_hand != "Opponent's"
    back = "Pin" if hold.from_pin else here["One tier back"]
    if hold.move and hold.opponent_move:
        raise BadInput("opponent_move", "An exchange has one move: yours or the opponent's.")
    if name := hold.move or hold.opponent_move:
        # The form does not ask how long an opponent has had the Upper Hand, so their move is taken to be in time.
        theirs: UpperHand = "Opponent's" if on_top else "Yours for a full round"
        move = _legal_move(name, here, hold.upper_hand if hold.move else theirs)
        task, stopped = name if hold.move else f"To counter {name}", back if name == here.name else here.name
        return Exchange(bool(hold.move), f"{task}: roll", _verdicts(name, bool(hold.move)), move["To"], stopped, move)
    if here["Hold"] and on_top:
        return Exchange(True, "To keep the hold: roll", ("You keep the hold", "The hold is broken"), here.name, back)
    if here["Hold"]:
        return Exchange(
            False, "To counter the hold: roll", ("You break the hold", "You are still held"), here.name, back
        )
    task = "No move until you keep the Upper Hand for a full round. To counter one: roll"
    if legal_moves(hold.position, hold.upper_hand):
        task = "Pick a move, and roll"
    return Exchange(on_top, task, _verdicts("Your move" if on_top else "their move", on_top))


def _verdicts(move: str, pressing: bool) -> tuple[str, str]:
    return (f"{move} works", f"{move} fails") if pressing else (f"You counter {move}", f"You fail to counter {move}")


def legal_moves(position: str, upper_hand: UpperHand) -> list[str]:
    if not _may_move(table("skillpool/positions")[position], upper_hand):
        return []
    return [row.name for row in table("skillpool/moves") if position in row["From"].split(", ")]


def penalties(position: str, has_upper_hand: bool, slots: int | None, other_slots: int | None) -> Iterator[Step]:
    """One wrestler's modifiers to Brawl checks."""
    rows = table("skillpool/wrestling-penalties")
    if not has_upper_hand and table("skillpool/positions")[position]["Hold"]:
        yield rows["Locked or pinned"].step("Brawl checks", ruling="skillpool/disadvantage")
    elif not has_upper_hand:
        yield rows["Without the Upper Hand"].step("Brawl checks")
    if slots is not None and other_slots is not None and slots < other_slots:
        row, gap = rows["Smaller"], other_slots - slots
        times, spare = divmod(gap, row.number("For every (health slots fewer)"))
        penalty = Modifier(times * row.number("Brawl checks"))
        yield Step(f"Smaller by {gap}", penalty, row.link, "skillpool/size" if spare else "")


def _may_move(position: Row, upper_hand: UpperHand) -> bool:
    needs = position["To make a move"]
    if needs == "Upper Hand for a full round":
        return upper_hand == "Yours for a full round"
    return needs != "Upper Hand" or upper_hand != "Opponent's"


def _legal_move(name: str, position: Row, upper_hand: UpperHand) -> Row:
    row = table("skillpool/moves")[name]
    if position.name not in row["From"].split(", "):
        refuse(f"{name} starts only from: {row['From']}.", row.link, "skillpool/tiers")
    elif not _may_move(position, upper_hand):
        refuse(f"{name} needs the {position['To make a move']}.", position.link)
    return row
