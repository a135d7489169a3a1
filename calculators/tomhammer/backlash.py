"""A hit that the attacker takes: from their own fumble, or from a weapon that parries their bare hand."""

from dataclasses import dataclass
from typing import Annotated

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import Blow, can_fury, damage_bonus, die_step, harmless
from calculators.tomhammer.fields import D10, Small, WeaponDamage
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.fumbles import fumble_does
from calculators.tomhammer.outcome import Outcome
from tableside.kit import BadInput, From, Total


@dataclass(frozen=True)
class Backlash:
    location: str
    damage: Total | None = None
    wounds: Total | None = None
    """None until the die is rolled."""
    fury: bool = False


@dataclass(frozen=True, kw_only=True)
class BacklashFields:
    """What a hit on the attacker needs.

    A hit on the attacker:
        backlash_die: Damage to attacker
        own_tb: Attacker's TB
        own_ap: Attacker's armour
        own_arm_ap: Attacker's arm armour. If it differs.
        foe_damage: Foe's weapon damage
    """

    backlash_die: D10 = None
    own_tb: Annotated[Small, From("attacker", "tb")] = 0
    own_ap: Annotated[Small, From("attacker", "ap")] = 0
    own_arm_ap: Annotated[Small | None, From("attacker", "arm_ap")] = None
    foe_damage: Annotated[WeaponDamage, From("defender", "melee_damage")] = 0

    def resolve(self, outcome: Outcome) -> Backlash | None:
        attempt = outcome.attempt
        if outcome.fumble and "hit self" in fumble_does(outcome.fumble) and not harmless(attempt):
            own = Attempt(skill=0, weapon=attempt.weapon, move=attempt.move, qualities=attempt.qualities)
            return self._hit(own, "body", Total("", outcome.bonus))
        if outcome.defence and outcome.stopped and attempt.unarmed and outcome.defence.defence.with_weapon:
            if outcome.foe.sb is None and self.backlash_die is not None:
                raise BadInput("foe_sb", "Enter the foe's SB, which adds to the damage of their parry.")
            riposte = Attempt(skill=0, talents=outcome.defence.defence.talents)
            bonus = damage_bonus(riposte, outcome.foe.sb or 0, self.foe_damage)
            return self._hit(riposte, "arm", Total("", bonus))
        return None

    def _hit(self, attempt: Attempt, location: str, bonus: Total) -> Backlash:
        if self.backlash_die is None:
            return Backlash(location)
        dice = [self.backlash_die]
        damage = Total("Damage to the attacker", [die_step(dice), *bonus.steps])
        blow = Blow(attempt, Foe(self.own_tb, self.own_ap, arm_ap=self.own_arm_ap), location)
        return Backlash(location, damage, blow.wounds_total(damage.value, "Attacker's wounds"), can_fury(attempt, dice))
