"""Parries and dodges."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from calculators.tomhammer.common import enforce, halving, loss_step, other_step, quality_step, rows, ruling_id, shown
from calculators.tomhammer.fields import D100, DefenceModifier, GuardQualities, Loss, Score, Speed, Training
from calculators.tomhammer.fumbles import fumble_sentence, fumble_step
from calculators.tomhammer.to_hit import SPECIALIST, Check, skill_steps
from tableside.kit import Fact, Forbidden, From, Pick, Result, Row, Stands, Step, Total, When, calculator, percent

DefenceKind = Literal["Parry", "Dodge"]
MAIN_HAND = ("Parry Stance", "Lightning Parry", "Staff or polearm")
"""The parries that are made with the main weapon."""
_PARRYING = When("kind", "Parry")


@dataclass(frozen=True, kw_only=True)
class Defence:
    kind: DefenceKind
    skill: int
    using: str | None = None
    talents: tuple[str, ...] = ()
    qualities: tuple[str, ...] = ()
    untrained: bool = False
    """Whether the main weapon is a specialist one that the defender has no training for."""
    conditions: tuple[str, ...] = ()
    against: str | None = None
    """Fast or Slow, if the attacker's weapon is either."""
    outreached: bool = False
    """Whether it is a hand weapon against a master of polearms."""
    modifier: int = 0
    loss: int = 0
    """What the defender's fumbles take off the roll."""

    @property
    def method(self) -> Row | None:
        return rows("parries")[self.using] if self.using and self.kind == "Parry" else None

    @property
    def with_weapon(self) -> bool:
        return self.kind == "Parry" and self.using != "Shield"

    @property
    def refusal(self) -> Forbidden | None:
        for name in self.conditions:
            condition = rows("conditions")[name]
            if condition[self.kind] == "no":
                return Forbidden(f"{name}: no {self.kind.lower()}.", condition.link)
        method = self.method
        if method and method.name == "Staff or polearm" and "Defensive" not in self.qualities:
            return Forbidden("A staff, spear or halberd gives a free parry only if it is Defensive.", method.link)
        if method and method["Source"] != "free" and "Running" in self.conditions:
            return Forbidden("A runner has only the off-hand parry.", rows("conditions")["Running"].link)
        return None

    def target(self, label: str = "Target") -> Total:
        parry = self.kind == "Parry"
        name, rule = ("WS", "parrying") if parry else ("Dodge Blow", "dodging")
        conditions = [rows("conditions")[name] for name in self.conditions]
        steps = [
            Step(name, self.skill, f"tomhammer/defending#{rule}"),
            *(self._method_steps() if parry else ()),
            *skill_steps(self.talents, self.qualities, uses_ws=parry),
            *(row.step(self.kind) for row in conditions if row[self.kind] != "no"),
            quality_step(self.against) if self.against else None,
            rows("situations")["Polearm master"].step("Melee") if parry and self.outreached else None,
            loss_step(self.loss),
            other_step(self.modifier),
        ]
        return Total(label, steps)

    @property
    def untrained_step(self) -> Step | None:
        if self.untrained and self.using in MAIN_HAND:
            return halving("Untrained: half skill", self.skill, SPECIALIST)
        return None

    def _method_steps(self) -> Iterator[Step]:
        row, defensive = self.method, "Defensive" in self.qualities
        if row and row["Untrained"] and not self._trained(row):
            label = f"{row.name}, untrained"
            yield halving(label, self.skill, row.link) if "half" in row["Untrained"] else row.step("Untrained", label)
        if self.untrained_step:
            yield self.untrained_step
        if row and row["Bonus"]:
            yield row.step("Bonus", ruling=ruling_id("parry-bonus") if defensive else "")
        elif defensive:
            yield quality_step("Defensive")

    def _trained(self, row: Row) -> bool:
        return "SWG (Parrying)" in self.talents or (row.name == "Off-hand weapon" and "Ambidextrous" in self.talents)

    def rolled(self, roll: int | None, label: str = "") -> "DefenceRoll":
        target = self.target(label or f"{self.kind} target")
        return DefenceRoll(self, target, Check(target.value, self.kind), roll)


