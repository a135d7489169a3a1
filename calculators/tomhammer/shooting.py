"""Firing into a group, and reloading."""

from typing import Annotated

from calculators.tomhammer.attack import attack
from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.budget import reload_total
from calculators.tomhammer.common import counted, key_number, ruling_id
from calculators.tomhammer.fields import D100, AttackModifier, Loss, Score
from calculators.tomhammer.fumbles import fumble_sentence, fumble_step
from calculators.tomhammer.location import Locator
from calculators.tomhammer.to_hit import attack_check, attack_target
from tableside.kit import (
    BadInput,
    Fact,
    From,
    Modifier,
    Next,
    Pick,
    Range,
    Result,
    Step,
    Total,
    calculator,
    percent,
)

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
    qualities = ("Unreliable",) if unreliable else ()
    attempt = Attempt(
        skill=skill,
        weapon=weapon,
        situation=situation,
        talents=talents,
        qualities=qualities,
        modifier=modifier,
        loss=loss,
    )
    own = attack_target(attempt, "Hits the target up to")
    crowd = Step(f"{others} more in the group", Modifier(others * key_number("Group")), _GROUP, ruling_id("group"))
    wide = Total("Hits someone up to", [Step("Target", own.value), crowd])
    aimed, anyone = attack_check(attempt, own.value), attack_check(attempt, wide.value)

    values: dict[str, object] = {"result": None, "location": None, "fumble": None, "bonus": crowd.amount}
    if roll is None:
        stray = anyone.chance - aimed.chance
        values |= {"target_chance": aimed.chance, "other_chance": stray, "miss_chance": 1 - anyone.chance}
        return Result(values, [own, wide], f"{percent(aimed.chance)} to hit the target, {percent(stray)} someone else.")

    if not anyone.passes(roll):
        fumble = anyone.fumble(roll)
        values |= {"result": "miss", "fumble": fumble is not None}
        return Result(
            values,
            [own, wide, fumble_step(fumble) if fumble else None],
            fumble_sentence(fumble) if fumble else anyone.failure(roll),
        )

    locator = Locator(attempt)
    location, on_target = locator.rolled(roll), aimed.passes(roll)
    return Result(
        values | {"result": "target" if on_target else "other", "location": location, "fumble": False},
        [own, wide, *locator.steps(roll)],
        f"Hits the target: {location}." if on_target else _stray_sentence(location, others, allies),
        next=[_damage(attempt, own.value if on_target else wide.value, roll)],
    )


def _stray_sentence(location: str, others: int, allies: int) -> str:
    answer = f"Hits someone else: {location}."
    if others > 1 and allies:
        answer += f" Roll d{others} for who: up to {allies} is an ally."
    elif others > 1:
        answer += f" Roll d{others} for who."
    return answer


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
