"""What a melee attack leads to, other than a wound. The melee form loads this only when it comes to that."""

from calculators.fudge import aftermath
from calculators.fudge.checks import Stat
from calculators.fudge.grappling import grapple
from calculators.fudge.methods import Method
from calculators.fudge.names import BASH, ENTANGLE, THROW, THRUST, TRIP
from calculators.fudge.wounds import wound_for
from tableside.kit import Next, Play, table


def after_parry(play: Play, critical: bool) -> None:
    play.give("defender", "Has parried a critical failure by" if critical else "Has parried", other="attacker")


def after_hit(play: Play, how: Method, degree: int, critical: bool, damage: int, agility: int) -> None:
    """What each method does. A Thrust or a Bash has done `damage`, and the others do none."""

    def stat(level: int) -> Stat:
        return Stat(level, "check_roll", how.check_roll, how.difficulty)

    play.rulings.append("fudge/methods")
    if how.method == BASH:
        if how.charging:
            # A fight knows that the target is charging but not at whom, so the game master is asked to confirm it.
            play.ask("charging")
        wound, weights = _bash_row(damage), (how.attacker_kg, how.target_kg)
        steps = aftermath.bash_steps(play, damage, how.aggravated, how.footing, how.charging, wound, weights)
        steps.append(aftermath.technique_step(how.technique, degree))
        aftermath.after_bash(play, steps, "effect_roll", how.effect_roll, stat(how.strength))
    elif how.method == THRUST:
        aftermath.after_thrust(play, degree, how.piercing, "effect_roll", how.effect_roll, stat(how.will))
    elif how.method == THROW:
        aftermath.after_throw(play, degree, "effect_roll", how.effect_roll, stat(how.health))
    elif how.method == TRIP:
        landing = Stat(how.health, "health_roll", how.health_roll, how.difficulty)
        aftermath.after_trip(play, degree, stat(agility), landing)
    elif how.method == ENTANGLE:
        aftermath.after_entangle(play, degree, critical, stat(agility))
    else:
        aftermath.befall(play, aftermath.Fate("Gripped"))
        play.give("defender", "Gripped by", other="attacker")
        play.next.append(Next(grapple, "Subdue", degree=degree, strength=how.strength, points=None, gained=0))


def _bash_row(damage: int) -> str | None:
    """The Bash table's row for the wound that this damage deals. A Scratch has none."""
    wound = wound_for(damage)
    if wound["Can act"] != "yes":
        return "Incapacitated or worse"
    row = table("fudge/bash").get(f"{wound.name} wound")
    return row.name if row else None
