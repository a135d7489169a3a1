"""The exact odds of an attack: where it lands, and what its damage does."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

from calculators.tomhammer.blow import Blow
from calculators.tomhammer.common import choice, key_number
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.location import Locator
from calculators.tomhammer.strike import Strike
from calculators.tomhammer.to_hit import fury_target
from tableside.kit import Odds, Total

_D10 = range(1, 11)
_BANDS = ((0, 0), (1, 3), (4, 6), (7, 9), (10, 14), (15, 19))
"""The lowest and highest wounds of each bar in the chart."""
_CHANCES = ("hit", "fumble", "wound", "stun", "knock_down", "critical", "fury")


def show_odds(strike: Strike, chosen: str | None) -> None:
    """Add the chances of what is still to roll, before any defence. `chosen` is the location that is wanted."""
    check = strike.check
    strike.values |= dict.fromkeys(f"{name}_chance" for name in _CHANCES)
    hits = {}
    if strike.hit is None:
        locator = Locator(strike.attempt)
        hits = dict.fromkeys(locator.reach(None), 0) | Counter(locator.landing(roll, chosen) for roll in check.passing)
        chances = {location: Fraction(count, 100) for location, count in hits.items()}
        strike.odds.append(Odds("Where it lands", chances | {"miss": 1 - check.chance}))
        strike.values |= {"hit_chance": check.chance, "fumble_chance": check.fumble_chance}
    elif strike.landed and not strike.dealt:
        hits = {strike.location or "body": 100}
    if hits and not strike.attempt.harmless:
        _show_damage_odds(strike, hits)


def _show_damage_odds(strike: Strike, hits: dict[str, int]) -> None:
    """`hits` is the chance in 100 of each location. What they leave over is a miss, for 0 wounds."""
    foe, total = strike.foe, Total("Added to the damage die", strike.bonus)
    bonus = total.value
    blows = {armour: Blow(strike.attempt, foe.tb, armour) for armour in set(map(foe.armour, hits))}
    # Fury has no ceiling. Once a run of tens passes every threshold, more dice change no chance that is shown.
    top, depth = _BANDS[-1][1], 1
    limit = max(foe.knock_down_limit or 0, foe.critical_limit or 0, top)
    while any(blow.wounds(10 * depth + bonus) <= limit for blow in blows.values()):
        depth += 1
    dice, fury_chance = _dice(strike, depth)
    strike.show(total if total.steps else None)
    strike.values["fury_chance"] = fury_chance * Fraction(sum(hits.values()), 100)
    # With no SB, TB or armour entered, the chances of wounds would describe no real pair of fighters.
    if not total.steps and foe == Foe():
        return

    ways, wounds = 100 * sum(dice.values()), defaultdict[int, int](int)
    for armour, blow in blows.items():
        landing = sum(count for location, count in hits.items() if foe.armour(location) == armour)
        for rolled, weight in dice.items():
            wounds[blow.wounds(rolled + bonus)] += landing * weight

    def above(least: int) -> int:
        return sum(weight for taken, weight in wounds.items() if taken > least) if least >= 0 else ways

    bars = {f"{low}-{high}" if high else "0": Fraction(above(low - 1) - above(high), ways) for low, high in _BANDS}
    title = "Wounds from this hit" if strike.hit else "Wounds if undefended, with a miss as 0"
    strike.odds.append(Odds(title, bars | {f"{top + 1}+": Fraction(above(top), ways)}))
    for name, least in (("wound", 0), ("knock_down", foe.knock_down_limit), ("critical", foe.critical_limit)):
        if least is not None:
            strike.values[f"{name}_chance"] = Fraction(above(least), ways)
    if "head" in hits:
        blow = blows[foe.armour("head")]
        stuns = sum(weight * blow.stun(rolled + bonus) for rolled, weight in dice.items())
        strike.values["stun_chance"] = Fraction(hits["head"] * stuns, 100 * ways)


def _dice(strike: Strike, depth: int) -> tuple[dict[int, int], Fraction]:
    """The weight of each total of the damage and Fury dice, and the chance of Fury. Fury rolls `depth` dice at most."""
    attempt, fury_face = strike.attempt, key_number("Fury die")
    depth = depth if choice("fury-dice") == "repeats" else 1
    # Each way for the Fury dice to fall is a run of tens and a last die. Longer runs are ten times rarer.
    fury_dice = [
        (tens * fury_face + last, 10 ** (depth - 1 - tens))
        for tens, last in product(range(depth), _D10)
        if last != fury_face or tens == depth - 1
    ]
    keep = max if choice("impact") == "higher" else sum
    passes = min(max(fury_target(attempt, strike.check.target), 0), 100) if attempt.allows_fury else 0
    rolls = Counter((keep(roll), fury_face in roll) for roll in product(_D10, repeat=attempt.dice_count))
    weights, furies = defaultdict[int, int](int), 0
    for (kept, allows_test), count in rolls.items():
        # Of the 100 ways that a Fury test can go for each such roll, this many add Fury dice.
        furious = count * passes if allows_test else 0
        furies += furious
        weights[kept] += (100 * count - furious) * 10**depth
        for added, weight in fury_dice if furious else ():
            weights[kept + added] += furious * weight
    return weights, Fraction(furies, 100 * rolls.total())
