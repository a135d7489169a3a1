"""TomHammer's tables, rulings and the kinds of field that several forms share."""

import re
from typing import Annotated, Literal

from tableside.kit import From, Modifier, Pick, Range, Roll, Row, Step, Table, Tray, When, ruling, table

MELEE = When("weapon", "Melee", "Unarmed", "Natural")
RANGED = When("weapon", "Missile", "Firearm", "Thrown", "Whip", "Bola", "Net")
UNARMED = When("weapon", "Unarmed")

Score = Annotated[int, Range(0, 200)]
Small = Annotated[int, Range(0, 30)]
Count = Annotated[int, Range(1, 10)]
Shift = Annotated[int, Range(-200, 200)]
WeaponDamage = Annotated[int, Range(-10, 30)]
D100 = Annotated[int | None, Roll("d100")]
Training = Literal["ordinary", "trained specialist", "untrained specialist"]

Weapon = Annotated[str, Pick("tomhammer/weapons")]
Talents = Annotated[
    tuple[str, ...],
    Pick("tomhammer/talents", where={"Use": ("attack", "parry", "round", "other")}),
]
Qualities = Annotated[tuple[str, ...], Pick("tomhammer/qualities")]
Mastery = Annotated[str | None, Pick("tomhammer/masteries")]
MeleeMastery = Annotated[str | None, Pick("tomhammer/masteries", where={"Skill": "WS"})]
GuardQualities = Annotated[tuple[str, ...], Pick("tomhammer/qualities", where={"Use": ("parry", "both")})]
OffHand = Annotated[str | None, Pick("tomhammer/parries", where={"Source": "free"})]

AttackSkill = Annotated[Score, From("attacker", "ws", MELEE), From("attacker", "bs", RANGED)]
AttackAction = Annotated[str, Pick("tomhammer/actions", where={"Kind": ("attack", "trick")})]
AttackMove = Annotated[str, Pick("tomhammer/unarmed"), UNARMED]
CommonSituations = Annotated[tuple[str, ...], Pick("tomhammer/situations", where={"Use": "common"})]
RareSituations = Annotated[tuple[str, ...], Pick("tomhammer/situations", where={"Use": "rare"})]
InPlay = Annotated[tuple[str, ...], Pick("tomhammer/talents", where={"Use": ("any test", "WS test", "declared")})]
AttackModifier = Annotated[Shift, Tray("attack")]
AttackerSB = Annotated[Small, From("attacker", "sb")]
AttackDamage = Annotated[
    WeaponDamage,
    When("weapon", "Melee", "Natural", "Missile", "Firearm", "Thrown", "Bola", "Net"),
    From("attacker", "melee_damage", MELEE),
    From("attacker", "ranged_damage", RANGED),
]
AttackQualities = Annotated[
    Qualities,
    From("attacker", "melee_qualities", When("weapon", "Melee", "Natural")),
    From("attacker", "ranged_qualities", RANGED),
]
AttackMastery = Annotated[Mastery, From("attacker", "mastery", MELEE), From("attacker", "ranged_mastery", RANGED)]
TargetTB = Annotated[Small, From("defender", "tb")]
TargetAP = Annotated[Small, From("defender", "ap")]
HeadAP = Annotated[Small | None, From("defender", "head_ap")]
ArmAP = Annotated[Small | None, From("defender", "arm_ap")]
LegAP = Annotated[Small | None, From("defender", "leg_ap")]


def rows(name: str) -> Table:
    return table(f"tomhammer/{name}")


def ruled(name: str) -> str:
    return f"tomhammer/{name}"


def choice(name: str) -> str:
    return ruling(ruled(name)).choice


def key_number(name: str) -> int:
    return rows("numbers")[name].number("Value")


def talent_step(name: str, column: str = "Bonus", because: str = "") -> Step:
    return rows("talents")[name].step(column, ruling=because and ruled(because))


def quality_step(name: str) -> Step:
    return rows("qualities")[name].step("Bonus")


def other_step(amount: int) -> Step:
    return Step("Other modifiers", Modifier(amount))


def half(amount: int) -> int:
    return (amount + (choice("halves") == "up")) // 2


def halving(label: str, amount: int, rule: str) -> Step:
    """The step that takes `amount` to its half. Only an odd amount needs the ruling."""
    return Step(label, Modifier(half(amount) - amount), rule, ruled("halves") if amount % 2 else "")


def fails_from(row: Row, column: str) -> int:
    """The low end of the range in a cell such as `Misfires on 91-00`, or 101 when it has none."""
    found = re.search(r"(\d+)-00", row[column])
    return int(found[1]) if found else 101


def shown(roll: int) -> str:
    return f"{roll % 100:02}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
