from typing import Annotated

from tableside.kit import Modifier, Pick, Result, Roll, Step, Total, Tray, calculator, dice, percent, table

RULE = "house#attacking"


@calculator
def attack(
    skill: int = 3,
    defence: int = 12,
    situation: Annotated[tuple[str, ...], Pick("house/modifiers", hint="Attack")] = (),
    roll: Annotated[int | None, Roll("d20")] = None,
    *,
    other: Annotated[int, Tray("attack")] = 0,
) -> Result:
    """Attack

    Args:
        defence: Target's defence.
        roll: Your d20. Leave it blank for the odds.
        other: Other modifiers.
    """
    steps = [
        Step("Skill", skill, RULE),
        *(table("house/modifiers")[name].step("Attack") for name in situation),
        Step("Other modifiers", Modifier(other), RULE),
    ]
    if roll is None:
        bonus = Total("Bonus", steps)
        chance = (dice("d20") + bonus.value).at_least(defence)
        return Result({"chance": chance}, [bonus], f"{percent(chance)} to hit")
    total = Total("Total", [Step("Roll", roll, RULE), *steps])
    hit = total.value >= defence
    return Result({"hit": hit, "total": total}, [total], f"{'Hit' if hit else 'Miss'}: {total.value} against {defence}")
