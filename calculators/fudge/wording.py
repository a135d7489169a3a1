"""An exchange and a special effect in words. Nothing is decided here."""

from collections.abc import Sequence
from fractions import Fraction

from calculators.fudge.aftermath import ENTANGLE, GRAPPLE, TRIP, Aftermath, Fate
from calculators.fudge.checks import CRITICALS, chart
from calculators.fudge.defence import LOST, MISSILE_PARRY
from calculators.fudge.exchange import TIE, Exchange, lowest_hit
from calculators.fudge.levels import counted
from calculators.fudge.wounds import Blow, wound_for, wound_step, wound_text
from tableside.kit import Odds, Result, Step, Total, percent

MISS = "Miss"
CHARTED_DEGREES = 6
_SET_ASIDE = {
    LOST: "After a feint the target is on base defence.",
    MISSILE_PARRY: "A parry does not stop a missile, so the target is on base defence.",
}


def describe_exchange(exchange: Exchange, notes: Sequence[str]) -> Result:
    attack, defence, blow = exchange.attack, exchange.defence.check, exchange.blow
    steps: list[Step | Total] = [attack.total, defence.total]
    against = f"{attack.word} against {defence.word}"
    odds: list[Odds] = []
    if exchange.degree is None:
        answer = f"{against}: {percent(exchange.chance)} to hit"
        odds = _odds(exchange)
        if blow and blow.modifier.steps:
            steps.append(blow.modifier)
    else:
        answer = f"{_verdict(exchange, exchange.degree)}: {against}"
        if exchange.hit and blow:
            steps += damage_steps(blow, exchange.damage)
            answer += damage_text(blow, exchange.damage)
    return Result(
        _values(exchange),
        steps,
        answer,
        odds=odds,
        notes=[*notes, *_defence_notes(exchange)],
        rulings=_rulings(exchange),
        asks=exchange.asks,
        said=("attack", "defence", "hit", "degree", "wound", "critical", "damage", "result"),
    )


def _values(exchange: Exchange) -> dict[str, object]:
    values: dict[str, object] = {
        "attack": exchange.attack.word,
        "defence": exchange.defence.check.word,
        "damage_modifier": exchange.blow.modifier.value if exchange.blow else 0,
        "hit": exchange.hit,
        "degree": exchange.degree,
        "wound": exchange.wound.name if exchange.wound else None,
        "chance": exchange.chance if exchange.degree is None else None,
        "damage": exchange.damage,
    }
    if exchange.degree is not None:
        values["critical"] = exchange.critical
    return values


def _defence_notes(exchange: Exchange) -> list[str]:
    notes = []
    if exchange.defence.set_aside_by:
        notes.append(_SET_ASIDE[exchange.defence.set_aside_by])
    if exchange.defence.dodge_check and not exchange.hit:
        notes.append("A dodge lessens the damage of a hit. It does not add to the defence.")
    return notes


def _rulings(exchange: Exchange) -> list[str]:
    """The rulings that bear on the result and that no step names."""
    charts_wounds = exchange.degree is None and exchange.blow is not None and exchange.blow.factors.offence is not None
    applies = {
        TIE: 0 in exchange.degrees.weights,
        CRITICALS: exchange.critical,
        "fudge/damage": charts_wounds,
        "fudge/dodge": exchange.defence.dodge_check is not None and not exchange.hit,
    }
    return [name for name, used in applies.items() if used]


def damage_steps(blow: Blow, damage: Total | None) -> list[Step | Total]:
    """The working from a hit to its wound, as far as it is known."""
    steps = list(blow.dodge.steps) if blow.dodge else []
    if damage:
        steps += [damage, wound_step(wound_for(damage.value))]
    elif blow.modifier.steps:
        steps.append(blow.modifier)
    return steps


