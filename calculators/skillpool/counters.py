"""Dodging or parrying a close attack."""

from typing import Annotated, Literal

from calculators.skillpool.actions import category_of, cost
from calculators.skillpool.checks import SURPRISED, Rolled, go_on, reacts
from tableside.kit import Fact, Forbidden, From, Modifier, Play, Range, Step, Total, When, calculator, played, refuse

COUNTER = "skillpool/defending#dodge-or-parry"
STEP_AWAY = "The defender must step away from the attacker at once."


def counter_refusal(defence: str, actions: int, *, cornered: bool, seen: bool) -> Forbidden | None:
    if actions < cost(category_of(defence)):
        return Forbidden(f"A {defence.lower()} takes an action, and none is left.", COUNTER)
    if cornered:
        return Forbidden(
            "To deflect a grapple you must be able to step away.", "skillpool/wrestling#deflecting-a-grapple"
        )
    return None if seen else Forbidden("When Surprised, your Reaction roll must beat the attack first.", SURPRISED)


def counter_modifiers(defence: str, parry: int, other: int) -> Total:
    weapon = Step("Parry modifier", Modifier(parry), COUNTER) if defence == "Parry" else None
    return Total("Roll modifier", [weapon, Step("Other", Modifier(other))])


def may_attack_back(defence: str, actions: int) -> bool:
    """Whether a fighter who had these actions, and won this counter, has one left for an attack of opportunity."""
    return actions - cost(category_of(defence)) >= cost(category_of("Attack of opportunity"))


@calculator
@played
def counter(
    play: Play,
    defence: Literal["Parry", "Dodge"] = "Parry",
    attack: int | None = None,
    rolled: Rolled = None,
    parry: Annotated[int, From("defender", "parry")] = 0,
    actions: Annotated[int, Range(0), Fact("defender", "actions")] = 2,
    *,
    other: int = 0,
    surprised: Annotated[bool, Fact("defender", "surprised")] = False,
    reaction: Annotated[Rolled, When("surprised")] = None,
    grapple: bool = False,
    cornered: Annotated[bool, When("grapple")] = False,
) -> None:
    """Dodge or parry

    Args:
        defence: Defence
        attack: Attack result
        rolled: Your roll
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
    seen = not surprised or reaction is None or attack is None or reacts(reaction, attack)
    if refusal := counter_refusal(defence, actions, cornered=cornered, seen=seen):
        refuse(refusal.reason, refusal.rule, "skillpool/reaction-tie" if not seen and reaction == attack else "")
    play.values["avoided"] = None
    if surprised and attack is not None and reaction is None:
        play.show(Step("Surprised", rule=SURPRISED))
        play.stop(f"First beat {attack} with Reaction")
    modifiers, left = counter_modifiers(defence, parry, other), actions - cost(category_of(defence))
    remaining = Step("Actions left afterwards", left, COUNTER)
    if attack is None or rolled is None:
        play.values.update(modifier=modifiers, left=left)
        play.show(modifiers if modifiers.steps else None, remaining)
        play.stop("Beat the attack result" if attack is None else f"Roll {attack + 1 - modifiers.value} or more")
    total = Total(defence, [Step("Rolled", rolled, COUNTER), *modifiers.steps])
    avoided = total.value > attack
    opportunity = avoided and may_attack_back(defence, actions)
    play.values.update(avoided=avoided, opportunity=opportunity, total=total, left=left)
    play.said += play.values
    play.show(total, Step("Attack to beat", attack, COUNTER), remaining)
    play.say(f"{'Avoided' if avoided else 'Not avoided'}: {total.value} against {attack}")
    if opportunity:
        go_on(play, "You may attack back")
    if avoided and grapple:
        play.notes.append(STEP_AWAY)
    play.notes.append("If you were aiming, your aim is lost.")
