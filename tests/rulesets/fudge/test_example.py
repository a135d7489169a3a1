"""The narrated round and the diagram must show the example fight as the tracker plays it."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import yaml

from tableside.testing import example

SCRIPT = json.loads(Path(__file__).with_name("attacks.json").read_text("utf-8"))
BOX = re.compile(r"^/// example \| (fudge\.\w+)\n    title: .*\n    inputs: (.*)$", re.MULTILINE)


def test_the_narrated_attacks_are_those_of_the_first_round(project):
    attacks = [step for step in SCRIPT if "attack" in step][:5]
    boxes = BOX.findall(project.pages["fudge/example"].text)
    for (id, written), step in zip(boxes, attacks, strict=True):
        inputs = yaml.safe_load(written)
        assert {name: str(inputs[name]) for name in step["attack"]["inputs"]} == step["attack"]["inputs"]
        assert step["answer"] in project.run(id, **inputs)["answer"]


def test_the_diagram_shows_each_sample_fighters_phases(project):
    drawing = ElementTree.fromstring(re.search(r"<svg.*</svg>", project.pages["fudge/abilities"].text, re.DOTALL)[0])
    drawn = {
        row.get("data-fighter"): [
            f"Phase {mark.text}, {mark.get('data-phase')}" for mark in row.findall("*[@data-phase]")
        ]
        for row in drawing.findall("*[@data-fighter]")
    }
    with project.active():
        tracker = project.code.trackers["fudge"]
        fight = example(tracker)
        played = {
            me.name: [turn.label.removesuffix(" -2") for turn in tracker.rules.turns(fight, me)]
            for me in fight.fighters
        }
    assert drawn == played
