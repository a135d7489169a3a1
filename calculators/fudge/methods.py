"""The attack method of a melee attack, with the rolls that follow its hit."""

from dataclasses import dataclass
from typing import Annotated, Literal

from calculators.fudge.attackers import WITH_OFF_HAND
from calculators.fudge.checks import not_counted
from calculators.fudge.levels import FAIR, AttackMethod, Count, Die, Level, MaybeLevel, Weight
from calculators.fudge.names import AT_ATTACKER, BASH, ENTANGLE, GRAPPLE, STRIKE, THROW, THRUST, TRIP
from tableside.kit import Fact, From, Pick, Stands, Step, When, table

POINTLESS = "Thrust without a point"

Strength = Annotated[Level, From("defender", "strength")]
Will = Annotated[Level, From("defender", "will")]
Health = Annotated[Level, From("defender", "health")]
Footing = Annotated[str | None, Pick("fudge/bash", where={"Group": "footing"}, hint="Modifier")]
Charging = Annotated[bool, Stands("fudge/bash", AT_ATTACKER)]
AttackerWeight = Annotated[Weight, From("attacker", "weight")]
TargetWeight = Annotated[Weight, From("defender", "weight")]
Technique = Literal["Shield bash", "Smashing blow"] | None

WHILE_BASHING = When("method", BASH)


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

    method: Annotated[AttackMethod, From("attacker", "method"), Fact("attacker", "second_method", WITH_OFF_HAND)] = (
        STRIKE
    )
    special: Annotated[tuple[str, ...], Pick("fudge/damage", where={"Used in": "melee"}, hint="Damage")] = ()
    effect_roll: Annotated[Die, When("method", BASH, THRUST, THROW)] = None
    check_roll: Annotated[Die, When("method", BASH, THRUST, THROW, TRIP, ENTANGLE)] = None
    health_roll: Annotated[Die, When("method", TRIP)] = None
    piercing: Annotated[bool, When("method", THRUST), Fact("attacker", "piercing")] = False
    strength: Annotated[Strength, When("method", BASH, GRAPPLE)] = FAIR
    will: Annotated[Will, When("method", THRUST)] = FAIR
    health: Annotated[Health, When("method", THROW, TRIP)] = FAIR
    footing: Annotated[Footing, WHILE_BASHING, Fact("defender", "footing")] = None
    charging: Annotated[Charging, WHILE_BASHING, Fact("defender", "charging_at_foe")] = False
    attacker_kg: Annotated[AttackerWeight, WHILE_BASHING] = None
    target_kg: Annotated[TargetWeight, WHILE_BASHING] = None
    aggravated: Annotated[Count, WHILE_BASHING] = 0
    technique: Annotated[Technique, WHILE_BASHING, Fact("attacker", "technique")] = None
    difficulty: Annotated[MaybeLevel, When("method", BASH, THRUST, THROW, TRIP, ENTANGLE)] = None

    def damage_bonuses(self) -> list[Step]:
        steps = []
        for name in self.special:
            step = table("fudge/damage")[name].step("Damage")
            steps.append(not_counted(step) if name == POINTLESS and self.piercing else step)
        return steps
