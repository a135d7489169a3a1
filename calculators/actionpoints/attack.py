"""The attack calculator: what it asks for next, and what it records in a fight."""

from dataclasses import replace

from calculators.actionpoints.aftermath import Aftermath, after_hit
from calculators.actionpoints.attack_roll import AttackRoll, roll_attack
from calculators.actionpoints.fields import Attacker, Defender, Method, Rolls, Scene
from calculators.actionpoints.modifiers import add_up
from calculators.actionpoints.refusals import refuse_illegal_attack
from calculators.actionpoints.specials import attack_cost, attack_price
from calculators.actionpoints.turn import weapon_class
from calculators.actionpoints.wording import describe_attack, describe_execution
from tableside.kit import Effect, Result, calculator


@calculator(positional=("weapon", "cover", "darkness", "range", "aim", "situation"))
def attack(rolls: Rolls, method: Method, scene: Scene, attacker: Attacker, defender: Defender) -> Result:
    """Attack

    Returns:
        difficulty: Difficulty modifier
        roll: Roll modifier
        damage: Damage modifier
    """
    refuse_illegal_attack(method, scene, attacker, defender)
    cost = attack_cost(method.weapon, method.special, method.aim)
    if "Execution" in method.special:
        return replace(describe_execution(cost), effects=[_payment(method), Effect("defender", "die")])

    tally = add_up(method, scene, attacker, defender)
    roll = roll_attack(rolls, method, defender, tally)
    aftermath = after_hit(rolls, method, attacker, defender) if roll.hit else None
    result = describe_attack(roll, aftermath, tally, cost=cost, toughness=defender.toughness)
    return replace(result, asks=_asks(method, roll, aftermath), effects=_effects(method, roll, aftermath))


def _asks(method: Method, roll: AttackRoll, aftermath: Aftermath | None) -> list[str]:
    asks = ["rolled", "opposing" if roll.contested else "base"]
    if weapon_class(method.weapon) == "ranged":
        asks += ["range", "aim"]
    if aftermath:
        asks += aftermath.asks
    return asks


def _effects(method: Method, roll: AttackRoll, aftermath: Aftermath | None) -> list[Effect] | None:
    """What the attack changes in a fight, or None while a result is still to be typed."""
    if roll.hit is None or (aftermath and aftermath.awaits):
        return None
    effects = [_payment(method)]
    if "Savage Attack" in method.special:
        effects.append(Effect("attacker", "suffer", name="Vulnerable"))
    if aftermath:
        effects += aftermath.effects
    return effects


def _payment(method: Method) -> Effect:
    return Effect("attacker", "pay_attack", cost=attack_price(method.weapon, method.special).value, aim=method.aim)
