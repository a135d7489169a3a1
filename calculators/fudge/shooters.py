"""The shooter's side of a shot, a burst or a spray."""

from dataclasses import dataclass, replace
from typing import Annotated

from calculators.fudge.attackers import FULL_ACTIONS, MOVE_SOURCES, AttackerState, move_steps
from calculators.fudge.levels import LADDER, Level, WeaponKind
from tableside.kit import From, Pick, Row, Step, refuse, table

FULL, PRIMARY, SECONDARY_ACTION = ACTIONS = ("Full", "Primary", "Secondary")
"""The kinds of action, from the one that asks most of a fighter's round."""
EXTRA_SHOT, RUNNING, WILD = "Quick shot, extra shot", "Running Shot, at a run", "Shooting wild"
MELEE_WEAPON = "Melee weapon"
QUICK_SHOT_RULE = "fudge/specializations#quick-shot"

MissileSkill = Annotated[Level, From("attacker", "missile_skill")]


@dataclass(frozen=True, kw_only=True)
class Shooter:
    """What counts in an attack at a distance

    Args:
        kind: Kind of weapon.
        moves: Actions and moves.
    """

    kind: Annotated[WeaponKind, From("attacker", "kind")] = None
    circumstances: Annotated[tuple[str, ...], Pick("fudge/missile-attack", hint="Attack")] = ()
    moves: Annotated[
        tuple[str, ...], Pick("fudge/modifiers", where={"Attacker": ("any", "missile")}, hint="Attack"), *MOVE_SOURCES
    ] = ()
    state: AttackerState

    @property
    def on_secondary_phase(self) -> bool:
        """An extra shot has a penalty of its own, which stands in for the phase's."""
        return self.state.secondary and EXTRA_SHOT not in self.moves

    def action(self, fire: Row) -> tuple[str, Row]:
        """The kind of action that the attack takes, and the row of the fire mode or weapon that says so."""
        rows = [fire, table("fudge/weapons")[self.kind]] if self.kind else [fire]
        slowest = min(rows, key=lambda row: ACTIONS.index(row["Action"]))
        return slowest["Action"], slowest

    def refuse_if_unable(self, fire: Row) -> None:
        self.state.refuse_if_unable()
        self._refuse_wrong_weapon(fire)
        action, row = self.action(fire)
        if RUNNING in self.moves and (self.state.secondary or EXTRA_SHOT in self.moves or fire["Action"] == FULL):
            refuse("Running is a Full action, so it leaves no Secondary phase and no other Full action.", FULL_ACTIONS)
        if self.on_secondary_phase and action != SECONDARY_ACTION:
            refuse(f"{row.name} takes a {action} action, so it cannot use a Secondary phase.", row.link)

    def steps(self, skill: int, rule: str) -> list[Step]:
        """The attack's level before the dice, starting from the missile skill."""
        return [
            LADDER.step("Missile skill", skill, rule),
            *(table("fudge/missile-attack")[name].step("Attack") for name in self.circumstances),
            *move_steps(self.moves),
            *replace(self.state, secondary=self.on_secondary_phase).steps(),
        ]

    def notes(self, fire: Row) -> list[str]:
        if self.kind is None and fire["Needs"]:
            return [f"This needs {_with_article(fire['Needs'])}."]
        return []

    def _refuse_wrong_weapon(self, fire: Row) -> None:
        if EXTRA_SHOT in self.moves and fire["Needs"]:
            refuse("Quick shot is for archery, so it cannot fire a burst or a spray.", QUICK_SHOT_RULE)
        if self.kind is None:
            return
        if fire["Needs"] and not counts_as(self.kind, fire["Needs"]):
            refuse(f"{fire.name} needs {_with_article(fire['Needs'])}.", "fudge/shooting#bursts", "fudge/automatic")
        if EXTRA_SHOT in self.moves and not counts_as(self.kind, "bow"):
            refuse("Quick shot is for archery, so it needs a bow.", QUICK_SHOT_RULE)


def counts_as(kind: str, what: str) -> bool:
    """Whether a kind of weapon is what a rule asks for, such as a `gun` or a `bow`."""
    return what in table("fudge/weapons")[kind]["Counts as"].split(" / ")


def _with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
