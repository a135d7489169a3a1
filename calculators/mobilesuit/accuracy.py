"""The modifiers on an attack roll, and the attacks that the rules forbid."""

from dataclasses import dataclass
from typing import Literal

from calculators.mobilesuit.common import key_number, other_step, weight_class
from tableside.kit import Forbidden, Modifier, Step, Total, ruling, table

Weapon = Literal["Ranged", "Melee", "Kick on the ground"]
Grip = Literal["Normal", "Dual wield", "One-hander in two hands", "Two-hander in one hand"]
RULE = "mobilesuit/attacking#attack-roll"


@dataclass(frozen=True)
class Situation:
    """What both rolls of a dual wield share."""

    distance: str
    grip: Grip
    weight: int | None
    flanking: bool
    ambush: bool
    counter: bool
    critical_range: int
    other: int

    def check(self, weapon: Weapon) -> None:
        if weapon != "Ranged" and self.distance == "Long Range":
            link = table("mobilesuit/ranges")[self.distance].link
            raise Forbidden("A target at Long Range is immune to most melee attacks.", link, "mobilesuit/long-range")
        if weapon == "Kick on the ground" and self.grip not in ("Normal", "Dual wield"):
            raise Forbidden("A kick has no weapon to grip.", "mobilesuit/weapons#grips")
        if self.grip == "Dual wield" and self.weight is not None:
            size = weight_class(self.weight, "weight")
            if size["Dual wield"].casefold() == "no":
                reason = f"A {size.name} weapon (weight {size['Weight']}) cannot be dual wielded."
                raise Forbidden(reason, "mobilesuit/weapons#dual-wielding", "mobilesuit/dual-wield")

    def steadied(self, weapon: Weapon) -> bool:
        return weapon == "Ranged" and self.grip == "One-hander in two hands"

    def modifiers(self, weapon: Weapon, accuracy: int) -> list[Step]:
        applies = {
            "Flanking": self.flanking,
            "Ambush": self.ambush,
            "Dual wield": self.grip == "Dual wield",
            "Gun in two hands": self.steadied(weapon),
            "Two-hander in one hand": self.grip == "Two-hander in one hand",
            "Kick": weapon == "Kick on the ground",
            "Counter after critical parry": self.counter,
        }
        steps = [Step("Accuracy", Modifier(accuracy), RULE)]
        if weapon != "Ranged":
            steps.append(table("mobilesuit/ranges")[self.distance].step("Attack in melee or grapple"))
        steps += [table("mobilesuit/accuracy")[name].step("Accuracy") for name, on in applies.items() if on]
        return [*steps, other_step(self.other)]

    def widening(self, weapon: Weapon) -> Total:
        light = self.weight is not None and self.weight < key_number("Steady gun weight")
        applies = {"Ambush": self.ambush, "Gun in two hands": self.steadied(weapon) and light}
        steps = [table("mobilesuit/accuracy")[name].step("Critical range") for name, on in applies.items() if on]
        own = Step("Weapon or ability", Modifier(self.critical_range), "mobilesuit/attacking#criticals")
        return Total("Wider critical range", [*steps, own])

    def missing(self, weapon: Weapon) -> list[str]:
        """Notes on what the result cannot know."""
        notes = []
        if self.steadied(weapon) and self.weight is None:
            limit = key_number("Steady gun weight")
            notes.append(f"Enter the gun's weight: under {limit}, its critical range is wider.")
        if weapon == "Ranged" and self.distance != "Medium Range":
            notes.append(f"The rules give no figure for shooting at {self.distance}. Add any that your game uses.")
        return notes


def evasion_working(evasion: int, ambush: bool, alert: bool) -> tuple[int, Step | Total]:
    """The number to reach, and the line or lines that show it."""
    rating = Step("Target's Evasion", evasion, RULE)
    if not ambush or ruling("mobilesuit/ambush-evasion").choice != "reduced":
        return evasion, rating
    row = table("mobilesuit/defence")["Ambushed but alert" if alert else "Ambushed"]
    total = Total("Evasion when ambushed", [rating, row.step("Modifier", ruling="mobilesuit/ambush-evasion")])
    return total.value, total
