"""The shooter's side of a shot, a burst or a spray."""

from dataclasses import dataclass, replace
from typing import Annotated

from calculators.fudge import names
from calculators.fudge.attackers import MOVE_SOURCES, AttackerState, pay
from calculators.fudge.levels import LADDER, Level, Sights, WeaponKind, counts_as, situation
from tableside.kit import Fact, From, Modifier, Pick, Play, Range, Row, Stands, Step, When, refuse, ruling, table

FOLLOW_UP, SWITCHED = "Follow-up shot", "Switched target"
AT_ONE_TARGET = When("mode", "Single shot", "Short burst", "Medium burst", "Long burst")
MissileSkill = Annotated[Level, From("attacker", "missile_skill"), Fact("attacker", "hurling_skill")]


@dataclass(frozen=True, kw_only=True)
class Shooter:
    """What counts in an attack at a distance

    Args:
        kind: Kind of weapon.
        moves: Actions and moves.
    """

    kind: Annotated[WeaponKind, From("attacker", "kind")] = None
    circumstances: Annotated[
        tuple[str, ...],
        Pick("fudge/missile-attack", hint="Attack"),
        Fact("attacker", "missile_attack"),
        Fact("attacker", "into_melee", AT_ONE_TARGET),
    ] = ()
    moves: Annotated[
        tuple[str, ...], Pick("fudge/modifiers", where={"Attacker": ("any", "missile")}, hint="Attack"), *MOVE_SOURCES
    ] = ()
    state: AttackerState

    @property
    def on_secondary_phase(self) -> bool:
        """An extra shot has a penalty of its own, which stands in for the phase's."""
        return self.state.secondary and names.EXTRA_SHOT not in self.moves

    def begin(self, play: Play, fire: Row, *, takes_aim: bool = False) -> None:
        """Pay for the attack, with the slowest action that its fire mode, its weapon or its aim needs."""
        self.state.refuse_if_unable()
        self._refuse_wrong_weapon(fire)
        rows = [fire, table("fudge/weapons")[self.kind]] if self.kind else [fire]
        slowest = min(rows, key=lambda row: names.ACTIONS.index(row["Action"]))
        action = slowest["Action"]
        is_running = names.RUNNING in self.moves
        if is_running and (self.state.secondary or names.EXTRA_SHOT in self.moves or fire["Action"] == names.FULL):
            reason = "Running is a Full action, so it leaves no Secondary phase and no other Full action."
            refuse(reason, names.FULL_ACTIONS)
        if self.on_secondary_phase and action != names.SECONDARY:
            refuse(f"{slowest.name} takes a {action} action, so it cannot use a Secondary phase.", slowest.link)
        if is_running:
            action = names.FULL
        pay(play, self.moves, names.PRIMARY if takes_aim and action == names.SECONDARY else action)
        if self.kind is None and fire["Needs"]:
            play.notes.append(f"This needs {_with_article(fire['Needs'])}.")

    def steps(self, skill: int, rule: str) -> list[Step]:
        """The attack's level before the dice, starting from the missile skill."""
        return [
            LADDER.step("Missile skill", skill, rule),
            *(table("fudge/missile-attack")[name].step("Attack") for name in self.circumstances),
            *(situation(name).step("Attack") for name in self.moves),
            *replace(self.state, secondary=self.on_secondary_phase).steps(),
        ]

    def _refuse_wrong_weapon(self, fire: Row) -> None:
        if names.EXTRA_SHOT in self.moves and fire["Needs"]:
            refuse("Quick shot is for archery, so it cannot fire a burst or a spray.", names.QUICK_SHOT_RULE)
        if self.kind is None:
            return
        if fire["Needs"] and not counts_as(self.kind, fire["Needs"]):
            refuse(f"{fire.name} needs {_with_article(fire['Needs'])}.", "fudge/shooting#bursts", "fudge/automatic")
        if names.EXTRA_SHOT in self.moves and not counts_as(self.kind, "bow"):
            refuse("Quick shot is for archery, so it needs a bow.", names.QUICK_SHOT_RULE)


@dataclass(frozen=True, kw_only=True)
class Shot:
    """How the shot is taken

    The shot:
        mode: Fire mode.
        follow_up: Follow-up shot.
        switched: Switched target.
        target_number: Target number. 2 for the second foe this round.
        hurled: Hurling Strike's range.
        special: Special damage.
        from_rear: From the rear. No shield, parry or dodge.
    """

    mode: Annotated[str, Pick("fudge/fire-modes", where={"Target": "one"}, hint="Attack")] = "Single shot"
    aim: Annotated[Sights, Fact("attacker", "aim")] = None
    follow_up: Annotated[bool, Fact("attacker", "follow_up"), Stands("fudge/aim", FOLLOW_UP)] = False
    switched: Annotated[bool, Fact("attacker", "switched"), Stands("fudge/aim", SWITCHED)] = False
    target_number: Annotated[int, Range(1, 9), When("moves", names.EXTRA_SHOT), Fact("attacker", "target_number")] = 1
    hurled: Annotated[str | None, Pick("fudge/hurling", hint="Attack")] = None
    special: Annotated[tuple[str, ...], Pick("fudge/damage", where={"Used in": "missile"}, hint="Damage")] = ()
    from_rear: Annotated[bool, Fact("attacker", "from_rear")] = False

    @property
    def fire(self) -> Row:
        return table("fudge/fire-modes")[self.mode]

    def refuse_if_illegal(self, shooter: Shooter) -> None:
        if shooter.kind and not counts_as(shooter.kind, "missile") and not self.hurled:
            refuse("A melee weapon cannot be shot, and hurling one needs Hurling Strike.", names.HURLING)
        if (self.aim or self.follow_up) and self.fire["Aimed"] != "yes":
            refuse(f"A {self.fire.name.lower()} cannot be aimed.", names.AIMING, "fudge/aiming")
        if self.follow_up and self.switched:
            refuse("A follow-up shot must be at the same target.", names.AIMING, "fudge/aiming")
        if shooter.on_secondary_phase and self.aim and not self.follow_up:
            refuse("An Aimed shot needs a Primary phase. Only a follow-up shot does not.", names.AIMING)

    def steps(self) -> list[Step]:
        aims, steps = table("fudge/aim"), [self.fire.step("Attack")]
        if self.aim and (not self.follow_up or ruling("fudge/follow-up").choice == "adds"):
            steps.append(aims[self.aim].step("Attack"))
        if self.follow_up:
            steps.append(aims[FOLLOW_UP].step("Attack", ruling="fudge/follow-up"))
        if self.switched:
            steps.append(aims[SWITCHED].step("Attack", ruling="fudge/aiming"))
        further = situation("Quick shot, each further target")
        penalty = Modifier((self.target_number - 1) * further.number("Attack"))
        return [*steps, *self._hurling("Attack"), Step("Further targets", penalty, further.link)]

    def damage_bonuses(self) -> list[Step]:
        special = [table("fudge/damage")[name].step("Damage") for name in self.special]
        return [self.fire.step("Damage"), *special, *self._hurling("Damage")]

    def _hurling(self, column: str) -> list[Step]:
        band = self.hurled
        return [table("fudge/hurling")[band].step(column, f"Hurled, {band.lower()} range")] if band else []


def _with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
