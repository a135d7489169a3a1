"""The defender's side of a melee or missile attack."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Annotated

from calculators.fudge.abilities import attacks_covered, base_defence
from calculators.fudge.attackers import CHARGING, FULL_ACTIONS, SECONDARY
from calculators.fudge.checks import Check, StatCheck, not_counted, other_step
from calculators.fudge.conditions import Hindrances
from calculators.fudge.hands import OFF_HAND, added_parries, hand_level, hand_steps
from calculators.fudge.levels import FAIR, LADDER, Bonus, Die, Level, MaybeLevel, Shield, key_number, situation
from tableside.kit import Fact, From, Group, Modifier, Pick, Row, Step, Total, Tray, When, refuse, ruling, table

BASE, DODGE, UNAWARE = "Base defence", "Dodge", "Unaware"
PARRY, HALF_PARRY = PARRIES = ("Parry", "Half-Parry")
GUARDS = (DODGE, *PARRIES)
"""The defences that cost an action, and cover only so many attacks."""
PASSIVE, SURPRISED, WHIRLWIND = "Passive", "Surprised", "Whirlwind Attack"
PARRYING, DODGING = "fudge/defence#parrying", "fudge/defence#dodging"
POOR, LIMITS, LOST = "fudge/poor-defence", "fudge/defence-limits", "fudge/lost-bonuses"
MISSILE_PARRY = "fudge/missile-parry"

Agility = Annotated[Level, From("defender", "agility")]
WHILE_PARRYING = When("defence", *PARRIES)


@dataclass(frozen=True)
class Defender:
    """The target of an attack

    Defender:
        defence_roll: Defence roll.
        dodge_roll: Dodge roll.
        agility: Defender's Agility.
        shield: Defender's shield. If it faces the attack.
        defence: Defends with.
        parry_skill: Parry skill.
        dodge_skill: Dodging skill. None: use Agility.
        defender_two_weapon: Two-weapon skill. While using both.
        defender_second_weapon: Secondary weapon's skill.
        both_weapons: Both parries added.
        defender_moves: Actions and moves.
        defender_modifier: Other defence modifiers.
    """

    defence_roll: Die = None
    dodge_roll: Annotated[Die, When("defence", DODGE)] = None
    agility: Agility = FAIR
    shield: Annotated[Shield, From("defender", "shield"), Tray("defence")] = None
    parry_skill: Annotated[Level, WHILE_PARRYING, From("defender", "weapon_skill")] = FAIR
    parry_bonus: Annotated[Bonus, WHILE_PARRYING, From("defender", "parry_bonus")] = 0
    dodge_skill: Annotated[MaybeLevel, When("defence", DODGE), From("defender", "dodge_skill")] = None
    _: KW_ONLY
    defence: Annotated[str, Pick("fudge/defences"), Fact("defender", "defence")] = BASE
    defender_moves: Annotated[
        tuple[str, ...],
        Pick("fudge/modifiers", where={"Defender": "yes"}, hint="Defence"),
        Tray("defence"),
        Fact("defender", "defence_moves"),
    ] = ()
    hindrances: Annotated[Hindrances, Group(prefix="defender_", section="Defender", role="defender")]
    defender_modifier: Annotated[Bonus, Tray("defence", tables=())] = 0
    defender_two_weapon: Annotated[MaybeLevel, WHILE_PARRYING, Fact("defender", "two_weapon")] = None
    defender_second_weapon: Annotated[Level, When("defender_two_weapon"), From("defender", "second_weapon")] = FAIR
    both_weapons: Annotated[bool, When("defender_two_weapon"), Fact("defender", "both_weapons")] = False


USUAL_DEFENDER = Defender(hindrances=Hindrances())


@dataclass(frozen=True)
class Defence:
    """How a defender meets one attack."""

    defender: Defender
    circumstances: tuple[str, ...]
    missile: bool = False
    from_rear: bool = False
    feinted: bool = False
    open: bool = False
    """The defender has made a Second Strike, and has had no phase since."""

    @cached_property
    def set_aside_by(self) -> str:
        """The ruling by which the defender's parry or dodge plays no part in this attack, if there is one."""
        chosen = self.defender.defence
        if chosen in GUARDS and self.feinted:
            return LOST
        if chosen in PARRIES and self.missile and ruling(MISSILE_PARRY).choice == "no":
            return MISSILE_PARRY
        return ""

    @property
    def guard(self) -> str | None:
        """The parry or dodge that meets this attack, and so has one use fewer afterwards."""
        return self.defender.defence if self.defender.defence in GUARDS and not self.set_aside_by else None

    @cached_property
    def method(self) -> str:
        """The defence whose level is rolled, which is not always the one chosen."""
        if self.set_aside_by or (self.guard == DODGE and ruling("fudge/dodge").choice == "lessens damage"):
            return BASE
        return self.defender.defence

    @cached_property
    def check(self) -> Check:
        """The defence roll."""
        defender = self.defender
        if self.guard:
            self._refuse_illegal_guard(self.guard)
        modifiers = [*self._against_missiles()]
        if self.method in PARRIES:
            modifiers.append(Step("Weapon's parry bonus", Modifier(defender.parry_bonus), PARRYING))
        modifiers += [*self._circumstances(), *self._moves(), *self._shield(), *defender.hindrances.steps()]
        modifiers.append(other_step(defender.defender_modifier))
        if self.feinted or self.open:
            modifiers = [not_counted(step, LOST) if _is_bonus(step) else step for step in modifiers]
        return Check("Defence", [*self._level(), *modifiers], defender.defence_roll)

    @cached_property
    def dodge_check(self) -> StatCheck | None:
        """The check that lessens the damage of a hit, where a dodge is not itself the defence roll."""
        if self.guard != DODGE or self.method == DODGE:
            return None
        defender = self.defender
        modifiers = defender.hindrances.steps()
        if SECONDARY in defender.defender_moves:
            modifiers.insert(0, situation(SECONDARY).step("Defence"))
        return StatCheck("Dodge", self._dodge_level, defender.dodge_roll, rule=DODGING, modifiers=modifiers)

    @property
    def _dodge_level(self) -> int:
        return self.defender.agility if self.defender.dodge_skill is None else self.defender.dodge_skill

    @property
    def _parrying_skills(self) -> list[int]:
        """The skill with each weapon that parries."""
        defender = self.defender
        if defender.both_weapons:
            return [defender.parry_skill, defender.defender_second_weapon]
        if defender.defender_two_weapon is not None and OFF_HAND in defender.defender_moves:
            return [defender.defender_second_weapon]
        return [defender.parry_skill]

    def _refuse_illegal_guard(self, guard: str) -> None:
        rule = DODGING if guard == DODGE else PARRYING
        if PASSIVE in self.circumstances:
            refuse("A passive fighter neither parries nor dodges.", rule, POOR)
        if CHARGING in self.circumstances or WHIRLWIND in self.defender.defender_moves:
            refuse("A charge or a whirlwind is a Full action, so it leaves none for a parry or dodge.", FULL_ACTIONS)
        if self.from_rear:
            refuse("A parry or dodge covers only the front and flanks.", rule, LIMITS)
        if self.open and guard == HALF_PARRY:
            refuse("A Second Strike ends a Half-Parry, which leaves base defence.", "fudge/defence#half-parry")
        if guard == DODGE and not attacks_covered(DODGE, self.defender.agility):
            refuse("This fighter's dodge covers no attacks.", rule, LIMITS)
        lowest = key_number("Lowest parry skill")
        if guard in PARRIES and hand_level(self.defender.defender_two_weapon, min(self._parrying_skills)) < lowest:
            refuse(f"Parrying needs {LADDER.word(lowest)} skill with the weapon.", rule)

    def _level(self) -> list[Step]:
        row = table("fudge/defences")[self.method]
        if PASSIVE in self.circumstances:
            return self._unaware_or_passive_level(self._circumstance(PASSIVE), "Defence")
        if self.method == UNAWARE:
            return self._unaware_or_passive_level(row, "Level")
        if self.method in PARRIES:
            return [*self._parry_level(), row.step("Modifier")]
        if self.method == DODGE:
            return [LADDER.step("Dodging", self._dodge_level, DODGING, "fudge/dodge"), row.step("Modifier")]
        steps = base_defence(self.defender.agility)
        if self.set_aside_by:
            steps.append(Step(self.defender.defence, "not counted", ruling=self.set_aside_by))
        return steps

    def _parry_level(self) -> list[Step]:
        two_weapon, skills = self.defender.defender_two_weapon, self._parrying_skills
        if two_weapon is None:
            return [LADDER.step("Weapon skill, parrying", skills[0], PARRYING)]
        return added_parries(two_weapon, *skills) if len(skills) == 2 else hand_steps(two_weapon, skills[0])

    def _unaware_or_passive_level(self, row: Row, column: str) -> list[Step]:
        """The level that takes the place of base defence for someone who is unaware or passive."""
        level, usual = LADDER.value(row[column]), base_defence(self.defender.agility)
        if ruling(POOR).choice == "ceiling" and Total("", usual).value < level:
            return [*usual, Step(row.name, f"already below {row[column]}", row.link, POOR)]
        return [LADDER.step(row.name, level, row.link, POOR)]

    def _against_missiles(self) -> list[Step]:
        if not self.missile:
            return []
        step = situation("Against missiles").step("Defence", ruling="fudge/missile-defence")
        if self.method in GUARDS and ruling("fudge/missile-defence").choice == "base only":
            return [not_counted(step)]
        return [step]

    def _circumstance(self, name: str) -> Row:
        return table("fudge/missile-defence" if self.missile else "fudge/melee-defence")[name]

    def _circumstances(self) -> list[Step]:
        steps = []
        for name in self.circumstances:
            if name == PASSIVE:
                continue
            step = self._circumstance(name).step("Defence")
            steps.append(not_counted(step, POOR) if name == SURPRISED and self.method == UNAWARE else step)
        return steps

    def _moves(self) -> list[Step]:
        steps = []
        for name in self.defender.defender_moves:
            step = situation(name).step("Defence")
            if name == SECONDARY and self.dodge_check:
                # The penalty belongs to the action, so it goes on the dodge's own check.
                continue
            if name == SECONDARY and self.method not in GUARDS:
                step = not_counted(step)
            if name == OFF_HAND and (self.method not in PARRIES or self.defender.both_weapons):
                step = not_counted(step)
            steps.append(step)
        return steps

    def _shield(self) -> list[Step]:
        shield = self.defender.shield
        if not shield:
            return []
        step = table("fudge/shields")[shield].step(
            "Missile defence" if self.missile else "Melee defence", f"{shield} shield"
        )
        return [not_counted(step) if self.from_rear else replace(step, shown=str(step.amount))]


def _is_bonus(step: Step) -> bool:
    return isinstance(step.amount, int) and step.amount > 0
