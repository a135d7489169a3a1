from collections import defaultdict
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.kit.refusals import overruling

KICK = {"weapon": "Unarmed", "move": "Kick"}
HELPLESS = {"also": "Helpless foe"}


@pytest.mark.parametrize(
    ("inputs", "target"),
    [
        ({"skill": 63, "in_play": "Chosen of Manann", "qualities": "Best Quality", "action": "Charge"}, 88),
        ({"skill": 63, "qualities": "Best Quality", "action": "Charge"}, 78),
        ({"action": "All Out Attack", "situation": "Three to one;Stunned foe"}, 100),
        ({"situation": "Aim;Two to one", "qualities": "Master Quality", "talents": "Sharpshooter"}, 70),
        ({"in_play": "Hatred;Grudge-born Fury"}, 55),
        ({"weapon": "Missile", "in_play": "Hatred;Chosen of Manann", "qualities": "Best Quality"}, 50),
        ({"action": "Feint", "talents": "Swashbuckler"}, 50),
        ({"talents": "Swashbuckler;Blind Courage;Street Fighting;Wrestling"}, 40),
        ({"also": "Running foe;Polearm master"}, 50),
        ({"weapon": "Missile", "also": "Running foe;Shield in front"}, 10),
        ({"weapon": "Firearm", "situation": "Point blank", "also": "Damaged gun"}, 60),
        ({"weapon": "Missile", **HELPLESS}, 70),
        ({"weapon": "Missile", "situation": "Stunned foe"}, 60),
        ({"weapon": "Net", "mastery": "Trident and Net"}, 50),
        ({"weapon": "Unarmed", "move": "Body Slam", "held": True, "talents": "Street Fighting;Wrestling"}, 60),
        ({"weapon": "Unarmed", "move": "Shield Bash", "talents": "Street Fighting"}, 40),
        ({"training": "untrained specialist", "action": "Charge"}, 30),
        ({"training": "untrained specialist", **HELPLESS}, 40),
    ],
)
def test_target(attack, inputs, target):
    assert attack(**inputs)["target"] == target


def test_a_target_of_43_fumbles_on_44_and_every_higher_double(attack):
    results = {roll: attack(skill=43, roll=roll) for roll in range(1, 101)}
    assert [roll for roll, one in results.items() if one["fumble"]] == [44, 55, 66, 77, 88, 99, 100]
    assert [roll for roll, one in results.items() if one["hit"]] == list(range(1, 44))
    assert sum(one["location"] == "head" for one in results.values()) == 9
    assert results[77]["fumble_result"] == "Twisted ankle"


@pytest.mark.parametrize(
    ("roll", "inputs", "location"),
    [
        (37, {}, "body"),
        (25, {}, "left arm"),
        (10, {}, "head"),
        (51, {}, "head"),
        (61, {}, "right arm"),
        (9, {}, "right leg"),
        ("00", {}, "left leg"),
        (9, {"weapon": "Unarmed", "move": "Punch"}, "right arm"),
        (19, {"weapon": "Unarmed", "move": "Shield Bash"}, "left arm"),
        (10, KICK, "body"),
        (10, {**KICK, "down": True}, "head"),
        (37, {"weapon": "Unarmed", "move": "Head Butt", "held": True}, "head"),
        (37, {"in_play": "Strike to Stun"}, "head"),
        (37, {"choose": "Head", **HELPLESS}, "head"),
    ],
)
def test_location(attack, roll, inputs, location):
    assert attack(skill=100, roll=roll, **inputs)["location"] == location


def test_precise_and_strike_to_injure_move_a_hit_10_each(attack):
    both = {"qualities": "Precise", "talents": "Strike to Injure"}
    assert attack(skill=60, roll=53, qualities="Precise")["reachable"] == ["right arm", "left arm"]
    assert attack(skill=60, roll=53, **both)["reachable"] == ["right arm", "left arm", "head"]
    assert attack(skill=60, roll=53, choose="Head", qualities="Precise") == {"allowed": False}
    assert "head" not in attack(skill=60, roll=53, weapon="Missile", **both)["reachable"]
    assert attack(roll=10, **both)["reachable"] == ["head", "right arm"]
    assert "head" in attack(skill=60, roll=52, weapon="Missile", mastery="Longbows")["reachable"]


