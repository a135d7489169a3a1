"""What an attack's outcome changes in a fight. Each effect names a method of the tracker."""

from collections.abc import Iterator

from calculators.tomhammer.backlash import Backlash
from calculators.tomhammer.defence import DefenceRoll
from calculators.tomhammer.fumbles import fumble_key
from calculators.tomhammer.outcome import Harm, Outcome, Test
from tableside.kit import Effect, Row


def effects_of(outcome: Outcome, backlash: Backlash | None = None) -> Iterator[Effect]:
    """Everything but the action that the attack spends."""
    if outcome.fumble:
        yield _fumble("attacker", outcome.fumble)
    if outcome.defence:
        yield from _defended(outcome.defence)
    if outcome.harm:
        yield from _harmed(outcome.harm)
    if backlash and backlash.wounds and backlash.wounds.value:
        yield Effect("attacker", "wound", wounds=backlash.wounds.value)


def _fumble(role: str, row: Row) -> Effect:
    table, double = fumble_key(row)
    return Effect(role, "fumbled", table=table, roll=double)


def _defended(rolled: DefenceRoll) -> Iterator[Effect]:
    if rolled.defence.kind == "Dodge":
        yield Effect("defender", "dodged")
    else:
        yield Effect("defender", "parried", using=rolled.defence.using)
    if rolled.fumble:
        yield _fumble("defender", rolled.fumble)


def _harmed(harm: Harm) -> Iterator[Effect]:
    if harm.wounds.value:
        yield Effect.damage("defender", harm.wounds.value)
    yield from _tested(harm.toughness, "stun", "Stunned")
    yield from _tested(harm.agility, "knock-down", "Prone")
    if harm.critical:
        yield Effect("defender", "must_test", test="critical")


def _tested(test: Test | None, name: str, condition: str) -> Iterator[Effect]:
    if test is None or test.passed:
        return
    if test.passed is None:
        yield Effect("defender", "must_test", test=name)
    else:
        yield Effect("defender", "suffer", condition=condition)
