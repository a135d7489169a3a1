"""The attack calculator: its form, and what comes before and after the blow itself."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from calculators.tomhammer.attempt import ARMED_MELEE, Attacker
from calculators.tomhammer.backlash import Backlash
from calculators.tomhammer.blow import damage_bonus
from calculators.tomhammer.common import SCORES, other_step, rows
from calculators.tomhammer.fields import D10, D100, MELEE, RANGED, Score
from calculators.tomhammer.fight.events import Events
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.guard import DODGE, DefenceKind, Guard
from calculators.tomhammer.odds import show_odds
from calculators.tomhammer.strike import Strike
from tableside.kit import Fact, From, Group, Pick, Range, Result, Roll, Stands, Tray, When, calculator, refuse

Blank = Literal["Attacker's SB", "Attacker's TB", "Foe's TB", "Attacker's Strength", "Off-hand weapon"]
_UNARMED, _SLAM = When("weapon", "Unarmed"), When("move", "Body Slam")


@dataclass(frozen=True)
class Rolls:
    """The dice of one attack, in the order they are needed.

    Args:
        roll: Attack roll
        defence_roll: Defence roll
        die: Damage die
        impact_die: Impact die
        fury_roll: Fury test
        fury_dice: Fury dice
        stun_roll: Stun roll
        toughness_roll: Toughness test
        agility_roll: Agility test
    """

    roll: D100 = None
    defence_roll: D100 = None
    die: D10 = None
    impact_die: D10 = None
    fury_roll: D100 = None
    fury_dice: Annotated[tuple[int, ...], Roll("d10", again=10), When("fury_roll")] = ()
    stun_roll: D100 = None
    toughness_roll: D100 = None
    agility_roll: D100 = None


@calculator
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
    blank: Annotated[
        tuple[Blank, ...],
        Fact("attacker", "own_blanks"),
        Fact("defender", "foe_blanks"),
        Fact("attacker", "no_strength", _SLAM),
        Fact("attacker", "no_dagger", When("action", "Dirty Trick")),
    ] = (),
    strength: Annotated[Score | None, When("move", "Grab", "Body Slam"), From("attacker", "strength")] = None,
    armoured_parts: Annotated[
        tuple[Literal["Arm", "Leg", "Head"], ...], _UNARMED, Fact("attacker", "armoured_parts", _UNARMED)
    ] = (),
    muscles: bool = False,
    defence: Annotated[
        DefenceKind | None, Fact("defender", "melee_defence", MELEE), Fact("defender", "shot_defence", RANGED)
    ] = None,
    parry_with: Annotated[
        str, Pick("tomhammer/parries"), When("defence", "Parry"), Fact("defender", "parry_with")
    ] = "Parry Stance",
    guard: Annotated[Guard, Group(prefix="foe_")],
    backlash: Backlash,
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
        muscles: A fumble takes the muscles, not the weapon

    Unarmed:
        strength: Strength. In place of the skill, for a body slam or a wrestler's grab.
        armoured_parts: Attacker has armour on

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
    if attempt.unarmed_row and attempt.unarmed_row["With"] in armoured_parts:
        attempt = replace(attempt, armoured=True)
    if attempt.name == "Body Slam":
        _refuse_if_blank("Attacker's Strength", strength, blank)
        attempt = replace(attempt, skill=strength or attempt.skill)
    if attempt.name == "Grab" and "Wrestling" in attempt.talents:
        attempt = replace(attempt, skill=max(strength or 0, attempt.skill))
    if action == "Dirty Trick" and not attempt.unarmed_row:
        _refuse_if_blank("Off-hand weapon", None, blank)
    if attempt.row["Damage"].startswith("SB"):
        _refuse_if_blank("Attacker's SB", attempt.sb, blank)
    if not attempt.harmless:
        _refuse_if_blank("Foe's TB", foe.tb, blank)
    if "Chosen of Manann" in guard.in_play:
        blessing = rows("talents")["Chosen of Manann"].number("Bonus")
        foe = replace(foe, agility_modifier=foe.agility_modifier + blessing)
    chosen = choose.lower() if choose else None
    dice = {name: rolled if isinstance(rolled, tuple) else [rolled] for name, rolled in vars(rolls).items() if rolled}

    def rule(strike: Strike) -> None:
        _declare(strike, free_feint=free_feint)
        if strike.hits(chosen, muscles=muscles):
            if not feint_won and (defence or guard.best_first([parry_with, DODGE], attempt)):
                strike.ask("defence")
            if defence and not feint_won:
                strike.meet(guard.against(attempt, parry_with if defence == "Parry" else DODGE), rolls.defence_roll)
            if not strike.stopped:
                strike.land()
        backlash.follow(strike)

    strike = Strike(attempt, foe, [*damage_bonus(attempt), other_step(damage_modifier)], dice).run(rule)
    if "backlash_die" in strike.asks or strike.values["attacker_wounds"] is not None:
        _refuse_if_blank("Attacker's TB", backlash.own_tb, blank)
    if strike.values["fury"] and (unused := rolls.fury_dice[len(strike.fury_dice) :]):
        strike.notes.append(f"Fury dice not needed: {', '.join(map(str, unused))}.")
    if attempt.unarmed_row and attempt.row["Effect"] and (strike.hit is None or strike.landed):
        strike.notes.insert(0, attempt.row["Effect"])
    show_odds(strike, chosen)
    return strike.result()


def _refuse_if_blank(score: Blank, entered: int | None, blank: tuple[Blank, ...]) -> None:
    """What a sheet leaves blank reaches the form as a default, which must not pass for the real thing."""
    if score in blank and not entered:
        refuse(f"{score} is blank. Add it with Correct sheet, or overrule this to use the form as it stands.", SCORES)


def _declare(strike: Strike, *, free_feint: bool) -> None:
    """Pay for the attack, and say what comes before its roll."""
    attempt = strike.attempt
    if attempt.action == "Dirty Trick":
        strike.do("attacker", Events.trick, **attempt.means)
        if not attempt.unarmed_row:
            strike.notes.append("The damage and qualities are those of the off-hand weapon.")
    else:
        strike.do("attacker", Events.strike, action="Swift Attack" if free_feint else attempt.action, **attempt.means)
    if free_feint:
        strike.do("attacker", Events.free_feint)
    if attempt.action == "Feint":
        strike.ask("feint_won")
        if strike.hit is None:
            strike.notes.append("Make the opposed WS test first. If you win it, the foe cannot parry or dodge.")
