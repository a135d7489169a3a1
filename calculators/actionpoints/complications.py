"""Choosing the one case of each complication that fits an attack."""

from dataclasses import dataclass, field, replace
from typing import Literal

from calculators.actionpoints.cells import figure, special, suits
from tableside.kit import BadInput, Modifier, Row, Step, refuse, ruling, table

Size = Literal["Small to Large", "Large to Small"]
Armed = Literal["Knife", "Melee weapon", "Polearm"]

STACKING = "actionpoints/attacking#complications"
RULINGS = {
    "Size": "actionpoints/direction",
    "Reach": "actionpoints/direction",
    "Point Blank": "actionpoints/point-blank",
}


@dataclass
class Tally:
    """The three running totals of an attack."""

    weapon: str
    """The kind of weapon: ranged, melee, polearm or unarmed."""
    difficulty: list[Step] = field(default_factory=list)
    roll: list[Step] = field(default_factory=list)
    damage: list[Step] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, row: Row, ruling: str = "") -> None:
        """Count a row of the complications or of the special attacks."""
        self.difficulty.append(row.step("Diff.", ruling=ruling))
        self.damage.append(row.step("Dmg."))


def complication(name: str) -> Row:
    return table("actionpoints/complications")[name]


def add_graded(tally: Tally, group: str, case: str | None) -> None:
    """Cover, darkness or range, where the reader picks the case."""
    if case:
        row = complication(f"{group}: {case}")
        if not suits(row, tally.weapon):
            refuse(f"{case} needs a ranged attack.", row.link)
        tally.add(row)


def add_fitting(tally: Tally, group: str, starting: str = "") -> None:
    """The first case of a complication that suits the weapon."""
    cases = table("actionpoints/complications").where("Complication", group)
    row = next((row for row in cases if row["Case"].startswith(starting) and suits(row, tally.weapon)), None)
    if row is None:
        tally.notes.append(f"{group} does not affect this kind of attack.")
    else:
        unarmed_as_melee = tally.weapon == "unarmed" and "Melee" in row["Case"]
        tally.add(row, RULINGS.get(group, "actionpoints/direction" if unarmed_as_melee else ""))


def add_situation(tally: Tally, group: str, spitting: bool) -> None:
    if group == "Dual Wielding" and spitting:
        tally.notes.append("Dual Wielding does not affect this kind of attack.")
    elif group == "Dual Wielding":
        row = complication(group)
        step = row.step("Diff.", ruling="actionpoints/dual")
        penalty = ruling("actionpoints/dual").choice == "penalty"
        tally.difficulty.append(replace(step, amount=Modifier(abs(row.number("Diff.")))) if penalty else step)
    elif group == "Point Blank" and spitting:
        row = special("Spitting")
        amount = Modifier(figure(row, "# difficulty"))
        tally.difficulty.append(Step("Spitting at Point Blank", amount, row.link, "actionpoints/spitting"))
    else:
        add_fitting(tally, group)


def add_size(tally: Tally, size: Size | None, grappling: bool) -> None:
    if size:
        add_fitting(tally, "Size", f"{size}, Grapple" if grappling and size == "Small to Large" else size)


def add_reach(tally: Tally, armed: Armed | None) -> None:
    if tally.weapon == "unarmed" and armed == "Knife":
        link = complication("Reach: Unarmed vs Melee").link
        tally.difficulty.append(Step("Reach: against a knife", Modifier(0), link, "actionpoints/knife"))
    elif (tally.weapon == "unarmed" and armed) or (tally.weapon == "melee" and armed == "Polearm"):
        add_fitting(tally, "Reach")


def add_unstable(tally: Tally, mounted: bool, balancing: int | None) -> None:
    if mounted and balancing:
        refuse("Only one Unstable case counts: mounted or balancing.", STACKING, "actionpoints/stacking")
    if mounted:
        add_fitting(tally, "Unstable", "Mounted")
        rule = special(f"Mounted Combat: {'Ranged' if tally.weapon == 'ranged' else 'Melee'}")
        tally.notes.append(f"Mounted: {rule['Rule']}")
    if balancing:
        row = complication("Unstable: Melee while balancing")
        if not figure(row, "# to", "Diff.") <= balancing <= figure(row, "to #", "Diff."):
            raise BadInput("balancing", f"Enter {row['Diff.']}.")
        if suits(row, tally.weapon):
            tally.difficulty.append(Step(row.name, Modifier(balancing), row.link))
        else:
            tally.notes.append("Balancing does not affect this kind of attack.")
