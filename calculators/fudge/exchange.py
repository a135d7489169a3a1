"""An attack roll against a defence roll, and the wound that follows: what melee and missile attacks decide alike."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from calculators.fudge.checks import Check, is_critical_failure, is_critical_success, rolled
from calculators.fudge.defence import Defence
from calculators.fudge.wounds import Blow, wound_effects, wound_for
from tableside.kit import Dice, Effect, Row, Total, ruling

TIE = "fudge/tied-attack"


def lowest_hit() -> int:
    """The smallest Relative Degree that hits."""
    return 0 if ruling(TIE).choice == "hits" else 1


@dataclass(frozen=True)
class Exchange:
    attack: Check
    defence: Defence
    blow: Blow | None
    """None for an attack that does no damage, such as a Trip."""

    @cached_property
    def degrees(self) -> Dice:
        """The Relative Degree, over every way that the blank dice can fall."""
        lead = self.attack.level - self.defence.check.level
        return rolled(self.attack.roll).combine(
            rolled(self.defence.check.roll), lambda attack, defence: lead + attack - defence
        )

    @cached_property
    def chance(self) -> Fraction:
        """The chance of a hit, which is 0 or 1 once both rolls are known."""
        return self.degrees.at_least(lowest_hit())

    @property
    def degree(self) -> int | None:
        """The Relative Degree, once both rolls are known."""
        if self.attack.roll is None or self.defence.check.roll is None:
            return None
        return self.degrees.low

    @property
    def hit(self) -> bool | None:
        return None if self.degree is None else self.chance == 1

    @property
    def critical(self) -> bool:
        if self.attack.roll is None or self.degree is None:
            return False
        if self.hit:
            return is_critical_success(self.attack.roll, self.degree)
        return is_critical_failure(self.attack.roll, self.degree)

    @cached_property
    def damage(self) -> Total | None:
        """The damage of a hit, once all that it depends on is known."""
        if self.blow is None or self.degree is None or not self.hit:
            return None
        return self.blow.damage(self.degree)

    @property
    def wound(self) -> Row | None:
        return wound_for(self.damage.value) if self.damage else None

    @property
    def is_settled(self) -> bool:
        if self.hit and self.blow:
            return self.damage is not None
        return self.hit is not None

    @property
    def asks(self) -> list[str]:
        asks = ["attack_roll", "defence_roll"]
        if self.defence.guard:
            asks.append("defence")
        if self.hit and self.blow:
            asks += self.blow.asks
        return asks

    @property
    def effects(self) -> list[Effect]:
        """What a settled exchange does to the defender in a fight."""
        used = [Effect("defender", "defend")] if self.defence.guard else []
        return [*used, *wound_effects(self.wound)]

    def wound_chances(self) -> dict[str, Fraction] | None:
        """The chance to hit and leave each wound, mildest first. None without the offensive factors."""
        added = self.blow.added() if self.blow else None
        if added is None:
            return None
        lowest = lowest_hit()
        by_damage: dict[int, int] = defaultdict(int)
        for degree, ways in self.degrees.weights.items():
            if degree >= lowest:
                for extra, extra_ways in added.weights.items():
                    by_damage[degree + extra] += ways * extra_ways
        by_wound: dict[str, int] = defaultdict(int)
        for damage in sorted(by_damage):
            by_wound[wound_for(damage).name] += by_damage[damage]
        return {name: Fraction(ways, self.degrees.ways * added.ways) for name, ways in by_wound.items()}
