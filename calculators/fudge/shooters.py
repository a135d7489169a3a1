"""The shooter's side of a shot, a burst or a spray."""

from dataclasses import dataclass, replace
from typing import Annotated

from calculators.fudge import names
from calculators.fudge.attackers import MOVE_SOURCES, AttackerState, pay
from calculators.fudge.levels import LADDER, Level, WeaponKind, counts_as, situation
from tableside.kit import Fact, From, Pick, Play, Row, Step, When, refuse, table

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
        if names.RUNNING in self.moves and (
            self.state.secondary or names.EXTRA_SHOT in self.moves or fire["Action"] == names.FULL
        ):
            refuse(
                "Running is a Full action, so it leaves no Secondary phase and no other Full action.",
                names.FULL_ACTIONS,
            )
        if self.on_secondary_phase and action != names.SECONDARY:
            refuse(f"{slowest.name} takes a {action} action, so it cannot use a Secondary phase.", slowest.link)
        if names.RUNNING in self.moves:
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


def _with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
