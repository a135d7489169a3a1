"""The attack that `fight` in `ruleset.yml` describes, as an ordinary calculator."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple

from tableside.kit.calculators import calculator
from tableside.kit.distribution import Dice
from tableside.kit.fight.settings import ATTACKER, AttackSettings, Formula, Stat, field_name
from tableside.kit.markers import Fact, From, Roll, Tray, Words
from tableside.kit.notation import dice
from tableside.kit.play import Play
from tableside.kit.report import percent
from tableside.kit.results import Modifier, Odds, Result, Step, Total

NO_ROLL = "no_roll"
MISS, HIT, CRITICAL = "Miss", "Hit", "Critical hit"
_SHARES = {"full": Fraction(1), "half": Fraction(1, 2), "double": Fraction(2), "none": Fraction(0)}
_SHARE = Annotated[Literal["full", "half", "double", "none"] | None, Words({"half": "half, rounded down"})]
_PLAIN_SUM = re.compile(r"(?:[-+]?(?:\d*d)?\d+)+")
_MOST_BARS = 40


class Input(NamedTuple):
    name: str
    type: object
    label: str
    default: object = None


def with_inputs(function: Callable[..., Any], title: str, inputs: Sequence[Input], skip: int = 0) -> None:
    """Give a function of keywords the signature and the docstring that make its form. `skip` is 1 for a method."""
    declared = [Input("self", object, "")][:skip] + list(inputs)
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(one.name, kind, default=one.default) for one in declared])
    vars(function)["__signature__"] = signature
    function.__annotations__ = {one.name: one.type for one in inputs}
    function.__doc__ = docstring(title, inputs)


def docstring(title: str, inputs: Sequence[Input]) -> str:
    return f"{title}\n\nArgs:\n" + "".join(f"    {one.name}: {one.label}.\n" for one in inputs)


def split_damage(damage: Dice, keep_highest: bool) -> tuple[Dice | None, int]:
    """A weapon's dice, which a critical hit may roll again, and the number that is added to them."""
    written = damage.notation.replace(" ", "").lower().replace("w", "d")
    if not _PLAIN_SUM.fullmatch(written):
        return damage, 0
    terms = re.findall(r"[-+]?[^-+]+", written)
    rolled = [term for term in terms if "d" in term]
    bonus = sum(int(term) for term in terms if "d" not in term)
    if keep_highest and len(rolled) > 1:
        return dice(f"{{{', '.join(term.lstrip('+') for term in rolled)}}}kh"), bonus
    return dice("".join(rolled).lstrip("+")) if rolled else None, bonus


def attack_calculator(ruleset: str, settings: AttackSettings) -> Callable[..., Result]:
    def attack(**values: Any) -> Result:
        return Play().run(lambda play: _Attack(play, settings, values).resolve()).result()

    attack.__module__ = f"calculators.{ruleset}"
    with_inputs(attack, "Attack", list({one.name: one for one in _inputs(settings)}.values()))
    return calculator(attack)


def _inputs(settings: AttackSettings) -> Iterator[Input]:
    if die := settings.rolled.dice:
        yield Input("roll", Annotated[int | None, Roll(die)], f"Attack {die}")
        if settings.advantage:
            yield Input("second_roll", Annotated[int | None, Roll(die)], f"Second {die}")
            yield Input("edge", Literal["advantage", "disadvantage"] | None, "Advantage")
        yield Input("modifier", Annotated[int, Tray("attack")], "Attack modifier", 0)
        yield Input(NO_ROLL, Annotated[bool, From(ATTACKER, NO_ROLL)], "No attack roll", False)
    yield Input("damage_roll", Annotated[int | None, Roll("{damage_dice}")], "Damage roll")
    if settings.critical_damage == "dice twice":
        yield Input("critical_roll", Annotated[int | None, Roll("{damage_dice}")], "Critical hit's roll")
    if settings.instead:
        yield Input("instead", Literal[tuple(settings.instead)] | None, "Other damage dice")
    for name, other in settings.instead.items():
        yield Input(f"roll_{field_name(name)}", Annotated[int | None, Roll(other)], f"{name} {other}")
        if settings.critical_damage == "dice twice":
            yield Input(f"again_{field_name(name)}", Annotated[int | None, Roll(other)], f"{name} {other} again")
    yield Input("damage_dice", Annotated[Dice | None, Fact(ATTACKER, "damage_dice")], "Damage dice")
    yield Input("damage_bonus", Annotated[int | None, Fact(ATTACKER, "damage_bonus")], "Damage bonus")
    yield Input("damage_modifier", Annotated[int, Tray("damage")], "Damage modifier", 0)
    yield Input("share", _SHARE, "Damage taken")
    for stat in settings.stats:
        is_own = stat.owner == ATTACKER
        source = From(ATTACKER if is_own else "defender", stat.name)
        yield Input(_field(stat), Annotated[int | None, source], stat.label if is_own else f"Target's {stat.label}")


def _field(stat: Stat) -> str:
    return f"{stat.owner}_{stat.name}"


