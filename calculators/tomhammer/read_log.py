"""The calculator that resolves a pasted log from the forum's dice roller."""

import re
from dataclasses import dataclass, field
from typing import Annotated

from calculators.tomhammer.attacker import Situations
from calculators.tomhammer.common import ruling_id
from calculators.tomhammer.fields import MELEE, RANGED, ArmAP, HeadAP, LegAP, Loss, Small, Speed, Weapon
from calculators.tomhammer.foe import Critical, Foe, WoundsLeft
from calculators.tomhammer.guard import Guard
from calculators.tomhammer.log.effects import log_effects
from calculators.tomhammer.log.labels import Label, Vocabulary, key, target_key
from calculators.tomhammer.log.lines import Unreadable, read_line
from calculators.tomhammer.log.reading import FoeDefences, Reader, Reading
from calculators.tomhammer.log.turns import Entry, PlayerTurn
from calculators.tomhammer.log.wording import answer, attack_record, defence_record, remarks, turn_notes, working
from tableside.kit import BadInput, Fact, From, Group, Lines, Pick, Range, Result, Roll, Tray, calculator

MAX_LINES = 300


@dataclass
class SortedLog:
    """A log's lines, sorted into each player's turns."""

    turns: list[PlayerTurn] = field(default_factory=list)
    unread: list[tuple[int, str, str]] = field(default_factory=list)
    """Each line's number and text, and why it was not read."""
    unknown: list[str] = field(default_factory=list)
    """The codes that mean nothing to the reader."""
    entries: list[Entry] = field(default_factory=list)
    """Every line that was read, oldest first."""

    def add(self, number: int, text: str, vocabulary: Vocabulary) -> None:
        try:
            line = read_line(number, text)
            label = vocabulary.read(line.label)
            self.unknown += [code for code in dict.fromkeys(label.unknown) if code not in self.unknown]
            entry = Entry(line, label)
            self._turn_of(line.who, label).add(entry)
        except Unreadable as why:
            self.unread.append((number, text, str(why)))
        else:
            self.entries.append(entry)

    def _turn_of(self, who: str, label: Label) -> PlayerTurn:
        turn = next((turn for turn in reversed(self.turns) if turn.who == who), None)
        if turn is None or turn.ended_by(label):
            turn = PlayerTurn(who)
            self.turns.append(turn)
        return turn


@calculator
def read_log(
    log: Annotated[str, Lines()] = "",
    tb: Annotated[Small | None, From("defender", "tb")] = None,
    ap: Annotated[Small | None, From("defender", "ap")] = None,
    *,
    only_player: str = "",
    only_target: str = "",
    codes: str = "",
    weapon: Annotated[Weapon, From("attacker", "weapon_kind")] = "Melee",
    against: Speed = None,
    situation: Annotated[
        Situations,
        Pick("tomhammer/situations", hint=("Melee", "Ranged")),
        Tray(""),
    ] = (),
    loss: Annotated[Loss, Fact("attacker", "melee_loss", MELEE), Fact("attacker", "shot_loss", RANGED)] = 0,
    foe_sb: Annotated[Small | None, From("defender", "sb")] = None,
    wounds_left: WoundsLeft = None,
    critical: Critical = 0,
    head_ap: HeadAP = None,
    arm_ap: ArmAP = None,
    leg_ap: LegAP = None,
    parries: Annotated[tuple[str, ...], Pick("tomhammer/parries"), Fact("defender", "parries")] = (),
    dodges: Annotated[int, Range(0, 2), Fact("defender", "dodges")] = 0,
    defence_rolls: Annotated[tuple[int, ...], Roll("d100", count=5)] = (),
    guard: Annotated[Guard, Group(prefix="foe_")],
) -> Result:
    """Read a dice log.

    Args:
        log: The log, newest line first
        only_player: Only the rolls of. A name, as the log has it.
        only_target: Only the attacks on. Such as #3.
        codes: Your own codes. Such as Dau=10, Ex=5.
        weapon: Weapon. Where a label names none.
        against: Enemy's weapon. For the log's parries and dodges.
        situation: Situation. Added to each attack whose label lacks it.
        loss: To hit, from fumbles. Added unless the label names a fumble.

    Foe:
        tb: Foe's TB
        ap: Foe's armour
        foe_sb: Foe's SB. For knock-down.
        wounds_left: Wounds left
        critical: Critical so far
        head_ap: Head armour. If it differs.
        arm_ap: Arm armour. If it differs.
        leg_ap: Leg armour. If it differs.

    Foe's defence:
        parries: Foe's parries
        dodges: Foe's dodges
        defence_rolls: Defence rolls. Used in order.

    Returns:
        attacks: Attacks
        defences: Parries and dodges
        unknown: Unknown codes
        unread: Lines not read
    """
    if tb is None and any(value is not None for value in (ap, head_ap, arm_ap, leg_ap, foe_sb, wounds_left)):
        raise BadInput("tb", "Wounds need the foe's TB as well.")
    foe = Foe(
        tb or 0,
        ap or 0,
        sb=foe_sb,
        wounds_left=wounds_left,
        critical=critical,
        head_ap=head_ap,
        arm_ap=arm_ap,
        leg_ap=leg_ap,
    )
    lines = _sorted(log, Vocabulary(_own_codes(codes)))
    turns = [turn for turn in lines.turns if key(only_player) in ("", key(turn.who))]
    reader = Reader(
        foe=foe,
        foe_defences=FoeDefences(guard, list(parries), dodges, list(defence_rolls)),
        weapon=weapon,
        against=against,
        situation=situation,
        loss=loss,
        target=target_key(only_target),
    )
    reading = Reading([reader.read(turn) for turn in turns])
    return _result(lines, turns, reading, foe_known=tb is not None)


