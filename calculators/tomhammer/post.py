"""The dice to roll on the forum, in the required order and with their labels."""

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import damage_talents, dice_count, harmless, strength_steps
from calculators.tomhammer.common import counted, ruled
from calculators.tomhammer.defence import Defence
from calculators.tomhammer.labels import attack_tags, damage_tags, defence_tags, written
from calculators.tomhammer.log_labels import Vocabulary
from calculators.tomhammer.log_lines import Unreadable
from calculators.tomhammer.to_hit import attack_target
from tableside.kit import Result, Total


def post(
    target: str,
    hated: str,
    volleys: list[tuple[Attempt, int]],
    defences: list[Defence],
    sb: int,
    weapon_damage: int,
    spare: int,
) -> Result:
    """`volleys` holds each kind of attack, with the number of them."""
    hits, damage = [], []
    totals: list[Total] = []
    for attempt, count in volleys:
        trick = attempt.action == "Dirty Trick"
        name = "Dirty Trick" if trick else "Later attacks'" if totals else "Attack"
        totals.append(attack_target(attempt, f"{name} target"))
        hits.append((f"{count}d100", _attack_label(attempt, target, hated)))
        if not harmless(attempt):
            damage.append(_damage(attempt, count, sb, 0 if trick else weapon_damage))
    fury = []
    if furious := [attempt for attempt, _ in volleys if attempt.furious and not harmless(attempt)]:
        fury = [("1d100", f"Poss Ulric's Fury ({furious[0].skill})"), ("1d10", "Ulric's Fury damage")]
    guards = [("1d100", written(one.kind, one.skill, defence_tags(one), hated)) for one in defences]
    totals += [one.target(f"{one.using or one.kind} target") for one in dict.fromkeys(defences)]
    blows = sum(count for attempt, count in volleys if not harmless(attempt))
    last = [(f"{count}d100", label) for count, label in ((blows, "Poss Stun"), (spare, "Additional rolls")) if count]
    rolls = [*hits, *damage, *fury, *guards, *last]
    notes = ["Roll the Fury test once for each 10 on a damage die, and Fury damage if it passes."] * bool(fury)
    if any(attempt.action == "Dirty Trick" and not attempt.brawl for attempt, _ in volleys):
        notes.append("Add the off-hand weapon's own damage to the Dirty Trick's roll.")
    values = {
        "target": totals[0].value if volleys else None,
        "dice": [dice for dice, _ in rolls],
        "labels": [label for _, label in rolls],
    }
    answer = f"Make these {len(rolls)} rolls, in order." if len(rolls) > 1 else f"Make {counted(len(rolls), 'roll')}."
    # The dice are only a caption, since the forum has a box of its own for the label.
    lines = ["\t".join(roll) for roll in rolls]
    return Result(values, totals, answer, notes=notes, rulings=[ruled("labels")], post=lines)


def _attack_label(attempt: Attempt, target: str, hated: str) -> str:
    """The target comes first, unless the label would then pass for another kind of roll."""
    tags = attack_tags(attempt)
    plain = written(target, attempt.skill, tags, hated)
    if attempt.action != "Dirty Trick" and not attempt.brawl and _is_attack(plain):
        return plain
    head = ("DT" if attempt.action == "Dirty Trick" else "Att") + (f"-{attempt.move}," if attempt.brawl else "")
    return written(f"{head} {target}", attempt.skill, tags, hated)


def _is_attack(label: str) -> bool:
    try:
        return Vocabulary({}).read(label).kind == "attack"
    except Unreadable:
        return False


def _damage(attempt: Attempt, count: int, sb: int, weapon_damage: int) -> tuple[str, str]:
    bonus = Total("", [*strength_steps(attempt, sb, weapon_damage), *damage_talents(attempt)]).value
    head = "Damage" + (f"-{attempt.move}" if attempt.brawl else "-DT" * (attempt.action == "Dirty Trick"))
    label = written(head, attempt.skill, damage_tags(attempt), "")
    return f"{count * dice_count(attempt)}d10{bonus or ''}", label
