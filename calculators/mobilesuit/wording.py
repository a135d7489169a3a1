"""An attack in words: its odds before the dice, and its working and answer after them. Nothing is decided here."""

from dataclasses import replace
from fractions import Fraction

from calculators.mobilesuit.accuracy import RULE
from calculators.mobilesuit.attack_roll import CRITICAL, FUMBLED, HIT, MISS, NULLIFIED, PENDING, UNCONFIRMED, at_limit
from calculators.mobilesuit.common import die_step, key_number
from calculators.mobilesuit.damage import wear_step
from calculators.mobilesuit.defence_outcome import DefenceRoll
from calculators.mobilesuit.defence_rolls import PAST, defence_aftermath
from calculators.mobilesuit.defences import refusal_step
from calculators.mobilesuit.exchange import Exchange, Outcome
from tableside.kit import Forbidden, Modifier, Odds, Result, Step, Total, percent, table
from tableside.kit.report import text_of

CONFIRMING = "mobilesuit/arena#confirming-a-critical"
STREAK = "mobilesuit/arena#critical-streak"
CRITICALS = "mobilesuit/attacking#criticals"
RULINGS = {UNCONFIRMED: "mobilesuit/unconfirmed", FUMBLED: "mobilesuit/unconfirmed", NULLIFIED: "mobilesuit/streak"}
WORDS = {
    CRITICAL: "Critical hit",
    UNCONFIRMED: "Hit, critical not confirmed",
    FUMBLED: "Hit, critical not confirmed",
    NULLIFIED: "Hit, critical nullified",
}

Working = list[Step | Total]


def describe(exchange: Exchange, outcomes: list[Outcome]) -> Result:
    first, situation = outcomes[0], exchange.situation
    chances: dict[str, object] = {
        "hit_chance": first.attack_roll.hit_chance,
        "critical_chance": first.attack_roll.critical_chance(first.streak),
    }
    if situation.dual:
        chances["second_hit_chance"] = outcomes[1].attack_roll.hit_chance
    if first.result is None:
        result = _before_dice(outcomes)
    else:
        result = _after_dice(outcomes)
        result = replace(result, said=[*chances, *(name for name in result.values if name != "streak")])
    evasion = situation.evasion(exchange.defender.evasion)
    rulings = ["mobilesuit/dual-attack"] if situation.ambush and situation.dual else []
    return replace(
        result,
        values={**chances, **result.values},
        steps=[evasion if len(evasion.steps) > 1 else evasion.steps[0], *result.steps],
        notes=[*result.notes, *_notes_on_unknowns(exchange)],
        rulings=[*result.rulings, *rulings],
    )


def _notes_on_unknowns(exchange: Exchange) -> list[str]:
    """Notes on what the result cannot know."""
    situation, way = exchange.situation, exchange.attacker.weapon
    notes = []
    if situation.steadied(way) and situation.weight is None:
        notes.append(f"Enter the gun's weight: under {key_number('Steady gun weight')}, its critical range is wider.")
    if way == "Ranged" and situation.distance != "Medium Range":
        notes.append(f"The rules give no figure for shooting at {situation.distance}. Add any that your game uses.")
    return notes


