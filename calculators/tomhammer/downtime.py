"""Units of time, and qualifying for a mastery."""

from typing import Annotated, Literal

from calculators.tomhammer.common import key_number, rows, ruling_id
from calculators.tomhammer.fields import Score
from tableside.kit import From, Pick, Range, Result, Step, Tray, When, calculator

_WEAPON = When("kind", "Melee", "Ballistic")
_DODGE = When("kind", "Dodge")


@calculator
def time(
    amount: Annotated[float, Range(0, 100_000)] = 5,
    unit: Literal["seconds", "minutes", "combat rounds", "narrative rounds", "turns"] = "minutes",
) -> Result:
    """Convert time."""
    units = rows("time")
    given = units.get(unit.removesuffix("s"))
    seconds = amount * (given.number("Seconds") if given else {"seconds": 1, "minutes": 60}[unit])
    values: dict[str, float] = {}
    for row in units:
        if given:
            count = amount * given.number("Combat rounds") / row.number("Combat rounds")
        else:
            count = seconds / row.number("Seconds")
        values[f"{row.name.lower().replace(' ', '_')}s"] = round(count, 2)
    values["seconds"] = round(seconds, 2)
    counts = {name.replace("_", " "): count for name, count in values.items()}
    others = [
        f"{count:.10g} {name.removesuffix('s') if count == 1 else name}"
        for name, count in counts.items()
        if name != unit
    ]
    return Result(values, answer=f"{', '.join(others)}.", rulings=[ruling_id("time")])


@calculator
def mastery(
    kind: Annotated[str, Pick("tomhammer/requirements")] = "Melee",
    score: Annotated[
        Score, From("fighter", "ws", When("kind", "Melee")), From("fighter", "bs", When("kind", "Ballistic"))
    ] = 0,
    talents: Annotated[tuple[str, ...], Pick("tomhammer/talents", column="Code"), _WEAPON, Tray("")] = (),
    levels: Annotated[int, Range(0, 10), _DODGE] = 0,
    heavy_armour: Annotated[bool, _DODGE] = False,
) -> Result:
    """Qualify for a mastery.

    Args:
        kind: Mastery
        score: WS, BS or Agility advance
        talents: Talents
        levels: Levels of Dodge Blow
        heavy_armour: Armour heavier than leather

    Returns:
        missing: Missing
    """
    row = rows("requirements")[kind]
    needs = {f"{row['Score']} {row['At least']}": score >= row.number("At least")}
    for code in filter(None, row["Talents"].split(", ")):
        needs[rows("talents").where("Code", code)[0].name] = code in talents
    if kind == "Dodge":
        needs[f"{key_number('Dodge Blow levels')} levels of Dodge Blow"] = levels >= key_number("Dodge Blow levels")
        needs["Leather armour at most"] = not heavy_armour
    missing = [need for need, met in needs.items() if not met]
    steps = [Step(need, "yes" if met else "no", row.link) for need, met in needs.items()]
    answer = f"Not yet: {len(missing)} of {len(needs)} requirements missing." if missing else "Qualifies."
    notes = ["You also need a master of the style to train you."] if kind == "Melee" else []
    return Result({"eligible": not missing, "missing": missing}, steps, answer, notes=notes)
