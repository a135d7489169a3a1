"""The number an attack must roll, and what a roll then does."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import (
    choice,
    fails_from,
    halving,
    loss_step,
    other_step,
    quality_step,
    rows,
    ruling_id,
    shown,
    talent_step,
)
from tableside.kit import Modifier, Row, Step, Total

ROLLS = range(1, 101)
SPECIALIST = "tomhammer/attacking#specialist-weapons"


@dataclass(frozen=True)
class Check:
    """A d100 test that can fumble."""

    target: int
    fumble_table: str
    jams_from: int = 101
    """From this roll up, the weapon fails whatever the target."""

    def passes(self, roll: int) -> bool:
        return roll <= self.target and roll < self.jams_from

    def failure(self, roll: int) -> str:
        """The sentence for a failed roll that is no fumble."""
        return f"{'Malfunction' if roll >= self.jams_from else 'Miss'}: {shown(roll)} against {self.target}."

    def fumble(self, roll: int) -> Row | None:
        if self.passes(roll):
            return None
        double = roll % 11 == 0 or roll == 100
        gun = self.fumble_table == "Gunpowder"
        if not (double or gun):
            return None
        results = rows(f"fumbles-{self.fumble_table.lower()}")
        if gun and roll >= self.jams_from:
            return results.roll(100)
        if double or (roll >= fails_from(results.roll(100), "d100") and choice("misfire") == "all guns"):
            return results.roll(roll)
        return None

    @property
    def chance(self) -> Fraction:
        return Fraction(len([roll for roll in ROLLS if self.passes(roll)]), len(ROLLS))

    @property
    def fumble_chance(self) -> Fraction:
        return Fraction(len([roll for roll in ROLLS if self.fumble(roll)]), len(ROLLS))


def attack_check(attempt: Attempt, target: int) -> Check:
    limits = [101]
    if "Unreliable" in attempt.qualities:
        limits.append(fails_from(rows("qualities")["Unreliable"], "Effect"))
    if "Damaged gun" in attempt.situation:
        limits.append(fails_from(rows("situations")["Damaged gun"], "Note"))
    return Check(target, attempt.fumble_table, min(limits))


def fury_target(attempt: Attempt, target: int) -> int:
    return target if choice("fury-test") == "modified" else attempt.skill


def skill_steps(talents: tuple[str, ...], qualities: tuple[str, ...], *, uses_ws: bool) -> Iterator[Step]:
    """The bonuses that count on any test, and on any test of WS: attack or parry."""
    uses = ("any test", "WS test") if uses_ws else ("any test",)
    for row in rows("talents").where("Use", *uses):
        if row.name in talents:
            yield row.step("Bonus")
    makes = [quality_step(row.name) for row in rows("qualities").where("Group", "Make") if row.name in qualities]
    if uses_ws and makes:
        # A weapon has one make. If two are ticked, the better counts, which is the later row.
        yield makes[-1]


def attack_target(attempt: Attempt, label: str = "Target") -> Total:
    attempt.refuse_if_illegal()
    steps = [Step(attempt.skill_name, attempt.skill, "tomhammer/attacking#attack-roll")]
    if attempt.training == "untrained specialist" and attempt.helpless:
        steps.append(Step("Untrained: halved, then doubled", 0, SPECIALIST, ruling_id("helpless-hit")))
    elif attempt.training == "untrained specialist":
        steps.append(halving("Untrained: half skill", attempt.skill, SPECIALIST))
    steps += skill_steps(attempt.talents, attempt.qualities, uses_ws=attempt.skill_name == "WS")
    if attempt.wrong_hand and attempt.action != "Dirty Trick":
        steps.append(rows("parries")["Off-hand weapon"].step("Untrained", "Off hand", ruling=ruling_id("off-hand")))
    loss = attempt.strength_loss if attempt.skill_name == "Strength" else attempt.loss
    return Total(
        label, [*steps, *_talents(attempt), *_situation(attempt), loss_step(loss), other_step(attempt.modifier)]
    )


def _talents(attempt: Attempt) -> Iterator[Step]:
    if attempt.blind_courage:
        yield talent_step("Blind Courage", decided_by="blind-courage")
    if not (attempt.blind_courage and choice("blind-courage") == "replaces"):
        yield rows("actions")[attempt.action].step("To hit")
    if attempt.street_fighting:
        yield talent_step("Street Fighting")
    if attempt.action == "Feint" and "Swashbuckler" in attempt.talents:
        yield talent_step("Swashbuckler", decided_by="feint")
    if attempt.name in ("Grab", "Body Slam") and "Wrestling" in attempt.talents:
        yield talent_step("Wrestling")
    if mastery := attempt.mastery_giving("hit"):
        yield mastery.step("Bonus", f"{mastery.name} mastery")


def _situation(attempt: Attempt) -> Iterator[Step]:
    taken = set(attempt.situation)
    called = "Called shot" in taken
    if called:
        taken.add("Aim")
        if choice("called-shot") == "penalty only":
            taken.discard("Helpless foe")
    if "Three to one" in taken:
        taken.discard("Two to one")
    if "Aim" in taken and not attempt.melee and "Sharpshooter" in attempt.talents:
        yield talent_step("Sharpshooter", decided_by="sharpshooter")
        if choice("sharpshooter") == "replaces":
            taken.remove("Aim")
    for row in rows("situations"):
        if row.name in taken:
            yield _situation_step(row, attempt)


def _situation_step(row: Row, attempt: Attempt) -> Step:
    if attempt.melee:
        return row.step("Melee")
    if row.name == "Stunned foe" and choice("stunned-bonus") == "melee only":
        return Step(row.name, Modifier(0), row.link, ruling_id("stunned-bonus"))
    rulings = {"Stunned foe": ruling_id("stunned-bonus"), "Called shot": ruling_id("called-shot")}
    return row.step("Ranged", ruling=rulings.get(row.name, ""))
