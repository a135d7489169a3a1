"""The slowest calculator's exact odds, beside icepool on the same question.

The question is a TomHammer attack with an Impact weapon: a d100 to hit and for the location, the higher of two d10
for damage, and Fury's exploding dice. Both sides give seven chances and the bars of two charts, which must agree.
"""

import subprocess
import sys
import time
from bisect import bisect_left
from fractions import Fraction
from functools import partial
from pathlib import Path

import icepool

from benchmarks.measure import compare, interleaved
from tableside.sources import Project, load_project

ROOT = Path(__file__).parent.parent
SKILL, STRENGTH, TOUGHNESS, ARMOUR, HELMET, KNOCK_DOWN, WOUNDS_LEFT = 57, 4, 3, 2, 1, 7, 12
_LOCATIONS, _WOUND_BANDS = (15, 35, 55, 80, 90), (0, 3, 6, 9, 14, 19)
_ANSWERS = ("hit", "fumble", "wound", "knock_down", "critical", "stun", "fury")


def run() -> None:
    if ours(load_project(ROOT)) != peer():
        raise SystemExit("The calculator and icepool disagree, so they are not answering the same question.")
    mine, theirs = interleaved(partial(_cold, "ours"), partial(_cold, "peer"), rounds=15)
    compare("Exact odds of tomhammer.attack", mine, theirs, unit="ms", against="icepool", target=1)


def _cold(side: str) -> float:
    """A new process is the one sure way to clear every cache that either side keeps."""
    return float(subprocess.check_output([sys.executable, "-m", "benchmarks.odds", side], cwd=ROOT))


def _first_answer(side: str) -> float:
    """Milliseconds, after imports and after the project and its form have been read."""
    project = load_project(ROOT)
    with project.active():
        _ = project.calculator("tomhammer.attack").fields
    start = time.process_time()
    _ = ours(project) if side == "ours" else peer()
    return 1000 * (time.process_time() - start)


def ours(project: Project) -> list[Fraction]:
    """The whole calculator: it also reads its inputs and writes its steps."""
    inputs = {"skill": SKILL, "sb": STRENGTH, "tb": TOUGHNESS, "ap": ARMOUR, "head_ap": HELMET, "foe_sb": 4}
    typed = {name: str(value) for name, value in inputs.items()}
    report = project.report("tomhammer.attack", typed | {"wounds_left": str(WOUNDS_LEFT), "qualities": "Impact"})
    bars = [chance for chart in report["odds"] for chance in chart["chances"].values()]
    return [Fraction(chance) for chance in [*(report["values"][f"{name}_chance"] for name in _ANSWERS), *bars]]


def peer() -> list[Fraction]:
    """The d100 becomes six locations and a miss before it meets the damage. Fury explodes no deeper than matters."""
    d10, d100 = icepool.d(10), icepool.d(100)
    hit = d100 <= SKILL
    fumble = d100.map(lambda roll: roll > SKILL and (roll % 11 == 0 or roll == 100))
    lands: icepool.Die[int] = d100.map(
        lambda roll: bisect_left(_LOCATIONS, roll % 10 * 10 + roll // 10 % 10 or 100) if roll <= SKILL else 6
    )
    higher = d10.highest(2)
    damage = higher.map({10: 10 + hit.if_else(d10.explode(depth=1), 0)}) + STRENGTH - TOUGHNESS
    on_head, elsewhere = (damage - HELMET).clip(0, 20), (damage - ARMOUR).clip(0, 20)
    wounds: icepool.Die[int] = lands.map(dict(enumerate([on_head, *[elsewhere] * 5, 0])))
    return [
        hit.probability(True),
        fumble.probability(True),
        *(wounds.probability(">", least) for least in (0, KNOCK_DOWN, WOUNDS_LEFT)),
        lands.probability(0) * on_head.mean() / 20,
        hit.probability(True) ** 2 * higher.probability(10),
        *lands.probabilities(),
        *wounds.map(lambda taken: bisect_left(_WOUND_BANDS, taken)).probabilities(),
    ]


if __name__ == "__main__":
    print(_first_answer(sys.argv[1]))
