"""Writing the modifiers of a roll as the codes of its label."""

from collections.abc import Iterable

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import damage_talents
from calculators.tomhammer.common import rows
from calculators.tomhammer.defence import Defence
from calculators.tomhammer.fields import Training
from calculators.tomhammer.to_hit import attack_target

TRAINING: dict[Training, str] = {"trained specialist": "Specialist", "untrained specialist": "Untrained"}


def label_text(head: str, base: int, codes: Iterable[str], hated: str) -> str:
    """A whole label, such as `#3 (63) Ch, Hat(Orcs)`. `hated` is whom the code for Hatred names."""
    hatred = rows("talents")["Hatred"]["Code"]
    written = [f"{code}({hated})" if code == hatred and hated else code for code in codes]
    return f"{head.strip(' ,')} ({base}) {', '.join(written)}".strip()


def attack_codes(attempt: Attempt) -> list[str]:
    """Talents, then everything else that bears on the roll to hit."""
    used = {step.label for step in attack_target(attempt).steps} | set(attempt.situation)
    if attempt.strikes_to_stun:
        used.add("Strike to Stun")
    if "Unreliable" in attempt.qualities:
        used.add("Unreliable")
    if attempt.action == "Dirty Trick" and "Street Fighting" in attempt.talents:
        used.add("Street Fighting")
    codes = [*_codes("talents", used), *_codes("qualities", used), *_codes("situations", used)]
    if attempt.action in ("Charge", "All Out Attack", "Feint"):
        codes.append(f"+{attempt.action}")
    if (
        attempt.mastery_giving("hit")
        or attempt.mastery_giving("location")
        or (attempt.action == "Dirty Trick" and not attempt.unarmed_row)
    ):
        codes.append(f"{attempt.mastery} mastery")
    codes += _weapon_codes(attempt)
    uncoded = [step.amount for step in attack_target(attempt).steps if step.label in ("Off hand", "Fumbles")]
    return codes + [f"{amount:+}" for amount in (*uncoded, attempt.modifier) if amount]


def _weapon_codes(attempt: Attempt) -> list[str]:
    codes = []
    if attempt.weapon not in ("Melee", "Unarmed"):
        codes.append(attempt.weapon)
    if attempt.training in TRAINING:
        codes.append(TRAINING[attempt.training])
    if attempt.unarmed_row and attempt.armoured:
        codes.append("Armoured")
    if attempt.name == "Kick" and attempt.down:
        codes.append("Foe down")
    return codes


def damage_codes(attempt: Attempt) -> list[str]:
    """What bears on a hit once it is made, such as a Slow weapon, which the defender needs to know of."""
    used = {step.label for step in damage_talents(attempt)}
    if attempt.melee and "Strike to Injure" in attempt.talents:
        used.add("Strike to Injure")
    used |= {row.name for row in rows("qualities").where("Use", "attack", "speed")} & set(attempt.qualities)
    mastery = [f"{attempt.mastery} mastery"] if attempt.mastery_giving("damage") else []
    return [*_codes("talents", used), *_codes("qualities", used - {"Unreliable"}), *mastery]


def defence_codes(defence: Defence) -> list[str]:
    used = {step.label for step in defence.target().steps}
    if defence.using in ("Off-hand weapon", "Parrying weapon"):
        used |= {row.name for row in rows("talents").where("Use", "parry")} & set(defence.talents)
    if defence.using == "Staff or polearm":
        used.add("Defensive")
    codes = [*_codes("talents", used), *_codes("qualities", used), *defence.conditions]
    if defence.using:
        codes.append(defence.using)
    if defence.untrained_step:
        codes.append(f"{defence.untrained_step.amount:+}")
    if defence.loss:
        codes.append(f"{defence.loss:+}")
    if "Polearm master" in used:
        codes.append(rows("situations")["Polearm master"]["Melee"])
    return codes


def _codes(table: str, names: set[str]) -> list[str]:
    return [row["Code"] or row.name for row in rows(table) if row.name in names]
