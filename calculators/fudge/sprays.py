"""Automatic fire across a cone, worked out for one target at a time."""

from typing import Annotated

from calculators.fudge.attackers import Hindrances
from calculators.fudge.checks import CRITICALS, Check, chart, is_critical, other_step, outcomes, settled, share
from calculators.fudge.fight.costs import Costs
from calculators.fudge.levels import FAIR, LADDER, Agility, Bonus, Die, SprayMode, counted, key_number
from calculators.fudge.shooters import MissileSkill, Shooter
from calculators.fudge.wounds import Blow, DamageFactors
from tableside.kit import Fact, Group, Next, Play, Range, Row, Step, calculator, percent, played, refuse, table

SPRAYS = "fudge/shooting#sprays"
FAILS, ESCAPES, HIT, ALL_HIT = "Spray fails", "Target escapes", "Target is hit", "Critical: all are hit"


@calculator
@played
def spray(
    play: Play,
    skill: MissileSkill = FAIR,
    roll: Die = None,
    agility: Annotated[Agility, Fact("defender", "passive_level")] = FAIR,
    target_roll: Die = None,
    mode: Annotated[SprayMode, Fact("attacker", "spray_mode")] = "Medium spray",
    *,
    shooter: Annotated[Shooter, Group(section="Shooter")],
    loaded: Annotated[int | None, Range(1, 9999), Fact("attacker", "loaded")] = None,
    target: Annotated[Hindrances, Group(prefix="target_", section="Target", role="defender")],
    target_modifier: Bonus = 0,
    factors: DamageFactors,
) -> None:
    """Spray

    Shooter:
        skill: Shooter's skill.
        roll: Shooter's roll.
        mode: Fire mode.
        loaded: Bullets in the gun.

    Target:
        agility: Target's Agility.
        target_roll: Target's roll.
        target_modifier: Target's modifiers.

    Returns:
        chance: Chance to hit this target.
        cone: Cone (°).
    """
    chosen = table("fudge/fire-modes")[mode]
    shooter.begin(play, chosen)
    fire, bullets = _resolved_as(chosen, loaded)
    play.do("attacker", Costs.fire, bullets=bullets)
    shot, difficulty = Check("Spray", shooter.steps(skill, SPRAYS), roll), key_number("Spray difficulty")
    escape_steps = [LADDER.step("Agility", agility, SPRAYS), *target.steps(), other_step(target_modifier)]
    escape = Check("Target", escape_steps, target_roll)

    def decide(shot_roll: int, escape_roll: int) -> str:
        rolled = shot.level + shot_roll
        if rolled < difficulty:
            return FAILS
        if is_critical(shot_roll, rolled - difficulty, succeeds=True):
            return ALL_HIT
        return ESCAPES if escape.level + escape_roll > rolled else HIT

    chances = outcomes(decide, roll, target_roll)
    result, chance = settled(chances), share(chances, HIT, ALL_HIT)
    cone = fire.number("Cone (°)")
    play.values = {"result": result, "chance": chance, "cone": cone, "bullets": bullets, "wound": None}
    play.said = ["result", "chance", "bullets", "wound", "damage"]
    play.odds = chart(chances, HIT, ALL_HIT)
    play.rulings = [CRITICALS] if ALL_HIT in chances else []
    play.show(Step(fire.name, counted(bullets, "bullet"), fire.link, "fudge/sprays"), shot.total)
    play.show(LADDER.step("Difficulty", difficulty, SPRAYS), None if result == FAILS else escape.total)
    if roll is not None and result is None:
        play.say(f"Targets must beat {shot.word}")
    play.say(result or f"{percent(chance)} to hit this target")

    play.ask("mode")
    play.need("roll", roll)
    if result == FAILS:
        return
    play.next.append(Next(spray, "Next target", roll=roll))
    # Even a target who cannot escape rolls, since the gap between the two rolls adds to the damage.
    play.need("target_roll", target_roll)
    if result != ESCAPES:
        Blow(factors, []).land(play, max(0, shot.total.value - escape.total.value))


def _resolved_as(mode: Row, loaded: int | None) -> tuple[Row, int]:
    """The spray that a fire mode is resolved as, and the bullets that it uses."""
    bullets = mode.number("Bullets")
    if mode.name == "Shooting wild":
        few = loaded is not None and loaded < key_number("Wild fire minimum")
        return table("fudge/fire-modes")["Short spray" if few else "Medium spray"], min(bullets, loaded or bullets)
    if loaded is not None and loaded < bullets:
        refuse(f"A {mode.name.lower()} needs {bullets} bullets.", mode.link)
    return mode, bullets
