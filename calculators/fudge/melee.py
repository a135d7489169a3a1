"""A melee attack."""

from typing import Annotated, Literal

from calculators.fudge.checks import Check, other
from calculators.fudge.conditions import Armour, Conditions, Wound, hindrances
from calculators.fudge.defence import BASE, Agility, Defender, DodgeSkill, Method, Moves, ParryBonus, ParrySkill
from calculators.fudge.exchange import OPEN, Exchange, Offence, move_notes, move_steps, refuse_if_stunned
from calculators.fudge.levels import FAIR, LADDER, Bonus, Count, Die, Level, Shield
from tableside.kit import Forbidden, From, Modifier, Pick, Result, Step, Tray, When, calculator, ruling, table


@calculator
def melee(
    skill: Annotated[Level, From("attacker", "weapon_skill")] = FAIR,
    secondary: bool = False,
    attack_roll: Die = None,
    circumstances: Annotated[tuple[str, ...], Pick("fudge/melee-attack", hint="Attack")] = (),
    agility: Agility = FAIR,
    shield: Annotated[Shield, From("defender", "shield")] = None,
    defence: Method = BASE,
    parry_skill: ParrySkill = FAIR,
    parry_bonus: ParryBonus = 0,
    dodge_skill: DodgeSkill = None,
    defence_roll: Die = None,
    defender_circumstances: Annotated[tuple[str, ...], Pick("fudge/melee-defence", hint="Defence")] = (),
    *,
    distance: Annotated[str | None, Pick("fudge/engagement")] = None,
    weapon: Annotated[Literal["Short", "Medium", "Long"], When("distance"), From("attacker", "weapon")] = "Medium",
    moves: Annotated[
        tuple[str, ...], Pick("fudge/modifiers", where={"Attacker": ("any", "melee")}, hint="Attack")
    ] = (),
    feint: bool = False,
    conditions: Conditions = (),
    wound: Wound = None,
    own_shield: Annotated[Shield, From("attacker", "shield")] = None,
    distraction: Count = 0,
    restrictions: Count = 0,
    modifier: Annotated[Bonus, Tray("attack")] = 0,
    defender_moves: Moves = (),
    defender_conditions: Conditions = (),
    defender_wound: Wound = None,
    defender_distraction: Count = 0,
    defender_restrictions: Count = 0,
    defender_modifier: Annotated[Bonus, Tray("defence")] = 0,
    offence: Offence = None,
    armour: Armour = 0,
    damage_modifier: Annotated[Bonus, Tray("damage")] = 0,
) -> Result:
    """Melee attack

    Attacker:
        skill: Weapon skill.
        secondary: Secondary phase.
        attack_roll: Attack roll (4dF).
        distance: Engagement distance.
        weapon: Weapon length.
        feint: After a successful feint.
        own_shield: Attacker's shield.
        circumstances: Circumstances.
        moves: Actions and moves.
        conditions: Conditions.
        wound: Worst wound.
        distraction: Distraction Penalty.
        restrictions: Restrictions.
        modifier: Other attack modifiers.

    Defender:
        agility: Agility.
        defence_roll: Defence roll (4dF).
        defence: Defends with.
        shield: Shield. If it faces the attack.
        parry_skill: Weapon skill.
        parry_bonus: Parry bonus.
        dodge_skill: Dodging skill. None: use Agility.
        defender_circumstances: Circumstances.
        defender_moves: Actions and moves.
        defender_conditions: Conditions.
        defender_wound: Worst wound.
        defender_distraction: Distraction Penalty.
        defender_restrictions: Restrictions.
        defender_modifier: Other defence modifiers.

    Wound, from the parent game:
        offence: Offensive factors. Fill in to see the wound.
        armour: Defensive factors.
        damage_modifier: Other damage modifiers.

    Returns:
        degree: Relative Degree.
        chance: Chance to hit.
    """
    refuse_if_stunned(conditions)
    if secondary and "Charging" in circumstances:
        raise Forbidden("A charge is a Full action, so it cannot use a Secondary phase.", "fudge/actions#full-actions")
    if feint and "Second Strike" not in moves:
        moves = (*moves, "Second Strike")
    rows = [table("fudge/melee-attack")[name] for name in circumstances]
    attack = [
        LADDER.step("Weapon skill", skill, "fudge/melee#attack-roll"),
        *(row.step("Attack") for row in rows),
        _reach(distance, weapon) if distance else None,
        _shield_offence(own_shield) if own_shield else None,
        *move_steps(moves, secondary),
        *hindrances(conditions, wound, distraction, restrictions),
        other(modifier),
    ]
    penalties = hindrances(defender_conditions, defender_wound, defender_distraction, defender_restrictions)
    defender = Defender(
        method=defence,
        agility=agility,
        parry_skill=parry_skill,
        parry_bonus=parry_bonus,
        dodge_skill=dodge_skill,
        shield=shield,
        circumstances=defender_circumstances,
        moves=defender_moves,
        others=[*penalties, other(defender_modifier)],
        from_rear="Rear" in circumstances,
        feinted=feint,
        open=OPEN in moves,
    )
    bonuses = [*(row.step("Damage") for row in rows), other(damage_modifier)]
    checks = Check("Attack", attack, attack_roll), defender.check(defence_roll)
    return Exchange(*checks, bonuses, offence, armour, move_notes(moves, conditions) + defender.notes).result()


def _reach(distance: str, weapon: str) -> Step:
    row, column = table("fudge/engagement")[distance], f"{weapon} weapon"
    if row[column] == "N/A":
        raise Forbidden(f"A {column.lower()} cannot attack at this distance: {row.name}.", row.link, "fudge/engagement")
    return row.step(column, f"{column} at {row.name.lower()}", "fudge/engagement")


def _shield_offence(shield: str) -> Step:
    row, why = table("fudge/shields")[shield], "fudge/shield-offence"
    sign = {"bonus": 1, "penalty": -1}.get(ruling(why).choice)
    amount = Modifier(sign * row.number("Melee offence")) if sign else "not counted"
    return Step(f"Own {shield.lower()} shield", amount, row.link, why)
