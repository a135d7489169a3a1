"""A feint, which opens the way for a Second Strike."""

from fractions import Fraction
from typing import Annotated

from calculators.fudge.attackers import AttackerState
from calculators.fudge.checks import Check, other_step, outcomes, share
from calculators.fudge.conditions import Hindrances
from calculators.fudge.levels import FAIR, LADDER, Bonus, Die, Level, MaybeLevel
from calculators.fudge.melee import WeaponSkill, melee
from tableside.kit import Effect, Forbidden, From, Group, Next, Result, Tray, calculator, percent

FEINT, LEARNING = "fudge/melee#feint", "fudge/specializations#learning-and-using-one"


@calculator
def feint(
    feinting: Annotated[MaybeLevel, From("attacker", "feinting")] = FAIR,
    skill: WeaponSkill = FAIR,
    foe_skill: Annotated[Level, From("defender", "weapon_skill")] = FAIR,
    attack_roll: Die = None,
    defence_roll: Die = None,
    *,
    attacker: Annotated[AttackerState, Group(section="Attacker")],
    foe: Annotated[Hindrances, Group(prefix="foe_", section="Foe", role="defender")],
    foe_modifier: Annotated[Bonus, Tray("defence", tables=())] = 0,
) -> Result:
    """Feint

    Attacker:
        feinting: Feinting skill.
        skill: Weapon skill.
        attack_roll: Feint roll.

    Foe:
        foe_skill: Foe's weapon skill.
        defence_roll: Foe's roll.
        foe_modifier: Foe's modifiers.

    Returns:
        chance: Chance that it works.
    """
    if feinting is None:
        raise Forbidden("Feinting cannot be used untrained.", LEARNING)
    attacker.refuse_if_unable()
    if feinting > skill:
        level = LADDER.step("Feinting, held to the weapon skill", skill, LEARNING)
    else:
        level = LADDER.step("Feinting", feinting, FEINT)
    fake = Check("Feint", [level, *attacker.steps()], attack_roll)
    guess_steps = [LADDER.step("Foe's weapon skill", foe_skill, FEINT), *foe.steps(), other_step(foe_modifier)]
    guess = Check("Foe", guess_steps, defence_roll)
    chances = outcomes(lambda mine, theirs: fake.level + mine > guess.level + theirs, attack_roll, defence_roll)
    chance = share(chances, True)
    works = None if attack_roll is None or defence_roll is None else chance == 1
    second_strike = Next(melee, "Make the Second Strike", feint=True, skill=skill, secondary=attacker.secondary)
    return Result(
        {"works": works, "chance": chance},
        [fake.total, guess.total],
        _answer(works, chance, against=f"{fake.word} against {guess.word}"),
        rulings=["fudge/lost-bonuses"],
        asks=["attack_roll", "defence_roll"],
        effects=_effects(works),
        next=[second_strike] if works else [],
        said=("works", "chance"),
    )


def _effects(works: bool | None) -> list[Effect] | None:
    if works is None:
        return None
    spent = Effect("attacker", "attack")
    return [spent, Effect("attacker", "feinted")] if works else [spent]


def _answer(works: bool | None, chance: Fraction, against: str) -> str:
    if works is None:
        return f"{against}: {percent(chance)} that the feint works"
    if works:
        return f"The feint works: {against}. Now make the Second Strike"
    return f"The feint fails: {against}"
