"""An attack roll against a defence roll: what melee and missile attacks decide alike."""

from fractions import Fraction

from calculators.fudge.checks import CRITICALS, TIE, Check, Opposed, chart, is_critical, lowest_hit
from calculators.fudge.defence import Defence
from calculators.fudge.fight.costs import Costs
from calculators.fudge.levels import wound_for
from calculators.fudge.wounds import Blow
from tableside.kit import Dice, Play, percent

CHARTED_DEGREES = 6
MISS = "Miss"


def exchange(play: Play, attack: Check, defence: Defence, blow: Blow | None) -> tuple[Fraction, int | None]:
    """Say how the two rolls came out, or else the odds. `blow` is None for an attack that does no damage.

    Gives the chance of a hit, which is 0 or 1 once both rolls are known, and then the Relative Degree too.
    """
    rolls, lowest = Opposed(attack, defence.check), lowest_hit()
    degree, chance = rolls.degree, rolls.degrees.at_least(lowest)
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
        play.do("defender", Costs.defend)
        play.ask("defence")
    if 0 in rolls.degrees.weights:
        play.rulings.append(TIE)
    if defence.dodge and not hit:
        play.notes.append("A dodge lessens the damage of a hit. It does not add to the defence.")
        play.rulings.append("fudge/dodge")

    if degree is None or attack.roll is None:
        play.say(f"{rolls.words}: {percent(chance)} to hit")
        odds = _odds(play, rolls.degrees, lowest, blow)
        play.odds = chart(odds, *(name for name in odds if name != MISS))
        play.show(blow.working if blow else None)
        return chance, None
    critical = play.values["critical"] = is_critical(attack.roll, degree, succeeds=chance == 1)
    verdict = "hit" if hit else "miss"
    if critical:
        verdict = f"critical {verdict}"
        play.rulings.append(CRITICALS)
    margin = f"by {abs(degree)}" if degree else "on a tie"
    play.say(f"{verdict.capitalize()} {margin}: {rolls.words}")
    return chance, degree


def _odds(play: Play, degrees: Dice, lowest: int, blow: Blow | None) -> dict[str, Fraction]:
    """The chance of a miss, and of each kind of hit: by wound when the damage factors are known, or else by degree."""
    if blow is None or blow.offence is None:
        return degrees.chances(lambda degree: MISS if degree < lowest else _hit_by(degree))
    play.rulings.append("fudge/damage")
    missed = -1
    damage = degrees.combine(blow.added(blow.offence), lambda by, more: missed if by < lowest else max(0, by + more))
    return damage.chances(lambda points: MISS if points == missed else wound_for(points).name)


def _hit_by(degree: int) -> str:
    return f"Hit by {degree}" if degree < CHARTED_DEGREES else f"Hit by {CHARTED_DEGREES}+"
