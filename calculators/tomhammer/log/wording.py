"""A read log in words: a record for each roll, the working, the remarks and the answer."""

from collections.abc import Iterator, Sequence

from calculators.tomhammer.common import counted, rows, shown
from calculators.tomhammer.fumbles import fumble_step
from calculators.tomhammer.log.reading import LoggedAttack, LoggedDefence, Reading, ResolvedTurn
from calculators.tomhammer.log.situations import Situated
from calculators.tomhammer.outcome import Fury, Outcome
from calculators.tomhammer.to_hit import Check
from calculators.tomhammer.wording import harm_steps, roll_steps
from tableside.kit import Step, Total

Record = dict[str, object]
_MOST_LISTED = 6


def attack_record(logged: LoggedAttack, foe_known: bool) -> Record:
    outcome, harm = logged.outcome, logged.outcome.harm
    unknown = list(dict.fromkeys(code for label in logged.volley.labels for code in label.unknown))
    return {
        "who": logged.who,
        "at": logged.volley.entry.label.target,
        "attack": outcome.attempt.move if outcome.attempt.unarmed_row else None,
        "roll": logged.roll,
        "needs": outcome.check.target,
        "hit": outcome.hit,
        "location": outcome.location,
        "can_move_to": [place for place in outcome.reach if place != outcome.location] or None,
        "defence": outcome.defence.sentence if outcome.defence else None,
        "damage": harm.damage.value if harm else None,
        "wounds": harm.wounds.value if harm and foe_known else None,
        "fury": _fury(harm.fury) if harm and harm.fury else None,
        "stun": _stun(outcome, foe_known),
        "knock_down": "test Agility" if harm and harm.agility else None,
        "critical": f"+{harm.critical}" if harm and harm.critical else None,
        "fumble": None if outcome.hit else _fumble(outcome.check, logged.roll),
        "unknown": unknown or None,
    }


def defence_record(logged: LoggedDefence) -> Record:
    rolled = logged.rolled
    return {
        "who": logged.who,
        "defence": logged.entry.label.kind,
        "roll": rolled.roll,
        "needs": rolled.check.target,
        "success": rolled.passed,
        "damage_if_unarmed": logged.riposte,
        "fumble": _fumble(rolled.check, rolled.roll) if rolled.roll else None,
        "unknown": logged.entry.label.unknown or None,
    }


def _fumble(check: Check, roll: int) -> str | None:
    if row := check.fumble(roll):
        return f"{row['Fumble']}. {row['Effect']}"
    return "The weapon malfunctions." if roll >= check.jams_from else None


def _fury(fury: Fury) -> str:
    if fury.test.roll is None:
        return f"test still to roll, against {fury.test.target}"
    against = f"{shown(fury.test.roll)} against {fury.test.target}"
    if not fury.test.passed:
        return f"failed, {against}"
    return f"passed, {against}" if fury.finished else f"passed, {against}: a d10 still to roll"


def _stun(outcome: Outcome, foe_known: bool) -> str | None:
    if outcome.location != "head" or not outcome.needs_damage:
        return None
    if outcome.harm is None:
        return "possible, once damage is rolled"
    test = outcome.harm.stun
    if test is None:
        return "no, 0%"
    odds = f"{test.target}%" if foe_known else f"{test.target}% before TB and armour"
    if test.roll is None:
        return f"still to roll, against {odds}"
    if not test.passed:
        return f"no, {shown(test.roll)} against {odds}"
    return f"{'test Toughness' if foe_known else 'possible'}, {shown(test.roll)} against {odds}"


def _may_stun(outcome: Outcome) -> bool:
    if outcome.harm is None:
        return outcome.needs_damage and outcome.location == "head"
    return outcome.harm.stun is not None and outcome.harm.stun.passed is not False