class _Attack:
    def __init__(self, play: Play, settings: AttackSettings, values: Mapping[str, Any]) -> None:
        self.play, self.settings, self.values = play, settings, values

    def resolve(self) -> None:
        outcome, against, share = HIT, "", self.values["share"]
        if self.values.get(NO_ROLL):
            share = self._need("share", "There is no attack roll. How much of the damage is taken?")
        elif self.settings.roll:
            outcome, against = self._roll_to_hit()
        self.play.values.update(hit=outcome != MISS, critical=outcome == CRITICAL)
        if outcome == MISS:
            return self.play.say(f"{MISS}{against}")
        damage = self._damage(outcome, against, share or "full")
        self.play.values["damage"] = damage
        self.play.show(damage)
        self.play.damage("defender", damage.value)
        return self.play.say(f"{outcome} for {damage.value}{against}")

    def _need(self, field: str, waiting: str = "") -> Any:
        return self.play.need(field, self.values[field], waiting)

    def _step(self, label: str, amount: int) -> Step:
        return Step(label, amount, self.settings.rule)

    def _steps(self, formula: Formula, required: bool) -> list[Step]:
        """A blank stat is asked for if it is `required`. Otherwise the fighter has none, as with armour."""
        steps = [self._step("Base", Modifier(formula.number))] if formula.number else []
        for stat in formula.stats:
            if required and self.values[_field(stat)] is None:
                self._need(_field(stat), f"Enter the {stat.owner}'s {stat.label}.")
            if (value := self.values[_field(stat)]) is not None:
                steps.append(self._step(stat.label, Modifier(stat.sign * value)))
        return steps

    def _roll_to_hit(self) -> tuple[str, str]:
        settings, edge = self.settings, self.values.get("edge")
        added, needed = self._steps(settings.rolled, True), self._steps(settings.needed, True)
        if needed and isinstance(needed[0].amount, int):
            needed[0] = replace(needed[0], amount=int(needed[0].amount))  # It is no modifier, so it has no sign.
        (needed if settings.under else added).append(self._step("Modifier", Modifier(self.values["modifier"])))
        bonus, target = Total("Bonus", added), int(Total("Needed", needed).value)
        keep = max if (edge == "advantage") != bool(settings.under) else min

        def outcome(shown: int) -> str:
            for result, span in ((MISS, settings.fumble), (CRITICAL, settings.critical)):
                if span and span[0] <= shown <= span[1]:
                    return result
            total = shown + bonus.value
            return HIT if (total <= target if settings.under else total >= target) else MISS

        fields = ["roll", "second_roll"] if edge else ["roll"]
        self.play.ask(*fields)
        if any(self.values[field] is None for field in fields):
            die = dice(settings.rolled.dice)
            chances = (die.combine(die, keep) if edge else die).chances(outcome)
            self.play.values["chance"] = chance = 1 - chances.get(MISS, Fraction(0))
            self.play.odds.append(Odds("Outcome", chances, [HIT, CRITICAL]))
            self.play.show(bonus if bonus.steps else None, Total("Needed", needed))
            self.play.stop(f"{percent(chance)} to hit")
        shown = keep(self.values[field] for field in fields)
        total = Total("Attack", [self._step(f"Roll, with {edge}" if edge else "Roll", shown), *added])
        self.play.show(total, Total("Needed", needed))
        is_natural = any(span and span[0] <= shown <= span[1] for span in (settings.fumble, settings.critical))
        return outcome(shown), f": a natural {shown}" if is_natural else f": {total.value} against {target}"

    def _damage(self, outcome: str, against: str, share: str) -> Total:
        settings, other = self.settings, self.values.get("instead")
        rolled, fields = self.values["damage_dice"], ["damage_roll", "critical_roll"]
        steps = [self._step("Bonus", Modifier(self.values["damage_bonus"] or 0))]
        if other:
            rolled, fields = dice(settings.instead[other]), [f"roll_{field_name(other)}", f"again_{field_name(other)}"]
        elif rolled is None and self.values["damage_bonus"] is None:
            self.play.ask(*(["instead"] if settings.instead else []))
            self._need("damage_dice", "Enter the damage dice, such as 1d6.")
        steps += [*self._steps(settings.dealt, False), self._step("Modifier", Modifier(self.values["damage_modifier"]))]
        extra = settings.critical_damage if outcome == CRITICAL else ""
        if rolled is not None and extra == "maximum":
            steps.insert(0, self._step(f"The most on {rolled.notation}", rolled.high))
        elif rolled is not None:
            fields = fields[: 2 if extra == "dice twice" else 1]
            self.play.ask(*fields)
            if any(self.values[field] is None for field in fields):
                self._wait_for_damage(rolled.times(len(fields)), steps, extra, share, f"{outcome}{against}")
            steps[:0] = [self._step(rolled.notation, self.values[field]) for field in fields]
        return self._total(steps, extra, share)

    def _wait_for_damage(self, rolled: Dice, steps: list[Step], extra: str, share: str, waiting: str) -> None:
        dealt = rolled.map(lambda shown: self._total([Step("", shown), *steps], extra, share).value)
        if len(dealt.weights) <= _MOST_BARS:
            self.play.odds.append(Odds("Damage", dealt.chances(str)))
        self.play.stop(f"{waiting}. Damage {dealt.low} to {dealt.high}, {float(dealt.mean):.1f} on average")

    def _total(self, steps: Sequence[Step], extra: str, share: str) -> Total:
        """A critical hit doubles what the attacker deals, before what the target takes off."""
        steps = list(steps)
        if extra == "double":
            targets = {stat.label for stat in self.settings.dealt.stats if stat.owner != ATTACKER}
            own = Total("", [step for step in steps if step.label not in targets]).value
            steps.append(self._step("Doubled", Modifier(own)))
        steps.append(self._step("No less than 0", Modifier(max(0, -Total("", steps).value))))
        whole = Total("", steps).value
        return Total("Damage", [*steps, self._step(f"Taken: {share}", Modifier(int(whole * _SHARES[share]) - whole))])
