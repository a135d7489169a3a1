"""An attack roll against a defence roll: what melee and missile attacks share."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from calculators.fudge.checks import RELATIVE, Check, chart, is_critical, outcomes, share
from calculators.fudge.conditions import damage_of, wound_for, wound_step, wound_text
from calculators.fudge.levels import situation
from tableside.kit import Forbidden, From, Modifier, Range, Result, Step, Total, percent, ruling

TIE = "fudge/tied-attack"
OPEN = "Target made a Second Strike"
MISS = "Miss"
CHARTED_DEGREES = 6

Offence = Annotated[int | None, Range(-99, 99), From("attacker", "offence")]


def lowest_hit() -> int:
    return 0 if ruling(TIE).choice == "hits" else 1


def refuse_if_stunned(conditions: tuple[str, ...]) -> None:
    if "Stunned" in conditions:
        raise Forbidden("A Stunned fighter cannot attack.", "fudge/conditions#stunned")


def move_steps(moves: tuple[str, ...], secondary: bool) -> list[Step]:
    return [situation(name).step("Attack") for name in ("Secondary phase",) * secondary + moves]


def move_notes(moves: tuple[str, ...], conditions: tuple[str, ...] = ()) -> list[str]:
    exposed = (
        f"Until their next phase the attacker has no defence bonuses, and is attacked at {situation(OPEN)['Attack']}."
    )
    dazed = "A Dazed fighter cannot attack in their first phase after being dazed."
    return [exposed] * ("Second Strike" in moves) + [dazed] * ("Dazed" in conditions)


@dataclass(frozen=True)
class Exchange:
    attack: Check
    defence: Check
    bonuses: list[Step]
    """To damage."""
    offence: int | None
    """None when no wound is wanted."""
    armour: int
    notes: list[str]

    @cached_property
    def margins(self) -> dict[int, Fraction]:
        lead = self.attack.level - self.defence.level
        return outcomes(lambda mine, theirs: lead + mine - theirs, self.attack.roll, self.defence.roll)

    @cached_property
    def chance(self) -> Fraction:
        """Of a hit: 0 or 1 once both rolls are known."""
        lowest = lowest_hit()
        return share(self.margins, *(margin for margin in self.margins if margin >= lowest))

    def result(self) -> Result:
        attack, defence, margins, chance = self.attack, self.defence, self.margins, self.chance
        bonus = Total("Damage modifier", self.bonuses)
        values: dict[str, object] = {"attack": attack.word, "defence": defence.word, "damage_modifier": bonus.value}
        values |= dict.fromkeys(("hit", "degree", "wound", "chance"))
        steps: list[Step | Total | None] = [attack.total, defence.total]
        against, rulings = f"{attack.word} against {defence.word}", [TIE] * (0 in margins)
        if attack.roll is None or defence.roll is None:
            bars = self.bars()
            odds = chart(bars, *(name for name in bars if name != MISS))
            steps.append(bonus if bonus.steps else None)
            rulings += ["fudge/damage"] * (self.offence is not None)
            answer = f"{against}: {percent(chance)} to hit"
            return Result(values | {"chance": chance}, steps, answer, odds, self.notes, rulings)
        (margin,) = margins
        values |= {"hit": bool(chance), "degree": margin}
        steps.append(Step("Relative Degree", Modifier(margin), RELATIVE))
        critical = is_critical(attack.roll, margin) if chance else is_critical(-attack.roll, -margin)
        rulings += ["fudge/criticals"] * critical
        verdict = f"{'Critical ' * critical}{'hit' if chance else 'miss'}".capitalize()
        answer = f"{verdict} {f'by {abs(margin)}' if margin else 'on a tie'}: {against}"
        if chance and self.offence is not None:
            damage = damage_of(margin, self.offence, self.armour, self.bonuses)
            row = wound_for(damage.value)
            steps += [damage, wound_step(row)]
            values["wound"], answer = row.name, f"{answer}. {wound_text(row)}"
        elif chance and bonus.steps:
            steps.append(bonus)
            answer += f". Damage {bonus.value}"
        return Result(values | {"critical": critical}, steps, answer, (), self.notes, rulings)

    def bars(self) -> dict[str, Fraction]:
        """By wound when the damage factors are known, and otherwise by Relative Degree."""
        bars: dict[str, Fraction] = defaultdict(Fraction)
        lowest = lowest_hit()
        for margin, chance in sorted(self.margins.items()):
            if margin < lowest:
                name = MISS
            elif self.offence is None:
                name = f"Hit by {margin}" if margin < CHARTED_DEGREES else f"Hit by {CHARTED_DEGREES}+"
            else:
                name = wound_for(damage_of(margin, self.offence, self.armour, self.bonuses).value).name
            bars[name] += chance
        return dict(bars)
