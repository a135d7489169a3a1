"""The attacker's side of an attack: the fields that several forms share, and what they add to the roll."""

from dataclasses import dataclass
from typing import Annotated, Literal

from calculators.fudge import names
from calculators.fudge.checks import other_step
from calculators.fudge.fight.costs import Costs
from calculators.fudge.hands import hand_steps
from calculators.fudge.levels import FAIR, Bonus, Count, Level, MaybeLevel, Shield, situation
from tableside.kit import Fact, From, Modifier, Pick, Play, Stands, Step, Tray, When, refuse, ruling, table

WITH_OFF_HAND = When("moves", names.OFF_HAND)
"""While this holds, a fight fills the weapon's fields from the secondary weapon."""
WeaponSkill = Annotated[Level, From("attacker", "weapon_skill"), Fact("attacker", "second_skill", WITH_OFF_HAND)]
MOVE_SOURCES = (Tray("attack"), Fact("attacker", "moves"), Fact("defender", "openings"))
"""The sources of the "Actions and moves" field, which the melee and the missile forms share."""


@dataclass(frozen=True, kw_only=True)
class Hindrances:
    """What hampers a fighter, in attack or in defence

    Args:
        wound: Worst wound.
        distraction: Distraction Penalty.
    """

    conditions: Annotated[
        tuple[str, ...], Pick("fudge/conditions", hint="All actions"), Fact("attacker", "conditions")
    ] = ()
    wound: Annotated[
        str | None, Pick("fudge/wounds", where={"Can act": "yes"}, hint="Penalty"), Fact("attacker", "wound")
    ] = None
    distraction: Annotated[Count, Fact("attacker", "distraction")] = 0
    restrictions: Annotated[Count, Fact("attacker", "restrictions")] = 0

    def steps(self) -> list[Step]:
        steps = [
            table("fudge/conditions")[name].step("All actions", ruling="fudge/conditions") for name in self.conditions
        ]
        if self.wound:
            steps.append(table("fudge/wounds")[self.wound].step("Penalty", ruling="fudge/damage"))
        if self.distraction:
            steps.append(Step("Distraction Penalty", Modifier(-self.distraction), names.DISTRACTIONS))
        if self.restrictions:
            steps.append(Step("Restrictions", Modifier(-self.restrictions), names.RESTRICTIONS))
        return steps


@dataclass(frozen=True, kw_only=True)
class AttackerState:
    """The attacker's phase and hindrances, which count in every kind of attack

    Args:
        secondary: Secondary phase.
        just_dazed: First phase since being dazed.
        modifier: Other attack modifiers.
    """

    secondary: Annotated[
        bool, Fact("attacker", "secondary"), Stands("fudge/modifiers", names.SECONDARY_PHASE, "Attack")
    ] = False
    hindrances: Hindrances
    just_dazed: Annotated[bool, Fact("attacker", "just_dazed")] = False
    modifier: Annotated[Bonus, Tray("attack", tables=())] = 0

    def refuse_if_unable(self) -> None:
        if "Stunned" in self.hindrances.conditions:
            refuse("A Stunned fighter cannot attack.", "fudge/conditions#stunned")
        if self.just_dazed:
            refuse("A Dazed fighter cannot attack in their next available phase.", "fudge/conditions#dazed")

    def steps(self) -> list[Step]:
        phase = [situation(names.SECONDARY_PHASE).step("Attack")] if self.secondary else []
        return [*phase, *self.hindrances.steps(), other_step(self.modifier)]


