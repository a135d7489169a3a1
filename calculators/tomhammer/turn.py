"""The calculators for initiative and for planning a round."""

from typing import Annotated

from calculators.tomhammer.budget import ACTIONS, PARRIES, SWIFT, Budget, attack_times, initiative_total
from calculators.tomhammer.common import counted, ruling_id
from calculators.tomhammer.fields import Action, Count, MeleeMastery, OffHand, Score, Small, Talents
from tableside.kit import From, Modifier, Result, Step, Total, Tray, When, calculator


@calculator
def initiative(
    agility: Annotated[Score, From("fighter", "agility")] = 30,
    mail: Annotated[bool, From("fighter", "mail")] = False,
    attacks: Annotated[Count, From("fighter", "attacks")] = 1,
) -> Result:
    """Initiative.

    Args:
        agility: Agility
        mail: Wears mail
        attacks: Attacks. For the timing of a Swift Attack.

    Returns:
        initiative: Initiative
    """
    total = initiative_total(agility, mail)
    times = attack_times(total.value, attacks)
    values = {"initiative": total.value, "swift": list(times)}
    if attacks == 1:
        return Result(values, [total], f"Initiative {total.value}.")
    timing = Step("Swift Attack", ", ".join(map(str, times)), SWIFT, ruling_id("swift-timing"))
    return Result(values, [total, timing], f"Initiative {total.value}. A Swift Attack falls at {timing.amount}.")


@calculator
def plan(
    first: Annotated[Action | None, Tray("")] = "Standard Attack",
    second: Action | None = None,
    attacks: Annotated[Count, From("fighter", "attacks")] = 1,
    off_hand: Annotated[OffHand, From("fighter", "off_hand")] = None,
    movement: Annotated[Small, When("first", "Disengage")] = 4,
    *,
    third: Action | None = None,
    talents: Annotated[Talents, From("fighter", "talents"), Tray("")] = (),
    mastery: Annotated[MeleeMastery, From("fighter", "mastery")] = None,
    mail: Annotated[bool, From("fighter", "mail")] = False,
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
        mail: Wears mail
        outnumbered: Outnumbered

    Returns:
        backwards: Movement backwards
    """
    budget = Budget(attacks, off_hand, talents, mastery, mail, outnumbered)
    for action in filter(None, (first, second, third)):
        budget = budget.after(action)

    actions = [Step(action, budget.attacks_with(action), ACTIONS) for action in budget.attack_actions]
    trick = Step("Dirty Trick", Modifier(1), "tomhammer/unarmed#dirty-trick") if budget.has_dirty_trick else None
    blows = Total("Attacks", [*(actions or [Step("No attack action", 0, ACTIONS)]), trick])
    parries = len(budget.parries)
    values = {
        "attacks": blows.value,
        "parries": parries,
        "lightning_parry": budget.can_trade_attack,
        "dodges": budget.dodges,
        "halves_left": budget.halves_left,
        "backwards": movement / 2 if first == "Disengage" else None,
    }

    answer = f"{counted(blows.value, 'attack')}, {counted(parries, 'parry', 'parries')}, "
    answer += f"{counted(budget.dodges, 'dodge')}."
    if budget.can_trade_attack:
        answer += " One attack can become a Lightning Parry."
    if budget.halves_left > 0:
        answer += f" {counted(budget.halves_left, 'half action')} left."
    steps: list[Step | Total] = [budget.spent, blows, Step("Parries that cost no attack", parries, PARRIES)]
    rulings = [ruling_id("lightning")] if budget.can_trade_attack or budget.mastery_gives("parry") else []
    return Result(values, steps, answer, rulings=rulings)
