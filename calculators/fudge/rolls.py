"""Degree arithmetic: one roll against a difficulty, and two against each other."""

from typing import Annotated

from calculators.fudge.checks import CHECKS, CRITICALS, RELATIVE, Check, Opposed, chart, is_critical, outcomes
from calculators.fudge.levels import FAIR, LADDER, Bonus, Die, Level
from tableside.kit import Modifier, Result, Step, Total, Tray, calculator, percent

OPPOSED = "fudge/rolls#opposed-rolls"
WINS, TIE, LOSES = "Attacker wins", "Tie", "Defender wins"


@calculator
def degree(trait: Level = FAIR, difficulty: Level = FAIR, modifier: Bonus = 0, roll: Die = None) -> Result:
    """Check

    Args:
        trait: Trait or skill.
        roll: Roll (4dF).

    Returns:
        rolled: Rolled Degree.
        margin: Relative Degree.
        success: Succeeds.
        chance: Chance before the roll.
    """
    steps = [LADDER.step("Trait", trait, CHECKS), Step("Modifier", Modifier(modifier))]
    check = Check("Level" if roll is None else "Rolled Degree", steps, roll)
    chance = Check("Level", steps, None).chance(difficulty)
    needed = LADDER.word(difficulty)
    if roll is None:
        levels = outcomes(lambda die: LADDER.word(check.level + die), None)
        return Result(
            {"rolled": None, "margin": None, "success": None, "chance": chance},
            [check.total, LADDER.step("Difficulty", difficulty, CHECKS)],
            f"{percent(chance)} to roll {needed} or better",
            chart(levels, *(word for word in levels if LADDER.value(word) >= difficulty)),
        )
    margin = Total(
        "Relative Degree",
        [Step("Rolled Degree", check.level + roll, RELATIVE), Step(f"Less {needed}", Modifier(-difficulty), RELATIVE)],
    )
    gap = margin.value
    critical = is_critical(roll, gap, succeeds=gap >= 0)
    return Result(
        {"rolled": check.word, "margin": gap, "success": gap >= 0, "chance": chance, "critical": critical},
        [check.total, margin],
        f"{check.word}: {_verdict(gap, critical)}",
        rulings=[CRITICALS] if critical else [],
        said=("rolled", "margin", "success"),
    )


def _verdict(margin: int, critical: bool) -> str:
    if margin > 0:
        verdict = f"succeeds by {margin}"
    elif margin == 0:
        verdict = "just succeeds"
    else:
        verdict = f"fails by {-margin}"
    return f"{verdict}, a critical" if critical else verdict


@calculator
def opposed(
    attacker: Level = FAIR,
    defender: Level = FAIR,
    attacker_roll: Die = None,
    defender_roll: Die = None,
    *,
    attacker_modifier: Annotated[Bonus, Tray("attack")] = 0,
    defender_modifier: Annotated[Bonus, Tray("defence")] = 0,
) -> Result:
    """Opposed roll

    Args:
        attacker_roll: Attacker's 4dF.
        defender_roll: Defender's 4dF.
        attacker_modifier: Attacker's modifier.
        defender_modifier: Defender's modifier.

    Returns:
        margin: Relative Degree.
        win: Attacker wins.
        tie: Tie.
        lose: Defender wins.
    """
    rolls = Opposed(
        _side("Attacker", attacker, attacker_modifier, attacker_roll),
        _side("Defender", defender, defender_modifier, defender_roll),
    )
    win, lose = rolls.degrees.at_least(1), 1 - rolls.degrees.at_least(0)
    tie, margin = 1 - win - lose, rolls.degree
    if margin is None:
        answer = f"Attacker wins {percent(win)}, ties {percent(tie)}, loses {percent(lose)}"
    elif margin == 0:
        answer = f"{TIE}: {rolls.words}"
    else:
        answer = f"{WINS if margin > 0 else LOSES} by {abs(margin)}: {rolls.words}"
    odds = [] if 1 in (win, tie, lose) else chart({WINS: win, TIE: tie, LOSES: lose}, WINS)
    values = {"win": win, "tie": tie, "lose": lose, "margin": margin}
    return Result(values, rolls.totals, answer, odds, said=tuple(values))


def _side(name: str, level: int, modifier: int, roll: int | None) -> Check:
    return Check(name, [LADDER.step(f"{name}'s trait", level, OPPOSED), Step("Modifier", Modifier(modifier))], roll)
