"""The attack calculator, and what an attack leaves behind in a fight."""

from dataclasses import replace

from calculators.mobilesuit.accuracy import Situation
from calculators.mobilesuit.attack_roll import CRITICAL, MISS
from calculators.mobilesuit.exchange import Exchange, Outcome
from calculators.mobilesuit.sides import Attacker, Defender, Rolls
from calculators.mobilesuit.wording import describe
from tableside.kit import BadInput, Effect, Result, calculator, refuse

ACTIONS = "mobilesuit/turns#actions"
POSITIONAL = (
    *("weapon", "accuracy", "evasion", "roll", "distance", "grip", "weight"),
    *("second_weapon", "second_accuracy", "second_roll", "flanking", "ambush", "alert"),
    *("arena", "streak", "confirm", "second_confirm"),
)
"""The fields that a call from Python takes by position. Programs rely on this order."""


@calculator(positional=POSITIONAL)
def attack(rolls: Rolls, attacker: Attacker, defender: Defender, situation: Situation) -> Result:
    """Attack

    Returns:
        hit_chance: Chance to hit.
        critical_chance: Chance of a critical.
        second_hit_chance: Chance the second weapon hits.
        streak: Critical streak now.
    """
    if rolls.roll is None and rolls.second_roll is not None:
        raise BadInput("roll", "Enter the first weapon's roll too.")
    _refuse_if_turn_forbids(attacker, situation.dual)
    if attacker.unready == "Dropped":
        refuse("That weapon was dropped, and must be recovered first.", "mobilesuit/weapons#dropped-weapons")
    elif attacker.unready:
        refuse("A weapon cannot be used until the turn after it is reloaded.", "mobilesuit/weapons#reloading")
    exchange = Exchange(rolls, attacker, defender, situation)
    outcomes = exchange.resolve()
    asks = list(dict.fromkeys(name for outcome in outcomes for name in outcome.asks))
    effects = _effects(exchange, outcomes) if all(outcome.settled for outcome in outcomes) else None
    return replace(describe(exchange, outcomes), asks=asks, effects=effects)


def _refuse_if_turn_forbids(attacker: Attacker, dual: bool) -> None:
    if attacker.out_of_turn:
        refuse("Out of turn, a pilot may only counterattack.", ACTIONS, "mobilesuit/counter")
    elif dual and attacker.dual_wielded:
        refuse("A Dual Wield may be made only once a turn.", "mobilesuit/weapons#dual-wielding")
    elif not dual and attacker.attacked:
        refuse("A turn holds only one single-weapon attack.", ACTIONS, "mobilesuit/actions")


def _effects(exchange: Exchange, outcomes: list[Outcome]) -> list[Effect]:
    effects = [
        Effect("attacker", "attack"),
        Effect("attacker", "dual_wield" if exchange.situation.dual else "single_attack"),
    ]
    defences = [outcome.defence for outcome in outcomes if outcome.defence]
    if defences and exchange.defender.draws:
        effects.append(Effect("defender", "draw", weapon=exchange.defender.draws))
    if won := [defence for defence in defences if defence.succeeded]:
        effects.append(Effect("defender", "earn_counter", critical=any(defence.critical for defence in won)))
    if any(defence.fumbled for defence in defences):
        effects.append(Effect("defender", "drop_weapon"))
    for outcome in outcomes:
        if outcome.blow:
            effects.append(Effect.damage("defender", outcome.blow.damage().exact))
        if exchange.situation.arena:
            effects.append(Effect("attacker", _streak_effect(outcome)))
    return effects


def _streak_effect(outcome: Outcome) -> str:
    if outcome.result == MISS or outcome.stopped:
        return "miss"
    return "critical" if outcome.result == CRITICAL else "hit"