@pytest.mark.parametrize(
    ("inputs", "wounds"),
    [
        ({"talents": "Strike Mighty Blow"}, 5 + 4 + 1 - 3 - 2),
        ({"qualities": "Armour Piercing", "weapon_damage": -1}, 5 + 4 - 1 - 3 - 1),
        ({"weapon": "Missile", "weapon_damage": 3, "talents": "Mighty Shot;Strike Mighty Blow"}, 5 + 3 + 1 - 3 - 2),
        ({"action": "Charge", "talents": "Blind Courage", "mastery": "Knives"}, 5 + 4 + 1 + 1 - 3 - 2),
        ({**KICK, "die": 9}, 9 + 4 - 3 - 3 - 4),
        ({**KICK, "die": 9, "armoured": True}, 9 + 4 - 2 - 3 - 4),
        ({**KICK, "die": 9, "qualities": "Armour Piercing"}, 9 + 4 - 3 - 3 - 2),
        ({"weapon": "Unarmed", "move": "Punch"}, 0),
        ({"weapon": "Unarmed", "move": "Trip"}, 5 - 3),
        ({"weapon": "Unarmed", "move": "Shield Bash"}, 5 + 4 - 2 - 3 - 2),
        ({"weapon": "Unarmed", "move": "Grab"}, None),
        ({"weapon": "Natural"}, 5 + 4 - 3 - 2),
        ({"weapon": "Whip", "die": 10, "fury_roll": 1, "fury_dice": "5"}, 10 + 1 - 3 - 4),
        ({"die": 10, "fury_roll": 41, "fury_dice": "5"}, 10 + 4 - 3 - 2),
        ({"die": 10, "fury_roll": 40, "fury_dice": "5 7"}, 15 + 4 - 3 - 2),
        ({"roll": 10, "head_ap": 0, "leg_ap": 5}, 5 + 4 - 3),
        ({"weapon": "Missile", **HELPLESS, "die": 9}, 9 - 3 - 2),
    ],
)
def test_wounds(attack, inputs, wounds):
    assert attack(**{"roll": 37, "die": 5, "sb": 4, "tb": 3, "ap": 2} | inputs)["wounds"] == wounds


def test_the_main_values_are_on_show(project):
    def main(calculator, **inputs):
        return {
            value["name"] for value in project.run(calculator, **inputs)["shown"] if value["main"] and value["text"]
        }

    assert main("tomhammer.attack", skill=43, roll=37) == {"hit", "location", "fumble"}
    assert main("tomhammer.group_shot", roll=65) == {"result"}


def test_stun(attack):
    blow = {"die": 7, "sb": 4, "tb": 3, "ap": 2}
    assert attack(roll=37, **blow)["stun_percent"] is None
    assert attack(roll=10, qualities="Pummeling", **blow)["stun_percent"] == 40
    assert [attack(roll=10, stun_roll=roll, **blow)["stun"] for roll in (30, 31)] == [True, False]
    struck = attack(roll=37, in_play="Strike to Stun", qualities="Pummeling", **blow)
    assert (struck["stun_percent"], struck["wounds"]) == (6 * 5 + 20, 3)
    assert attack(roll=10, die=9, sb=20)["stun_percent"] == 100


def test_knock_down_needs_more_than_sb_plus_tb(attack):
    assert [attack(roll=37, die=die, sb=4, tb=3, foe_sb=3)["knock_down"] for die in (5, 6)] == [False, True]


def test_criticals_stack(attack):
    assert attack(roll=37, die=2, critical=2)["critical"] == 4
    assert [attack(roll=37, die=die, wounds_left=3)["critical"] for die in (3, 5)] == [None, 2]


def test_an_unfinished_fury_says_so(project):
    assert "test Ulric's Fury against 40" in project.run("tomhammer.attack", roll=37, die=10)["answer"]
    assert "roll a d10" in project.run("tomhammer.attack", roll=37, die=10, fury_roll=1, fury_dice="10")["answer"]


@pytest.mark.parametrize(
    ("inputs", "asks"),
    [
        ({}, "roll"),
        ({"roll": 90}, "roll"),
        ({"roll": 37}, "roll defence die"),
        ({"roll": 37, "weapon": "Missile"}, "roll die"),
        ({"roll": 37, "situation": "Stunned foe"}, "roll die"),
        ({"roll": 37, "action": "Feint", "feint_won": True}, "feint_won roll die"),
        ({"roll": 37, "defence": "Dodge"}, "roll defence defence_roll"),
        ({"roll": 37, "defence": "Dodge", "defence_roll": 30}, "roll defence defence_roll"),
        ({"roll": 37, "defence": "Dodge", "defence_roll": 31}, "roll defence defence_roll die"),
        ({"roll": 37, "die": 5, "qualities": "Impact"}, "roll defence die impact_die"),
        ({"roll": 10, "die": 10}, "roll defence die fury_roll"),
        ({"roll": 10, "die": 10, "fury_roll": 40}, "roll defence die fury_roll fury_dice"),
        ({"roll": 10, "die": 4, "stun_roll": 20, "foe_toughness": 30}, "roll defence die stun_roll toughness_roll"),
        ({"roll": 37, "die": 4, "foe_sb": 3, "foe_agility": 30}, "roll defence die agility_roll"),
        (
            {"roll": 37, "die": 1, "weapon": "Unarmed", "move": "Trip", "foe_agility": 30},
            "roll defence die agility_roll",
        ),
        ({"roll": 11, "skill": 10}, "roll backlash_die"),
    ],
)
def test_each_step_is_asked_for_once_it_applies(project, inputs, asks):
    assert project.run("tomhammer.attack", **inputs)["asks"] == asks.split()


