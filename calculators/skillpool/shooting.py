"""Range and cover."""

import math
from dataclasses import replace
from typing import Annotated, Literal

from calculators.skillpool.checks import Check, Guard, Score, Target, resolve
from tableside.kit import Forbidden, From, Modifier, Range, Result, Row, Step, Total, Tray, calculator, ruling, table

FULL = 100
Percent = Annotated[float, Range(0, FULL)]

FULL_COVER = "skillpool/cover#full-cover"
HIT_TRAIT = "Hitting someone in full cover takes a special trait."
FIRE_TRAIT = "Shooting out of full cover takes a special trait."


@calculator
def shot(
    metres: Annotated[float, Range(0)] = 0,
    aimed: bool = False,
    cover: Percent = 0,
    *,
    agility: Annotated[Score, From("attacker", "agility")] = None,
    perception: Annotated[Score, From("attacker", "perception")] = None,
    shooting: Annotated[Score, From("attacker", "shooting")] = None,
    aim_bonus: Annotated[int, From("attacker", "aim_bonus")] = 0,
    own_cover: Percent = 0,
    trait: Literal["Yes", "No"] | None = None,
    other: Annotated[int, Tray("attack")] = 0,
    target_agility: Annotated[Score, From("defender", "agility")] = None,
    guard: Guard = "Alert",
    base: int | None = None,
    harder: Annotated[int, Tray("difficulty")] = 0,
    rolled: int | None = None,
    reaction: int | None = None,
) -> Result:
    """Shot

    Args:
        metres: Metres
        aimed: Aimed
        cover: Target's cover %
    Shooter:
        agility: Agility
        perception: Perception
        shooting: Shooting
        aim_bonus: Weapon's aim bonus
        own_cover: Own cover %
        trait: Has the full-cover trait
        other: Other attack modifier
    Target:
        target_agility: Agility
        guard: Guard
        base: Base difficulty
        harder: Other difficulty
    Rolls:
        rolled: Attack roll. Before modifiers.
        reaction: Reaction roll. If the target is Surprised.
    Returns:
        difficulty: Added difficulty
        hit: Hit
    """
    traits = [rule for rule, percent in ((HIT_TRAIT, cover), (FIRE_TRAIT, own_cover)) if percent == FULL]
    if traits and trait == "No":
        raise Forbidden(traits[0], FULL_COVER)
    kind = "Aimed shot" if aimed else "Hip shot"
    increase = Total(
        "Added difficulty",
        [_range(kind, metres), _cover(cover, "Difficulty to hit", "Cover"), Step("Other", Modifier(harder))],
    )
    modifiers = [
        Step("Aim bonus", Modifier(aim_bonus), "skillpool/shooting#aiming") if aimed else None,
        _cover(own_cover, "Own attack", "Own cover"),
        Step("Other", Modifier(other)),
    ]
    scores = {"Agility": agility, "Perception": perception, "Shooting": shooting}
    check = Check(kind, scores, Total("Roll modifier", modifiers))
    target = Target(target_agility, guard, reaction, base, in_cover=_cover_row(cover) is not None)
    result = resolve(check, increase, target, rolled, f"Difficulty {increase.value:+d}, roll {check.text}")
    if traits and trait is None:
        return replace(result, answer=f"Only with the special trait. {result.answer}", notes=[*traits, *result.notes])
    return result


@calculator
def cover(cover: Percent = 0) -> Result:
    """Cover

    Args:
        cover: Cover %
    Returns:
        difficulty: Difficulty to hit
        bonus: Cover bonus
        penalty: Own attack
    """
    columns = {"difficulty": "Difficulty to hit", "bonus": "Cover bonus", "penalty": "Own attack"}
    steps = {name: _cover(cover, column, f"{column} at") for name, column in columns.items()}
    values = {name: step.amount for name, step in steps.items()}
    return Result(
        values,
        list(steps.values()),
        f"Difficulty {values['difficulty']}, bonus {values['bonus']}, own attack {values['penalty']}",
        notes=[HIT_TRAIT, FIRE_TRAIT] if cover == FULL else [],
        rulings=["skillpool/cover-rows"] if values["bonus"] or values["penalty"] else [],
    )


def _range(kind: str, metres: float) -> Step:
    row = table("skillpool/range")[kind]
    length = row.decimal("For every (metres)")
    steps = metres / length
    whole = math.ceil(steps) if ruling("skillpool/range").choice == "up" else math.floor(steps)
    rounded = "" if whole == steps else "skillpool/range"
    return Step(f"{kind} at {metres:g} m", Modifier(whole * row.number("Difficulty")), row.link, rounded)


def _cover_row(percent: float) -> Row | None:
    reached = [row for row in table("skillpool/cover") if row.decimal("Cover") <= percent]
    return max(reached, key=lambda row: row.decimal("Cover"), default=None)


def _cover(percent: float, column: str, label: str) -> Step:
    row = _cover_row(percent)
    between = "" if percent == (row.decimal("Cover") if row else 0) else "skillpool/cover-between"
    if row is None:
        return Step(f"{label} {percent:g}%", Modifier(0), "table:skillpool/cover", between)
    return row.step(column, f"{label} {row.name}", between)
