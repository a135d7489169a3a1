"""Removing or breaking a weapon."""

from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from calculators.fudge.attackers import MeleeAttacker, action_spent, move_notes
from calculators.fudge.checks import RELATIVE, Check, chart, other_step, outcomes, settled, share
from calculators.fudge.conditions import Hindrances
from calculators.fudge.exchange import TIE, lowest_hit
from calculators.fudge.levels import FAIR, LADDER, Bonus, Die, Level, key_number, metres_and_feet, situation
from calculators.fudge.melee import WeaponSkill
from tableside.kit import (
    Effect,
    Fact,
    From,
    Group,
    Modifier,
    Result,
    Roll,
    Stands,
    Step,
    Total,
    Tray,
    When,
    Words,
    calculator,
    dice,
    percent,
    refuse,
    ruling,
)

DISARM, BREAKING = "fudge/methods#disarm", "fudge/methods#breaking-a-weapon"
UNARMED, AFTER_CRITICAL = "Unarmed Disarm", "Disarm after a critical failure"
FAILS, HOLDS, DISARMED, BREAKS = "The attempt fails", "The weapon holds", "Disarmed", "The weapon breaks"
BROKEN = "Weapon broken"

POSITIONAL = (
    *("skill", "attack_roll", "foe_skill", "defence_roll", "form", "strength", "weapon_bonus", "check_roll"),
    *("specialized", "released"),
)
"""The fields that a call from Python takes by position. Programs rely on this order."""


@dataclass(frozen=True)
class Goal:
    """Whether the weapon is to be removed or broken, and what resists that

    Args:
        form: Goal.
        strength: Foe's Strength.
        weapon_bonus: Weapon's bonus. For magic or quality.
        specialized: Has Disarm or Fire and stones.
        check_roll: Strength roll.
        flight_roll: Distance roll.
        released: The foe lets go.
    """

    form: Annotated[Literal["remove", "break"], Words({"remove": "Remove the weapon", "break": "Break it"})] = "remove"
    strength: Annotated[Level, When("form", "remove"), From("defender", "strength")] = FAIR
    weapon_bonus: Annotated[Bonus, When("form", "break")] = 0
    specialized: Annotated[bool, When("form", "break")] = False
    released: Annotated[bool, When("form", "break")] = False
    check_roll: Die = None
    _: KW_ONLY
    flight_roll: Annotated[int | None, Roll("1dF")] = None

    @cached_property
    def check(self) -> Check:
        """The foe's check to keep hold, or the weapon's to stay whole."""
        if self.form == "remove":
            return Check("Strength check", [LADDER.step("Foe's Strength", self.strength, DISARM)], self.check_roll)
        strength = LADDER.step("Weapon's Strength", key_number("Weapon Strength"), BREAKING)
        bonus = Step("Magic or quality", Modifier(self.weapon_bonus), BREAKING)
        return Check("Breakage check", [strength, bonus], self.check_roll)

    def outcome(self, degree: int, check_roll: int) -> str:
        """What an attempt that has won by `degree` comes to."""
        if self.form == "remove":
            return HOLDS if self.check.level + check_roll >= degree else DISARMED
        if self.released:
            return DISARMED
        return HOLDS if self.check.level + check_roll >= key_number("Breakage difficulty") else BREAKS


USUAL_GOAL = Goal()


@dataclass(frozen=True)
class DisarmOutcome:
    """An opposed roll, and then the check that may save the weapon, as far as the dice go."""

    attack: Check
    defence: Check
    goal: Goal

    def _decide(self, attack_roll: int, defence_roll: int, check_roll: int) -> str:
        degree = self.attack.level + attack_roll - self.defence.level - defence_roll
        return FAILS if degree < self._lowest_hit else self.goal.outcome(degree, check_roll)

    @cached_property
    def _lowest_hit(self) -> int:
        return lowest_hit()

    @cached_property
    def chances(self) -> dict[str, Fraction]:
        return outcomes(self._decide, self.attack.roll, self.defence.roll, self.goal.check_roll)

    @property
    def result(self) -> str | None:
        return settled(self.chances)

    @property
    def degree(self) -> int | None:
        """The Relative Degree, once both rolls are known."""
        if self.attack.roll is None or self.defence.roll is None:
            return None
        return self.attack.total.value - self.defence.total.value

    @property
    def needs_check(self) -> bool:
        return self.result != FAILS and not self.goal.released

    @property
    def metres(self) -> int | None:
        """How far the weapon flies."""
        if self.result != DISARMED or self.goal.flight_roll is None:
            return None
        return key_number("Disarm distance") + self.goal.flight_roll

    @property
    def is_settled(self) -> bool:
        return self.degree is not None and self.result is not None

    @property
    def asks(self) -> list[str]:
        asks = ["attack_roll", "defence_roll"]
        if self.degree is not None and self.needs_check:
            asks.append("check_roll")
        if self.degree is not None and self.result == DISARMED:
            asks.append("flight_roll")
        return asks

    @property
    def effects(self) -> list[Effect]:
        """What a settled attempt does to the defender in a fight."""
        if self.result not in (DISARMED, BREAKS):
            return []
        condition = DISARMED if self.result == DISARMED else BROKEN
        return [Effect("defender", "drop_parry"), Effect.condition("defender", condition)]


