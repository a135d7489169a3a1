"""Decides one exchange in a wrestle: who is trying what, and where each result leads."""

from dataclasses import dataclass
from typing import Annotated, Literal

from tableside.kit import BadInput, Fact, Modifier, Pick, Row, Step, When, refuse, table

UpperHand = Literal["Yours", "Yours for a full round", "Opponent's"]

LOCKS = ("Head lock", "Arm lock", "Leg lock")
APART = "Free"
"""The position once the wrestle is over."""


@dataclass(frozen=True, kw_only=True)
class WrestlingExchange:
    """One wrestler presses, with a move or by keeping a hold. The other counters, and must roll higher."""

    pressing: bool
    """Whether you are the one who presses."""
    move: Row | None = None
    unstopped: str | None = None
    """The position if it is not countered. None until it is known what is being tried."""
    stopped: str | None = None
    """The position if it is countered."""

    def after(self, won: bool) -> str | None:
        """The position once you have won or lost."""
        return self.unstopped if won == self.pressing else self.stopped

    def plan(self, moves: list[str], roll: str) -> str:
        """What to do, before the rolls."""
        if self.move:
            task = self.move.name if self.pressing else f"To counter {self.move.name}"
        elif self.stopped:
            task = "To keep the hold" if self.pressing else "To counter the hold"
        elif moves:
            return f"Pick a move, and roll {roll}"
        else:
            task = "No move until you keep the Upper Hand for a full round. To counter one"
        return f"{task}: roll {roll}"

    def verdict(self, won: bool) -> str:
        if self.move is None and self.stopped:
            if self.pressing:
                return "You keep the hold" if won else "The hold is broken"
            return "You break the hold" if won else "You are still held"
        if self.pressing:
            return f"{self.move.name if self.move else 'Your move'} {'works' if won else 'fails'}"
        name = self.move.name if self.move else "their move"
        return f"You counter {name}" if won else f"You fail to counter {name}"


Move = Annotated[str | None, Pick("skillpool/moves")]


@dataclass(frozen=True)
class Hold:
    """Where the wrestle stands

    Args:
        position: Position
        upper_hand: Upper Hand
        move: Your move
        opponent_move: Or counter their move
        from_pin: The lock came from a pin
    """

    position: Annotated[str, Pick("skillpool/positions"), Fact("attacker", "position")] = "Clinch"
    upper_hand: Annotated[UpperHand, Fact("attacker", "upper_hand")] = "Yours"
    move: Move = None
    opponent_move: Move = None
    from_pin: Annotated[bool, When("position", *LOCKS), Fact("attacker", "from_pin")] = False


def comes_from_pin(position: str, previous: str, previous_from_pin: bool) -> bool:
    """Whether a new position is a lock that was reached from a pin, so that breaking it leads back to the pin."""
    return position in LOCKS and (previous == "Pin" or previous_from_pin)


def exchange_of(hold: Hold) -> WrestlingExchange:
    here = table("skillpool/positions")[hold.position]
    back = "Pin" if hold.from_pin else here["One tier back"]
    if hold.move and hold.opponent_move:
        raise BadInput("opponent_move", "An exchange has one move: yours or the opponent's.")
    if hold.move:
        move = _legal_move(hold.move, here, hold.upper_hand)
    elif hold.opponent_move:
        # The form does not ask how long an opponent has had the Upper Hand, so their move is taken to be in time.
        theirs: UpperHand = "Yours for a full round" if hold.upper_hand == "Opponent's" else "Opponent's"
        move = _legal_move(hold.opponent_move, here, theirs)
    elif here["Hold"]:
        return WrestlingExchange(pressing=hold.upper_hand != "Opponent's", unstopped=hold.position, stopped=back)
    else:
        return WrestlingExchange(pressing=hold.upper_hand != "Opponent's")
    stopped = back if move.name == hold.position else hold.position
    return WrestlingExchange(pressing=bool(hold.move), move=move, unstopped=move["To"], stopped=stopped)


def legal_moves(position: str, upper_hand: UpperHand) -> list[str]:
    if not _may_move(table("skillpool/positions")[position], upper_hand):
        return []
    return [row.name for row in table("skillpool/moves") if position in row["From"].split(", ")]


def penalties(position: str, has_upper_hand: bool, slots: int | None, other_slots: int | None) -> list[Step | None]:
    """One wrestler's modifiers to Brawl checks."""
    return [None if has_upper_hand else _disadvantage(position), _size(slots, other_slots)]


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


def _disadvantage(position: str) -> Step:
    rows = table("skillpool/wrestling-penalties")
    if table("skillpool/positions")[position]["Hold"]:
        return rows["Locked or pinned"].step("Brawl checks", ruling="skillpool/disadvantage")
    return rows["Without the Upper Hand"].step("Brawl checks")


def _size(slots: int | None, other_slots: int | None) -> Step | None:
    if slots is None or other_slots is None or slots >= other_slots:
        return None
    row = table("skillpool/wrestling-penalties")["Smaller"]
    gap = other_slots - slots
    times, spare = divmod(gap, row.number("For every (health slots fewer)"))
    penalty = Modifier(times * row.number("Brawl checks"))
    return Step(f"Smaller by {gap}", penalty, row.link, "skillpool/size" if spare else "")
