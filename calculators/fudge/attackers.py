"""The attacker's side of an attack: the fields that several forms share, and what they add to the roll."""

from dataclasses import dataclass
from typing import Annotated, Literal

from calculators.fudge.checks import other_step
from calculators.fudge.conditions import STUNNED, Hindrances
from calculators.fudge.hands import OFF_HAND, hand_steps
from calculators.fudge.levels import FAIR, LADDER, Bonus, Level, MaybeLevel, Shield, situation
from tableside.kit import Effect, Fact, From, Modifier, Pick, Row, Stands, Step, Tray, When, refuse, ruling, table

SECONDARY, SECOND_STRIKE, OPEN = "Secondary phase", "Second Strike", "Target made a Second Strike"
CHARGING, REAR = "Charging", "Rear"
FULL_ACTIONS = "fudge/actions#full-actions"

MOVE_SOURCES = (Tray("attack"), Fact("attacker", "moves"), Fact("defender", "openings"))
"""The sources of the "Actions and moves" field, which the melee and the missile forms share."""


@dataclass(frozen=True, kw_only=True)
class AttackerState:
    """The attacker's phase and hindrances, which count in every kind of attack

    Args:
        secondary: Secondary phase.
        just_dazed: First phase since being dazed.
        modifier: Other attack modifiers.
    """

    secondary: Annotated[bool, Fact("attacker", "secondary"), Stands("fudge/modifiers", SECONDARY, column="Attack")] = (
        False
    )
    hindrances: Hindrances
    just_dazed: Annotated[bool, Fact("attacker", "just_dazed")] = False
    modifier: Annotated[Bonus, Tray("attack", tables=())] = 0

    def refuse_if_unable(self) -> None:
        if STUNNED in self.hindrances.conditions:
            refuse("A Stunned fighter cannot attack.", "fudge/conditions#stunned")
        if self.just_dazed:
            refuse("A Dazed fighter cannot attack in their next available phase.", "fudge/conditions#dazed")

    def steps(self) -> list[Step]:
        phase = [situation(SECONDARY).step("Attack")] if self.secondary else []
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
    distance: Annotated[str | None, Pick("fudge/engagement")] = None
    weapon: Annotated[
        Literal["Short", "Medium", "Long"],
        When("distance"),
        From("attacker", "weapon"),
        Stands("fudge/engagement", column="Short weapon", value="Short"),
        Stands("fudge/engagement", column="Medium weapon", value="Medium"),
        Stands("fudge/engagement", column="Long weapon", value="Long"),
    ] = "Medium"
    own_shield: Annotated[Shield, From("attacker", "shield"), Tray("")] = None
    two_weapon: Annotated[MaybeLevel, Fact("attacker", "two_weapon")] = None
    second_weapon: Annotated[Level, When("two_weapon"), From("attacker", "second_weapon")] = FAIR

    def refuse_if_unable(self) -> None:
        self.state.refuse_if_unable()
        if self.state.secondary and CHARGING in self.circumstances:
            refuse("A charge is a Full action, so it cannot use a Secondary phase.", FULL_ACTIONS)

    def steps(self, skill: int, rule: str) -> list[Step]:
        """The attack's level before the dice, starting from the weapon skill."""
        if self.two_weapon is None:
            steps = [LADDER.step("Weapon skill", skill, rule)]
        else:
            steps = hand_steps(self.two_weapon, self.second_weapon if OFF_HAND in self.moves else skill)
        steps += [row.step("Attack") for row in self._circumstances()]
        if self.distance:
            steps.append(_reach(self.distance, self.weapon))
        if self.own_shield:
            steps.append(_shield_offence(self.own_shield))
        return [*steps, *move_steps(self.moves), *self.state.steps()]

    def damage_bonuses(self) -> list[Step]:
        return [row.step("Damage") for row in self._circumstances()]

    def _circumstances(self) -> list[Row]:
        return [table("fudge/melee-attack")[name] for name in self.circumstances]


def move_steps(moves: tuple[str, ...]) -> list[Step]:
    return [situation(name).step("Attack") for name in moves]


def move_notes(moves: tuple[str, ...]) -> list[str]:
    notes = [opening_note()] if SECOND_STRIKE in moves else []
    if OFF_HAND in moves:
        notes.append("Use the secondary weapon's offensive factors and attack method.")
    return notes


def opening_note() -> str:
    bonus = situation(OPEN)["Attack"]
    return f"Until their next phase the attacker has no defence bonuses, and is attacked at {bonus}."


def action_spent(moves: tuple[str, ...]) -> Effect:
    """What an attack costs its maker in a fight."""
    return Effect("attacker", "second_strike" if SECOND_STRIKE in moves else "attack")


def _reach(distance: str, weapon: str) -> Step:
    row, column = table("fudge/engagement")[distance], f"{weapon} weapon"
    label = f"{column} at {row.name.lower()}"
    if row[column] == "N/A":
        refuse(f"A {column.lower()} cannot attack at this distance: {row.name}.", row.link, "fudge/engagement")
        return Step(label, "not counted", row.link, "fudge/engagement")
    return row.step(column, label, "fudge/engagement")


def _shield_offence(shield: str) -> Step:
    row, decided_by = table("fudge/shields")[shield], "fudge/shield-offence"
    label, amount = f"Own {shield.lower()} shield", row.number("Melee offence")
    match ruling(decided_by).choice:
        case "bonus":
            return Step(label, Modifier(amount), row.link, decided_by)
        case "penalty":
            return Step(label, Modifier(-amount), row.link, decided_by)
    return Step(label, "not counted", row.link, decided_by)
