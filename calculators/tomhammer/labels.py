"""Writing the modifiers of a roll as the codes of its label."""

from collections.abc import Iterable

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import damage_talents
from calculators.tomhammer.common import named, rows
from calculators.tomhammer.fields import Training
from calculators.tomhammer.guard import Defence
from calculators.tomhammer.to_hit import attack_target

TRAINING: dict[Training, str] = {"trained specialist": "Specialist", "untrained specialist": "Untrained"}


def label_text(head: str, base: int, codes: Iterable[str], hated: str) -> str:
    """A whole label, such as `#3 (63) Ch, Hat(Orcs)`. `hated` is whom the code for Hatred names."""
    hatred = rows("talents")["Hatred"]["Code"]
    written = [f"{code}({hated})" if code == hatred and hated else code for code in codes]
    return f"{head.strip(' ,')} ({base}) {', '.join(written)}".strip()


def attack_codes(attempt: Attempt) -> list[str]:
    """Talents, then everything else that bears on the roll to hit."""
    steps, is_trick = attack_target(attempt).steps, attempt.action == "Dirty Trick"
    # These add nothing to the roll, or not always, but the reader must know of them.
    also = {"Strike to Stun", "Unreliable", *(["Street Fighting"] if is_trick else [])}
    used = {step.label for step in steps} | set(attempt.situation) | (also & {*attempt.talents, *attempt.qualities})
    codes = _codes(used, "talents", "qualities", "situations")
    if attempt.action in ("Charge", "All Out Attack", "Feint"):
        codes.append(f"+{attempt.action}")
    if attempt.mastery_giving("hit") or attempt.mastery_giving("location") or (is_trick and not attempt.unarmed_row):
        codes.append(f"{attempt.mastery} mastery")
    if attempt.weapon not in ("Melee", "Unarmed"):
        codes.append(attempt.weapon)
    if attempt.training in TRAINING:
        codes.append(TRAINING[attempt.training])
    if attempt.unarmed_row and attempt.armoured:
        codes.append("Armoured")
    if attempt.name == "Kick" and attempt.down:
        codes.append("Foe down")
    uncoded = [step.amount for step in steps if step.label in ("Off hand", "Fumbles")]
    return codes + [f"{amount:+}" for amount in (*uncoded, attempt.modifier) if amount]


def damage_codes(attempt: Attempt) -> list[str]:
    """What bears on a hit once it is made, such as a Slow weapon, which the defender needs to know of."""
    used = {step.label for step in damage_talents(attempt)}
    if attempt.melee and "Strike to Injure" in attempt.talents:
        used.add("Strike to Injure")
    used |= {row.name for row in rows("qualities").where("Use", "attack", "speed")} & set(attempt.qualities)
    mastery = [f"{attempt.mastery} mastery"] if attempt.mastery_giving("damage") else []
    return _codes(used - {"Unreliable"}, "talents", "qualities") + mastery


def defence_codes(defence: Defence) -> list[str]:
    used = {step.label for step in defence.target().steps}
    if defence.using in ("Off-hand weapon", "Parrying weapon"):
        used |= {row.name for row in rows("talents").where("Use", "parry")} & set(defence.talents)
    if defence.using == "Staff or polearm":
        used.add("Defensive")
    codes = [*_codes(used, "talents", "qualities"), *defence.conditions]
    if defence.kind == "Parry":
        codes.append(defence.using)
    if defence.untrained_step:
        codes.append(f"{defence.untrained_step.amount:+}")
    if defence.loss:
        codes.append(f"{defence.loss:+}")
    if "Polearm master" in used:
        codes.append(rows("situations")["Polearm master"]["Melee"])
    return codes


def _codes(names: set[str], *tables: str) -> list[str]:
    return [row["Code"] or row.name for table in tables for row in named(table, names)]
