import pytest

from tableside.kit.errors import BadInputs

SWORD, POLEARM, FIST = ({"weapon": f"{name} attack"} for name in ("Light melee", "Polearm", "Unarmed"))

CASES = [
    ({}, 0, 0, 0),
    ({"cover": "light"}, 1, 0, 0),
    ({"cover": "medium"}, 2, 0, 0),
    ({"cover": "Heavy (3/4)"}, 3, 0, 0),
    ({"cover": "near total"}, 4, 0, 0),
    ({"darkness": "dim light"}, 2, 0, 0),
    ({"darkness": "darkness"}, 4, 0, 0),
    ({"darkness": "pitch dark"}, 6, 0, 0),
    ({"range": "medium"}, 2, 0, 0),
    ({"range": "long range"}, 4, 0, 0),
    ({"range": "extreme"}, 8, 0, 0),
    ({"cover": "medium", "darkness": "dim", "range": "long", "aim": 1}, 8, 2, 0),
    ({"situation": "Moving Target"}, 2, 0, 0),
    ({"situation": "Moving Target", **SWORD}, 0, 0, 0),
    ({"situation": "Point Blank"}, 2, 0, 0),
    ({"situation": "Prone Opponent"}, 4, 0, 0),
    ({"situation": "Prone Opponent", **SWORD}, -2, 0, 0),
    ({"armed": "Melee weapon", **FIST}, 2, 0, 0),
    ({"armed": "Knife", **FIST}, 0, 0, 0),
    ({"armed": "Polearm", **FIST}, 2, 0, 0),
    ({"armed": "Polearm", **SWORD}, 2, 0, 0),
    ({"armed": "Polearm", **POLEARM}, 0, 0, 0),
    ({"size": "Small to Large"}, -2, 0, 0),
    ({"size": "Small to Large", **SWORD}, -2, 0, -2),
    ({"size": "Small to Large", "special": "Grapple", **FIST}, 2, 0, -2),
    ({"size": "Large to Small", **SWORD}, 2, 0, 2),
    ({"mounted": True}, 4, 0, 0),
    ({"mounted": True, **SWORD}, 2, 0, 0),
    ({"balancing": 5, **SWORD}, 5, 0, 0),
    ({"precision": "Hand"}, 4, 0, 0),
    ({"precision": "Head or vitals"}, 4, 0, 4),
    ({"precision": "Arms"}, 2, 0, 0),
    ({"precision": "Legs"}, 2, 0, 0),
    ({"precision": "Item", "by_size": 3}, 3, 0, 0),
    ({"special": "Disarm: Arm"}, 2, 0, 0),
    ({"special": "Disarm: Hand", "precision": "Hand"}, 4, 0, 0),
    ({"special": "Sweep", **POLEARM}, 2, 0, 0),
    ({"special": "Sweep", "precision": "Legs", **FIST}, 2, 0, 0),
    ({"special": "Savage Attack", **SWORD}, -2, 0, 2),
    ({"special": "Sneak Attack", "surprise": True}, -4, 0, 4),
    ({"special": "Sneak Attack", "target_effects": "Stunned", "precision": "Head or vitals"}, 0, 0, 8),
    ({"special": "Mounted Charge", **POLEARM}, 3, 0, 5),
    ({"special": "Spitting", "situation": "Point Blank"}, -2, 0, 0),
    ({"special": "Spitting", "situation": "Point Blank", "precision": "Head or vitals"}, 2, 0, 0),
    ({"effects": "Entangled;Distracted"}, 0, -2, -2),
    ({"target_effects": "Bound;Vulnerable"}, -2, 0, 0),
    ({"effects": "Vulnerable", "target_effects": "Distracted"}, 0, 0, 0),
    ({"wounds": 2, "other_difficulty": 1, "other_roll": 1, "other_damage": 3}, 1, -1, 3),
]


@pytest.mark.parametrize(("inputs", "difficulty", "roll", "damage"), CASES)
def test_the_three_totals(calc, inputs, difficulty, roll, damage):
    values = calc("actionpoints.attack", **inputs)
    assert (values["difficulty"], values["roll"], values["damage"]) == (difficulty, roll, damage)


