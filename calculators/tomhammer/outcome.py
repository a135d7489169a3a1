"""An attack from its roll to its wounds, as one rule. The form, the fight and the log reader all play `strike`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from calculators.tomhammer.attempt import Attempt
from calculators.tomhammer.blow import Blow, can_fury, die_step, fury_dice_used, fury_steps, harmless
from calculators.tomhammer.common import counted, enforce
from calculators.tomhammer.defence import Defence, DefenceRoll
from calculators.tomhammer.fields import D10, D100
from calculators.tomhammer.fight import marks
from calculators.tomhammer.fight.events import CRITICAL_TEST, Events
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.fumbles import fumble_does, fumble_key, fumble_sentence
from calculators.tomhammer.guard import refusal_against
from calculators.tomhammer.location import Locator
from calculators.tomhammer.to_hit import attack_check, attack_target, fury_target
from tableside.kit import Mark, Owed, Play, Roll, Row, Step, Total, When, percent, refuse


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


class Test(NamedTuple):
    """A d100 test that is due. It stays open until both its target and its roll are known."""

    target: int | None
    roll: int | None

    @property
    def passed(self) -> bool | None:
        if self.target is None or self.roll is None:
            return None
        return self.roll <= self.target


class Fury(NamedTuple):
    test: Test
    dice: Sequence[int] = ()
    finished: bool = False


@dataclass
class Harm:
    """What a hit's damage does. A part that is None is not called for."""

    damage: Total
    wounds: Total
    fury: Fury | None
    knock_down: bool | None
    """Whether the wounds call for a knock-down test, or None if the foe's SB is not known."""
    critical: int | None
    stun_chance: Total | None = None
    stun: Test | None = None
    toughness: Test | None = None
    agility: Test | None = None

    @property
    def final(self) -> bool:
        """Whether Ulric's Fury can add nothing more."""
        return self.fury is None or self.fury.finished


class Outcome:
    """An attack as it is declared. `strike` fills in the rest, as far as the dice go."""

    def __init__(self, attempt: Attempt, foe: Foe, bonus: Sequence[Step], chosen: str | None = None) -> None:
        self.attempt, self.foe = attempt, foe
        self.bonus = bonus
        """What is added to the damage die."""
        self.chosen = chosen
        """The location that the attacker asked for."""
        self.target = attack_target(attempt)
        self.check = attack_check(attempt, self.target.value)
        self.roll: int | None = None
        self.hit: bool | None = None
        self.fumble: Row | None = None
        self.reach: Sequence[str] = ()
        """The locations that the attacker may take, the rolled one first."""
        self.location: str | None = None
        self.defence: DefenceRoll | None = None
        self.landed = False
        """Whether it hit, and no defence is still to be rolled or has stopped it."""
        self.harm: Harm | None = None

    @property
    def stopped(self) -> bool:
        return self.defence is not None and self.defence.passed is True

    @property
    def needs_damage(self) -> bool:
        return self.landed and not harmless(self.attempt)


def strike(
    play: Play,
    outcome: Outcome,
    rolls: Rolls,
    defence: Defence | None,
    *,
    may_defend: bool = False,
    muscles: bool = False,
) -> None:
    """A damage die with no attack roll takes the hit as made. `muscles` picks that result where a fumble has two."""
    attempt, check = outcome.attempt, outcome.check
    if not attempt.automatic:
        play.ask("roll")
        outcome.roll = rolls.roll
        if rolls.roll is None and rolls.die is None:
            play.stop(f"Roll {check.target} or under: {percent(check.chance)} to hit.")
    if outcome.roll is not None and not check.passes(outcome.roll):
        outcome.hit, outcome.fumble = False, check.fumble(outcome.roll)
        if outcome.fumble is None:
            return play.say(check.failure(outcome.roll))
        if "or muscles" in fumble_does(outcome.fumble):
            play.ask("muscles")
        _fumbles(play, "attacker", outcome.fumble, muscles=muscles, **attempt.means)
        return play.say(fumble_sentence(outcome.fumble))

    outcome.hit = True
    _locate(play, outcome)
    if defence or may_defend:
        play.ask("defence")
    if defence and _is_stopped(play, outcome, defence, rolls.defence_roll):
        return None

    outcome.landed = True
    if harmless(attempt):
        return play.give("defender", marks.GRAB_TEST, other="attacker")
    if "Impact" in attempt.qualities:
        play.ask("die", "impact_die")
    dice = [play.need("die", rolls.die, "Roll damage.")]
    if "Impact" in attempt.qualities:
        dice.append(play.need("impact_die", rolls.impact_die, "Roll damage."))
    return _wound(play, outcome, dice, rolls)


def _fumbles(play: Play, role: str, row: Row, **details: object) -> None:
    table, double = fumble_key(row)
    if "one foe" in fumble_does(row):
        details["foe"] = "defender" if role == "attacker" else "attacker"
    play.do(role, Events.fumbles, table=table, roll=double, **{name: one for name, one in details.items() if one})


