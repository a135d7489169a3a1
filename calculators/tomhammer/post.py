"""The dice to roll on the forum, in the required order and with their labels."""

from collections.abc import Mapping

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import damage_bonus
from calculators.tomhammer.common import counted, ruling_id
from calculators.tomhammer.guard import Defence
from calculators.tomhammer.labels import attack_codes, damage_codes, defence_codes, label_text
from calculators.tomhammer.log.labels import Unreadable, Vocabulary
from calculators.tomhammer.to_hit import attack_target
from tableside.kit import Result, Total


def post(volleys: Mapping[Attempt, int], defences: list[Defence], *, target: str, hated: str, spare: int) -> Result:
    """`volleys` has each different attack, with the number of them."""
    totals: list[Total] = []
    rolls = []
    notes = ['Tick "Record each die" in the roller, so that the log shows the single dice.']
    for attempt, count in volleys.items():
        later = "Later attacks' target" if totals else "Attack target"
        totals.append(attack_target(attempt, "Dirty Trick target" if attempt.action == "Dirty Trick" else later))
        rolls.append((f"{count}d100", _attack_label(attempt, target, hated)))
    harmful = {attempt: count for attempt, count in volleys.items() if not attempt.harmless}
    rolls += [_damage(attempt, count) for attempt, count in harmful.items()]
    if furious := next((attempt for attempt in harmful if attempt.allows_fury), None):
        rolls += [("1d100", f"Poss Ulric's Fury ({furious.skill})"), ("1d10", "Ulric's Fury damage")]
        notes.append("Roll the Fury test once for each 10 on a damage die, and Fury damage if it passes.")
    totals += [one.target(f"{one.using} target") for one in dict.fromkeys(defences)]
    rolls += [("1d100", label_text(one.kind, one.skill, defence_codes(one), hated)) for one in defences]
    if harmful:
        rolls.append((f"{sum(harmful.values())}d100", "Poss Stun"))
    if spare:
        rolls.append((f"{spare}d100", "Additional rolls"))
    if any(attempt.action == "Dirty Trick" and not attempt.unarmed_row for attempt in volleys):
        notes.append("Add the off-hand weapon's own damage to the Dirty Trick's roll.")

    values = {
        "target": totals[0].value if volleys else None,
        "dice": [dice for dice, _ in rolls],
        "labels": [label for _, label in rolls],
    }
    answer = f"Make these {len(rolls)} rolls, in order." if len(rolls) > 1 else f"Make {counted(len(rolls), 'roll')}."
    # The dice are only a caption, since the forum has a box of its own for the label.
    lines = ["\t".join(roll) for roll in rolls]
    return Result(values, totals, answer, notes=notes, rulings=[ruling_id("labels")], post=lines)


def _attack_label(attempt: Attempt, target: str, hated: str) -> str:
    """The target comes first, unless the label would then pass for another kind of roll."""
    codes = attack_codes(attempt)
    plain = label_text(target, attempt.skill, codes, hated)
    if attempt.action != "Dirty Trick" and not attempt.unarmed_row and _is_attack(plain):
        return plain
    head = "DT" if attempt.action == "Dirty Trick" else "Att"
    if attempt.unarmed_row:
        head += f"-{attempt.move},"
    return label_text(f"{head} {target}", attempt.skill, codes, hated)


def _is_attack(label: str) -> bool:
    try:
        return Vocabulary({}).read(label).kind == "attack"
    except Unreadable:
        return False


def _damage(attempt: Attempt, count: int) -> tuple[str, str]:
    head = "Damage"
    if attempt.unarmed_row:
        head += f"-{attempt.move}"
    elif attempt.action == "Dirty Trick":
        head += "-DT"
    bonus = Total("", damage_bonus(attempt)).value
    return f"{count * attempt.dice_count}d10{bonus or ''}", label_text(head, attempt.skill, damage_codes(attempt), "")
