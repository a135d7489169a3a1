"""A melee attack, from the two rolls to the wound and any special effect."""

from dataclasses import replace
from typing import Annotated

from calculators.fudge.aftermath import BASH, DAMAGING, GRAPPLE, Aftermath
from calculators.fudge.attackers import OPEN, REAR, SECOND_STRIKE, MeleeAttacker, action_spent, move_notes
from calculators.fudge.checks import Check
from calculators.fudge.defence import USUAL_DEFENDER, Defence, Defender
from calculators.fudge.exchange import Exchange
from calculators.fudge.grappling import grapple
from calculators.fudge.levels import FAIR, Die, Level
from calculators.fudge.methods import Method
from calculators.fudge.wording import aftermath_odds, aftermath_text, describe_exchange, fate_text, weight_notes
from calculators.fudge.wounds import Blow, DamageFactors
from tableside.kit import Effect, Fact, From, Group, Next, Pick, Result, calculator

WeaponSkill = Annotated[Level, From("attacker", "weapon_skill")]

POSITIONAL = (
    *("skill", "secondary", "attack_roll", "circumstances", "agility", "shield", "defence"),
    *("parry_skill", "parry_bonus", "dodge_skill", "defence_roll", "defender_circumstances"),
)
"""The fields that a call from Python takes by position. Programs rely on this order."""


@calculator(positional=POSITIONAL)
def melee(
    skill: WeaponSkill = FAIR,
    attack_roll: Die = None,
    defender: Defender = USUAL_DEFENDER,
    *,
    attacker: Annotated[MeleeAttacker, Group(section="Attacker")],
    feint: Annotated[bool, Fact("attacker", "feint")] = False,
    defender_circumstances: Annotated[
        tuple[str, ...], Pick("fudge/melee-defence", hint="Defence"), Fact("defender", "melee_defence")
    ] = (),
    method: Method,
    factors: DamageFactors,
) -> Result:
    """Melee attack

    Attacker:
        skill: Weapon skill.
        feint: After a successful feint.

    Defender:
        defender_circumstances: Circumstances.

    Returns:
        chance: Chance to hit.
    """
    if feint and SECOND_STRIKE not in attacker.moves:
        attacker = replace(attacker, moves=(*attacker.moves, SECOND_STRIKE))
    attacker.refuse_if_unable()
    attack = Check("Attack", attacker.steps(skill, "fudge/melee#attack-roll"), attack_roll)
    from_rear, left_open = REAR in attacker.circumstances, OPEN in attacker.moves
    defence = Defence(defender, defender_circumstances, from_rear=from_rear, feinted=feint, open=left_open)
    blow = Blow(factors, [*attacker.damage_bonuses(), *method.damage_bonuses()], defence.dodge_check)
    exchange = Exchange(attack, defence, blow if method.method in DAMAGING else None)
    aftermath = method.aftermath(exchange)

    result = describe_exchange(exchange, move_notes(attacker.moves))
    if aftermath:
        result = _with_aftermath(result, aftermath, method, exchange)
    return replace(result, effects=_effects(attacker, exchange, aftermath))


def _effects(attacker: MeleeAttacker, exchange: Exchange, aftermath: Aftermath | None) -> list[Effect] | None:
    if not exchange.is_settled:
        return None
    effects = [action_spent(attacker.moves), *exchange.effects]
    if aftermath is None:
        return effects
    return [*effects, *aftermath.fate.effects] if aftermath.fate else None


def _with_aftermath(result: Result, aftermath: Aftermath, method: Method, exchange: Exchange) -> Result:
    notes = list(result.notes)
    if aftermath.method == BASH:
        notes += weight_notes(method.attacker_kg, method.target_kg)
    onward = []
    if aftermath.method == GRAPPLE:
        onward.append(Next(grapple, "Subdue", degree=exchange.degree, strength=method.strength, points=None, gained=0))
    return replace(
        result,
        values={**result.values, "result": fate_text(aftermath.method, aftermath.fate) if aftermath.fate else None},
        steps=[*result.steps, *aftermath.steps],
        answer=f"{result.answer}. {aftermath_text(aftermath)}",
        odds=aftermath_odds(aftermath),
        notes=notes,
        rulings=[*result.rulings, "fudge/methods"],
        asks=[*result.asks, *method.asks(aftermath)],
        next=onward,
    )
