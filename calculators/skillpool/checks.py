"""What every attack shares: the pool, the target's guard, and a typed roll against the difficulty."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from tableside.kit import Range, Result, Step, Total, ruling, table

Score = Annotated[int | None, Range(0)]
Guard = Literal["Alert", "Off-guard", "Surprised", "Prone", "Wrestling"]

DIFFICULTY = "skillpool/attacking#difficulty"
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

    @property
    def steps(self) -> list[Step | Total | None]:
        named = Step("Pool", " + ".join(self.traits), table("skillpool/pools")[self.kind].link)
        return [self.pool or named, self.modifiers if self.modifiers.steps else None]

    def result(self, rolled: int | None) -> Total | None:
        if rolled is None:
            return None
        return Total("Result", [Step("Rolled", rolled), Step("Modifiers", self.modifiers.value)])


@dataclass(frozen=True)
class Target:
    agility: int | None
    guard: Guard
    reaction: int | None
    base: int | None
    in_cover: bool = False

    def agility_step(self, attack: int | None) -> Step | None:
        """What the target's Agility adds to the difficulty. None while a value that decides it is missing."""
        guard: str = self.guard
        decided = ""
        if guard in ("Prone", "Wrestling"):
            decided = "skillpool/prone"
            guard = ruling(decided).choice.capitalize()
        if guard != "Off-guard" and self.in_cover:
            decided = "skillpool/cover-guard"
            guard = "Off-guard" if ruling(decided).choice == "off-guard" else guard
        if guard == "Off-guard":
            return Step("Off-guard: no Agility", 0, "table:skillpool/conditions#off-guard", decided, "0")
        if guard == "Surprised":
            if self.reaction is None or attack is None:
                return None
            if self.reaction <= attack:
                tie = "skillpool/reaction-tie" if self.reaction == attack else decided
                return Step("Surprised, Reaction lost: no Agility", 0, SURPRISED, tie, "0")
        if self.agility is None:
            return None
        return Step("Target's Agility", self.agility, DIFFICULTY, decided)


def resolve(check: Check, increase: Total, target: Target, rolled: int | None, plan: str) -> Result:
    """The attack as far as its inputs go. `plan` is the answer until the whole difficulty is known."""
    result = check.result(rolled)
    agility = target.agility_step(result.value if result else None)
    needed, hit, notes, rulings = None, None, [], []
    answer = plan
    if target.base is not None and agility:
        base = Step("Base difficulty", target.base, DIFFICULTY)
        needed = Total("Full difficulty", [base, agility, Step(increase.label, increase.value)])
        answer = f"Roll {check.text} against {needed.value}"
    elif target.base is not None or rolled is not None or target.agility is not None:
        notes.append(_missing(target, agility))
    if needed and result:
        hit = result.value > needed.value
        if result.value == needed.value:
            rulings.append("skillpool/tied-attack")
            hit = ruling("skillpool/tied-attack").choice == "hits"
        answer = f"{'Hit' if hit else 'Miss'}: {result.value} against {needed.value}"
    values = {"difficulty": increase, "pool": check.pool, "modifier": check.modifiers, "needed": needed, "hit": hit}
    unknown = "if Reaction wins" if target.guard != "Alert" else "add it"
    guard = agility or Step("Target's Agility", unknown, DIFFICULTY)
    steps = [increase if increase.steps else None, needed or guard, *check.steps, result]
    return Result(values, steps, answer, notes=notes, rulings=rulings)


def _missing(target: Target, agility: Step | None) -> str:
    wanted = ["the base difficulty"] if target.base is None else []
    if agility is None and target.agility is None:
        wanted.append("the target's Agility")
    elif agility is None:
        wanted.append("both the attack roll and the target's Reaction roll")
    return f"For the full difficulty, enter {' and '.join(wanted)}."
