import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.kit.errors import BadInputs


def roll(dice, faces, label, who="Old Marta"):
    total = sum(faces) + int(re.sub(r"\d+d\d+", "", dice) or 0)
    return f"20:03, Today: {who} rolled {total} using {dice} with rolls of {', '.join(map(str, faces))}. {label}"


def column(records, *names):
    return [tuple(record[name] for name in names) for record in records]


@pytest.fixture
def read(calc):
    """Takes lines in the order they were rolled, and pastes them newest first."""
    return lambda *lines, **inputs: calc("tomhammer.read_log", log="\n".join(reversed(lines)), **inputs)


def test_a_charge_lists_its_dice_in_the_required_order(project):
    report = project.run(
        "tomhammer.declare", target="3", skill=63, action="Charge", in_play="Chosen of Manann", sb=4, dodge=45,
        qualities="Best Quality;Impact;Slow", talents="Strike Mighty Blow;Strike to Injure;Street Fighting",
        off_hand="Shield", first="Dodge",
    )  # fmt: skip
    assert report["post"] == [
        "1d100 #3 (63) Ch, B, +Charge",
        "1d100 DT-Kick, #3 (63) Ch, SF",
        "2d10+5 Damage #3 (4) SMB, StI, Imp, Sl",
        "1d10+3 Damage-Kick, #3 (4-3) SF, SMB, StI",
        "1d100 Poss Ulric's Fury (63)",
        "1d10 Ulric's Fury damage",
        "1d100 Dodge (45) Ch",
        "1d100 Parry (63) Ch, Shield",
        "2d100 Poss Stun",
        "6d100 Additional rolls",
    ]
    assert report["values"]["target"] == 88


def test_only_the_rolls_that_the_action_allows(calc):
    def labels(**inputs):
        return " | ".join(calc("tomhammer.declare", **inputs)["labels"])

    assert not re.search("Parry|Dodge", labels(action="All Out Attack", off_hand="Shield"))
    assert "Fury" not in labels(weapon="Whip")
    assert labels(action="Run", off_hand="Shield", spare=0) == "Parry (40) Running, Shield | Dodge (30) Running"
    assert labels(stance=True, off_hand="Shield", mastery="Sword and Shield").count("Parry (") == 3
    assert calc("tomhammer.declare", action="Charge", stance=True) == {"allowed": False}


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
    assert log["attacks"][0]["can_move_to"] == (direct["reachable"] and direct["reachable"][1:])


def test_the_sample_log(calc, shared):
    lines = (shared / "sources" / "tomhammer.txt").read_text("utf-8").splitlines()[42:52]
    log = calc("tomhammer.read_log", log="\n".join(lines))
    assert column(log["attacks"], "roll", "hit", "location", "damage") == [
        (31, True, "head", 10),
        (38, True, "right leg", 15),
        (22, True, "right arm", 7),
    ]
    assert log["attacks"][0]["stun"].startswith("possible, 36 against 50%")
    assert log["attacks"][1]["fury"].startswith("failed, 96")
    assert column(log["defences"], "defence", "success", "damage_if_unarmed") == [
        ("parry", True, 10),
        ("dodge", True, None),
    ]
    assert (log["unknown"], log["unread"]) == (["Dau", "Ex", "BB"], [])


def test_fury_stun_and_fumbles(read):
    log = read(
        roll("3d100", [77, 10, 37], "Atts#2(50)"),
        roll("3d10+4", [10, 4, 10], "Dam-#2(4)"),
        roll("1d100", [50], "Poss Ulric's Fury (50)"),
        roll("1d10", [10], "UF damage"),
        roll("1d10", [3], "Ulrics Fury Dam"),
        roll("1d100", [66], "Parry(50),Def"),
        roll("1d100", [20], "Poss Stun"),
        tb=3,
        ap=1,
    )
    assert column(log["attacks"], "hit", "wounds") == [(False, None), (True, 4), (True, 23)]
    assert log["attacks"][0]["fumble"].startswith("Twisted ankle")
    assert log["attacks"][1]["stun"] == "test Toughness, 20 against 20%"
    assert log["defences"][0]["fumble"].startswith("Jarred arm")


def test_damage_pairs_with_the_hits_when_only_they_were_rolled_for(read):
    attacks = roll("3d100", [90, 37, 25], "#1 (50)")
    assert column(read(attacks, roll("2d10+3", [2, 6], "Damage"))["attacks"], "damage") == [(None,), (5,), (9,)]
    impact = read(attacks, roll("4d10+3", [2, 6, 7, 1], "Damage (50) STI, Imp, Sl"))
    assert column(impact["attacks"], "damage") == [(None,), (9,), (10,)]
    short = read(attacks, roll("1d10+3", [2], "Damage"))
    assert column(short["attacks"], "damage") == [(None,)] * 3
    assert "do not fit" in short["unread"][0]["because"]


