from collections import Counter

import pytest


def plan(project, actions):
    paid = [name for name in actions if name != "Take a step"]
    picks = dict(zip(("first", "second", "third"), [*paid, None, None, None], strict=False))
    return project.run("skillpool.actions", step="Take a step" in actions, **picks)


def test_the_listed_actions_with_dodge_and_shoot(project):
    kinds = Counter(row["Category"] for row in project.table("skillpool/actions"))
    assert kinds == {"Minor Action": 5 + 1, "Major Action": 6 + 1, "Full Round Action": 5, "Free Action": 5}


@pytest.mark.parametrize(
    ("actions", "left", "recheck"),
    [
        ((), 2, True),
        (("Move", "Move"), 0, True),
        (("Aim", "Shoot", "Take a step"), 0, False),
        (("Strike",), 1, False),
        (("Burst attack", "Take a step"), 0, False),
    ],
)
def test_legal_rounds(project, actions, left, recheck):
    values = plan(project, actions)["values"]
    assert (values["left"], values["recheck"]) == (left, recheck)


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        (("Strike", "Trip"), "one Major"),
        (("Strike", "Strike"), "one Major"),
        (("Bullrush", "Parry"), "takes 3"),
        (("Move", "Aim", "Attack of opportunity"), "takes 3"),
        (("Move", "Take a step"), "both move"),
    ],
)
def test_an_illegal_round_gets_its_rule(project, actions, why):
    made = plan(project, actions)
    assert made["values"] == {"allowed": False}
    assert why in made["answer"]
    assert made["steps"][0]["rule"]


def test_each_major_action_once(with_choice):
    project = with_choice("skillpool/major", "each once")
    assert not plan(project, ("Strike", "Trip"))["forbidden"]
    assert "repeated" in plan(project, ("Trip", "Trip"))["answer"]
