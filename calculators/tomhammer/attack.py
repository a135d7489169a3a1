"""The attack calculator's form."""

from typing import Annotated

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import Foe, damage_talents, harmless, strength_steps
from calculators.tomhammer.common import (
    D100,
    RANGED,
    UNARMED,
    ArmAP,
    AttackAction,
    AttackDamage,
    AttackerSB,
    AttackMastery,
    AttackModifier,
    AttackMove,
    AttackSkill,
    CommonSituations,
    HeadAP,
    InPlay,
    LegAP,
    RareSituations,
    Score,
    Small,
    TargetAP,
    TargetTB,
    Training,
    Weapon,
    other_step,
)
from calculators.tomhammer.resolution import Resolution, Rolled, Victim
from tableside.kit import Forbidden, From, Pick, Range, Result, Roll, Tray, When, calculator


@calculator
def attack(
    skill: AttackSkill = 40,
    roll: D100 = None,
    action: AttackAction = "Standard Attack",
    weapon: Weapon = "Melee",
    move: AttackMove = "Punch",
    armoured: Annotated[bool, UNARMED] = False,
    down: Annotated[bool, UNARMED, When("move", "Kick")] = False,
    held: Annotated[bool, UNARMED, When("move", "Head Butt", "Body Slam")] = False,
    situation: CommonSituations = (),
    die: Annotated[int | None, Roll("d10")] = None,
    impact_die: Annotated[int | None, Roll("d10"), When("qualities", "Impact")] = None,
    fury_roll: Annotated[D100, When("die")] = None,
    fury_dice: Annotated[tuple[int, ...], Roll("d10", again=10), When("die"), When("fury_roll")] = (),
    sb: AttackerSB = 0,
    weapon_damage: AttackDamage = 0,
    tb: TargetTB = 0,
    ap: TargetAP = 0,
    *,
    modifier: AttackModifier = 0,
    damage_modifier: Annotated[int, Range(-30, 30), Tray("damage")] = 0,
    choose: Annotated[str | None, Pick("tomhammer/locations", column="Location")] = None,
    stun_roll: D100 = None,
    also: RareSituations = (),
    in_play: InPlay = (),
    talents: Annotated[
        tuple[str, ...], Pick("tomhammer/talents", where={"Use": "attack"}), From("attacker", "talents")
    ] = (),
    qualities: Annotated[
        tuple[str, ...],
        Pick("tomhammer/qualities", where={"Use": ("attack", "both")}),
        From("attacker", "melee_qualities", When("weapon", "Melee", "Natural")),
        From("attacker", "ranged_qualities", RANGED),
    ] = (),
    mastery: AttackMastery = None,
    training: Training = "ordinary",
    foe_sb: Annotated[Small | None, From("defender", "sb")] = None,
    wounds_left: Score | None = None,
    critical: Small = 0,
    head_ap: HeadAP = None,
    arm_ap: ArmAP = None,
    leg_ap: LegAP = None,
) -> Result:
    """Attack.

    Args:
        skill: WS or BS
        roll: Attack roll
        weapon: Weapon
        move: Unarmed attack
        action: Action
        armoured: Armoured blow
        down: Foe is down
        held: Foe is held
        situation: Situation
        modifier: Other to hit
        damage_modifier: Other damage
        choose: Move the hit to
        stun_roll: Stun roll
        also: Rarer situations

    Damage:
        die: Damage die
        impact_die: Impact die
        fury_roll: Fury test, on a 10
        fury_dice: Fury dice
        sb: Attacker's SB
        weapon_damage: Weapon damage
        tb: Foe's TB
        ap: Foe's armour

    Attacker:
        in_play: Talents in play now
        talents: Talents
        qualities: Weapon qualities
        mastery: Mastery
        training: Weapon group

    Foe:
        foe_sb: SB, for knock-down
        wounds_left: Wounds left
        critical: Critical so far
        head_ap: Head armour. If it differs.
        arm_ap: Arm armour. If it differs.
        leg_ap: Leg armour. If it differs.

    Returns:
        hit: Hit
        location: Location
        fumble: Fumble
        hit_chance: Hit chance
        fumble_chance: Fumble chance
        wound_chance: Wound
        stun_chance: Stun, before Toughness
        knock_down_chance: Knock-down test
        critical_chance: Critical
    """
    attempt = Attempt(
        skill, weapon, move, action, situation + also, talents + in_play, qualities, mastery, training, modifier,
        armoured, down,
    )  # fmt: skip
    if attempt.brawl and move in ("Head Butt", "Body Slam") and not held:
        raise Forbidden(f"A {move.lower()} needs the foe to be held first.", attempt.brawl.link)
    bonus = None
    if not harmless(attempt):
        bonus = [*strength_steps(attempt, sb, weapon_damage), *damage_talents(attempt), other_step(damage_modifier)]
    victim = Victim(Foe(tb, ap, head_ap, arm_ap, leg_ap), foe_sb, wounds_left, critical)
    rolled = Rolled(roll, die, impact_die, fury_roll, fury_dice, stun_roll)
    return Resolution(attempt, victim, rolled, bonus, choose and choose.lower()).result()