def test_players_and_rounds_keep_their_own_dice(read):
    log = read(
        roll("1d100", [37], "#1 (50)"),
        roll("1d100", [10], "#2 (50)", who="Sir Hans von Ulm"),
        roll("1d10+1", [2], "Dam", who="Sir Hans von Ulm"),
        roll("1d10+4", [5], "Dam"),
        roll("1d100", [1], "Poss Stun"),
        roll("1d100", [20], "#1 (50)"),
        roll("1d10+4", [1], "Dam"),
    )
    assert column(log["attacks"], "who", "damage") == [("Old Marta", 9), ("Sir Hans von Ulm", 3), ("Old Marta", 5)]
    assert all(attack["stun"].startswith("still to roll") for attack in log["attacks"][1:])


@pytest.mark.parametrize(
    ("line", "rolls", "needs"),
    [
        ("21:24, Today: A B rolled 69 using 2d100 with rolls of 31. 38.. Atts#40(53) ,Ch,,", [31, 38], 63),
        ("17:12, Tue 16 Feb 2021: A B rolled 31 using 1d100.  #4 (53) Hat(Orcs) 2vs1", [31], 73),
        ("A B rolled 100 using 1d100 with rolls of 00. Attack (53%), -20, +5%", [100], 38),
        ("A B rolled 31 using d100 with rolls of 31. 4 (53) B, M, 2vs1, 3vs1", [31], 83),
        ("A B rolled 31 using 1d100 with rolls of 31. 1d100 Goblin (53) A, PB, SS", [31], 103),
        ("A B rolled 31 using 1d100 with rolls of 31. #4 (53) a wild swing", [31], 53),
        ("A B rolled 31 using 1d100 with rolls of 31. Extra attack #4, Ch (53) Stunned", [31], 83),
        ("A B rolled 99 using 1d100 with rolls of 31. DT-Kick,#4(53)", [31], 63),
    ],
)
def test_loose_lines(read, line, rolls, needs):
    assert column(read(line)["attacks"], "who", "roll", "needs") == [("A B", one, needs) for one in rolls]


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("I swing at the orc!", "not a roll"),
        ("Al rolled 69 using 2d100. #4 (53)", "single dice"),
        (roll("2d100", [31], "#4 (53)"), "1 dice for 2d100"),
        (roll("1d100", [31, 38], "#4 (53)"), "2 dice for 1d100"),
        (roll("1d100", [131], "#4 (53)"), "cannot show"),
        (roll("1d20", [11], "#4 (53)"), "needs d100"),
        (roll("1d100+10", [11], "#4 (53)"), "modifier"),
        (roll("1d100", [31], "#4 Ch"), "no base skill"),
        (roll("1d100", [31], "Swim (40)"), "does not say"),
        (roll("1d100", [31], "Agility test (40) Ch"), "does not say"),
        (roll("1d10+4", [5], "Dam-#4(4)"), "no earlier attack"),
        (roll("1d100", [31], "#4 (53) PB, +Charge"), "forbid"),
        ("x" * 2000, "too long"),
    ],
)
def test_lines_that_cannot_be_read_are_listed(read, line, because):
    log = read(line)
    assert (log["attacks"], column(log["unread"], "line")) == ([], [(1,)])
    assert because in log["unread"][0]["because"]


def test_a_code_that_means_nothing_on_this_roll_is_listed(read):
    log = read(
        roll("1d100", [31], "Att1 #4 (53) Running"), roll("1d10", [5], "Dam #4"), roll("1d100", [9], "Dodge (40) 2vs1")
    )
    assert (log["unknown"], log["attacks"][0]["damage"]) == (["Running", "2vs1"], 5)


def test_unknown_codes_count_only_once_given_a_value(read):
    line = roll("1d100", [60], "#4 (53) Dau, +10 high ground")
    assert column(read(line)["attacks"], "hit", "unknown") == [(False, ["Dau", "+10 high ground"])]
    assert column(read(line, codes="Dau=10")["attacks"], "hit", "unknown") == [(True, ["+10 high ground"])]
    with pytest.raises(BadInputs, match="such as Dau=10"):
        read(line, codes="Dau")


WORDS = [
    "#1",
    "(53)",
    "(4-3)",
    "(",
    "Dam",
    "DT",
    "Kick",
    "Grab",
    "Parry",
    "Dodge",
    "Imp",
    "UF",
    "Stun",
    "StS",
    ",",
    "-",
]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["d100", "d10", "d10+3"]),
            st.lists(st.integers(1, 10), min_size=1, max_size=3),
            st.lists(st.sampled_from(WORDS) | st.text(st.characters(categories=["L", "N", "P"]), max_size=3)),
        ),
        max_size=6,
    )
)
def test_any_labels_give_a_result(project, rolls):
    log = "\n".join(roll(f"{len(faces)}{die}", faces, " ".join(words)) for die, faces, words in rolls)
    values = project.run("tomhammer.read_log", log=log)["values"]
    assert {line["line"] for line in values["unread"]} <= set(range(1, len(rolls) + 1))
    assert all(attack["hit"] == (attack["location"] is not None) for attack in values["attacks"])
