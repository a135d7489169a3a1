"""The number that an attack must roll."""

from collections.abc import Iterator

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.checks import Check, fails_from
from calculators.tomhammer.common import choice, halving, loss_step, named, other_step, rows, ruling_id, talent_step
from tableside.kit import Modifier, Step, Total

ATTACK_ROLL = "tomhammer/attacking#attack-roll"
SPECIALIST = "tomhammer/attacking#specialist-weapons"


def attack_check(attempt: Attempt, target: int, roll: int | None) -> Check:
    limits = [101]
    if "Unreliable" in attempt.qualities:
        limits.append(fails_from(rows("qualities")["Unreliable"], "Effect"))
    if "Damaged gun" in attempt.situation:
        limits.append(fails_from(rows("situations")["Damaged gun"], "Note"))
    return Check(target, roll, "Melee" if attempt.name == "Shield Bash" else attempt.weapon_row["Fumbles"], min(limits))


def fury_target(attempt: Attempt, target: int) -> int:
    return target if choice("fury-test") == "modified" else attempt.skill


def skill_steps(talents: tuple[str, ...], qualities: tuple[str, ...], *, uses_ws: bool) -> list[Step]:
    """The bonuses that count on any test, and on any test of WS: attack or parry."""
    uses = ("any test", "WS test") if uses_ws else ("any test",)
    helping = [row for row in named("talents", talents) if row["Use"] in uses]
    makes = [row for row in named("qualities", qualities) if row["Group"] == "Make" and uses_ws]
    # A weapon has one make. If two are ticked, the better counts, which is the later row.
    return [row.step("Bonus") for row in helping + makes[-1:]]


def attack_target(attempt: Attempt, label: str = "Target") -> Total:
    attempt.refuse_if_illegal()
    steps = [Step(attempt.skill_name, attempt.skill, ATTACK_ROLL)]
    if attempt.training == "untrained specialist" and attempt.helpless:
        steps.append(Step("Untrained: halved, then doubled", 0, SPECIALIST, ruling_id("helpless-hit")))
    elif attempt.training == "untrained specialist":
        steps.append(halving("Untrained: half skill", attempt.skill, SPECIALIST))
    steps += skill_steps(attempt.talents, attempt.qualities, uses_ws=attempt.skill_name == "WS")
    if attempt.wrong_hand and attempt.action != "Dirty Trick":
        steps.append(rows("parries")["Off-hand weapon"].step("Untrained", "Off hand", ruling=ruling_id("off-hand")))
    loss = attempt.strength_loss if attempt.skill_name == "Strength" else attempt.loss
    steps += [*_talents(attempt), *_situation(attempt)]
    return Total(label, [*steps, loss_step(loss), other_step(attempt.modifier)])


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
    if "Called shot" in taken:
        taken.add("Aim")
        if choice("called-shot") == "penalty only":
            taken.discard("Helpless foe")
    if "Three to one" in taken:
        taken.discard("Two to one")
    if "Aim" in taken and not attempt.melee and "Sharpshooter" in attempt.talents:
        yield talent_step("Sharpshooter", decided_by="sharpshooter")
        if choice("sharpshooter") == "replaces":
            taken.remove("Aim")
    rulings = {"Stunned foe": ruling_id("stunned-bonus"), "Called shot": ruling_id("called-shot")}
    for row in named("situations", taken):
        if attempt.melee:
            yield row.step("Melee")
        elif row.name == "Stunned foe" and choice("stunned-bonus") == "melee only":
            yield Step(row.name, Modifier(0), row.link, rulings[row.name])
        else:
            yield row.step("Ranged", ruling=rulings.get(row.name, ""))
