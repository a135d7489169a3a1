"""A hit that the attacker takes: from their own fumble or head butt, or from a weapon that parries their bare hand."""

from dataclasses import dataclass
from typing import Annotated

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import Blow, can_fury, damage_bonus, die_step
from calculators.tomhammer.common import counted, ruling_id
from calculators.tomhammer.fields import D10, Small, WeaponDamage
from calculators.tomhammer.fight.events import Events
from calculators.tomhammer.fumbles import fumble_does
from calculators.tomhammer.strike import Strike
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

    def follow(self, strike: Strike) -> None:
        """Play any hit that their own attack brings on the attacker."""
        attempt, fumble = strike.attempt, strike.check.fumble
        own = Attempt(weapon=attempt.weapon, move=attempt.move, qualities=attempt.qualities)
        if fumble and "hit self" in fumble_does(fumble) and not attempt.harmless:
            self._suffer(strike, own, None, self._rolled(strike, own, "body", strike.bonus))
        elif strike.dealt and attempt.name == "Head Butt" and not self.metal_helm:
            strike.rulings.append(ruling_id("backlash"))
            self._suffer(strike, own, self.own_head_ap, strike.dealt.value)
        elif parry := strike.weapon_parry:
            if strike.foe.sb is None and self.backlash_die is not None:
                raise BadInput("foe_sb", "Enter the foe's SB, which adds to the damage of their parry.")
            riposte = Attempt(sb=strike.foe.sb or 0, weapon_damage=self.foe_damage, talents=parry.talents)
            self._suffer(strike, riposte, self.own_arm_ap, self._rolled(strike, riposte, "arm", damage_bonus(riposte)))

    def _rolled(self, play: Play, attempt: Attempt, location: str, bonus: list[Step]) -> int:
        die = play.need("backlash_die", self.backlash_die, f"Roll damage to the attacker's {location}.")
        damage = Total("Damage to the attacker", [die_step([die]), *bonus])
        play.show(damage)
        if can_fury(attempt, [die]):
            play.notes.append("The 10 against the attacker allows an Ulric's Fury test, which is not counted here.")
        return damage.value

    def _suffer(self, play: Play, attempt: Attempt, armour: int | None, damage: int) -> None:
        blow = Blow(attempt, self.own_tb, self.own_ap if armour is None else armour)
        wounds = blow.wounds_total(damage, "Attacker's wounds")
        play.show(wounds)
        play.values["attacker_wounds"] = wounds.value
        play.say(f"The attacker takes {counted(wounds.value, 'wound')}.")
        if wounds.value:
            play.do("attacker", Events.wound, wounds=wounds.value)