def test_impact_waits_for_its_second_die(attack):
    assert attack(roll=37, die=5, qualities="Impact")["wounds"] is None


@pytest.mark.parametrize(
    ("inputs", "most"),
    [
        ({"defence": "Parry", "parry_with": "Shield", "foe_ws": 45}, 55),
        ({"defence": "Parry", "parry_with": "Off-hand weapon", "foe_ws": 45, "qualities": "Slow"}, 35),
        ({"defence": "Parry", "foe_ws": 45, "foe_qualities": "Defensive", "foe_outreached": True}, 45),
        ({"defence": "Dodge", "foe_dodge": 50, "qualities": "Fast", "also": "Running foe"}, 20),
    ],
)
def test_a_defence_stops_the_hit(attack, inputs, most):
    assert [attack(roll=37, die=5, defence_roll=roll, **inputs)["wounds"] for roll in (most, most + 1)] == [None, 5]


def test_leaning_into_the_blow_doubles_its_wounds(attack):
    assert attack(roll=37, die=8, tb=3, defence="Parry", foe_ws=10, defence_roll=11)["wounds"] == 10


def test_a_weapon_that_parries_a_punch_hits_the_arm(attack):
    parried = {"roll": 37, "defence": "Parry", "defence_roll": 5, "backlash_die": 6, "foe_sb": 4, "own_tb": 3}
    assert attack(weapon="Unarmed", own_ap=5, own_arm_ap=1, **parried)["attacker_wounds"] == 6 + 4 - 3 - 1
    assert attack(weapon="Unarmed", parry_with="Shield", **parried)["attacker_wounds"] is None
    assert attack(weapon="Natural", **parried)["attacker_wounds"] is None


def test_guns_that_fail_even_on_a_hit(attack):
    assert attack(skill=99, roll=99, weapon="Firearm")["hit"]
    assert attack(skill=99, roll=96, weapon="Firearm", qualities="Unreliable")["fumble_result"] == "Misfire"
    assert attack(skill=110, roll=91, weapon="Firearm", also="Damaged gun")["fumble_result"] == "Misfire"
    assert attack(weapon="Firearm", qualities="Unreliable")["fumble_chance"] == "1/10"


@pytest.mark.parametrize(
    "inputs",
    [
        {"weapon": "Missile", "situation": "Point blank"},
        {"situation": "Point blank"},
        {"weapon": "Missile", "action": "Charge"},
        {"weapon": "Missile", "also": "Called shot"},
        {"weapon": "Missile", "in_play": "Strike to Stun"},
        {**KICK, "action": "Dirty Trick"},
        {**KICK, "in_play": "Strike to Stun"},
        {"action": "Dirty Trick", "talents": "Street Fighting"},
        {"weapon": "Unarmed", "move": "Head Butt"},
        {"unable": "Surprised"},
        {"roll": 37, "weapon": "Missile", "defence": "Parry"},
        {"roll": 37, "situation": "Stunned foe", "defence": "Dodge"},
    ],
)
def test_forbidden(attack, inputs):
    assert attack(**inputs) == {"allowed": False}


FURY = {"roll": 37, "die": 10, "fury_roll": 45, "fury_dice": "10 3", "action": "Charge"}
STREET = {**KICK, "roll": 37, "die": 5, "sb": 4, "talents": "Street Fighting;Strike Mighty Blow"}