def _locate(play: Play, outcome: Outcome) -> None:
    chosen = outcome.chosen
    reach = outcome.reach = Locator(outcome.attempt).reach(outcome.roll)
    if chosen and chosen not in reach:
        refuse(f"This hit cannot reach the {chosen}, only: {', '.join(reach)}.", "tomhammer/attacking#moving-a-hit")
    if len(reach) > 1:
        play.ask("choose")
    if chosen or len(reach) == 1:
        outcome.location = chosen or reach[0]
        play.say(f"Hit: {outcome.location}.")
    elif outcome.roll is None:
        play.say("Hit.")
    else:
        outcome.location = reach[0]
        others = "any location" if outcome.attempt.picks_location else " or ".join(reach[1:])
        play.say(f"Hit: {outcome.location} (or {others}).")


def _is_stopped(play: Play, outcome: Outcome, defence: Defence, roll: int | None) -> bool:
    enforce(refusal_against(defence, outcome.attempt))
    if defence.kind == "Dodge":
        play.do("defender", Events.dodged)
    else:
        play.do("defender", Events.parried, using=defence.using)
    rolled = outcome.defence = defence.rolled(roll)
    play.say(rolled.sentence)
    play.need("defence_roll", roll)
    if rolled.passed and "choose" in play.asks:
        play.asks.remove("choose")
    if rolled.fumble:
        _fumbles(play, "defender", rolled.fumble, using=defence.using)
    return outcome.stopped


def _wound(play: Play, outcome: Outcome, dice: Sequence[int], rolls: Rolls) -> None:
    """What the wounds so far would do is said even while Fury or the stun is still to roll."""
    attempt, foe = outcome.attempt, outcome.foe
    fury = _fury(play, fury_target(attempt, outcome.check.target), rolls) if can_fury(attempt, dice) else None
    damage = Total("Damage", [die_step(dice), *fury_steps(fury.dice if fury else ()), *outcome.bonus])
    blow = Blow(attempt, foe, outcome.location or "body")
    wounds = blow.wounds_total(damage.value)
    fumble = outcome.defence.fumble if outcome.defence else None
    if fumble and "double wounds" in fumble_does(fumble):
        wounds = Total(wounds.label, [*wounds.steps, Step(f"{fumble['Fumble']}: doubled", wounds.value, fumble.link)])
    harm = outcome.harm = Harm(damage, wounds, fury, foe.knocked_down_by(wounds.value), foe.critical_from(wounds.value))
    play.damage("defender", wounds.value)
    if fury is None or fury.finished:
        play.say(f"{counted(wounds.value, 'wound')}.")
    else:
        to_do = "roll a d10 for Ulric's Fury" if fury.test.passed else f"test Ulric's Fury against {fury.test.target}"
        play.say(f"{counted(wounds.value, 'wound')} so far: {to_do}.")
    asked = len(play.asks)

    if outcome.location == "head":
        harm.stun_chance = blow.stun_total(damage.value)
    if harm.stun_chance and harm.stun_chance.value:
        play.ask("stun_roll")
        harm.stun = Test(harm.stun_chance.value, rolls.stun_roll)
        if harm.stun.passed:
            harm.toughness = Test(foe.toughness, rolls.toughness_roll)
            _resist(play, "toughness_roll", harm.toughness, marks.STUN_TEST, ("Shrugs off the stun.", "Stunned."))
        else:
            play.say(f"{harm.stun.target}% to stun." if rolls.stun_roll is None else "No stun.")
    if (harm.knock_down or attempt.name == "Trip") and not attempt.down:
        harm.agility = Test(foe.agility_target, rolls.agility_roll)
        _resist(play, "agility_roll", harm.agility, marks.FALL_TEST, ("Stays standing.", "Knocked down."))
    if harm.critical:
        play.give("defender", CRITICAL_TEST)
        play.say(f"Critical +{harm.critical}.")

    if not harm.final:
        del play.asks[asked:]  # More damage may change which tests are due.
        play.stop()
    if harm.stun:
        play.need("stun_roll", rolls.stun_roll)


def _fury(play: Play, target: int, rolls: Rolls) -> Fury:
    play.ask("fury_roll")
    test = Test(target, rolls.fury_roll)
    if not test.passed:
        return Fury(test, finished=test.passed is False)
    play.ask("fury_dice")
    used, finished = fury_dice_used(rolls.fury_dice)
    if unused := rolls.fury_dice[len(used) :]:
        play.notes.append(f"Fury dice not needed: {', '.join(map(str, unused))}.")
    return Fury(test, used, finished)


def _resist(play: Play, roll_field: str, test: Test, owed: Owed, verdicts: tuple[str, str]) -> None:
    """A test of the foe's own. Left unrolled, it waits on their row."""
    if test.target is not None:
        play.ask(roll_field)
    if test.passed is None:
        play.give("defender", owed)
        play.say(f"{owed.text}.")
    elif test.passed:
        play.say(verdicts[0])
    elif isinstance(owed.fails, Mark):
        play.give("defender", owed.fails)
        play.say(verdicts[1])
