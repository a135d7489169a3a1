"""An attack's working and answer: its odds before the dice, and its result after them."""

from dataclasses import dataclass
from fractions import Fraction

from calculators.mobilesuit.accuracy import RULE
from calculators.mobilesuit.common import die_step
from calculators.mobilesuit.strike import (
    CRITICAL,
    FUMBLED,
    HIT,
    MISS,
    NULLIFIED,
    PENDING,
    UNCONFIRMED,
    Strike,
    at_limit,
    streak_after,
)
from tableside.kit import Modifier, Odds, Result, Step, Total, percent, table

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


@dataclass(frozen=True)
class Hand:
    """One weapon's share of the attack."""

    title: str
    ranged: bool
    modifiers: list[Step]
    widening: Total
    strike: Strike
    roll: int | None
    confirm: int | None

    @property
    def total(self) -> Total:
        label = f"{self.title} {'modifier' if self.roll is None else 'roll'}"
        return Total(label, [die_step(self.roll, RULE), *self.modifiers])


def _faces(faces: frozenset[int]) -> str:
    return "none" if not faces else str(max(faces)) if len(faces) == 1 else f"{min(faces)}-{max(faces)}"


def _critical_range(hand: Hand) -> list[Step | Total]:
    strike = hand.strike
    decided = strike.doubtful if hand.roll is None else hand.roll in strike.doubtful
    faces = Step(
        "Critical on a natural", _faces(strike.threats), CRITICALS, "mobilesuit/wide-critical" if decided else ""
    )
    return [hand.widening, faces] if strike.widened else [faces]


def before_dice(hands: list[Hand], streak: int) -> Result:
    first = hands[0].strike
    hit, critical = first.hit_chance, first.critical_chance(streak)
    steps: list[Step | Total] = []
    for hand in hands:
        steps += [hand.total, Step("Hits on a natural", _faces(hand.strike.hitting), RULE), *_critical_range(hand)]
    if first.arena and at_limit(streak):
        steps.append(Step("Criticals are nullified", f"{streak} in a row", STREAK, "mobilesuit/streak"))
    elif first.arena:
        steps.append(Step("Chance to confirm", first.confirm_chance, CONFIRMING, "mobilesuit/confirmation"))
    if len(hands) == 1:
        chart = Odds("Result", {MISS: 1 - hit, HIT: hit - critical, CRITICAL: critical}, [HIT, CRITICAL])
        needs = f"Needs {min(first.hitting)}+: " if first.hitting else ""
        return Result({}, steps, f"{needs}{percent(hit)} to hit, {percent(critical)} critical", [chart])
    second = hands[1].strike.hit_chance
    both, neither = hit * second, (1 - hit) * (1 - second)
    chances: dict[str, Fraction] = {"Neither": neither, "One": 1 - both - neither, "Both": both}
    values = {"any_hit_chance": 1 - neither, "both_hit_chance": both}
    answer = f"{percent(1 - neither)} to hit at least once, {percent(both)} twice"
    return Result(values, steps, answer, [Odds("Weapons that hit", chances, ["One", "Both"])])


def after_dice(hands: list[Hand], streak: int) -> Result:
    values: dict[str, object] = {}
    steps: list[Step | Total] = []
    outcomes: list[str] = []
    notes: list[str] = []
    for prefix, hand in zip(("", "second_"), hands, strict=False):
        total = hand.total
        steps.append(total)
        if hand.roll is None:
            break
        # Whether a second critical counts at all may hang on the first one's confirmation.
        confirm = None if PENDING in outcomes else hand.confirm
        outcome = hand.strike.outcome(hand.roll, confirm, streak)
        steps += _verdict(hand, outcome)
        values |= {f"{prefix}result": outcome, f"{prefix}total": total, f"{prefix}hit": outcome != MISS}
        if outcome != PENDING:
            values[f"{prefix}critical"] = outcome == CRITICAL
            streak = streak_after(streak, outcome)
        if outcome not in (MISS, PENDING):
            notes.append(_defences(hand, outcome, len(hands) > 1))
        outcomes.append(outcome)
    if hands[0].strike.arena and PENDING not in outcomes:
        values["streak"] = streak
    return Result(values, steps, _answer(hands, outcomes), notes=notes)


def _verdict(hand: Hand, outcome: str) -> list[Step | Total]:
    strike = hand.strike
    steps = _critical_range(hand) if hand.roll in strike.threats | strike.doubtful else []
    if strike.arena and outcome in (CRITICAL, UNCONFIRMED, FUMBLED):
        same = Step("The attack's modifiers", Modifier(strike.modifier), CONFIRMING, "mobilesuit/confirmation")
        steps.append(Total("Confirmation", [die_step(hand.confirm, CONFIRMING), same]))
    rule = RULE if outcome == MISS else CONFIRMING if outcome == PENDING else table("mobilesuit/hits")[outcome].link
    return [*steps, Step(f"{hand.title} result", outcome, rule, RULINGS.get(outcome, ""))]


def _defences(hand: Hand, outcome: str, named: bool) -> str:
    row = table("mobilesuit/hits")[outcome]
    parry, redirect = (row[column].casefold() != "no" for column in ("Parry or intercept", "Redirect"))
    subject = f"The {hand.title.lower()}" if named else "It"
    if not (parry or redirect):
        return f"{subject} cannot be parried, intercepted or redirected."
    stop = "If it is explosive, an intercept" if hand.ranged else "A parry"
    counter = f"{stop} needs {hand.total.value}." if parry else "It cannot be parried or intercepted."
    return f"{subject} {'can' if redirect else 'cannot'} be redirected. {counter}"


def _answer(hands: list[Hand], outcomes: list[str]) -> str:
    words = [WORDS.get(outcome, outcome) for outcome in outcomes]
    if len(hands) == 1:
        hand = hands[0]
        if hand.roll in hand.strike.threats:
            return f"{words[0]}: natural {hand.roll}"
        return f"{words[0]}: {hand.total.value} against Evasion {hand.strike.evasion}"
    told = [f"{word.lower()} ({hand.total.value})" for word, hand in zip(words, hands, strict=False)]
    return f"First: {told[0]}. " + (f"Second: {told[1]}" if told[1:] else "Roll the second")