@pytest.mark.parametrize(
    ("field", "words", "difficulty"),
    [
        ("cover", "1/4", 1),
        ("cover", "1/2", 2),
        ("cover", "3/4", 3),
        ("cover", "LIGHT COVER", 1),
        ("cover", "near-total cover", 4),
        ("darkness", "pitch darkness", 6),
        ("range", "Medium Rng", 2),
        ("range", "long rng", 4),
        ("range", "Extrme Rng (4xLR)", 8),
    ],
)
def test_other_words_for_a_case_select_it(calc, field, words, difficulty):
    assert calc("actionpoints.attack", **{field: words})["difficulty"] == difficulty


def test_other_words_stay_with_their_own_field_and_are_not_offered(calc):
    with pytest.raises(BadInputs, match=r"Use one of: Medium range, Long range, Extreme range\.$"):
        calc("actionpoints.attack", range="1/2")


def test_the_tables_are_whole(project):
    sizes = [len(project.table(f"actionpoints/{name}")) for name in ("costs", "effects", "complications", "specials")]
    assert sizes == [20, 11, 24, 27]


@pytest.mark.parametrize(("choice", "bonuses"), [("bonus", [0, 2, 4, 4, 4, 4]), ("points", [0, 2, 4, 6, 8, 8])])
def test_the_limit_on_aim(with_choice, choice, bonuses):
    project = with_choice("actionpoints/aim", choice)
    assert [project.run("actionpoints.attack", aim=aim)["values"]["roll"] for aim in range(6)] == bonuses


@pytest.mark.parametrize(("choice", "sign"), [("easier", -1), ("as printed", 1)])
@pytest.mark.parametrize(("allies", "theirs", "lead"), [(2, 1, 1), (6, 0, 3), (0, 5, -3), (2, 2, 0)])
def test_swarming(with_choice, choice, sign, allies, theirs, lead):
    project = with_choice("actionpoints/swarming", choice)
    made = project.run("actionpoints.attack", allies=allies, target_allies=theirs, **SWORD)
    assert made["values"]["difficulty"] == sign * lead


@pytest.mark.parametrize(("choice", "difficulty"), [("as printed", -1), ("penalty", 1)])
def test_dual_wielding(with_choice, choice, difficulty):
    made = with_choice("actionpoints/dual", choice).run("actionpoints.attack", situation="Dual Wielding")
    assert made["values"]["difficulty"] == difficulty


@pytest.mark.parametrize(("choice", "hits"), [("hits", [False, True, True]), ("misses", [False, False, True])])
def test_a_typed_roll_against_a_typed_base(with_choice, choice, hits):
    project = with_choice("actionpoints/tied-attack", choice)
    made = [project.run("actionpoints.attack", cover="heavy", aim=1, base=4, rolled=rolled) for rolled in (4, 5, 6)]
    assert [one["values"]["hit"] for one in made] == hits
    assert not any(one["odds"] for one in made)


def test_the_answer_says_which_way_difficulty_goes(project):
    assert "+2 (harder)" in project.run("actionpoints.attack", darkness="dim")["answer"]
    assert "-2 (easier)" in project.run("actionpoints.attack", target_effects="Vulnerable")["answer"]


@pytest.mark.parametrize(
    ("inputs", "cost"),
    [
        ({"aim": 2}, 3),
        ({"special": "Sweep", **POLEARM}, 3),
        ({"special": "Opportunity Attack", **POLEARM}, 1),
        ({"special": "Mounted Charge", **POLEARM}, 4),
        ({"special": "Execution", "target_effects": "Incapacitated", **SWORD}, 1),
    ],
)
def test_cost(calc, inputs, cost):
    assert calc("actionpoints.attack", **inputs)["cost"] == cost


def test_an_opportunity_attack_says_which_turn_pays(project):
    step = project.run("actionpoints.attack", special="Opportunity Attack", **SWORD)["steps"][-1]
    assert (step["label"], step["amount"]) == ("AP from your next turn", 1)


