"""One move in a wrestle."""

from typing import Annotated, Literal

from calculators.skillpool.checks import Check, Score
from tableside.kit import (
    Forbidden,
    From,
    Modifier,
    Pick,
    Range,
    Result,
    Row,
    Step,
    Total,
    When,
    calculator,
    table,
)

UpperHand = Literal["Yours", "Yours for a full round", "Opponent's"]

LOCKS = ("Head lock", "Arm lock", "Leg lock")
COUNTERING = "skillpool/wrestling#countering"


@calculator
def wrestle(
    position: Annotated[str, Pick("skillpool/positions")] = "Clinch",
    upper_hand: UpperHand = "Yours",
    move: Annotated[str | None, Pick("skillpool/moves")] = None,
    from_pin: Annotated[bool, When("position", *LOCKS)] = False,
    *,
    strength: Annotated[Score, From("attacker", "strength")] = None,
    brawl: Annotated[Score, From("attacker", "brawl")] = None,
    slots: Annotated[Score, From("attacker", "slots")] = None,
    opponent_slots: Annotated[Score, From("defender", "slots")] = None,
    other: int = 0,
    rolled: int | None = None,
    counter: int | None = None,
    endurance: Annotated[Score, From("attacker", "endurance")] = None,
    round: Annotated[int | None, Range(1)] = None,
) -> Result:
    """Wrestle

    Args:
        position: Position
        upper_hand: Upper Hand
        move: Move
        from_pin: The lock came from a pin
    Check:
        strength: Strength
        brawl: Brawl
        slots: Your health slots
        opponent_slots: Opponent's health slots
        other: Other modifier
        rolled: Your roll. Before modifiers.
        counter: Opponent's result
    Tiring (optional rule):
        endurance: Endurance
        round: Round of the wrestle
    Returns:
        moves: Legal moves
        success: If it works
        countered: If countered
        winded_in: Winded in round
    """
    here = table("skillpool/positions")[position]
    held = bool(here["Hold"]) and upper_hand == "Opponent's"
    modifiers = [_disadvantage(upper_hand, held), _size(slots, opponent_slots), Step("Other", Modifier(other))]
    check = Check("Wrestling", {"Strength": strength, "Brawl": brawl}, Total("Roll modifier", modifiers))
    reachable = [row for row in table("skillpool/moves") if position in row["From"].split(", ")]
    legal = [row.name for row in reachable] if _may_move(here, upper_hand) else []
    back = "Pin" if from_pin else here["One tier back"]

    success = countered = None
    notes, answer = [], f"Roll {check.text}"
    if move:
        chosen = _legal_move(move, here, reachable, legal)
        success, countered = chosen["To"], back if move == position else position
        notes.append(f"If it works: {chosen['Result']}")
        answer = f"{move}: roll {check.text}"
    elif held:
        success, countered = back, position
        answer = f"Counter the hold: roll {check.text}"
    elif here["Hold"]:
        success, countered = position, back
    elif not legal:
        answer = f"No move until you keep the Upper Hand. {answer}"

    result, after = check.result(rolled), None
    if success and result and counter is not None:
        # Whoever counters must roll higher, and a held fighter is the one countering.
        works = result.value > counter if held else result.value >= counter
        after = success if works else countered
        answer = f"{'It works' if works else 'It fails'}, {result.value} against {counter}. Now: {after}"
    if (success if held else countered) == "Ground":
        notes.append("After a counter on the ground, the Upper Hand must be kept for a full round again.")
    winded_in = None if endurance is None else endurance + 1
    winded = None if winded_in is None or round is None else round >= winded_in
    if winded:
        notes.append("By the optional rule you are Winded.")
    values = {"moves": legal, "success": success, "countered": countered, "position": after}
    return Result(
        {**values, "pool": check.pool, "modifier": check.modifiers, "winded_in": winded_in, "winded": winded},
        [
            *check.steps,
            result,
            Step("A counter leads to", success if held else countered, COUNTERING, "skillpool/step-back")
            if success
            else None,
            Step("Winded in round", winded_in, "skillpool/wrestling#tiring", "skillpool/tiring") if winded_in else None,
        ],
        answer,
        notes=notes,
    )


def _may_move(position: Row, upper_hand: UpperHand) -> bool:
    needs = position["To make a move"]
    if needs == "Upper Hand for a full round":
        return upper_hand == "Yours for a full round"
    return needs != "Upper Hand" or upper_hand != "Opponent's"


def _legal_move(move: str, position: Row, reachable: list[Row], legal: list[str]) -> Row:
    row = table("skillpool/moves")[move]
    if row not in reachable:
        raise Forbidden(f"{move} starts only from: {row['From']}.", row.link, "skillpool/tiers")
    if move not in legal:
        raise Forbidden(f"{move} needs the {position['To make a move']}.", position.link)
    return row


def _disadvantage(upper_hand: UpperHand, held: bool) -> Step | None:
    penalties = table("skillpool/wrestling-penalties")
    if held:
        return penalties["Locked or pinned"].step("Brawl checks", ruling="skillpool/disadvantage")
    return penalties["Without the Upper Hand"].step("Brawl checks") if upper_hand == "Opponent's" else None


def _size(slots: int | None, opponent_slots: int | None) -> Step | None:
    if slots is None or opponent_slots is None or slots >= opponent_slots:
        return None
    row = table("skillpool/wrestling-penalties")["Smaller"]
    gap = opponent_slots - slots
    times, spare = divmod(gap, row.number("For every (health slots fewer)"))
    penalty = Modifier(times * row.number("Brawl checks"))
    return Step(f"Smaller by {gap}", penalty, row.link, "skillpool/size" if spare else "")
