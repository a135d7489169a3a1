"""An attack in words. Nothing is decided here."""

from dataclasses import replace

from calculators.skillpool.checks import DIFFICULTY, AttackRoll
from calculators.skillpool.counters import STEP_AWAY, Counter
from calculators.skillpool.exchange import Exchange
from tableside.kit import Result, Step, Total


def describe_exchange(exchange: Exchange, *, inside_reach: bool) -> Result:
    """A close attack. `inside_reach` is for a target who is nearer than the attacker's full reach."""
    result = _describe_roll(exchange.roll, f"Roll {exchange.roll.check.text}")
    if exchange.grappling:
        result = replace(result, rulings=[*result.rulings, "skillpool/grapple"])
    elif inside_reach:
        result = replace(result, notes=["The target is inside your full reach: damage may be halved.", *result.notes])
    if exchange.refusal:
        result = replace(
            result, steps=[*result.steps, Step(f"No defence. {exchange.refusal.reason}", rule=exchange.refusal.rule)]
        )
    if exchange.counter:
        result = _with_counter(result, exchange, exchange.counter)
    if exchange.starts_wrestle:
        return replace(result, answer=f"{result.answer}. You both wrestle in your space, and you have the Upper Hand")
    if exchange.deals_damage and exchange.damage is not None:
        return replace(result, answer=f"{result.answer}. {exchange.damage} damage")
    return result


def describe_shot(roll: AttackRoll, damage: int | None) -> Result:
    harder = f", difficulty {roll.increase.value}" if roll.increase.value else ""
    result = _describe_roll(roll, f"Roll {roll.check.text}{harder}")
    if roll.hit and damage is not None:
        return replace(result, answer=f"{result.answer}. {damage} damage")
    return result


def describe_shot_needing_trait(roll: AttackRoll, reasons: list[str]) -> Result:
    """A shot into or out of full cover, while it is not known whether the shooter has the trait for it."""
    result = describe_shot(roll, damage=None)
    return replace(result, answer=f"Only with the special trait. {result.answer}", notes=[*reasons, *result.notes])


def _describe_roll(attack: AttackRoll, plan: str) -> Result:
    """The attack as far as its inputs go. `plan` is the answer until the whole difficulty is known."""
    check, needed, target = attack.check, attack.needed, attack.target
    steps: list[Step | Total | None] = [needed]
    answer, notes = plan, []
    if needed is None:
        unknown = Step("Target's Agility", "if Reaction wins" if target.surprised else "add it", DIFFICULTY)
        steps = [attack.increase if attack.increase.steps else None, attack.agility or unknown]
        if any(value is not None for value in (target.base, attack.rolled, target.target_agility)):
            notes.append(_missing(attack))
    elif attack.hit is None:
        answer = f"Roll {check.text} against {needed.value}"
    else:
        answer = f"{'Hit' if attack.hit else 'Miss'}: {attack.result} against {needed.value}"
    values = {
        "difficulty": attack.increase,
        "pool": check.pool,
        "modifier": check.modifiers,
        "needed": needed,
        "hit": attack.hit,
        "total": attack.result,
    }
    steps += check.steps(attack.rolled)
    return Result(values, steps, answer, notes=notes, rulings=attack.rulings, asks=attack.asks, said=tuple(values))


def _with_counter(result: Result, exchange: Exchange, counter: Counter) -> Result:
    attack, total, defence = exchange.roll.result or 0, counter.total, counter.defence.lower()
    if exchange.roll.seen is None:
        return replace(result, notes=[*result.notes, f"To defend, the target must beat {attack} with Reaction."])
    if total is None:
        return replace(result, notes=[*result.notes, f"The target needs {counter.lowest_roll} or more to {defence}."])
    answer = f"{result.answer}. The {defence} of {total.value} fails"
    if exchange.avoided:
        answer = f"{'Parried' if counter.defence == 'Parry' else 'Dodged'}: {total.value} against {attack}"
    if counter.opportunity:
        answer += ". The target may attack back"
    return replace(
        result,
        values={**result.values, "counter_total": total, "avoided": exchange.avoided},
        steps=[*result.steps, total],
        answer=answer,
        notes=[*result.notes, STEP_AWAY] if exchange.avoided and exchange.grappling else result.notes,
        said=[*result.said, "counter_total", "avoided"],
    )


def _missing(attack: AttackRoll) -> str:
    wanted = ["the base difficulty"] if attack.target.base is None else []
    if attack.agility is None and attack.target.target_agility is None:
        wanted.append("the target's Agility")
    elif attack.agility is None:
        wanted.append("both the attack roll and the target's Reaction roll")
    return f"For the full difficulty, enter {' and '.join(wanted)}."