def _before_dice(outcomes: list[Outcome]) -> Result:
    first, streak = outcomes[0].attack_roll, outcomes[0].streak
    hit, critical = first.hit_chance, first.critical_chance(streak)
    steps: Working = []
    for outcome in outcomes:
        hitting_faces = Step("Hits on a natural", _faces(outcome.attack_roll.hitting_faces), RULE)
        steps += [_attack_total(outcome), hitting_faces, *_critical_range(outcome)]
    if first.arena and at_limit(streak):
        steps.append(Step("Criticals are nullified", f"{streak} in a row", STREAK, "mobilesuit/streak"))
    elif first.arena:
        steps.append(Step("Chance to confirm", first.confirm_chance, CONFIRMING, "mobilesuit/confirmation"))
    if len(outcomes) == 1:
        chart = Odds("Result", {MISS: 1 - hit, HIT: hit - critical, CRITICAL: critical}, [HIT, CRITICAL])
        needs = f"Needs {min(first.hitting_faces)}+: " if first.hitting_faces else ""
        return Result({}, steps, f"{needs}{percent(hit)} to hit, {percent(critical)} critical", [chart])
    second = outcomes[1].attack_roll.hit_chance
    both, neither = hit * second, (1 - hit) * (1 - second)
    chances: dict[str, Fraction] = {"Neither": neither, "One": 1 - both - neither, "Both": both}
    values = {"any_hit_chance": 1 - neither, "both_hit_chance": both}
    answer = f"{percent(1 - neither)} to hit at least once, {percent(both)} twice"
    return Result(values, steps, answer, [Odds("Weapons that hit", chances, ["One", "Both"])])


def _after_dice(outcomes: list[Outcome]) -> Result:
    values: dict[str, object] = {}
    steps: Working = []
    for outcome in outcomes:
        values |= {outcome.hand.field(name): value for name, value in _values(outcome).items()}
        steps += [_attack_total(outcome), *_verdict(outcome), *_follow_ups(outcome)]
    if outcomes[0].attack_roll.arena and all(outcome.result != PENDING for outcome in outcomes):
        values["streak"] = outcomes[-1].streak_after
    stages = [stage for outcome in outcomes for stage in (outcome.stop, outcome.redirection)]
    rulings = [name for stage in stages if isinstance(stage, DefenceRoll) for name in stage.rulings]
    notes = [note for outcome in outcomes for note in _prompts(outcome)]
    answer = _single_answer(outcomes[0]) if len(outcomes) == 1 else _dual_answer(outcomes)
    return Result(values, steps, answer, notes=list(dict.fromkeys(notes)), rulings=rulings)


def _values(outcome: Outcome) -> dict[str, object]:
    if outcome.result is None:
        return {}
    values: dict[str, object] = {"result": outcome.result, "total": outcome.total, "hit": outcome.result != MISS}
    if outcome.result != PENDING:
        values["critical"] = outcome.result == CRITICAL
    if outcome.defence:
        values |= {"defence_total": outcome.defence.total, "stopped": outcome.stopped}
    if redirection := _rolled_redirection(outcome):
        values |= {"redirect_total": redirection.total, "redirected": redirection.succeeded}
    if outcome.blow:
        values["damage"] = outcome.blow.damage()
    return values


def _rolled_redirection(outcome: Outcome) -> DefenceRoll | None:
    stage = outcome.redirection
    return stage if isinstance(stage, DefenceRoll) and stage.roll is not None else None


def _attack_total(outcome: Outcome) -> Total:
    hand = outcome.hand
    label = f"{'Second attack' if hand.second else 'Attack'} {'modifier' if hand.roll is None else 'total'}"
    return Total(label, [die_step(hand.roll, RULE), *outcome.modifiers])


def _faces(faces: frozenset[int]) -> str:
    if not faces:
        return "none"
    return str(max(faces)) if len(faces) == 1 else f"{min(faces)}-{max(faces)}"


def _critical_range(outcome: Outcome) -> Working:
    attack_roll, roll = outcome.attack_roll, outcome.hand.roll
    decided = attack_roll.short_critical_faces if roll is None else roll in attack_roll.short_critical_faces
    decided_by = "mobilesuit/wide-critical" if decided else ""
    faces = Step("Critical on a natural", _faces(attack_roll.critical_faces), CRITICALS, decided_by)
    return [outcome.widening, faces] if attack_roll.widened else [faces]


