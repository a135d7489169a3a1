import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.kit.errors import BadInputs
from tests.rulesets.tomhammer.logs import column, roll


def test_a_charge_lists_its_dice_in_the_required_order(project):
    report = project.run(
        "tomhammer.declare", target="3", skill=63, action="Charge", in_play="Chosen of Manann", sb=4, dodge=45,
        qualities="Best Quality;Impact;Slow", talents="Strike Mighty Blow;Strike to Injure;Street Fighting",
        off_hand="Shield", first="Dodge",
    )  # fmt: skip
    assert [tuple(line.split("\t")) for line in report["post"]] == [
        ("1d100", "#3 (63) Ch, B, +Charge"),
        ("1d100", "DT-Kick, #3 (63) Ch, SF"),
        ("2d10+5", "Damage (63) SMB, StI, Imp, Sl"),
        ("1d10+3", "Damage-Kick (63) SF, SMB, StI"),
        ("1d100", "Poss Ulric's Fury (63)"),
        ("1d10", "Ulric's Fury damage"),
        ("1d100", "Dodge (45) Ch"),
        ("1d100", "Parry (63) Ch, Shield"),
        ("2d100", "Poss Stun"),
        ("6d100", "Additional rolls"),
    ]
    assert report["values"]["target"] == 88


@pytest.mark.parametrize(
    ("inputs", "label"),
    [
        ({"target": "B1"}, "B1 (40)"),
        ({"target": "Big Orc", "situation": "Two to one"}, "Big Orc (40) 2vs1"),
        ({"target": "Dam Keeper", "situation": "Two to one"}, "Att Dam Keeper (40) 2vs1"),
        ({"in_play": "Hatred", "hated": "Orcs", "qualities": "Master Quality"}, "#1 (40) Hat(Orcs), M"),
    ],
)
def test_an_attack_label_is_target_base_talents_then_the_rest(calc, inputs, label):
    assert calc("tomhammer.declare", **inputs)["labels"][0] == label


def test_a_whole_declared_round_reads_back(calc, read):
    made = calc(
        "tomhammer.declare", action="Swift Attack", attacks=2, skill=50, sb=4, situation="Aim", off_hand="Shield",
        talents="Street Fighting", spare=0,
    )  # fmt: skip
    faces = [[60], [51], [25], [10], [9], [4], [60], [7], [60], [33], [1, 2, 3]]
    log = read(*map(roll, made["dice"], faces, made["labels"]))
    assert column(log["attacks"], "hit", "location", "damage") == [
        (True, "head", 10 + 7 + 4),
        (False, None, None),
        (True, "left arm", 4 + 4 - 3 + 1),
    ]
    assert column(log["defences"], "success", "fumble")[0] == (True, None)
    assert log["defences"][1]["fumble"].startswith("Strained muscles")
    assert (log["unknown"], log["unread"]) == ([], [])


def test_only_the_rolls_that_the_action_allows(calc):
    def labels(**inputs):
        return " | ".join(calc("tomhammer.declare", **inputs)["labels"])

    assert not re.search("Parry|Dodge", labels(action="All Out Attack", off_hand="Shield"))
    assert "Fury" not in labels(weapon="Whip")
    assert labels(action="Run", off_hand="Shield", spare=0) == "Parry (40) Running, Shield | Dodge (30) Running"
    assert labels(stance=True, off_hand="Shield", mastery="Sword and Shield").count("Parry (") == 3
    assert calc("tomhammer.declare", action="Charge", stance=True) == {"allowed": False}


def test_a_post_follows_the_same_rules_as_the_fight(calc):
    def labels(**inputs):
        return calc("tomhammer.declare", **inputs)["labels"]

    assert [labels(talents="Dodge Mastery", mail=mail).count("Dodge (30)") for mail in (False, True)] == [2, 1]
    assert labels(action="Charge", talents="Blind Courage", then_attack=True)[:2] == ["#1 (40) BC, +Charge", "#1 (40)"]
    assert calc("tomhammer.declare", action="Charge", then_attack=True) == {"allowed": False}
    assert calc("tomhammer.declare", weapon="Unarmed", move="Head Butt") == {"allowed": False}


def test_a_polearm_master_hinders_a_posted_parry_only_with_a_hand_weapon(calc):
    # The mastery takes 10 off the WS of "opponents with hand weapons", and a shield is none.
    labels = calc("tomhammer.declare", stance=True, off_hand="Shield", also="Polearm master")["labels"]
    assert [label for label in labels if "Parry" in label] == ["Parry (40) Shield", "Parry (40) Parry Stance, -10"]


def test_an_aim_helps_only_the_first_of_several_attacks(calc, read):
    made = calc("tomhammer.declare", action="Swift Attack", attacks=3, situation="Aim")
    assert list(zip(made["dice"], made["labels"], strict=True))[:2] == [("1d100", "#1 (40) A"), ("2d100", "#1 (40)")]
    assert column(read(roll("2d100", [45, 45], "#1 (40) A"))["attacks"], "hit") == [(True,), (False,)]


def test_declaring_asks_for_what_it_cannot_know(calc):
    with pytest.raises(BadInputs, match="Enter WS"):
        calc("tomhammer.declare", weapon="Missile", off_hand="Shield")
    with pytest.raises(BadInputs, match="no brackets"):
        calc("tomhammer.declare", target="Orc (2)")


def picks(*names):
    return st.lists(st.sampled_from(names), unique=True).map(";".join)


@given(
    attack_roll=st.integers(1, 100),
    target=st.sampled_from(["#3", "B1", "Big Orc", "Stunty", "Dam Keeper", "Test dummy"]),
    arms=st.sampled_from(
        [
            {"action": "Charge", "mastery": "Knives", "situation": "Two to one", "also": "Running foe"},
            {"action": "Feint", "training": "untrained specialist", "in_play": "Hatred;Strike to Stun"},
            {"weapon": "Unarmed", "move": "Kick", "armoured": True, "down": True},
            {"weapon": "Unarmed", "move": "Shield Bash", "also": "Helpless foe"},
            {"weapon": "Firearm", "weapon_damage": 4, "situation": "Aim;Point blank", "also": "Damaged gun"},
            {"weapon": "Thrown", "mastery": "Thrown", "modifier": -10, "in_play": "Chosen of Manann"},
            {"weapon": "Whip", "mastery": "Entangling"},
        ]
    ),
    talents=picks("Strike Mighty Blow", "Mighty Shot", "Strike to Injure", "Blind Courage", "Sharpshooter"),
    qualities=picks("Armour Piercing", "Best Quality", "Precise", "Pummeling", "Unreliable"),
)
def test_a_declared_attack_reads_back_as_the_attack_calculator_resolves_it(project, attack_roll, target, arms, **gear):
    inputs = {"skill": 55, "sb": 4, **arms, **gear}
    made = project.run("tomhammer.declare", target=target, **inputs)["values"]
    lines = [
        roll(dice, [face], label)
        for dice, face, label in zip(made["dice"], (attack_roll, 8), made["labels"], strict=False)
    ]
    log = project.run("tomhammer.read_log", log="\n".join(reversed(lines)), tb=3, ap=2)["values"]
    direct = project.run("tomhammer.attack", roll=attack_roll, die=8, tb=3, ap=2, **inputs)["values"]
    assert (log["unknown"], log["unread"]) == ([], [])
    assert column(log["attacks"], "at", "needs", "hit", "location", "wounds") == [
        (target, direct["target"], direct["hit"], direct["location"], direct["wounds"])
    ]
    assert log["attacks"][0]["can_move_to"] == ((direct["reachable"] or [])[1:] or None)
