"""Removing or breaking a weapon."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Literal

from calculators.fudge.attackers import MeleeAttacker, WeaponSkill
from calculators.fudge.checks import RELATIVE, TIE, Check, Opposed, chart, lowest_hit, outcomes, settled, share
from calculators.fudge.defence import Foe, FoeSkill
from calculators.fudge.fight import marks
from calculators.fudge.levels import FAIR, LADDER, Bonus, Die, Level, key_number, metres_and_feet, situation
from calculators.fudge.names import DISARM, SECOND_STRIKE
from tableside.kit import (
    Fact,
    From,
    Group,
    Modifier,
    Play,
    Roll,
    Stands,
    Step,
    When,
    Words,
    calculator,
    dice,
    percent,
    played,
    refuse,
    ruling,
)

BREAKING = "fudge/methods#breaking-a-weapon"
UNARMED, AFTER_CRITICAL = "Unarmed Disarm", "Disarm after a critical failure"
FAILS, HOLDS, DISARMED, BREAKS = "The attempt fails", "The weapon holds", "Disarmed", "The weapon breaks"


@dataclass(frozen=True)
class Goal:
    """Whether the weapon is to be removed or broken, and what resists that

    Args:
        form: Goal.
        strength: Foe's Strength.
        weapon_bonus: Weapon's bonus. For magic or quality.
        specialized: Has Disarm or Fire and stones.
        check_roll: Strength roll.
        flight_roll: Distance roll.
        released: The foe lets go.
    """

    form: Annotated[Literal["remove", "break"], Words({"remove": "Remove the weapon", "break": "Break it"})] = "remove"
    strength: Annotated[Level, When("form", "remove"), From("defender", "strength")] = FAIR
    weapon_bonus: Annotated[Bonus, When("form", "break")] = 0
    specialized: Annotated[bool, When("form", "break"), Fact("attacker", "breaks_weapons")] = False
    released: Annotated[bool, When("form", "break")] = False
    check_roll: Die = None
    _: KW_ONLY
    flight_roll: Annotated[int | None, Roll("1dF")] = None

    def check(self) -> Check:
        """The foe's check to keep hold, or the weapon's to stay whole."""
        if self.form == "remove":
            return Check("Strength check", [LADDER.step("Foe's Strength", self.strength, DISARM)], self.check_roll)
        strength = LADDER.step("Weapon's Strength", key_number("Weapon Strength"), BREAKING)
        bonus = Step("Magic or quality", Modifier(self.weapon_bonus), BREAKING)
        return Check("Breakage check", [strength, bonus], self.check_roll)

    def needs(self, degree: int) -> int:
        """The difficulty of that check, after an attempt that has won by `degree`."""
        return degree if self.form == "remove" else key_number("Breakage difficulty")

    def refuse_if_illegal(self, unarmed: bool) -> None:
        if self.form == "break" and unarmed:
            refuse("An unarmed fighter cannot break a weapon.", "fudge/methods#unarmed-disarm")
        if self.form == "break" and not self.specialized and ruling("fudge/break-weapon").choice == "specialization":
            reason = "Breaking needs Fire and stones, or the Disarm specialization with a weapon that can disarm."
            refuse(reason, BREAKING, "fudge/break-weapon")


USUAL_GOAL = Goal()


@calculator
@played
def disarm(
    play: Play,
    skill: WeaponSkill = FAIR,
    attack_roll: Die = None,
    foe_skill: FoeSkill = FAIR,
    defence_roll: Die = None,
    goal: Goal = USUAL_GOAL,
    *,
    unarmed: Annotated[bool, Stands("fudge/modifiers", UNARMED), Fact("attacker", "unarmed")] = False,
    after_parry: Annotated[bool, Fact("attacker", "after_parry")] = False,
    after_critical: Annotated[
        bool, Stands("fudge/modifiers", AFTER_CRITICAL), Fact("attacker", "after_critical")
    ] = False,
    attacker: Annotated[MeleeAttacker, Group(section="Attacker")],
    foe: Annotated[Foe, Group(prefix="foe_", section="Foe", role="defender")],
) -> None:
    """Disarm or break

    Attacker:
        skill: Attacker's skill.
        attack_roll: Attacker's roll.
        unarmed: Unarmed, with an unarmed skill.
        after_parry: After a parry. It costs no action.
        after_critical: Parried a critical failure.

    Foe:
        foe_skill: Foe's skill.
        defence_roll: Foe's roll.

    Returns:
        chance: Chance.
    """
    if after_parry:
        # It is no Second Strike, even from a Half-Parry.
        attacker = replace(attacker, moves=tuple(name for name in attacker.moves if name != SECOND_STRIKE))
    attacker.begin(play, after_parry=after_parry)
    goal.refuse_if_illegal(unarmed)
    steps = [*attacker.level(skill, DISARM), *attacker.modifiers()]
    if unarmed:
        steps.append(situation(UNARMED).step("Attack"))
    if after_critical:
        steps.append(situation(AFTER_CRITICAL).step("Attack", ruling="fudge/parry-disarm"))
    attack, defence = Check("Disarm", steps, attack_roll), foe.check(foe_skill, defence_roll, DISARM)
    check, removing = goal.check(), goal.form == "remove"
    degree, lowest = Opposed(attack, defence).degree, lowest_hit()

    def decide(mine: int, theirs: int, saving: int) -> str:
        won_by = attack.level + mine - defence.level - theirs
        if won_by < lowest:
            return FAILS
        if check.level + saving >= goal.needs(won_by) and not goal.released:
            return HOLDS
        return DISARMED if removing or goal.released else BREAKS

    chances = outcomes(decide, attack_roll, defence_roll, goal.check_roll)
    result, chance = settled(chances), share(chances, DISARMED, BREAKS)
    needs_check = result != FAILS and not goal.released
    play.values = {"result": result, "chance": chance, "degree": degree, "metres": None}
    play.said = list(play.values)
    play.odds = chart(chances, DISARMED, BREAKS)
    play.rulings = [] if degree else [TIE]
    play.show(attack.total, defence.total)
    play.ask("attack_roll", "defence_roll")
    if degree is not None:
        play.show(Step("Relative Degree", Modifier(degree), RELATIVE))
    if needs_check:
        rules = (DISARM, "fudge/degree-difficulty") if removing else (BREAKING, "fudge/break-weapon")
        difficulty = LADDER.step("Difficulty", goal.needs(degree or 0), *rules)
        play.show(check.total, None if degree is None and removing else difficulty)

    if result == DISARMED:
        play.say(f"{DISARMED}: the weapon flies {_flight(play, goal.flight_roll)} in a random direction")
    elif result:
        play.say(result)
    elif BREAKS in chances:
        play.say(f"{percent(chance)} to break the weapon")
    elif removing and degree is not None:
        play.say(f"The foe needs {LADDER.word(degree)} on Strength: {percent(chance)} to disarm")
    else:
        play.say(f"{percent(chance)} to disarm")

    if degree is not None and needs_check:
        play.ask("check_roll")
    if degree is None or result is None:
        play.stop()
    if result == DISARMED:
        play.ask("flight_roll")
        play.give("defender", marks.DISARMED)
    elif result == BREAKS:
        play.give("defender", marks.BROKEN)


def _flight(play: Play, roll: int | None) -> str:
    usual, die = key_number("Disarm distance"), dice("1dF")
    if roll is None:
        return f"{usual + die.low} to {usual + die.high} m"
    play.values["metres"] = usual + roll
    return metres_and_feet(usual + roll)