def _verdict(outcome: Outcome) -> Working:
    attack_roll, result = outcome.attack_roll, outcome.result
    steps = (
        _critical_range(outcome)
        if outcome.hand.roll in attack_roll.critical_faces | attack_roll.short_critical_faces
        else []
    )
    if attack_roll.arena and result in (CRITICAL, UNCONFIRMED, FUMBLED):
        same = Step("The attack's modifiers", Modifier(attack_roll.modifier), CONFIRMING, "mobilesuit/confirmation")
        steps.append(Total("Confirmation", [die_step(outcome.hand.confirm, CONFIRMING), same]))
    if result in RULINGS:
        steps.append(Step(result, rule=table("mobilesuit/hits")[result].link, ruling=RULINGS[result]))
    return steps


def _follow_ups(outcome: Outcome) -> Working:
    steps: Working = []
    stop_name = "intercept" if outcome.hand.way == "Ranged" else "parry"
    for name, stage in ((stop_name, outcome.stop), ("redirection", outcome.redirection)):
        if isinstance(stage, Forbidden):
            steps.append(refusal_step(name, stage))
        elif stage:
            steps += [stage.total, Step(f"Total to {stage.verb}", stage.needed, stage.rule)]
    if outcome.blow:
        steps.append(outcome.blow.damage("Second weapon's damage" if outcome.hand.second else "Damage"))
        if outcome.blow.wear is not None:
            steps.append(wear_step(outcome.blow.wear))
    return steps


def _prompts(outcome: Outcome) -> list[str]:
    """What the reader has to do next, or may do."""
    notes = []
    defence = outcome.defence
    if defence and defence.verb == "intercept" and not defence.succeeded and not defence.fumbled:
        notes.append("If the game master allows another intercept roll, enter it in place of this one.")
    for stage in (outcome.stop, outcome.redirection):
        if isinstance(stage, DefenceRoll) and stage.roll is None:
            if stage.winning_faces:
                return [*notes, f"The target needs {stage.winning_faces[0]}+ to {stage.verb}: {percent(stage.chance)}."]
            return [*notes, f"No roll can {stage.verb} this."]
    if outcome.redirection and not outcome.blow:
        notes.append(_missing_base(outcome))
    return notes


def _missing_base(outcome: Outcome) -> str:
    if "tier_base" in outcome.asks:
        return "The rules give no unarmed damage for this tier. Enter your game's."
    if "tier" in outcome.asks:
        return "Enter the suit's tier."
    return "Enter the weapon's base damage."


def _hit_sentences(outcome: Outcome) -> list[str]:
    """What became of a hit, as short sentences."""
    sentences = []
    if defence := outcome.defence:
        if defence.succeeded:
            sentences += [f"{PAST[defence.verb].capitalize()} with {defence.total.value}", defence_aftermath(defence)]
        elif defence.fumbled:
            sentences.append(f"The {defence.verb} is fumbled, and the weapon dropped")
    redirection = _rolled_redirection(outcome)
    if redirection and redirection.succeeded:
        sentences.append("Redirected")
    if outcome.blow:
        sentences.append(f"{text_of(outcome.blow.damage())} damage")
        if outcome.blow.wear is not None:
            sentences.append(f"The gun loses {text_of(outcome.blow.wear)} durability")
    return sentences


def _single_answer(outcome: Outcome) -> str:
    result, roll = outcome.result or "", outcome.hand.roll
    detail = f"natural {roll}"
    if roll not in outcome.attack_roll.critical_faces:
        detail = f"{outcome.total} against Evasion {outcome.attack_roll.evasion}"
    return ". ".join([f"{WORDS.get(result, result)}: {detail}", *_hit_sentences(outcome)])


def _dual_answer(outcomes: list[Outcome]) -> str:
    sentences = []
    for place, outcome in zip(("First", "Second"), outcomes, strict=True):
        if outcome.result is None:
            sentences.append("Roll the second")
        else:
            verdict = f"{WORDS.get(outcome.result, outcome.result)} ({outcome.total})"
            sentences.append(f"{place}: {', '.join([verdict, *_hit_sentences(outcome)]).lower()}")
    return ". ".join(sentences)
