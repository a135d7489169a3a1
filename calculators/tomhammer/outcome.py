"""Deciding an attack, as far as its dice go. The attack form, the fight and the log reader all use `resolve`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import Blow, can_fury, die_step, fury_dice_used, fury_steps, harmless
from calculators.tomhammer.common import enforce
from calculators.tomhammer.defence import Defence, DefenceRoll
from calculators.tomhammer.fields import D10, D100
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.fumbles import fumble_does
from calculators.tomhammer.guard import refusal_against
from calculators.tomhammer.location import Locator
from calculators.tomhammer.to_hit import Check, attack_check, attack_target, fury_target
from tableside.kit import Roll, Row, Step, Total, When, refuse


@dataclass(frozen=True)
class Rolls:
    """The dice of one attack, in the order they are needed.

    Args:
        roll: Attack roll
        defence_roll: Defence roll
        die: Damage die
        impact_die: Impact die
        fury_roll: Fury test
        fury_dice: Fury dice
        stun_roll: Stun roll
        toughness_roll: Toughness test
        agility_roll: Agility test
    """

    roll: D100 = None
    defence_roll: D100 = None
    die: D10 = None
    impact_die: D10 = None
    fury_roll: D100 = None
    fury_dice: Annotated[tuple[int, ...], Roll("d10", again=10), When("fury_roll")] = ()
    stun_roll: D100 = None
    toughness_roll: D100 = None
    agility_roll: D100 = None


@dataclass(frozen=True)
class Test:
    """A d100 test that is due. It stays open until both its target and its roll are known."""

    target: int | None
    roll: int | None

    @property
    def passed(self) -> bool | None:
        if self.target is None or self.roll is None:
            return None
        return self.roll <= self.target


@dataclass(frozen=True)
class Fury:
    test: Test
    dice: tuple[int, ...] = ()
    unused: tuple[int, ...] = ()
    finished: bool = False


@dataclass(frozen=True, kw_only=True)
class Harm:
    """What a hit's damage does. A part that is None is not called for."""

    damage: Total
    wounds: Total
    fury: Fury | None
    stun_chance: Total | None
    stun: Test | None
    toughness: Test | None
    knock_down: bool | None
    """Whether the wounds call for a knock-down test, or None if the foe's SB is not known."""
    agility: Test | None
    critical: int | None

    @property
    def final(self) -> bool:
        """Whether Ulric's Fury can add nothing more."""
        return self.fury is None or self.fury.finished


@dataclass(frozen=True, kw_only=True)
class Outcome:
    attempt: Attempt
    foe: Foe
    bonus: Sequence[Step]
    """What is added to the damage die."""
    target: Total
    check: Check
    roll: int | None
    chosen: str | None
    """The location that the attacker asked for."""
    hit: bool | None = None
    """None before the attack is rolled."""
    fumble: Row | None = None
    reach: Sequence[str] = ()
    """The locations that the attacker may take, the rolled one first."""
    location: str | None = None
    defence: DefenceRoll | None = None
    harm: Harm | None = None

    @property
    def stopped(self) -> bool:
        return self.defence is not None and self.defence.passed is True

    @property
    def landed(self) -> bool:
        """Whether it hit, and no defence is still to be rolled or has stopped it."""
        return bool(self.hit) and (self.defence is None or self.defence.passed is False)

    @property
    def needs_damage(self) -> bool:
        return self.landed and not harmless(self.attempt)

    @property
    def is_settled(self) -> bool:
        """Whether every roll is made, except perhaps the foe's own Toughness and Agility tests."""
        if not self.landed:
            return self.hit is False or self.stopped
        if self.harm is None:
            return not self.needs_damage
        return self.harm.final and (self.harm.stun is None or self.harm.stun.passed is not None)


def resolve(
    attempt: Attempt,
    foe: Foe,
    rolls: Rolls,
    *,
    bonus: Sequence[Step],
    defence: Defence | None = None,
    chosen: str | None = None,
) -> Outcome:
    """Take an attack as far as `rolls` allows. A damage die with no attack roll takes the hit as made."""
    target = attack_target(attempt)
    check = attack_check(attempt, target.value)
    roll = None if attempt.automatic else rolls.roll
    outcome = Outcome(attempt=attempt, foe=foe, bonus=bonus, target=target, check=check, roll=roll, chosen=chosen)
    if roll is None and rolls.die is None and not attempt.automatic:
        return outcome
    if roll is not None and not check.passes(roll):
        return replace(outcome, hit=False, fumble=check.fumble(roll))

    reach = Locator(attempt).reach(roll)
    outcome = replace(outcome, hit=True, reach=reach, location=_location(reach, roll, chosen))
    if defence:
        enforce(refusal_against(defence, attempt))
        outcome = replace(outcome, defence=defence.rolled(rolls.defence_roll))

    if outcome.needs_damage and (dice := _damage_dice(attempt, rolls)):
        outcome = replace(outcome, harm=_harm(outcome, dice, rolls))
    return outcome


def _damage_dice(attempt: Attempt, rolls: Rolls) -> list[int] | None:
    """None until all are rolled. An Impact weapon rolls two."""
    if rolls.die is None:
        return None
    if "Impact" not in attempt.qualities:
        return [rolls.die]
    return None if rolls.impact_die is None else [rolls.die, rolls.impact_die]


def _location(reach: Sequence[str], roll: int | None, chosen: str | None) -> str | None:
    if chosen:
        if chosen not in reach:
            refuse(f"This hit cannot reach the {chosen}, only: {', '.join(reach)}.", "tomhammer/attacking#moving-a-hit")
        return chosen
    return reach[0] if roll is not None or len(reach) == 1 else None


def _harm(outcome: Outcome, dice: Sequence[int], rolls: Rolls) -> Harm:
    attempt, foe = outcome.attempt, outcome.foe
    fury = _fury(fury_target(attempt, outcome.check.target), rolls) if can_fury(attempt, dice) else None
    damage = Total("Damage", [die_step(dice), *fury_steps(fury.dice if fury else ()), *outcome.bonus])

    blow = Blow(attempt, foe, outcome.location or "body")
    wounds = blow.wounds_total(damage.value)
    fumble = outcome.defence.fumble if outcome.defence else None
    if fumble and "double wounds" in fumble_does(fumble):
        wounds = Total(wounds.label, [*wounds.steps, Step(f"{fumble['Fumble']}: doubled", wounds.value, fumble.link)])

    stun_chance = blow.stun_total(damage.value) if outcome.location == "head" else None
    stun = Test(stun_chance.value, rolls.stun_roll) if stun_chance and stun_chance.value else None
    knock_down = foe.knocked_down_by(wounds.value)
    may_fall = (knock_down or attempt.name == "Trip") and not attempt.down
    return Harm(
        damage=damage,
        wounds=wounds,
        fury=fury,
        stun_chance=stun_chance,
        stun=stun,
        toughness=Test(foe.toughness, rolls.toughness_roll) if stun and stun.passed else None,
        knock_down=knock_down,
        agility=Test(foe.agility_target, rolls.agility_roll) if may_fall else None,
        critical=foe.critical_from(wounds.value),
    )


def _fury(target: int, rolls: Rolls) -> Fury:
    test = Test(target, rolls.fury_roll)
    if not test.passed:
        return Fury(test, finished=test.passed is False)
    used, finished = fury_dice_used(rolls.fury_dice)
    return Fury(test, tuple(used), rolls.fury_dice[len(used) :], finished)
