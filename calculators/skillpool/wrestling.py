"""The wrestling calculator: its form, what it asks for next, and what it records in a fight."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from calculators.skillpool.actions import ALLOWANCE
from calculators.skillpool.checks import Check, Damage, Rolled, Score
from calculators.skillpool.holds import (
    APART,
    Hold,
    WrestlingOutcome,
    comes_from_pin,
    exchange_of,
    legal_moves,
    penalties,
)
from calculators.skillpool.wrestling_wording import describe_wrestle
from tableside.kit import (
    BadInput,
    Effect,
    Fact,
    From,
    Modifier,
    Next,
    Range,
    Result,
    Row,
    Step,
    Total,
    calculator,
    refuse,
)

COUNTERING = "skillpool/wrestling#countering"


@dataclass(frozen=True)
class Rolls:
    """The two checks

    Check:
        rolled: Your roll
        counter_roll: Opponent's roll
        counter: Opponent's total. In place of their roll, with their modifiers in it.
        unopposed: Opponent does not counter
        difficulty: Difficulty. The game master's, for a move that is not countered.
        damage: Damage dealt
        other: Other modifier
        short_of_actions: Too few actions left
        opponent_aiming: Opponent is aiming
        aiming: You are aiming
    """

    rolled: Rolled = None
    counter_roll: Rolled = None
    _: KW_ONLY
    counter: Rolled = None
    unopposed: Annotated[bool, Fact("defender", "cannot_counter")] = False
    difficulty: int | None = None
    damage: Damage = None
    other: int = 0
    short_of_actions: Annotated[bool, Fact("attacker", "cannot_counter")] = False
    aiming: Annotated[bool, Fact("attacker", "aiming")] = False
    opponent_aiming: Annotated[bool, Fact("defender", "aiming")] = False


@dataclass(frozen=True, kw_only=True)
class Wrestlers:
    """The two sheets

    Check:
        strength: Strength
        brawl: Brawl
        slots: Your health slots
        opponent_slots: Opponent's health slots
    Tiring (optional rule):
        endurance: Endurance
        round: Round of the wrestle
    """

    strength: Annotated[Score, From("attacker", "strength")] = None
    brawl: Annotated[Score, From("attacker", "brawl")] = None
    slots: Annotated[Score, From("attacker", "slots")] = None
    opponent_slots: Annotated[Score, From("defender", "slots")] = None
    endurance: Annotated[Score, From("attacker", "endurance")] = None
    round: Annotated[int | None, Range(1), Fact("attacker", "wrestle_round")] = None


@calculator(positional=("position", "upper_hand", "move", "from_pin"))
def wrestle(hold: Hold, rolls: Rolls, wrestlers: Wrestlers) -> Result:
    """Wrestle

    Returns:
        moves: Legal moves
        success: If you win
        countered: If you lose
        winded_in: Winded in round
    """
    if rolls.short_of_actions:
        refuse("Wrestling is a Full Round Action, and too few actions are left.", ALLOWANCE)
    exchange = exchange_of(hold)
    own_penalties = penalties(hold.position, hold.upper_hand != "Opponent's", wrestlers.slots, wrestlers.opponent_slots)
    scores = {"Strength": wrestlers.strength, "Brawl": wrestlers.brawl}
    unopposed = rolls.unopposed and exchange.pressing
    outcome = WrestlingOutcome(
        exchange=exchange,
        legal_moves=legal_moves(hold.position, hold.upper_hand),
        check=Check(
            "Wrestling", scores, Total("Roll modifier", [*own_penalties, Step("Other", Modifier(rolls.other))])
        ),
        rolled=rolls.rolled,
        opposition=_opposition(hold, rolls, wrestlers, unopposed),
        unopposed=unopposed,
        damage=rolls.damage,
        endurance=wrestlers.endurance,
        round=wrestlers.round,
    )
    return replace(
        describe_wrestle(outcome),
        asks=_asks(hold, rolls, outcome),
        effects=_effects(outcome, rolls),
        next=_next_exchange(hold, outcome.position),
    )


def _asks(hold: Hold, rolls: Rolls, outcome: WrestlingOutcome) -> list[str]:
    asks = ["position", "upper_hand"]
    if outcome.legal_moves:
        asks.append("move")
    elif hold.upper_hand == "Opponent's":
        asks.append("opponent_move")
    asks.append("rolled")
    if outcome.unopposed:
        asks.append("difficulty")
    else:
        asks.append("counter_roll" if rolls.counter is None else "counter")
    if outcome.deals_damage:
        asks.append("damage")
    return asks


def _opposition(hold: Hold, rolls: Rolls, wrestlers: Wrestlers, unopposed: bool) -> Total | None:
    """The number that your result is measured against."""
    if rolls.counter is not None and rolls.counter_roll is not None:
        raise BadInput("counter", "Enter the opponent's roll or their total, not both.")
    if unopposed:
        difficulty = Step("Set by the game master", rolls.difficulty, COUNTERING, "skillpool/uncountered")
        return None if rolls.difficulty is None else Total("Difficulty", [difficulty])
    if rolls.counter is not None:
        return Total("Opponent's result", [Step("Typed", rolls.counter)])
    if rolls.counter_roll is None:
        return None
    theirs = penalties(hold.position, hold.upper_hand == "Opponent's", wrestlers.opponent_slots, wrestlers.slots)
    return Total("Opponent's result", [Step("Rolled", rolls.counter_roll), *theirs])


def _effects(outcome: WrestlingOutcome, rolls: Rolls) -> list[Effect] | None:
    """What the exchange changes in a fight, or None while a result is still to be typed."""
    if outcome.position is None or (outcome.deals_damage and outcome.damage is None):
        return None
    exchange = outcome.exchange
    effects = [Effect("attacker", "act", action="Wrestle")]
    # An opponent who only keeps a hold is making no new move, and spends nothing.
    opponent_acts = not rolls.unopposed if exchange.pressing else exchange.move is not None
    if opponent_acts:
        effects.append(Effect("defender", "act", action="Wrestle"))
    if outcome.position == APART:
        effects.append(Effect("attacker", "end_wrestle"))
    else:
        effects.append(Effect("attacker", "shift", position=outcome.position))
    if outcome.landed_move and exchange.pressing:
        effects += _move_effects(outcome.landed_move, "defender", outcome.damage, aiming=rolls.opponent_aiming)
    elif outcome.landed_move:
        effects += _move_effects(outcome.landed_move, "attacker", outcome.damage, aiming=rolls.aiming)
    return effects


def _move_effects(move: Row, victim: str, damage: int | None, *, aiming: bool) -> list[Effect]:
    """What a move does to the wrestler in the role `victim`."""
    effects = []
    if move["Damage"] and damage is not None:
        effects.append(Effect.damage(victim, damage))
        if damage and aiming:
            effects.append(Effect(victim, "owe_save"))
    for condition in filter(None, move["Leaves"].split(" / ")):
        if condition == "Prone":
            effects.append(Effect(victim, "fall"))
        elif condition == "Winded":
            effects.append(Effect(victim, "winded"))
        else:
            effects.append(Effect.condition(victim, condition))
    return effects


def _next_exchange(hold: Hold, position: str | None) -> list[Next]:
    if position is None or position == APART:
        return []
    # Reaching the ground, or being countered there, starts the count of a full round afresh.
    upper_hand = "Opponent's" if hold.upper_hand == "Opponent's" else "Yours"
    from_pin = comes_from_pin(position, hold.position, hold.from_pin)
    inputs = {"position": position, "upper_hand": upper_hand, "from_pin": from_pin, "move": None, "opponent_move": None}
    return [Next(wrestle, "Next exchange", **inputs)]
