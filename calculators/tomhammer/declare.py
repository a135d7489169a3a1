"""The calculator that turns a declared action into the attacks and defences to roll on the forum."""

import re
from dataclasses import replace
from typing import Annotated, Literal

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import (
    AttackDamage,
    AttackerSB,
    AttackMastery,
    AttackModifier,
    AttackMove,
    AttackQualities,
    AttackSkill,
    CommonSituations,
    Count,
    GuardQualities,
    InPlay,
    OffHand,
    RareSituations,
    Score,
    Talents,
    Training,
    Weapon,
    rows,
)
from calculators.tomhammer.defence import Defence
from calculators.tomhammer.post import post
from calculators.tomhammer.turn import Action, Budget
from tableside.kit import BadInput, From, Pick, Range, Result, When, calculator


@calculator
def declare(
    target: str = "#1",
    weapon: Weapon = "Melee",
    move: AttackMove = "Punch",
    action: Action = "Standard Attack",
    skill: AttackSkill = 40,
    attacks: Annotated[Count, When("action", "Swift Attack"), From("attacker", "attacks")] = 1,
    sb: AttackerSB = 3,
    weapon_damage: AttackDamage = 0,
    dodge: Annotated[Score, From("attacker", "dodge")] = 30,
    off_hand: Annotated[OffHand, From("attacker", "off_hand")] = None,
    stance: Annotated[
        bool, When("action", "Standard Attack", "Feint", "Charge", "Aim", "Move", "Ready", "Manoeuvre")
    ] = False,
    situation: CommonSituations = (),
    in_play: InPlay = (),
    hated: Annotated[str, When("in_play", "Hatred")] = "",
    *,
    talents: Annotated[Talents, From("attacker", "talents")] = (),
    trick: Annotated[str, Pick("tomhammer/unarmed", where={"Test": "WS"}), When("talents", "Street Fighting")] = "Kick",
    qualities: AttackQualities = (),
    also: RareSituations = (),
    modifier: AttackModifier = 0,
    mastery: AttackMastery = None,
    training: Training = "ordinary",
    ws: Annotated[Score | None, From("attacker", "ws")] = None,
    first: Literal["Parry", "Dodge"] = "Parry",
    spare: Annotated[int, Range(0, 20)] = 6,
    armoured: bool = False,
    down: bool = False,
    outnumbered: bool = False,
    off_hand_qualities: Annotated[
        GuardQualities,
        When("off_hand", "Shield", "Off-hand weapon", "Parrying weapon"),
        From("attacker", "off_hand_qualities"),
    ] = (),
) -> Result:
    """Dice for a forum post.

    Args:
        target: Target
        action: Action
        skill: WS or BS
        attacks: Attacks
        weapon: Weapon
        move: Unarmed attack
        sb: SB
        weapon_damage: Weapon damage
        dodge: Dodge Blow
        off_hand: Free parry with
        stance: Parry Stance too
        situation: Situation
        in_play: Talents in play now
        hated: Hatred of. Such as Orcs.
        talents: Talents
        trick: Dirty Trick
        qualities: Weapon qualities
        also: Rarer situations
        modifier: Other to hit
        mastery: Mastery
        training: Weapon group
        ws: WS. For parries and tricks, when you shoot.
        first: Defend first with
        spare: Spare rolls
        armoured: Armoured blows
        down: Foe is down
        outnumbered: You are outnumbered
        off_hand_qualities: Off-hand qualities

    Returns:
        target: To hit
    """
    target, hated = _name("target", target), _name("hated", hated)
    target = f"#{target}" if target.isdecimal() else target
    budget = Budget(attacks, off_hand is not None, talents, mastery)
    for taken in filter(None, (action, "Parry Stance" if stance else None)):
        budget = budget.after(taken)
    main = Attempt(
        skill, weapon, move, budget.attack or "Standard Attack", situation + also, talents + in_play, qualities,
        mastery, training, modifier, armoured, down,
    )  # fmt: skip
    own_ws = main.tests == "WS"
    if ws is None and not own_ws and (budget.parries or budget.lightning or budget.trick):
        raise BadInput("ws", "Enter WS as well, for your parry or Dirty Trick.")
    ws = skill if own_ws or ws is None else ws
    volleys = []
    if budget.attack:
        count = (attacks if budget.attack == "Swift Attack" else 1) + budget.outnumbered_attacks * outnumbered
        aimed = count > 1 and main != main.follow_up
        volleys += [(main, 1), (main.follow_up, count - 1)] if aimed else [(main, count)]
    if budget.trick:
        volleys.append((_trick(main, ws, trick, off_hand_qualities), 1))
    running = ("Running",) * ("Run" in budget.taken) + ("Own fumble",) * ("Own fumble" in also)
    parry = Defence("Parry", ws, None, main.talents, qualities if main.melee else (), running)
    parries = _parries(budget, parry, off_hand, off_hand_qualities)
    dodges = [Defence("Dodge", dodge, talents=main.talents, conditions=running)] * budget.dodges
    defences = parries + dodges if first == "Parry" else dodges + parries
    return post(target, hated or target, volleys, defences, sb, weapon_damage, spare)


def _name(field: str, text: str) -> str:
    text = " ".join(text.split())
    if len(text) > 40 or re.search(r"[(),;]", text):
        raise BadInput(field, "Use up to 40 characters, with no brackets, commas or semicolons.")
    return text


def _trick(main: Attempt, ws: int, move: str, off_hand_qualities: tuple[str, ...]) -> Attempt:
    """The Dirty Trick shares the melee situation, but not an Aim or a Strike to Stun, which are for one attack."""
    situation = tuple(
        name for name in main.follow_up.situation if rows("situations")[name]["Melee"] and name != "Polearm master"
    )
    talents = tuple(name for name in main.talents if name != "Strike to Stun")
    trick = Attempt(ws, "Unarmed", move, "Dirty Trick", situation, talents, armoured=main.armoured, down=main.down)
    if "Street Fighting" in talents:
        return trick
    return replace(trick, weapon="Melee", qualities=off_hand_qualities, mastery=main.mastery)


def _parries(
    budget: Budget, parry: Defence, off_hand: str | None, off_hand_qualities: tuple[str, ...]
) -> list[Defence]:
    if budget.exposed:
        return []
    parries = []
    if off_hand:
        held = parry.qualities if off_hand == "Staff or polearm" else off_hand_qualities
        parries.append(replace(parry, using=off_hand, qualities=held))
    if "Parry Stance" in budget.taken:
        parries.append(replace(parry, using="Parry Stance"))
    if budget.lightning or len(parries) < budget.parries:
        parries.append(replace(parry, using="Lightning Parry"))
    return parries
