import pytest

BACK = "Driven back 2 m, loses an action"


@pytest.mark.parametrize(
    ("mode", "axe", "sword"),
    [
        ("normal", "Good", "Mediocre"),
        ("swapped", "Good", "Mediocre"),
        ("double", "Good", "Terrible"),
        ("two-foes", "Fair", "Terrible-1"),
        ("both-parry", "Good", "Mediocre"),
    ],
)
def test_the_axe_and_sword_example(project, mode, axe, sword):
    made = project.run("fudge.two_weapon", two_weapon="Good", primary="Superb", secondary="Fair", mode=mode)
    assert (made["values"]["primary"], made["values"]["secondary"]) == (axe, sword)
    assert "no higher than either" in made["notes"][0]


def test_parrying_with_both(calc):
    both = {"mode": "both-parry", "primary": "Superb"}
    assert calc("fudge.two_weapon", two_weapon="Good", secondary="Fair", **both)["parries"] == 4
    assert calc("fudge.two_weapon", two_weapon="Great", secondary="Great", **both)["parry"] == "Superb"


@pytest.mark.parametrize(("mode", "warned"), [("normal", False), ("double", True), ("two-foes", True)])
def test_a_double_attack_warns_that_it_leaves_an_opening(project, mode, warned):
    assert any("attacked at +1" in note for note in project.run("fudge.two_weapon", mode=mode)["notes"]) == warned


def test_too_little_skill_still_attacks(project):
    made = project.run("fudge.two_weapon", two_weapon="Poor", primary="Good", secondary="Good")
    assert made["answer"] == "Primary attacks at Poor, secondary cannot parry"


@pytest.mark.parametrize(("roll", "rounds"), [(-2, 2), (-1, 1), (0, 0), (3, 0)])
def test_the_whirlwind_example(calc, roll, rounds):
    assert calc("fudge.whirlwind", will="Fair", roll=roll)["stunned"] == rounds


@pytest.mark.parametrize(
    ("inputs", "modifier"),
    [
        ({"damage": 2}, 0),
        ({"damage": 6, "aggravated": 2}, 4),
        ({"footing": "Target on unsure footing", "charging": True}, 2),
        ({"footing": "Target off the ground", "wound": "Very Hurt"}, 4),
        ({"wound": "Incapacitated"}, 3),
        ({"attacker_kg": 179, "target_kg": 80}, 1),
        ({"attacker_kg": 80, "target_kg": 129}, 0),
        ({"attacker_kg": 80.1, "target_kg": 180.1}, -2),
        ({"technique": "Shield bash", "degree": 3}, 3),
        ({"technique": "Smashing blow", "degree": 2}, 2),
        ({"technique": "Smashing blow", "degree": 2, "bashing_weapon": False}, 0),
    ],
)
def test_a_bash_needs_good_after_its_modifiers(calc, inputs, modifier):
    assert [calc("fudge.bash", roll=roll - modifier, **inputs)["effect"] for roll in (0, 1)] == [False, True]


@pytest.mark.parametrize(
    ("id", "inputs", "result"),
    [
        ("bash", {"roll": 1, "check_roll": 0}, BACK),
        ("bash", {"roll": 1, "check_roll": -1}, f"{BACK}, falls and is Stunned"),
        ("thrust", {"degree": 3, "roll": 0}, "No effect"),
        ("thrust", {"degree": 4, "roll": 0, "will": "Poor", "check_roll": 1}, f"{BACK}, is Stunned"),
        ("throw", {"degree": 1, "roll": 0}, "Loses their next action"),
        ("throw", {"degree": 3, "roll": 0, "check_roll": 0}, "Thrown 3 m"),
        ("trip", {"speed_roll": 0}, "Stays up"),
        ("trip", {"speed_roll": -1, "health_roll": -1}, "Falls, Stunned"),
        ("trip", {"speed_roll": -1, "health_roll": -4}, "Falls, knocked out"),
        ("entangle", {"degree": 2, "roll": 0}, "Not Entangled, but Restrictions of 2"),
        ("entangle", {"roll": 4, "critical": True}, "Entangled"),
        ("takedown", {"degree": 1, "attacker_roll": 0, "defender_roll": 1}, "A tie: roll again"),
        ("takedown", {"degree": 1, "attacker_roll": 0, "defender_roll": 2}, "Defender on top"),
    ],
)
def test_what_follows_a_hit(calc, id, inputs, result):
    assert calc(f"fudge.{id}", **inputs)["result"] == result


