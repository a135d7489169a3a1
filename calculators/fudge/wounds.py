"""Damage and wounds, which come from the parent game."""

from dataclasses import dataclass
from typing import Annotated

from calculators.fudge.attackers import WITH_OFF_HAND
from calculators.fudge.checks import RELATIVE, Trial, other_step, rolled
from calculators.fudge.levels import Bonus, Count, wound_for
from calculators.fudge.names import DODGING, WOUNDS
from tableside.kit import Dice, Fact, From, Modifier, Play, Range, Result, Row, Step, Total, Tray, calculator

Offence = Annotated[int | None, Range(-99, 99), From("attacker", "offence")]
Armour = Annotated[Bonus, From("defender", "armour")]


@dataclass(frozen=True, kw_only=True)
class DamageFactors:
    """What the weapon and the armour add to a hit, and take from it

    Damage:
        offence: Offensive factors. Weapon, Strength and size.
        armour: Defensive factors. Armour, toughness and size.
        damage_modifier: Other damage modifiers.
    """

    offence: Annotated[Offence, Fact("attacker", "second_offence", WITH_OFF_HAND)] = None
    armour: Armour = 0
    damage_modifier: Annotated[Bonus, Tray("damage", tables=())] = 0


class Blow:
    """Everything that decides the damage of a hit, other than its Relative Degree.

    `bonuses` come from the attack itself, such as a charge or a burst. `dodge` is the target's check to lessen it.
    """

    def __init__(self, factors: DamageFactors, bonuses: list[Step], dodge: Trial | None = None) -> None:
        self.offence, self.armour, self.dodge = factors.offence, factors.armour, dodge
        self.modifier = Total("Damage modifier", [*bonuses, other_step(factors.damage_modifier)])
        self.working = self.modifier if self.modifier.steps else None
        """What is shown until the damage is known."""

    def land(self, play: Play, degree: int) -> int:
        """Wound the defender, and give the damage."""
        dodge = self.dodge
        if dodge:
            play.ask(dodge.field)
            play.show(*dodge.steps)
        play.ask("offence", "armour")
        if dodge and dodge.roll is None:
            play.show(self.working)
            play.stop("Now roll the dodge")
        if self.offence is None:
            play.show(self.working)
            play.stop(f"{self.modifier.value} to damage" if self.modifier.value else "")
        damage = self.damage(degree, self.offence, dodge.roll if dodge else None)
        wound = wound_for(damage.value)
        play.show(damage, wound_step(wound))
        play.values |= {"wound": wound.name, "damage": damage}
        play.say(wound_text(wound))
        play.damage("defender", max(0, damage.value))
        return damage.value

    def damage(self, degree: int, offence: int, dodge_roll: int | None = None) -> Total:
        steps = [
            Step("Relative Degree", degree, RELATIVE),
            Step("Offensive factors", Modifier(offence), WOUNDS),
            *self.modifier.steps,
            Step("Defensive factors", Modifier(-self.armour), WOUNDS),
        ]
        if self.dodge and dodge_roll is not None:
            dodged = max(0, self.dodge.level + dodge_roll) if self.dodge.margin(dodge_roll) >= 0 else 0
            steps.append(Step("Dodge's Rolled Degree", Modifier(-dodged), DODGING, "fudge/dodge"))
        return Total("Damage", steps)

    def added(self, offence: int) -> Dice:
        """What `damage` adds to the Relative Degree, over every way that a blank dodge can fall."""
        return rolled(self.dodge.roll if self.dodge else 0).map(lambda roll: self.damage(0, offence, roll).value)


def wound_text(wound: Row) -> str:
    return f"{wound.name} ({wound['Penalty']})" if wound.number("Penalty") else wound.name


def wound_step(wound: Row) -> Step:
    return Step(f"Damage of {wound['Damage']}", wound.name, wound.link, "fudge/damage")


@calculator
def wound(
    degree: Count = 1,
    offence: Annotated[Bonus, From("attacker", "offence")] = 0,
    armour: Armour = 0,
    modifier: Annotated[Bonus, Tray("damage")] = 0,
) -> Result:
    """Wound (from the parent game)

    Args:
        degree: Relative Degree.
        offence: Offensive factors. Weapon, Strength and size.
        armour: Defensive factors. Armour, toughness and size.
        modifier: Damage modifier. Charge, burst and so on.

    Returns:
        wound: Wound.
    """
    damage = Blow(DamageFactors(armour=armour, damage_modifier=modifier), []).damage(degree, offence)
    row = wound_for(damage.value)
    values = {"wound": row.name, "damage": damage, "penalty": Modifier(row.number("Penalty"))}
    return Result(values, [damage, wound_step(row)], f"{wound_text(row)}: {damage.value} damage", said=tuple(values))
