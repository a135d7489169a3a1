"""Parries and dodges: one defence, and those that the target of an attack can choose among."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.checks import Check
from calculators.tomhammer.common import choice, halving, loss_step, named, other_step, quality_step, rows, ruling_id
from calculators.tomhammer.fields import D100, GuardQualities, Loss, Score, Shift, Speed, Training
from calculators.tomhammer.to_hit import SPECIALIST, skill_steps
from tableside.kit import Fact, Forbidden, From, Pick, Row, Stands, Step, Total, Tray, When, percent

DefenceKind = Literal["Parry", "Dodge"]
DefenceModifier = Annotated[Shift, Tray("defence", tables=())]
DODGE = "Dodge"
"""A way to defend is this, or a row of the table of parries."""
MAIN_HAND = ("Parry Stance", "Lightning Parry", "Staff or polearm")
"""The parries that are made with the main weapon."""
_PARRYING = When("kind", "Parry")
_AS_CONDITIONS = {"Stunned foe": "Stunned", "Helpless foe": "Helpless", "Running foe": "Running"}
"""The attacker's situations that are also conditions of the defender."""


@dataclass(frozen=True)
class Defence:
    """One parry or dodge, with its roll or waiting for it.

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
    """

    kind: DefenceKind = "Parry"
    using: Annotated[str, Pick("tomhammer/parries"), _PARRYING] = "Parry Stance"
    skill: Annotated[Score, From("defender", "ws", _PARRYING), From("defender", "dodge", When("kind", "Dodge"))] = 40
    roll: D100 = None
    _: KW_ONLY
    against: Speed = None
    qualities: Annotated[
        GuardQualities,
        _PARRYING,
        From("defender", "melee_qualities", When("using", *MAIN_HAND)),
        From("defender", "off_hand_qualities", When("using", "Shield", "Off-hand weapon", "Parrying weapon")),
    ] = ()
    talents: Annotated[
        tuple[str, ...],
        Pick("tomhammer/talents", where={"Use": "parry"}),
        _PARRYING,
        When("using", "Off-hand weapon", "Parrying weapon"),
        From("defender", "talents"),
    ] = ()
    conditions: Annotated[
        tuple[str, ...],
        Pick("tomhammer/conditions", where={"Use": "defence"}),
        Fact("defender", "conditions"),
    ] = ()
    in_play: Annotated[
        tuple[str, ...], Pick("tomhammer/talents", where={"Use": ("any test", "WS test")}, hint="Bonus")
    ] = ()
    polearm_master: Annotated[bool, _PARRYING, Stands("tomhammer/situations", "Polearm master")] = False
    training: Annotated[Training, _PARRYING, When("using", *MAIN_HAND), From("defender", "training")] = "ordinary"
    modifier: DefenceModifier = 0
    loss: Annotated[
        Loss,
        Fact("defender", "dodge_loss", When("kind", "Dodge")),
        Fact("defender", "parry_loss", When("using", *MAIN_HAND)),
        Fact("defender", "off_hand_loss"),
    ] = 0

    @property
    def method(self) -> Row | None:
        return rows("parries")[self.using] if self.using and self.kind == "Parry" else None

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

    def refusal_against(self, attempt: Attempt) -> Forbidden | None:
        rule, decided_by = "tomhammer/defending#defending-against-shots", ruling_id("shots")
        if not attempt.melee and self.kind == "Parry":
            return Forbidden("A shot cannot be parried.", rule, decided_by)
        if not attempt.melee and choice("shots") == "no defence":
            return Forbidden("A shot cannot be dodged.", rule, decided_by)
        return self.refusal

    def target(self, label: str = "Target") -> Total:
        parry = self.kind == "Parry"
        name, rule = ("WS", "parrying") if parry else ("Dodge Blow", "dodging")
        conditions = [rows("conditions")[name] for name in self.conditions]
        steps = [
            Step(name, self.skill, f"tomhammer/defending#{rule}"),
            *(self._method_steps() if parry else ()),
            *skill_steps(self.talents + self.in_play, self.qualities, uses_ws=parry),
            *(row.step(self.kind) for row in conditions if row[self.kind] != "no"),
            quality_step(self.against) if self.against else None,
            rows("situations")["Polearm master"].step("Melee") if parry and self.polearm_master else None,
            loss_step(self.loss),
            other_step(self.modifier),
        ]
        return Total(label, steps)

    @property
    def untrained_step(self) -> Step | None:
        if self.training == "untrained specialist" and self.using in MAIN_HAND:
            return halving("Untrained: half skill", self.skill, SPECIALIST)
        return None

    def _method_steps(self) -> Iterator[Step]:
        row, defensive = self.method, "Defensive" in self.qualities
        is_ambidextrous = self.using == "Off-hand weapon" and "Ambidextrous" in self.talents
        if row and row["Untrained"] and not (is_ambidextrous or "SWG (Parrying)" in self.talents):
            label = f"{row.name}, untrained"
            yield halving(label, self.skill, row.link) if "half" in row["Untrained"] else row.step("Untrained", label)
        if self.untrained_step:
            yield self.untrained_step
        if row and row["Bonus"]:
            yield row.step("Bonus", ruling=ruling_id("parry-bonus") if defensive else "")
        elif defensive:
            yield quality_step("Defensive")

    @property
    def check(self) -> Check:
        return Check(self.target().value, self.roll, self.kind)

    @property
    def sentence(self) -> str:
        check, kind = self.check, self.kind.lower()
        if check.roll is None:
            return f"Roll {check.target} or under: {percent(check.chance)} to {kind}."
        if fumble := check.fumble:
            return f"{self.kind} fumbled: {fumble['Fumble'].lower()}. {fumble['Effect']}"
        return f"The {kind} {'succeeds' if check.passed else 'fails'}: {check}."


