import pytest

LEVELS = ["Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Amazing", "Legendary"]
PRINTED_GRID = """
Poor
Poor Mediocre
Mediocre Mediocre Fair
Mediocre Fair Fair Good
Fair Fair Good Good Great
Fair Good Good Great Great Superb
Good Good Great Great Superb Superb Amazing
Good Great Great Superb Superb Amazing Amazing Legendary
"""
CELLS = [
    (row, column, cell)
    for row, line in zip(LEVELS, PRINTED_GRID.strip().splitlines(), strict=True)
    for column, cell in zip(LEVELS, line.split(), strict=False)
]
REFLEXES = dict(zip(LEVELS, [1, 1, 2, 2, 2, 3, 3, 3], strict=True))


def test_all_36_cells_of_the_grid_either_way_round(calc):
    assert len(CELLS) == 36
    for row, column, cell in CELLS:
        expected = {"average": cell, "reflexes": REFLEXES[cell]}
        assert calc("fudge.reflexes", will=row, perception=column) == expected
        assert calc("fudge.reflexes", will=column, perception=row) == expected


@pytest.mark.parametrize(
    ("will", "perception", "average", "reflexes"),
    [
        ("Terrible", "Terrible", "Terrible", 1),
        ("Terrible", "Fair", "Poor", 1),
        ("Legendary", "Terrible", "Good", 2),
        ("Legendary+2", "Legendary", "Legendary+1", 3),
    ],
)
def test_levels_off_the_grid(calc, will, perception, average, reflexes):
    assert calc("fudge.reflexes", will=will, perception=perception) == {"average": average, "reflexes": reflexes}


@pytest.mark.parametrize(
    ("agility", "reflexes", "primary", "secondary", "movement", "defence", "dodges"),
    [
        ("Terrible", 1, [3], [], 4, "Terrible-1", 0),
        ("Poor", 3, [3], [], 4, "Terrible", 0),
        ("Mediocre", 2, [6], [], 6, "Poor", 1),
        ("Fair", 1, [8], [4], 8, "Mediocre", 2),
        ("Good", 2, [10, 5], [], 11, "Fair", 3),
        ("Great", 3, [12, 6], [], 13, "Good", 4),
        ("Superb", 2, [15, 10], [5], 16, "Great", 5),
        ("Amazing", 1, [18], [12, 6], 18, "Superb", 6),
        ("Legendary", 3, [20, 14, 7], [], 22, "Amazing", 7),
        ("Legendary+1", 2, [20, 14], [7], 22, "Legendary", 8),
    ],
)
def test_what_agility_gives(calc, agility, reflexes, primary, secondary, movement, defence, dodges):
    values = calc("fudge.phases", agility=agility, reflexes=reflexes)
    assert (values["primary"], values["secondary"]) == (primary, secondary)
    assert (values["movement"], values["run"], values["close"]) == (movement, 3 * movement, movement / 2)
    assert (values["defence"], values["dodges"]) == (defence, dodges)


def test_blank_reflexes_come_from_will_and_perception(calc):
    assert calc("fudge.phases", agility="Superb", will="Poor", perception="Good")["secondary"] == [10, 5]


@pytest.mark.parametrize(("skill", "parries"), [("Terrible", 0), ("Mediocre", 0), ("Fair", 1), ("Superb", 4)])
def test_parries(calc, skill, parries):
    assert calc("fudge.phases", weapon_skill=skill)["parries"] == parries


@pytest.mark.parametrize(("choice", "from_8", "from_15"), [("down", 4, 8), ("up", 5, 8)])
def test_flight_starts_halfway_to_phase_1(with_choice, choice, from_8, from_15):
    edited = with_choice("fudge/flee-phase", choice)
    phases = [edited.run("fudge.phases", agility=level)["values"]["flee_phase"] for level in ("Fair", "Superb")]
    assert phases == [from_8, from_15]


def test_the_lists_are_whole(project):
    sizes = {"full-actions": 16, "primary-actions": 12, "secondary-actions": 14, "methods": 11, "specializations": 19}
    assert {name: len(project.table(f"fudge/{name}")) for name in sizes} == sizes
