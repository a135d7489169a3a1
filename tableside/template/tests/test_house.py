from pathlib import Path

from tableside.sources import load_project
from tableside.testing import NEXT, attack, join, tags

project = load_project(Path(__file__).parent.parent)


def test_flanking_turns_a_miss_into_a_hit() -> None:
    assert project.run("house.attack", skill=3, defence=12, roll=7)["values"] == {"hit": False, "total": 10}
    assert project.run("house.attack", skill=3, defence=12, roll=7, situation="Flanking")["values"]["hit"]


def test_a_blank_die_gives_the_odds() -> None:
    # 9 to 20 hit: twelve faces of twenty.
    assert project.run("house.attack", skill=3, defence=12)["values"] == {"chance": "3/5"}


def test_a_hit_in_a_fight_takes_hit_points() -> None:
    tracker = project.code.trackers["house"]
    with project.active():
        fight = tracker.play([join("Knight", damage_bonus=2), join("Wolf", hit_points=8), NEXT])
        after = attack(tracker, fight, "Knight", "Wolf", roll=15, damage_roll=3).after
        assert after and tags(tracker, after, "Wolf") == "3 of 8"
