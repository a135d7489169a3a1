"""A shot or burst at one target."""

from dataclasses import replace
from typing import Annotated

from calculators.fudge.checks import Check, other
from calculators.fudge.conditions import Armour, Conditions, Wound, hindrances
from calculators.fudge.defence import BASE, Agility, Defender, DodgeSkill, Method, Moves, ParryBonus, ParrySkill
from calculators.fudge.exchange import OPEN, Exchange, Offence, move_notes, move_steps, refuse_if_stunned
from calculators.fudge.levels import FAIR, LADDER, Bonus, Count, Die, Level, Shield, key_number, situation
from tableside.kit import (
    Forbidden,
    From,
    Modifier,
    Pick,
    Range,
    Result,
    Row,
    Step,
    Tray,
    When,
    calculator,
    percent,
    ruling,
    table,
)

AIMING = "fudge/shooting#aiming"
INTO_MELEE, EXTRA_SHOT, RUNNING = "Firing into melee", "Quick shot, extra shot", "Running Shot, at a run"

Skill = Annotated[Level, From("attacker", "missile_skill")]


@calculator
def missile(
    skill: Skill = FAIR,
    secondary: bool = False,
    attack_roll: Die = None,
    mode: Annotated[str, Pick("fudge/fire-modes", where={"Target": "one"})] = "Single shot",
    aim: Annotated[str | None, Pick("fudge/aim", where={"Group": "sights"})] = None,
    follow_up: Annotated[bool, When("aim")] = False,
    circumstances: Annotated[tuple[str, ...], Pick("fudge/missile-attack", hint="Attack")] = (),
    stray_roll: Annotated[Die, When("circumstances", INTO_MELEE)] = None,
    agility: Agility = FAIR,
    shield: Annotated[Shield, From("defender", "shield")] = None,
    defence: Method = BASE,
    parry_skill: ParrySkill = FAIR,
    parry_bonus: ParryBonus = 0,
    dodge_skill: DodgeSkill = None,
    defence_roll: Die = None,
    defender_circumstances: Annotated[tuple[str, ...], Pick("fudge/missile-defence", hint="Defence")] = (),
    *,
    modifier: Annotated[Bonus, Tray("attack")] = 0,
    switched: bool = False,
    moves: Annotated[
        tuple[str, ...], Pick("fudge/modifiers", where={"Attacker": ("any", "missile")}, hint="Attack")
    ] = (),
    target_number: Annotated[int, Range(1, 9), When("moves", EXTRA_SHOT)] = 1,
    conditions: Conditions = (),
    wound: Wound = None,
    distraction: Count = 0,
    restrictions: Count = 0,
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
    """Missile attack

    Shooter:
        skill: Missile skill.
        secondary: Secondary phase.
        attack_roll: Attack roll (4dF).
        mode: Fire mode.
        aim: Aim.
        follow_up: Follow-up shot.
        circumstances: Circumstances.
        stray_roll: Stray roll (4dF). After a miss.
        modifier: Range and other modifiers.
        switched: Switched target.
        moves: Actions and moves.
        target_number: Target number. 2 for the second foe this round.
        conditions: Conditions.
        wound: Worst wound.
        distraction: Distraction Penalty.
        restrictions: Restrictions.

    Target:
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
        stray: Hits the wrong fighter.
    """
    refuse_if_stunned(conditions)
    fire, further = table("fudge/fire-modes")[mode], situation("Quick shot, each further target")
    _refuse_illegal_moves(fire, moves, secondary)
    secondary = secondary and EXTRA_SHOT not in moves
    if secondary:
        _refuse_on_secondary_phase(fire, aiming=bool(aim) and not follow_up)
    attack = [
        LADDER.step("Missile skill", skill, "fudge/shooting#missile-attack"),
        fire.step("Attack"),
        *_aim(fire, aim, follow_up, switched),
        *(table("fudge/missile-attack")[name].step("Attack") for name in circumstances),
        *move_steps(moves, secondary),
        Step("Further targets", Modifier((target_number - 1) * further.number("Attack")), further.link),
        *hindrances(conditions, wound, distraction, restrictions),
        other(modifier),
    ]
    penalties = hindrances(defender_conditions, defender_wound, defender_distraction, defender_restrictions)
    target = Defender(
        missile=True,
        method=defence,
        agility=agility,
        parry_skill=parry_skill,
        parry_bonus=parry_bonus,
        dodge_skill=dodge_skill,
        shield=shield,
        circumstances=defender_circumstances,
        moves=defender_moves,
        others=[*penalties, other(defender_modifier)],
        open=OPEN in moves,
    )
    checks = Check("Attack", attack, attack_roll), target.check(defence_roll)
    bullets = fire.number("Bullets")
    notes = (
        move_notes(moves, conditions)
        + target.notes
        + [f"A {fire['Action']} action: {bullets} bullets."] * (bullets > 1)
    )
    exchange = Exchange(*checks, [fire.step("Damage"), other(damage_modifier)], offence, armour, notes)
    result = exchange.result()
    rulings = [*result.rulings, *["fudge/quick-shot"] * (EXTRA_SHOT in moves)]
    result = replace(result, values={**result.values, "bullets": bullets, "stray": None}, rulings=rulings)
    return _with_stray(result, exchange, stray_roll) if INTO_MELEE in circumstances else result


def _refuse_illegal_moves(fire: Row, moves: tuple[str, ...], secondary: bool) -> None:
    if EXTRA_SHOT in moves and fire.number("Bullets") > 1:
        raise Forbidden("Quick shot is for archery, so it cannot fire a burst.", "fudge/specializations#quick-shot")
    if RUNNING in moves and (secondary or EXTRA_SHOT in moves or fire["Action"] == "Full"):
        reason = "Running is a Full action, so it leaves no Secondary phase and no other Full action."
        raise Forbidden(reason, "fudge/actions#full-actions")


def _refuse_on_secondary_phase(fire: Row, aiming: bool) -> None:
    if fire["Action"] != "Secondary":
        raise Forbidden(f"{fire.name} is a {fire['Action']} action, so it cannot use a Secondary phase.", fire.link)
    if aiming:
        raise Forbidden("An Aimed shot needs a Primary phase. Only a follow-up shot does not.", AIMING)


def _aim(fire: Row, sights: str | None, follow_up: bool, switched: bool) -> list[Step]:
    rows = table("fudge/aim")
    if sights and fire["Aimed"] != "yes":
        raise Forbidden(f"A {fire.name.lower()} cannot be aimed.", AIMING, "fudge/aiming")
    if follow_up and switched:
        raise Forbidden("A follow-up shot must be at the same target.", AIMING, "fudge/aiming")
    steps = [rows["Switched target"].step("Attack", ruling="fudge/aiming")] * switched
    if sights and (not follow_up or ruling("fudge/follow-up").choice == "adds"):
        steps.insert(0, rows[sights].step("Attack"))
    return steps + [rows["Follow-up shot"].step("Attack", ruling="fudge/follow-up")] * follow_up


def _with_stray(result: Result, exchange: Exchange, roll: int | None) -> Result:
    if exchange.chance == 1:
        return result
    worst, rule = key_number("Stray shot"), table("fudge/missile-attack")[INTO_MELEE].link
    situational = Check("Stray roll", [LADDER.step("Situational roll", FAIR, rule)], roll)
    chance = (1 - exchange.chance) * (1 - situational.chance(worst + 1))
    certain = {0: "Nobody else is hit", 1: "It hits the wrong fighter"}
    words = certain[int(chance)] if chance in (0, 1) else f"{percent(chance)} to hit the wrong fighter"
    steps = [*result.steps, situational.total, LADDER.step("Hits the wrong fighter at or below", worst, rule)]
    return replace(result, values={**result.values, "stray": chance}, steps=steps, answer=f"{result.answer}. {words}")
