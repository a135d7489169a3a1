"""What the three defence rolls share: a d20 against a number, and what follows it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from calculators.mobilesuit.common import FACES, die_step, key_number
from tableside.kit import Modifier, Odds, Result, Step, Total, percent, ruling, table


@dataclass(frozen=True)
class Attempt:
    """A d20 and its modifiers against a number to reach. A fumble always fails."""

    verb: str
    rule: str
    target: Step
    needed: int
    modifiers: list[Step | None]
    naturals: str
    """The ruling on what criticals and fumbles do."""

    @property
    def winning(self) -> list[int]:
        modifier, fumble = Total("", self.modifiers).value, key_number("Fumble roll")
        return [face for face in FACES if face != fumble and face + modifier >= self.needed]

    def result(self, roll: int | None, success: str, failure: str) -> Result:
        label = f"{self.verb.title()} {'modifier' if roll is None else 'roll'}"
        total, winning = Total(label, [die_step(roll, self.rule), *self.modifiers]), self.winning
        chance = Fraction(len(winning), len(FACES))
        modifier, critical, fumble = total.value - (roll or 0), key_number("Critical roll"), key_number("Fumble roll")
        # The ruling matters only for a natural roll whose total says the opposite.
        doubtful = {fumble} if fumble + modifier >= self.needed else set() if critical in winning else {critical}
        rulings = [self.naturals] if (doubtful if roll is None else roll in doubtful) else []
        steps: list[Step | Total] = [self.target, total]
        if roll is None:
            answer = f"Needs {winning[0]}+: {percent(chance)} to {self.verb}" if winning else f"No roll can {self.verb}"
            chart = Odds("Result", {failure: 1 - chance, success: chance}, [success])
            return Result({"chance": chance}, steps, answer, [chart], rulings=rulings)
        won = roll in winning
        values = {
            "chance": chance,
            "success": won,
            "total": total,
            "critical": roll >= critical,
            "fumble": roll == fumble,
        }
        detail = "a fumble" if roll == fumble else f"{total.value} against {self.needed}"
        return Result(values, steps, f"{success if won else failure}: {detail}", rulings=rulings)


def aftermath(result: Result, second: bool) -> Result:
    """Add the counterattack or the lost weapon that follows a parry or an intercept."""
    values = result.values
    if second and "success" not in values:
        same = ruling("mobilesuit/dual-parry").choice == "one roll"
        note = "Use the die rolled against the first attack." if same else "Roll a new die for the second attack."
        return replace(result, notes=[note])
    if values.get("fumble"):
        cost = table("mobilesuit/actions")["Recover after a parry fumble"]
        step = Step("Recovering the weapon takes", cost["Cost"].lower(), cost.link, "mobilesuit/dropped-weapon")
        return replace(result, steps=[*result.steps, step], answer=f"{result.answer}. Disarmed")
    if not values.get("success"):
        return result
    if not values["critical"]:
        return replace(result, answer=f"{result.answer}. May counterattack")
    row = table("mobilesuit/accuracy")["Counter after critical parry"]
    bonus = Modifier(row.number("Accuracy"))
    steps = [*result.steps, row.step("Accuracy")]
    answer = f"{result.answer}. May counterattack at {bonus}"
    return replace(result, values={**values, "counter_bonus": bonus}, steps=steps, answer=answer)
