"""What an attack method does to its target after a hit, for the melee attack and for each method's own form."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from calculators.fudge.checks import Check, StatCheck, other_step, outcomes, settled
from calculators.fudge.levels import FAIR, LADDER, key_number, number_in
from tableside.kit import Effect, Modifier, Step, Total, table

STRIKE, BASH, THRUST, THROW, TRIP = "Strike", "Bash", "Thrust", "Throw", "Trip"
GRAPPLE, ENTANGLE = "Grapple", "Entangle"
DAMAGING = (STRIKE, BASH, THRUST)
ROUNDING = "fudge/effect-rolls"


@dataclass(frozen=True)
class Fate:
    """What befalls the target, apart from a wound."""

    driven_back: int = 0
    thrown: int | None = None
    """How many metres, if they are thrown at all."""
    loses_action: bool = False
    falls: bool = False
    stunned: bool = False
    knocked_out: bool = False
    gripped: bool = False
    entangled: bool = False
    restrictions: int = 0
    distractions: int = 0

    @property
    def effects(self) -> list[Effect]:
        marks = {
            "lose_action": self.loses_action,
            "fall": self.falls,
            "stun": self.stunned,
            "knock_out": self.knocked_out,
            "grip": self.gripped,
            "entangle": self.entangled,
        }
        effects = [Effect("defender", name) for name, applies in marks.items() if applies]
        if self.restrictions:
            effects.append(Effect("defender", "hamper", penalty=self.restrictions))
        if self.distractions:
            effects.append(Effect("defender", "new_distractions", count=self.distractions))
        return effects


@dataclass(frozen=True)
class Aftermath:
    """A first roll decides whether the method has its effect. If it does, the target's check may make it worse."""

    method: str
    first: Check | None
    """None when the effect needs no roll."""
    has_effect: Callable[[int], bool]
    """Whether the effect happens, given the first roll."""
    without_effect: Fate
    """The target's fate without the effect."""
    if_check_passes: Fate
    """Their fate with the effect, if they pass their check."""
    check: StatCheck | None = None
    if_check_fails: Callable[[int], Fate] | None = None
    """Their fate if they fail the check, given its roll."""
    first_steps: tuple[Step | Total, ...] = ()

    @cached_property
    def chances(self) -> dict[Fate, Fraction]:
        return outcomes(self._fate, self._first_roll, self.check.roll if self.check else 0)

    @cached_property
    def chance(self) -> Fraction:
        """The chance of the effect, which is 0 or 1 once the first roll is known."""
        return outcomes(self.has_effect, self._first_roll).get(True, Fraction(0))

    @property
    def fate(self) -> Fate | None:
        """The target's fate, once no blank roll can change it."""
        return settled(self.chances)

    @property
    def steps(self) -> list[Step | Total]:
        return [*self.first_steps, *(self.check.steps if self.check and self.chance else [])]

    def asks(self, first_field: str, check_field: str = "") -> list[str]:
        """Which of a form's fields for the two rolls apply so far."""
        asks = [first_field] if self.first else []
        if self.check and self.chance == 1:
            asks.append(check_field)
        return asks

    @property
    def _first_roll(self) -> int | None:
        return self.first.roll if self.first else 0

    def _fate(self, first_roll: int, check_roll: int) -> Fate:
        if not self.has_effect(first_roll):
            return self.without_effect
        if self.check and self.if_check_fails and not self.check.passes(check_roll):
            return self.if_check_fails(check_roll)
        return self.if_check_passes


@dataclass(frozen=True)
class Resistance:
    """A stat that the target checks, what the dice showed, and the difficulty if the GM has set one."""

    level: int = FAIR
    roll: int | None = None
    difficulty: int | None = None

    def check(self, stat: str, rule: str) -> StatCheck:
        return StatCheck(stat, self.level, self.roll, rule=rule, difficulty=self.difficulty)


@dataclass(frozen=True, kw_only=True)
class BashModifiers:
    """What adds to the roll for a Bash effect. `wound` and `footing` name rows of the Bash table."""

    damage: int
    wound: str | None
    footing: str | None
    charging: bool
    attacker_kg: float | None
    target_kg: float | None
    aggravated: int
    technique: str | None
    """A specialization that adds the Relative Degree."""
    degree: int
    other: int = 0

    def steps(self) -> list[Step]:
        rows = table("fudge/bash")
        steps = [_for_each("Bashing damage", self.damage)]
        if self.aggravated:
            steps.append(_for_each("Aggravated damage", self.aggravated))
        if self.footing:
            steps.append(rows[self.footing].step("Modifier"))
        if self.charging:
            steps.append(rows["Target charging the attacker"].step("Modifier"))
        if self.wound:
            steps.append(rows[self.wound].step("Modifier"))
        if self.attacker_kg is not None and self.target_kg is not None:
            gap = round(self.attacker_kg - self.target_kg, 6)
            weight = _for_each("Attacker is heavier" if gap > 0 else "Target is heavier", abs(gap))
            steps.append(replace(weight, label=f"{weight.label} kg"))
        if self.technique:
            rule = table("fudge/specializations")[self.technique].link
            steps.append(Step(f"{self.technique}: Relative Degree", Modifier(self.degree), rule))
        return [*steps, other_step(self.other)]


