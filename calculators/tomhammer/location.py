"""Where a hit lands, and where the attacker may move it."""

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import rows, ruling_id, shown
from tableside.kit import Step


def swapped(roll: int) -> int:
    """A d100 roll with its two digits changed over, so that 37 gives 73. 00 stands for 100."""
    tens, units = divmod(roll % 100, 10)
    return 10 * units + tens or 100


def _shift(attempt: Attempt) -> int:
    """How far the attacker may move the location roll, up or down."""
    sources = [attempt.mastery_giving("location")]
    if "Precise" in attempt.qualities or attempt.mastery_giving("damage"):
        sources.append(rows("qualities")["Precise"])
    if attempt.melee and "Strike to Injure" in attempt.talents:
        sources.append(rows("talents")["Strike to Injure"])
    return sum(row.number("Bonus") for row in sources if row)


class Locator:
    """Hit locations, in lower case, for one attack."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        kicks_a_fallen_foe = attempt.name == "Kick" and attempt.down
        self.rule = attempt.row["Location"] if attempt.unarmed_row and not kicks_a_fallen_foe else ""
        """What an unarmed attack does to the rolled location, such as `Always head`."""
        self.shift = _shift(attempt)
        self._bands = [""] * 100
        """The location for each result from 1 to 100."""
        locations = rows("locations")
        for row, spans in zip(locations, locations.spans, strict=True):
            for low, high in spans:
                results = slice((low or 1) - 1, high)
                self._bands[results] = [self._converted(row["Location"].lower())] * len(self._bands[results])
        if "" in self._bands:
            locations.roll(self._bands.index("") + 1)  # An edited table has a gap, which this look-up reports.

    def _converted(self, location: str) -> str:
        if self.attempt.strikes_to_stun or self.rule == "Always head":
            return "head"
        old, _, new = self.rule.lower().partition(" becomes ")
        return location.replace(old, new) if new else location

    def rolled(self, roll: int) -> str:
        return self._bands[swapped(roll) - 1]

    def reach(self, roll: int | None) -> list[str]:
        """Every location the attacker may take, the rolled one first. With no roll, all that are possible."""
        if roll is None:
            return list(dict.fromkeys(self._bands))
        at = swapped(roll) - 1
        if self.attempt.picks_location:
            return list(dict.fromkeys([self._bands[at], *self._bands]))
        moves = sorted(range(-self.shift, self.shift + 1), key=abs)
        return list(dict.fromkeys(self._bands[min(max(at + move, 0), 99)] for move in moves))

    def landing(self, roll: int, wanted: str | None) -> str:
        """The location that the attacker wants, if this roll can reach it, and otherwise the rolled one."""
        return wanted if wanted and wanted in self.reach(roll) else self.rolled(roll)

    def steps(self, roll: int) -> list[Step]:
        row = rows("locations").roll(swapped(roll))
        plain = row["Location"].lower()
        label = f"{shown(roll)} swaps to {shown(swapped(roll))}"
        steps = [Step(label, plain, row.link, "" if plain == "head" else ruling_id("locations"))]
        if self.attempt.strikes_to_stun:
            steps.append(Step("Strike to Stun", "head", "tomhammer/damage#strike-to-stun", ruling_id("strike-to-stun")))
        elif self.rolled(roll) != plain:
            steps.append(Step(f"{self.attempt.move}: {self.rule.lower()}", self.rolled(roll), self.attempt.row.link))
        if self.attempt.picks_location:
            steps.append(Step("Helpless foe", "attacker chooses", "tomhammer/attacking#unaware-and-helpless-targets"))
        elif self.shift:
            reach = ", ".join(self.reach(roll))
            steps.append(Step(f"Moved by {self.shift}", reach, "tomhammer/attacking#moving-a-hit", ruling_id("shift")))
        return steps
