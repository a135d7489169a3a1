"""Adding what a fight knows, such as a stunned foe, to an attack whose label does not name it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import ruling_id
from calculators.tomhammer.log.lines import Line
from calculators.tomhammer.to_hit import attack_target
from tableside.kit import Play


def situated(play: Play, line: Line, attempt: Attempt, situation: Sequence[str], loss: int) -> Attempt:
    """With each part of `situation` that suits the weapon and is not in the label, and the `loss` from fumbles.

    A plain number in the label that equals the bonus of an added situation, or of them all, is taken to be that bonus
    written out. The situation replaces it, so that the bonus counts once.
    """
    added = [name for name in situation if name not in attempt.situation and not attempt.unsuited(name)]
    if "Polearm master" in added and attempt.weapon != "Melee":
        added.remove("Polearm master")
    attempt = replace(attempt, situation=(*attempt.situation, *added))
    if loss and "Own fumble" not in attempt.situation:
        attempt = replace(attempt, loss=loss)
        added.append("Fumbles")
    bonuses = Counter[str]()
    for step in attack_target(attempt).steps:
        # A Sharpshooter's bonus comes from aiming, but its step has the talent's name.
        name = "Aim" if step.label == "Sharpshooter" else step.label
        if name in added and isinstance(step.amount, int) and step.amount:
            bonuses[name] += step.amount
    for number in line.label.numbers:
        if meant := _meant_by(number, bonuses):
            attempt = replace(attempt, modifier=attempt.modifier - number)
            for name in meant:
                added.remove(name)
                del bonuses[name]
            meaning = " and ".join(meant)
            play.rulings.append(ruling_id("plain-numbers"))
            play.notes.append(
                f"Line {line.number}: the plain {number:+} is taken to be for {meaning}, and counts once. "
                f"If it is for something else, add {meaning} to that line's label."
            )
    play.notes += [f"Line {line.number} does not name {name}, so it is added from this form." for name in added]
    return attempt


def _meant_by(number: int, bonuses: Counter[str]) -> list[str]:
    for name, bonus in bonuses.items():
        if bonus == number:
            return [name]
    return list(bonuses) if bonuses.total() == number else []
