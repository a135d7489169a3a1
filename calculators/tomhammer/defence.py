"""Parries and dodges."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from calculators.tomhammer.common import (
    D100,
    GuardQualities,
    Score,
    Shift,
    halving,
    other_step,
    quality_step,
    rows,
    ruled,
    shown,
)
from calculators.tomhammer.fumbles import fumble_step
from calculators.tomhammer.to_hit import Check, skill_steps
from tableside.kit import Forbidden, From, Pick, Result, Row, Step, Total, Tray, When, calculator, percent

_PARRYING = When("kind", "Parry")
Against = Annotated[str | None, Pick("tomhammer/qualities", where={"Use": "speed"})]


@dataclass(frozen=True)
class Defence:
    kind: Literal["Parry", "Dodge"]
    skill: int
    using: str | None = None
    talents: tuple[str, ...] = ()
    qualities: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    against: str | None = None
    modifier: int = 0

    def target(self, label: str = "Target") -> Total:
        parry = self.kind == "Parry"
        name, rule = ("WS", "parrying") if parry else ("Dodge Blow", "dodging")
        steps = [
            Step(name, self.skill, f"tomhammer/defending#{rule}"),
            *(self._method() if parry else ()),
            *skill_steps(self.talents, self.qualities, parry),
            *self._conditions(),
            quality_step(self.against) if self.against else None,
            other_step(self.modifier),
        ]
        return Total(label, steps)

    def _method(self) -> Iterator[Step]:
        row = rows("parries")[self.using] if self.using else None
        defensive = "Defensive" in self.qualities
        if row and row["Untrained"] and not self._trained(row):
            label = f"{row.name}, untrained"
            yield halving(label, self.skill, row.link) if "half" in row["Untrained"] else row.step("Untrained", label)
        if row and row.name == "Staff or polearm" and not defensive:
            raise Forbidden("A staff, spear or halberd gives a free parry only if it is Defensive.", row.link)
        if row and row["Source"] != "free" and "Running" in self.conditions:
            raise Forbidden("A runner has only the off-hand parry.", rows("conditions")["Running"].link)
        if row and row["Bonus"]:
            yield row.step("Bonus", ruling=ruled("parry-bonus") if defensive else "")
        elif defensive:
            yield quality_step("Defensive")

    def _trained(self, row: Row) -> bool:
        return "SWG (Parrying)" in self.talents or (row.name == "Off-hand weapon" and "Ambidextrous" in self.talents)

    def _conditions(self) -> Iterator[Step]:
        for row in (rows("conditions")[name] for name in self.conditions):
            if row[self.kind] == "no":
                raise Forbidden(f"{row.name}: no {self.kind.lower()}.", row.link)
            yield row.step(self.kind)


@calculator
def defence(
    kind: Literal["Parry", "Dodge"] = "Parry",
    using: Annotated[str, Pick("tomhammer/parries"), _PARRYING] = "Parry Stance",
    skill: Annotated[Score, From("defender", "ws", _PARRYING), From("defender", "dodge", When("kind", "Dodge"))] = 40,
    roll: D100 = None,
    against: Against = None,
    qualities: Annotated[
        GuardQualities,
        _PARRYING,
        From("defender", "melee_qualities", When("using", "Parry Stance", "Lightning Parry", "Staff or polearm")),
        From("defender", "off_hand_qualities", When("using", "Shield", "Off-hand weapon", "Parrying weapon")),
    ] = (),
    talents: Annotated[
        tuple[str, ...],
        Pick("tomhammer/talents", where={"Use": "parry"}),
        _PARRYING,
        When("using", "Off-hand weapon", "Parrying weapon"),
        From("defender", "talents"),
    ] = (),
    *,
    conditions: Annotated[tuple[str, ...], Pick("tomhammer/conditions", where={"Use": "defence"})] = (),
    in_play: Annotated[tuple[str, ...], Pick("tomhammer/talents", where={"Use": ("any test", "WS test")})] = (),
    polearm_master: Annotated[bool, _PARRYING] = False,
    modifier: Annotated[Shift, Tray("defence")] = 0,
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
        modifier: Other modifiers

    Returns:
        chance: Success
        fumble_chance: Fumble
    """
    total = Defence(kind, skill, using, talents + in_play, qualities, conditions, against, modifier).target()
    if polearm_master:
        total = Total(total.label, [*total.steps, rows("situations")["Polearm master"].step("Melee")])
    check = Check(total.value, kind)
    values: dict[str, object] = dict.fromkeys(("success", "fumble", "chance", "fumble_chance"))
    values["target"] = check.target
    if roll is None:
        values |= {"chance": check.chance, "fumble_chance": check.fumble_chance}
        return Result(values, [total], f"Roll {check.target} or under: {percent(check.chance)} to {kind.lower()}.")
    fumble = check.fumble(roll)
    values |= {"success": check.passes(roll), "fumble": fumble is not None}
    if fumble:
        answer = f"Fumble: {fumble['Fumble'].lower()}. {fumble['Effect']}"
        return Result(
            values, [total, fumble_step(fumble)], answer, rulings=[ruled("dodge-fumbles")] * (kind == "Dodge")
        )
    outcome = "succeeds" if check.passes(roll) else "fails"
    return Result(values, [total], f"The {kind.lower()} {outcome}: {shown(roll)} against {check.target}.")
