from dataclasses import replace

import pytest

from tableside.kit.errors import BadInputs


@pytest.mark.parametrize(
    ("trait", "difficulty", "modifier", "roll", "expected"),
    [
        ("Good", "Great", 0, 1, ["Great", 0, True]),
        ("Good", "Fair", -1, -1, ["Mediocre", -1, False]),
        ("Poor", "Fair", -1, -4, ["Terrible-4", -7, False]),
        ("Legendary", "Superb", 1, 2, ["Legendary+3", 5, True]),
    ],
)
def test_degrees(calc, trait, difficulty, modifier, roll, expected):
    values = calc("fudge.degree", trait=trait, difficulty=difficulty, modifier=modifier, roll=roll)
    assert [values["rolled"], values["margin"], values["success"]] == expected


def test_a_check_shows_whether_it_succeeds(project):
    shown = project.run("fudge.degree", roll=0)["shown"]
    assert [value["name"] for value in shown if value["main"]] == ["rolled", "margin", "success", "chance"]


def test_an_opposed_roll(project):
    made = project.run("fudge.opposed", attacker="Good", defender="Great", attacker_roll=-1, defender_roll=1)
    assert (made["values"]["margin"], made["answer"]) == (-3, "Defender wins by 3: Fair against Superb")


@pytest.mark.parametrize(
    ("id", "inputs", "attack", "defence"),
    [
        ("melee", {}, "Fair", "Mediocre"),
        ("melee", {"skill": "Great", "secondary": True}, "Fair", "Mediocre"),
        ("melee", {"circumstances": "Flanking;Kneeling;Treacherous ground"}, "Mediocre", "Mediocre"),
        ("melee", {"circumstances": "Rear", "shield": "Large"}, "Great", "Mediocre"),
        ("melee", {"circumstances": "Blind", "defender_circumstances": "Prone;Surprised"}, "Terrible", "Terrible-1"),
        ("melee", {"distance": "Short", "weapon": "Long", "shield": "Large"}, "Poor", "Good"),
        ("melee", {"distance": "Contact", "weapon": "Short"}, "Fair", "Mediocre"),
        ("melee", {"defence": "Parry", "parry_skill": "Great", "parry_bonus": 1, "shield": "Small"}, "Fair", "Amazing"),
        ("melee", {"defence": "Half-Parry", "defender_moves": "Secondary phase;Off hand"}, "Fair", "Terrible-1"),
        ("melee", {"defender_moves": "Secondary phase;Whirlwind Attack"}, "Fair", "Fair"),
        ("melee", {"defence": "Dodge", "agility": "Good"}, "Fair", "Fair"),
        ("melee", {"feint": True, "defence": "Parry", "parry_skill": "Poor"}, "Poor", "Mediocre"),
        ("melee", {"feint": True, "defence": "Dodge", "agility": "Poor"}, "Poor", "Terrible"),
        ("melee", {"defence": "Unaware", "agility": "Terrible"}, "Fair", "Poor"),
        ("melee", {"skill": "Superb", "two_weapon": "Good"}, "Good", "Mediocre"),
        ("missile", {"defence": "Parry", "parry_skill": "Superb", "mode": "Short burst"}, "Good", "Terrible"),
        ("missile", {"from_rear": True, "shield": "Large"}, "Fair", "Terrible"),
        ("missile", {"kind": "Melee weapon", "hurled": "Long"}, "Poor", "Terrible"),
        ("melee", {"defence": "Unaware", "agility": "Superb", "defender_circumstances": "Surprised"}, "Fair", "Poor"),
        ("melee", {"agility": "Superb", "defender_circumstances": "Passive;Kneeling"}, "Fair", "Terrible"),
        ("melee", {"feint": True, "defence": "Parry", "parry_skill": "Superb", "shield": "Large"}, "Poor", "Mediocre"),
        (
            "melee",
            {"moves": "Target made a Second Strike", "shield": "Large", "defender_wound": "Hurt"},
            "Good",
            "Poor",
        ),
        (
            "melee",
            {"conditions": "Dazed", "wound": "Very Hurt", "defender_conditions": "Stunned"},
            "Terrible",
            "Terrible",
        ),
        ("melee", {"defender_circumstances": "Passive", "shield": "Large"}, "Fair", "Poor"),
        ("missile", {"defender_circumstances": "Passive", "shield": "Large"}, "Fair", "Terrible-1"),
        ("melee", {"distraction": 1, "restrictions": 2, "defender_modifier": 2}, "Terrible", "Good"),
        ("missile", {}, "Fair", "Terrible"),
        ("missile", {"moves": "Running Shot, at a run"}, "Mediocre", "Terrible"),
        ("missile", {"shield": "Small", "aim": "Iron sights"}, "Good", "Terrible"),
        ("missile", {"shield": "Medium", "aim": "Other sights", "mode": "Short burst"}, "Superb", "Mediocre"),
        ("missile", {"aim": "Other sights", "switched": True, "defence": "Unaware"}, "Good", "Terrible-1"),
        ("missile", {"aim": "Iron sights", "follow_up": True, "secondary": True}, "Mediocre", "Terrible"),
        (
            "missile",
            {"circumstances": "Unable to see", "defender_circumstances": "Prone;Partial cover"},
            "Terrible-1",
            "Fair",
        ),
        (
            "missile",
            {"moves": "Quick shot, extra shot", "secondary": True, "target_number": 3},
            "Terrible-1",
            "Terrible",
        ),
    ],
)
def test_levels_before_the_dice(calc, id, inputs, attack, defence):
    values = calc(f"fudge.{id}", **inputs)
    assert (values["attack"], values["defence"]) == (attack, defence)


