"""The calculator that turns a declared action into the attacks and defences to roll on the forum."""

import re
from collections import Counter
from dataclasses import replace
from typing import Annotated

from calculators.tomhammer.attempt import ARMED_MELEE, Attacker, Attempt
from calculators.tomhammer.budget import Budget
from calculators.tomhammer.common import enforce, rows
from calculators.tomhammer.fields import RANGED, Action, Count, GuardQualities, Loss, OffHand, Qualities, Score, Talents
from calculators.tomhammer.guard import DODGE, DefenceKind, Guard
from calculators.tomhammer.post import post
from tableside.kit import BadInput, Fact, From, Pick, Range, Result, Tray, When, calculator

_USUAL_ATTACKER = Attacker(sb=3)


@calculator
def declare(
    target: str = "#1",
    action: Action | None = "Standard Attack",
    attacker: Attacker = _USUAL_ATTACKER,
    attacks: Annotated[Count, When("action", "Swift Attack"), From("attacker", "attacks")] = 1,
    dodge: Annotated[Score, From("attacker", "dodge")] = 30,
    off_hand: Annotated[OffHand, From("attacker", "off_hand")] = None,
    stance: Annotated[
        bool, When("action", "Standard Attack", "Feint", "Charge", "Aim", "Move", "Ready", "Manoeuvre")
    ] = False,
    then_attack: Annotated[bool, When("action", "Charge")] = False,
    hated: Annotated[str, When("in_play", "Hatred")] = "",
    *,
    talents: Annotated[Talents, From("attacker", "talents")] = (),
    trick: Annotated[str, Pick("tomhammer/unarmed", where={"Test": "WS"}), When("talents", "Street Fighting")] = "Kick",
    qualities: Annotated[
        Qualities, From("attacker", "melee_qualities", ARMED_MELEE), From("attacker", "ranged_qualities", RANGED)
    ] = (),
    ws: Annotated[Score | None, From("attacker", "ws")] = None,
    mail: Annotated[bool, From("attacker", "mail")] = False,
    first: DefenceKind = "Parry",
    spare: Annotated[int, Range(0, 20)] = 6,
    outnumbered: bool = False,
    off_hand_qualities: Annotated[
        GuardQualities,
        When("off_hand", "Shield", "Off-hand weapon", "Parrying weapon"),
        From("attacker", "off_hand_qualities"),
        Tray(""),
    ] = (),
    dodge_loss: Annotated[Loss, Fact("attacker", "dodge_loss")] = 0,
    parry_loss: Annotated[Loss, Fact("attacker", "parry_loss")] = 0,
    off_hand_loss: Annotated[Loss, Fact("attacker", "off_hand_loss")] = 0,
) -> Result:
    """Dice for a forum post.

    Args:
        target: Target
        action: Action
        attacks: Attacks
        dodge: Dodge Blow
        off_hand: Free parry with
        stance: Parry Stance too
        then_attack: Standard Attack too. With Blind Courage.
        hated: Hatred of. Such as Orcs.
        talents: Talents
        qualities: Weapon qualities
        ws: WS. For parries and tricks, when you shoot.
        mail: Wears mail
        off_hand_qualities: Off-hand qualities

    The round:
        trick: Dirty Trick
        first: Defend first with
        spare: Spare rolls
        outnumbered: You are outnumbered
        dodge_loss: Dodge, from fumbles
        parry_loss: Parry, from fumbles
        off_hand_loss: Off-hand parry, from fumbles

    Returns:
        target: To hit
    """
    target, hated = _name("target", target), _name("hated", hated)
    if target.isdecimal():
        target = f"#{target}"

    budget = Budget(attacks, off_hand, talents, attacker.mastery, mail, outnumbered)
    for taken in filter(None, (action, "Standard Attack" if then_attack else None, "Parry Stance" if stance else None)):
        budget = budget.after(taken)
    main = attacker.attempt("Standard Attack", talents, qualities)
    ws = _weapon_skill(budget, main, ws)
    volleys = Counter[Attempt]()
    for taken in budget.attack_actions:
        for _ in range(budget.attacks_with(taken)):
            volleys[replace(main.follow_up if volleys else main, action=taken)] += 1
    if budget.has_dirty_trick:
        volleys[_trick(main, ws, trick, off_hand_qualities)] = 1

    guard = Guard(
        ws=ws,
        dodge=dodge,
        talents=main.talents,
        qualities=qualities if main.melee else (),
        training=main.training if main.melee else "ordinary",
        off_hand_qualities=off_hand_qualities,
        conditions=budget.conditions + (("Own fumble",) if "Own fumble" in main.situation else ()),
        outreached="Polearm master" in main.situation,
        dodge_loss=dodge_loss,
        parry_loss=parry_loss,
        off_hand_loss=off_hand_loss,
    )
    parries = [*budget.parries, "Lightning Parry"] if budget.can_trade_attack else budget.parries
    dodges = [DODGE] * budget.dodges
    defences = [guard.against(Attempt(), way) for way in (parries + dodges if first == "Parry" else dodges + parries)]
    for defence in defences:
        enforce(defence.refusal)
    return post(volleys, defences, target=target, hated=hated or target, spare=spare)


def _name(field: str, text: str) -> str:
    text = " ".join(text.split())
    if len(text) > 40 or re.search(r"[(),;]", text):
        raise BadInput(field, "Use up to 40 characters, with no brackets, commas or semicolons.")
    return text


def _weapon_skill(budget: Budget, main: Attempt, typed: int | None) -> int:
    """The WS for parries and a Dirty Trick. It is typed apart only when the main attack tests something else."""
    if main.skill_name == "WS":
        return main.skill
    if typed is None and (budget.parries or budget.can_trade_attack or budget.has_dirty_trick):
        raise BadInput("ws", "Enter WS as well, for your parry or Dirty Trick.")
    return main.skill if typed is None else typed


def _trick(main: Attempt, ws: int, move: str, off_hand_qualities: tuple[str, ...]) -> Attempt:
    """The Dirty Trick shares the melee situation, but not an Aim or a Strike to Stun, which are for one attack."""
    in_melee = (name for name in main.follow_up.situation if rows("situations")[name]["Melee"])
    trick = replace(
        main,
        skill=ws,
        action="Dirty Trick",
        weapon_damage=0,
        situation=tuple(name for name in in_melee if name != "Polearm master"),
        talents=tuple(name for name in main.talents if name != "Strike to Stun"),
        training="ordinary",
        modifier=0,
        loss=main.loss if main.melee else 0,
    )
    if "Street Fighting" in trick.talents:
        return replace(trick, weapon="Unarmed", move=move, qualities=(), mastery=None)
    return replace(trick, weapon="Melee", qualities=off_hand_qualities)
