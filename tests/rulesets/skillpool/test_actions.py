from collections import Counter

import pytest


def test_the_listed_actions_with_dodge_and_shoot(project):
    kinds = Counter(row["Category"] for row in project.table("skillpool/actions"))
    assert kinds == {"Minor Action": 5 + 1, "Major Action": 6 + 1, "Full Round Action": 5, "Free Action": 5}


@pytest.mark.parametrize(
    ("actions", "left", "recheck"),
    [
        ((), 2, True),
        (("Move", "Move"), 0, True),
        (("Aim", "Shoot", "Take a step"), 0, False),
        (("Strike", "Drop an item", "Shout a command"), 1, False),
        (("Burst attack", "Drop to the floor"), 0, False),
    ],
)
def test_legal_rounds(calc, actions, left, recheck):
    values = calc("skillpool.actions", actions=actions)
    assert (values["left"], values["recheck"]) == (left, recheck)


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        (("Strike", "Trip"), "one Major"),
        (("Strike", "Strike"), "repeated"),
        (("Bullrush", "Parry"), "takes 3"),
        (("Move", "Aim", "Attack of opportunity"), "takes 3"),
        (("Move", "Take a step"), "both Move"),
        (("Take a step", "Take a step"), "one step"),
    ],
)
def test_an_illegal_round_gets_its_rule(project, actions, why):
    made = project.run("skillpool.actions", actions=actions)
    assert made["values"] == {"allowed": False}
    assert why in made["answer"]
    assert made["steps"][0]["rule"]


def test_each_major_action_once(with_choice):
    project = with_choice("skillpool/major", "each once")
    assert not project.run("skillpool.actions", actions=("Strike", "Trip"))["forbidden"]
    assert project.run("skillpool.actions", actions=("Trip", "Trip"))["forbidden"]