def test_a_charge_that_wounds(project):
    inputs = {
        "skill": "Good",
        "circumstances": "Charging",
        "attack_roll": 1,
        "defence_roll": 1,
        "offence": 3,
        "armour": 2,
    }
    assert project.run("fudge.melee", **inputs)["answer"] == "Hit by 3: Superb against Fair. Very Hurt (-2)"


@pytest.mark.parametrize(
    ("mode", "attack", "damage", "bullets"),
    [
        ("Single shot", "Fair", 0, 1),
        ("Short burst", "Good", 0, 5),
        ("Medium burst", "Good", 1, 10),
        ("Long burst", "Great", 1, 30),
    ],
)
def test_bursts(calc, mode, attack, damage, bullets):
    values = calc("fudge.missile", mode=mode)
    assert (values["attack"], values["damage_modifier"], values["bullets"]) == (attack, damage, bullets)


@pytest.mark.parametrize(("attack_roll", "stray_roll", "stray"), [(-3, -2, "1"), (-3, -1, "0"), (0, -4, None)])
def test_firing_into_melee(calc, attack_roll, stray_roll, stray):
    rolls = {"attack_roll": attack_roll, "defence_roll": 0, "stray_roll": stray_roll}
    assert calc("fudge.missile", circumstances="Firing into melee", **rolls)["stray"] == stray


@pytest.mark.parametrize(
    ("roll", "target_roll", "result"),
    [(-2, -4, "Spray fails"), (-1, -1, "Target is hit"), (-1, 0, "Target escapes"), (4, None, "Critical: all are hit")],
)
def test_sprays(calc, roll, target_roll, result):
    assert calc("fudge.spray", roll=roll, target_roll=target_roll)["result"] == result


@pytest.mark.parametrize(
    ("mode", "loaded", "cone", "bullets"),
    [
        ("Short spray", None, 30, 5),
        ("Long spray", 30, 90, 30),
        ("Shooting wild", None, 60, 10),
        ("Shooting wild", 6, 60, 6),
        ("Shooting wild", 5, 30, 5),
    ],
)
def test_cones_and_bullets(calc, mode, loaded, cone, bullets):
    values = calc("fudge.spray", mode=mode, loaded=loaded)
    assert (values["cone"], values["bullets"]) == (cone, bullets)


def test_automatic_fire_says_what_it_needs_when_the_weapon_is_not_named(project):
    for id, mode in (("missile", "Short burst"), ("spray", "Short spray")):
        assert "This needs an automatic weapon." in project.run(f"fudge.{id}", mode=mode)["notes"]
    assert not project.run("fudge.spray", mode="Shooting wild", kind="Gun")["forbidden"]


@pytest.mark.parametrize(
    ("inputs", "damage"),
    [
        ({"dodge_roll": -2}, 6),
        ({"dodge_roll": -1}, 6),
        ({"dodge_roll": 1}, 4),
        ({"dodge_roll": 1, "dodge_skill": "Superb"}, 2),
        ({"dodge_roll": 2, "defender_moves": "Secondary phase"}, 5),
    ],
)
def test_a_dodge_adds_its_rolled_degree_to_the_defensive_factors(calc, inputs, damage):
    hit_by_3 = {"attack_roll": 3, "defence_roll": 0, "agility": "Good", "offence": 4, "armour": 1}
    assert calc("fudge.melee", defence="Dodge", **hit_by_3, **inputs)["damage"] == damage


@pytest.mark.parametrize(("choice", "level"), [("every defence", "Poor"), ("base only", "Fair")])
def test_the_missile_penalty_on_a_dodge_that_is_the_defence_roll(with_choice, choice, level):
    edited = with_choice("fudge/missile-defence", choice)
    source = edited.source("fudge/rulings")
    cells = tuple(
        tuple({"lessens damage": "defence roll"}.get(cell, cell) for cell in row) for row in source.table.cells
    )
    both = replace(
        edited, tables=edited.tables | {"fudge/rulings": replace(source, table=replace(source.table, cells=cells))}
    )
    assert both.run("fudge.missile", defence="Dodge")["values"]["defence"] == level


