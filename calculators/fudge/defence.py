"""The defender's side of a melee or missile attack."""

from dataclasses import dataclass, replace
from typing import Annotated

from calculators.fudge.abilities import attacks_covered, base_defence
from calculators.fudge.checks import Check
from calculators.fudge.levels import LADDER, Bonus, Level, MaybeLevel, key_number, plural, situation
from tableside.kit import Forbidden, From, Modifier, Pick, Row, Step, When, ruling, table

BASE, DODGE, UNAWARE = "Base defence", "Dodge", "Unaware"
PARRY, HALF_PARRY = PARRIES = ("Parry", "Half-Parry")
PARRYING, DODGING = "fudge/defence#parrying", "fudge/defence#dodging"
POOR, LIMITS, LOST = "fudge/poor-defence", "fudge/defence-limits", "fudge/lost-bonuses"

Method = Annotated[str, Pick("fudge/defences")]
Agility = Annotated[Level, From("defender", "agility")]
ParrySkill = Annotated[Level, When("defence", *PARRIES), From("defender", "weapon_skill")]
ParryBonus = Annotated[Bonus, When("defence", *PARRIES), From("defender", "parry_bonus")]
DodgeSkill = Annotated[MaybeLevel, When("defence", DODGE), From("defender", "dodge_skill")]
Moves = Annotated[tuple[str, ...], Pick("fudge/modifiers", where={"Defender": "yes"}, hint="Defence")]


@dataclass(frozen=True)
class Defender:
    method: str
    agility: int
    parry_skill: int
    parry_bonus: int
    dodge_skill: int | None
    shield: str | None
    circumstances: tuple[str, ...]
    moves: tuple[str, ...]
    others: list[Step]
    missile: bool = False
    from_rear: bool = False
    feinted: bool = False
    open: bool = False
    """After making a Second Strike."""

    def check(self, roll: int | None) -> Check:
        self._refuse_what_is_illegal()
        level, modifiers = self._level(), [*self._circumstances(), *self._moves(), *self._shield(), *self.others]
        if self._rolled in PARRIES:
            modifiers.insert(0, Step("Weapon's parry bonus", Modifier(self.parry_bonus), PARRYING))
        if self.missile:
            counts = self._rolled in (BASE, UNAWARE) or ruling("fudge/missile-defence").choice == "every defence"
            step = situation("Against missiles").step("Defence", ruling="fudge/missile-defence")
            modifiers.insert(0, step if counts else _dropped(step))
        if self.feinted or self.open:
            modifiers = [_dropped(step, LOST) if _is_bonus(step) else step for step in modifiers]
        return Check("Defence", [*level, *modifiers], roll)

    @property
    def notes(self) -> list[str]:
        if self.method in (BASE, UNAWARE) or self.feinted:
            return []
        notes = [f"This {self.method.lower()} covers {plural(self._limit, 'attack')}."]
        if self._rolled == BASE:
            notes.append("If the dodger passes an Agility check, add its Rolled Degree to their defensive factors.")
        return notes

    @property
    def _rolled(self) -> str:
        """The method whose level is rolled, which is not always the one chosen."""
        softens = self.method == DODGE and ruling("fudge/dodge").choice == "lessens damage"
        return BASE if softens or (self.feinted and self.method != UNAWARE) else self.method

    @property
    def _limit(self) -> int:
        return attacks_covered(self.method, self.agility if self.method == DODGE else self.parry_skill)

    def _circumstance(self, name: str) -> Row:
        return table(f"fudge/{'missile' if self.missile else 'melee'}-defence")[name]

    def _refuse_what_is_illegal(self) -> None:
        if self.method in (BASE, UNAWARE):
            return
        rule, lowest = DODGING if self.method == DODGE else PARRYING, key_number("Lowest parry skill")
        if "Passive" in self.circumstances:
            raise Forbidden("A passive fighter neither parries nor dodges.", rule, POOR)
        if self.from_rear:
            raise Forbidden("A parry or dodge covers only the front and flanks.", rule, LIMITS)
        if self.open and self.method == HALF_PARRY:
            raise Forbidden("A Second Strike ends a Half-Parry, which leaves base defence.", "fudge/defence#half-parry")
        if self.method in PARRIES and self.parry_skill < lowest:
            raise Forbidden(f"Parrying needs {LADDER.word(lowest)} skill with the weapon.", rule)
        if not self._limit:
            raise Forbidden(f"This fighter's {self.method.lower()} covers no attacks.", rule, LIMITS)

    def _level(self) -> list[Step]:
        row, usual = table("fudge/defences")[self._rolled], base_defence(self.agility)
        if "Passive" in self.circumstances:
            return _poor(self._circumstance("Passive"), "Defence", usual)
        if self._rolled == UNAWARE:
            return _poor(row, "Level", usual)
        if self._rolled in PARRIES:
            return [LADDER.step("Weapon skill, parrying", self.parry_skill, PARRYING), row.step("Modifier")]
        if self._rolled == DODGE:
            level = self.agility if self.dodge_skill is None else self.dodge_skill
            return [LADDER.step("Dodging", level, DODGING, "fudge/dodge"), row.step("Modifier")]
        if self.method != BASE:
            usual.append(Step(self.method, "not counted", ruling=LOST if self.feinted else "fudge/dodge"))
        return usual

    def _circumstances(self) -> list[Step]:
        steps = [self._circumstance(name).step("Defence") for name in self.circumstances if name != "Passive"]
        unaware = self.method == UNAWARE
        return [_dropped(step, POOR) if unaware and step.label == "Surprised" else step for step in steps]

    def _moves(self) -> list[Step]:
        needs = {"Secondary phase": (DODGE, *PARRIES), "Off hand": PARRIES}
        steps = [situation(name).step("Defence") for name in self.moves]
        return [step if self._rolled in needs.get(step.label, [self._rolled]) else _dropped(step) for step in steps]

    def _shield(self) -> list[Step]:
        if not self.shield:
            return []
        column = "Missile defence" if self.missile else "Melee defence"
        step = table("fudge/shields")[self.shield].step(column, f"{self.shield} shield")
        return [_dropped(step) if self.from_rear else replace(step, shown=str(step.amount))]


def _poor(row: Row, column: str, usual: list[Step]) -> list[Step]:
    level = LADDER.value(row[column])
    if ruling(POOR).choice == "ceiling" and Check("", usual, None).level < level:
        return [*usual, Step(row.name, f"already below {row[column]}", row.link, POOR)]
    return [LADDER.step(row.name, level, row.link, POOR)]


def _is_bonus(step: Step) -> bool:
    return isinstance(step.amount, int) and step.amount > 0


def _dropped(step: Step, why: str = "") -> Step:
    """The step stays in the working, so that the reader sees that it was not forgotten."""
    return replace(step, amount="not counted", shown="", ruling=why or step.ruling)
