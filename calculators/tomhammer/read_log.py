"""The calculator that resolves a pasted log from the forum's dice roller."""

from collections import Counter

from calculators.tomhammer.common import counted
from calculators.tomhammer.log.effects import log_effects
from calculators.tomhammer.log.form import Form
from calculators.tomhammer.log.labels import key
from calculators.tomhammer.log.reading import Reader
from calculators.tomhammer.log.strikes import LoggedStrike
from tableside.kit import Result, calculator

_MOST_LISTED = 6


@calculator
def read_log(form: Form) -> Result:
    """Read a dice log.

    Returns:
        attacks: Attacks
        defences: Parries and dodges
        unknown: Unknown codes
        unread: Lines not read
    """
    reader, foe_known = Reader(form), form.tb is not None
    reader.sort_lines()
    turns = [turn for turn in reader.turns if key(form.only_player) in ("", key(turn.who))]
    for turn in turns:
        reader.resolve(turn)
    strikes, attackers = reader.strikes, [turn.who for turn in turns if turn.attacks]

    reader.ask("log")
    if len({turn.who for turn in reader.turns if turn.attacks}) > 1:
        reader.ask("only_player")
    if len({line.label.target_key for turn in turns for line in turn.attacks}) > 1:
        reader.ask("only_target")
    if any(strike.defence for strike in strikes):
        reader.ask("defence_rolls")
    one_on_one = len({strike.volley.line.label.target_key for strike in strikes}) <= 1 and len(attackers) <= 1
    if not one_on_one and foe_known:
        warning = "Every attack here meets the same foe. A fight takes one player's round against one target."
        reader.notes.insert(0, warning)
    values = {
        "attacks": [strike.record for strike in strikes],
        "defences": reader.defences,
        "unknown": reader.unknown,
        "unread": [{"line": number, "text": text[:200], "because": why} for number, text, why in sorted(reader.unread)],
    }
    named = {"attacker": attackers[0], "defender": strikes[0].volley.line.label.target} if strikes else {}
    return Result(
        values,
        reader.steps + reader.defence_steps,
        _answer(reader) if reader.turns or reader.unread else "Paste a log to resolve it.",
        notes=list(dict.fromkeys(reader.notes)),
        rulings=reader.rulings,
        asks=reader.asks,
        effects=log_effects(strikes, reader.actions) if one_on_one and foe_known else None,
        about=named if one_on_one else {},
    )


def _answer(reader: Reader) -> str:
    parts, strikes = [], reader.strikes
    hits = [strike for strike in strikes if strike.hit]
    if strikes:
        parts.append(f"{counted(len(hits), 'hit')} from {counted(len(strikes), 'attack')}.")
    if 0 < len(hits) <= _MOST_LISTED:
        several = len({strike.volley.line.label.target for strike in strikes}) > 1
        listed = ", ".join(_listed(hit, with_target=several) for hit in hits)
        parts.append(f"{'Wounds' if hits[0].foe_known else 'Damage'}: {listed}.")
    if waiting := [hit for hit in hits if hit.defence and hit.defence.roll is None]:
        parts.append(f"Roll the foe's {'defence' if len(waiting) == 1 else 'defences'}.")
    if reader.defences:
        passed = [defence for defence in reader.defences if defence["success"]]
        parts.append(f"{len(passed)} of {counted(len(reader.defences), 'defence')} passed.")

    counts = Counter(fumble=len([defence for defence in reader.defences if defence["fumble"]]))
    for strike in strikes:
        counts.update(strike.to_check)
    counts.update({"unknown code": len(reader.unknown), "unread line": len(reader.unread)})
    if flags := [counted(count, name) for name, count in counts.items() if count]:
        parts.append(f"Check {', '.join(flags)}.")
    return " ".join(parts) or "No attacks or defences in this log."


def _listed(hit: LoggedStrike, *, with_target: bool) -> str:
    amount: object = "stopped" if hit.stopped else "?"
    if hit.dealt:
        amount = hit.wounds if hit.foe_known else hit.dealt.value
    target = hit.volley.line.label.target if with_target else ""
    return f"{target} {hit.location or 'any location'} {amount}".lstrip()
