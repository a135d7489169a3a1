"""Adding what a fight knows, such as a stunned foe, to an attack whose label does not name it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.to_hit import attack_target


@dataclass(frozen=True)
class Situated:
    """A line's first attack, with the situations that its label lacked."""

    attempt: Attempt
    added: Sequence[str] = ()
    stand_ins: Sequence[tuple[int, Sequence[str]]] = ()
    """Each plain number of the label that was taken to mean added situations, with their names."""


def situate(attempt: Attempt, situation: Sequence[str], numbers: Sequence[int], loss: int) -> Situated:
    """Add each part of `situation` that suits the weapon and is not in the label, and the `loss` from fumbles.

    `numbers` are the label's plain modifiers. One that equals the bonus of an added situation, or of them all, is
    taken to be that bonus written out. The situation replaces it, so that the bonus counts once.
    """
    added = [name for name in situation if name not in attempt.situation and attempt.can_have(name)]
    attempt = replace(attempt, situation=(*attempt.situation, *added))
    if loss and "Own fumble" not in attempt.situation:
        attempt = replace(attempt, loss=loss)
        added.append("Fumbles")
    bonuses = _bonuses(attempt, added) if added and numbers else {}
    stand_ins = []
    for number in numbers:
        if names := _meant_by(number, bonuses):
            stand_ins.append((number, names))
            attempt = replace(attempt, modifier=attempt.modifier - number)
            bonuses = {name: bonus for name, bonus in bonuses.items() if name not in names}
    return Situated(attempt, added, stand_ins)


def _bonuses(attempt: Attempt, situations: Sequence[str]) -> dict[str, int]:
    """What each of these situations adds to the attack's target, where it adds anything."""
    bonuses: dict[str, int] = {}
    for step in attack_target(attempt).steps:
        # A Sharpshooter's bonus comes from aiming, but its step has the talent's name.
        name = "Aim" if step.label == "Sharpshooter" else step.label
        if name in situations and isinstance(step.amount, int) and step.amount:
            bonuses[name] = bonuses.get(name, 0) + step.amount
    return bonuses


def _meant_by(number: int, bonuses: dict[str, int]) -> list[str]:
    for name, bonus in bonuses.items():
        if bonus == number:
            return [name]
    return list(bonuses) if sum(bonuses.values()) == number else []