def damage_text(blow: Blow, damage: Total | None) -> str:
    """What follows the words for a hit: the wound, or what is still needed to find it."""
    if damage:
        return f". {wound_text(wound_for(damage.value))}"
    if blow.dodge and blow.dodge.roll is None:
        return ". Now roll the dodge"
    if blow.modifier.value:
        return f". {blow.modifier.value} to damage"
    return ""


def _verdict(exchange: Exchange, degree: int) -> str:
    verdict = "hit" if exchange.hit else "miss"
    if exchange.critical:
        verdict = f"critical {verdict}"
    margin = f"by {abs(degree)}" if degree else "on a tie"
    return f"{verdict.capitalize()} {margin}"


def _odds(exchange: Exchange) -> list[Odds]:
    """A chart by wound when the damage factors are known, and otherwise by Relative Degree."""
    hits = exchange.wound_chances()
    if hits is None:
        lowest = lowest_hit()
        hits = exchange.degrees.chances(lambda degree: MISS if degree < lowest else _hit_by(degree))
        hits.pop(MISS, None)
    misses = {MISS: 1 - exchange.chance} if exchange.chance != 1 else {}
    return chart(misses | hits, *hits)


def _hit_by(degree: int) -> str:
    return f"Hit by {degree}" if degree < CHARTED_DEGREES else f"Hit by {CHARTED_DEGREES}+"


def fate_text(method: str, fate: Fate) -> str:
    if method == GRAPPLE:
        return "Gripped"
    if method == ENTANGLE:
        return "Entangled" if fate.entangled else f"Not Entangled, but Restrictions of {fate.restrictions}"
    if fate.driven_back:
        text = f"Driven back {fate.driven_back} m, loses an action"
        if fate.falls:
            return f"{text}, falls and is Stunned"
        return f"{text}, is Stunned" if fate.stunned else text
    if fate.falls:
        text = "Falls" if fate.thrown is None else f"Thrown {fate.thrown} m"
        if fate.knocked_out:
            return f"{text}, knocked out"
        return f"{text}, Stunned" if fate.stunned else text
    if fate.loses_action:
        return "Loses their next action"
    return "Stays up" if method == TRIP else "No effect"


def aftermath_text(aftermath: Aftermath) -> str:
    """What befalls the target, or how likely it is, or the roll that is still needed."""
    method, chance = aftermath.method, percent(aftermath.chance)
    if aftermath.fate:
        text = fate_text(method, aftermath.fate)
    elif method == ENTANGLE:
        text = f"{chance} Entangled, or else Restrictions of {aftermath.without_effect.restrictions}"
    elif aftermath.chance == 1 and aftermath.check:
        text = f"{fate_text(method, aftermath.if_check_passes)}. Now roll {aftermath.check.stat}"
    elif method == TRIP:
        text = f"{chance} to fall"
    else:
        text = f"{chance} for a {method} effect"
    if method == TRIP:
        text += f". {counted(aftermath.without_effect.distractions, 'distraction')}"
    return text


def aftermath_odds(aftermath: Aftermath) -> list[Odds]:
    bars: dict[str, Fraction] = {}
    for fate, chance in aftermath.chances.items():
        bars[fate_text(aftermath.method, fate)] = chance
    without_effect = fate_text(aftermath.method, aftermath.without_effect)
    return chart(bars, *(name for name in bars if name != without_effect))


def describe_aftermath(aftermath: Aftermath, asks: list[str], **more_values: object) -> Result:
    fate, chance = aftermath.fate, aftermath.chance
    values = {"result": fate_text(aftermath.method, fate) if fate else None, "chance": chance, **more_values}
    # Once the first roll is in, the chance is 0 or 1, and the answer says which.
    said = ("result", "chance", "effect", "distractions")
    return Result(values, aftermath.steps, aftermath_text(aftermath), aftermath_odds(aftermath), asks=asks, said=said)


def weight_notes(attacker_kg: float | None, target_kg: float | None) -> list[str]:
    given = [weight for weight in (attacker_kg, target_kg) if weight is not None]
    return ["Weight counts only when both weights are given."] if len(given) == 1 else []
