"""The attack method of a melee attack, with the rolls that follow its hit."""

from dataclasses import dataclass
from typing import Annotated

from calculators.fudge.aftermath import (
    BASH,
    ENTANGLE,
    GRAPPLE,
    STRIKE,
    THROW,
    THRUST,
    TRIP,
    Aftermath,
    BashModifiers,
    Resistance,
    bash_aftermath,
    entangle_aftermath,
    grapple_aftermath,
    throw_aftermath,
    thrust_aftermath,
    trip_aftermath,
)
from calculators.fudge.checks import not_counted
from calculators.fudge.effects import (
    POINTLESS,
    AttackerWeight,
    Charging,
    Footing,
    Health,
    Strength,
    TargetWeight,
    Technique,
    Will,
)
from calculators.fudge.exchange import Exchange
from calculators.fudge.levels import FAIR, AttackMethod, Count, Die, MaybeLevel
from tableside.kit import Fact, From, Pick, Row, Step, When, table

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

    method: Annotated[AttackMethod, From("attacker", "method"), Fact("attacker", "method")] = STRIKE
    special: Annotated[tuple[str, ...], Pick("fudge/damage", where={"Used in": "melee"}, hint="Damage")] = ()
    effect_roll: Annotated[Die, When("method", BASH, THRUST, THROW)] = None
    check_roll: Annotated[Die, When("method", BASH, THRUST, THROW, TRIP, ENTANGLE)] = None
    health_roll: Annotated[Die, When("method", TRIP)] = None
    piercing: Annotated[bool, When("method", THRUST)] = False
    strength: Annotated[Strength, When("method", BASH, GRAPPLE)] = FAIR
    will: Annotated[Will, When("method", THRUST)] = FAIR
    health: Annotated[Health, When("method", THROW, TRIP)] = FAIR
    footing: Annotated[Footing, WHILE_BASHING, Fact("defender", "footing")] = None
    charging: Annotated[Charging, WHILE_BASHING, Fact("defender", "charging_at_foe")] = False
    attacker_kg: Annotated[AttackerWeight, WHILE_BASHING] = None
    target_kg: Annotated[TargetWeight, WHILE_BASHING] = None
    aggravated: Annotated[Count, WHILE_BASHING] = 0
    technique: Annotated[Technique, WHILE_BASHING] = None
    difficulty: Annotated[MaybeLevel, When("method", BASH, THRUST, THROW, TRIP, ENTANGLE)] = None

    def damage_bonuses(self) -> list[Step]:
        steps = []
        for name in self.special:
            step = table("fudge/damage")[name].step("Damage")
            steps.append(not_counted(step) if name == POINTLESS and self.piercing else step)
        return steps

    def aftermath(self, exchange: Exchange) -> Aftermath | None:
        """What follows the exchange. None until it has hit, and for a Bash or Thrust until it has done damage."""
        degree, agility = exchange.degree, exchange.defence.defender.agility
        if degree is None or not exchange.hit:
            return None
        if self.method == THROW:
            return throw_aftermath(degree, self.effect_roll, self._resists(self.health))
        if self.method == TRIP:
            landing = Resistance(self.health, self.health_roll, self.difficulty)
            return trip_aftermath(degree, self._resists(agility), landing)
        if self.method == ENTANGLE:
            return entangle_aftermath(degree, exchange.critical, self._resists(agility))
        if self.method == GRAPPLE:
            return grapple_aftermath()
        if not exchange.damage or not exchange.wound or exchange.damage.value <= 0:
            return None
        if self.method == THRUST:
            return thrust_aftermath(degree, self.piercing, self.effect_roll, self._resists(self.will))
        if self.method == BASH:
            modifiers = self._bash_modifiers(degree, exchange.damage.value, exchange.wound)
            return bash_aftermath(modifiers, self.effect_roll, self._resists(self.strength))
        return None

    def asks(self, aftermath: Aftermath) -> list[str]:
        if self.method in (TRIP, ENTANGLE):
            return aftermath.asks("check_roll", "health_roll")
        asks = aftermath.asks("effect_roll", "check_roll")
        # A fight knows that the target is charging but not at whom, so the game master is asked to confirm it.
        return ["charging", *asks] if self.method == BASH and self.charging else asks

    def _resists(self, level: int) -> Resistance:
        return Resistance(level, self.check_roll, self.difficulty)

    def _bash_modifiers(self, degree: int, damage: int, wound: Row) -> BashModifiers:
        return BashModifiers(
            damage=damage,
            wound=_bash_row(wound),
            footing=self.footing,
            charging=self.charging,
            attacker_kg=self.attacker_kg,
            target_kg=self.target_kg,
            aggravated=self.aggravated,
            technique=self.technique,
            degree=degree,
        )


def _bash_row(wound: Row) -> str | None:
    """The Bash table's row for dealing this wound. A Scratch has none."""
    if wound["Can act"] != "yes":
        return "Incapacitated or worse"
    row = table("fudge/bash").get(f"{wound.name} wound")
    return row.name if row else None
