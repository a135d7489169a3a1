"""Automatic fire across a cone, worked out for one target at a time."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from calculators.fudge.attackers import move_notes
from calculators.fudge.checks import (
    CRITICALS,
    Check,
    chart,
    is_critical_success,
    other_step,
    outcomes,
    settled,
    share,
)
from calculators.fudge.conditions import Hindrances
from calculators.fudge.defence import Agility
from calculators.fudge.levels import FAIR, LADDER, Bonus, Die, counted, key_number
from calculators.fudge.shooters import FULL, RUNNING, WILD, MissileSkill, Shooter
from calculators.fudge.wording import damage_steps, damage_text
from calculators.fudge.wounds import Blow, DamageFactors, wound_effects, wound_for
from tableside.kit import (
    Effect,
    Fact,
    Group,
    Next,
    Pick,
    Range,
    Result,
    Row,
    Step,
    Total,
    calculator,
    percent,
    refuse,
    table,
)

SPRAYS = "fudge/shooting#sprays"
FAILS, ESCAPES, HIT, ALL_HIT = "Spray fails", "Target escapes", "Target is hit", "Critical: all are hit"

SprayMode = Annotated[str, Pick("fudge/fire-modes", where={"Target": "area"})]


@dataclass(frozen=True, kw_only=True)
class SprayOutcome:
    """What a spray does to one target, as far as the dice go."""

    shot: Check
    escape: Check
    blow: Blow

    @cached_property
    def difficulty(self) -> int:
        return key_number("Spray difficulty")

    def _decide(self, shot_roll: int, escape_roll: int) -> str:
        rolled = self.shot.level + shot_roll
        if rolled < self.difficulty:
            return FAILS
        if is_critical_success(shot_roll, rolled - self.difficulty):
            return ALL_HIT
        return ESCAPES if self.escape.level + escape_roll > rolled else HIT

    @cached_property
    def chances(self) -> dict[str, Fraction]:
        return outcomes(self._decide, self.shot.roll, self.escape.roll)

    @property
    def result(self) -> str | None:
        return settled(self.chances)

    @property
    def reaches_targets(self) -> bool:
        """Whether the shooter has rolled, and well enough that the targets must roll too."""
        return self.shot.roll is not None and self.result != FAILS

    @property
    def hit(self) -> bool | None:
        if self.shot.roll is None:
            return None
        if self.result == FAILS:
            return False
        # Even a target who cannot escape rolls, since the gap between the two rolls adds to the damage.
        return None if self.escape.roll is None else self.result in (HIT, ALL_HIT)

    @cached_property
    def damage(self) -> Total | None:
        return self.blow.damage(max(0, self.shot.total.value - self.escape.total.value)) if self.hit else None

    @property
    def wound(self) -> Row | None:
        return wound_for(self.damage.value) if self.damage else None

    @property
    def is_settled(self) -> bool:
        return self.hit is False or self.damage is not None

    @property
    def asks(self) -> list[str]:
        asks = ["roll"]
        if self.reaches_targets:
            asks.append("target_roll")
        if self.hit:
            asks += self.blow.asks
        return asks


@calculator(positional=("skill", "roll", "agility", "target_roll", "mode", "modifier"))
def spray(
    skill: MissileSkill = FAIR,
    roll: Annotated[Die, Fact("attacker", "spray_roll")] = None,
    agility: Agility = FAIR,
    target_roll: Die = None,
    mode: Annotated[SprayMode, Fact("attacker", "spray_mode")] = "Medium spray",
    *,
    shooter: Annotated[Shooter, Group(section="Shooter")],
    loaded: Annotated[int | None, Range(1, 9999)] = None,
    target: Annotated[Hindrances, Group(prefix="target_", section="Target", role="defender")],
    target_modifier: Bonus = 0,
    factors: DamageFactors,
) -> Result:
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
    shooter.refuse_if_unable(chosen)
    fire, bullets = _resolved_as(chosen, loaded)
    escape_steps = [LADDER.step("Agility", agility, SPRAYS), *target.steps(), other_step(target_modifier)]
    outcome = SprayOutcome(
        shot=Check("Spray", shooter.steps(skill, SPRAYS), roll),
        escape=Check("Target", escape_steps, target_roll),
        blow=Blow(factors, []),
    )
    effects = None
    if outcome.is_settled:
        full = chosen["Action"] == FULL or RUNNING in shooter.moves
        effects = [Effect("attacker", "spray_area", mode=mode, roll=roll, full=full), *wound_effects(outcome.wound)]
    return replace(
        _describe(outcome, fire, bullets),
        notes=[*move_notes(shooter.moves), *shooter.notes(chosen)],
        asks=[*outcome.asks, "mode"],
        effects=effects,
        next=[Next(spray, "Next target", roll=roll)] if outcome.reaches_targets else [],
    )


def _resolved_as(mode: Row, loaded: int | None) -> tuple[Row, int]:
    """The spray that a fire mode is resolved as, and the bullets that it uses."""
    bullets = mode.number("Bullets")
    if mode.name == WILD:
        few = loaded is not None and loaded < key_number("Wild fire minimum")
        return table("fudge/fire-modes")["Short spray" if few else "Medium spray"], min(bullets, loaded or bullets)
    if loaded is not None and loaded < bullets:
        refuse(f"A {mode.name.lower()} needs {bullets} bullets.", mode.link)
    return mode, bullets


def _describe(outcome: SprayOutcome, fire: Row, bullets: int) -> Result:
    chance = share(outcome.chances, HIT, ALL_HIT)
    values = {
        "result": outcome.result,
        "chance": chance,
        "cone": fire.number("Cone (°)"),
        "bullets": bullets,
        "wound": outcome.wound.name if outcome.wound else None,
    }
    steps: list[Step | Total] = [
        Step(fire.name, counted(bullets, "bullet"), fire.link, "fudge/sprays"),
        outcome.shot.total,
        LADDER.step("Difficulty", outcome.difficulty, SPRAYS),
    ]
    if outcome.result != FAILS:
        steps.append(outcome.escape.total)
    answer = outcome.result or f"{percent(chance)} to hit this target"
    if outcome.reaches_targets and outcome.result is None:
        answer = f"Targets must beat {outcome.shot.word}. {answer}"
    if outcome.hit:
        steps += damage_steps(outcome.blow, outcome.damage)
        answer += damage_text(outcome.blow, outcome.damage)
    return Result(
        values,
        steps,
        answer,
        chart(outcome.chances, HIT, ALL_HIT),
        rulings=[CRITICALS] if ALL_HIT in outcome.chances else [],
        said=("result", "chance", "bullets", "wound"),
    )