@pytest.mark.parametrize(
    ("ruling", "other", "inputs", "value", "usual", "changed"),
    [
        ("impact", "sum", {"roll": 37, "die": 3, "impact_die": 6, "qualities": "Impact"}, "damage", 6, 9),
        ("fury-test", "base", FURY, "damage", 23, 10),
        ("fury-dice", "once", FURY, "damage", 23, 20),
        ("head-stun", "before", {"roll": 10, "die": 8, "tb": 3}, "stun_percent", 25, 40),
        ("halves", "up", {"skill": 45, "training": "untrained specialist"}, "target", 22, 23),
        ("halves", "up", {"roll": 37, "die": 7, "in_play": "Strike to Stun"}, "wounds", 3, 4),
        ("helpless-hit", "also melee", {"roll": 90, **HELPLESS}, "hit", False, True),
        ("helpless-hit", "never", {"roll": 90, "training": "trained specialist", **HELPLESS}, "hit", True, False),
        ("double-damage", "after", {"roll": 37, "die": 8, "tb": 3, **HELPLESS}, "wounds", 13, 10),
        ("called-shot", "penalty only", {"weapon": "Missile", "also": "Helpless foe;Called shot"}, "target", 50, 20),
        ("sharpshooter", "adds", {"weapon": "Missile", "situation": "Aim", "talents": "Sharp"}, "target", 60, 70),
        ("blind-courage", "replaces", {"action": "Charge", "talents": "Blind Courage"}, "target", 60, 50),
        ("unarmed-talents", "one", STREET, "damage", 8, 7),
        ("stunned-bonus", "melee only", {"weapon": "Missile", "situation": "Stunned foe"}, "target", 60, 40),
        ("misfire", "all guns", {"weapon": "Firearm", "roll": 97}, "fumble", False, True),
    ],
)
def test_rulings_with_a_choice(attack, with_choice, ruling, other, inputs, value, usual, changed):
    assert attack(**inputs)[value] == usual
    assert with_choice(f"tomhammer/{ruling}", other).run("tomhammer.attack", **inputs)["values"][value] == changed


def test_a_shot_is_dodged_only_by_a_ruling(attack, with_choice):
    dodged = {"weapon": "Missile", "roll": 37, "defence": "Dodge", "defence_roll": 5}
    assert attack(**dodged) == {"allowed": False}
    assert with_choice("tomhammer/shots", "dodge").run("tomhammer.attack", **dodged)["values"]["defended"]


@pytest.mark.parametrize("impact", [False, True])
def test_odds_match_icepool(attack, impact):
    skill, sb, tb, armour, helmet = 57, 4, 3, 2, 1
    d10 = icepool.d10.highest(2) if impact else icepool.d10
    fury = (icepool.d100 <= skill).if_else(icepool.d10.explode(depth=6), 0)
    damage = d10.map({10: 10 + fury}) + sb

    def wounds(roll, dealt, only_head=False):
        head = 1 <= (roll % 10) * 10 + roll // 10 % 10 <= 15
        return max(0, dealt - tb - (helmet if head else armour)) if roll <= skill and (head or not only_head) else 0

    taken = icepool.map(wounds, icepool.d100, damage)
    stun = icepool.map(lambda roll, dealt: min(100, 5 * wounds(roll, dealt, True)), icepool.d100, damage)
    qualities = "Impact" if impact else ""
    odds = attack(skill=skill, sb=sb, tb=tb, ap=armour, head_ap=helmet, foe_sb=4, wounds_left=31, qualities=qualities)
    assert Fraction(odds["hit_chance"]) == Fraction(57, 100)
    assert Fraction(odds["fumble_chance"]) == Fraction(5, 100)
    assert Fraction(odds["wound_chance"]) == taken.probability(">", 0)
    assert Fraction(odds["knock_down_chance"]) == taken.probability(">", 7)
    assert Fraction(odds["critical_chance"]) == taken.probability(">", 31)
    assert Fraction(odds["stun_chance"]) == stun.mean() / 100
    assert Fraction(odds["fury_chance"]) == Fraction(57, 100) ** 2 * d10.probability(10)


@given(
    skill=st.integers(0, 120),
    roll=st.none() | st.integers(1, 100),
    die=st.none() | st.integers(1, 10),
    numbers=st.fixed_dictionaries(dict.fromkeys(("sb", "tb", "ap"), st.integers(0, 12))),
    weapon=st.sampled_from(["Melee", "Unarmed", "Natural"]),
    in_play=st.sampled_from(["", "Strike to Stun"]),
    also=st.sampled_from(["", "Helpless foe"]),
)
def test_totals_equal_their_steps_and_charts_add_up(project, numbers, **inputs):
    report = project.run("tomhammer.attack", **inputs, **numbers)
    sums = defaultdict(int)
    for line in report["steps"]:
        if line["sum"]:
            assert line["amount"] == sums[line["total"]]
        elif line["total"]:
            sums[line["total"]] += line["amount"]
    assert (report["values"]["wounds"] or 0) == sums["Wounds"] >= 0
    assert all(sum(map(Fraction, odds["chances"].values())) == 1 for odds in report["odds"])


def test_an_overruled_called_shot_on_an_alert_foe_takes_the_aim_and_the_penalty(with_choice):
    with overruling():
        report = with_choice("tomhammer/called-shot", "penalty only").run(
            "tomhammer.attack", weapon="Missile", skill=50, also="Called shot"
        )
    assert report["values"]["target"] == 50 + 10 - 30
