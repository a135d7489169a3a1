"""Decides whether a typed attack roll hits."""

from dataclasses import dataclass

from calculators.actionpoints.cells import special
from calculators.actionpoints.effects import effect_steps
from calculators.actionpoints.fields import Defender, Method, Rolls
from calculators.actionpoints.tally import Tally
from tableside.kit import Step, Total, ruling

TOTALS = "actionpoints/attacking#three-totals"


@dataclass(frozen=True, kw_only=True)
class AttackRoll:
    """A typed roll against a typed base difficulty or, in a contest, against the defender's roll."""

    difficulty: Total
    modifier: Total
    rolled: int | None
    base: int | None
    contested: bool
    defender_effects: tuple[str, ...]

    @property
    def needed(self) -> Total | None:
        if self.base is None:
            return None
        if self.contested:
            rolled = Step("Defender's roll", self.base, special("Grapple").link, "actionpoints/grapple")
            start = [rolled, *effect_steps(self.defender_effects, "roll")]
        else:
            start = [Step("Base difficulty", self.base, TOTALS)]
        return Total("Difficulty", [*start, *self.difficulty.steps])

    @property
    def total(self) -> Total | None:
        if self.rolled is None:
            return None
        return Total("Attack result", [Step("Rolled", self.rolled, TOTALS), *self.modifier.steps])

    @property
    def tie_ruling(self) -> str:
        """The ruling that settles this roll, if it is a tie."""
        if self.needed is None or self.total is None or self.total.value != self.needed.value:
            return ""
        return "actionpoints/tied-contest" if self.contested else "actionpoints/tied-attack"

    @property
    def hit(self) -> bool | None:
        if self.needed is None or self.total is None:
            return None
        if self.tie_ruling:
            return not self.contested and ruling(self.tie_ruling).choice == "hits"
        return self.total.value > self.needed.value


def roll_attack(rolls: Rolls, method: Method, defender: Defender, tally: Tally) -> AttackRoll:
    contested = "Grapple" in method.special
    return AttackRoll(
        difficulty=Total("Difficulty modifier", tally.difficulty),
        modifier=Total("Roll modifier", tally.roll),
        rolled=rolls.rolled,
        base=rolls.opposing if contested else rolls.base,
        contested=contested,
        defender_effects=defender.target_effects,
    )
