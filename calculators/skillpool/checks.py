"""What every attack shares: the pool, the target's guard, and a typed roll against the difficulty."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from tableside.kit import Effect, Fact, From, Modifier, Range, Roll, Step, Total, Tray, ruling, table

Score = Annotated[int | None, Range(0)]
Rolled = Annotated[int | None, Roll()]
Damage = Annotated[int | None, Range(0), Roll()]
Guard = Literal["Alert", "Off-guard", "Surprised", "Prone", "Wrestling", "Off-guard and Surprised"]

DIFFICULTY = "skillpool/attacking#difficulty"
OFF_GUARD = "table:skillpool/conditions#off-guard"
SURPRISED = "table:skillpool/conditions#surprised"


@dataclass(frozen=True)
class Check:
    """An attribute and a skill, pooled, and the modifiers to their roll. Unknown scores are None."""

    kind: str
    scores: Mapping[str, int | None]
    modifiers: Total

    @property
    def traits(self) -> tuple[str, str]:
        row = table("skillpool/pools")[self.kind]
        return row["Attribute"], row["Skill"]

    @property
    def pool(self) -> Total | None:
        link = table("skillpool/pools")[self.kind].link
        steps = [Step(trait, self.scores.get(trait), link) for trait in self.traits]
        return None if any(step.amount is None for step in steps) else Total("Pool", steps)

    @property
    def text(self) -> str:
        pool = f"pool {self.pool.value}" if self.pool else " + ".join(self.traits)
        return f"{pool} at {self.modifiers.value}" if self.modifiers.value else pool

    def result(self, rolled: int | None) -> Total | None:
        return None if rolled is None else Total("Result", [Step("Rolled", rolled), *self.modifiers.steps])

    def steps(self, rolled: int | None) -> list[Step | Total | None]:
        named = Step("Pool", " + ".join(self.traits), table("skillpool/pools")[self.kind].link)
        return [self.pool or named, self.result(rolled) or (self.modifiers if self.modifiers.steps else None)]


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

    def other_step(self) -> Step:
        return Step("Other", Modifier(self.harder))


def reacts(reaction: int, attack: int) -> bool:
    """Whether a Surprised fighter sees an attack coming."""
    return reaction > attack


def reaches(result: int, difficulty: int) -> bool:
    return result > difficulty or (result == difficulty and ruling("skillpool/tied-attack").choice == "hits")


@dataclass(frozen=True, kw_only=True)
class AttackRoll:
    """An attack against its difficulty. What cannot be decided from the inputs so far is None."""

    check: Check
    rolled: int | None
    increase: Total
    """What range, cover and the like add to the difficulty."""
    target: Defender
    in_cover: bool

    @property
    def result(self) -> int | None:
        return None if self.rolled is None else self.rolled + self.check.modifiers.value

    @property
    def off_guard(self) -> bool:
        if "Off-guard" in self.target.counts_as:
            return True
        hampered_by_cover = self.in_cover and not self.target.alert_in_cover
        return hampered_by_cover and ruling("skillpool/cover-guard").choice == "off-guard"

    @property
    def seen(self) -> bool | None:
        """Whether the target sees the attack coming."""
        if not self.target.surprised:
            return True
        if self.target.reaction is None or self.result is None:
            return None
        return reacts(self.target.reaction, self.result)

    @property
    def agility(self) -> Step | None:
        """What the target's Agility adds to the difficulty."""
        if self.off_guard:
            return Step("Off-guard: no Agility", 0, OFF_GUARD, shown="0")
        if self.seen is False:
            return Step("Surprised, Reaction lost: no Agility", 0, SURPRISED, shown="0")
        if self.seen is None or self.target.target_agility is None:
            return None
        return Step("Target's Agility", self.target.target_agility, DIFFICULTY)

    @property
    def needed(self) -> Total | None:
        if self.target.base is None or self.agility is None:
            return None
        base = Step("Base difficulty", self.target.base, DIFFICULTY)
        return Total("Difficulty", [base, self.agility, *self.increase.steps])

    @property
    def hit(self) -> bool | None:
        if self.needed is None or self.result is None:
            return None
        return reaches(self.result, self.needed.value)

    @property
    def rulings(self) -> list[str]:
        target = self.target
        applies = {
            "skillpool/prone": target.guard in ("Prone", "Wrestling"),
            "skillpool/cover-guard": self.in_cover and "Off-guard" not in target.counts_as,
            "skillpool/reaction-tie": self.seen is False and target.reaction == self.result,
            "skillpool/tied-attack": self.needed is not None and self.needed.value == self.result,
        }
        return [name for name, used in applies.items() if used]

    @property
    def asks(self) -> list[str]:
        asks = ["rolled", "base"]
        if not self.off_guard:
            asks.append("target_agility")
        if self.target.surprised and not self.off_guard:
            asks.append("reaction")
        return asks


def damage_effects(damage: int, target: Defender) -> list[Effect]:
    if not damage:
        return []
    if target.target_aiming:
        return [Effect.damage("defender", damage), Effect("defender", "owe_save")]
    return [Effect.damage("defender", damage)]
