"""What a turn costs."""

from collections import Counter
from typing import Annotated

from calculators.actionpoints.cells import figure, special
from calculators.actionpoints.effects import Effects, require_able
from tableside.kit import From, Modifier, Pick, Range, Result, Step, Total, calculator, table

Points = Annotated[int | None, Range(0)]
Count = Annotated[int, Range(0)]
Weapon = Annotated[str, Pick("actionpoints/costs", where={"Type": "Attack"})]
PRICED = {"Offer": "priced"}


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
    effects: Effects = (),
) -> Result:
    """Cost of a turn

    Args:
        budget: Your AP for a turn
        moves: Moves
        weapon: Attack with
        attacks: Attacks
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
        require_able(effects, table("actionpoints/costs")[name]["Class"], name)
    for name in specials:
        require_able(effects, "attack", name)
    borrowed = special("Opportunity Attack")
    cost = Total(
        "Cost in AP",
        [
            *(action_cost(name, times) for name, times in taken.items()),
            *(step for name in specials for step in special_cost(name)),
            Step("Opportunity Attacks", opportunities * figure(borrowed, "# AP"), borrowed.link)
            if opportunities
            else None,
        ],
    )
    spent = int(cost.value)
    if budget is None:
        return Result({"cost": spent, "left": None, "fits": None}, [cost], f"Costs {spent} AP")
    left = Total(
        "AP left", [Step("Budget", budget, "actionpoints/actions#action-points"), Step("Cost", Modifier(-spent))]
    )
    fits = left.value >= 0
    return Result(
        {"cost": spent, "left": left, "fits": fits},
        [cost, left],
        f"Costs {spent} AP: {left.value} left" if fits else f"Costs {spent} AP: {-left.value} too many",
        rulings=[] if fits else ["actionpoints/overspend"],
    )
