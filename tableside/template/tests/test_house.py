from pathlib import Path

from tableside.sources import load_project

project = load_project(Path(__file__).parent.parent)


def test_flanking_turns_a_miss_into_a_hit() -> None:
    assert project.run("house.attack", skill=3, defence=12, roll=7)["values"] == {"hit": False, "total": 10}
    assert project.run("house.attack", skill=3, defence=12, roll=7, situation="Flanking")["values"]["hit"]


def test_a_blank_die_gives_the_odds() -> None:
    # 9 to 20 hit: twelve faces of twenty.
    assert project.run("house.attack", skill=3, defence=12)["values"] == {"chance": "3/5"}
