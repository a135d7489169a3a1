"""The attack calculator: its form, what it asks for next, and what it records in a fight."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from calculators.tomhammer.attacker import Attacker
from calculators.tomhammer.backlash import Backlash, BacklashFields
from calculators.tomhammer.blow import adds_sb, damage_bonus, harmless
from calculators.tomhammer.common import SCORES, other_step, rows
from calculators.tomhammer.defence import DefenceKind
from calculators.tomhammer.effects import effects_of
from calculators.tomhammer.fields import ARMED_MELEE, MELEE, RANGED
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.guard import Guard, refusal_against
from calculators.tomhammer.outcome import Harm, Outcome, Rolls, resolve
from calculators.tomhammer.wording import describe
from tableside.kit import Effect, Fact, From, Group, Pick, Range, Result, Stands, Tray, When, calculator, refuse

Blank = Literal["Attacker's SB", "Attacker's TB", "Foe's TB"]

POSITIONAL = (
    *("skill", "roll", "action", "weapon", "move", "armoured", "down", "held", "situation"),
    *("die", "impact_die", "fury_roll", "fury_dice", "sb", "weapon_damage", "tb", "ap"),
)
"""The fields that a call from Python takes by position. Programs rely on this order."""


@calculator(positional=POSITIONAL)
def attack(
    rolls: Rolls,
    attacker: Attacker,
    foe: Annotated[Foe, Group(names={"sb": "foe_sb", "toughness": "foe_toughness", "agility": "foe_agility"})],
    action: Annotated[
        str, Pick("tomhammer/actions", where={"Kind": ("attack", "trick")}, hint="To hit")
    ] = "Standard Attack",
    *,
    feint_won: Annotated[bool, When("action", "Feint")] = False,
    free_feint: Annotated[bool, When("action", "Feint"), When("mastery", "Sword and Sword")] = False,
    choose: Annotated[str | None, Pick("tomhammer/locations", column="Location")] = None,
    damage_modifier: Annotated[int, Range(-30, 30), Tray("damage", tables=())] = 0,
    talents: Annotated[
        tuple[str, ...],
        Pick("tomhammer/talents", where={"Use": "attack"}),
        From("attacker", "talents"),
        Stands("tomhammer/talents", "Strike to Injure", value="Strike to Injure"),
    ] = (),
    qualities: Annotated[
        tuple[str, ...],
        Pick("tomhammer/qualities", where={"Use": ("attack", "both", "speed")}, hint="Bonus"),
        From("attacker", "melee_qualities", ARMED_MELEE),
        From("attacker", "ranged_qualities", RANGED),
        Stands("tomhammer/qualities", "Armour Piercing", value="Armour Piercing"),
        Stands("tomhammer/qualities", "Precise", value="Precise"),
        Stands("tomhammer/qualities", "Pummeling", value="Pummeling"),
    ] = (),
    unable: Annotated[Literal["Stunned", "Surprised", "Helpless"] | None, Fact("attacker", "unable")] = None,
    blank: Annotated[tuple[Blank, ...], Fact("attacker", "own_blanks"), Fact("defender", "foe_blanks")] = (),
    defence: Annotated[
        DefenceKind | None, Fact("defender", "melee_defence", MELEE), Fact("defender", "shot_defence", RANGED)
    ] = None,
    parry_with: Annotated[
        str, Pick("tomhammer/parries"), When("defence", "Parry"), Fact("defender", "parry_with")
    ] = "Parry Stance",
    guard: Annotated[Guard, Group(prefix="foe_")],
    backlash_fields: BacklashFields,
) -> Result:
    """Attack.

    Args:
        action: Action
        feint_won: Won the opposed test
        free_feint: Part of a Swift Attack
        talents: Talents
        qualities: Weapon qualities

    Situation:
        choose: Move the hit to
        damage_modifier: Other damage
        unable: Attacker is
        blank: Blank on the sheet

    Foe's defence:
        defence: Defence
        parry_with: Parry with

    Returns:
        hit: Hit
        location: Location
        fumble: Fumble
        hit_chance: Hit chance
        fumble_chance: Fumble chance
        wound_chance: Wound chance
        stun_chance: Stun, before Toughness
        knock_down_chance: Knock-down test
        critical_chance: Critical chance
    """
    if unable:
        refuse(f"A {unable.lower()} fighter cannot attack.", rows("conditions")[unable].link)
    attempt = attacker.attempt(action, talents, qualities)
    if adds_sb(attempt):
        _refuse_if_blank("Attacker's SB", attacker.sb, blank)
    if not harmless(attempt):
        _refuse_if_blank("Foe's TB", foe.tb, blank)
    if "Chosen of Manann" in guard.in_play:
        blessing = rows("talents")["Chosen of Manann"].number("Bonus")
        foe = replace(foe, agility_modifier=foe.agility_modifier + blessing)
    bonus = [*damage_bonus(attempt, attacker.sb, attacker.weapon_damage), other_step(damage_modifier)]
    defences = {"Parry": guard.parry_against(parry_with, attempt), "Dodge": guard.dodge_against(attempt)}
    chosen = defences[defence] if defence and not feint_won else None

    outcome = resolve(attempt, foe, rolls, bonus=bonus, defence=chosen, chosen=choose.lower() if choose else None)
    backlash = backlash_fields.resolve(outcome)
    if backlash:
        _refuse_if_blank("Attacker's TB", backlash_fields.own_tb, blank)

    can_defend = not feint_won and not all(refusal_against(one, attempt) for one in defences.values())
    asks = list(_asks(outcome, backlash, can_defend))
    return replace(describe(outcome, backlash), asks=asks, effects=_effects(outcome, backlash, free_feint))


def _refuse_if_blank(score: Blank, entered: int, blank: tuple[Blank, ...]) -> None:
    """A score that a sheet leaves blank reaches the form as 0, which must not pass for the real one."""
    if score in blank and not entered:
        refuse(f"{score} is blank. Add it with Correct sheet, or overrule this to count it as 0.", SCORES)


def _asks(outcome: Outcome, backlash: Backlash | None, can_defend: bool) -> Iterator[str]:
    if outcome.attempt.action == "Feint":
        yield "feint_won"
    if not outcome.attempt.automatic:
        yield "roll"
    if len(outcome.reach) > 1 and not outcome.stopped:
        yield "choose"
    if outcome.defence or (outcome.hit and can_defend):
        yield "defence"
    if outcome.defence:
        yield "defence_roll"
    if outcome.needs_damage:
        yield "die"
        if "Impact" in outcome.attempt.qualities:
            yield "impact_die"
    if outcome.harm:
        yield from _follow_ups(outcome.harm)
    if backlash:
        yield "backlash_die"


def _follow_ups(harm: Harm) -> Iterator[str]:
    if harm.fury:
        yield "fury_roll"
    if harm.fury and harm.fury.test.passed:
        yield "fury_dice"
    if not harm.final:
        return
    if harm.stun:
        yield "stun_roll"
    if harm.toughness and harm.toughness.target is not None:
        yield "toughness_roll"
    if harm.agility and harm.agility.target is not None:
        yield "agility_roll"


def _effects(outcome: Outcome, backlash: Backlash | None, free_feint: bool) -> list[Effect] | None:
    if not outcome.is_settled or (backlash and backlash.wounds is None):
        return None
    action = outcome.attempt.action
    if action == "Dirty Trick":
        spent = [Effect("attacker", "trick")]
    elif free_feint:
        spent = [Effect("attacker", "strike", action="Swift Attack"), Effect("attacker", "free_feint")]
    else:
        spent = [Effect("attacker", "strike", action=action)]
    return [*spent, *effects_of(outcome, backlash)]
