"""The calculator that turns a declared action into the attacks and defences to roll on the forum."""

import re
from dataclasses import replace
from typing import Annotated

from calculators.tomhammer.attacker import Attacker
from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.budget import Budget
from calculators.tomhammer.common import enforce, rows
from calculators.tomhammer.defence import MAIN_HAND, Defence, DefenceKind
from calculators.tomhammer.fields import (
    ARMED_MELEE,
    RANGED,
    Action,
    Count,
    GuardQualities,
    Loss,
    OffHand,
    Qualities,
    Score,
    Talents,
)
from calculators.tomhammer.post import Declaration, post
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

    budget = Budget(
        attacks=attacks,
        off_hand=off_hand,
        talents=talents,
        mastery=attacker.mastery,
        mail=mail,
        outnumbered=outnumbered,
    )
    if action:
        budget = budget.after(action)
    if then_attack:
        budget = budget.after("Standard Attack")
    if stance:
        budget = budget.after("Parry Stance")

    main = attacker.attempt("Standard Attack", talents, qualities)
    ws = _weapon_skill(budget, main, ws)
    volleys = _volleys(budget, main)
    if budget.has_dirty_trick:
        volleys.append((_trick(main, ws, trick, off_hand_qualities), 1))
    parries = [
        replace(parry, loss=parry_loss if parry.using in MAIN_HAND else off_hand_loss)
        for parry in _parries(budget, main, ws, off_hand_qualities)
    ]
    dodging = Defence(
        kind="Dodge", skill=dodge, talents=main.talents, conditions=_conditions(budget, main), loss=dodge_loss
    )
    dodges = [dodging] * budget.dodges
    defences = parries + dodges if first == "Parry" else dodges + parries
    for defence in defences:
        enforce(defence.refusal)
    declaration = Declaration(
        target=target,
        hated=hated or target,
        volleys=volleys,
        defences=defences,
        sb=attacker.sb,
        weapon_damage=attacker.weapon_damage,
        spare=spare,
    )
    return post(declaration)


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


def _volleys(budget: Budget, main: Attempt) -> list[tuple[Attempt, int]]:
    """Each different attack of the round's actions, with the number of them."""
    counts: dict[Attempt, int] = {}
    for action in budget.attack_actions:
        for _ in range(budget.attacks_with(action)):
            attempt = replace(main.follow_up if counts else main, action=action)
            counts[attempt] = counts.get(attempt, 0) + 1
    return list(counts.items())


def _trick(main: Attempt, ws: int, move: str, off_hand_qualities: tuple[str, ...]) -> Attempt:
    """The Dirty Trick shares the melee situation, but not an Aim or a Strike to Stun, which are for one attack."""
    situation = tuple(
        name for name in main.follow_up.situation if rows("situations")[name]["Melee"] and name != "Polearm master"
    )
    trick = Attempt(
        skill=ws,
        weapon="Unarmed",
        move=move,
        action="Dirty Trick",
        situation=situation,
        talents=tuple(name for name in main.talents if name != "Strike to Stun"),
        armoured=main.armoured,
        down=main.down,
        held=main.held,
        loss=main.loss if main.melee else 0,
        strength_loss=main.strength_loss,
    )
    if "Street Fighting" in trick.talents:
        return trick
    return replace(trick, weapon="Melee", qualities=off_hand_qualities, mastery=main.mastery)


def _conditions(budget: Budget, main: Attempt) -> tuple[str, ...]:
    conditions = []
    if "Run" in budget.taken:
        conditions.append("Running")
    if "Own fumble" in main.situation:
        conditions.append("Own fumble")
    return tuple(conditions)


def _parries(budget: Budget, main: Attempt, ws: int, off_hand_qualities: tuple[str, ...]) -> list[Defence]:
    ways = [*budget.parries, "Lightning Parry"] if budget.can_trade_attack else budget.parries
    main_qualities = main.qualities if main.melee else ()
    return [
        Defence(
            kind="Parry",
            skill=ws,
            using=using,
            talents=main.talents,
            qualities=main_qualities if using in MAIN_HAND else off_hand_qualities,
            conditions=_conditions(budget, main),
            untrained=main.melee and main.training == "untrained specialist",
            outreached="Polearm master" in main.situation,
        )
        for using in ways
    ]
