"""Decides a parry, an intercept or a redirection. Each is a d20 and its modifiers against a number to reach."""

from dataclasses import dataclass
from fractions import Fraction

from calculators.mobilesuit.common import FACES, die_step, key_number, other_step
from calculators.mobilesuit.defences import INTERCEPT, PARRY, REDIRECT
from calculators.mobilesuit.weapons import TYPES, Grip, Incoming, grip_step
from tableside.kit import Modifier, Step, Total, table

Steps = list[Step | None]


@dataclass(frozen=True)
class DefenceRoll:
    verb: str
    """`parry`, `intercept` or `redirect`."""
    rule: str
    roll: int | None
    needed: int
    modifiers: Steps

    @property
    def past(self) -> str:
        return "parried" if self.verb == "parry" else f"{self.verb}ed"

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
    def aftermath(self) -> str:
        """What follows a parry or an intercept: a counterattack, a lost weapon, or nothing."""
        if not self.succeeded:
            return "Disarmed" if self.fumbled else ""
        return f"May counterattack at {counter_step().amount}" if self.critical else "May counterattack"

    @property
    def rulings(self) -> list[str]:
        """Natural rolls need a ruling only for a fumble that reaches the number, or a critical that does not."""
        critical, fumble = key_number("Critical roll"), key_number("Fumble roll")
        is_fumble_enough = self.roll in (None, fumble) and fumble + self.modifier >= self.needed
        is_critical_short = self.roll in (None, critical) and critical not in self.winning_faces
        if is_fumble_enough or is_critical_short:
            return ["mobilesuit/redirection" if self.verb == "redirect" else "mobilesuit/natural-parry"]
        return []

    def chance_within(self, tries: int) -> Fraction:
        """The chance of a success in this many rolls. A fumble loses the weapon, so it is never rolled again."""
        plain_failure = 1 - self.chance - Fraction(1, len(FACES))
        return sum((self.chance * plain_failure**failures for failures in range(tries)), Fraction(0))


def counter_step() -> Step:
    return table("mobilesuit/accuracy")["Counter after critical parry"].step("Accuracy")


def penalties(ambushed: str | None, other: int, second: bool = False) -> Steps:
    """What may hinder any defence. `ambushed` is a row of the defence modifiers."""
    rows = table("mobilesuit/defence")
    return [
        rows[ambushed].step("Modifier", ruling="mobilesuit/ambush-defence") if ambushed else None,
        rows["Second dual wield attack"].step("Modifier", ruling="mobilesuit/dual-parry") if second else None,
        other_step(other),
    ]


def parry_roll(
    roll: int | None,
    attack: int,
    accuracy: int,
    defense: int,
    grip: Grip,
    types: tuple[str | None, str | None],
    close: bool,
    more: Steps,
) -> DefenceRoll:
    """`types` are the melee weapon types of the parrying weapon and of the attacker's."""
    modifiers = [
        Step("Melee accuracy", Modifier(accuracy), PARRY),
        grip_step(grip, "Melee", "mobilesuit/parry-grip"),
        Step("Defense", Modifier(defense), PARRY),
        _type_step(types[0], "Own parry", "Own"),
        _type_step(types[1], "Enemy parry", "Attacker's"),
        table("mobilesuit/ranges")["Close Range"].step("Parry") if close else None,
    ]
    return DefenceRoll("parry", PARRY, roll, attack, modifiers + more)


def intercept_roll(
    roll: int | None, attack: int, accuracy: int, defense: int, grip: Grip, incoming: Incoming, more: Steps
) -> DefenceRoll:
    modifiers = [
        Step("Ranged accuracy", Modifier(accuracy), INTERCEPT),
        grip_step(grip, "Ranged", "mobilesuit/parry-grip"),
        Step("Defense", Modifier(defense), INTERCEPT),
        table("mobilesuit/defence")["Cannon shot"].step("Modifier") if incoming == "Explosive cannon" else None,
    ]
    return DefenceRoll("intercept", INTERCEPT, roll, attack, modifiers + more)


def redirect_roll(
    roll: int | None, defense: int, redirection: int, shield: int, enemy_type: str | None, more: Steps
) -> DefenceRoll:
    modifiers = [
        Step("Defense", Modifier(defense), REDIRECT),
        Step("Redirection", Modifier(redirection), REDIRECT),
        Step("Shield", Modifier(shield), "mobilesuit/redirecting#shields"),
        _type_step(enemy_type, "Enemy redirection", "Attacker's"),
    ]
    return DefenceRoll("redirect", REDIRECT, roll, key_number("Redirection target"), modifiers + more)


def _type_step(melee_type: str | None, column: str, whose: str) -> Step | None:
    return table(TYPES)[melee_type].step(column, f"{whose} {melee_type.lower()}") if melee_type else None