@dataclass(frozen=True, kw_only=True)
class MeleeAttacker:
    """What counts in an attack at close quarters

    Args:
        moves: Actions and moves.
        distance: Engagement distance.
        weapon: Weapon length.
        own_shield: Attacker's shield.
        two_weapon: Two-weapon skill. While using both.
        second_weapon: Secondary weapon's skill.
    """

    circumstances: Annotated[
        tuple[str, ...], Pick("fudge/melee-attack", hint="Attack"), Fact("attacker", "melee_attack")
    ] = ()
    moves: Annotated[
        tuple[str, ...], Pick("fudge/modifiers", where={"Attacker": ("any", "melee")}, hint="Attack"), *MOVE_SOURCES
    ] = ()
    state: AttackerState
    distance: Annotated[str | None, Pick("fudge/engagement"), Fact("attacker", "distance")] = None
    weapon: Annotated[
        Literal["Short", "Medium", "Long"],
        When("distance"),
        From("attacker", "weapon"),
        Fact("attacker", "second_length", WITH_OFF_HAND),
        Fact("attacker", "length"),
        Stands("fudge/engagement", column="Short weapon", value="Short"),
        Stands("fudge/engagement", column="Medium weapon", value="Medium"),
        Stands("fudge/engagement", column="Long weapon", value="Long"),
    ] = "Medium"
    own_shield: Annotated[Shield, From("attacker", "shield"), Tray("")] = None
    two_weapon: Annotated[MaybeLevel, Fact("attacker", "two_weapon")] = None
    second_weapon: Annotated[
        Level, When("two_weapon"), From("attacker", "second_weapon"), Fact("attacker", "second_skill")
    ] = FAIR

    def begin(self, play: Play, *, after_parry: bool = False) -> None:
        """Pay for the attack, which brings the two fighters into melee."""
        self.state.refuse_if_unable()
        if self.state.secondary and names.CHARGING in self.circumstances:
            refuse("A charge is a Full action, so it cannot use a Secondary phase.", names.FULL_ACTIONS)
        if after_parry:
            play.do("attacker", Costs.follow_parry)
        else:
            pay(play, self.moves)
        position = next((name for name in (names.FLANKING, names.REAR) if name in self.circumstances), None)
        play.do("attacker", Costs.engage, position=position)

    def level(self, skill: int, rule: str) -> list[Step]:
        """The level with the weapon that attacks, before any modifier."""
        uses_off_hand = self.two_weapon is not None and names.OFF_HAND in self.moves
        return hand_steps(self.two_weapon, self.second_weapon if uses_off_hand else skill, rule=rule)

    def modifiers(self) -> list[Step]:
        steps = [table("fudge/melee-attack")[name].step("Attack") for name in self.circumstances]
        if self.distance:
            steps.append(_reach(self.distance, self.weapon))
        if self.own_shield:
            steps.append(_shield_offence(self.own_shield))
        return [*steps, *(situation(name).step("Attack") for name in self.moves), *self.state.steps()]

    def damage_bonuses(self) -> list[Step]:
        return [table("fudge/melee-attack")[name].step("Damage") for name in self.circumstances]


def pay(play: Play, moves: tuple[str, ...], action: str = names.SECONDARY) -> None:
    """What an attack costs its maker: an action of this kind, or their defence if it is a Second Strike."""
    off_hand = names.OFF_HAND in moves
    if names.SECOND_STRIKE in moves:
        play.do("attacker", Costs.second_strike, off_hand=off_hand)
        play.notes.append(opening_note())
    else:
        play.do("attacker", Costs.attack, action=action, off_hand=off_hand, two_foes=names.TWO_FOES in moves)
    if off_hand:
        play.notes.append("The offensive factors and the attack method must be the secondary weapon's.")


def opening_note() -> str:
    bonus = situation(names.OPEN)["Attack"]
    return f"Until their next phase the attacker has no defence bonuses, and is attacked at {bonus}."


def _reach(distance: str, weapon: str) -> Step:
    row, column = table("fudge/engagement")[distance], f"{weapon} weapon"
    label = f"{column} at {row.name.lower()}"
    if row[column] == "N/A":
        refuse(f"A {column.lower()} cannot attack at this distance: {row.name}.", row.link, "fudge/engagement")
        return Step(label, "not counted", row.link, "fudge/engagement")
    return row.step(column, label, "fudge/engagement")


def _shield_offence(shield: str) -> Step:
    row, decided_by = table("fudge/shields")[shield], "fudge/shield-offence"
    sign = {"bonus": 1, "penalty": -1}.get(ruling(decided_by).choice)
    amount = Modifier(sign * row.number("Melee offence")) if sign else "not counted"
    return Step(f"Own {shield.lower()} shield", amount, row.link, decided_by)