def bash_aftermath(modifiers: BashModifiers, roll: int | None, strength: Resistance) -> Aftermath:
    pushed = _driven_back(BASH)
    floored = replace(pushed, falls=True, stunned=True)
    check = strength.check("Strength", "fudge/methods#bash")
    return _special_effect(
        BASH,
        modifiers.steps(),
        roll,
        without_effect=Fate(),
        if_check_passes=pushed,
        check=check,
        if_check_fails=lambda _: floored,
    )


def thrust_aftermath(degree: int, piercing: bool, roll: int | None, will: Resistance) -> Aftermath:
    rule = "fudge/methods#thrust"
    steps = [_half(degree, rule)]
    if piercing:
        technique = table("fudge/specializations")["Piercing thrust"]
        steps.append(Step(technique.name, Modifier(key_number("Piercing thrust")), technique.link))
    pushed = _driven_back(THRUST)
    stunned = replace(pushed, stunned=True)
    check = will.check("Will", rule)
    return _special_effect(
        THRUST,
        steps,
        roll,
        without_effect=Fate(),
        if_check_passes=pushed,
        check=check,
        if_check_fails=lambda _: stunned,
    )


def throw_aftermath(degree: int, roll: int | None, health: Resistance) -> Aftermath:
    rule = "fudge/methods#throw"
    thrown = Fate(thrown=degree * number_in(table("fudge/effects")[THROW]["Driven back (m)"]), falls=True)
    check = health.check("Health", rule)
    return _special_effect(
        THROW,
        [_half(degree, rule)],
        roll,
        without_effect=Fate(loses_action=True),
        if_check_passes=thrown,
        check=check,
        if_check_fails=_hard_landing(thrown, check),
    )


def trip_aftermath(degree: int, speed: Resistance, health: Resistance) -> Aftermath:
    rule = "fudge/methods#trip"
    footing, landing = speed.check("Speed", rule), health.check("Health", rule)
    tripped = Fate(falls=True, distractions=degree)
    return Aftermath(
        method=TRIP,
        first=footing,
        has_effect=lambda roll: not footing.passes(roll),
        without_effect=Fate(distractions=degree),
        if_check_passes=tripped,
        check=landing,
        if_check_fails=_hard_landing(tripped, landing),
        first_steps=tuple(footing.steps),
    )


def entangle_aftermath(degree: int, critical: bool, agility: Resistance) -> Aftermath:
    rule = "fudge/grappling#entangle"
    check = agility.check("Agility", rule)
    return Aftermath(
        method=ENTANGLE,
        first=None if critical else check,
        has_effect=lambda roll: critical or not check.passes(roll),
        without_effect=Fate(restrictions=degree),
        if_check_passes=Fate(entangled=True),
        first_steps=(Step("Critical hit", "no check", rule),) if critical else tuple(check.steps),
    )


def grapple_aftermath() -> Aftermath:
    return Aftermath(
        GRAPPLE, first=None, has_effect=lambda _: True, without_effect=Fate(), if_check_passes=Fate(gripped=True)
    )


def _special_effect(
    method: str,
    steps: list[Step],
    roll: int | None,
    *,
    without_effect: Fate,
    if_check_passes: Fate,
    check: StatCheck,
    if_check_fails: Callable[[int], Fate],
) -> Aftermath:
    """A method whose effect needs a roll of its own, by the table of special effects."""
    row, effect = table("fudge/effects")[method], Check("Effect roll", steps, roll)
    needed = LADDER.value(row["Needs"])
    return Aftermath(
        method=method,
        first=effect,
        has_effect=lambda roll: effect.level + roll >= needed,
        without_effect=without_effect,
        if_check_passes=if_check_passes,
        check=check,
        if_check_fails=if_check_fails,
        first_steps=(effect.total, LADDER.step("Needs", needed, row.link)),
    )


def _driven_back(method: str) -> Fate:
    return Fate(driven_back=table("fudge/effects")[method].number("Driven back (m)"), loses_action=True)


def _hard_landing(fall: Fate, health: StatCheck) -> Callable[[int], Fate]:
    """A failed Health check after a fall stuns, and a critical failure knocks out."""
    return lambda roll: (
        replace(fall, knocked_out=True) if health.fails_critically(roll) else replace(fall, stunned=True)
    )


def _half(degree: int, rule: str) -> Step:
    half = Modifier(degree // 2)
    return Step(f"Half of Relative Degree {degree}", half, rule, ROUNDING if degree % 2 else "", shown=str(half))


def _for_each(name: str, amount: float) -> Step:
    """A row of the Bash table that reads like `+1 per 50 kg`, for this amount."""
    row = table("fudge/bash")[name]
    each, _, size = row["Modifier"].partition(" per ")
    times, left = divmod(amount, number_in(size) or 1)
    return Step(f"{name}: {amount:g}", Modifier(int(times) * number_in(each)), row.link, ROUNDING if left else "")
