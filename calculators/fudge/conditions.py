"""What hampers a fighter: conditions, a wound, distractions and Restrictions."""

from dataclasses import dataclass
from typing import Annotated

from calculators.fudge.checks import Check
from calculators.fudge.levels import FAIR, LADDER, Count, Die, Level
from calculators.fudge.names import DISTRACTIONS, RESTRICTIONS
from tableside.kit import Fact, From, Modifier, Next, Pick, Range, Result, Step, calculator, percent, table


@dataclass(frozen=True, kw_only=True)
class Hindrances:
    """What hampers a fighter

    Args:
        wound: Worst wound.
        distraction: Distraction Penalty.
    """

    conditions: Annotated[
        tuple[str, ...], Pick("fudge/conditions", hint="All actions"), Fact("attacker", "conditions")
    ] = ()
    wound: Annotated[
        str | None, Pick("fudge/wounds", where={"Can act": "yes"}, hint="Penalty"), Fact("attacker", "wound")
    ] = None
    distraction: Annotated[Count, Fact("attacker", "distraction")] = 0
    restrictions: Annotated[Count, Fact("attacker", "restrictions")] = 0

    def steps(self) -> list[Step]:
        steps = [
            table("fudge/conditions")[name].step("All actions", ruling="fudge/conditions") for name in self.conditions
        ]
        if self.wound:
            steps.append(table("fudge/wounds")[self.wound].step("Penalty", ruling="fudge/damage"))
        if self.distraction:
            steps.append(Step("Distraction Penalty", Modifier(-self.distraction), DISTRACTIONS))
        if self.restrictions:
            steps.append(Step("Restrictions", Modifier(-self.restrictions), RESTRICTIONS))
        return steps


@calculator
def distraction(
    will: Annotated[Level, From("character", "will")] = FAIR,
    new: Annotated[int, Range(1, 99)] = 1,
    penalty: Count = 0,
    roll: Die = None,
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
