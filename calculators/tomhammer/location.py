"""Where a hit lands, and where the attacker may move it."""

from functools import cached_property

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.common import rows, ruled, shown
from tableside.kit import Step


def swapped(roll: int) -> int:
    return int(shown(roll)[::-1]) or 100


class Locator:
    """Hit locations, in lower case, for one attack."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.rule = attempt.brawl["Location"] if attempt.brawl and not (attempt.move == "Kick" and attempt.down) else ""

    @cached_property
    def shift(self) -> int:
        attempt = self.attempt
        sources = []
        if "Precise" in attempt.qualities or attempt.mastered("damage"):
            sources.append(rows("qualities")["Precise"])
        if attempt.melee and "Strike to Injure" in attempt.talents:
            sources.append(rows("talents")["Strike to Injure"])
        if mastery := attempt.mastered("location"):
            sources.append(mastery)
        return sum(row.number("Bonus") for row in sources)

    @cached_property
    def _moves(self) -> list[int]:
        return sorted(range(-self.shift, self.shift + 1), key=abs)

    @cached_property
    def _bands(self) -> list[str]:
        locations = rows("locations")
        names = [self._converted(row["Location"].lower()) for row in locations]
        bands = {
            result: name
            for name, spans in zip(names, locations.spans, strict=True)
            for low, high in spans
            for result in range(low or 1, (high or 100) + 1)
        }
        # An edited table may have a gap, which the slower look-up reports.
        return [bands.get(result) or names[locations.roll(result).index] for result in range(1, 101)]

    def _converted(self, location: str) -> str:
        if self.attempt.to_stun or self.rule == "Always head":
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
        return list(dict.fromkeys(self._bands[min(max(at + move, 0), 99)] for move in self._moves))

    def landing(self, roll: int, wanted: str | None) -> str:
        return wanted if wanted and wanted in self.reach(roll) else self.rolled(roll)

    def steps(self, roll: int) -> list[Step]:
        row = rows("locations").roll(swapped(roll))
        plain = row["Location"].lower()
        label = f"{shown(roll)} swaps to {shown(swapped(roll))}"
        steps = [Step(label, plain, row.link, "" if plain == "head" else ruled("locations"))]
        if self.attempt.to_stun:
            steps.append(Step("Strike to Stun", "head", "tomhammer/damage#strike-to-stun", ruled("strike-to-stun")))
        elif self.attempt.brawl and self.rolled(roll) != plain:
            steps.append(Step(f"{self.attempt.move}: {self.rule.lower()}", self.rolled(roll), self.attempt.brawl.link))
        if self.attempt.picks_location:
            steps.append(Step("Helpless foe", "attacker chooses", "tomhammer/attacking#unaware-and-helpless-targets"))
        elif self.shift:
            reach = ", ".join(self.reach(roll))
            steps.append(Step(f"Moved by {self.shift}", reach, "tomhammer/attacking#moving-a-hit", ruled("shift")))
        return steps