def working(reading: Reading, foe_known: bool) -> Iterator[Step | Total]:
    last = None
    for logged in reading.attacks:
        outcome, attempt = logged.outcome, logged.outcome.attempt
        if (logged.who, attempt) != last:
            name = attempt.move.lower() if attempt.unarmed_row else "attack"
            yield Total(f"{logged.who}, {name} needs", outcome.target.steps)
        last = logged.who, attempt
        yield from roll_steps(outcome)
        if outcome.defence:
            yield from outcome.defence.steps
        if outcome.harm:
            steps = harm_steps(outcome.harm, outcome.foe) if foe_known else [outcome.harm.damage]
            yield from (_for_roll(step, logged.roll) for step in steps)

    shown_for = None
    for defence in reading.defences:
        if defence.entry is not shown_for:
            yield defence.rolled.target
        shown_for = defence.entry
        if defence.rolled.fumble:
            yield fumble_step(defence.rolled.fumble)


def _for_roll(step: Step | Total, roll: int) -> Step | Total:
    if isinstance(step, Total):
        return Total(f"Roll {shown(roll)}, {step.label.lower()}", step.steps, step.show)
    return step


def remarks(logged: LoggedAttack, foe_known: bool) -> Iterator[str]:
    """What the reader took for granted about an attack, and what a hit leaves to do."""
    volley, outcome, attempt = logged.volley, logged.outcome, logged.outcome.attempt
    number = volley.entry.line.number
    if outcome.needs_damage and not outcome.harm:
        yield f"{logged.who} has no damage roll for the hit on {shown(logged.roll)}."
    if outcome.harm and not attempt.unarmed_row and Total("", outcome.bonus).value == 0:
        yield f"The damage for line {number} has no modifier on its dice, so no SB or talent is added."
    if outcome.harm and not foe_known and (attempt.doubles_damage or attempt.strikes_to_stun):
        yield f"Roll {shown(logged.roll)}: enter the foe's TB to see its damage doubled or halved."
    if outcome.hit and outcome.location is None:
        yield f"Line {number} hits by itself, where the attacker chooses. The body's armour is used."
    if attempt.street_fighting and "Street Fighting" not in volley.named("talents"):
        yield f"Line {number} lacks SF. A Dirty Trick needs it, so its bonus is added."
    if outcome.fumble and not attempt.unarmed_row and not volley.named("weapons"):
        yield f"Line {number} names no weapon, so the {attempt.fumble_table.lower()} fumble table is used."
    if (
        outcome.landed
        and attempt.unarmed_row
        and attempt.unarmed_row["Effect"]
        and attempt.move not in ("Punch", "Kick")
    ):
        yield f"{attempt.move}: {attempt.unarmed_row['Effect']}"
    if outcome.fumble or (outcome.defence and outcome.defence.fumble):
        yield "A fumble is not applied to the other rolls in the log: check whether it changes any."
    if attempt.action == "Feint" and outcome.defence:
        yield f"Line {number} is a Feint. If it won the opposed test, take away the foe's defences."
    if attempt.unarmed and outcome.stopped and outcome.defence and outcome.defence.defence.with_weapon:
        yield f"A weapon parried the {attempt.move.lower()}, so {logged.who} takes a normal hit to the arm."


def turn_notes(resolved: ResolvedTurn) -> Iterator[str]:
    """What the reader added to a turn's labels or left out of them, and the dice that nothing used."""
    for logged in resolved.attacks:
        yield from _situation_notes(logged.volley.entry.line.number, logged.situated)
        named = {name for label in logged.volley.labels for name in label.names}
        for die in logged.later_dice:
            if ignored := ", ".join(name for name in die.entry.label.names if name not in named):
                yield f"Line {die.entry.line.number}: {ignored} counts only on an attack or damage label."
    for entry in resolved.turn.defences:
        for name in entry.label.found["qualities"]:
            if rows("qualities")[name]["Use"] == "speed":
                yield f"{name} on a {entry.label.kind} is left out: set the enemy's weapon in this form."
    if unused := _unused_dice(resolved):
        yield f"{resolved.turn.who}, not used: {'; '.join(unused)}."


