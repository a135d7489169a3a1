"""What a turn costs."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from calculators.actionpoints.cells import figure, special, suits
from calculators.actionpoints.effects import Effects, refuse_if_barred
from tableside.kit import Fact, From, Modifier, Pick, Range, Result, Step, Total, calculator, refuse, table

Points = Annotated[int | None, Range(0)]
Count = Annotated[int, Range(0)]
Weapon = Annotated[str, Pick("actionpoints/costs", where={"Type": "Attack"})]
PRICED = {"Offer": "priced"}
BUDGET = "actionpoints/actions#action-points"


def weapon_class(attack: str) -> str:
    """`ranged`, `melee`, `polearm` or `unarmed` for an attack, and nothing for any other action."""
    return table("actionpoints/costs")[attack]["Weapon"]


def refuse_barred_action(action: str, effects: Iterable[str]) -> None:
    refuse_if_barred(effects, table("actionpoints/costs")[action]["Class"], action)


def refuse_barred_special(name: str, effects: Iterable[str]) -> None:
    """A charge is a run as well as an attack."""
    if name == "Mounted Charge":
        refuse_if_barred(effects, "travel", name)


def refuse_illegal_aim(attack: str, mounted: bool) -> None:
    row = special("Aim")
    if not suits(row, weapon_class(attack)):
        refuse("Aim is only for ranged attacks.", row.link)
    if mounted:
        refuse("You cannot aim while mounted.", special("Mounted Combat: Ranged").link)


def action_cost(name: str, times: int = 1) -> Step:
    row = table("actionpoints/costs")[name]
    label = name if times == 1 else f"{name}, {times} times"
    return Step(label, times * row.number("AP"), row.link, shown="" if row.number("AP") else "free")


def special_cost(name: str) -> list[Step]:
    """The price of a special attack that has its own. A charge pays for its run and its attack."""
    row = special(name)
    if name == "Mounted Charge":
        return [Step("Charge run", figure(row, "# AP"), row.link, "actionpoints/charge"), action_cost("Polearm attack")]
    return [Step(name, figure(row, "# AP"), row.link)]


@calculator
def turn(
    budget: Annotated[Points, From("character", "points")] = None,
    moves: Count = 0,
    weapon: Annotated[Weapon, From("character", "weapon")] = "Light melee attack",
    attacks: Count = 0,
    aim: Count = 0,
    *,
    actions: Annotated[tuple[str, ...], Pick("actionpoints/costs", hint="AP", repeat=True)] = (),
    specials: Annotated[tuple[str, ...], Pick("actionpoints/specials", where=PRICED, repeat=True)] = (),
    opportunities: Count = 0,
    effects: Annotated[Effects, Fact("character", "effects")] = (),
    mounted: Annotated[bool, Fact("character", "mounted")] = False,
) -> Result:
    """Cost of a turn

    Args:
        budget: Your AP for a turn
        weapon: Attack with
        aim: Times you Aim
        actions: Other actions
        specials: Special attacks with their own cost
        opportunities: Opportunity Attacks since your last turn
        effects: Effects on you
    Returns:
        cost: Cost in AP
        left: AP left
    """
    taken = Counter({"Move": moves, "Aim": aim, weapon: attacks}) + Counter(actions)
    for name in taken:
        refuse_barred_action(name, effects)
    for name in specials:
        refuse_if_barred(effects, "attack", name)
        refuse_barred_special(name, effects)
    if taken["Aim"]:
        refuse_illegal_aim(_aimed_attack(taken, specials), mounted or "Mounted Charge" in specials)
    steps = [action_cost(name, times) for name, times in taken.items()]
    for name in specials:
        steps += special_cost(name)
    if opportunities:
        row = special("Opportunity Attack")
        steps.append(Step("Opportunity Attacks", opportunities * figure(row, "# AP"), row.link))

    cost = Total("Cost in AP", steps)
    spent = int(cost.value)
    if budget is None:
        return Result({"cost": spent, "left": None, "fits": None}, [cost], f"Costs {spent} AP", said=("cost",))
    left = Total("AP left", [Step("Budget", budget, BUDGET), Step("Cost", Modifier(-spent))])
    fits = left.value >= 0
    return Result(
        {"cost": spent, "left": left, "fits": fits},
        [cost, left],
        f"Costs {spent} AP: {left.value} left" if fits else f"Costs {spent} AP: {-left.value} too many",
        rulings=[] if fits else ["actionpoints/overspend"],
        said=("cost", "left", "fits"),
    )


def _aimed_attack(taken: Iterable[str], specials: tuple[str, ...]) -> str:
    """The attack that a turn's aiming is for. With no attack in the turn, it may be a shot in the next."""
    attacks = [name for name in taken if weapon_class(name)]
    if not attacks or "Ranged attack" in attacks or "Spitting" in specials:
        return "Ranged attack"
    return attacks[0]
