"""One attack roll: what each face of the die does, its working, and what it does to an arena streak."""

from fractions import Fraction

from calculators.mobilesuit.common import FACES, die_step, key_number
from tableside.kit import Step, Total, ruling

RULE = "mobilesuit/attacking#attack-roll"
CONFIRMING = "mobilesuit/arena#confirming-a-critical"
STREAK = "mobilesuit/arena#critical-streak"

MISS = "Miss"
PENDING = "Hit, critical to confirm"
# The rest are rows of the table of hits.
HIT = "Hit"
CRITICAL = "Critical"
UNCONFIRMED = "Unconfirmed critical"
FUMBLED = "Fumbled confirmation"
NULLIFIED = "Nullified critical"
OUTCOMES = {
    CRITICAL: ("Critical hit", ""),
    UNCONFIRMED: ("Hit, critical not confirmed", "mobilesuit/unconfirmed"),
    FUMBLED: ("Hit, critical not confirmed", "mobilesuit/unconfirmed"),
    NULLIFIED: ("Hit, critical nullified", "mobilesuit/streak"),
}
"""What an answer calls a roll in the critical range, and the ruling on what follows."""


def at_limit(streak: int) -> bool:
    return streak >= key_number("Critical streak limit")


def streak_after(streak: int, outcome: str) -> int:
    """Below the limit only a confirmed critical keeps a streak going. At the limit only a miss ends it."""
    if outcome == MISS:
        return 0
    if at_limit(streak):
        return streak
    return streak + 1 if outcome == CRITICAL else 0


def span_of(faces: set[int]) -> str:
    if not faces:
        return "none"
    return str(max(faces)) if len(faces) == 1 else f"{min(faces)}-{max(faces)}"


class AttackRoll:
    def __init__(self, label: str, modifiers: list[Step | None], evasion: int, widening: Total, arena: bool) -> None:
        """`widening` adds faces to the critical range."""
        self.label, self.modifiers, self.evasion, self.widening, self.arena = label, modifiers, evasion, widening, arena
        self.modifier, natural = Total("", modifiers).value, key_number("Critical roll")
        self.reaching_faces = {face for face in FACES if face + self.modifier >= evasion}
        self.critical_faces = {face for face in FACES if face >= natural - widening.value}
        self.short_critical_faces = {face for face in self.critical_faces - self.reaching_faces if face < natural}
        """The faces that a wider range makes critical although their total falls short of the Evasion Rating."""
        if self.short_critical_faces and ruling("mobilesuit/wide-critical").choice != "hits":
            self.critical_faces -= self.short_critical_faces
        self.hitting_faces = self.reaching_faces | self.critical_faces
        self.hit_chance = Fraction(len(self.hitting_faces), len(FACES))
        self.confirm_chance = Fraction(len(self.reaching_faces - {key_number("Fumble roll")}), len(FACES))

    def critical_chance(self, streak: int) -> Fraction:
        rolled = Fraction(len(self.critical_faces), len(FACES))
        if not self.arena:
            return rolled
        return Fraction(0) if at_limit(streak) else rolled * self.confirm_chance

    def outcome(self, roll: int, confirm: int | None, streak: int) -> str:
        if roll not in self.critical_faces:
            return HIT if roll in self.reaching_faces else MISS
        if not self.arena:
            return CRITICAL
        if at_limit(streak):
            return NULLIFIED
        if confirm is None:
            return PENDING
        if confirm == key_number("Fumble roll"):
            return FUMBLED
        return CRITICAL if confirm in self.reaching_faces else UNCONFIRMED

    def total(self, roll: int | None) -> Total:
        return Total(f"{self.label} {'modifier' if roll is None else 'total'}", [die_step(roll, RULE), *self.modifiers])

    def critical_range(self, roll: int | None) -> list[Step | Total]:
        decided = self.short_critical_faces if roll is None else roll in self.short_critical_faces
        rule, decided_by = "mobilesuit/attacking#criticals", "mobilesuit/wide-critical" if decided else ""
        faces = Step("Critical on a natural", span_of(self.critical_faces), rule, decided_by)
        return [self.widening, faces] if self.widening.value else [faces]
