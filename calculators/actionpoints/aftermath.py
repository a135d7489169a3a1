"""What follows a hit: the contest of a Grapple or a Push, or the damage and the rolls that the target then owes."""

from dataclasses import dataclass
from typing import Literal

from calculators.actionpoints.cells import special, suits
from calculators.actionpoints.contest import grapple_effect, margin_of, metres_pushed
from calculators.actionpoints.effects import effect_steps
from calculators.actionpoints.fields import Attacker, Defender, Method, Rolls
from calculators.actionpoints.turn import weapon_class
from tableside.kit import Effect, Step, Total

DISARMS = {"Arms": "Disarm: Arm", "Hand": "Disarm: Hand"}
STINKING_BLADE = "Stinking Blade"
STAYING_MOUNTED = "Mounted Combat: Taking damage"
TESTS = (*DISARMS.values(), STINKING_BLADE, STAYING_MOUNTED)
"""The special attacks' rows that call for a roll by the target."""


@dataclass(frozen=True, kw_only=True)
class Aftermath:
    asks: tuple[str, ...] = ()
    awaits: Literal["damage", "strength"] | None = None
    """The roll that is still to be typed."""
    dealt: int | None = None
    inflicts: str | None = None
    falls_prone: bool = False
    stops_retreat: bool = False
    tests: tuple[str, ...] = ()
    contest: tuple[Total, ...] = ()
    """The two results of a Push, and the margin between them."""
    metres: Total | None = None

    @property
    def effects(self) -> list[Effect]:
        effects = []
        if self.dealt:
            effects.append(Effect.damage("defender", self.dealt))
        if self.inflicts:
            effects.append(Effect("defender", "suffer", name=self.inflicts))
        if self.falls_prone:
            effects.append(Effect("defender", "fall_prone"))
        return effects + [Effect("defender", "owe_test", test=name) for name in self.tests]


def contest_result(label: str, rolled: int, effects: tuple[str, ...]) -> Total:
    """One side's roll in a contest, with what its effects do to every roll."""
    return Total(label, [Step("Rolled", rolled), *effect_steps(effects, "roll")])


def after_hit(rolls: Rolls, method: Method, attacker: Attacker, defender: Defender) -> Aftermath:
    if "Grapple" in method.special:
        return Aftermath(asks=("raises",), inflicts=grapple_effect(rolls.raises))
    if "Push" in method.special:
        return _push(rolls, method, attacker, defender)
    if "Spitting" in method.special:
        # Only some mutations deal damage, so the attack does not wait for any.
        tests = _tests_after_damage(method, defender) if rolls.dealt else ()
        return Aftermath(dealt=rolls.dealt or None, inflicts="Distracted", tests=tests)
    return _harm(rolls, method, defender)


def _push(rolls: Rolls, method: Method, attacker: Attacker, defender: Defender) -> Aftermath:
    asks = ("strength", "opposing")
    if rolls.strength is None or rolls.opposing is None:
        return Aftermath(asks=asks, awaits="strength")
    pushing = contest_result("Attacker", rolls.strength, attacker.effects)
    resisting = contest_result("Defender", rolls.opposing, defender.target_effects)
    margin = margin_of(special("Push"), pushing.value, resisting.value, method.run_up)
    contest = (pushing, resisting, margin)
    if margin.value <= 0:
        return Aftermath(asks=asks, contest=contest)
    return Aftermath(asks=(*asks, "raises"), contest=contest, metres=metres_pushed(rolls.raises))


def _harm(rolls: Rolls, method: Method, defender: Defender) -> Aftermath:
    asks = ("dealt", "inflicts")
    if rolls.dealt is None and rolls.inflicts is None:
        return Aftermath(asks=asks, awaits="damage")
    harmed = bool(rolls.dealt or rolls.inflicts)
    strikes = {method.precision, *(special(name)["Strike"] for name in method.special)}
    tests = tuple(name for strike, name in DISARMS.items() if strike in strikes)
    if rolls.dealt:
        tests += _tests_after_damage(method, defender)
    return Aftermath(
        asks=asks,
        dealt=rolls.dealt or 0,
        inflicts=rolls.inflicts,
        falls_prone=harmed and "Legs" in strikes and suits(special("Sweep"), weapon_class(method.weapon)),
        stops_retreat=harmed and "Opportunity Attack" in method.special,
        tests=tests,
    )


def _tests_after_damage(method: Method, defender: Defender) -> tuple[str, ...]:
    owed = {STINKING_BLADE: STINKING_BLADE in method.special, STAYING_MOUNTED: defender.target_mounted}
    return tuple(name for name, applies in owed.items() if applies)