@pytest.mark.parametrize(
    ("inputs", "why"),
    [
        ({"effects": "Shaken"}, "Shaken"),
        ({"effects": "Stunned"}, "Stunned"),
        ({"effects": "Bound"}, "Bound"),
        ({"effects": "Entangled", "special": "Mounted Charge", **POLEARM}, "Entangled"),
        ({"effects": "Entangled", "special": "Push", "run_up": True, **FIST}, "run-up"),
        ({"special": "Opportunity Attack", "range": "extreme"}, "within reach"),
        ({"special": "Opportunity Attack;Mounted Charge", **POLEARM}, "no run"),
        ({"special": "Execution", "target_effects": "Incapacitated", "aim": 1, **SWORD}, "only for ranged"),
        ({"aim": 1, **SWORD}, "only for ranged"),
        ({"aim": 1, "mounted": True}, "mounted"),
        ({"range": "long", **SWORD}, "needs a ranged"),
        ({"range": "long", "situation": "Point Blank"}, "both"),
        ({"mounted": True, "balancing": 2, **SWORD}, "one Unstable"),
        ({"special": "Sneak Attack"}, "Defenseless"),
        ({"special": "Execution", "target_effects": "Knockout"}, "Incapacitated"),
        ({"special": "Sweep", **SWORD}, "unarmed or polearm"),
        ({"special": "Savage Attack"}, "only for melee"),
        ({"special": "Mounted Charge", **SWORD}, "polearm"),
        ({"special": "Disarm: Arm", "precision": "Legs"}, "to the arms"),
    ],
)
def test_a_missing_prerequisite_gets_its_rule(project, inputs, why):
    made = project.run("actionpoints.attack", **inputs)
    assert made["values"] == {"allowed": False}
    assert why in made["answer"]


@pytest.mark.parametrize(
    ("inputs", "field"), [({"precision": "Unarmored area"}, "by_size"), ({"balancing": 6, **SWORD}, "balancing")]
)
def test_values_that_the_rules_leave_open_are_asked_for(calc, inputs, field):
    with pytest.raises(BadInputs, match=field):
        calc("actionpoints.attack", **inputs)


@pytest.mark.parametrize(
    ("inputs", "answer"),
    [
        ({"special": "Savage Attack", "toughness": 6, **SWORD}, "Roll damage at +2, against Toughness 6"),
        ({"special": "Sweep", "dealt": 0, **FIST}, "No damage"),
        ({"special": "Sweep", "dealt": 1, **FIST}, "1 damage. A biped falls prone"),
        ({"precision": "Legs", "dealt": 1, **SWORD}, "1 damage"),
        ({"precision": "Arms", "dealt": 0}, "Strength at +2 difficulty, or drop the weapon"),
        ({"special": "Stinking Blade", "dealt": 0, **SWORD}, "No damage"),
        ({"special": "Stinking Blade", "dealt": 1, **SWORD}, "Vigor at difficulty 5, or catch Fleshrot"),
        ({"target_mounted": True, "dealt": 1}, "Agility + Riding, or fall"),
        ({"special": "Spitting"}, "The target is Distracted"),
        ({"special": "Grapple", "opposing": 9, **FIST}, "Miss: 9 against 9"),
        ({"special": "Grapple", "opposing": 7, "size": "Small to Large", **FIST}, "Miss: 9 against 9"),
        ({"special": "Grapple", "opposing": 2, "raises": 1, **FIST}, "The target is Bound"),
        ({"special": "Push", "strength": 4, "opposing": 4, **FIST}, "The push fails"),
        ({"special": "Push", "strength": 4, "opposing": 5, "run_up": True, "raises": 1, **FIST}, "Pushed back 2 m"),
    ],
)
def test_what_follows_a_hit(project, inputs, answer):
    assert project.run("actionpoints.attack", base=5, rolled=9, **inputs)["answer"].endswith(answer)


def test_distracted_may_spare_the_damage_roll(with_choice):
    made = with_choice("actionpoints/distracted", "not damage").run("actionpoints.attack", effects="Distracted")
    assert (made["values"]["roll"], made["values"]["damage"]) == (-2, 0)
