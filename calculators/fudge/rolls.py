"""Single checks: against a difficulty, against each other, and of Will against distractions or in a whirlwind."""

from typing import Annotated

from calculators.fudge.abilities import Will
from calculators.fudge.checks import CHECKS, CRITICALS, RELATIVE, Check, Opposed, chart, is_critical, other_step, rolled
from calculators.fudge.levels import FAIR, LADDER, Bonus, Count, Die, Level, counted, key_number
from calculators.fudge.names import DISTRACTIONS, WHIRLWIND_RULE
from tableside.kit import Modifier, Next, Range, Result, Step, Total, Tray, calculator, percent, ruling

KEEPS_GOING = "Keeps going"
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
    chance = rolled(None).at_least(difficulty - check.level)
    needed = LADDER.word(difficulty)
    if roll is None:
        levels = rolled(None).chances(lambda die: LADDER.word(check.level + die))
        return Result(
            {"rolled": None, "margin": None, "success": None, "chance": chance},
            [check.total, LADDER.step("Difficulty", difficulty, CHECKS)],
            f"{percent(chance)} to roll {needed} or better",
            chart(levels, *(word for word in levels if LADDER.value(word) >= difficulty)),
        )
    less = Step(f"Less {needed}", Modifier(-difficulty), RELATIVE)
    margin = Total("Relative Degree", [Step("Rolled Degree", check.level + roll, RELATIVE), less])
    gap = margin.value
    critical = is_critical(roll, gap, succeeds=gap >= 0)
    verdict = f"{'succeeds' if gap > 0 else 'fails'} by {abs(gap)}" if gap else "just succeeds"
    return Result(
        {"rolled": check.word, "margin": gap, "success": gap >= 0, "chance": chance, "critical": critical},
        [check.total, margin],
        f"{check.word}: {verdict}" + (", a critical" if critical else ""),
        rulings=[CRITICALS] if critical else [],
        said=("rolled", "margin", "success"),
    )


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


@calculator
def distraction(
    will: Will = FAIR, new: Annotated[int, Range(1, 99)] = 1, penalty: Count = 0, roll: Die = None
) -> Result:
    """Distraction check

    Args:
        new: New distractions.
        penalty: Penalty so far.
        roll: Roll (4dF).

    Returns:
        penalty: Distraction Penalty.
        chance: Chance that it grows.
    """
    steps = [
        LADDER.step("Will", will, DISTRACTIONS),
        Step("New distractions", Modifier(-new), DISTRACTIONS, "fudge/distractions"),
    ]
    check = Check("Total, which must be 0 or more", steps, roll)
    if roll is None:
        chance = 1 - check.chance(0)
        answer = f"{percent(chance)} that the Distraction Penalty grows to {penalty + 1}"
        return Result({"penalty": None, "chance": chance}, [check.total], answer)
    if check.total.value < 0:
        penalty += 1
        answer = f"Distraction Penalty grows to {penalty}"
    else:
        answer = f"Distraction Penalty stays at {penalty}"
    again = Next(distraction, "Check new distractions", penalty=penalty)
    return Result({"penalty": penalty, "chance": None}, [check.total], answer, next=[again], said=("penalty",))


@calculator
def whirlwind(will: Will = FAIR, roll: Die = None, *, modifier: Bonus = 0) -> Result:
    """Keeping up a whirlwind

    Args:
        roll: Roll (4dF).

    Returns:
        stunned: Rounds Stunned.
        chance: Chance to keep going.
    """
    needed = key_number("Whirlwind difficulty")
    check = Check("Will check", [LADDER.step("Will", will, WHIRLWIND_RULE), other_step(modifier)], roll)
    steps: list[Step | Total] = [check.total, LADDER.step("Difficulty", needed, WHIRLWIND_RULE)]
    steps.append(Step("Attacks each round", ruling("fudge/whirlwind").choice, WHIRLWIND_RULE, "fudge/whirlwind"))
    rounds = rolled(roll).map(lambda die: max(0, needed - check.level - die))
    chances = rounds.chances(lambda count: f"Stunned for {counted(count, 'round')}" if count else KEEPS_GOING)
    if roll is None:
        chance = check.chance(needed)
        answer = f"{percent(chance)} to keep going"
        return Result({"stunned": None, "chance": chance}, steps, answer, chart(chances, KEEPS_GOING))
    onward = [] if rounds.low else [Next(whirlwind, "Next round")]
    return Result({"stunned": rounds.low, "chance": None}, steps, next(iter(chances)), next=onward, said=("stunned",))
