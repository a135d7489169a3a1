"""Range and cover."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

from calculators.skillpool.actions import Spent, refuse_if_spent
from calculators.skillpool.checks import FULL, Check, Damage, Defender, Percent, Rolled, Score, go_on, hurt, roll_to_hit
from calculators.skillpool.fight.events import Events
from tableside.kit import (
    Fact,
    From,
    Modifier,
    Play,
    Range,
    Result,
    Row,
    Stands,
    Step,
    Total,
    Tray,
    calculator,
    played,
    refuse,
    ruling,
    table,
)

COVER = "skillpool/cover"
FULL_COVER = "skillpool/cover#full-cover"
HIT_TRAIT = "Hitting someone in full cover takes a special trait."
FIRE_TRAIT = "Shooting out of full cover takes a special trait."


@dataclass(frozen=True, kw_only=True)
class Shooter:
    """The shooter

    Shooter:
        agility: Agility
        perception: Perception
        shooting: Shooting
        aim_bonus: Weapon's aim bonus
        own_cover: Own cover %
        trait: Has the full-cover trait
        opportunity: Attack of opportunity
        other: Other attack modifier
        spent: Attacker has
    """

    agility: Annotated[Score, From("attacker", "agility")] = None
    perception: Annotated[Score, From("attacker", "perception")] = None
    shooting: Annotated[Score, From("attacker", "shooting")] = None
    aim_bonus: Annotated[int, From("attacker", "aim_bonus")] = 0
    own_cover: Annotated[Percent, Fact("attacker", "cover"), Stands(COVER, column="Own attack", read="Cover")] = 0
    trait: Literal["Yes", "No"] | None = None
    opportunity: Annotated[bool, Fact("attacker", "out_of_turn")] = False
    other: Annotated[int, Tray("attack", tables=())] = 0
    spent: Spent = None

    def check(self, aimed: bool) -> Check:
        modifiers = [
            Step("Aim bonus", Modifier(self.aim_bonus), "skillpool/shooting#aiming") if aimed else None,
            _cover(self.own_cover, "Own attack", "Own cover"),
            Step("Other", Modifier(self.other)),
        ]
        scores = {"Agility": self.agility, "Perception": self.perception, "Shooting": self.shooting}
        return Check("Aimed shot" if aimed else "Hip shot", scores, Total("Roll modifier", modifiers))


@calculator
@played
def shot(
    play: Play,
    target: Defender,
    shooter: Shooter,
    rolled: Rolled = None,
    metres: Annotated[float | None, Range(0, step=5), Fact("attacker", "metres")] = 0,
    aimed: Annotated[bool, Fact("attacker", "aiming")] = False,
    cover: Annotated[Percent, Fact("defender", "cover"), Stands(COVER, column="Difficulty to hit", read="Cover")] = 0,
    *,
    damage: Damage = None,
) -> None:
    """Shot

    Args:
        rolled: Attack roll
        metres: Metres
        aimed: Aimed
        cover: Target's cover %
        damage: Damage dealt
    Returns:
        difficulty: Added difficulty
        hit: Hit
    """
    refuse_if_spent(shooter.spent, shooter.opportunity)
    traits = [rule for rule, percent in ((HIT_TRAIT, cover), (FIRE_TRAIT, shooter.own_cover)) if percent == FULL]
    if traits and shooter.trait == "No":
        refuse(traits[0], FULL_COVER)
    play.do("attacker", Events.act, action="Attack of opportunity" if shooter.opportunity else "Shoot")
    play.ask("rolled", "aimed", "metres", "cover", *(["trait"] if traits else []))
    if metres is None:
        play.stop("Enter the distance in metres")
    play.do("attacker", Events.measure, metres=metres)
    is_in_doubt = bool(traits) and shooter.trait is None
    if is_in_doubt:
        play.say("Only with the special trait.")
        play.notes += traits

    check = shooter.check(aimed)
    added = [_range(check.kind, metres), _cover(cover, "Difficulty to hit", "Cover"), target.other_step()]
    result = roll_to_hit(play, check, rolled, Total("Added difficulty", added), target, cover_row(cover) is not None)
    if is_in_doubt:
        play.stop()
    if result is not None:
        go_on(play, f"{hurt(play, 'defender', damage, is_aiming=target.target_aiming)} damage")


@calculator
def cover(cover: Annotated[Percent, Stands(COVER, read="Cover")] = 0) -> Result:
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
        f"Difficulty to hit {values['difficulty']}, cover bonus {values['bonus']}, own shots {values['penalty']}",
        notes=[HIT_TRAIT, FIRE_TRAIT] if cover == FULL else [],
        rulings=["skillpool/cover-rows"] if values["bonus"] or values["penalty"] else [],
        said=tuple(values),
    )


def _range(kind: str, metres: float) -> Step:
    row = table("skillpool/range")[kind]
    length = row.decimal("For every (metres)")
    steps = metres / length
    whole = math.ceil(steps) if ruling("skillpool/range").choice == "up" else math.floor(steps)
    rounded = "" if whole == steps else "skillpool/range"
    return Step(f"{kind} at {metres:g} m", Modifier(whole * row.number("Difficulty")), row.link, rounded)


def cover_row(percent: float) -> Row | None:
    reached = [row for row in table(COVER) if row.decimal("Cover") <= percent]
    return max(reached, key=lambda row: row.decimal("Cover"), default=None)


def _cover(percent: float, column: str, label: str) -> Step:
    row = cover_row(percent)
    between = "" if percent == (row.decimal("Cover") if row else 0) else "skillpool/cover-between"
    if row is None:
        return Step(f"{label} {percent:g}%", Modifier(0), "table:skillpool/cover", between)
    return row.step(column, f"{label} {row.name}", between)
