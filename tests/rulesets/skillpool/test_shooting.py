import pytest


@pytest.mark.parametrize(
    ("metres", "aimed", "cover", "difficulty"),
    [(0, False, 0, 0), (4.9, False, 0, 0), (5, False, 0, 1), (20, False, 0, 4), (20, True, 0, 2), (25, True, 70, 9)],
)
def test_range_and_cover_raise_the_difficulty(calc, metres, aimed, cover, difficulty):
    assert calc("skillpool.shot", metres=metres, aimed=aimed, cover=cover)["difficulty"] == difficulty


@pytest.mark.parametrize(("choice", "difficulty"), [("down", 2), ("up", 3)])
def test_part_of_a_range_step(with_choice, choice, difficulty):
    made = with_choice("skillpool/range", choice).run("skillpool.shot", metres=12)
    assert made["values"]["difficulty"] == difficulty
    assert [one["id"] for one in made["rulings"]] == ["skillpool/range"]


def test_every_percentage_of_cover(calc):
    for percent in range(101):
        expected = {"difficulty": percent // 10, "bonus": percent // 20, "penalty": -max(0, (percent - 40) // 20)}
        assert calc("skillpool.cover", cover=f"{percent}%") == expected


def test_aiming_pools_perception_and_adds_the_weapon_bonus(calc):
    shooter = {"agility": 2, "perception": 5, "shooting": 3, "aim_bonus": 2, "own_cover": 60}
    hip, aimed = (calc("skillpool.shot", aimed=aimed, **shooter) for aimed in (False, True))
    assert (hip["pool"], hip["modifier"]) == (5, -1)
    assert (aimed["pool"], aimed["modifier"]) == (8, 1)


@pytest.mark.parametrize("side", ["cover", "own_cover"])
def test_full_cover_needs_a_trait(project, side):
    assert project.run("skillpool.shot", trait="No", **{side: 100})["forbidden"]
    assert "special trait" in project.run("skillpool.shot", **{side: 100})["answer"]
    assert "trait" not in project.run("skillpool.shot", trait="Yes", **{side: 100})["answer"]


@pytest.mark.parametrize(("choice", "needed"), [("off-guard", 8), ("alert", 12)])
def test_cover_costs_the_target_their_agility(with_choice, choice, needed):
    project = with_choice("skillpool/cover-guard", choice)
    assert project.run("skillpool.shot", metres=5, cover=20, base=5, target_agility=4)["values"]["needed"] == needed


def test_inputs_left_out_add_nothing(calc):
    assert calc("skillpool.shot")["difficulty"] == 0
    assert calc("skillpool.cover") == {"difficulty": 0, "bonus": 0, "penalty": 0}
