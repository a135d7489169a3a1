"""Dodging or parrying: as part of a close attack, and on its own."""

from dataclasses import dataclass
from typing import Annotated, Literal

from calculators.skillpool.actions import category_of, cost
from calculators.skillpool.checks import SURPRISED, Defender, Rolled, other_step, reacts
from calculators.skillpool.fight.events import Events
from tableside.kit import Fact, Forbidden, From, Modifier, Play, Range, Step, Total, When, calculator, played, refuse

COUNTER = "skillpool/defending#dodge-or-parry"
STEP_AWAY = "The defender must step away from the attacker at once."


@dataclass(frozen=True, kw_only=True)
class Defence:
    """How the target counters the attack

    Target:
        in_cover: Target is in cover
        defence: Defence
        counter_roll: Defence roll
        parry: Target's parry modifier
        counter_other: Other defence modifier
        target_actions: Target's actions left
        cornered: Target cannot step away
    """

    in_cover: Annotated[bool, Fact("defender", "in_cover")] = False
    defence: Annotated[Literal["Parry", "Dodge", "No defence"], Fact("defender", "defence")] = "Parry"
    counter_roll: Rolled = None
    parry: Annotated[int, From("defender", "parry")] = 0
    counter_other: int = 0
    target_actions: Annotated[int, Range(0), Fact("defender", "actions")] = 2
    cornered: Annotated[bool, When("attack", "Grapple"), Fact("defender", "cornered")] = False


def _refusal(defence: str, actions: int, *, cornered: bool, seen: bool) -> Forbidden | None:
    if actions < cost(category_of(defence)):
        return Forbidden(f"A {defence.lower()} takes an action, and none is left.", COUNTER)
    if cornered:
        return Forbidden(
            "To deflect a grapple you must be able to step away.", "skillpool/wrestling#deflecting-a-grapple"
        )
    return None if seen else Forbidden("When Surprised, your Reaction roll must beat the attack first.", SURPRISED)


def _modifiers(defence: str, parry: int, other: int) -> Total:
    weapon = Step("Parry modifier", Modifier(parry), COUNTER) if defence == "Parry" else None
    return Total("Roll modifier", [weapon, other_step(other)])


def _may_attack_back(defence: str, actions: int) -> bool:
    """Whether a fighter who had these actions, and won this counter, has one left for an attack of opportunity."""
    return actions - cost(category_of(defence)) >= cost(category_of("Attack of opportunity"))


def is_countered(play: Play, attack: int, target: Defender, defence: Defence, is_grapple: bool) -> bool:
    how, actions, seen = defence.defence, defence.target_actions, target.sees(attack)
    if how == "No defence":
        play.ask("defence")
        return False
    if refusal := _refusal(how, actions, cornered=defence.cornered, seen=seen is not False):
        play.show(Step(f"No defence. {refusal.reason}", rule=refusal.rule))
        return False
    play.ask("defence", *(["reaction"] if target.surprised else []))
    if seen is None:
        play.notes.append(f"To defend, the target must beat {attack} with Reaction.")
        play.stop()
    modifiers = _modifiers(how, defence.parry, defence.counter_other)
    if defence.counter_roll is None:
        play.notes.append(f"The target needs {attack + 1 - modifiers.value} or more to {how.lower()}.")
    total = Total(how, [Step("Rolled", play.need("counter_roll", defence.counter_roll), COUNTER), *modifiers.steps])
    play.show(total)
    play.values.update(counter_total=total, avoided=total.value > attack)
    play.said += ["counter_total", "avoided"]
    play.do("defender", Events.act, action=how)
    if total.value <= attack:
        play.say(f"The {how.lower()} of {total.value} fails")
        return False
    play.sentences = [f"{'Parried' if how == 'Parry' else 'Dodged'}: {total.value} against {attack}"]
    if _may_attack_back(how, actions):
        play.say("The target may attack back")
    if is_grapple:
        play.notes.append(STEP_AWAY)
        play.do("defender", Events.act, action="Take a step")
    return True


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
    if refusal := _refusal(defence, actions, cornered=cornered, seen=seen):
        refuse(refusal.reason, refusal.rule, "skillpool/reaction-tie" if not seen and reaction == attack else "")
    play.values["avoided"] = None
    if surprised and attack is not None and reaction is None:
        play.show(Step("Surprised", rule=SURPRISED))
        play.stop(f"First beat {attack} with Reaction")
    modifiers, left = _modifiers(defence, parry, other), actions - cost(category_of(defence))
    remaining = Step("Actions left afterwards", left, COUNTER)
    if attack is None or rolled is None:
        play.values.update(modifier=modifiers, left=left)
        play.show(modifiers if modifiers.steps else None, remaining)
        play.stop("Beat the attack result" if attack is None else f"Roll {attack + 1 - modifiers.value} or more")
    total = Total(defence, [Step("Rolled", rolled, COUNTER), *modifiers.steps])
    avoided = total.value > attack
    opportunity = avoided and _may_attack_back(defence, actions)
    play.values.update(avoided=avoided, opportunity=opportunity, total=total, left=left)
    play.said += play.values
    play.show(total, Step("Attack to beat", attack, COUNTER), remaining)
    play.say(f"{'Avoided' if avoided else 'Not avoided'}: {total.value} against {attack}")
    if opportunity:
        play.say("You may attack back")
    if avoided and grapple:
        play.notes.append(STEP_AWAY)
    play.notes.append("If you were aiming, your aim is lost.")
