"""An attack's working, values and notes. Nothing is decided here."""

from collections.abc import Iterator

from calculators.tomhammer.blow import FURY, STUN
from calculators.tomhammer.common import ruling_id, shown
from calculators.tomhammer.fight.marks import CRITICALS, FALL_TEST
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.fumbles import fumble_step
from calculators.tomhammer.location import Locator
from calculators.tomhammer.odds import landings_of, odds_of
from calculators.tomhammer.outcome import Harm, Outcome, Test
from tableside.kit import Play, Step, Total

_ATTACK_ROLL = "tomhammer/attacking#attack-roll"


def describe(play: Play, outcome: Outcome) -> None:
    chances, play.odds = odds_of(outcome)
    play.values = _values(outcome) | play.values | chances
    play.steps[:0] = [outcome.target, *roll_steps(outcome), *_later_steps(outcome)]
    play.notes[:0] = _notes(outcome)
    play.said = ["hit", "location", "fumble"]


def _values(outcome: Outcome) -> dict[str, object]:
    harm, rolled = outcome.harm, outcome.hit is not None
    return {
        "target": outcome.target.value,
        "hit": outcome.hit,
        "location": outcome.location,
        "reachable": list(outcome.reach) or None,
        "fumble": outcome.fumble is not None if rolled else None,
        "fumble_result": outcome.fumble and outcome.fumble["Fumble"],
        "defended": outcome.defence and outcome.defence.passed,
        "damage": harm and harm.damage.value,
        "fury": harm and harm.fury and harm.fury.test.passed,
        "wounds": harm and harm.wounds.value,
        "stun_percent": harm and harm.stun_chance and harm.stun_chance.value,
        "stun": _stuns(harm) if harm else None,
        "knock_down": harm and harm.knock_down,
        "critical": harm and harm.critical,
        "attacker_wounds": None,
        "hit_chance": None if rolled else outcome.check.chance,
        "fumble_chance": None if rolled else outcome.check.fumble_chance,
    }


def _stuns(harm: Harm) -> bool | None:
    if harm.stun:
        return harm.stun.passed
    return False if harm.stun_chance else None


def roll_steps(outcome: Outcome) -> Iterator[Step]:
    """The attack roll's verdict, and the fumble or the location that it gives."""
    if outcome.attempt.automatic:
        yield Step("Helpless foe", "automatic hit", "tomhammer/attacking#specialist-weapons", ruling_id("helpless-hit"))
    elif outcome.roll is not None and outcome.hit:
        yield from Locator(outcome.attempt).steps(outcome.roll)
    elif outcome.roll is not None:
        misfire = outcome.fumble is not None and outcome.fumble["Fumble"] == "Misfire"
        if misfire or outcome.roll >= outcome.check.jams_from:
            yield Step(f"Rolled {shown(outcome.roll)}", "malfunction", _ATTACK_ROLL, ruling_id("misfire"))
        if outcome.fumble:
            yield fumble_step(outcome.fumble)
    if outcome.hit and outcome.chosen:
        yield Step("Chosen location", outcome.chosen)


def _later_steps(outcome: Outcome) -> Iterator[Step | Total | None]:
    if outcome.defence:
        yield from outcome.defence.steps
    if outcome.harm:
        yield from harm_steps(outcome.harm, outcome.foe)
    elif landings_of(outcome) and (bonus := Total("Added to the damage die", outcome.bonus)).steps:
        yield bonus


def harm_steps(harm: Harm, foe: Foe) -> Iterator[Step | Total]:
    if harm.fury:
        yield from _test_steps("Fury test", harm.fury.test, FURY, ruling_id("fury-test"))
    yield from (harm.damage, harm.wounds)
    if harm.stun_chance:
        yield harm.stun_chance
    if harm.stun and harm.stun.roll is not None:
        verdict = "may stun" if harm.stun.passed else "no stun"
        yield Step(f"Stun roll {shown(harm.stun.roll)}", verdict, STUN, ruling_id("stun"))
    yield from _test_steps("Toughness test", harm.toughness, STUN)

    wounds = harm.wounds.value
    if harm.knock_down and harm.agility:
        label = f"{wounds} wounds pass SB + TB {foe.knock_down_limit}"
        yield Step(label, "knock-down test", FALL_TEST.rule, ruling_id("knock-down"))
    elif harm.knock_down is None and wounds > foe.tb:
        yield Step("Knock-down test", f"if SB is under {wounds - foe.tb}", FALL_TEST.rule)
    yield from _test_steps("Agility test", harm.agility, FALL_TEST.rule)
    if harm.critical:
        below = Step("Wounds below 0", harm.critical - foe.critical, CRITICALS, ruling_id("criticals"))
        yield Total("Critical", [below, Step("Critical so far", foe.critical, CRITICALS)], lambda level: f"+{level}")


def _test_steps(name: str, test: Test | None, rule: str, ruling: str = "") -> Iterator[Step]:
    if test and test.roll is not None and test.target is not None:
        label = f"{name}, {shown(test.roll)} against {test.target}"
        yield Step(label, "passed" if test.passed else "failed", rule, ruling)


def _notes(outcome: Outcome) -> Iterator[str]:
    attempt = outcome.attempt
    if attempt.unarmed_row and attempt.unarmed_row["Effect"] and (outcome.hit is None or outcome.landed):
        yield attempt.unarmed_row["Effect"]
    if attempt.action == "Feint" and outcome.hit is None:
        yield "Make the opposed WS test first. If you win it, the foe cannot parry or dodge."
    if attempt.action == "Dirty Trick" and not attempt.unarmed_row:
        yield "The damage and qualities are those of the off-hand weapon."
    if outcome.hit and outcome.roll is None and not attempt.automatic:
        yield "With no attack roll, this takes the hit as made."
    if outcome.hit and outcome.location is None:
        yield "No location is chosen, so this uses the body's armour."
