"""A feint, which opens the way for a Second Strike."""

from typing import Annotated

from calculators.fudge.attackers import MeleeAttacker, WeaponSkill
from calculators.fudge.checks import Check, Opposed
from calculators.fudge.defence import LOST, Foe, FoeSkill
from calculators.fudge.fight import marks
from calculators.fudge.levels import FAIR, LADDER, Die, MaybeLevel
from calculators.fudge.melee import melee
from calculators.fudge.names import LEARNING
from tableside.kit import Forbidden, From, Group, Next, Play, Total, calculator, percent, played

FEINT = "fudge/melee#feint"


@calculator
@played
def feint(
    play: Play,
    feinting: Annotated[MaybeLevel, From("attacker", "feinting")] = FAIR,
    skill: WeaponSkill = FAIR,
    foe_skill: FoeSkill = FAIR,
    attack_roll: Die = None,
    defence_roll: Die = None,
    *,
    attacker: Annotated[MeleeAttacker, Group(section="Attacker")],
    foe: Annotated[Foe, Group(prefix="foe_", section="Foe", role="defender")],
) -> None:
    """Feint

    Attacker:
        feinting: Feinting skill.
        skill: Weapon skill.
        attack_roll: Feint roll.

    Foe:
        foe_skill: Foe's weapon skill.
        defence_roll: Foe's roll.

    Returns:
        chance: Chance that it works.
    """
    if feinting is None:
        raise Forbidden("Feinting cannot be used untrained.", LEARNING)
    attacker.begin(play)
    highest = Total("", attacker.level(skill, FEINT)).value
    held = LADDER.step("Feinting, held to the weapon skill", highest, LEARNING)
    level = held if feinting > highest else LADDER.step("Feinting", feinting, FEINT)
    attack = Check("Feint", [level, *attacker.modifiers()], attack_roll)
    rolls = Opposed(attack, foe.check(foe_skill, defence_roll, FEINT))
    chance = rolls.degrees.at_least(1)
    play.values = {"works": None if rolls.degree is None else chance == 1, "chance": chance}
    play.said = list(play.values)
    play.rulings.append(LOST)
    play.show(*rolls.totals)
    play.ask("attack_roll", "defence_roll")
    if rolls.degree is None:
        play.stop(f"{rolls.words}: {percent(chance)} that the feint works")
    if not chance:
        play.say(f"The feint fails: {rolls.words}")
        return
    play.say(f"The feint works: {rolls.words}. Now make the Second Strike")
    play.give("attacker", marks.FEINTED, other="defender")
    play.next.append(Next(melee, "Make the Second Strike", feint=True, skill=skill, secondary=attacker.state.secondary))
