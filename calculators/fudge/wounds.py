"""Damage and wounds, which come from the parent game."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from calculators.fudge.checks import RELATIVE, StatCheck, other_step, rolled
from calculators.fudge.levels import Bonus, Count
from tableside.kit import Dice, Effect, From, Modifier, Range, Result, Row, Step, Total, Tray, calculator, table

WOUNDS = "fudge/conditions#wounds"
UNDAMAGED = "Undamaged"

Armour = Annotated[Bonus, From("defender", "armour")]


@dataclass(frozen=True, kw_only=True)
class DamageFactors:
    """What the weapon and the armour add to a hit, and take from it

    Damage:
        offence: Offensive factors. Weapon, Strength and size.
        armour: Defensive factors. Armour, toughness and size.
        damage_modifier: Other damage modifiers.
    """

    offence: Annotated[int | None, Range(-99, 99), From("attacker", "offence")] = None
    armour: Armour = 0
    damage_modifier: Annotated[Bonus, Tray("damage", tables=())] = 0


@dataclass(frozen=True)
class Blow:
    """Everything that decides the damage of a hit, other than its Relative Degree."""

    factors: DamageFactors
    bonuses: list[Step]
    """Damage modifiers from the attack itself, such as a charge or a burst."""
    dodge: StatCheck | None = None
    """The target's check to lessen the damage, if they are dodging."""

    @cached_property
    def modifier(self) -> Total:
        return Total("Damage modifier", [*self.bonuses, other_step(self.factors.damage_modifier)])

    @property
    def asks(self) -> list[str]:
        """The fields that turn a hit into a wound."""
        return ["dodge_roll", "offence", "armour"] if self.dodge else ["offence", "armour"]

    def damage(self, degree: int) -> Total | None:
        """None while the offensive factors or the dodge's roll are blank."""
        offence, dodge = self.factors.offence, self.dodge
        if offence is None or (dodge and dodge.roll is None):
            return None
        steps = [
            Step("Relative Degree", degree, RELATIVE),
            Step("Offensive factors", Modifier(offence), WOUNDS),
            *self.modifier.steps,
            Step("Defensive factors", Modifier(-self.factors.armour), WOUNDS),
        ]
        if dodge and dodge.roll is not None:
            lessened = Modifier(-self._dodged(dodge.roll))
            steps.append(Step("Dodge's Rolled Degree", lessened, "fudge/defence#dodging", "fudge/dodge"))
        return Total("Damage", steps)

    def added(self) -> Dice | None:
        """What `damage` adds to the Relative Degree, over every way that a blank dodge can fall."""
        if self.factors.offence is None:
            return None
        fixed = self.factors.offence + self.modifier.value - self.factors.armour
        if self.dodge is None:
            return Dice({fixed: 1})
        return rolled(self.dodge.roll).map(lambda roll: fixed - self._dodged(roll))

    def _dodged(self, roll: int) -> int:
        if self.dodge is None or not self.dodge.passes(roll):
            return 0
        return max(0, self.dodge.level + roll)


def wound_for(damage: int) -> Row:
    return table("fudge/wounds").roll(damage, "Damage")


def wound_text(wound: Row) -> str:
    return f"{wound.name} ({wound['Penalty']})" if wound.number("Penalty") else wound.name


def wound_step(wound: Row) -> Step:
    return Step(f"Damage of {wound['Damage']}", wound.name, wound.link, "fudge/damage")


def wound_effects(wound: Row | None) -> list[Effect]:
    if wound is None or wound.name == UNDAMAGED:
        return []
    return [Effect("defender", "add_wound", wound=wound.name)]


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
    damage = Blow(DamageFactors(offence=offence, armour=armour, damage_modifier=modifier), []).damage(degree)
    assert damage is not None
    row = wound_for(damage.value)
    values = {"wound": row.name, "damage": damage, "penalty": Modifier(row.number("Penalty"))}
    return Result(values, [damage, wound_step(row)], f"{wound_text(row)}: {damage.value} damage", said=tuple(values))
