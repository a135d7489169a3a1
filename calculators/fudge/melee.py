"""A melee attack, from the two rolls to the wound and any special effect."""

from dataclasses import dataclass, replace
from typing import Annotated

from calculators.fudge import levels, names
from calculators.fudge.attackers import WITH_OFF_HAND, MeleeAttacker, WeaponSkill
from calculators.fudge.checks import Check, not_counted
from calculators.fudge.defence import USUAL_DEFENDER, Defence, Defender, MeleeDefence
from calculators.fudge.exchange import exchange
from calculators.fudge.fight import marks
from calculators.fudge.levels import FAIR, AttackMethod, Count, Die, MaybeLevel
from calculators.fudge.names import BASH, ENTANGLE, GRAPPLE, SECOND_STRIKE, STRIKE, THROW, THRUST, TRIP
from calculators.fudge.wounds import Blow, DamageFactors
from tableside.kit import Fact, From, Group, Pick, Play, Step, When, calculator, played, table

WHILE_BASHING = When("method", BASH)
UsualMethod = Annotated[AttackMethod, From("attacker", "method"), Fact("attacker", "second_method", WITH_OFF_HAND)]


@dataclass(frozen=True, kw_only=True)
class Method:
    """How the attack is made

    Attack method:
        method: Attack method.
        special: Special damage.
        effect_roll: Effect roll.
        check_roll: Target's check.
        piercing: Piercing thrust.
        strength: Defender's Strength.
        will: Defender's Will.
        health: Defender's Health.
        charging: Target charging the attacker.
        attacker_kg: Attacker's weight (kg).
        target_kg: Defender's weight (kg).
        aggravated: Aggravated damage.
        technique: Specialization. For a weapon that bashes anyway.
        difficulty: Check's difficulty. None: the usual.
    """

    method: UsualMethod = STRIKE
    special: Annotated[tuple[str, ...], Pick("fudge/damage", where={"Used in": "melee"}, hint="Damage")] = ()
    effect_roll: Annotated[Die, When("method", BASH, THRUST, THROW)] = None
    check_roll: Annotated[Die, When("method", BASH, THRUST, THROW, TRIP, ENTANGLE)] = None
    health_roll: Annotated[Die, When("method", TRIP)] = None
    piercing: Annotated[bool, When("method", THRUST), Fact("attacker", "piercing")] = False
    strength: Annotated[levels.Strength, When("method", BASH, GRAPPLE)] = FAIR
    will: Annotated[levels.Will, When("method", THRUST)] = FAIR
    health: Annotated[levels.Health, When("method", THROW, TRIP)] = FAIR
    footing: Annotated[levels.Footing, WHILE_BASHING, Fact("defender", "footing")] = None
    charging: Annotated[levels.Charging, WHILE_BASHING, Fact("defender", "charging_at_foe")] = False
    attacker_kg: Annotated[levels.AttackerWeight, WHILE_BASHING] = None
    target_kg: Annotated[levels.TargetWeight, WHILE_BASHING] = None
    aggravated: Annotated[Count, WHILE_BASHING] = 0
    technique: Annotated[levels.Technique, WHILE_BASHING, Fact("attacker", "technique")] = None
    difficulty: Annotated[MaybeLevel, When("method", BASH, THRUST, THROW, TRIP, ENTANGLE)] = None

    def damage_bonuses(self) -> list[Step]:
        steps = []
        for name in self.special:
            step = table("fudge/damage")[name].step("Damage")
            steps.append(not_counted(step) if name == names.POINTLESS and self.piercing else step)
        return steps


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
    from_rear, is_open = names.REAR in attacker.circumstances, names.OPEN in attacker.moves
    defence = Defence(play, defender, defender_circumstances, from_rear=from_rear, is_open=is_open, feinted=feint)
    blow = None
    if method.method in (STRIKE, BASH, THRUST):
        blow = Blow(factors, [*attacker.damage_bonuses(), *method.damage_bonuses()], defence.dodge)

    hits, degree = exchange(play, attack, defence, blow)
    if degree is None:
        play.stop()
    critical = bool(play.values["critical"])
    if not hits:
        if defence.guard in names.PARRIES:
            play.give("defender", marks.PARRIED_BLUNDER if critical else marks.PARRIED, other="attacker")
        return
    damage = blow.land(play, degree) if blow else 0
    if method.method != STRIKE and (blow is None or damage > 0):
        _special_effect(play, method, degree, critical, damage, defender.agility)


def _special_effect(play: Play, how: Method, degree: int, critical: bool, damage: int, agility: int) -> None:
    """Go on with the method's own calculator. A Thrust or a Bash has done `damage`, and the others do none."""
    from calculators.fudge import effects, fates  # The page starts sooner without them.

    play.rulings.append("fudge/methods")
    roll, check, difficulty = how.effect_roll, how.check_roll, how.difficulty
    if how.method == GRAPPLE:
        return effects.grip(play, degree, how.strength)
    if how.method == BASH:
        if how.charging:
            # A fight knows that the target is charging but not at whom, so the game master is asked to confirm it.
            play.ask("charging")
        alike = ("footing", "charging", "attacker_kg", "target_kg", "aggravated", "technique", "difficulty")
        more = {name: getattr(how, name) for name in alike}
        result = effects.bash(damage, roll, effects.bash_row(damage), how.strength, check, degree=degree, **more)
    elif how.method == THRUST:
        result = effects.thrust(degree, roll, how.will, check, piercing=how.piercing, difficulty=difficulty)
    elif how.method == THROW:
        result = effects.throw(degree, roll, how.health, check, difficulty=difficulty)
    elif how.method == TRIP:
        result = effects.trip(degree, agility, check, how.health, how.health_roll, difficulty=difficulty)
    else:
        result = effects.entangle(degree, agility, check, critical, difficulty=difficulty)
    fields = {"roll": "check_roll" if how.method == ENTANGLE else "effect_roll", "speed_roll": "check_roll"}
    return fates.go_on_with(play, result, fields)
