"""The kinds of field that several of TomHammer's forms share."""

from typing import Annotated, Literal

from tableside.kit import From, Pick, Range, Roll, When

MELEE = When("weapon", "Melee", "Unarmed", "Natural")
RANGED = When("weapon", "Missile", "Firearm", "Thrown", "Whip", "Bola", "Net")

Score = Annotated[int, Range(0, 200)]
Small = Annotated[int, Range(0, 30)]
Count = Annotated[int, Range(1, 10)]
Shift = Annotated[int, Range(-200, 200, step=5)]
Loss = Annotated[int, Range(-500, 0, step=10)]
WeaponDamage = Annotated[int, Range(-10, 30)]
D100 = Annotated[int | None, Roll("d100")]
D10 = Annotated[int | None, Roll("d10")]
Training = Literal["ordinary", "trained specialist", "untrained specialist"]

Weapon = Annotated[str, Pick("tomhammer/weapons")]
Talents = Annotated[tuple[str, ...], Pick("tomhammer/talents", where={"Use": ("attack", "parry", "round", "other")})]
Qualities = Annotated[tuple[str, ...], Pick("tomhammer/qualities")]
GuardQualities = Annotated[tuple[str, ...], Pick("tomhammer/qualities", where={"Use": ("parry", "both")})]
MeleeMastery = Annotated[str | None, Pick("tomhammer/masteries", where={"Skill": "WS"})]
OffHand = Annotated[str | None, Pick("tomhammer/parries", where={"Source": "free"})]
Action = Annotated[str, Pick("tomhammer/actions", where={"Kind": ("attack", "turn")})]
Speed = Annotated[str | None, Pick("tomhammer/qualities", where={"Use": "speed"}, hint="Bonus")]

HeadAP = Annotated[Small | None, From("defender", "head_ap")]
ArmAP = Annotated[Small | None, From("defender", "arm_ap")]
LegAP = Annotated[Small | None, From("defender", "leg_ap")]
