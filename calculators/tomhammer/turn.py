"""What a turn's actions cost, and the attacks and defences they leave."""

from dataclasses import dataclass, replace
from typing import Annotated

from calculators.tomhammer.common import Count, MeleeMastery, OffHand, Score, Small, Talents, counted, rows, ruled
from tableside.kit import Forbidden, From, Modifier, Pick, Result, Step, Total, When, calculator

ACTIONS = "tomhammer/turns#actions"
PARRIES = "tomhammer/defending#how-many-parries"
_HALVES = {"Free": 0, "Half": 1, "Full": 2}


@dataclass(frozen=True)
class Budget:
    """One fighter's round, from the start of their turn to the start of their next."""

    attacks: int = 1
    off_hand: bool = False
    talents: tuple[str, ...] = ()
    mastery: str | None = None
    taken: tuple[str, ...] = ()

    def masters(self, gives: str) -> bool:
        return self.mastery is not None and rows("masteries")[self.mastery]["Gives"] == gives

    def cost(self, at: int) -> Step:
        """The half actions spent on the action at this place in `taken`."""
        row = rows("actions")[self.taken[at]]
        if row.name == "Charge" and "Blind Courage" in self.talents:
            return Step("Charge, with Blind Courage", _HALVES["Half"], rows("talents")["Blind Courage"].link)
        if row.name == "Ready" and "Quick Draw" in self.talents and "Ready" not in self.taken[:at]:
            return Step("Ready, with Quick Draw", _HALVES["Free"], "tomhammer/turns#ready-and-quick-draw", shown="free")
        return Step(row.name, _HALVES[row["Cost"]], row.link)

    @property
    def spent(self) -> Total:
        return Total("Half actions spent", map(self.cost, range(len(self.taken))))

    @property
    def halves(self) -> int:
        return _HALVES["Full"] - self.spent.value

    @property
    def attack(self) -> str | None:
        return next((name for name in self.taken if rows("actions")[name]["Kind"] == "attack"), None)

    def refusal(self, action: str) -> Forbidden | None:
        row = rows("actions")[action]
        if {action, *self.taken} >= {"Swift Attack", "Move"}:
            return Forbidden("Any movement rules out a Swift Attack.", "tomhammer/turns#swift-attack")
        if replace(self, taken=(*self.taken, action)).halves < 0:
            return Forbidden("A round has one full action or two half actions.", ACTIONS)
        if row["Kind"] == "attack" and self.attack:
            return Forbidden("A round has one attack action.", "tomhammer/turns#swift-attack", ruled("one-attack"))
        if action == "Parry Stance" and action in self.taken:
            return Forbidden("A second Parry Stance gives no further parry.", PARRIES)
        return None

    def after(self, action: str) -> "Budget":
        if refusal := self.refusal(action):
            raise refusal
        return replace(self, taken=(*self.taken, action))

    @property
    def exposed(self) -> bool:
        return "All Out Attack" in self.taken

    @property
    def dodges(self) -> int:
        return 0 if self.exposed else 1 + ("Dodge Mastery" in self.talents)

    @property
    def parries(self) -> int:
        """Those that cost no attack."""
        mastered = self.masters("parry") and self.attack in ("Swift Attack", "Standard Attack")
        return 0 if self.exposed else self.off_hand + ("Parry Stance" in self.taken) + mastered

    @property
    def lightning(self) -> bool:
        """Whether an attack can be traded for one more parry."""
        return self.attack == "Swift Attack" and "Lightning Parry" in self.talents and not self.masters("parry")

    @property
    def trick(self) -> bool:
        return "Street Fighting" in self.talents or self.masters("trick")

    @property
    def outnumbered_attacks(self) -> int:
        return ("Pugilist" in self.talents) + self.masters("attack")


def initiative_total(agility: int, mail: bool) -> Total:
    steps = [
        Step("Agility", agility, "tomhammer/turns#initiative"),
        rows("numbers")["Mail"].step("Value") if mail else None,
    ]
    return Total("Initiative", steps)


@calculator
def initiative(
    agility: Annotated[Score, From("fighter", "agility")] = 30, mail: Annotated[bool, From("fighter", "mail")] = False
) -> Result:
    """Initiative.

    Args:
        agility: Agility
        mail: Wears mail
    """
    total = initiative_total(agility, mail)
    return Result({"initiative": total.value}, [total], f"Initiative {total.value}.")


Action = Annotated[str | None, Pick("tomhammer/actions", where={"Kind": ("attack", "turn")})]


@calculator
def plan(
    first: Action = "Standard Attack",
    second: Action = None,
    attacks: Annotated[Count, From("fighter", "attacks")] = 1,
    off_hand: Annotated[OffHand, From("fighter", "off_hand")] = None,
    movement: Annotated[Small, When("first", "Disengage")] = 4,
    *,
    third: Action = None,
    talents: Annotated[Talents, From("fighter", "talents")] = (),
    mastery: Annotated[MeleeMastery, From("fighter", "mastery")] = None,
    outnumbered: bool = False,
) -> Result:
    """Plan a round.

    Args:
        first: First action
        second: Second action
        attacks: Attacks score
        off_hand: Free parry with
        movement: Movement
        third: Third action. Quick Draw makes one Ready free.
        talents: Talents
        mastery: Mastery
        outnumbered: Outnumbered

    Returns:
        backwards: Movement backwards
    """
    budget = Budget(attacks, off_hand is not None, talents, mastery)
    for action in filter(None, (first, second, third)):
        budget = budget.after(action)
    swift = budget.attack == "Swift Attack"
    extra = budget.outnumbered_attacks if outnumbered and budget.attack else 0
    blows = Total(
        "Attacks",
        [
            Step(budget.attack or "No attack action", attacks if swift else int(bool(budget.attack)), ACTIONS),
            Step("Outnumbered, with Pugilist or a flail", Modifier(extra), rows("talents")["Pugilist"].link),
            Step("Dirty Trick", Modifier(budget.trick), "tomhammer/unarmed#dirty-trick"),
        ],
    )
    parries = counted(budget.parries, "parry", "parries")
    values = {
        "attacks": blows.value,
        "parries": budget.parries,
        "lightning_parry": budget.lightning,
        "dodges": budget.dodges,
        "halves_left": budget.halves,
        "backwards": movement / 2 if first == "Disengage" else None,
    }
    answer = f"{counted(blows.value, 'attack')}, {parries}, {counted(budget.dodges, 'dodge')}."
    answer += " One attack can become a Lightning Parry." * budget.lightning
    answer += f" {counted(budget.halves, 'half action')} left." * bool(budget.halves)
    steps: list[Step | Total] = [budget.spent, blows, Step("Parries that cost no attack", budget.parries, PARRIES)]
    return Result(values, steps, answer, rulings=[ruled("lightning")] * (budget.lightning or budget.masters("parry")))
