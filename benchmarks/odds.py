"""The two slowest calculators' exact odds, beside icepool on the same questions. The answers must agree.

One is a TomHammer attack with an Impact weapon: a d100 to hit and for the location, the higher of two d10 for damage,
and Fury's exploding dice. The other is a Fudge melee attack, by wound. Our side is the whole calculator: it also reads
its inputs and tables, and writes its steps.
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
_FUDGE_WOUNDS = (0, 2, 4, 6, 8)
_ANSWERS = ("hit", "fumble", "wound", "knock_down", "critical", "stun", "fury")


def run() -> None:
    project = load_project(ROOT)
    for id, (ours, peer) in QUESTIONS.items():
        if ours(project) != peer():
            raise SystemExit(f"{id} and icepool disagree, so they are not answering the same question.")
        mine, theirs = interleaved(partial(_cold, id, "ours"), partial(_cold, id, "peer"), rounds=15)
        compare(f"Exact odds of {id}", mine, theirs, unit="ms", against="icepool", target=1)


def _cold(id: str, side: str) -> float:
    """A new process is the one sure way to clear every cache that either side keeps."""
    return float(subprocess.check_output([sys.executable, "-m", "benchmarks.odds", id, side], cwd=ROOT))


def _first_answer(id: str, side: str) -> float:
    """Milliseconds, after imports and after the project and its form have been read."""
    project = load_project(ROOT)
    with project.active():
        _ = project.calculator(id).fields, project.calculator(id).title
    ours, peer = QUESTIONS[id]
    start = time.process_time()
    _ = ours(project) if side == "ours" else peer()
    return 1000 * (time.process_time() - start)


def _attack(project: Project) -> list[Fraction]:
    inputs = {"skill": SKILL, "sb": STRENGTH, "tb": TOUGHNESS, "ap": ARMOUR, "head_ap": HELMET, "foe_sb": 4}
    typed = {name: str(value) for name, value in inputs.items()}
    report = project.report("tomhammer.attack", typed | {"wounds_left": str(WOUNDS_LEFT), "qualities": "Impact"})
    bars = [chance for chart in report["odds"] for chance in chart["chances"].values()]
    return [Fraction(chance) for chance in [*(report["values"][f"{name}_chance"] for name in _ANSWERS), *bars]]


def _icepool_attack() -> list[Fraction]:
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


def _melee(project: Project) -> list[Fraction]:
    report = project.report("fudge.melee", {"skill": "Great", "offence": "3", "armour": "1"})
    return [Fraction(chance) for chance in [report["values"]["chance"], *report["odds"][0]["chances"].values()]]


def _icepool_melee() -> list[Fraction]:
    """Great (+2) against a base defence of Mediocre (-1). Damage is the margin, plus 3, less 1."""
    four = 4 @ icepool.Die([-1, 0, 1])
    margin = (four + 2) - (four - 1)
    wounds: icepool.Die[int] = margin.map(lambda by: bisect_left(_FUDGE_WOUNDS, by + 2) if by > 0 else 0)
    return [margin.probability(">", 0), *wounds.probabilities()]


QUESTIONS = {"tomhammer.attack": (_attack, _icepool_attack), "fudge.melee": (_melee, _icepool_melee)}

if __name__ == "__main__":
    print(_first_answer(*sys.argv[1:]))
