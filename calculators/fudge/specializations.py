"""Far, curved and hurled shots."""

from typing import Annotated

from calculators.fudge.levels import FAIR, LADDER, Level, MaybeLevel, number_in, row_for
from calculators.fudge.names import HURLING, LEARNING, UNAWARE
from calculators.fudge.shooting import missile
from tableside.kit import Forbidden, From, Modifier, Next, Range, Result, Row, Step, Total, calculator, refuse, table

BowSkill = Annotated[MaybeLevel, From("attacker", "missile_skill")]


@calculator
def far_shot(
    skill: Level = FAIR, base_range: Annotated[float, Range(0, step=10)] = 100, *, bow_skill: BowSkill = None
) -> Result:
    """Far shot

    Args:
        skill: Far shot skill.
        base_range: Bow's usual range. In any unit.
        bow_skill: Archery skill. It caps the specialization.

    Returns:
        range: Range.
    """
    row, cap = _capped("fudge/far-shot", skill, bow_skill)
    extra = row.number("Extra range")
    usual = Step("Usual range", base_range, "fudge/specializations#far-shot")
    reach = Total("Range", [usual, Step(f"{row.name}: {extra}% more", base_range * extra / 100, row.link)])
    return Result(
        {"range": reach, "extra": extra}, [cap, reach], f"Range {reach.exact} ({extra}% more)", said=("range", "extra")
    )


@calculator
def curved_shot(skill: Level = FAIR, far_enough: bool = True, *, bow_skill: BowSkill = None) -> Result:
    """Curved Shot

    Args:
        skill: Curved Shot skill.
        far_enough: At Medium range or more.
        bow_skill: Archery skill. It caps the specialization.

    Returns:
        degrees: Greatest bend (°).
    """
    rule = "fudge/specializations#curved-shot"
    if not far_enough:
        refuse("A Curved Shot needs Medium range or more.", rule)
    row, cap = _capped("fudge/curved-shot", skill, bow_skill)
    bend = row.number("Greatest bend (°)")
    steps = [cap, Step(row.name, f"{bend}°", row.link), Step("Target defends as", UNAWARE, rule, "fudge/curved-shot")]
    shot = Next(missile, "Take the shot", skill=LADDER.value(row.name), defence=UNAWARE)
    return Result({"degrees": bend}, steps, f"Bends up to {bend}°", next=[shot], said=("degrees",))


def _capped(name: str, skill: int, weapon: int | None) -> tuple[Row, Step | None]:
    """The row for a specialization's level, and the step that explains it when the weapon skill held it down."""
    if weapon is None or skill <= weapon:
        return row_for(name, skill), None
    return row_for(name, weapon), LADDER.step("Capped by archery skill", weapon, LEARNING)


@calculator
def hurl(
    strength: Annotated[Level, From("attacker", "strength")] = FAIR, metres: Annotated[float, Range(0)] = 3
) -> Result:
    """Hurling Strike

    Args:
        metres: Distance (m).

    Returns:
        attack: Attack modifier.
        damage: Damage modifier.
    """
    limits = [(row, number_in(row["Up to (m)"]) + strength) for row in table("fudge/hurling")]
    row = next((row for row, limit in limits if metres <= limit), None)
    if row is None:
        raise Forbidden(f"{LADDER.word(strength)} Strength hurls {limits[-1][1]} m at most.", HURLING, "fudge/hurling")
    attack, damage = Modifier(row.number("Attack")), Modifier(row.number("Damage"))
    return Result(
        {"band": row.name, "attack": attack, "damage": damage},
        [Step(f"{band.name} range", f"up to {limit} m", band.link) for band, limit in limits],
        f"{row.name} range: {attack} to hit, {damage} to damage",
        rulings=["fudge/hurling"],
        next=[Next(missile, "Roll the attack", hurled=row.name)],
        said=("band", "attack", "damage"),
    )