@dataclass(frozen=True, kw_only=True)
class Guard:
    """A defender's skills and state.

    Foe's defence:
        ws: Foe's WS
        dodge: Foe's Dodge Blow
        talents: Foe's talents
        qualities: Foe's weapon
        training: Foe's weapon group
        off_hand_qualities: Foe's off hand
        conditions: Foe's conditions
        in_play: Foe's talents in play
        outreached: Parrying a polearm master
        modifier: Other to defend
        dodge_loss: Dodge, from fumbles
        parry_loss: Parry, from fumbles
        off_hand_loss: Off-hand parry, from fumbles
    """

    ws: Annotated[Score, From("defender", "ws")] = 30
    dodge: Annotated[Score, From("defender", "dodge")] = 30
    talents: Annotated[
        tuple[str, ...],
        Pick("tomhammer/talents", where={"Use": ("parry", "attack")}),
        From("defender", "talents"),
        Tray(""),
    ] = ()
    qualities: Annotated[GuardQualities, From("defender", "melee_qualities"), Tray("defence")] = ()
    training: Annotated[Training, From("defender", "training")] = "ordinary"
    off_hand_qualities: Annotated[
        GuardQualities, From("defender", "off_hand_qualities"), Fact("defender", "second_qualities"), Tray("")
    ] = ()
    conditions: Annotated[
        tuple[str, ...],
        Pick("tomhammer/conditions", where={"Use": "defence"}),
        Fact("defender", "defending"),
        Tray("defence"),
    ] = ()
    in_play: Annotated[
        tuple[str, ...],
        Pick("tomhammer/talents", where={"Use": ("any test", "WS test")}, hint="Bonus"),
        Fact("defender", "in_play"),
        Tray(""),
    ] = ()
    outreached: Annotated[bool, Fact("attacker", "polearm_master", When("weapon", "Melee"))] = False
    modifier: DefenceModifier = 0
    dodge_loss: Annotated[Loss, Fact("defender", "dodge_loss")] = 0
    parry_loss: Annotated[Loss, Fact("defender", "parry_loss")] = 0
    off_hand_loss: Annotated[Loss, Fact("defender", "off_hand_loss")] = 0

    def against(self, attempt: Attempt, way: str) -> Defence:
        implied = [_AS_CONDITIONS[name] for name in attempt.situation if name in _AS_CONDITIONS]
        parry_loss = self.parry_loss if way in MAIN_HAND else self.off_hand_loss
        return Defence(
            kind="Dodge" if way == DODGE else "Parry",
            using=way,
            skill=self.dodge if way == DODGE else self.ws,
            against=next((row.name for row in named("qualities", attempt.qualities) if row["Use"] == "speed"), None),
            qualities=self.qualities if way in MAIN_HAND else self.off_hand_qualities,
            talents=self.talents + self.in_play,
            conditions=tuple(dict.fromkeys([*self.conditions, *implied])),
            polearm_master=self.outreached and way not in ("Shield", "Staff or polearm"),
            training=self.training,
            modifier=self.modifier,
            loss=self.dodge_loss if way == DODGE else parry_loss,
        )

    def best_first(self, ways: Iterable[str], attempt: Attempt) -> list[Defence]:
        """Those of these defences that are allowed against the attack."""
        defences = [self.against(attempt, way) for way in ways]
        allowed = [defence for defence in defences if not defence.refusal_against(attempt)]
        return sorted(allowed, key=lambda defence: defence.check.target, reverse=True)
