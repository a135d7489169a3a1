"""When a fighter acts, what a round's actions cost, and the attacks and defences that they leave."""

from dataclasses import dataclass, replace

from calculators.tomhammer.common import choice, enforce, rows, ruling_id
from tableside.kit import Forbidden, Modifier, Step, Total

ACTIONS = "tomhammer/turns#actions"
SWIFT = "tomhammer/turns#swift-attack"
PARRIES = "tomhammer/defending#how-many-parries"
RELOADING = "tomhammer/shooting#reloading"
_HALVES = {"Free": 0, "Half": 1, "Full": 2}


def is_attack(action: str) -> bool:
    return rows("actions")[action]["Kind"] == "attack"


def initiative_total(agility: int, mail: bool) -> Total:
    penalty = rows("numbers")["Mail"].step("Value") if mail else None
    return Total("Initiative", [Step("Agility", agility, "tomhammer/turns#initiative"), penalty])


def attack_times(initiative: int, count: int) -> tuple[int, ...]:
    """The initiative at which each attack of a Swift Attack falls."""
    if choice("swift-timing") == "together" or initiative <= 0:
        return (initiative,) * count
    return tuple(initiative * (count - made) // count for made in range(count))


def reload_total(halves: int, savers: list[str]) -> Total:
    """The half actions that loading takes. Each of `savers` is a talent or a mastery that saves one."""
    decided_by = ruling_id("reloading") if len(savers) > 1 else ""
    counted = savers if len(savers) < 2 or choice("reloading") == "add" else savers[:1]
    saved = [Step(name, Modifier(-1), RELOADING, decided_by) for name in counted[:halves]]
    return Total("Half actions", [Step("Usual time", halves), *saved])


@dataclass(frozen=True)
class Budget:
    """One fighter's round, from the start of their turn to the start of their next."""

    attacks: int = 1
    off_hand: str | None = None
    talents: tuple[str, ...] = ()
    mastery: str | None = None
    mail: bool = False
    outnumbered: bool = False
    taken: tuple[str, ...] = ()

    def mastery_gives(self, gives: str) -> bool:
        """Whether the fighter's mastery gives this kind of benefit, such as `parry` or `feint`."""
        return self.mastery is not None and rows("masteries")[self.mastery]["Gives"] == gives

    def cost(self, at: int) -> Step:
        """The half actions spent on the action at this place in `taken`."""
        row = rows("actions")[self.taken[at]]
        if self._quick_charge(row.name):
            return Step("Charge, with Blind Courage", _HALVES["Half"], rows("talents")["Blind Courage"].link)
        if row.name == "Ready" and "Quick Draw" in self.talents and "Ready" not in self.taken[:at]:
            return Step("Ready, with Quick Draw", _HALVES["Free"], "tomhammer/turns#ready-and-quick-draw", shown="free")
        return Step(row.name, _HALVES[row["Cost"]], row.link)

    def _quick_charge(self, action: str) -> bool:
        return action == "Charge" and "Blind Courage" in self.talents

    @property
    def spent(self) -> Total:
        return Total("Half actions spent", map(self.cost, range(len(self.taken))))

    @property
    def halves_left(self) -> int:
        return _HALVES["Full"] - self.spent.value

    @property
    def attack_actions(self) -> list[str]:
        return [action for action in self.taken if is_attack(action)]

    def refusal(self, action: str) -> Forbidden | None:
        after = replace(self, taken=(*self.taken, action))
        if {"Swift Attack", "Move"} <= set(after.taken):
            return Forbidden("Any movement rules out a Swift Attack.", SWIFT)
        if after.halves_left < 0:
            return Forbidden("A round has one full action or two half actions.", ACTIONS)
        if is_attack(action) and self._repeats_an_attack(action):
            reason = "A round has one Charge." if action == "Charge" else "A round has one attack action."
            return Forbidden(reason, SWIFT, ruling_id("one-attack"))
        if action == "Parry Stance" and action in self.taken:
            return Forbidden("A second Parry Stance gives no further parry.", PARRIES)
        return None

    def _repeats_an_attack(self, action: str) -> bool:
        """A round has one attack action. With Blind Courage it may have one Charge on top of that."""
        if self._quick_charge(action):
            return "Charge" in self.taken
        return any(not self._quick_charge(earlier) for earlier in self.attack_actions)

    def after(self, action: str) -> "Budget":
        enforce(self.refusal(action))
        return replace(self, taken=(*self.taken, action))

    def attacks_with(self, action: str) -> int:
        """How many attacks an action in `taken` gives. Those for being outnumbered go with the first."""
        count = self.attacks if action == "Swift Attack" else 1
        if self.outnumbered and action in self.attack_actions[:1]:
            count += ("Pugilist" in self.talents) + self.mastery_gives("attack")
        return count

    @property
    def conditions(self) -> tuple[str, ...]:
        """The rows of the conditions table that the fighter has from their actions."""
        names = {"All Out Attack": "All Out Attack", "Run": "Running"}
        return tuple(name for action, name in names.items() if action in self.taken)

    @property
    def dodges(self) -> int:
        if "All Out Attack" in self.taken:
            return 0
        return 2 if "Dodge Mastery" in self.talents and not self.mail else 1

    @property
    def parries(self) -> list[str]:
        """The ways to parry that cost no attack, once each."""
        if "All Out Attack" in self.taken:
            return []
        parries = [self.off_hand] if self.off_hand else []
        if "Parry Stance" in self.taken:
            parries.append("Parry Stance")
        if self.mastery_gives("parry") and {"Swift Attack", "Standard Attack"} & set(self.taken):
            parries.append("Lightning Parry")
        return parries

    @property
    def can_trade_attack(self) -> bool:
        """Whether an attack can be traded for one more parry."""
        return "Swift Attack" in self.taken and "Lightning Parry" in self.talents and not self.mastery_gives("parry")

    @property
    def has_dirty_trick(self) -> bool:
        return "Street Fighting" in self.talents or self.mastery_gives("trick")
