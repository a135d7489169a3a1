from typing import Annotated

from tableside.kit import Result, Step, Total, Tray, When, calculator


@calculator
def punch(
    skill: int = 10,
    landed: bool = True,
    *,
    other: Annotated[int, Tray("attack")] = 0,
    extra: Annotated[int, Tray("damage"), When("landed")] = 0,
) -> Result:
    """Punch"""
    total = Total("Attack", [Step("Skill", skill), Step("Other", other)])
    return Result({"attack": total.value, "damage": 3 + extra}, [total])
