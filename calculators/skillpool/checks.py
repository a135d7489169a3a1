"""What every attack shares: the pool, the target's guard, and a typed roll against the difficulty."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from tableside.kit import Fact, From, Modifier, Play, Range, Roll, Step, Total, Tray, ruling, table

FULL = 100
Percent = Annotated[float, Range(0, FULL, step=10)]
Score = Annotated[int | None, Range(0)]
Rolled = Annotated[int | None, Roll()]
Damage = Annotated[int | None, Range(0), Roll()]
Guard = Literal["Alert", "Off-guard", "Surprised", "Prone", "Wrestling", "Off-guard and Surprised"]

DIFFICULTY = "skillpool/attacking#difficulty"
OFF_GUARD = "table:skillpool/conditions#off-guard"
SURPRISED = "table:skillpool/conditions#surprised"


class Check:
    """An attribute and a skill, pooled, and the modifiers to their roll. Unknown scores are None."""

    def __init__(self, kind: str, scores: Mapping[str, int | None], modifiers: Iterable[Step | None]) -> None:
        row = table("skillpool/pools")[kind]
        traits = [Step(trait, scores.get(trait), row.link) for trait in (row["Attribute"], row["Skill"])]
        self.kind, self.modifiers = kind, Total("Roll modifier", modifiers)
        self.pool = None if any(step.amount is None for step in traits) else Total("Pool", traits)
        self.named = Step("Pool", " + ".join(step.label for step in traits), row.link)
        pool = f"pool {self.pool.value}" if self.pool else str(self.named.amount)
        self.text = f"{pool} at {self.modifiers.value}" if self.modifiers.value else pool

    def result(self, rolled: int | None) -> Total | None:
        return None if rolled is None else Total("Result", [Step("Rolled", rolled), *self.modifiers.steps])

    def steps(self, rolled: int | None) -> list[Step | Total | None]:
        return [self.pool or self.named, self.result(rolled) or (self.modifiers if self.modifiers.steps else None)]


@dataclass(frozen=True)
class Defender:
    """The target

    Target:
        base: Base difficulty
        target_agility: Target's Agility
        guard: Target is
        alert_in_cover: Alert despite cover
        target_aiming: Target is aiming
        harder: Other difficulty
        reaction: Target's Reaction roll
    """

    base: Annotated[int | None, From("defender", "base")] = None
    target_agility: Annotated[Score, From("defender", "agility")] = None
    guard: Annotated[Guard, Fact("defender", "guard")] = "Alert"
    _: KW_ONLY
    alert_in_cover: bool = False
    target_aiming: Annotated[bool, Fact("defender", "aiming")] = False
    harder: Annotated[int, Tray("difficulty", tables=())] = 0
    reaction: Rolled = None

    @property
    def counts_as(self) -> str:
        """The target's guard, with Prone and Wrestling read as Off-guard or Surprised, as the ruling has it."""
        return ruling("skillpool/prone").choice.capitalize() if self.guard in ("Prone", "Wrestling") else self.guard

    @property
    def surprised(self) -> bool:
        return "Surprised" in self.counts_as

    def is_off_guard(self, in_cover: bool) -> bool:
        if "Off-guard" in self.counts_as:
            return True
        return in_cover and not self.alert_in_cover and ruling("skillpool/cover-guard").choice == "off-guard"

    def sees(self, attack: int | None) -> bool | None:
        """Whether the target sees the attack coming. None until the rolls say."""
        if not self.surprised:
            return True
        return None if self.reaction is None or attack is None else reacts(self.reaction, attack)

    def agility_step(self, attack: int | None, in_cover: bool) -> Step | None:
        """What the target's Agility adds to the difficulty, once that is known."""
        if self.is_off_guard(in_cover):
            return Step("Off-guard: no Agility", 0, OFF_GUARD, shown="0")
        if self.sees(attack) is False:
            return Step("Surprised, Reaction lost: no Agility", 0, SURPRISED, shown="0")
        if self.sees(attack) is None or self.target_agility is None:
            return None
        return Step("Target's Agility", self.target_agility, DIFFICULTY)


def other_step(amount: int) -> Step:
    return Step("Other", Modifier(amount))


def reacts(reaction: int, attack: int) -> bool:
    """Whether a Surprised fighter sees an attack coming."""
    return reaction > attack


def reaches(result: int, difficulty: int) -> bool:
    return result > difficulty or (result == difficulty and ruling("skillpool/tied-attack").choice == "hits")


def roll_to_hit(
    play: Play, check: Check, rolled: int | None, added: list[Step], target: Defender, in_cover: bool
) -> int | None:
    """The result of an attack that hits, or None for a miss. `added` is what range and the like add."""
    increase = Total("Added difficulty", [*added, other_step(target.harder)])
    result = None if rolled is None else rolled + check.modifiers.value
    agility = target.agility_step(result, in_cover)
    play.values.update(difficulty=increase, pool=check.pool, modifier=check.modifiers)
    play.values.update(needed=None, hit=None, total=result)
    play.said += play.values
    play.ask("rolled", "base")
    if not target.is_off_guard(in_cover):
        play.ask("target_agility", *(["reaction"] if target.surprised else []))
    applies = {
        "skillpool/prone": target.guard in ("Prone", "Wrestling"),
        "skillpool/cover-guard": in_cover and "Off-guard" not in target.counts_as,
        "skillpool/reaction-tie": target.sees(result) is False and target.reaction == result,
    }
    play.rulings += [name for name, is_used in applies.items() if is_used]

    if target.base is None or agility is None:
        unknown = Step("Target's Agility", "if Reaction wins" if target.surprised else "add it", DIFFICULTY)
        play.show(increase if increase.steps else None, agility or unknown, *check.steps(rolled))
        if any(value is not None for value in (target.base, rolled, target.target_agility)):
            wanted = ["the base difficulty"] if target.base is None else []
            if agility is None:
                rolls = "both the attack roll and the target's Reaction roll"
                wanted.append("the target's Agility" if target.target_agility is None else rolls)
            play.notes.append(f"For the full difficulty, enter {' and '.join(wanted)}.")
        is_harder = increase.value and check.kind.endswith("shot")
        play.stop(f"Roll {check.text}" + (f", difficulty {increase.value}" if is_harder else ""))
    needed = Total("Difficulty", [Step("Base difficulty", target.base, DIFFICULTY), agility, *increase.steps])
    play.values["needed"] = needed
    play.show(needed, *check.steps(rolled))
    result = play.need("rolled", result, f"Roll {check.text} against {needed.value}")
    play.values["hit"] = hit = reaches(result, needed.value)
    if result == needed.value:
        play.rulings.append("skillpool/tied-attack")
    play.say(f"{'Hit' if hit else 'Miss'}: {result} against {needed.value}")
    return result if hit else None


def hurt(play: Play, victim: str, damage: int | None, *, is_aiming: bool) -> int:
    damage = play.need("damage", damage)
    play.damage(victim, damage)
    if damage and is_aiming:
        play.notes.append("Whoever is hurt while aiming must pass a fortitude save to keep their aim.")
    return damage
