"""The defender's side of a melee or missile attack."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from calculators.fudge import levels, names
from calculators.fudge.attackers import Hindrances
from calculators.fudge.checks import Check, Trial, not_counted, other_step, stat_check
from calculators.fudge.hands import added_parries, hand_level, hand_steps
from calculators.fudge.levels import FAIR, LADDER, Agility, Bonus, Die, Level, MaybeLevel, Shield, situation
from tableside.kit import Fact, From, Group, Modifier, Pick, Play, Step, Total, Tray, When, refuse, ruling, table

POOR, LOST, MISSILE_PARRY = "fudge/poor-defence", "fudge/lost-bonuses", "fudge/missile-parry"

MeleeDefence = Annotated[
    tuple[str, ...], Pick("fudge/melee-defence", hint="Defence"), Fact("defender", "melee_defence")
]
FoeSkill = Annotated[Level, From("defender", "weapon_skill"), Fact("defender", "held_skill")]
WHILE_PARRYING = When("defence", *names.PARRIES)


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
    dodge_roll: Annotated[Die, When("defence", names.DODGE)] = None
    agility: Agility = FAIR
    shield: Annotated[Shield, From("defender", "shield"), Tray("defence")] = None
    parry_skill: Annotated[Level, WHILE_PARRYING, From("defender", "weapon_skill"), Fact("defender", "parry_skill")] = (
        FAIR
    )
    parry_bonus: Annotated[Bonus, WHILE_PARRYING, From("defender", "parry_bonus"), Fact("defender", "parry_bonus")] = 0
    dodge_skill: Annotated[MaybeLevel, When("defence", names.DODGE), From("defender", "dodge_skill")] = None
    _: KW_ONLY
    defence: Annotated[str, Pick("fudge/defences"), Fact("defender", "defence")] = names.BASE
    defender_moves: Annotated[
        tuple[str, ...],
        Pick("fudge/modifiers", where={"Defender": "yes"}, hint="Defence"),
        Tray("defence"),
        Fact("defender", "defence_moves"),
    ] = ()
    hindrances: Annotated[Hindrances, Group(prefix="defender_", section="Defender", role="defender")]
    defender_modifier: Annotated[Bonus, Tray("defence", tables=())] = 0
    defender_two_weapon: Annotated[MaybeLevel, WHILE_PARRYING, Fact("defender", "two_weapon")] = None
    defender_second_weapon: Annotated[
        Level, When("defender_two_weapon"), From("defender", "second_weapon"), Fact("defender", "second_skill")
    ] = FAIR
    both_weapons: Annotated[bool, When("defender_two_weapon"), Fact("defender", "both_weapons")] = False

    @property
    def dodge_level(self) -> int:
        return self.agility if self.dodge_skill is None else self.dodge_skill

    @property
    def parrying_skills(self) -> list[int]:
        """The skill with each weapon that parries."""
        if self.both_weapons:
            return [self.parry_skill, self.defender_second_weapon]
        uses_off_hand = self.defender_two_weapon is not None and names.OFF_HAND in self.defender_moves
        return [self.defender_second_weapon if uses_off_hand else self.parry_skill]


USUAL_DEFENDER = Defender(hindrances=Hindrances())


@dataclass(frozen=True, kw_only=True)
class Foe:
    """The target of a feint or a Disarm, who opposes it with their skill

    Args:
        modifier: Foe's modifiers.
    """

    circumstances: MeleeDefence = ()
    hindrances: Hindrances
    modifier: Annotated[Bonus, Tray("defence", tables=())] = 0

    def check(self, skill: int, roll: int | None, rule: str) -> Check:
        rows, level = table("fudge/melee-defence"), LADDER.step("Foe's skill", skill, rule)
        steps = []
        for row in (rows[name] for name in self.circumstances):
            if row.name == names.PASSIVE:
                level = LADDER.step(row.name, LADDER.value(row["Defence"]), row.link, POOR)
            else:
                steps.append(row.step("Defence", ruling="fudge/opposing"))
        return Check("Foe", [level, *steps, *self.hindrances.steps(), other_step(self.modifier)], roll)


class Defence:
    """How a defender meets one attack. `is_open` says that they have made a Second Strike, and had no phase since."""

    def __init__(
        self,
        play: Play,
        defender: Defender,
        circumstances: tuple[str, ...],
        *,
        from_rear: bool,
        is_open: bool,
        missile: bool = False,
        feinted: bool = False,
    ) -> None:
        self.defender, self.from_rear, self.is_open, self.missile = defender, from_rear, is_open, missile
        rows = table("fudge/missile-defence" if missile else "fudge/melee-defence")
        self.circumstances = {name: rows[name] for name in circumstances}
        self.passive = self.circumstances.pop(names.PASSIVE, None)
        chosen = defender.defence

        # The ruling, if any, by which the defender's parry or dodge plays no part in this attack.
        set_aside_by = ""
        if chosen in names.GUARDS and feinted:
            set_aside_by = LOST
            play.notes.append("After a feint the target is on base defence.")
        elif chosen in names.PARRIES and missile and ruling(MISSILE_PARRY).choice == "no":
            set_aside_by = MISSILE_PARRY
            play.notes.append("A parry does not stop a missile, so the target is on base defence.")
        self.guard = chosen if chosen in names.GUARDS and not set_aside_by else None
        """The parry or dodge that meets this attack, and so has one use fewer afterwards."""
        if self.guard:
            self._refuse_illegal_guard(self.guard)

        lessens = self.guard == names.DODGE and ruling("fudge/dodge").choice == "lessens damage"
        self.dodge = self._dodge_check() if lessens else None
        self.method = names.BASE if lessens or set_aside_by else chosen
        """The defence whose level is rolled, which is not always the one chosen."""
        unused = Step(chosen, "not counted", ruling=set_aside_by) if set_aside_by and not self.passive else None
        modifiers = list(self._modifiers())
        if feinted or is_open:
            modifiers = [not_counted(step, LOST) if _is_bonus(step) else step for step in modifiers]
        self.check = Check("Defence", [*self._level(), unused, *modifiers], defender.defence_roll)

    def _dodge_check(self) -> Trial:
        """The check that lessens the damage of a hit, where a dodge is not itself the defence roll."""
        defender = self.defender
        steps = [situation(name).step("Defence") for name in defender.defender_moves if name == names.SECONDARY_PHASE]
        steps += defender.hindrances.steps()
        return stat_check("Dodge", defender.dodge_level, names.DODGING, "dodge_roll", defender.dodge_roll, None, steps)

    def _refuse_illegal_guard(self, guard: str) -> None:
        defender, rule = self.defender, names.DODGING if guard == names.DODGE else names.PARRYING
        if self.passive:
            refuse("A passive fighter neither parries nor dodges.", rule, POOR)
        if names.CHARGING in self.circumstances or names.WHIRLWIND in defender.defender_moves:
            reason = "A charge or a whirlwind is a Full action, so it leaves none for a parry or dodge."
            refuse(reason, names.FULL_ACTIONS)
        if self.from_rear:
            refuse("A parry or dodge covers only the front and flanks.", rule, names.LIMITS)
        if self.is_open and guard == names.HALF_PARRY:
            refuse("A Second Strike ends a Half-Parry, which leaves base defence.", "fudge/defence#half-parry")
        if guard == names.DODGE and not levels.attacks_covered(names.DODGE, defender.agility):
            refuse("This fighter's dodge covers no attacks.", rule, names.LIMITS)
        lowest = levels.key_number("Lowest parry skill")
        if guard in names.PARRIES and hand_level(defender.defender_two_weapon, min(defender.parrying_skills)) < lowest:
            refuse(f"Parrying needs {LADDER.word(lowest)} skill with the weapon.", rule)

    def _level(self) -> list[Step]:
        defender, row = self.defender, table("fudge/defences")[self.method]
        base = levels.base_defence(defender.agility)
        if self.passive or self.method == names.UNAWARE:
            row, word = (self.passive, self.passive["Defence"]) if self.passive else (row, row["Level"])
            if ruling(POOR).choice == "ceiling" and Total("", base).value < LADDER.value(word):
                return [*base, Step(row.name, f"already below {word}", row.link, POOR)]
            return [LADDER.step(row.name, LADDER.value(word), row.link, POOR)]
        if self.method in names.PARRIES:
            two_weapon, (skill, *second) = defender.defender_two_weapon, defender.parrying_skills
            if two_weapon is not None and second:
                return [*added_parries(two_weapon, skill, *second), row.step("Modifier")]
            return [*hand_steps(two_weapon, skill, "Weapon skill, parrying", names.PARRYING), row.step("Modifier")]
        if self.method == names.DODGE:
            return [LADDER.step("Dodging", defender.dodge_level, names.DODGING, "fudge/dodge"), row.step("Modifier")]
        return base

    def _modifiers(self) -> Iterator[Step]:
        defender, method = self.defender, self.method
        if self.missile:
            step = situation("Against missiles").step("Defence", ruling="fudge/missile-defence")
            is_spared = method in names.GUARDS and ruling("fudge/missile-defence").choice == "base only"
            yield not_counted(step) if is_spared else step
        if method in names.PARRIES:
            yield Step("Weapon's parry bonus", Modifier(defender.parry_bonus), names.PARRYING)
        for name, row in self.circumstances.items():
            step = row.step("Defence")
            yield not_counted(step, POOR) if name == "Surprised" and method == names.UNAWARE else step
        counts = {
            names.SECONDARY_PHASE: method in names.GUARDS,
            names.OFF_HAND: method in names.PARRIES and not defender.both_weapons,
        }
        for name in defender.defender_moves:
            step = situation(name).step("Defence")
            # The penalty for the phase belongs to the action, so a dodge takes it on its own check.
            if not (name == names.SECONDARY_PHASE and self.dodge):
                yield step if counts.get(name, True) else not_counted(step)
        if defender.shield:
            row = table("fudge/shields")[defender.shield]
            step = row.step("Missile defence" if self.missile else "Melee defence", f"{row.name} shield")
            unused = not_counted(step, POOR if self.passive else "")
            yield unused if self.passive or self.from_rear else replace(step, shown=str(step.amount))
        yield from defender.hindrances.steps()
        yield other_step(defender.defender_modifier)


def _is_bonus(step: Step) -> bool:
    return isinstance(step.amount, int) and step.amount > 0
