"""The attack calculator's form."""

from dataclasses import replace
from typing import Annotated

from calculators.mobilesuit.accuracy import Grip, Situation, Weapon, evasion_working
from calculators.mobilesuit.attack_result import Hand, after_dice, before_dice
from calculators.mobilesuit.common import FACES, Die, Weight
from calculators.mobilesuit.strike import Strike
from tableside.kit import BadInput, From, Pick, Range, Result, Total, Tray, When, calculator, table

DUAL = When("grip", "Dual wield")
RANGED, MELEE = When("weapon", "Ranged"), When("weapon", "Melee", "Kick on the ground")


@calculator
def attack(
    weapon: Weapon = "Ranged",
    accuracy: Annotated[
        int, From("attacker", "ranged_accuracy", RANGED), From("attacker", "melee_accuracy", MELEE)
    ] = 0,
    evasion: Annotated[int, From("defender", "evasion")] = 10,
    roll: Die = None,
    distance: Annotated[str, Pick("mobilesuit/ranges")] = "Medium Range",
    grip: Grip = "Normal",
    weight: Annotated[Weight, When("grip", "Dual wield", "One-hander in two hands")] = None,
    second_weapon: Annotated[Weapon | None, DUAL] = None,
    second_accuracy: Annotated[int | None, DUAL] = None,
    second_roll: Annotated[Die, DUAL] = None,
    flanking: bool = False,
    ambush: bool = False,
    alert: Annotated[bool, When("ambush")] = False,
    arena: bool = False,
    streak: Annotated[int, Range(0), When("arena")] = 0,
    confirm: Annotated[Die, When("arena")] = None,
    second_confirm: Annotated[Die, When("arena"), DUAL] = None,
    *,
    counter: bool = False,
    critical_range: Annotated[int, Range(0, len(FACES) - 1)] = 0,
    other: Annotated[int, Tray("attack")] = 0,
) -> Result:
    """Attack

    Args:
        weapon: Attack with. Melee covers a punch, or a kick in flight.
        accuracy: Accuracy.
        evasion: Target's Evasion.
        roll: Roll (d20).
        distance: Range.
        grip: Grip.
        weight: Weapon weight. Of two, the heavier. Each must be one-handed.
        second_weapon: Second weapon. Blank: like the first.
        second_accuracy: Second accuracy. Blank: like the first.
        second_roll: Second roll (d20).
        flanking: Flanking.
        ambush: Ambush.
        alert: Target knows an enemy is about.
        arena: Arena.
        streak: Criticals in a row so far.
        confirm: Confirmation (d20).
        second_confirm: Second confirmation (d20).
        counter: Counter after a critical parry.
        critical_range: Extra critical range.
        other: Other modifiers.
    Returns:
        hit_chance: Chance to hit.
        critical_chance: Chance of a critical.
        second_hit_chance: Chance the second weapon hits.
        streak: Critical streak now.
    """
    situation = Situation(distance, grip, weight, flanking, ambush, counter, critical_range, other)
    target, rating = evasion_working(evasion, ambush, alert)

    def hand(title: str, kind: Weapon, bonus: int, die: int | None, confirmation: int | None) -> Hand:
        situation.check(kind)
        modifiers, widening = situation.modifiers(kind, bonus), situation.widening(kind)
        strike = Strike(Total(title, modifiers).value, target, widening.value, arena)
        return Hand(title, kind == "Ranged", modifiers, widening, strike, die, confirmation)

    hands = [hand("First attack" if grip == "Dual wield" else "Attack", weapon, accuracy, roll, confirm)]
    if grip == "Dual wield":
        if roll is None and second_roll is not None:
            raise BadInput("roll", "Enter the first weapon's roll too.")
        bonus = accuracy if second_accuracy is None else second_accuracy
        hands.append(hand("Second attack", second_weapon or weapon, bonus, second_roll, second_confirm))

    values: dict[str, object] = {
        "hit_chance": hands[0].strike.hit_chance,
        "critical_chance": hands[0].strike.critical_chance(streak),
    }
    if hands[1:]:
        values["second_hit_chance"] = hands[1].strike.hit_chance
    result = before_dice(hands, streak) if roll is None else after_dice(hands, streak)
    notes = [*result.notes, *situation.missing(weapon)]
    if ambush and any(one.roll is None or one.roll in one.strike.hitting for one in hands):
        penalty = table("mobilesuit/defence")["Ambushed but alert" if alert else "Ambushed"]["Modifier"]
        notes.append(f"The ambushed target defends at {penalty}.")
    rulings = [*result.rulings, *(["mobilesuit/dual-attack"] if ambush and hands[1:] else [])]
    return replace(
        result, values={**values, **result.values}, steps=[rating, *result.steps], notes=notes, rulings=rulings
    )