def _sorted(log: str, vocabulary: Vocabulary) -> SortedLog:
    texts = [(number, text.strip()) for number, text in enumerate(log.splitlines(), 1) if text.strip()]
    if len(texts) > MAX_LINES:
        raise BadInput("log", f"This has {len(texts)} lines. Paste {MAX_LINES} at most.")
    lines = SortedLog()
    for number, text in reversed(texts):
        lines.add(number, text, vocabulary)
    return lines


def _own_codes(text: str) -> dict[str, int]:
    codes = {}
    for piece in filter(str.strip, re.split("[,;]", text)):
        found = re.fullmatch(r"([^\W\d]\w*?)\s*(?:[=:]\s*|\s+|(?=[-+]))([-+]?[0-9]{1,3})%?", piece.strip())
        if not found:
            raise BadInput("codes", f'Write "{piece.strip()[:40]}" as a code and its modifier, such as Dau=10.')
        codes[found[1]] = int(found[2])
    return codes


def _result(lines: SortedLog, turns: list[PlayerTurn], reading: Reading, *, foe_known: bool) -> Result:
    unread = sorted([*lines.unread, *((entry.line.number, entry.line.text, why) for entry, why in reading.refused)])
    values = {
        "attacks": [attack_record(logged, foe_known) for logged in reading.attacks],
        "defences": [defence_record(logged) for logged in reading.defences],
        "unknown": lines.unknown,
        "unread": [{"line": number, "text": text[:200], "because": why} for number, text, why in unread],
    }
    notes = [
        f"Line {entry.line.number}: the total is not the sum of its dice. The single dice are used."
        for entry in lines.entries
        if not entry.line.adds_up
    ]
    notes += [note for logged in reading.attacks for note in remarks(logged, foe_known)]
    notes += [note for resolved in reading.turns for note in turn_notes(resolved)]

    targets = {logged.volley.entry.label.target_key for logged in reading.attacks}
    one_on_one = len(targets) <= 1 and len([turn for turn in turns if turn.attacks]) <= 1
    if not one_on_one and foe_known:
        notes.insert(0, "Every attack here meets the same foe. A fight takes one player's round against one target.")

    empty = not (lines.turns or lines.unread)
    return Result(
        values,
        list(working(reading, foe_known)),
        "Paste a log to resolve it." if empty else answer(reading, foe_known, lines.unknown, len(unread)),
        notes=list(dict.fromkeys(notes)),
        rulings=_rulings(lines, reading),
        asks=_asks(lines, turns, reading),
        effects=log_effects(reading.attacks, reading.actions) if one_on_one and foe_known else None,
        about=_named(turns, reading) if one_on_one else {},
    )


def _named(turns: list[PlayerTurn], reading: Reading) -> dict[str, str]:
    """Who attacked whom, in the log's own words."""
    if not reading.attacks:
        return {}
    player = next(turn.who for turn in turns if turn.attacks)
    return {"attacker": player, "defender": reading.attacks[0].volley.entry.label.target}


def _asks(lines: SortedLog, turns: list[PlayerTurn], reading: Reading) -> list[str]:
    asks = ["log"]
    if len({turn.who for turn in lines.turns if turn.attacks}) > 1:
        asks.append("only_player")
    if len({entry.label.target_key for turn in turns for entry in turn.attacks}) > 1:
        asks.append("only_target")
    if any(logged.outcome.defence for logged in reading.attacks):
        asks.append("defence_rolls")
    return asks


def _rulings(lines: SortedLog, reading: Reading) -> list[str]:
    rulings = []
    if any(entry.label.misspells_smb for entry in lines.entries):
        rulings.append(ruling_id("codes"))
    if any(logged.situated.stand_ins for logged in reading.attacks):
        rulings.append(ruling_id("plain-numbers"))
    return rulings
