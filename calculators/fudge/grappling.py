"""Subduing, and going to the ground."""

from typing import Annotated

from calculators.fudge.checks import Check, rolled, settled
from calculators.fudge.levels import FAIR, LADDER, Bonus, Count, Die, Strength, key_number
from calculators.fudge.names import ESCAPING
from tableside.kit import Modifier, Next, Play, Range, Result, Step, Total, calculator, percent, played

SUBDUING, GROUND = "fudge/grappling#subduing", "fudge/grappling#going-to-the-ground"
TASK = "fudge/subduing"
ON_TOP, AGAIN, UNDER = "Attacker on top", "A tie: roll again", "Defender on top"


@calculator
@played
def grapple(
    play: Play,
    strength: Strength = FAIR,
    degree: Count = 1,
    points: Annotated[int | None, Range(0, 99)] = None,
    gained: Bonus = 0,
    escape_roll: Die = None,
) -> None:
    """Subduing and escaping

    Args:
        strength: Defender's Strength.
        degree: Grip's Relative Degree.
        points: Task points so far. Blank for a new grip.
        gained: Points gained now. By all the grapplers.
        escape_roll: Escape roll. If the defender waits.

    Returns:
        points: Task points.
        goal: Needed to subdue.
        chance: Chance to break free.
    """
    base, weakest = Step("Base", key_number("Subdue goal"), SUBDUING), key_number("Weakest grip")
    goal = Total("Needed to subdue", [base, LADDER.step("Defender's Strength", strength, SUBDUING)])
    new = Step("New grip", max(degree, weakest), SUBDUING, TASK)
    steps = [new if points is None else Step("So far", points, SUBDUING), Step("Gained", Modifier(gained), SUBDUING)]
    held, chance = Total("", steps).value, None
    play.show(goal)
    if weakest <= held < goal.value:
        escape = Check("Escape check", [LADDER.step("Strength", strength, ESCAPING)], escape_roll)
        play.show(escape.total, LADDER.step("Difficulty", degree, ESCAPING, "fudge/degree-difficulty"))
        # Each level by which the check beats the grip's Relative Degree takes one point off the grip.
        if escape_roll is None:
            chance = escape.chance(degree + held - weakest + 1)
        else:
            steps.append(Step("Escape margin", Modifier(-max(0, escape.total.value - degree)), ESCAPING, TASK))

    grip = Total("Task points", steps)
    play.show(grip)
    if grip.value < weakest:
        result = "Breaks free"
        play.say(f"{result}, then checks Agility or falls prone")
    else:
        result, onward = "Subdued", Next(takedown, "Go to the ground", degree=degree)
        if grip.value < goal.value:
            result, onward = "Still held", Next(grapple, "Carry on", points=grip.value, gained=0)
        play.say(f"{result}: {grip.value} of {goal.value} points")
        play.next.append(onward)
    if chance is not None:
        play.say(f"{percent(chance)} to break free")
    play.values = {"result": result, "points": grip, "goal": goal, "chance": chance}
    play.said = ["result", "points", "goal"]


@calculator
def takedown(degree: Count = 1, attacker_roll: Die = None, defender_roll: Die = None) -> Result:
    """Who lands on top

    Args:
        degree: Grip's Relative Degree.
        attacker_roll: Attacker's 4dF.
        defender_roll: Defender's 4dF.

    Returns:
        chance: Attacker on top. With ties rolled again.
    """
    attacker = Check("Attacker", [Step("Grip's Relative Degree", degree, GROUND)], attacker_roll)
    leads, fresh = rolled(attacker_roll) + degree - rolled(defender_roll), rolled(None) + degree - rolled(None)
    # A tie is rolled again until someone wins.
    chance = leads.at_least(1) + leads.chance(lambda lead: lead == 0) * fresh.reroll(lambda lead: lead == 0).at_least(1)
    result = settled(leads.chances(lambda lead: AGAIN if lead == 0 else ON_TOP if lead > 0 else UNDER))
    return Result(
        {"result": result, "chance": chance},
        [attacker.total, None if defender_roll is None else LADDER.step("Defender", defender_roll, GROUND)],
        result or f"{percent(chance)} that the attacker lands on top",
        notes=["Everyone who falls makes a Health check, or is Stunned."],
        next=[Next(takedown, "Roll again")] if result == AGAIN else [],
        said=("result", "chance"),
    )
