"""Close attacks and their counters."""

from dataclasses import replace
from typing import Annotated, Literal

from calculators.skillpool.actions import category_of, cost
from calculators.skillpool.checks import SURPRISED, Check, Guard, Score, Target, resolve
from tableside.kit import BadInput, Forbidden, From, Modifier, Range, Result, Step, Total, Tray, When, calculator, table

COUNTER = "skillpool/defending#dodge-or-parry"
GRAPPLING = "skillpool/wrestling#grappling"


@calculator
def strike(
    attack: Literal["Melee", "Unarmed", "Grapple"] = "Melee",
    guard: Guard = "Alert",
    target_agility: Annotated[Score, From("defender", "agility")] = None,
    base: int | None = None,
    rolled: int | None = None,
    *,
    agility: Annotated[Score, From("attacker", "agility")] = None,
    melee: Annotated[Score, From("attacker", "melee")] = None,
    brawl: Annotated[Score, From("attacker", "brawl")] = None,
    reach: Score = None,
    distance: Score = None,
    other: Annotated[int, Tray("attack")] = 0,
    harder: Annotated[int, Tray("difficulty")] = 0,
    reaction: int | None = None,
) -> Result:
    """Close attack

    Args:
        attack: Attack
        guard: Target is
        target_agility: Target's Agility
        base: Base difficulty
        rolled: Attack roll. Before modifiers.
    Attacker:
        agility: Agility
        melee: Melee
        brawl: Brawl
        reach: Reach in spaces
        distance: Spaces to target
        other: Other attack modifier
    Target:
        harder: Other difficulty
        reaction: Reaction roll. If the target is Surprised.
    Returns:
        needed: Full difficulty
        hit: Hit
    """
    notes = _reach(attack, reach, distance)
    scores = {"Agility": agility, "Melee": melee, "Brawl": brawl}
    check = Check(attack, scores, Total("Roll modifier", [Step("Other", Modifier(other))]))
    increase = Total("Added difficulty", [Step("Other", Modifier(harder))])
    result = resolve(check, increase, Target(target_agility, guard, reaction, base), rolled, f"Roll {check.text}")
    if attack == "Grapple":
        notes.append("On a hit you both wrestle in your space, and you have the Upper Hand.")
        result = replace(result, rulings=[*result.rulings, "skillpool/grapple"])
    return replace(result, notes=[*notes, *result.notes])


def _reach(attack: str, reach: int | None, distance: int | None) -> list[str]:
    if distance is None:
        return []
    if reach is None:
        raise BadInput("reach", "Enter the reach to compare with the distance.")
    if attack == "Grapple":
        limit = max(0, reach + table("skillpool/grapple-distance")["Any"].number("Reach"))
        if distance > limit:
            raise Forbidden(f"Too far to grapple: close to a distance of {limit}.", GRAPPLING, "skillpool/grapple")
        return []
    if distance > reach:
        raise Forbidden("The target is out of reach.", "skillpool/attacking#reach")
    return ["The target is inside your full reach: damage may be halved."] if distance < reach else []


@calculator
def counter(
    defence: Literal["Parry", "Dodge"] = "Parry",
    attack: int | None = None,
    rolled: int | None = None,
    parry: Annotated[int, From("defender", "parry")] = 0,
    actions: Annotated[int, Range(0)] = 2,
    *,
    other: int = 0,
    surprised: bool = False,
    reaction: Annotated[int | None, When("surprised")] = None,
    grapple: bool = False,
    cornered: Annotated[bool, When("grapple")] = False,
) -> Result:
    """Dodge or parry

    Args:
        defence: Defence
        attack: Attack result
        rolled: Your roll. Before modifiers.
        parry: Weapon's parry modifier
        actions: Actions left
        other: Other modifier
        surprised: You are Surprised
        reaction: Your Reaction roll
        grapple: Against a grapple
        cornered: You cannot step away
    Returns:
        avoided: Avoided
        opportunity: May attack back
    """
    left = actions - cost(category_of(defence))
    if left < 0:
        raise Forbidden(f"A {defence.lower()} takes an action, and none is left.", COUNTER)
    if cornered:
        raise Forbidden(
            "To deflect a grapple you must be able to step away.", "skillpool/wrestling#deflecting-a-grapple"
        )
    if surprised and attack is not None:
        if reaction is None:
            return Result({"avoided": None}, [Step("Surprised", rule=SURPRISED)], f"First beat {attack} with Reaction")
        if reaction <= attack:
            tie = "skillpool/reaction-tie" if reaction == attack else ""
            raise Forbidden("When Surprised, your Reaction roll must beat the attack first.", SURPRISED, tie)
    weapon = Step("Parry modifier", Modifier(parry), COUNTER) if defence == "Parry" else None
    modifiers = Total("Roll modifier", [weapon, Step("Other", Modifier(other))])
    remaining = Step("Actions left afterwards", left, COUNTER)
    if attack is None or rolled is None:
        goal = "Beat the attack result" if attack is None else f"Roll {attack + 1 - modifiers.value} or more"
        steps = [modifiers if modifiers.steps else None, remaining]
        return Result({"avoided": None, "modifier": modifiers, "left": left}, steps, goal)
    total = Total(defence, [Step("Rolled", rolled, COUNTER), *modifiers.steps])
    avoided = total.value > attack
    notes = ["Step away from the attacker at once."] if avoided and grapple else []
    return Result(
        {"avoided": avoided, "opportunity": avoided and left > 0, "total": total, "left": left},
        [total, Step("Attack to beat", attack, COUNTER), remaining],
        f"{'Avoided' if avoided else 'Not avoided'}: {total.value} against {attack}",
        notes=[*notes, "If you were aiming, your aim is lost."],
    )
