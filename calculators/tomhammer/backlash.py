"""A hit that the attacker takes: from their own fumble or head butt, or from a weapon that parries their bare hand."""

from dataclasses import dataclass
from typing import Annotated

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import Blow, can_fury, damage_bonus, die_step, harmless
from calculators.tomhammer.common import counted, ruling_id
from calculators.tomhammer.fields import D10, Small, WeaponDamage
from calculators.tomhammer.fight.events import Events
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.fumbles import fumble_does
from calculators.tomhammer.outcome import Outcome
from tableside.kit import BadInput, Fact, From, Play, Step, Total, When


@dataclass(frozen=True, kw_only=True)
class Backlash:
    """What a hit on the attacker needs.

    A hit on the attacker:
        backlash_die: Damage to attacker
        own_tb: Attacker's TB
        own_ap: Attacker's armour
        own_arm_ap: Attacker's arm armour. If it differs.
        own_head_ap: Attacker's head armour. If it differs.
        metal_helm: Attacker's helm is metal
        foe_damage: Foe's weapon damage
    """

    backlash_die: D10 = None
    own_tb: Annotated[Small, From("attacker", "tb")] = 0
    own_ap: Annotated[Small, From("attacker", "ap")] = 0
    own_arm_ap: Annotated[Small | None, From("attacker", "arm_ap")] = None
    own_head_ap: Annotated[Small | None, From("attacker", "head_ap")] = None
    metal_helm: Annotated[bool, Fact("attacker", "metal_helm", When("move", "Head Butt"))] = False
    foe_damage: Annotated[WeaponDamage, From("defender", "melee_damage")] = 0

    def follow(self, play: Play, outcome: Outcome) -> None:
        """Play any hit that this outcome brings on the attacker."""
        attempt, defence = outcome.attempt, outcome.defence
        own = Attempt(skill=0, weapon=attempt.weapon, move=attempt.move, qualities=attempt.qualities)
        if outcome.fumble and "hit self" in fumble_does(outcome.fumble) and not harmless(attempt):
            self._suffer(play, own, "body", self._rolled(play, own, "body", list(outcome.bonus)))
        elif outcome.harm and attempt.name == "Head Butt" and not self.metal_helm:
            play.rulings.append(ruling_id("backlash"))
            self._suffer(play, own, "head", outcome.harm.damage.value)
        elif defence and outcome.stopped and attempt.unarmed and defence.defence.with_weapon:
            if outcome.foe.sb is None and self.backlash_die is not None:
                raise BadInput("foe_sb", "Enter the foe's SB, which adds to the damage of their parry.")
            riposte = Attempt(skill=0, talents=defence.defence.talents)
            bonus = damage_bonus(riposte, outcome.foe.sb or 0, self.foe_damage)
            self._suffer(play, riposte, "arm", self._rolled(play, riposte, "arm", bonus))

    def _rolled(self, play: Play, attempt: Attempt, location: str, bonus: list[Step]) -> int:
        die = play.need("backlash_die", self.backlash_die, f"Roll damage to the attacker's {location}.")
        damage = Total("Damage to the attacker", [die_step([die]), *bonus])
        play.show(damage)
        if can_fury(attempt, [die]):
            play.notes.append("The 10 against the attacker allows an Ulric's Fury test, which is not counted here.")
        return damage.value

    def _suffer(self, play: Play, attempt: Attempt, location: str, damage: int) -> None:
        me = Foe(self.own_tb, self.own_ap, arm_ap=self.own_arm_ap, head_ap=self.own_head_ap)
        wounds = Blow(attempt, me, location).wounds_total(damage, "Attacker's wounds")
        play.show(wounds)
        play.values["attacker_wounds"] = wounds.value
        play.say(f"The attacker takes {counted(wounds.value, 'wound')}.")
        if wounds.value:
            play.do("attacker", Events.wound, wounds=wounds.value)
