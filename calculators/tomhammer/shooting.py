"""Firing into a group, and reloading."""

from dataclasses import replace
from typing import Annotated

from calculators.tomhammer.attack import attack
from calculators.tomhammer.attempt import AttackModifier, Attempt
from calculators.tomhammer.budget import reload_total
from calculators.tomhammer.common import counted, key_number, ruling_id
from calculators.tomhammer.fields import D100, Loss, Score
from calculators.tomhammer.location import Locator
from calculators.tomhammer.to_hit import attack_check, attack_target
from tableside.kit import BadInput, Fact, From, Modifier, Next, Pick, Range, Result, Step, Total, calculator, percent

_GROUP = "tomhammer/shooting#firing-into-a-group-or-melee"


@calculator
def group_shot(
    skill: Annotated[Score, From("shooter", "bs")] = 40,
    group: Annotated[int, Range(1, 100)] = 6,
    roll: D100 = None,
    modifier: AttackModifier = 0,
    *,
    situation: Annotated[
        tuple[str, ...], Pick("tomhammer/situations", hint="Ranged"), Fact("shooter", "shooting")
    ] = (),
    talents: Annotated[
        tuple[str, ...],
        Pick("tomhammer/talents", where={"Code": ("Ch", "SS")}, hint="Bonus"),
        From("shooter", "talents"),
    ] = (),
    allies: Annotated[int, Range(0, 99)] = 0,
    weapon: Annotated[str, Pick("tomhammer/weapons", where={"Skill": "BS"})] = "Missile",
    unreliable: bool = False,
    loss: Annotated[Loss, Fact("shooter", "shot_loss")] = 0,
) -> Result:
    """Fire into a group.

    Args:
        skill: BS
        group: Size of the group. Count your target.
        roll: Attack roll
        modifier: Other modifiers
        situation: Situation
        talents: Talents
        allies: Allies in the group
        weapon: Weapon
        unreliable: Unreliable
        loss: To hit, from fumbles

    Returns:
        result: Result
        target_chance: Hits the target
        other_chance: Hits another
        miss_chance: Misses
    """
    others = group - 1
    if allies > others:
        raise BadInput("allies", f"The group has only {others} besides your target.")
    attempt = Attempt(skill, weapon, situation=situation, talents=talents, modifier=modifier, loss=loss)
    if unreliable:
        attempt = replace(attempt, qualities=("Unreliable",))
    own = attack_target(attempt, "Hits the target up to")
    crowd = Step(f"{others} more in the group", Modifier(others * key_number("Group")), _GROUP, ruling_id("group"))
    wide = Total("Hits someone up to", [Step("Target", own.value), crowd])
    aimed, anyone = attack_check(attempt, own.value, roll), attack_check(attempt, wide.value, roll)

    values: dict[str, object] = {"result": None, "location": None, "fumble": None, "bonus": crowd.amount}
    if roll is None:
        stray = anyone.chance - aimed.chance
        values |= {"target_chance": aimed.chance, "other_chance": stray, "miss_chance": 1 - anyone.chance}
        return Result(values, [own, wide], f"{percent(aimed.chance)} to hit the target, {percent(stray)} someone else.")

    if not anyone.passed:
        values |= {"result": "miss", "fumble": anyone.fumble is not None}
        return Result(values, [own, wide, anyone.fumble_step], anyone.miss)

    locator = Locator(attempt)
    location = locator.rolled(roll)
    values |= {"result": "target" if aimed.passed else "other", "location": location, "fumble": False}
    answer = f"Hits {'the target' if aimed.passed else 'someone else'}: {location}."
    if not aimed.passed and others > 1:
        answer += f" Roll d{others} for who: up to {allies} is an ally." if allies else f" Roll d{others} for who."
    onward = _damage(attempt, own.value if aimed.passed else wide.value, roll)
    return Result(values, [own, wide, *locator.steps(roll)], answer, next=[onward])


def _damage(attempt: Attempt, target: int, roll: int) -> Next:
    """The attack form, with this shot's modifiers as one number and nothing left to add to them."""
    return Next(
        attack,
        "Roll the damage",
        weapon=attempt.weapon,
        action="Standard Attack",
        skill=attempt.skill,
        modifier=target - attempt.skill,
        situation=(),
        also=(),
        in_play=(),
        loss=0,
        training="ordinary",
        roll=roll,
    )


@calculator
def reload(
    halves: Annotated[int, Range(0, 100)] = 2,
    rapid_reload: bool = False,
    master_gunner: bool = False,
    mastery: bool = False,
) -> Result:
    """Reload.

    Args:
        halves: Usual time, in half actions
        rapid_reload: Rapid Reload
        master_gunner: Master Gunner
        mastery: Gunpowder or Engineering mastery

    Returns:
        halves: Half actions
    """
    taken = {"Rapid Reload": rapid_reload, "Master Gunner": master_gunner, "Mastery": mastery}
    total = reload_total(halves, [name for name, has in taken.items() if has])
    full, odd = divmod(total.value, 2)
    parts = [counted(count, name) for count, name in ((full, "full action"), (odd, "half action")) if count]
    return Result({"halves": total.value}, [total], f"Reloading takes {' and '.join(parts) or 'a free action'}.")
