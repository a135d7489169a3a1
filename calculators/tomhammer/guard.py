"""What the target of an attack can parry or dodge it with."""

from dataclasses import dataclass
from typing import Annotated

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import choice, ruling_id
from calculators.tomhammer.defence import MAIN_HAND, Defence, DefenceKind
from calculators.tomhammer.fields import DefenceModifier, GuardQualities, Loss, Score, Training
from tableside.kit import Fact, Forbidden, From, Pick, Tray, When

_AS_CONDITIONS = {"Stunned foe": "Stunned", "Helpless foe": "Helpless", "Running foe": "Running"}
"""The attacker's situations that are also conditions of the defender."""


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

    def parry_against(self, using: str, attempt: Attempt) -> Defence:
        return self._defence("Parry", using, attempt)

    def dodge_against(self, attempt: Attempt) -> Defence:
        return self._defence("Dodge", None, attempt)

    def _defence(self, kind: DefenceKind, using: str | None, attempt: Attempt) -> Defence:
        implied = [_AS_CONDITIONS[name] for name in attempt.situation if name in _AS_CONDITIONS]
        parry_loss = self.parry_loss if using in MAIN_HAND else self.off_hand_loss
        return Defence(
            kind=kind,
            skill=self.ws if kind == "Parry" else self.dodge,
            using=using,
            talents=self.talents + self.in_play,
            qualities=self.qualities if using in MAIN_HAND else self.off_hand_qualities,
            untrained=self.training == "untrained specialist",
            conditions=tuple(dict.fromkeys([*self.conditions, *implied])),
            against=attempt.speed,
            outreached=self.outreached and using not in ("Shield", "Staff or polearm"),
            modifier=self.modifier,
            loss=parry_loss if kind == "Parry" else self.dodge_loss,
        )


def refusal_against(defence: Defence, attempt: Attempt) -> Forbidden | None:
    """Why this defence cannot meet this attack, if it cannot."""
    rule, decided_by = "tomhammer/defending#defending-against-shots", ruling_id("shots")
    if not attempt.melee and defence.kind == "Parry":
        return Forbidden("A shot cannot be parried.", rule, decided_by)
    if not attempt.melee and choice("shots") == "no defence":
        return Forbidden("A shot cannot be dodged.", rule, decided_by)
    return defence.refusal
