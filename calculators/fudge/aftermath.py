"""What an attack method does to its target after a hit, for the melee attack and for each method's own form."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from calculators.fudge.checks import Stat, Trial, chart, outcomes, share
from calculators.fudge.levels import LADDER, counted, key_number, number_in
from calculators.fudge.names import AT_ATTACKER, BASH, THROW, THRUST
from tableside.kit import Modifier, Play, Step, percent, table

ROUNDING = "fudge/effect-rolls"


class Fate(NamedTuple):
    """What befalls the target, apart from a wound."""

    text: str
    marks: tuple[str, ...] = ()
    """The texts of the marks that a fight gives them."""
    moved: bool = False
    """They end up out of the melee."""

    def worse(self, text: str, *more: str) -> "Fate":
        return Fate(f"{self.text}, {text}", (*self.marks, *more), self.moved)


class Fates(NamedTuple):
    """A first roll spares the target or not. If not, a failed check makes it worse, and a critical failure worst."""

    spared: Fate
    affected: Fate
    worse: Fate | None = None
    worst: Fate | None = None


def after_bash(play: Play, steps: list[Step | None], field: str, roll: int | None, strength: Stat) -> None:
    pushed = _driven_back(BASH)
    fates = Fates(Fate("No effect"), pushed, pushed.worse("falls and is Stunned", "Prone", "Stunned"))
    _special_effect(play, BASH, steps, field, roll, strength, fates)


def after_thrust(play: Play, degree: int, piercing: bool, field: str, roll: int | None, will: Stat) -> None:
    steps: list[Step | None] = [_half(degree, THRUST)]
    if piercing:
        technique = table("fudge/specializations")["Piercing thrust"]
        steps.append(Step(technique.name, Modifier(key_number("Piercing thrust")), technique.link))
    pushed = _driven_back(THRUST)
    fates = Fates(Fate("No effect"), pushed, pushed.worse("is Stunned", "Stunned"))
    _special_effect(play, THRUST, steps, field, roll, will, fates)


def after_throw(play: Play, degree: int, field: str, roll: int | None, health: Stat) -> None:
    metres = play.values["metres"] = degree * number_in(table("fudge/effects")[THROW]["Driven back (m)"])
    thrown = Fate(f"Thrown {metres} m", ("Prone",), moved=metres > 0)
    fates = _hard_landing(Fate("Loses their next action", ("Loses an action",)), thrown)
    _special_effect(play, THROW, [_half(degree, THROW)], field, roll, health, fates)


def after_trip(play: Play, degree: int, speed: Stat, health: Stat) -> None:
    play.say(f"{counted(degree, 'distraction')}")
    if degree:
        play.do("defender", "new_distractions", count=degree)
    footing = speed.trial("Speed", "fudge/methods#trip")
    fates = _hard_landing(Fate("Stays up"), Fate("Falls", ("Prone",)))
    _settle(play, footing, footing.fails, "to fall", fates, health.trial("Health", "fudge/methods#trip"))


def after_entangle(play: Play, degree: int, critical: bool, agility: Stat) -> None:
    rule, bound = "fudge/grappling#entangle", Fate("Entangled", ("Entangled",))
    if critical:
        play.show(Step("Critical hit", "no check", rule))
        play.values.setdefault("chance", Fraction(1))
        befall(play, bound)
        return
    check, hampered = agility.trial("Agility", rule), Fate(f"Not Entangled, but Restrictions of {degree}")
    waiting = f"Entangled, or else Restrictions of {degree}"
    if _settle(play, check, check.fails, waiting, Fates(hampered, bound)) is hampered and degree:
        play.do("defender", "hamper", penalty=degree)


def bash_steps(
    play: Play,
    damage: int,
    aggravated: int,
    footing: str | None,
    charging: bool,
    wound: str | None,
    weights: tuple[float | None, float | None],
) -> list[Step | None]:
    """What adds to the roll for a Bash effect. `footing` and `wound` name rows of the Bash table."""
    steps = [_for_each("Bashing damage", damage), _for_each("Aggravated damage", aggravated) if aggravated else None]
    names = (footing, AT_ATTACKER if charging else None, wound)
    steps += [table("fudge/bash")[name].step("Modifier") for name in names if name]
    attacker_kg, target_kg = weights
    if attacker_kg is not None and target_kg is not None:
        gap = round(attacker_kg - target_kg, 6)
        weight = _for_each("Attacker is heavier" if gap > 0 else "Target is heavier", abs(gap))
        steps.append(replace(weight, label=f"{weight.label} kg"))
    elif weights != (None, None):
        play.notes.append("Weight counts only when both weights are given.")
    return steps


def technique_step(technique: str | None, degree: int) -> Step | None:
    """A specialization adds the Relative Degree to the roll for a Bash effect."""
    if technique is None:
        return None
    return Step(f"{technique}: Relative Degree", Modifier(degree), table("fudge/specializations")[technique].link)


def _special_effect(
    play: Play, method: str, steps: list[Step | None], field: str, roll: int | None, stat: Stat, fates: Fates
) -> None:
    """A method whose effect needs a roll of its own, by the table of special effects."""
    row = table("fudge/effects")[method]
    effect = Trial("Effect roll", steps, field, roll, LADDER.step("Needs", LADDER.value(row["Needs"]), row.link))
    chance = effect.chance(effect.difficulty)
    play.values["effect"] = bool(chance) if chance in (0, 1) else None
    check = stat.trial(row["Then checks"], f"fudge/methods#{method.lower()}")
    _settle(play, effect, effect.passes, f"for a {method} effect", fates, check)


def _settle(
    play: Play, first: Trial, affects: Callable[[int], bool], waiting: str, fates: Fates, check: Trial | None = None
) -> Fate:
    """Ask for the first roll and then the check, until no blank die can change the target's fate."""

    def fate_for(first_roll: int, check_roll: int) -> Fate:
        if not affects(first_roll):
            return fates.spared
        if check is None or fates.worse is None or check.passes(check_roll):
            return fates.affected
        return fates.worst if fates.worst and check.fails_critically(check_roll) else fates.worse

    check_roll = check.roll if check else 0
    chances = outcomes(lambda *rolls: fate_for(*rolls).text, first.roll, check_roll)
    chance = share(outcomes(affects, first.roll), True)
    play.values["result"] = None
    play.values.setdefault("chance", chance)
    play.said += ["result", "chance", "effect"]
    play.odds = chart(chances, *(text for text in chances if text != fates.spared.text))
    play.show(*first.steps, *(check.steps if check and chance else ()))
    play.ask(first.field)
    if check and chance == 1:
        play.ask(check.field)
        if len(chances) > 1:
            play.stop(f"{fates.affected.text}. Now roll {check.total.label.removesuffix(' check')}")
    if len(chances) > 1:
        play.stop(f"{percent(chance)} {waiting}")
    return befall(play, fate_for(first.roll or 0, check_roll or 0))