def test_a_thrust_without_a_point(calc):
    assert [calc("fudge.thrust", pointed=False, piercing=skilled)["damage"] for skilled in (False, True)] == [-2, 0]


@pytest.mark.parametrize(
    ("inputs", "result"),
    [
        ({"check_roll": 2}, "The weapon holds"),
        ({"check_roll": 1}, "Disarmed"),
        ({"unarmed": True}, "The attempt fails"),
        ({"after_critical": True, "check_roll": 3}, "Disarmed"),
        ({"form": "break", "specialized": True, "check_roll": -1}, "The weapon breaks"),
        ({"form": "break", "specialized": True, "check_roll": -1, "weapon_bonus": 1}, "The weapon holds"),
        ({"form": "break", "specialized": True, "released": True}, "Disarmed"),
    ],
)
def test_a_disarm_that_wins_by_2(calc, inputs, result):
    assert calc("fudge.disarm", skill="Good", attack_roll=1, defence_roll=0, **inputs)["result"] == result


def test_how_far_a_weapon_flies(calc):
    rolls = {"attack_roll": 1, "defence_roll": 0, "check_roll": 0}
    assert [calc("fudge.disarm", flight_roll=die, **rolls)["metres"] for die in (-1, 0, 1)] == [1, 2, 3]


@pytest.mark.parametrize(
    ("inputs", "points", "result"),
    [
        ({"degree": 3}, 3, "Still held"),
        ({"degree": 0}, 1, "Still held"),
        ({"points": 4, "gained": 2, "escape_roll": 4}, 6, "Subdued"),
        ({"points": 2, "escape_roll": -3}, 2, "Still held"),
        ({"points": 2, "escape_roll": 1}, 1, "Still held"),
        ({"points": 2, "escape_roll": 2}, 0, "Breaks free"),
    ],
)
def test_subduing_a_foe_of_good_strength(calc, inputs, points, result):
    values = calc("fudge.grapple", strength="Good", **inputs)
    assert (values["goal"], values["points"], values["result"]) == (6, points, result)


@pytest.mark.parametrize(("roll", "penalty"), [(1, 2), (0, 3), (-4, 3)])
def test_distractions_add_one_at_most(calc, roll, penalty):
    assert calc("fudge.distraction", will="Good", new=2, penalty=2, roll=roll)["penalty"] == penalty


def test_wound_bands(calc):
    bands = ["Undamaged", "Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death"]
    wounds = [calc("fudge.wound", degree=degree, offence=2, armour=3)["wound"] for degree in range(12)]
    assert wounds == [band for band in bands for _ in range(2)]


def test_far_and_curved_shots(calc):
    assert [calc("fudge.far_shot", skill=level, base_range=60)["range"] for level in range(-3, 6)] == [
        63, 66, 69, 72, 75, 90, 105, 120, 135,
    ]  # fmt: skip
    bends = [calc("fudge.curved_shot", skill=level)["degrees"] for level in range(-3, 6)]
    assert bends == [5, 10, 15, 25, 45, 60, 90, 90, 120]
    assert calc("fudge.far_shot", skill="Superb", bow_skill="Good")["extra"] == 25


@pytest.mark.parametrize(
    ("metres", "expected"),
    [(5, ["Short", 0, 0]), (5.5, ["Medium", -1, 0]), (11, ["Medium", -1, 0]), (17, ["Long", -2, -1])],
)
def test_hurling_with_great_strength(calc, metres, expected):
    assert list(calc("fudge.hurl", strength="Great", metres=metres).values()) == expected
