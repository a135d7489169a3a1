"""The calculator that resolves a pasted log from the forum's dice roller."""

import re
from typing import Annotated

from calculators.tomhammer.blow import Foe
from calculators.tomhammer.common import ArmAP, HeadAP, LegAP, Small, counted, ruled
from calculators.tomhammer.defence import Against
from calculators.tomhammer.log_labels import Label, Vocabulary
from calculators.tomhammer.log_lines import Unreadable, read_line
from calculators.tomhammer.log_results import Reading
from calculators.tomhammer.log_turns import Entry, PlayerTurn
from tableside.kit import BadInput, From, Lines, Pick, Result, calculator

MAX_LINES = 300


@calculator
def read_log(
    log: Annotated[str, Lines()] = "",
    tb: Annotated[Small | None, From("defender", "tb")] = None,
    ap: Annotated[Small | None, From("defender", "ap")] = None,
    *,
    codes: str = "",
    weapon: Annotated[str, Pick("tomhammer/weapons")] = "Melee",
    against: Against = None,
    head_ap: HeadAP = None,
    arm_ap: ArmAP = None,
    leg_ap: LegAP = None,
) -> Result:
    """Read a dice log.

    Args:
        log: The log, newest line first
        tb: Foe's TB
        ap: Foe's armour
        codes: Your own codes. Such as Dau=10, Ex=5.
        weapon: Weapon. Where a label names none.
        against: Enemy's weapon. For parries and dodges.
        head_ap: Head armour. If it differs.
        arm_ap: Arm armour. If it differs.
        leg_ap: Leg armour. If it differs.

    Returns:
        attacks: Attacks
        defences: Parries and dodges
        unknown: Unknown codes
        unread: Lines not read
    """
    texts = [(number, text.strip()) for number, text in enumerate(log.splitlines(), 1) if text.strip()]
    if len(texts) > MAX_LINES:
        raise BadInput("log", f"This has {len(texts)} lines. Paste {MAX_LINES} at most.")
    if tb is None and (ap, head_ap, arm_ap, leg_ap) != (None,) * 4:
        raise BadInput("tb", "Wounds need the foe's TB as well as their armour.")
    reading = Reading(None if tb is None else Foe(tb, ap or 0, head_ap, arm_ap, leg_ap), weapon, against)
    vocabulary = Vocabulary(_own_codes(codes))
    turns: list[PlayerTurn] = []
    unread: list[tuple[int, str, str]] = []
    unknown: list[str] = []
    rulings = []
    for number, text in reversed(texts):
        try:
            line = read_line(number, text)
            label = vocabulary.read(line.label)
            unknown += label.unknown
            _turn_of(line.who, label, turns).add(Entry(line, label))
        except Unreadable as why:
            unread.append((number, text, str(why)))
            continue
        rulings += [ruled("codes")] * label.slip
        if not line.adds_up:
            reading.notes.append(f"Line {number}: the total is not the sum of its dice. The single dice are used.")
    for turn in turns:
        reading.resolve(turn)
    unread += [(entry.line.number, entry.line.text, why) for entry, why in reading.refused]
    unknown = list(dict.fromkeys(unknown))
    values = {
        "attacks": reading.attacks,
        "defences": reading.defences,
        "unknown": unknown,
        "unread": [{"line": number, "text": text[:200], "because": why} for number, text, why in sorted(unread)],
    }
    answer = _answer(reading, unknown, len(unread)) if texts else "Paste a log to resolve it."
    return Result(values, reading.steps, answer, notes=list(dict.fromkeys(reading.notes)), rulings=rulings)


def _own_codes(text: str) -> dict[str, int]:
    codes = {}
    for piece in filter(str.strip, re.split("[,;]", text)):
        found = re.fullmatch(r"([^\W\d]\w*?)\s*(?:[=:]\s*|\s+|(?=[-+]))([-+]?[0-9]{1,3})%?", piece.strip())
        if not found:
            raise BadInput("codes", f'Write "{piece.strip()[:40]}" as a code and its modifier, such as Dau=10.')
        codes[found[1]] = int(found[2])
    return codes


def _turn_of(who: str, label: Label, turns: list[PlayerTurn]) -> PlayerTurn:
    turn = next((turn for turn in reversed(turns) if turn.who == who), None)
    if turn is None or turn.ended_by(label):
        turn = PlayerTurn(who)
        turns.append(turn)
    return turn


def _answer(reading: Reading, unknown: list[str], unread: int) -> str:
    attacks, defences = reading.attacks, reading.defences
    parts = []
    if attacks:
        hits = [attack for attack in attacks if attack["hit"]]
        value = "wounds" if reading.foe else "damage"
        several = len({attack["at"] for attack in attacks}) > 1
        each = [
            f"{hit['at'] if several else ''} {hit['location']} {'?' if hit[value] is None else hit[value]}".lstrip()
            for hit in hits
        ]
        listed = f" {value.capitalize()}: {', '.join(each)}." if 0 < len(hits) <= 6 else ""
        parts.append(f"{counted(len(hits), 'hit')} from {counted(len(attacks), 'attack')}.{listed}")
    if defences:
        parts.append(f"{sum(bool(one['success']) for one in defences)} of {counted(len(defences), 'defence')} passed.")
    counts = {
        "fumble": sum(bool(one["fumble"]) for one in attacks + defences),
        "possible stun": sum(not str(one["stun"] or "no").startswith("no") for one in attacks),
        "unfinished Fury roll": sum("still to roll" in str(one["fury"]) for one in attacks),
        "unknown code": len(unknown),
        "unread line": unread,
    }
    if flags := [counted(count, name) for name, count in counts.items() if count]:
        parts.append(f"Check {', '.join(flags)}.")
    return " ".join(parts) or "No attacks or defences in this log."
