"""An attack's outcome in words: its answer, its working and its notes. Nothing is decided here."""

from collections.abc import Iterator

from calculators.tomhammer.backlash import Backlash
from calculators.tomhammer.blow import FURY, STUN
from calculators.tomhammer.common import counted, ruling_id, shown
from calculators.tomhammer.foe import Foe
from calculators.tomhammer.fumbles import fumble_sentence, fumble_step
from calculators.tomhammer.location import Locator
from calculators.tomhammer.odds import landings_of, odds_of
from calculators.tomhammer.outcome import Harm, Outcome, Test
from tableside.kit import Result, Step, Total, percent

_ATTACK_ROLL = "tomhammer/attacking#attack-roll"
_KNOCK_DOWN = "tomhammer/damage#knock-down"
_CRITICALS = "tomhammer/damage#critical-hits"


def describe(outcome: Outcome, backlash: Backlash | None) -> Result:
    chances, charts = odds_of(outcome)
    steps = [outcome.target, *roll_steps(outcome), *_later_steps(outcome, backlash)]
    return Result(
        _values(outcome, backlash) | chances,
        steps,
        " ".join(_answer(outcome, backlash)),
        odds=charts,
        notes=list(_notes(outcome, backlash)),
        said=("hit", "location", "fumble"),
    )


def _values(outcome: Outcome, backlash: Backlash | None) -> dict[str, object]:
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
        "attacker_wounds": backlash and backlash.wounds and backlash.wounds.value,
        "hit_chance": None if rolled else outcome.check.chance,
        "fumble_chance": None if rolled else outcome.check.fumble_chance,
    }


def _stuns(harm: Harm) -> bool | None:
    if harm.stun:
        return harm.stun.passed
    return False if harm.stun_chance else None


def _answer(outcome: Outcome, backlash: Backlash | None) -> Iterator[str]:
    if outcome.hit is None:
        yield f"Roll {outcome.check.target} or under: {percent(outcome.check.chance)} to hit."
    elif outcome.fumble:
        yield fumble_sentence(outcome.fumble)
    elif not outcome.hit and outcome.roll is not None:
        yield f"{_failure(outcome).capitalize()}: {shown(outcome.roll)} against {outcome.check.target}."
    else:
        yield _where(outcome)
    if outcome.defence:
        yield outcome.defence.sentence
    if outcome.harm:
        yield from _harm_sentences(outcome.harm)
    elif outcome.needs_damage:
        yield "Roll damage."
    if backlash and backlash.wounds:
        yield f"The attacker takes {counted(backlash.wounds.value, 'wound')}."
    elif backlash:
        yield f"Roll damage to the attacker's {backlash.location}."


def _failure(outcome: Outcome) -> str:
    return "malfunction" if outcome.roll and outcome.roll >= outcome.check.jams_from else "miss"


def _where(outcome: Outcome) -> str:
    if outcome.location is None:
        return "Hit."
    if outcome.chosen or len(outcome.reach) == 1:
        return f"Hit: {outcome.location}."
    others = "any location" if outcome.attempt.picks_location else " or ".join(outcome.reach[1:])
    return f"Hit: {outcome.location} (or {others})."


def _harm_sentences(harm: Harm) -> Iterator[str]:
    wounds = counted(harm.wounds.value, "wound")
    if harm.fury is None or harm.fury.finished:
        yield f"{wounds}."
    elif harm.fury.test.passed:
        yield f"{wounds} so far: roll a d10 for Ulric's Fury."
    else:
        yield f"{wounds} so far: test Ulric's Fury against {harm.fury.test.target}."
    if harm.toughness:
        yield _verdict(harm.toughness, "Test Toughness or be stunned.", "Shrugs off the stun.", "Stunned.")
    elif harm.stun:
        yield f"{harm.stun.target}% to stun." if harm.stun.passed is None else "No stun."
    if harm.agility:
        yield _verdict(harm.agility, "Test Agility or fall.", "Stays standing.", "Knocked down.")
    if harm.critical:
        yield f"Critical +{harm.critical}."


def _verdict(test: Test, still_open: str, passed: str, failed: str) -> str:
    if test.passed is None:
        return still_open
    return passed if test.passed else failed


def roll_steps(outcome: Outcome) -> Iterator[Step]:
    """The attack roll's verdict, and the fumble or the location that it gives."""
    if outcome.attempt.automatic:
        yield Step("Helpless foe", "automatic hit", "tomhammer/attacking#specialist-weapons", ruling_id("helpless-hit"))
    elif outcome.roll is not None and outcome.hit:
        yield from Locator(outcome.attempt).steps(outcome.roll)
    elif outcome.roll is not None:
        misfire = outcome.fumble is not None and outcome.fumble["Fumble"] == "Misfire"
        if misfire or _failure(outcome) == "malfunction":
            yield Step(f"Rolled {shown(outcome.roll)}", "malfunction", _ATTACK_ROLL, ruling_id("misfire"))
        if outcome.fumble:
            yield fumble_step(outcome.fumble)
    if outcome.hit and outcome.chosen:
        yield Step("Chosen location", outcome.chosen)


def _later_steps(outcome: Outcome, backlash: Backlash | None) -> Iterator[Step | Total | None]:
    if outcome.defence:
        yield from outcome.defence.steps
    if outcome.harm:
        yield from harm_steps(outcome.harm, outcome.foe)
    elif landings_of(outcome) and (bonus := Total("Added to the damage die", outcome.bonus)).steps:
        yield bonus
    if backlash:
        yield from (backlash.damage, backlash.wounds)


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
        yield Step(label, "knock-down test", _KNOCK_DOWN, ruling_id("knock-down"))
    elif harm.knock_down is None and wounds > foe.tb:
        yield Step("Knock-down test", f"if SB is under {wounds - foe.tb}", _KNOCK_DOWN)
    yield from _test_steps("Agility test", harm.agility, _KNOCK_DOWN)
    if harm.critical:
        below = Step("Wounds below 0", harm.critical - foe.critical, _CRITICALS, ruling_id("criticals"))
        yield Total("Critical", [below, Step("Critical so far", foe.critical, _CRITICALS)], lambda level: f"+{level}")


def _test_steps(name: str, test: Test | None, rule: str, ruling: str = "") -> Iterator[Step]:
    if test and test.roll is not None and test.target is not None:
        label = f"{name}, {shown(test.roll)} against {test.target}"
        yield Step(label, "passed" if test.passed else "failed", rule, ruling)


def _notes(outcome: Outcome, backlash: Backlash | None) -> Iterator[str]:
    attempt, harm = outcome.attempt, outcome.harm
    if attempt.unarmed_row and attempt.unarmed_row["Effect"] and (outcome.hit is None or outcome.landed):
        yield attempt.unarmed_row["Effect"]
    if attempt.action == "Feint" and outcome.hit is None:
        yield "Make the opposed WS test first. If you win it, the foe cannot parry or dodge."
    if attempt.action == "Dirty Trick" and not attempt.unarmed_row:
        yield "Use the damage and qualities of the off-hand weapon."
    if outcome.hit and outcome.roll is None and not attempt.automatic:
        yield "With no attack roll, this takes the hit as made."
    if outcome.hit and outcome.location is None:
        yield "No location is chosen, so this uses the body's armour."
    if harm and harm.fury and harm.fury.unused:
        yield f"Fury dice not needed: {', '.join(map(str, harm.fury.unused))}."
    if backlash and backlash.fury:
        yield "The 10 against the attacker allows an Ulric's Fury test, which is not counted here."
