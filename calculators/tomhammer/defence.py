"""The calculator for one parry or dodge."""

from calculators.tomhammer.common import enforce, ruling_id
from calculators.tomhammer.guard import Defence
from tableside.kit import Result, calculator


@calculator
def defence(chosen: Defence) -> Result:
    """Parry or dodge.

    Returns:
        chance: Success chance
        fumble_chance: Fumble chance
    """
    enforce(chosen.refusal)
    check, is_rolled = chosen.check, chosen.roll is not None
    values = {
        "success": check.passed,
        "fumble": check.fumble is not None if is_rolled else None,
        "chance": None if is_rolled else check.chance,
        "fumble_chance": None if is_rolled else check.fumble_chance,
        "target": check.target,
    }
    rulings = [ruling_id("dodge-fumbles")] if check.fumble and chosen.kind == "Dodge" else []
    return Result(values, [chosen.target(), check.fumble_step], chosen.sentence, rulings=rulings)
