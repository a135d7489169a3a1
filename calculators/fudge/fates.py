"""What befalls the target of a special effect, and the one or two rolls that settle it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from calculators.fudge.checks import Trial, chart, is_critical, outcomes, rolled
from calculators.fudge.fight.costs import Costs
from tableside.kit import Mark, Play, Result, percent


class Fate(NamedTuple):
    """What befalls the target, apart from a wound."""

    text: str
    marks: tuple[Mark, ...] = ()
    moved: bool = False
    """They end up out of the melee."""

    def worse(self, text: str, *more: Mark) -> "Fate":
        return Fate(f"{self.text}, {text}", (*self.marks, *more), self.moved)


def settle(
    play: Play, first: Trial, waiting: str, fates: Sequence[Fate], check: Trial | None = None, *, saves: bool = False
) -> Fate:
    """Ask for the first roll and then the check, until no blank die can change the target's fate.

    `fates` run from the mildest. The target is spared if the first roll fails, or passes where it `saves` them. If not,
    a failed check makes their fate worse, and a critical failure worse again.
    """

    def affects(roll: int) -> bool:
        return (first.margin(roll) < 0) == saves

    def fate_for(first_roll: int, check_roll: int) -> Fate:
        if not affects(first_roll):
            return fates[0]
        if check is None or check.margin(check_roll) >= 0:
            return fates[1]
        is_worst = len(fates) > 3 and is_critical(check_roll, check.margin(check_roll), succeeds=False)
        return fates[3 if is_worst else 2]

    check_roll = check.roll if check else 0
    chances = outcomes(lambda *rolls: fate_for(*rolls).text, first.roll, check_roll)
    chance = rolled(first.roll).chance(affects)
    play.values |= {"result": None, "chance": chance}
    play.said += ["result", "chance", "effect"]
    play.odds = chart(chances, *(text for text in chances if text != fates[0].text))
    play.show(*first.steps, *(check.steps if check and chance else ()))
    play.ask(first.field)
    if check and chance == 1:
        play.ask(check.field)
        if len(chances) > 1:
            play.stop(f"{fates[1].text}. Now roll {check.total.label.removesuffix(' check')}")
    if len(chances) > 1:
        play.stop(f"{percent(chance)} {waiting}")
    return befall(play, fate_for(first.roll or 0, check_roll or 0))


def befall(play: Play, fate: Fate) -> Fate:
    play.values["result"] = fate.text
    play.said += ["result", "chance"]
    play.say(fate.text)
    for mark in fate.marks:
        play.give("defender", mark)
    if fate.moved:
        play.do("defender", Costs.disengage)
    return fate


def go_on_with(play: Play, result: Result, fields: Mapping[str, str]) -> None:
    """Add an effect's result to the attack that led to it, whose form has other names for these `fields`."""
    play.values |= {name: value for name, value in result.values.items() if name not in play.values}
    play.ask(*(fields.get(name, name) for name in result.asks))
    play.show(*result.steps)
    play.say(result.answer)
    play.odds += result.odds
    play.notes += result.notes
    play.said += result.said
    play.next += result.next
    play.effects += result.so_far
    if result.effects is None:
        play.stop()
