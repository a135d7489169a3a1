"""Subduing, going to the ground, and entangling."""

from fractions import Fraction
from typing import Annotated

from calculators.fudge.aftermath import after_entangle
from calculators.fudge.checks import Check, Stat, outcomes, settled, share
from calculators.fudge.levels import FAIR, LADDER, Bonus, Count, Die, Level, MaybeLevel, key_number
from calculators.fudge.names import ESCAPING
from tableside.kit import From, Modifier, Next, Play, Range, Result, Step, Total, calculator, percent, played

SUBDUING, GROUND = "fudge/grappling#subduing", "fudge/grappling#going-to-the-ground"
TASK = "fudge/subduing"
SUBDUED, HELD, FREE = "Subdued", "Still held", "Breaks free"
ON_TOP, AGAIN, UNDER = "Attacker on top", "A tie: roll again", "Defender on top"


@calculator
def grapple(
    strength: Annotated[Level, From("defender", "strength")] = FAIR,
    degree: Count = 1,
    points: Annotated[int | None, Range(0, 99)] = None,
    gained: Bonus = 0,
    escape_roll: Die = None,
) -> Result:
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
    goal_steps = [
        Step("Base", key_number("Subdue goal"), SUBDUING),
        LADDER.step("Defender's Strength", strength, SUBDUING),
    ]
    goal, weakest = Total("Needed to subdue", goal_steps), key_number("Weakest grip")
    start = (
        Step("New grip", max(degree, weakest), SUBDUING, TASK) if points is None else Step("So far", points, SUBDUING)
    )
    grip = Total("Task points", [start, Step("Gained", Modifier(gained), SUBDUING)])
    if _grip_result(grip, goal) != HELD:
        return _describe_grip(grip, goal, degree)

    escape = Check("Escape check", [LADDER.step("Strength", strength, ESCAPING)], escape_roll)
    if escape_roll is None:
        # Each level by which the check beats the grip's Relative Degree takes one point off the grip.
        points_to_lose = grip.value - weakest + 1
        return _describe_grip(grip, goal, degree, escape=escape, chance=escape.chance(degree + points_to_lose))
    loosened = Step("Escape margin", Modifier(-max(0, escape.total.value - degree)), ESCAPING, TASK)
    return _describe_grip(Total(grip.label, [*grip.steps, loosened]), goal, degree, escape=escape)


def _grip_result(grip: Total, goal: Total) -> str:
    if grip.value < key_number("Weakest grip"):
        return FREE
    return SUBDUED if grip.value >= goal.value else HELD


def _describe_grip(
    grip: Total, goal: Total, degree: int, *, escape: Check | None = None, chance: Fraction | None = None
) -> Result:
    """`chance` is that of breaking free, while the escape check is still to roll."""
    result = _grip_result(grip, goal)
    answer, onward = f"{result}: {grip.value} of {goal.value} points", []
    if result == FREE:
        answer = f"{FREE}, then checks Agility or falls prone"
    elif result == SUBDUED:
        onward.append(Next(takedown, "Go to the ground", degree=degree))
    else:
        onward.append(Next(grapple, "Carry on", points=grip.value, gained=0))
    if chance is not None:
        answer += f". {percent(chance)} to break free"
    steps: list[Step | Total] = [goal]
    if escape:
        steps += [escape.total, LADDER.step("Difficulty", degree, ESCAPING, "fudge/degree-difficulty")]
    values = {"result": result, "points": grip, "goal": goal, "chance": chance}
    return Result(values, [*steps, grip], answer, next=onward, said=("result", "points", "goal"))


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

    def top(mine: int, theirs: int) -> str:
        if degree + mine == theirs:
            return AGAIN
        return ON_TOP if degree + mine > theirs else UNDER

    fresh, chances = outcomes(top, None, None), outcomes(top, attacker_roll, defender_roll)
    # A tie is rolled again until someone wins.
    chance_after_a_tie = share(fresh, ON_TOP) / share(fresh, ON_TOP, UNDER)
    chance = share(chances, ON_TOP) + share(chances, AGAIN) * chance_after_a_tie
    result = settled(chances)
    attacker = Check("Attacker", [Step("Grip's Relative Degree", degree, GROUND)], attacker_roll)
    return Result(
        {"result": result, "chance": chance},
        [attacker.total, None if defender_roll is None else LADDER.step("Defender", defender_roll, GROUND)],
        result or f"{percent(chance)} that the attacker lands on top",
        notes=["Everyone who falls makes a Health check, or is Stunned."],
        next=[Next(takedown, "Roll again")] if result == AGAIN else [],
        said=("result", "chance"),
    )


@calculator
@played
def entangle(
    play: Play,
    degree: Count = 1,
    agility: Annotated[Level, From("defender", "agility")] = FAIR,
    roll: Die = None,
    critical: bool = False,
    *,
    difficulty: MaybeLevel = None,
) -> None:
    """Entangle that hit

    Args:
        degree: Relative Degree.
        agility: Target's Agility.
        roll: Agility roll.
        critical: Critical hit.
        difficulty: Check's difficulty. None: the usual.

    Returns:
        chance: Chance of being Entangled.
    """
    after_entangle(play, degree, critical, Stat(agility, "roll", roll, difficulty))
