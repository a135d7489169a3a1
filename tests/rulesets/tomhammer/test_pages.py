"""The example round and the diagrams repeat figures, so each is held to where its figures live."""

import json
import re
from pathlib import Path

import yaml

from tableside.testing import attack, example, named

DOCS = Path(__file__).parents[3] / "docs/tomhammer"


def drawn(page):
    """The labels in a page's diagrams."""
    labels = re.findall(r"<text[^>]*>(.*?)</text>", (DOCS / page).read_text("utf-8"))
    return [re.sub("<[^>]+>", "", label) for label in labels]


def test_the_example_round_is_the_example_fights_first_round(project, tracker):
    boxes = re.findall(r"^    inputs: (.*)", (DOCS / "example.md").read_text("utf-8"), re.MULTILINE)
    told = []
    for box in map(yaml.safe_load, boxes):
        inputs = {name: ";".join(value) if isinstance(value, list) else value for name, value in box.items()}
        told.append(project.run("tomhammer.attack", **inputs)["answer"])

    fight, played = example(tracker), []
    for step in json.loads(Path(__file__).with_name("attacks.json").read_text("utf-8")):
        if fight.round > 1:
            break
        if plan := step.get("attack"):
            made = attack(tracker, fight, fight.fighter(fight.now.fighter).name, plan["target"], **plan["inputs"])
            played.append(made.report["answer"])
            fight = tracker.apply(fight, made.event)
        else:
            who = {"who": named(fight, step["event"]["who"]).id} if "who" in step["event"] else {}
            fight = tracker.apply(fight, step["event"] | who)
    assert told == played


def test_the_rolls_that_would_have_hit_marta(project):
    shot = {"skill": 45, "situation": "Aim", "group": 2}
    results = {roll: project.run("tomhammer.group_shot", roll=roll, **shot)["answer"] for roll in range(50, 66)}
    assert [roll for roll, answer in results.items() if "someone else" in answer] == [56, 57, 58, 59, 60]
    assert "A roll of 56 to 60 would have hit Marta." in (DOCS / "example.md").read_text("utf-8")


def test_the_body_shows_the_hit_locations(project):
    locations = project.table("tomhammer/locations")
    assert drawn("attacking.md") == [f"{row['Location']} {row['d100']}" for row in locations]


def test_the_range_diagram_shows_the_shooting_modifiers(project):
    situations, labels = project.table("tomhammer/situations"), drawn("shooting.md")
    for name in ("Point blank", "Shield in front", "Running foe"):
        assert f"{name} {situations[name]['Ranged']}" in labels
    assert "Firearms, 4 metres" in labels
    assert "4 metres" in situations["Point blank"]["Note"]
