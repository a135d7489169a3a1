"""An attack roll against a defence roll: what melee and missile attacks decide alike."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from calculators.fudge.checks import CRITICALS, TIE, Check, Opposed, chart, is_critical, lowest_hit
from calculators.fudge.defence import LOST, MISSILE_PARRY, Defence
from calculators.fudge.wounds import Blow, wound_for
from tableside.kit import Dice, Play, percent

CHARTED_DEGREES = 6
_SET_ASIDE = {
    LOST: "After a feint the target is on base defence.",
    MISSILE_PARRY: "A parry does not stop a missile, so the target is on base defence.",
}


class Rolled(NamedTuple):
    chance: Fraction
    """The chance of a hit, which is 0 or 1 once both rolls are known."""
    degree: int | None = None
    critical: bool = False

    def known_degree(self, play: Play) -> int:
        """The Relative Degree. While either roll is blank, the attack stops here."""
        if self.degree is None:
            play.stop()
        return self.degree


def exchange(play: Play, attack: Check, defence: Defence, blow: Blow | None) -> Rolled:
    """Say how the two rolls came out, or else the odds. `blow` is None for an attack that does no damage."""
    rolls = Opposed(attack, defence.check)
    degree, chance = rolls.degree, rolls.degrees.at_least(lowest_hit())
    hit = None if degree is None else chance == 1
    play.values |= {
        "attack": attack.word,
        "defence": defence.check.word,
        "damage_modifier": blow.modifier.value if blow else 0,
        "hit": hit,
        "degree": degree,
        "wound": None,
        "chance": chance if degree is None else None,
        "damage": None,
    }
    play.said += ["attack", "defence", "hit", "degree", "wound", "critical", "damage"]
    play.show(*rolls.totals)
    play.ask("attack_roll", "defence_roll")
    if defence.guard:
        play.do("defender", "defend")
        play.ask("defence")
    if defence.set_aside_by:
        play.notes.append(_SET_ASIDE[defence.set_aside_by])
    if 0 in rolls.degrees.weights:
        play.rulings.append(TIE)
    if defence.dodge and not hit:
        play.notes.append("A dodge lessens the damage of a hit. It does not add to the defence.")
        play.rulings.append("fudge/dodge")

    if degree is None or attack.roll is None:
        play.say(f"{rolls.words}: {percent(chance)} to hit")
        hits = _hits(play, rolls.degrees, blow)
        play.odds = chart(hits if chance == 1 else {"Miss": 1 - chance} | hits, *hits)
        if blow:
            blow.show_modifier(play)
        return Rolled(chance)
    critical = play.values["critical"] = is_critical(attack.roll, degree, succeeds=chance == 1)
    verdict = "hit" if hit else "miss"
    if critical:
        verdict = f"critical {verdict}"
        play.rulings.append(CRITICALS)
    margin = f"by {abs(degree)}" if degree else "on a tie"
    play.say(f"{verdict.capitalize()} {margin}: {rolls.words}")
    return Rolled(chance, degree, critical)


def _hits(play: Play, degrees: Dice, blow: Blow | None) -> dict[str, Fraction]:
    """The chance of each kind of hit, mildest first: by wound when the damage factors are known, or else by degree."""
    lowest = lowest_hit()
    if blow is None or blow.offence is None:
        chances = degrees.chances(lambda degree: "" if degree < lowest else _hit_by(degree))
        return {name: chance for name, chance in chances.items() if name}
    play.rulings.append("fudge/damage")
    added = blow.added(blow.offence)
    by_damage: dict[int, int] = defaultdict(int)
    for degree, ways in degrees.weights.items():
        if degree >= lowest:
            for extra, extra_ways in added.weights.items():
                by_damage[degree + extra] += ways * extra_ways
    by_wound: dict[str, int] = defaultdict(int)
    for damage in sorted(by_damage):
        by_wound[wound_for(damage).name] += by_damage[damage]
    return {name: Fraction(ways, degrees.ways * added.ways) for name, ways in by_wound.items()}


def _hit_by(degree: int) -> str:
    return f"Hit by {degree}" if degree < CHARTED_DEGREES else f"Hit by {CHARTED_DEGREES}+"
