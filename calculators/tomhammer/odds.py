"""The exact odds of an attack's damage."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import Blow, Foe, dice_count
from calculators.tomhammer.common import choice, key_number
from tableside.kit import Odds

_D10 = range(1, 11)
_BANDS = ((0, 0), (1, 3), (4, 6), (7, 9), (10, 14), (15, 19))


@dataclass(frozen=True)
class Chances:
    wounds: Mapping[int, Fraction]
    """Exact up to the limit asked for. Past it, only the sum of the tail is."""
    stun: Fraction
    fury: Fraction

    def above(self, wounds: int) -> Fraction:
        return sum((chance for taken, chance in self.wounds.items() if taken > wounds), Fraction(0))

    def chart(self, title: str) -> Odds:
        bars = {f"{low}-{high}" if high else "0": self.above(low - 1) - self.above(high) for low, high in _BANDS}
        top = _BANDS[-1][1]
        return Odds(title, bars | {f"{top + 1}+": self.above(top)})


def damage_chances(
    attempt: Attempt, foe: Foe, landings: Mapping[str, Fraction], bonus: int, confirm: Fraction, limit: int
) -> Chances:
    """`landings` is the chance of a hit on each location. What they leave over is a miss, for 0 wounds."""
    blows = {location: Blow(attempt, foe, location) for location in landings}
    # Fury has no ceiling. Once a run of tens passes every threshold, more dice change no chance that is shown.
    limit = max(limit, _BANDS[-1][1])
    depth = 1
    while any(blow.wounds(10 * depth + bonus) <= limit for blow in blows.values()):
        depth += 1
    dice, ways, fury = _dice(attempt, confirm, depth)
    hit = sum(landings.values(), Fraction(0))
    wounds: dict[int, Fraction] = defaultdict(Fraction, {0: 1 - hit})
    stun = Fraction(0)
    for location, blow in blows.items():
        weights: dict[int, int] = defaultdict(int)
        for total, weight in dice.items():
            weights[min(blow.wounds(total + bonus), limit + 1)] += weight
        for taken, weight in weights.items():
            wounds[taken] += landings[location] * Fraction(weight, ways)
        stunning = sum(weight * blow.stun(total + bonus) for total, weight in dice.items())
        stun += landings[location] * Fraction(stunning, ways * 100)
    return Chances(wounds, stun, hit * fury)


def _dice(attempt: Attempt, confirm: Fraction, depth: int) -> tuple[dict[int, int], int, Fraction]:
    """The weight of each total of the damage and Fury dice, the weights' sum, and the chance of Fury."""
    top = key_number("Fury die")
    extra = dict.fromkeys(_D10, 1)
    for _ in range(depth - 1 if choice("fury-dice") == "repeats" else 0):
        again, scale = extra, sum(extra.values())
        extra = defaultdict(int, {face: scale for face in _D10 if face != top})
        for total, weight in again.items():
            extra[top + total] += weight
    scale = sum(extra.values())
    rolls = [(one, two) for one in _D10 for two in (_D10 if dice_count(attempt) == 2 else [0])]
    keep = max if choice("impact") == "higher" else sum
    weights: dict[int, int] = defaultdict(int)
    furies = 0
    for roll in rolls:
        passes = confirm.numerator if attempt.furious and top in roll else 0
        furies += passes
        weights[keep(roll)] += (confirm.denominator - passes) * scale
        for total, weight in extra.items() if passes else ():
            weights[keep(roll) + total] += passes * weight
    return weights, sum(weights.values()), Fraction(furies, len(rolls) * confirm.denominator)