def test_each_roll_is_asked_for_only_once_it_applies(project):
    def asked(**inputs):
        return project.run("fudge.melee", method="Bash", defence="Dodge", offence=3, **inputs)["asks"][3:]

    hit, wound = {"attack_roll": 1, "defence_roll": 0}, ["dodge_roll", "offence", "armour"]
    assert asked() == asked(attack_roll=-2, defence_roll=0) == []
    assert asked(**hit) == asked(**hit, dodge_roll=0, armour=5) == wound
    assert asked(**hit, dodge_roll=0) == asked(**hit, dodge_roll=0, effect_roll=-3) == [*wound, "effect_roll"]
    assert asked(**hit, dodge_roll=0, effect_roll=-2) == [*wound, "effect_roll", "check_roll"]


@pytest.mark.parametrize(
    ("inputs", "ending"),
    [
        ({"method": "Thrust", "effect_roll": 0}, "Very Hurt (-2). No effect"),
        ({"method": "Thrust", "effect_roll": 1}, "loses an action. Now roll Will"),
        ({"method": "Thrust", "special": "Thrust without a point", "effect_roll": 0}, "Hurt (-1). No effect"),
        (
            {"method": "Thrust", "special": "Thrust without a point", "piercing": True, "effect_roll": -2},
            "Very Hurt (-2). No effect",
        ),
        ({"method": "Throw", "effect_roll": 0, "check_roll": -4}, "Mediocre. Thrown 2 m, knocked out"),
        ({"method": "Trip", "check_roll": -1, "health_roll": 0}, "Mediocre. 2 distractions. Falls"),
        ({"method": "Entangle", "check_roll": 0}, "Mediocre. Not Entangled, but Restrictions of 2"),
        ({"method": "Grapple"}, "Mediocre. Gripped"),
    ],
)
def test_a_method_follows_a_hit_by_2_in_the_same_form(project, inputs, ending):
    assert project.run("fudge.melee", attack_roll=1, defence_roll=0, offence=3, **inputs)["answer"].endswith(ending)


def test_a_trip_by_2_leads_on_to_a_check_of_2_distractions(project):
    [onward] = project.run("fudge.melee", attack_roll=1, defence_roll=0, method="Trip")["next"]
    assert (onward["calculator"], onward["inputs"]["new"]) == ("fudge.distraction", "2")


@pytest.mark.parametrize(("roll", "works"), [(0, False), (1, True)])
def test_a_feint_is_held_to_the_weapon_skill_and_must_win(calc, roll, works):
    skills = {"feinting": "Superb", "skill": "Good", "foe_skill": "Good"}
    assert calc("fudge.feint", attack_roll=roll, defence_roll=0, **skills)["works"] is works


def test_the_relative_degree_is_named_once(project):
    made = project.run("fudge.melee", attack_roll=1, defence_roll=0, offence=3)
    assert [step["label"] for step in made["steps"]].count("Relative Degree") == 1


BOTH_PARRY = {"mode": "both-parry", "two_weapon": "Good", "primary": "Superb"}


@pytest.mark.parametrize(
    ("ruling", "id", "inputs", "name", "by_choice"),
    [
        ("tied-attack", "melee", {"attack_roll": 0, "defence_roll": 1}, "hit", {"misses": False, "hits": True}),
        ("criticals", "degree", {"trait": "Superb", "roll": 1}, "critical", {"natural": False, "margin": True}),
        ("criticals", "degree", {"trait": "Good", "roll": -4}, "critical", {"natural": True, "margin": False}),
        (
            "poor-defence",
            "melee",
            {"agility": "Poor", "defence": "Unaware"},
            "defence",
            {"ceiling": "Terrible", "fixed": "Poor"},
        ),
        ("missile-parry", "missile", {"defence": "Parry"}, "defence", {"no": "Terrible", "yes": "Poor"}),
        ("dodge", "melee", {"defence": "Dodge"}, "defence", {"defence roll": "Fair", "lessens damage": "Mediocre"}),
        (
            "shield-offence",
            "melee",
            {"own_shield": "Large"},
            "attack",
            {"ignored": "Fair", "bonus": "Great", "penalty": "Poor"},
        ),
        (
            "follow-up",
            "missile",
            {"aim": "Other sights", "follow_up": True},
            "attack",
            {"replaces": "Good", "adds": "Superb"},
        ),
        ("break-weapon", "disarm", {"form": "break"}, "allowed", {"specialization": False, "anyone": None}),
        (
            "both-parry",
            "two_weapon",
            BOTH_PARRY,
            "parry",
            {"at least one": "Great", "if it helps": "Good", "always": "Fair"},
        ),
    ],
)
def test_each_choice_of_a_ruling(with_choice, ruling, id, inputs, name, by_choice):
    for choice, expected in by_choice.items():
        assert with_choice(f"fudge/{ruling}", choice).run(f"fudge.{id}", **inputs)["values"].get(name) == expected