def befall(play: Play, fate: Fate) -> Fate:
    play.values["result"] = fate.text
    play.said += ["result", "chance"]
    play.say(f"{fate.text}")
    for mark in fate.marks:
        play.give("defender", mark)
    if fate.moved:
        play.do("defender", "disengage")
    return fate


def _driven_back(method: str) -> Fate:
    metres = table("fudge/effects")[method].number("Driven back (m)")
    return Fate(f"Driven back {metres} m, loses an action", ("Loses an action",), moved=True)


def _hard_landing(spared: Fate, fall: Fate) -> Fates:
    """A failed Health check after a fall stuns, and a critical failure knocks out."""
    return Fates(spared, fall, fall.worse("Stunned", "Stunned"), fall.worse("knocked out", "Knocked out"))


def _half(degree: int, method: str) -> Step:
    half, rule = Modifier(degree // 2), f"fudge/methods#{method.lower()}"
    return Step(f"Half of Relative Degree {degree}", half, rule, ROUNDING if degree % 2 else "", shown=str(half))


def _for_each(name: str, amount: float) -> Step:
    """A row of the Bash table that reads like `+1 per 50 kg`, for this amount."""
    row = table("fudge/bash")[name]
    each, _, size = row["Modifier"].partition(" per ")
    times, left = divmod(amount, number_in(size) or 1)
    return Step(f"{name}: {amount:g}", Modifier(int(times) * number_in(each)), row.link, ROUNDING if left else "")
