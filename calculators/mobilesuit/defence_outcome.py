"""Decides a parry, an intercept or a redirection. Each is a d20 and its modifiers against a number to reach."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from calculators.mobilesuit.common import FACES, die_step, key_number, other_step
from calculators.mobilesuit.defences import INTERCEPT, PARRY, REDIRECT
from calculators.mobilesuit.weapons import Incoming
from tableside.kit import Modifier, Step, Total, table


class DefencePenalties(NamedTuple):
    """What may hinder any defence."""

    ambushed: str | None
    """The row of the defence modifiers that an ambush brings."""
    other: int
    second: bool = False
    """Against the second attack of a dual wield."""

    @property
    def steps(self) -> list[Step | None]:
        rows = table("mobilesuit/defence")
        steps: list[Step | None] = []
        if self.ambushed:
            steps.append(rows[self.ambushed].step("Modifier", ruling="mobilesuit/ambush-defence"))
        if self.second:
            steps.append(rows["Second dual wield attack"].step("Modifier", ruling="mobilesuit/dual-parry"))
        return [*steps, other_step(self.other)]


@dataclass(frozen=True, kw_only=True)
class DefenceRoll:
    verb: str
    """`parry`, `intercept` or `redirect`."""
    rule: str
    needed: int
    modifiers: list[Step | None]
    roll: int | None

    @property
    def modifier(self) -> int:
        return Total("", self.modifiers).value

    @property
    def total(self) -> Total:
        label = f"{self.verb.title()} {'modifier' if self.roll is None else 'total'}"
        return Total(label, [die_step(self.roll, self.rule), *self.modifiers])

    @property
    def winning_faces(self) -> list[int]:
        """The faces that succeed. A fumble always fails."""
        modifier, fumble = self.modifier, key_number("Fumble roll")
        return [face for face in FACES if face != fumble and face + modifier >= self.needed]

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.winning_faces), len(FACES))

    @property
    def succeeded(self) -> bool:
        return self.roll in self.winning_faces

    @property
    def critical(self) -> bool:
        return self.roll is not None and self.roll >= key_number("Critical roll")

    @property
    def fumbled(self) -> bool:
        return self.roll == key_number("Fumble roll")

    @property
    def rulings(self) -> list[str]:
        """Natural rolls need a ruling only for a fumble that reaches the number, or a critical that does not."""
        critical, fumble = key_number("Critical roll"), key_number("Fumble roll")
        if fumble + self.modifier >= self.needed:
            face_in_doubt = fumble
        elif critical not in self.winning_faces:
            face_in_doubt = critical
        else:
            return []
        if self.roll not in (None, face_in_doubt):
            return []
        return ["mobilesuit/redirection" if self.verb == "redirect" else "mobilesuit/natural-parry"]

    def chance_within(self, tries: int) -> Fraction:
        """The chance of a success in this many rolls. A fumble loses the weapon, so it is never rolled again."""
        plain_failure = 1 - self.chance - Fraction(1, len(FACES))
        return sum((self.chance * plain_failure**failures for failures in range(tries)), Fraction(0))


def try_parry(
    roll: int | None,
    attack: int,
    penalties: DefencePenalties,
    *,
    accuracy: int,
    defense: int,
    own_type: str | None,
    enemy_type: str | None,
    close: bool,
) -> DefenceRoll:
    modifiers = [
        Step("Melee accuracy", Modifier(accuracy), PARRY),
        Step("Defense", Modifier(defense), PARRY),
        _type_step(own_type, "Own parry", "Own"),
        _type_step(enemy_type, "Enemy parry", "Attacker's"),
        table("mobilesuit/ranges")["Close Range"].step("Parry") if close else None,
        *penalties.steps,
    ]
    return DefenceRoll(verb="parry", rule=PARRY, needed=attack, modifiers=modifiers, roll=roll)


def try_intercept(
    roll: int | None, attack: int, penalties: DefencePenalties, *, accuracy: int, defense: int, incoming: Incoming
) -> DefenceRoll:
    modifiers = [
        Step("Ranged accuracy", Modifier(accuracy), INTERCEPT),
        Step("Defense", Modifier(defense), INTERCEPT),
        table("mobilesuit/defence")["Cannon shot"].step("Modifier") if incoming == "Explosive cannon" else None,
        *penalties.steps,
    ]
    return DefenceRoll(verb="intercept", rule=INTERCEPT, needed=attack, modifiers=modifiers, roll=roll)


def try_redirect(
    roll: int | None,
    penalties: DefencePenalties,
    *,
    defense: int,
    redirection: int,
    shield: int,
    enemy_type: str | None,
) -> DefenceRoll:
    modifiers = [
        Step("Defense", Modifier(defense), REDIRECT),
        Step("Redirection", Modifier(redirection), REDIRECT),
        Step("Shield", Modifier(shield), "mobilesuit/redirecting#shields"),
        _type_step(enemy_type, "Enemy redirection", "Attacker's"),
        *penalties.steps,
    ]
    return DefenceRoll(
        verb="redirect", rule=REDIRECT, needed=key_number("Redirection target"), modifiers=modifiers, roll=roll
    )


def _type_step(melee_type: str | None, column: str, whose: str) -> Step | None:
    if melee_type is None:
        return None
    return table("mobilesuit/melee-types")[melee_type].step(column, f"{whose} {melee_type.lower()}")
