"""Decides a parry, an intercept or a redirection. Each is a d20 and its modifiers against a number to reach."""

from fractions import Fraction

from calculators.mobilesuit.common import FACES, die_step, key_number, other_step
from calculators.mobilesuit.defences import INTERCEPT, PARRY, REDIRECT
from calculators.mobilesuit.weapons import TYPES, Grip, Incoming, grip_step
from tableside.kit import Modifier, Next, Odds, Play, Step, Total, percent, ruling, table

Steps = list[Step | None]
Types = tuple[str | None, str | None]
"""The melee weapon types of a parrying weapon and of the attacker's."""


class DefenceRoll:
    def __init__(self, verb: str, rule: str, roll: int | None, needed: int, modifiers: Steps) -> None:
        """`verb` is `parry`, `intercept` or `redirect`."""
        self.verb, self.rule, self.roll, self.needed = verb, rule, roll, needed
        self.past = "parried" if verb == "parry" else f"{verb}ed"
        self.total = Total(
            f"{verb.title()} {'modifier' if roll is None else 'total'}", [die_step(roll, rule), *modifiers]
        )
        modifier, critical, fumble = Total("", modifiers).value, key_number("Critical roll"), key_number("Fumble roll")
        self.winning_faces = [face for face in FACES if face != fumble and face + modifier >= needed]
        self.chance = Fraction(len(self.winning_faces), len(FACES))
        self.succeeded = roll in self.winning_faces
        self.critical = roll is not None and roll >= critical
        self.fumbled = roll == fumble

        # Natural rolls need a ruling only for a fumble that reaches the number, or a critical that does not.
        is_fumble_enough = roll in (None, fumble) and fumble + modifier >= needed
        is_critical_short = roll in (None, critical) and critical not in self.winning_faces
        on_naturals = "mobilesuit/redirection" if verb == "redirect" else "mobilesuit/natural-parry"
        self.rulings = [on_naturals] if is_fumble_enough or is_critical_short else []

    @property
    def aftermath(self) -> str:
        """What follows a parry or an intercept: a counterattack, a lost weapon, or nothing."""
        if not self.succeeded:
            return "Disarmed" if self.fumbled else ""
        return f"May counterattack at {counter_step().amount}" if self.critical else "May counterattack"

    def answer(self, play: Play, target: Step) -> None:
        """As a form of its own gives it: the outcome, or else the odds. `target` is the number to reach."""
        success, failure = self.past.capitalize(), f"Not {self.past}"
        play.show(target, self.total)
        play.rulings += self.rulings
        play.values["chance"] = chance = self.chance
        if self.roll is None:
            play.odds.append(Odds("Result", {failure: 1 - chance, success: chance}, [success]))
            needs = f"Needs {self.winning_faces[0]}+: {percent(chance)} to" if chance else "No roll can"
            return play.say(f"{needs} {self.verb}")
        play.values.update(success=self.succeeded, total=self.total, critical=self.critical, fumble=self.fumbled)
        play.said += play.values
        detail = "a fumble" if self.fumbled else f"{self.total.value} against {self.needed}"
        return play.say(f"{success if self.succeeded else failure}: {detail}")

    def answer_stop(self, play: Play, second: bool, after_failure: Next) -> None:
        """`answer`, with what follows a parry or an intercept. `second` is for a dual wield's second attack."""
        self.answer(play, Step("Attack's total", self.needed, self.rule))
        play.say(self.aftermath)
        if self.roll is None and second and ruling("mobilesuit/dual-parry").choice == "one roll":
            play.notes.append("Use the die rolled against the first attack.")
        elif self.roll is None and second:
            play.notes.append("Roll a new die for the second attack.")
        elif self.roll is not None and not self.succeeded:
            play.next.append(after_failure)
        if self.fumbled:
            cost = table("mobilesuit/actions")["Recover after a parry fumble"]
            play.show(Step("Recovering the weapon takes", cost["Cost"].lower(), cost.link, "mobilesuit/dropped-weapon"))
        elif self.succeeded and self.critical:
            play.values["counter_bonus"] = counter_step().amount
            play.said.append("counter_bonus")
            play.show(counter_step())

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
    roll: int | None, attack: int, accuracy: int, defense: int, grip: Grip, types: Types, close: bool, more: Steps
) -> DefenceRoll:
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
