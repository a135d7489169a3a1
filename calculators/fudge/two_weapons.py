"""Attacking and parrying with two weapons."""

from typing import Annotated, Literal

from calculators.fudge.attackers import opening_note
from calculators.fudge.hands import added_parries, cannot_parry, hand_level, hand_steps, parries_with
from calculators.fudge.levels import FAIR, LADDER, Level, MaybeLevel, counted, situation
from calculators.fudge.melee import melee
from calculators.fudge.names import LEARNING, LIMITS, OFF_HAND, SECOND_STRIKE, TWO_FOES
from tableside.kit import Forbidden, From, Next, Play, Total, Words, calculator, played

ATTACKS, PARRIES = "attacks", "parries"
MODES = {
    "normal": ((ATTACKS,), (PARRIES, OFF_HAND)),
    "swapped": ((PARRIES,), (ATTACKS, OFF_HAND)),
    "double": ((ATTACKS,), (ATTACKS, OFF_HAND, SECOND_STRIKE)),
    "two-foes": ((ATTACKS, TWO_FOES), (ATTACKS, OFF_HAND, SECOND_STRIKE, TWO_FOES)),
    "both-parry": ((PARRIES,), (PARRIES, OFF_HAND)),
}
"""For the primary and the secondary weapon: what it does, and then the rows of the modifiers table that it takes."""

Mode = Annotated[
    Literal["normal", "swapped", "double", "two-foes", "both-parry"], Words({"both-parry": "parry with both"})
]


@calculator
@played
def two_weapon(
    play: Play,
    two_weapon: Annotated[MaybeLevel, From("character", "two_weapon")] = FAIR,
    mode: Mode = "normal",
    primary: Annotated[Level, From("character", "weapon_skill")] = FAIR,
    secondary: Annotated[Level, From("character", "second_weapon")] = FAIR,
) -> None:
    """Two-weapon combat

    Args:
        two_weapon: Two-weapon skill.
        mode: Mode. Normal: the primary attacks and the secondary parries.
        primary: Primary weapon.
        secondary: Secondary weapon.

    Returns:
        primary: Primary.
        secondary: Secondary.
        parry: Both parries as one.
        parries: Attacks parried.
    """
    if two_weapon is None:
        raise Forbidden("Two-weapon combat cannot be used untrained.", LEARNING)
    if two_weapon > min(primary, secondary):
        play.notes.append("Two-weapon skill should be no higher than either weapon's.")
    skills = {"skill": primary, "two_weapon": two_weapon, "second_weapon": secondary}
    words, told, parrying = [], [], []
    for hand, skill, (role, *moves) in zip(("primary", "secondary"), (primary, secondary), MODES[mode], strict=True):
        modifiers = [situation(move).step("Attack" if role == ATTACKS else "Defence") for move in moves]
        total = Total(hand.capitalize(), [*hand_steps(two_weapon, skill), *modifiers], LADDER.show)
        play.show(total)
        words.append(LADDER.word(total.value))
        if role == ATTACKS:
            play.next.append(Next(melee, f"Attack with the {hand}", moves=moves, **skills))
        else:
            parrying.append(hand_level(two_weapon, skill))
        told.append("cannot parry" if role == PARRIES and not parries_with(parrying) else f"{role} at {words[-1]}")

    parries = parries_with(parrying) if parrying else None
    play.values = {"primary": words[0], "secondary": words[1], "parry": None, "parries": parries}
    play.rulings.append(LIMITS if parrying else "fudge/second-strike")
    if mode != "both-parry":
        play.said = ["primary", "secondary"]
        if not parries:
            play.notes.append(cannot_parry().reason if parrying else opening_note())
        return play.say(f"Primary {told[0]}, secondary {told[1]}")
    if not parries:
        raise cannot_parry()
    added = Total("Both parries", added_parries(two_weapon, primary, secondary), LADDER.show)
    together = LADDER.word(added.value)
    play.show(added)
    play.values |= {"parry": together, "parries": 2 * parries}
    play.said += play.values
    return play.say(f"Parry {counted(parries, 'attack')} at {together}, or {2 * parries} at {' and '.join(words)}")
