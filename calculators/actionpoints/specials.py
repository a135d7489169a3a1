"""Special attacks: what they add, what they cost, and the rolls that they call for."""

from calculators.actionpoints.cells import figure, listed, special, suits
from calculators.actionpoints.complications import Tally
from calculators.actionpoints.turn import action_cost, special_cost
from tableside.kit import BadInput, Modifier, Row, Step, Total, number, refuse, ruling

DISARMS = {"Arms": "Disarm: Arm", "Hand": "Disarm: Hand"}
STINKING_BLADE = "Stinking Blade"
STAYING_MOUNTED = "Mounted Combat: Taking damage"
RULINGS = {"Mounted Charge": "actionpoints/charge", "Disarm": "actionpoints/disarm"}


def add_specials(tally: Tally, chosen: tuple[str, ...], precision: str | None, by_size: int | None) -> None:
    """A Sweep or a Disarm brings its own Precision Strike, which counts once."""
    for row in map(special, chosen):
        if not suits(row, tally.weapon):
            refuse(f"{row.name} is only for {' or '.join(listed(row, 'Weapons'))} attacks.", row.link)
        tally.add(row, RULINGS.get(row.name.partition(":")[0], ""))
        tally.notes.append(f"{row.name}: {row['Rule']}")
        if row["Strike"]:
            if precision not in (None, row["Strike"]):
                refuse(f"{row.name} needs a Precision Strike to the {row['Strike'].lower()}.", row.link)
            precision = row["Strike"]
    if precision:
        _add_precision(tally, special(f"Precision Strike: {precision}"), chosen, by_size)


def _add_precision(tally: Tally, row: Row, chosen: tuple[str, ...], by_size: int | None) -> None:
    with_own_strike = [one for one in map(special, chosen) if one["Strike"]]
    if any(one["Diff."] for one in with_own_strike):
        return  # It is already counted.
    if number(row["Diff."]) is None:
        if by_size is None:
            raise BadInput("by_size", "The rules give no scale: enter a modifier for the size of what you aim at.")
        tally.difficulty.append(Step(row.name, Modifier(by_size), row.link))
    elif "Spitting" in chosen and row.number("Dmg."):
        # Spit in the face is as hard to aim as any other attack, but gains no damage.
        tally.difficulty.append(row.step("Diff.", ruling="actionpoints/spitting"))
    else:
        tally.add(row)
    if not row["Dmg."] and not with_own_strike:
        tally.notes.append(f"{row.name}: {row['Rule']}")


def add_aim(tally: Tally, points: int) -> None:
    if not points:
        return
    row = special("Aim")
    each, limit = figure(row, "# per AP"), figure(row, "up to #")
    # The rule does not say whether its limit is on the bonus or on the points spent.
    bonus_limited, points_limited = min(points * each, limit), min(points, limit) * each
    bonus = points_limited if ruling("actionpoints/aim").choice == "points" else bonus_limited
    decided_by = "actionpoints/aim" if bonus_limited != points_limited else ""
    tally.roll.append(Step(f"Aim, {points} AP", Modifier(bonus), row.link, decided_by))


def add_swarming(tally: Tally, allies: int, target_allies: int) -> None:
    if allies == target_allies:
        return
    row = special("Swarming")
    if not suits(row, tally.weapon):
        tally.pass_over("Swarming")
        return
    limit = figure(row, "at most #")
    lead = max(-limit, min(limit, allies - target_allies))
    amount = Modifier(-lead if ruling("actionpoints/swarming").choice == "easier" else lead)
    tally.difficulty.append(Step(f"Swarming, {allies} to {target_allies}", amount, row.link, "actionpoints/swarming"))


def attack_price(weapon: str, chosen: tuple[str, ...]) -> Total:
    """AP for the attack alone. A special attack with its own price replaces the plain attack's."""
    priced = [name for name in chosen if name == "Opportunity Attack" or special(name)["Offer"] == "priced"]
    return Total("Cost in AP", special_cost(priced[0]) if priced else [action_cost(weapon)])


def owed_roll(name: str) -> str:
    """The roll that a Disarm, a Stinking Blade or damage to a rider calls for."""
    row = special(name)
    if name == STAYING_MOUNTED:
        return "Agility + Riding, or fall"
    if name == STINKING_BLADE:
        return f"Vigor at difficulty {figure(row, 'difficulty #')}, or catch Fleshrot"
    return f"Strength at {figure(row, '# difficulty'):+d} difficulty, or drop the weapon"
