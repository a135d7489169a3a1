"""An attack, with its difficulty, roll and damage modifiers kept apart."""

from typing import Annotated

from calculators.actionpoints import complications, specials
from calculators.actionpoints.cells import special as special_row
from calculators.actionpoints.effects import Effects, effect_steps, require_able, with_implied
from calculators.actionpoints.tally import Tally
from calculators.actionpoints.turn import Count, Weapon
from tableside.kit import (
    Forbidden,
    From,
    Modifier,
    Pick,
    Result,
    Step,
    Total,
    Tray,
    When,
    calculator,
    ruling,
    table,
)

SITUATIONS = ("Prone Opponent", "Moving Target", "Point Blank", "Dual Wielding")
TOTALS = "actionpoints/attacking#three-totals"
WOUNDS = "actionpoints/attacking#wounds-and-defences"


def _cases(group: str) -> Pick:
    return Pick("actionpoints/complications", "Case", {"Complication": group}, also="Also")


@calculator
def attack(
    weapon: Annotated[Weapon, From("attacker", "weapon")] = "Ranged attack",
    cover: Annotated[str | None, _cases("Cover")] = None,
    darkness: Annotated[str | None, _cases("Darkness")] = None,
    range: Annotated[str | None, _cases("Range")] = None,
    aim: Count = 0,
    situation: Annotated[
        tuple[str, ...], Pick("actionpoints/complications", "Complication", {"Complication": SITUATIONS})
    ] = (),
    *,
    precision: Annotated[str | None, Pick("actionpoints/specials", "Strike", {"Offer": "precision"})] = None,
    by_size: Annotated[int | None, When("precision", "Item", "Unarmored area")] = None,
    special: Annotated[tuple[str, ...], Pick("actionpoints/specials", where={"Offer": ("attack", "priced")})] = (),
    effects: Effects = (),
    wounds: Annotated[Count, From("attacker", "wounds")] = 0,
    allies: Count = 0,
    mounted: bool = False,
    balancing: int | None = None,
    target_effects: Effects = (),
    surprise: bool = False,
    target_allies: Count = 0,
    size: complications.Size | None = None,
    armed: complications.Armed | None = None,
    other_difficulty: Annotated[int, Tray("difficulty")] = 0,
    other_roll: Annotated[int, Tray("roll")] = 0,
    other_damage: Annotated[int, Tray("damage")] = 0,
    base: int | None = None,
    rolled: int | None = None,
) -> Result:
    """Attack

    A plus to difficulty is bad for the attacker.

    Args:
        weapon: Attack
        cover: Cover
        darkness: Darkness
        range: Range
        aim: AP spent aiming
        situation: Situation
    Special:
        precision: Precision Strike
        by_size: Difficulty for its size
        special: Special attack
    Attacker:
        effects: Effects
        wounds: Wound penalty. Taken off the roll.
        allies: Allies in the melee
        mounted: Mounted
        balancing: Difficulty for balancing
    Target:
        target_effects: Effects
        surprise: Caught by a Surprise Attack
        target_allies: Allies in the melee
        size: Size, attacker to target
        armed: Armed with
    Other modifiers:
        other_difficulty: Difficulty. Such as the target's wounds.
        other_roll: Roll
        other_damage: Damage
    Result:
        base: Base difficulty
        rolled: Attack roll. Before modifiers.
    Returns:
        difficulty: Difficulty
        roll: Attack roll
        damage: Damage roll
    """
    require_able(effects, "attack", "attacking")
    specials.require_target(special, target_effects, surprise)
    cost = specials.attack_cost(weapon, special, aim)
    if "Execution" in special:
        row = special_row("Execution")
        return Result(
            {"hit": True, "cost": cost.amount}, [Step(row["Rule"], rule=row.link)], "No roll: the target dies"
        )
    if range and "Point Blank" in situation:
        raise Forbidden(f"A target cannot be at both Point Blank and {range}.", complications.STACKING)
    mounted = mounted or "Mounted Charge" in special

    tally = Tally(table("actionpoints/costs")[weapon]["Weapon"])
    for group, case in (("Cover", cover), ("Darkness", darkness), ("Range", range)):
        complications.add_graded(tally, group, case)
    for group in situation:
        complications.add_situation(tally, group, "Spitting" in special)
    complications.add_size(tally, size, "Grapple" in special)
    complications.add_reach(tally, armed)
    complications.add_unstable(tally, mounted, balancing)
    specials.add_specials(tally, special, precision, by_size)
    specials.add_swarming(tally, allies, target_allies)
    specials.add_aim(tally, aim, mounted)
    tally.difficulty += [*effect_steps(target_effects, "difficulty"), Step("Other", Modifier(other_difficulty))]
    tally.roll += [*effect_steps(effects, "roll"), Step("Other", Modifier(other_roll))]
    if wounds:
        tally.roll.append(Step("Wounds", Modifier(-wounds), WOUNDS, "actionpoints/wounds"))
    tally.damage.append(Step("Other", Modifier(other_damage)))
    if "Bound" in effects:
        tally.notes.append("You are Bound: the game master decides whether you can attack at all.")
        tally.rulings.append("actionpoints/bound")
    if "Sneak Attack" not in special and (surprise or "Defenseless" in with_implied(target_effects)):
        tally.notes.append("This target is open to a Sneak Attack.")
    return _result(tally, cost, base, rolled)


def _result(tally: Tally, cost: Step, base: int | None, rolled: int | None) -> Result:
    difficulty = Total("Difficulty modifier", tally.difficulty)
    roll = Total("Roll modifier", tally.roll)
    damage = Total("Damage modifier", tally.damage)
    steps: list[Step | Total] = [total for total in (difficulty, roll, damage) if total.steps]
    sense = " (harder)" if difficulty.value > 0 else " (easier)" if difficulty.value < 0 else ""
    answer = f"Difficulty {difficulty.value:+d}{sense}, roll {roll.value:+d}, damage {damage.value:+d}"
    needed, hit = None, None
    if base is not None:
        needed = Total("Full difficulty", [Step("Base", base, TOTALS), Step("Modifier", difficulty.value)])
        steps.append(needed)
        answer = f"Roll at {roll.value:+d} against {needed.value}, damage {damage.value:+d}"
    if needed and rolled is not None:
        result = Total("Attack result", [Step("Rolled", rolled, TOTALS), Step("Modifier", roll.value)])
        steps.append(result)
        hit = result.value > needed.value
        if result.value == needed.value:
            tally.rulings.append("actionpoints/tied-attack")
            hit = ruling("actionpoints/tied-attack").choice == "hits"
        against = f"{result.value} against {needed.value}"
        answer = f"Hit: {against}, damage {damage.value:+d}" if hit else f"Miss: {against}"
    elif rolled is not None:
        tally.notes.append("Enter the base difficulty to see whether this hits.")
    values = {"difficulty": difficulty, "roll": roll, "damage": damage, "needed": needed, "hit": hit}
    return Result({**values, "cost": cost.amount}, [*steps, cost], answer, notes=tally.notes, rulings=tally.rulings)
