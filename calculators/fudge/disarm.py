"""Removing or breaking a weapon."""

from typing import Annotated, Literal

from calculators.fudge.checks import RELATIVE, Check, chart, other, outcomes, settled, share
from calculators.fudge.exchange import TIE, lowest_hit
from calculators.fudge.levels import FAIR, LADDER, Bonus, Die, Level, distance, key_number, situation
from tableside.kit import (
    Forbidden,
    From,
    Modifier,
    Result,
    Roll,
    Step,
    Total,
    Tray,
    When,
    calculator,
    dice,
    percent,
    ruling,
)

DISARM, BREAKING = "fudge/methods#disarm", "fudge/methods#breaking-a-weapon"
FAILS, HOLDS, DISARMED, BREAKS = "The attempt fails", "The weapon holds", "Disarmed", "The weapon breaks"


@calculator
def disarm(
    skill: Annotated[Level, From("attacker", "weapon_skill")] = FAIR,
    attack_roll: Die = None,
    foe_skill: Annotated[Level, From("defender", "weapon_skill")] = FAIR,
    defence_roll: Die = None,
    form: Literal["remove", "break"] = "remove",
    strength: Annotated[Level, When("form", "remove"), From("defender", "strength")] = FAIR,
    weapon_bonus: Annotated[Bonus, When("form", "break")] = 0,
    check_roll: Die = None,
    specialized: Annotated[bool, When("form", "break")] = False,
    released: Annotated[bool, When("form", "break")] = False,
    *,
    unarmed: bool = False,
    after_critical: bool = False,
    modifier: Annotated[Bonus, Tray("attack")] = 0,
    foe_modifier: Annotated[Bonus, Tray("defence")] = 0,
    flight_roll: Annotated[int | None, Roll("1dF")] = None,
) -> Result:
    """Disarm or break

    Args:
        skill: Attacker's skill.
        attack_roll: Attacker's 4dF.
        foe_skill: Foe's skill.
        defence_roll: Foe's 4dF.
        form: Goal.
        strength: Foe's Strength.
        weapon_bonus: Weapon's bonus. For magic or quality.
        check_roll: Strength roll (4dF). The foe's, or the weapon's.
        specialized: Has Disarm or Fire and stones.
        released: The foe lets go.
        unarmed: Unarmed, with an unarmed skill.
        after_critical: Parried a critical failure.
        modifier: Attacker's modifiers.
        foe_modifier: Foe's modifiers.
        flight_roll: Distance roll (1dF).

    Returns:
        chance: Chance.
        metres: The weapon flies (m).
    """
    if form == "break":
        _refuse_illegal_break(unarmed, specialized)
    steps = [
        LADDER.step("Attacker's skill", skill, DISARM),
        situation("Unarmed Disarm").step("Attack") if unarmed else None,
        situation("Disarm after a critical failure").step("Attack", ruling="fudge/parry-disarm")
        if after_critical
        else None,
        other(modifier),
    ]
    attack = Check("Disarm", steps, attack_roll)
    foe = Check("Foe", [LADDER.step("Foe's skill", foe_skill, DISARM), other(foe_modifier)], defence_roll)
    hold = (
        _breakage(weapon_bonus, check_roll)
        if form == "break"
        else Check("Strength check", [LADDER.step("Foe's Strength", strength, DISARM)], check_roll)
    )
    lowest, sound = lowest_hit(), key_number("Breakage difficulty")

    def outcome(mine: int, theirs: int, held: int) -> str:
        degree = attack.level + mine - foe.level - theirs
        if degree < lowest:
            return FAILS
        if form == "remove":
            return HOLDS if hold.level + held >= degree else DISARMED
        return DISARMED if released else HOLDS if hold.level + held >= sound else BREAKS

    chances = outcomes(outcome, attack_roll, defence_roll, check_roll)
    chance, result = share(chances, DISARMED, BREAKS), settled(chances)
    degree = None if attack_roll is None or defence_roll is None else attack.total.value - foe.total.value
    working: list[Step | Total] = [attack.total, foe.total]
    answer = result or f"{percent(chance)} to {'break the weapon' if BREAKS in chances else 'disarm'}"
    if degree is not None:
        working.append(Step("Relative Degree", Modifier(degree), RELATIVE))
    if result != FAILS and not released:
        working.append(hold.total)
        if form == "break":
            working.append(LADDER.step("Difficulty", sound, BREAKING, "fudge/break-weapon"))
        elif degree is not None:
            working.append(LADDER.step("Difficulty", degree, DISARM, "fudge/degree-difficulty"))
            answer = result or f"The foe needs {LADDER.word(degree)} on Strength: {answer}"
    metres = None
    if result == DISARMED:
        base, die = key_number("Disarm distance"), dice("1dF")
        metres = None if flight_roll is None else base + flight_roll
        far = f"{base + die.low} to {base + die.high} m" if metres is None else distance(metres)
        answer += f": the weapon flies {far} in a random direction"
    values = {"result": result, "chance": chance, "degree": degree, "metres": metres}
    return Result(values, working, answer, chart(chances, DISARMED, BREAKS), rulings=[TIE] * (degree in (None, 0)))


def _refuse_illegal_break(unarmed: bool, specialized: bool) -> None:
    if unarmed:
        raise Forbidden("An unarmed fighter cannot break a weapon.", "fudge/methods#unarmed-disarm")
    if not specialized and ruling("fudge/break-weapon").choice == "specialization":
        reason = "Breaking needs Fire and stones, or the Disarm specialization with a weapon that can disarm."
        raise Forbidden(reason, BREAKING, "fudge/break-weapon")


def _breakage(bonus: int, roll: int | None) -> Check:
    strength = LADDER.step("Weapon's Strength", key_number("Weapon Strength"), BREAKING)
    return Check("Breakage check", [strength, Step("Magic or quality", Modifier(bonus), BREAKING)], roll)