@dataclass(frozen=True)
class DefenceRoll:
    """A defence with its roll, or waiting for it."""

    defence: Defence
    target: Total
    check: Check
    roll: int | None

    @property
    def passed(self) -> bool | None:
        return None if self.roll is None else self.check.passes(self.roll)

    @property
    def fumble(self) -> Row | None:
        return None if self.roll is None else self.check.fumble(self.roll)

    @property
    def steps(self) -> list[Step | Total]:
        return [self.target, fumble_step(self.fumble)] if self.fumble else [self.target]

    @property
    def sentence(self) -> str:
        kind, target = self.defence.kind, self.check.target
        if self.roll is None:
            return f"Roll {target} or under: {percent(self.check.chance)} to {kind.lower()}."
        if self.fumble:
            return fumble_sentence(self.fumble, f"{kind} fumbled")
        return f"The {kind.lower()} {'succeeds' if self.passed else 'fails'}: {shown(self.roll)} against {target}."


@calculator
def defence(
    kind: DefenceKind = "Parry",
    using: Annotated[str, Pick("tomhammer/parries"), _PARRYING] = "Parry Stance",
    skill: Annotated[Score, From("defender", "ws", _PARRYING), From("defender", "dodge", When("kind", "Dodge"))] = 40,
    roll: D100 = None,
    *,
    against: Speed = None,
    qualities: Annotated[
        GuardQualities,
        _PARRYING,
        From("defender", "melee_qualities", When("using", *MAIN_HAND)),
        From("defender", "off_hand_qualities", When("using", "Shield", "Off-hand weapon", "Parrying weapon")),
    ] = (),
    talents: Annotated[
        tuple[str, ...],
        Pick("tomhammer/talents", where={"Use": "parry"}),
        _PARRYING,
        When("using", "Off-hand weapon", "Parrying weapon"),
        From("defender", "talents"),
    ] = (),
    conditions: Annotated[
        tuple[str, ...],
        Pick("tomhammer/conditions", where={"Use": "defence"}),
        Fact("defender", "conditions"),
    ] = (),
    in_play: Annotated[
        tuple[str, ...], Pick("tomhammer/talents", where={"Use": ("any test", "WS test")}, hint="Bonus")
    ] = (),
    polearm_master: Annotated[bool, _PARRYING, Stands("tomhammer/situations", "Polearm master")] = False,
    training: Annotated[Training, _PARRYING, When("using", *MAIN_HAND), From("defender", "training")] = "ordinary",
    modifier: DefenceModifier = 0,
    loss: Annotated[
        Loss,
        Fact("defender", "dodge_loss", When("kind", "Dodge")),
        Fact("defender", "parry_loss", When("using", *MAIN_HAND)),
        Fact("defender", "off_hand_loss"),
    ] = 0,
) -> Result:
    """Parry or dodge.

    Args:
        kind: Defence
        using: With
        skill: WS or Dodge Blow
        roll: Roll
        against: Attacker's weapon
        qualities: Your weapon
        talents: Training
        conditions: Conditions
        in_play: Talents in play now
        polearm_master: Hand weapon against a polearm master
        training: Weapon group
        modifier: Other modifiers
        loss: From fumbles

    Returns:
        chance: Success chance
        fumble_chance: Fumble chance
    """
    chosen = Defence(
        kind=kind,
        skill=skill,
        using=using,
        talents=talents + in_play,
        qualities=qualities,
        untrained=training == "untrained specialist",
        conditions=conditions,
        against=against,
        outreached=polearm_master,
        modifier=modifier,
        loss=loss,
    )
    enforce(chosen.refusal)
    rolled = chosen.rolled(roll, "Target")
    values = {
        "success": rolled.passed,
        "fumble": None if roll is None else rolled.fumble is not None,
        "chance": rolled.check.chance if roll is None else None,
        "fumble_chance": rolled.check.fumble_chance if roll is None else None,
        "target": rolled.check.target,
    }
    rulings = [ruling_id("dodge-fumbles")] if rolled.fumble and kind == "Dodge" else []
    return Result(values, rolled.steps, rolled.sentence, rulings=rulings)
