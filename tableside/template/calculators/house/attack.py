from typing import Annotated

from tableside.kit import (
    Fact,
    From,
    Modifier,
    Pick,
    Play,
    Roll,
    Step,
    Total,
    Tray,
    calculator,
    dice,
    percent,
    played,
    table,
)

RULE = "house#attacking"


@calculator
@played
def attack(
    play: Play,
    skill: Annotated[int, From("attacker", "skill")] = 3,
    defence: Annotated[int, From("defender", "defence")] = 12,
    situation: Annotated[tuple[str, ...], Pick("house/modifiers", hint="Attack"), Fact("defender", "position")] = (),
    roll: Annotated[int | None, Roll("d20")] = None,
    damage_roll: Annotated[int | None, Roll("d6")] = None,
    *,
    damage_bonus: Annotated[int, From("attacker", "damage_bonus")] = 0,
    other: Annotated[int, Tray("attack")] = 0,
) -> None:
    """Attack

    Args:
        defence: Target's defence.
        roll: Your d20. Leave it blank for the odds.
        damage_roll: Damage d6.
        other: Other modifiers.
    """
    steps = [
        Step("Skill", skill, RULE),
        *(table("house/modifiers")[name].step("Attack") for name in situation),
        Step("Other modifiers", Modifier(other), RULE),
    ]
    if roll is None:
        bonus = Total("Bonus", steps)
        play.show(bonus)
        play.values["chance"] = chance = (dice("d20") + bonus.value).at_least(defence)
        play.say(f"{percent(chance)} to hit")
    total = Total("Total", [Step("Roll", play.need("roll", roll), RULE), *steps])
    play.show(total)
    play.values.update(hit=total.value >= defence, total=total)
    against = f"{total.value} against {defence}"
    if total.value < defence:
        return play.say(f"Miss: {against}")

    rolled = play.need("damage_roll", damage_roll, f"Hit: {against}")
    damage = Total("Damage", [Step("Roll", rolled, RULE), Step("Weapon", Modifier(damage_bonus), RULE)])
    play.show(damage)
    play.values["damage"] = damage
    play.damage("defender", damage.value)
    return play.say(f"Hit for {damage.value}: {against}")
