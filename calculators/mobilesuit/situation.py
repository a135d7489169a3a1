"""The circumstances of an attack: the modifiers on its roll, and what they forbid."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from calculators.mobilesuit.attack_roll import RULE, AttackRoll
from calculators.mobilesuit.common import FACES, Weight, key_number, other_step, size_of
from calculators.mobilesuit.weapons import BARE_WAYS, Grip, Way, grip_step
from tableside.kit import Fact, From, Modifier, Pick, Range, Stands, Step, Total, Tray, When, refuse, ruling, table

ACCURACY = "mobilesuit/accuracy"
DEFENCE = "mobilesuit/defence"
COUNTERING = "Counter after critical parry"
IN_HAND = When("weapon", "Ranged", "Melee", "Gun as club")


@dataclass(frozen=True)
class Situation:
    """The circumstances of an attack. In a dual wield they hold for both rolls

    Situation:
        distance: Range.
        flanking: Flanking.
        ambush: Ambush.
        alert: Target knows an enemy is about.
        counter: Counter after a critical parry.
        grapple: Grappling each other.
        flying: Flying or weightless.
        arena: Arena.
        streak: Criticals in a row.
    Weapon:
        grip: Grip.
        weight: Weapon weight.
        critical_range: Extra critical range.
    Other modifiers:
        other: Attack modifier.
        other_defence: Defence modifier.
        other_damage: Damage modifier. Such as a damage type's bonus.
    """

    ambush: Annotated[
        bool,
        Fact("attacker", "ambush"),
        Stands(ACCURACY, "Ambush"),
        Stands(DEFENCE, "Ambushed"),
        Stands(DEFENCE, "Ambushed but alert"),
    ] = False
    arena: Annotated[bool, Fact("attacker", "arena")] = False
    _: KW_ONLY
    distance: Annotated[str, Pick("mobilesuit/ranges"), Fact("attacker", "distance")] = "Medium Range"
    flanking: Annotated[bool, Fact("defender", "flanked"), Stands(ACCURACY, "Flanking")] = False
    alert: Annotated[bool, When("ambush"), Stands(DEFENCE, "Ambushed but alert")] = False
    counter: Annotated[bool, Fact("attacker", "critical_parry"), Stands(ACCURACY, COUNTERING)] = False
    grapple: Annotated[bool, Fact("attacker", "grapple"), Fact("defender", "grapple")] = False
    flying: Annotated[bool, When("weapon", "Kick on the ground"), Fact("attacker", "flying")] = False
    streak: Annotated[int, Range(0), When("arena"), Fact("attacker", "streak")] = 0
    grip: Annotated[
        Grip,
        Fact("attacker", "own_grip", IN_HAND),
        From("attacker", "grip", IN_HAND),
        Stands(ACCURACY, "Dual wield", value="Dual wield"),
        Stands(ACCURACY, "Gun in two hands", value="One-hander in two hands"),
        Stands(ACCURACY, "Two-hander in one hand", value="Two-hander in one hand"),
    ] = "Normal"
    weight: Annotated[
        Weight,
        Fact("attacker", "own_weight", When("weapon", "Melee")),
        From("attacker", "melee_weight", When("weapon", "Melee")),
        From("attacker", "gun_weight", When("weapon", "Ranged", "Gun as club")),
    ] = None
    critical_range: Annotated[int, Range(0, len(FACES) - 1)] = 0
    other: Annotated[int, Tray("attack", tables=())] = 0
    other_defence: Annotated[int, Tray("defence", tables=())] = 0
    other_damage: Annotated[float, Tray("damage", tables=())] = 0

    @property
    def dual(self) -> bool:
        return self.grip == "Dual wield"

    @property
    def two_handed(self) -> bool:
        return self.grip == "One-hander in two hands"

    @property
    def ambushed(self) -> str | None:
        """The row of the defence modifiers that an ambush brings."""
        if not self.ambush:
            return None
        return "Ambushed but alert" if self.alert else "Ambushed"

    def _refuse_if_illegal(self, way: Way) -> None:
        if way != "Ranged" and self.distance == "Long Range":
            link = table("mobilesuit/ranges")[self.distance].link
            refuse("A target at Long Range is immune to most melee attacks.", link, "mobilesuit/long-range")
        if way in BARE_WAYS and self.grip not in ("Normal", "Dual wield"):
            refuse("A punch or a kick has no weapon to grip.", "mobilesuit/weapons#grips")
        size = size_of(self.weight, "weight") if self.dual else None
        if size and size["Dual wield"].casefold() == "no":
            reason = f"A {size.name} weapon (weight {size['Weight']}) cannot be dual wielded."
            refuse(reason, "mobilesuit/weapons#dual-wielding", "mobilesuit/dual-wield")

    def steadied(self, way: Way) -> bool:
        """Whether this is a shot from a one-handed gun that is held in both hands."""
        return way == "Ranged" and self.two_handed

    def swing(self, label: str, way: Way, accuracy: int, evasion: int) -> AttackRoll:
        """The attack roll of one weapon."""
        self._refuse_if_illegal(way)
        applies = {
            "Flanking": self.flanking,
            "Ambush": self.ambush,
            "Dual wield": self.dual,
            "Kick": way == "Kick on the ground" and not self.flying,
            COUNTERING: self.counter,
        }
        steps = [
            Step("Accuracy", Modifier(accuracy), RULE),
            None if way == "Ranged" else table("mobilesuit/ranges")[self.distance].step("Attack in melee or grapple"),
            *(table(ACCURACY)[name].step("Accuracy") for name, on in applies.items() if on),
            grip_step(self.grip, way),
            other_step(self.other),
        ]
        return AttackRoll(label, steps, self.evasion(evasion).value, self._widening(way), self.arena)

    def _widening(self, way: Way) -> Total:
        """How many faces below a natural 20 also roll a critical."""
        light = self.weight is not None and self.weight < key_number("Steady gun weight")
        applies = {"Ambush": self.ambush, "Gun in two hands": self.steadied(way) and light}
        steps = [table(ACCURACY)[name].step("Critical range") for name, on in applies.items() if on]
        own = Step("Weapon or ability", Modifier(self.critical_range), "mobilesuit/attacking#criticals")
        return Total("Wider critical range", [*steps, own])

    def evasion(self, rating: int) -> Total:
        """The number that the attack must reach."""
        steps = [Step("Target's Evasion", rating, RULE)]
        if self.ambushed and ruling("mobilesuit/ambush-evasion").choice == "reduced":
            steps.append(table(DEFENCE)[self.ambushed].step("Modifier", ruling="mobilesuit/ambush-evasion"))
        return Total("Total to reach", steps)
