"""Automatic fire across a cone."""

from typing import Annotated

from calculators.fudge.checks import CRITICALS, Check, chart, is_critical, other, outcomes, settled, share
from calculators.fudge.defence import Agility
from calculators.fudge.levels import FAIR, LADDER, Bonus, Die, key_number, plural
from calculators.fudge.shooting import Skill
from tableside.kit import (
    Forbidden,
    Pick,
    Range,
    Result,
    Row,
    Step,
    Tray,
    calculator,
    percent,
    table,
)

SPRAYS, WILD = "fudge/shooting#sprays", "Shooting wild"
FAILS, ESCAPES, HIT, ALL_HIT = "Spray fails", "Target escapes", "Target is hit", "Critical: all are hit"


@calculator
def spray(
    skill: Skill = FAIR,
    roll: Die = None,
    agility: Agility = FAIR,
    target_roll: Die = None,
    mode: Annotated[str, Pick("fudge/fire-modes", where={"Target": "area"})] = "Medium spray",
    modifier: Annotated[Bonus, Tray("attack")] = 0,
    *,
    loaded: Annotated[int | None, Range(1, 9999)] = None,
    target_modifier: Bonus = 0,
) -> Result:
    """Spray

    Args:
        skill: Shooter's skill.
        roll: Shooter's 4dF.
        agility: Target's Agility.
        target_roll: Target's 4dF.
        mode: Fire mode.
        modifier: Shooter's modifiers.
        loaded: Bullets in the gun.
        target_modifier: Target's modifiers.

    Returns:
        chance: Chance to hit this target.
        cone: Cone (°).
        bullets: Bullets used.
    """
    fire, bullets = _spray_of(mode, loaded)
    needed = key_number("Spray difficulty")
    shot = Check("Spray", [LADDER.step("Shooter's skill", skill, SPRAYS), other(modifier)], roll)
    target = Check("Target", [LADDER.step("Agility", agility, SPRAYS), other(target_modifier)], target_roll)

    def outcome(mine: int, theirs: int) -> str:
        if shot.level + mine < needed:
            return FAILS
        if is_critical(mine, shot.level + mine - needed):
            return ALL_HIT
        return ESCAPES if target.level + theirs > shot.level + mine else HIT

    chances = outcomes(outcome, roll, target_roll)
    chance, result = share(chances, HIT, ALL_HIT), settled(chances)
    escape = "" if roll is None else f"Targets must beat {shot.word}. "
    return Result(
        {"result": result, "chance": chance, "cone": fire.number("Cone (°)"), "bullets": bullets},
        [
            Step(fire.name, plural(bullets, "bullet"), fire.link, "fudge/sprays"),
            shot.total,
            LADDER.step("Difficulty", needed, SPRAYS),
            target.total,
        ],
        result or f"{escape}{percent(chance)} to hit this target",
        chart(chances, HIT, ALL_HIT),
        rulings=[CRITICALS] * (ALL_HIT in chances),
    )


def _spray_of(mode: str, loaded: int | None) -> tuple[Row, int]:
    """The spray that a mode is resolved as, and the bullets it uses."""
    modes = table("fudge/fire-modes")
    bullets = modes[mode].number("Bullets")
    if mode == WILD:
        few = loaded is not None and loaded < key_number("Wild fire minimum")
        return modes["Short spray" if few else "Medium spray"], min(bullets, loaded or bullets)
    if loaded is not None and loaded < bullets:
        raise Forbidden(f"A {mode.lower()} needs {bullets} bullets.", modes[mode].link)
    return modes[mode], bullets
