"""An exchange in a wrestle, in words. Nothing is decided here."""

from calculators.skillpool.checks import Check
from calculators.skillpool.holds import APART, WrestlingExchange, WrestlingOutcome
from tableside.kit import Result, Step


def describe_wrestle(outcome: WrestlingOutcome) -> Result:
    exchange, check = outcome.exchange, outcome.check
    values = {
        "moves": outcome.legal_moves,
        "success": exchange.after(won=True),
        "countered": exchange.after(won=False),
        "position": outcome.position,
        "pool": check.pool,
        "modifier": check.modifiers,
        "winded_in": outcome.winded_in,
        "winded": outcome.winded,
    }
    steps = [*check.steps(outcome.rolled), outcome.opposition]
    if outcome.winded_in:
        steps.append(Step("Winded in round", outcome.winded_in, "skillpool/wrestling#tiring", "skillpool/tiring"))
    if outcome.won is None or outcome.opposition is None:
        answer = _plan(exchange, check, outcome.legal_moves)
        said = ["winded_in", "moves"] if exchange.move else ["winded_in"]
    else:
        verdict = f"{_verdict(exchange, outcome.won)}, {outcome.result} against {outcome.opposition.value}."
        answer = " ".join([verdict, *_consequences(outcome)])
        said = list(values)
    rulings = ["skillpool/step-back"] if exchange.stopped else []
    return Result(values, steps, answer, notes=_notes(outcome), rulings=rulings, said=said)


def _plan(exchange: WrestlingExchange, check: Check, moves: list[str]) -> str:
    if exchange.move:
        task = exchange.move.name if exchange.pressing else f"To counter {exchange.move.name}"
    elif exchange.stopped:
        task = "To keep the hold" if exchange.pressing else "To counter the hold"
    elif moves:
        return f"Pick a move, and roll {check.text}"
    else:
        task = "No move until you keep the Upper Hand for a full round. To counter one"
    return f"{task}: roll {check.text}"


def _verdict(exchange: WrestlingExchange, won: bool) -> str:
    if exchange.move is None and exchange.stopped:
        if exchange.pressing:
            return "You keep the hold" if won else "The hold is broken"
        return "You break the hold" if won else "You are still held"
    if exchange.pressing:
        return f"{exchange.move.name if exchange.move else 'Your move'} {'works' if won else 'fails'}"
    name = exchange.move.name if exchange.move else "their move"
    return f"You counter {name}" if won else f"You fail to counter {name}"


def _consequences(outcome: WrestlingOutcome) -> list[str]:
    sentences = []
    if outcome.landed_move:
        sentences.append(outcome.landed_move["Result"])
    if outcome.deals_damage and outcome.damage is not None:
        sentences.append(f"{outcome.damage} damage.")
    if outcome.position not in (None, APART):
        sentences.append(f"Now: {outcome.position}")
    return sentences


def _notes(outcome: WrestlingOutcome) -> list[str]:
    notes = []
    if outcome.won is None and outcome.exchange.move:
        notes.append(f"If it works: {outcome.exchange.move['Result']}")
    if outcome.won is not None and outcome.position is None:
        notes.append("Pick the move to see where it leads.")
    if outcome.winded:
        notes.append("By the optional rule you are Winded.")
    if outcome.position == "Ground" and not outcome.landed_move:
        notes.append("After a counter on the ground, the Upper Hand must be kept for a full round again.")
    return notes
