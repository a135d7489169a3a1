"""Dodging or parrying a close attack."""

from dataclasses import dataclass
from typing import Annotated, Literal

from calculators.skillpool.actions import category_of, cost
from calculators.skillpool.checks import SURPRISED, Rolled, reacts
from tableside.kit import Fact, Forbidden, From, Modifier, Range, Result, Step, Total, When, calculator, refuse

COUNTER = "skillpool/defending#dodge-or-parry"
STEP_AWAY = "The defender must step away from the attacker at once."


@dataclass(frozen=True, kw_only=True)
class Counter:
    defence: str
    attack: int | None
    rolled: int | None
    parry: int
    other: int
    actions: int
    """The defender's actions before this one."""
    cornered: bool
    """Unable to step away from a grapple."""
    seen: bool
    """False for a Surprised defender who lost the Reaction roll."""

    @property
    def left(self) -> int:
        return self.actions - cost(category_of(self.defence))

    @property
    def refusal(self) -> Forbidden | None:
        if self.left < 0:
            return Forbidden(f"A {self.defence.lower()} takes an action, and none is left.", COUNTER)
        if self.cornered:
            rule = "skillpool/wrestling#deflecting-a-grapple"
            return Forbidden("To deflect a grapple you must be able to step away.", rule)
        if not self.seen:
            return Forbidden("When Surprised, your Reaction roll must beat the attack first.", SURPRISED)
        return None

    @property
    def modifiers(self) -> Total:
        weapon = Step("Parry modifier", Modifier(self.parry), COUNTER) if self.defence == "Parry" else None
        return Total("Roll modifier", [weapon, Step("Other", Modifier(self.other))])

    @property
    def lowest_roll(self) -> int | None:
        """The lowest roll that avoids the attack, whose result it must beat."""
        return None if self.attack is None else self.attack + 1 - self.modifiers.value

    @property
    def total(self) -> Total | None:
        if self.rolled is None or self.attack is None:
            return None
        return Total(self.defence, [Step("Rolled", self.rolled, COUNTER), *self.modifiers.steps])

    @property
    def avoided(self) -> bool | None:
        return None if self.total is None or self.attack is None else self.total.value > self.attack

    @property
    def opportunity(self) -> bool:
        """Whether the defender may attack back at once."""
        return bool(self.avoided) and self.left >= cost(category_of("Attack of opportunity"))


@calculator
def counter(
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
) -> Result:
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
    attempt = Counter(
        defence=defence,
        attack=attack,
        rolled=rolled,
        parry=parry,
        other=other,
        actions=actions,
        cornered=cornered,
        seen=seen,
    )
    if attempt.refusal:
        lost_on_a_tie = not seen and reaction == attack
        refuse(attempt.refusal.reason, attempt.refusal.rule, "skillpool/reaction-tie" if lost_on_a_tie else "")
    if surprised and attack is not None and reaction is None:
        return Result({"avoided": None}, [Step("Surprised", rule=SURPRISED)], f"First beat {attack} with Reaction")
    return _describe(attempt, grapple=grapple)


def _describe(attempt: Counter, *, grapple: bool) -> Result:
    attack, modifiers, total = attempt.attack, attempt.modifiers, attempt.total
    remaining = Step("Actions left afterwards", attempt.left, COUNTER)
    if total is None:
        goal = "Beat the attack result" if attack is None else f"Roll {attempt.lowest_roll} or more"
        steps = [modifiers if modifiers.steps else None, remaining]
        return Result({"avoided": None, "modifier": modifiers, "left": attempt.left}, steps, goal)
    answer = f"{'Avoided' if attempt.avoided else 'Not avoided'}: {total.value} against {attack}"
    if attempt.opportunity:
        answer += ". You may attack back"
    notes = [STEP_AWAY] if attempt.avoided and grapple else []
    values = {"avoided": attempt.avoided, "opportunity": attempt.opportunity, "total": total, "left": attempt.left}
    return Result(
        values,
        [total, Step("Attack to beat", attack, COUNTER), remaining],
        answer,
        notes=[*notes, "If you were aiming, your aim is lost."],
        said=tuple(values),
    )