def _situation_notes(line: int, situated: Situated) -> Iterator[str]:
    written_out = [name for _, names in situated.stand_ins for name in names]
    for name in situated.added:
        if name not in written_out:
            yield f"Line {line} does not name {name}, so it is added from this form."
    for number, names in situated.stand_ins:
        meaning = " and ".join(names)
        yield (
            f"Line {line}: the plain {number:+} is taken to be for {meaning}, and counts once. "
            f"If it is for something else, add {meaning} to that line's label."
        )


def _unused_dice(resolved: ResolvedTurn) -> list[str]:
    turn = resolved.turn
    failed = [logged for logged in resolved.attacks if not logged.outcome.hit or logged.outcome.stopped]
    unused = {
        "damage dice": [die.face for logged in failed for die in logged.damage_dice],
        "Fury tests": turn.fury_tests.totals,
        "Fury dice": turn.fury_dice.totals,
        "stun rolls": turn.stuns.totals,
        "parry damage": turn.parry_damage.totals,
        "additional rolls": turn.spares.totals,
    }
    return [f"{name} {', '.join(map(str, dice))}" for name, dice in unused.items() if dice]


def answer(reading: Reading, foe_known: bool, unknown: Sequence[str], unread: int) -> str:
    outcomes = [logged.outcome for logged in reading.attacks]
    parts = []
    if outcomes:
        hits = [outcome for outcome in outcomes if outcome.hit]
        parts.append(f"{counted(len(hits), 'hit')} from {counted(len(outcomes), 'attack')}.")
        parts += _damage_list(reading.attacks, foe_known)
    if waiting := [outcome for outcome in outcomes if outcome.defence and outcome.defence.roll is None]:
        parts.append(f"Roll the foe's {'defence' if len(waiting) == 1 else 'defences'}.")
    if reading.defences:
        passed = [logged for logged in reading.defences if logged.rolled.passed]
        parts.append(f"{len(passed)} of {counted(len(reading.defences), 'defence')} passed.")
    counts = _things_to_check(reading) | {"unknown code": len(unknown), "unread line": unread}
    if flags := [counted(count, name) for name, count in counts.items() if count]:
        parts.append(f"Check {', '.join(flags)}.")
    return " ".join(parts) or "No attacks or defences in this log."


def _things_to_check(reading: Reading) -> dict[str, int]:
    """How many there are of each thing that calls for the game master."""
    outcomes = [logged.outcome for logged in reading.attacks]
    harms = [outcome.harm for outcome in outcomes if outcome.harm]
    defences = [logged.rolled for logged in reading.defences] + [one.defence for one in outcomes if one.defence]
    misses = [logged for logged in reading.attacks if not logged.outcome.hit]
    fumbled_attacks = [logged for logged in misses if _fumble(logged.outcome.check, logged.roll)]
    fumbled_defences = [defence for defence in defences if defence.fumble]
    return {
        "fumble": len(fumbled_attacks) + len(fumbled_defences),
        "possible stun": len([outcome for outcome in outcomes if _may_stun(outcome)]),
        "knock-down": len([harm for harm in harms if harm.agility]),
        "critical": len([harm for harm in harms if harm.critical]),
        "unfinished Fury roll": len([harm for harm in harms if not harm.final]),
    }


def _damage_list(attacks: Sequence[LoggedAttack], foe_known: bool) -> list[str]:
    several = len({logged.volley.entry.label.target for logged in attacks}) > 1
    listed = []
    for logged in attacks:
        outcome = logged.outcome
        if not outcome.hit:
            continue
        if outcome.harm:
            amount = str(outcome.harm.wounds.value if foe_known else outcome.harm.damage.value)
        else:
            amount = "stopped" if outcome.stopped else "?"
        target = logged.volley.entry.label.target if several else ""
        listed.append(f"{target} {outcome.location or 'any location'} {amount}".lstrip())
    if not 0 < len(listed) <= _MOST_LISTED:
        return []
    return [f"{'Wounds' if foe_known else 'Damage'}: {', '.join(listed)}."]
