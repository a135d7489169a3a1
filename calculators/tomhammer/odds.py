"""The exact odds of an attack: where it lands, and what its damage does."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import lcm

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import Blow, dice_count, harmless
from calculators.tomhammer.common import choice, key_number
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.location import Locator
from calculators.tomhammer.outcome import Outcome
from calculators.tomhammer.to_hit import ROLLS, fury_target
from tableside.kit import Odds, Total

_D10 = range(1, 11)
_BANDS = ((0, 0), (1, 3), (4, 6), (7, 9), (10, 14), (15, 19))
"""The lowest and highest wounds of each bar in the chart."""


_CHANCE_NAMES = ("wound_chance", "stun_chance", "knock_down_chance", "critical_chance", "fury_chance")


@dataclass(frozen=True)
class Chances:
    wounds: Mapping[int, int]
    """The weight of each number of wounds. Past the limit asked for, only the sum of the tail is exact."""
    stun: Fraction
    fury: Fraction

    def above(self, wounds: int) -> Fraction:
        return Fraction(sum(ways for taken, ways in self.wounds.items() if taken > wounds), sum(self.wounds.values()))

    def chart(self, title: str) -> Odds:
        above = {-1: Fraction(1)} | {high: self.above(high) for _, high in _BANDS}
        bars = {f"{low}-{high}" if high else "0": above[low - 1] - above[high] for low, high in _BANDS}
        top = _BANDS[-1][1]
        return Odds(title, bars | {f"{top + 1}+": above[top]})


def landings_of(outcome: Outcome) -> dict[str, Fraction]:
    """While damage is still to roll, the chance that it falls on each location."""
    if outcome.hit is None:
        locator = Locator(outcome.attempt)
        counts = Counter(locator.landing(roll, outcome.chosen) for roll in ROLLS if outcome.check.passes(roll))
        return {location: Fraction(counts[location], len(ROLLS)) for location in locator.reach(None)}
    if outcome.needs_damage and outcome.harm is None:
        return {outcome.location or "body": Fraction(1)}
    return {}


def odds_of(outcome: Outcome) -> tuple[dict[str, object], list[Odds]]:
    """The chances of what is still to roll, before any defence, and their charts."""
    attempt, foe, landings = outcome.attempt, outcome.foe, landings_of(outcome)
    values: dict[str, object] = dict.fromkeys(_CHANCE_NAMES)
    charts = []
    if outcome.hit is None:
        charts.append(Odds("Where it lands", landings | {"miss": 1 - outcome.check.chance}))
    if not landings or harmless(attempt):
        return values, charts

    bonus = Total("", outcome.bonus)
    fury_test_chance = Fraction(min(max(fury_target(attempt, outcome.check.target), 0), 100), 100)
    limit = max(foe.knock_down_limit or 0, foe.critical_limit or 0)
    chances = _damage_chances(attempt, foe, landings, bonus=bonus.value, fury_test_chance=fury_test_chance, limit=limit)
    values["fury_chance"] = chances.fury
    # With no SB, TB or armour entered, the chances of wounds would describe no real pair of fighters.
    if not bonus.steps and foe == Foe():
        return values, charts

    charts.append(chances.chart("Wounds from this hit" if outcome.hit else "Wounds if undefended, with a miss as 0"))
    values["wound_chance"] = chances.above(0)
    if "head" in landings:
        values["stun_chance"] = chances.stun
    if foe.knock_down_limit is not None:
        values["knock_down_chance"] = chances.above(foe.knock_down_limit)
    if foe.critical_limit is not None:
        values["critical_chance"] = chances.above(foe.critical_limit)
    return values, charts


def _damage_chances(
    attempt: Attempt, foe: Foe, landings: Mapping[str, Fraction], *, bonus: int, fury_test_chance: Fraction, limit: int
) -> Chances:
    """`landings` is the chance of a hit on each location. What they leave over is a miss, for 0 wounds."""
    # A blow differs only by its armour and by being to the head, so locations that agree in both are taken as one.
    scale = lcm(*(chance.denominator for chance in landings.values()))
    alike: dict[tuple[bool, int], list[str]] = defaultdict(list)
    for location in landings:
        alike[location == "head", foe.armour(location)].append(location)
    blows = {Blow(attempt, foe, group[0]): sum(int(landings[one] * scale) for one in group) for group in alike.values()}
    # Fury has no ceiling. Once a run of tens passes every threshold, more dice change no chance that is shown.
    limit = max(limit, _BANDS[-1][1])
    depth = 1
    while any(blow.wounds(10 * depth + bonus) <= limit for blow in blows):
        depth += 1
    dice, ways, fury = _dice(attempt, fury_test_chance, depth)
    hits = sum(blows.values())
    wounds: dict[int, int] = defaultdict(int, {0: (scale - hits) * ways})
    stun = 0
    for blow, landing in blows.items():
        for total, weight in dice.items():
            wounds[min(blow.wounds(total + bonus), limit + 1)] += landing * weight
            stun += landing * weight * blow.stun(total + bonus)
    return Chances(wounds, Fraction(stun, scale * ways * 100), Fraction(hits, scale) * fury)


def _dice(attempt: Attempt, fury_test_chance: Fraction, depth: int) -> tuple[dict[int, int], int, Fraction]:
    """The weight of each total of the damage and Fury dice, the weights' sum, and the chance of Fury."""
    fury_dice = _fury_dice(depth)
    fury_ways, fury_face = sum(fury_dice.values()), key_number("Fury die")
    rolls = list(product(_D10, repeat=dice_count(attempt)))
    keep = max if choice("impact") == "higher" else sum
    weights: dict[int, int] = defaultdict(int)
    furies = 0
    for roll in rolls:
        # Of the `denominator` ways that the Fury test can go, this many add Fury dice.
        passes = fury_test_chance.numerator if attempt.allows_fury and fury_face in roll else 0
        weights[keep(roll)] += (fury_test_chance.denominator - passes) * fury_ways
        if passes:
            furies += passes
            for total, weight in fury_dice.items():
                weights[keep(roll) + total] += passes * weight
    return weights, sum(weights.values()), Fraction(furies, len(rolls) * fury_test_chance.denominator)


def _fury_dice(depth: int) -> dict[int, int]:
    """The weight of each total of the dice that a Fury adds. Where a 10 is rolled again, `depth` dice are followed."""
    weights = dict.fromkeys(_D10, 1)
    if choice("fury-dice") != "repeats":
        return weights
    fury_face = key_number("Fury die")
    for _ in range(depth - 1):
        later_dice, later_ways = weights, sum(weights.values())
        weights = defaultdict(int, {face: later_ways for face in _D10 if face != fury_face})
        for total, weight in later_dice.items():
            weights[fury_face + total] += weight
    return weights
