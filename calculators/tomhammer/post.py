"""The dice to roll on the forum, in the required order and with their labels."""

from dataclasses import dataclass

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import damage_bonus, dice_count, harmless
from calculators.tomhammer.common import counted, ruling_id
from calculators.tomhammer.defence import Defence
from calculators.tomhammer.labels import attack_codes, damage_codes, defence_codes, label_text
from calculators.tomhammer.log.labels import Vocabulary
from calculators.tomhammer.log.lines import Unreadable
from calculators.tomhammer.to_hit import attack_target
from tableside.kit import Result, Total


@dataclass(frozen=True, kw_only=True)
class Declaration:
    target: str
    hated: str
    volleys: list[tuple[Attempt, int]]
    """Each different attack, with the number of them."""
    defences: list[Defence]
    sb: int
    weapon_damage: int
    spare: int


def post(declared: Declaration) -> Result:
    totals = _targets(declared)
    rolls = _rolls(declared)
    values = {
        "target": totals[0].value if declared.volleys else None,
        "dice": [dice for dice, _ in rolls],
        "labels": [label for _, label in rolls],
    }
    answer = f"Make these {len(rolls)} rolls, in order." if len(rolls) > 1 else f"Make {counted(len(rolls), 'roll')}."
    notes = ['Tick "Record each die" in the roller, so that the log shows the single dice.']
    if _attacks_with_fury(declared):
        notes.append("Roll the Fury test once for each 10 on a damage die, and Fury damage if it passes.")
    if any(attempt.action == "Dirty Trick" and not attempt.unarmed_row for attempt, _ in declared.volleys):
        notes.append("Add the off-hand weapon's own damage to the Dirty Trick's roll.")
    # The dice are only a caption, since the forum has a box of its own for the label.
    lines = ["\t".join(roll) for roll in rolls]
    return Result(values, totals, answer, notes=notes, rulings=[ruling_id("labels")], post=lines)


def _targets(declared: Declaration) -> list[Total]:
    totals: list[Total] = []
    for attempt, _ in declared.volleys:
        if attempt.action == "Dirty Trick":
            label = "Dirty Trick target"
        else:
            label = "Later attacks' target" if totals else "Attack target"
        totals.append(attack_target(attempt, label))
    return totals + [one.target(f"{one.using or one.kind} target") for one in dict.fromkeys(declared.defences)]


def _attacks_with_fury(declared: Declaration) -> list[Attempt]:
    return [attempt for attempt, _ in declared.volleys if attempt.allows_fury and not harmless(attempt)]


def _rolls(declared: Declaration) -> list[tuple[str, str]]:
    """Each roll's dice and label."""
    harmful = [(attempt, count) for attempt, count in declared.volleys if not harmless(attempt)]
    rolls = [(f"{count}d100", _attack_label(attempt, declared)) for attempt, count in declared.volleys]
    rolls += [_damage(attempt, count, declared) for attempt, count in harmful]
    if furious := _attacks_with_fury(declared):
        rolls += [("1d100", f"Poss Ulric's Fury ({furious[0].skill})"), ("1d10", "Ulric's Fury damage")]
    rolls += [
        ("1d100", label_text(one.kind, one.skill, defence_codes(one), declared.hated)) for one in declared.defences
    ]
    if harmful:
        rolls.append((f"{sum(count for _, count in harmful)}d100", "Poss Stun"))
    if declared.spare:
        rolls.append((f"{declared.spare}d100", "Additional rolls"))
    return rolls


def _attack_label(attempt: Attempt, declared: Declaration) -> str:
    """The target comes first, unless the label would then pass for another kind of roll."""
    codes = attack_codes(attempt)
    plain = label_text(declared.target, attempt.skill, codes, declared.hated)
    if attempt.action != "Dirty Trick" and not attempt.unarmed_row and _is_attack(plain):
        return plain
    head = "DT" if attempt.action == "Dirty Trick" else "Att"
    if attempt.unarmed_row:
        head += f"-{attempt.move},"
    return label_text(f"{head} {declared.target}", attempt.skill, codes, declared.hated)


def _is_attack(label: str) -> bool:
    try:
        return Vocabulary({}).read(label).kind == "attack"
    except Unreadable:
        return False


def _damage(attempt: Attempt, count: int, declared: Declaration) -> tuple[str, str]:
    trick = attempt.action == "Dirty Trick"
    bonus = Total("", damage_bonus(attempt, declared.sb, 0 if trick else declared.weapon_damage)).value
    head = "Damage"
    if attempt.unarmed_row:
        head += f"-{attempt.move}"
    elif trick:
        head += "-DT"
    return f"{count * dice_count(attempt)}d10{bonus or ''}", label_text(head, attempt.skill, damage_codes(attempt), "")
