"""A melee attack, from the two rolls to the wound and any special effect."""

from dataclasses import replace
from typing import Annotated

from calculators.fudge.attackers import MeleeAttacker, WeaponSkill
from calculators.fudge.checks import Check
from calculators.fudge.defence import USUAL_DEFENDER, Defence, Defender, MeleeDefence
from calculators.fudge.exchange import exchange
from calculators.fudge.levels import FAIR, Die
from calculators.fudge.methods import Method
from calculators.fudge.names import BASH, OPEN, PARRIES, REAR, SECOND_STRIKE, STRIKE, THRUST
from calculators.fudge.wounds import Blow, DamageFactors
from tableside.kit import Fact, Group, Play, calculator, played


@calculator
@played
def melee(
    play: Play,
    skill: WeaponSkill = FAIR,
    attack_roll: Die = None,
    defender: Defender = USUAL_DEFENDER,
    *,
    attacker: Annotated[MeleeAttacker, Group(section="Attacker")],
    feint: Annotated[bool, Fact("attacker", "feint")] = False,
    defender_circumstances: MeleeDefence = (),
    method: Method,
    factors: DamageFactors,
) -> None:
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
    attacker.begin(play)
    attack = Check("Attack", [*attacker.level(skill, "fudge/melee#attack-roll"), *attacker.modifiers()], attack_roll)
    from_rear, is_open = REAR in attacker.circumstances, OPEN in attacker.moves
    defence = Defence(defender, defender_circumstances, from_rear=from_rear, is_open=is_open, feinted=feint)
    blow = None
    if method.method in (STRIKE, BASH, THRUST):
        blow = Blow(factors, [*attacker.damage_bonuses(), *method.damage_bonuses()], defence.dodge)

    rolled = exchange(play, attack, defence, blow)
    degree = rolled.known_degree(play)
    damage = blow.land(play, degree) if blow and rolled.chance else 0
    is_parried = not rolled.chance and defence.guard in PARRIES
    has_effect = rolled.chance and method.method != STRIKE and (blow is None or damage > 0)
    if not (is_parried or has_effect):
        return
    from calculators.fudge.melee_outcomes import after_hit, after_parry  # The page starts sooner without it.

    if is_parried:
        after_parry(play, rolled.critical)
    else:
        after_hit(play, method, degree, rolled.critical, damage, defender.agility)
