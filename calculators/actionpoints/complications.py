"""Choosing the one case of each complication that fits an attack."""

from dataclasses import replace

from calculators.actionpoints.cells import figure, special, suits
from calculators.actionpoints.fields import Attacker, Defender, Method, Scene, is_mounted
from calculators.actionpoints.turn import weapon_class
from tableside.kit import BadInput, Modifier, Row, Step, refuse, ruling, table

STACKING = "actionpoints/attacking#complications"
DIRECTION = "actionpoints/direction"


class Tally:
    """The three running totals of an attack."""

    def __init__(self, attack: str) -> None:
        self.weapon = weapon_class(attack)
        self.difficulty: list[Step] = []
        self.roll: list[Step] = []
        self.damage: list[Step] = []
        self.notes: list[str] = []

    def add(self, row: Row, ruling: str = "") -> None:
        """Count a row of the complications or of the special attacks."""
        self.difficulty.append(row.step("Diff.", ruling=ruling))
        self.damage.append(row.step("Dmg."))

    def pass_over(self, what: str) -> None:
        self.notes.append(f"{what} does not affect this kind of attack.")


def add_complications(tally: Tally, method: Method, scene: Scene, attacker: Attacker, defender: Defender) -> None:
    rows = table("actionpoints/complications")
    for group, case in (("Cover", scene.cover), ("Darkness", scene.darkness), ("Range", scene.range)):
        if case:
            row = rows[f"{group}: {case}"]
            if not suits(row, tally.weapon):
                refuse(f"{case} needs a ranged attack.", row.link)
            tally.add(row)
    for group in scene.situation:
        _add_situation(tally, group, "Spitting" in method.special)
    if scene.size:
        is_grappling_up = "Grapple" in method.special and scene.size == "Small to Large"
        _add_fitting(tally, "Size", f"{scene.size}, Grapple" if is_grappling_up else scene.size, DIRECTION)
    if tally.weapon == "unarmed" and defender.armed == "Knife":
        link = rows["Reach: Unarmed vs Melee"].link
        tally.difficulty.append(Step("Reach: against a knife", Modifier(0), link, "actionpoints/knife"))
    elif (tally.weapon == "unarmed" and defender.armed) or (tally.weapon == "melee" and defender.armed == "Polearm"):
        _add_fitting(tally, "Reach", decided_by=DIRECTION)
    if is_mounted(method, attacker):
        if attacker.balancing:
            refuse("Only one Unstable case counts: mounted or balancing.", STACKING, "actionpoints/stacking")
        _add_fitting(tally, "Unstable", "Mounted")
        rule = special(f"Mounted Combat: {'Ranged' if tally.weapon == 'ranged' else 'Melee'}")
        tally.notes.append(f"Mounted: {rule['Rule']}")
    if attacker.balancing:
        row = rows["Unstable: Melee while balancing"]
        if not figure(row, "# to", "Diff.") <= attacker.balancing <= figure(row, "to #", "Diff."):
            raise BadInput("balancing", f"Enter {row['Diff.']}.")
        if suits(row, tally.weapon):
            tally.difficulty.append(Step(row.name, Modifier(attacker.balancing), row.link))
        else:
            tally.pass_over("Balancing")


def _add_fitting(tally: Tally, group: str, starting: str = "", decided_by: str = "") -> None:
    """The first case of a complication that suits the weapon."""
    cases = table("actionpoints/complications").where("Complication", group)
    row = next((row for row in cases if row["Case"].startswith(starting) and suits(row, tally.weapon)), None)
    if row is None:
        tally.pass_over(group)
    else:
        tally.add(row, DIRECTION if tally.weapon == "unarmed" and "Melee" in row["Case"] else decided_by)


def _add_situation(tally: Tally, group: str, spitting: bool) -> None:
    if group == "Dual Wielding" and spitting:
        tally.pass_over(group)
    elif group == "Dual Wielding":
        row = table("actionpoints/complications")[group]
        step = row.step("Diff.", ruling="actionpoints/dual")
        penalty = ruling("actionpoints/dual").choice == "penalty"
        tally.difficulty.append(replace(step, amount=Modifier(abs(row.number("Diff.")))) if penalty else step)
    elif group == "Point Blank" and spitting:
        row = special("Spitting")
        amount = Modifier(figure(row, "# difficulty"))
        tally.difficulty.append(Step("Spitting at Point Blank", amount, row.link, "actionpoints/spitting"))
    else:
        _add_fitting(tally, group, decided_by="actionpoints/point-blank" if group == "Point Blank" else "")
