"""The wrestling calculator: one exchange, from its two checks to what it leaves behind."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from calculators.skillpool.actions import ALLOWANCE
from calculators.skillpool.checks import Check, Damage, Rolled, Score, hurt, other_step, reaches
from calculators.skillpool.fight.events import Events
from calculators.skillpool.holds import APART, Hold, comes_from_pin, exchange_of, legal_moves, penalties
from tableside.kit import BadInput, Fact, From, Mark, Next, Play, Range, Row, Step, Total, calculator, played, refuse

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
    short_of_actions: bool = False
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


@calculator
@played
def wrestle(play: Play, hold: Hold, rolls: Rolls, wrestlers: Wrestlers) -> None:
    """Wrestle

    Returns:
        moves: Legal moves
        success: If you win
        countered: If you lose
        winded_in: Winded in round
    """
    if rolls.short_of_actions:
        refuse("Wrestling is a Full Round Action, and too few actions are left.", ALLOWANCE)
    play.do("attacker", Events.wrestle)
    exchange, moves = exchange_of(hold), legal_moves(hold.position, hold.upper_hand)
    own = penalties(hold.position, hold.upper_hand != "Opponent's", wrestlers.slots, wrestlers.opponent_slots)
    scores = {"Strength": wrestlers.strength, "Brawl": wrestlers.brawl}
    check = Check("Wrestling", scores, [*own, other_step(rolls.other)])
    unopposed = rolls.unopposed and exchange.pressing
    opposition, result = _opposition(hold, rolls, wrestlers, unopposed), check.result(rolls.rolled)
    play.values.update(moves=moves, success=exchange.after(won=True), countered=exchange.after(won=False))
    play.values.update(position=None, pool=check.pool, modifier=check.modifiers)
    play.show(*check.steps(rolls.rolled), opposition)
    _show_tiring(play, wrestlers)
    play.ask("position", "upper_hand")
    if moves or hold.upper_hand == "Opponent's":
        play.ask("move" if moves else "opponent_move")
    theirs = "counter_roll" if rolls.counter is None else "counter"
    play.ask("rolled", "difficulty" if unopposed else theirs)
    if exchange.stopped:
        play.rulings.append("skillpool/step-back")
    if result is None or opposition is None:
        if exchange.move:
            play.said.append("moves")
            play.notes.insert(0, f"If it works: {exchange.move['Result']}")
        play.stop(f"{exchange.task} {check.text}")

    # A tie goes to the wrestler who presses.
    won = result.value >= opposition.value if exchange.pressing else result.value > opposition.value
    if unopposed:
        won = reaches(result.value, opposition.value)
    play.values["position"] = position = exchange.after(won)
    play.said += play.values
    play.say(f"{exchange.verdicts[0 if won else 1]}, {result.value} against {opposition.value}.")
    if position is None:
        play.notes.insert(0, "Pick the move to see where it leads.")
        play.stop()
    # An opponent who only keeps a hold is making no new move, and spends nothing.
    if not unopposed and (exchange.pressing or exchange.move):
        play.do("defender", Events.act, action="Wrestle")
    if position == APART:
        play.do("attacker", Events.end_wrestle)
    else:
        play.do("attacker", Events.shift, position=position)
        # Reaching the ground, or being countered there, starts the count of a full round afresh.
        upper_hand = "Opponent's" if hold.upper_hand == "Opponent's" else "Yours"
        from_pin = comes_from_pin(position, hold.position, hold.from_pin)
        play.next.append(next_exchange("Next exchange", position, upper_hand, from_pin=from_pin))
    if exchange.move and won == exchange.pressing:
        _land(play, exchange.move, "defender" if exchange.pressing else "attacker", rolls)
    elif position == "Ground":
        play.notes.append("After a counter on the ground, the Upper Hand must be kept for a full round again.")
    if position != APART:
        play.say(f"Now: {position}")


def _show_tiring(play: Play, wrestlers: Wrestlers) -> None:
    winded_in = None if wrestlers.endurance is None else wrestlers.endurance + 1
    winded = None if winded_in is None or wrestlers.round is None else wrestlers.round >= winded_in
    play.values.update(winded_in=winded_in, winded=winded)
    play.said.append("winded_in")
    if winded_in:
        play.show(Step("Winded in round", winded_in, "skillpool/wrestling#tiring", "skillpool/tiring"))
    if winded:
        play.notes.append("By the optional rule you are Winded.")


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


def _land(play: Play, move: Row, victim: str, rolls: Rolls) -> None:
    """What a move does to the wrestler in the role `victim`."""
    play.say(move["Result"])
    if move["Damage"]:
        is_aiming = rolls.aiming if victim == "attacker" else rolls.opponent_aiming
        play.say(f"{hurt(play, victim, rolls.damage, is_aiming=is_aiming)} damage.")
    for condition in filter(None, move["Leaves"].split(" / ")):
        if condition == "Winded":
            play.do(victim, Events.winded)
        else:
            play.give(victim, Mark(condition))


def next_exchange(label: str, position: str, upper_hand: str, **more: object) -> Next:
    return Next(wrestle, label, position=position, upper_hand=upper_hand, move=None, opponent_move=None, **more)
