from typing import Literal

from tableside.kit import Result, Step, Total, calculator, table


@calculator
def block(skill: int = 10, shield: Literal["Buckler", "Tower"] = "Buckler") -> Result:
    """Block"""
    total = Total("Block", [Step("Skill", skill), table("house/shields")[shield].step("Bonus")])
    return Result({"block": total.value}, [total])


@calculator
def count(up_to: int = 3) -> Result:
    """Count

    It never ends for a negative number, and imports what Pyodide's start does not.
    """
    import statistics
    from datetime import datetime

    counted = [0]
    while counted[-1] != up_to:
        counted = [*counted[-9:], counted[-1] + 1]
    return Result({"middle": statistics.median_low(counted), "year": datetime.strptime("1066", "%Y").year})