@calculator(positional=POSITIONAL)
def disarm(
    skill: WeaponSkill = FAIR,
    attack_roll: Die = None,
    foe_skill: Annotated[Level, From("defender", "weapon_skill")] = FAIR,
    defence_roll: Die = None,
    goal: Goal = USUAL_GOAL,
    *,
    unarmed: Annotated[bool, Stands("fudge/modifiers", UNARMED)] = False,
    after_parry: Annotated[bool, Fact("attacker", "after_parry")] = False,
    after_critical: Annotated[bool, Stands("fudge/modifiers", AFTER_CRITICAL)] = False,
    attacker: Annotated[MeleeAttacker, Group(section="Attacker")],
    foe: Annotated[Hindrances, Group(prefix="foe_", section="Foe", role="defender")],
    foe_modifier: Annotated[Bonus, Tray("defence", tables=())] = 0,
) -> Result:
    """Disarm or break

    Attacker:
        skill: Attacker's skill.
        attack_roll: Attacker's roll.
        unarmed: Unarmed, with an unarmed skill.
        after_parry: After a parry. It costs no action.
        after_critical: Parried a critical failure.

    Foe:
        foe_skill: Foe's skill.
        defence_roll: Foe's roll.
        foe_modifier: Foe's modifiers.

    Returns:
        chance: Chance.
    """
    attacker.refuse_if_unable()
    if goal.form == "break":
        _refuse_illegal_break(unarmed, goal.specialized)
    steps = attacker.steps(skill, DISARM)
    if unarmed:
        steps.append(situation(UNARMED).step("Attack"))
    if after_critical:
        steps.append(situation(AFTER_CRITICAL).step("Attack", ruling="fudge/parry-disarm"))
    foe_steps = [LADDER.step("Foe's skill", foe_skill, DISARM), *foe.steps(), other_step(foe_modifier)]
    outcome = DisarmOutcome(Check("Disarm", steps, attack_roll), Check("Foe", foe_steps, defence_roll), goal)
    effects = None
    if outcome.is_settled:
        effects = outcome.effects if after_parry else [action_spent(attacker.moves), *outcome.effects]
    return replace(_describe(outcome), notes=move_notes(attacker.moves), asks=outcome.asks, effects=effects)


def _refuse_illegal_break(unarmed: bool, specialized: bool) -> None:
    if unarmed:
        refuse("An unarmed fighter cannot break a weapon.", "fudge/methods#unarmed-disarm")
    if not specialized and ruling("fudge/break-weapon").choice == "specialization":
        reason = "Breaking needs Fire and stones, or the Disarm specialization with a weapon that can disarm."
        refuse(reason, BREAKING, "fudge/break-weapon")


def _describe(outcome: DisarmOutcome) -> Result:
    chance = share(outcome.chances, DISARMED, BREAKS)
    values = {"result": outcome.result, "chance": chance, "degree": outcome.degree, "metres": outcome.metres}
    return Result(
        values,
        _steps(outcome),
        _answer(outcome, percent(chance)),
        chart(outcome.chances, DISARMED, BREAKS),
        rulings=[TIE] if outcome.degree in (None, 0) else [],
        said=tuple(values),
    )


def _steps(outcome: DisarmOutcome) -> list[Step | Total]:
    steps: list[Step | Total] = [outcome.attack.total, outcome.defence.total]
    if outcome.degree is not None:
        steps.append(Step("Relative Degree", Modifier(outcome.degree), RELATIVE))
    if not outcome.needs_check:
        return steps
    steps.append(outcome.goal.check.total)
    if outcome.goal.form == "break":
        steps.append(LADDER.step("Difficulty", key_number("Breakage difficulty"), BREAKING, "fudge/break-weapon"))
    elif outcome.degree is not None:
        steps.append(LADDER.step("Difficulty", outcome.degree, DISARM, "fudge/degree-difficulty"))
    return steps


def _answer(outcome: DisarmOutcome, chance: str) -> str:
    if outcome.result == DISARMED:
        flight = dice("1dF") + key_number("Disarm distance")
        far = f"{flight.low} to {flight.high} m" if outcome.metres is None else metres_and_feet(outcome.metres)
        return f"{DISARMED}: the weapon flies {far} in a random direction"
    if outcome.result:
        return outcome.result
    if BREAKS in outcome.chances:
        return f"{chance} to break the weapon"
    if outcome.goal.form == "remove" and outcome.degree is not None:
        return f"The foe needs {LADDER.word(outcome.degree)} on Strength: {chance} to disarm"
    return f"{chance} to disarm"