@pytest.mark.parametrize(
    ("id", "inputs", "reason"),
    [
        ("melee", {"circumstances": "Charging", "secondary": True}, "Full action"),
        ("melee", {"conditions": "Stunned"}, "cannot attack"),
        ("melee", {"distance": "Contact", "weapon": "Long"}, "long weapon cannot"),
        ("melee", {"distance": "Long", "weapon": "Short"}, "short weapon cannot"),
        ("melee", {"defence": "Parry", "parry_skill": "Mediocre"}, "needs Fair"),
        ("melee", {"defence": "Parry", "circumstances": "Rear"}, "front and flanks"),
        ("melee", {"defence": "Dodge", "agility": "Poor"}, "no attacks"),
        ("melee", {"defence": "Parry", "defender_circumstances": "Charging"}, "Full action"),
        ("missile", {"defence": "Dodge", "defender_moves": "Whirlwind Attack"}, "Full action"),
        ("melee", {"defence": "Dodge", "defender_circumstances": "Passive"}, "passive"),
        ("melee", {"defence": "Half-Parry", "moves": "Target made a Second Strike"}, "ends a Half-Parry"),
        ("missile", {"mode": "Short burst", "moves": "Quick shot, extra shot"}, "archery"),
        ("missile", {"mode": "Long burst", "moves": "Running Shot, at a run"}, "Running is a Full action"),
        ("missile", {"secondary": True, "moves": "Running Shot, at a run"}, "Running is a Full action"),
        ("missile", {"mode": "Long burst", "aim": "Iron sights"}, "cannot be aimed"),
        ("missile", {"mode": "Medium burst", "secondary": True}, "Primary action"),
        ("missile", {"aim": "Iron sights", "secondary": True}, "Primary phase"),
        ("missile", {"aim": "Iron sights", "follow_up": True, "switched": True}, "same target"),
        *((id, {"conditions": "Stunned"}, "cannot attack") for id in ("missile", "spray", "disarm", "feint")),
        *((id, {"conditions": "Dazed", "just_dazed": True}, "Dazed") for id in ("melee", "missile", "spray", "disarm")),
        *(("missile", {"kind": "Gun", "mode": f"{size} burst"}, "automatic") for size in ("Short", "Medium", "Long")),
        *(("spray", {"kind": "Gun", "mode": f"{size} spray"}, "automatic") for size in ("Short", "Medium", "Long")),
        ("spray", {"kind": "Crossbow", "mode": "Shooting wild"}, "needs a gun"),
        ("spray", {"secondary": True}, "Primary action"),
        ("missile", {"kind": "Short bow", "secondary": True}, "Primary action"),
        ("missile", {"kind": "Longbow", "secondary": True}, "Full action"),
        ("missile", {"kind": "Gun", "moves": "Quick shot, extra shot"}, "needs a bow"),
        ("missile", {"kind": "Melee weapon"}, "Hurling Strike"),
        ("missile", {"from_rear": True, "defence": "Dodge"}, "front and flanks"),
        ("disarm", {"distance": "Long", "weapon": "Short"}, "short weapon cannot"),
        ("feint", {"feinting": ""}, "untrained"),
        ("spray", {"mode": "Long spray", "loaded": 29}, "30 bullets"),
        ("bash", {"damage": 0}, "no damage"),
        ("disarm", {"form": "break", "specialized": True, "unarmed": True}, "unarmed"),
        ("hurl", {"strength": "Poor", "metres": 13.5}, "13 m at most"),
        ("curved_shot", {"far_enough": False}, "Medium range"),
        ("two_weapon", {"two_weapon": ""}, "untrained"),
        ("two_weapon", {"mode": "both-parry", "secondary": "Mediocre"}, "needs Fair"),
    ],
)
def test_what_the_rules_forbid(project, id, inputs, reason):
    made = project.run(f"fudge.{id}", **inputs)
    assert made["forbidden"] and reason in made["answer"] and made["steps"][0]["rule"]


@pytest.mark.parametrize("inputs", [{"circumstances": "Flanking;Rear"}, {"attack_roll": 5}, {"skill": "Okay"}])
def test_bad_input_names_its_field(calc, inputs):
    with pytest.raises(BadInputs) as raised:
        calc("fudge.melee", **inputs)
    assert raised.value.messages.keys() == inputs.keys()
