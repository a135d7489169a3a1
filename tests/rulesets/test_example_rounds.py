"""A narrated round must tell the same story as the example fight, played with the same dice."""

import json
import re
from pathlib import Path

import pytest
import yaml

from tableside.testing import attack, example, named

BOX = re.compile(r"^/// example \| (\S+)\n((?:    .*\n)+)", re.MULTILINE)


def played_answers(tracker, steps):
    fight = example(tracker)
    for step in steps:
        if fight.round > 1:
            return
        if plan := step.get("attack"):
            who = fight.fighter(fight.now.fighter).name
            made = attack(tracker, fight, who, plan["target"], attack=plan.get("attack"), **plan["inputs"])
            yield made.report["answer"]
            event = made.event
        elif "who" in step["event"]:
            event = {**step["event"], "who": named(fight, step["event"]["who"]).id}
        else:
            event = step["event"]
        fight = tracker.apply(fight, event)


@pytest.mark.parametrize("ruleset", ["skillpool", "actionpoints", "mobilesuit"])
def test_the_narrated_round_is_the_first_of_the_example_fight(project, ruleset):
    [page] = [page for name, page in project.pages.items() if name.startswith(f"{ruleset}/example")]
    boxes = BOX.findall(page.text)
    narrated = [project.run(id, **yaml.safe_load(settings)["inputs"])["answer"] for id, settings in boxes]
    steps = json.loads((Path(__file__).parent / ruleset / "attacks.json").read_text("utf-8"))
    with project.active():
        assert narrated == list(played_answers(project.code.trackers[ruleset], steps))
