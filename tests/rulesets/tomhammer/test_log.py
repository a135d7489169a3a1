import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.kit.errors import BadInputs
from tests.rulesets.tomhammer.logs import column, roll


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


def test_damage_dice_joined_by_commas_each_have_the_modifier(read):
    log = read("Al rolled 37,25 using 1d100,1d100. #1 (50)", "Al rolled 6,11 using 1d10+4,1d10+4. Damage")
    assert column(log["attacks"], "damage") == [(6,), (11,)]


def test_a_log_calls_for_knock_down_and_stacks_criticals(read):
    log = read(roll("2d100", [37, 25], "#1 (50)"), roll("2d10+4", [6, 5], "Damage"), tb=3, foe_sb=3, wounds_left=5)
    assert column(log["attacks"], "wounds", "knock_down", "critical") == [(7, "test Agility", "+2"), (6, None, "+8")]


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
        ("A B rolled 31,38 using 1d100,1d100. #4 (53)", [31, 38], 53),
        ("A B rolled 31, 38 using 1d100, 1d100 with rolls of 31,38. #4 (53)", [31, 38], 53),
        ("A B rolled 69,7 using 2d100,d100 with rolls of 31,38,7. #4 (53)", [31, 38, 7], 53),
        ("A B rolled 69 using 1d100,1d100 with rolls of 31, 38. #4 (53)", [31, 38], 53),
        ("A B rolled 99 using 1d100 with rolls of 31. DT-Kick,#4(53)", [31], 63),
    ],
)
def test_loose_lines(read, line, rolls, needs):
    assert column(read(line)["attacks"], "who", "roll", "needs") == [("A B", one, needs) for one in rolls]


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("I swing at the orc!", "not a roll"),
        ("Al rolled 69 using 2d100. #4 (53)", "Record each die"),
        ("Al rolled 69 using 1d100,1d100. #4 (53)", "Record each die"),
        ("Al rolled 31,7 using 1d100,1d10+4. #4 (53)", "a line of its own"),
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
        ("Al rolled 69 using 2d100 with rolls of 31, 38. 40. Atts#1(50)", "3 dice for 2d100"),
        ("Al rolled 31 using 2d100 with rolls of 31. 40 (50)", "may be the label's target"),
        (roll("1d100", [31], "#4 (53) Charge, All Out"), "both Charge and All Out Attack"),
        (roll("2d100", [31, 32], "#4 (53) Kick, Punch"), "both Kick and Punch"),
        (roll("1d100", [31], "DT-Elbow,#4(53)"), "name the unarmed attack"),
        (roll("1d100", [31], "Stun recovery (40)"), "does not say"),
        (roll("1d100", [31], "Fury demon #2 (40)"), "does not say"),
        ("x" * 2000, "too long"),
    ],
)
def test_lines_that_cannot_be_read_are_listed(read, line, because):
    log = read(line)
    assert (log["attacks"], column(log["unread"], "line")) == ([], [(1,)])
    assert because in log["unread"][0]["because"]


@pytest.mark.parametrize("log", ["", " \r\n\xa0\r\n"])
def test_an_empty_log(calc, log):
    assert calc("tomhammer.read_log", log=log) == {"attacks": [], "defences": [], "unknown": [], "unread": []}


@pytest.mark.parametrize("who", ["Agent 47", "7 of 9", "Jürgen O'Neil", "Rolled Oats", "Dr: Who", "Yesterday's Man"])
@pytest.mark.parametrize(
    "stamp",
    ["", "21:30:15, Today: ", "Today: ", "21.30, Today. ", "> 9:05 pm, Yesterday ", "17:12, Tue 16 Feb 2021: "],
)
def test_a_name_is_the_same_whatever_its_stamp(read, stamp, who):
    log = read(f"{stamp}{who} rolled 37 using 1d100 with rolls of 37. #1 (50)", roll("1d10+4", [5], "Dam", who))
    assert column(log["attacks"], "who", "damage") == [(who, 9)]


def test_windows_line_ends_and_no_break_spaces(calc):
    lines = [roll("2d10+4", [3, 5], "Dam-#1 (4)"), "", roll("2d100", [37, 25], "Atts #1 (40) Ch, B")]
    log = calc("tomhammer.read_log", log="\r\n".join(lines).replace(" ", "\xa0"))
    assert column(log["attacks"], "who", "needs", "damage") == [("Old Marta", 55, 7), ("Old Marta", 55, 9)]


@pytest.mark.parametrize(
    "dice", ["100 using 1d100 with rolls of 100", "100 using 1d100 with rolls of 00", "00 using d100"]
)
def test_00_is_100(read, dice):
    assert read(f"Al rolled {dice}. #1 (99)")["attacks"][0]["fumble"].startswith("Awkward attack")
    assert column(read(f"Al rolled {dice}. #1 (90) Ch")["attacks"], "roll", "location") == [(100, "left leg")]


@pytest.mark.parametrize(
    ("label", "needs", "unknown"),
    [
        ("Att Ch,#1(50)", 60, []),
        ("Att Dau,#1(50)", 50, ["Dau"]),
        ("Att #1 Ch Dau (50)", 60, ["Dau"]),
        ("Att #1 B (50)", 50, []),
        ("2vs1 #1 (50)", 50, ["2vs1"]),
        ("#1 (WS 50) Ch/B", 65, []),
        ("#1 (50+10)", 60, []),
        ("#1 (50+10) Ch", 60, ["+10 in (50+10)"]),
        ("#1 (50) Not Ch", 50, ["Not Ch"]),
        ("#1 (50) +2.5", 50, ["+2.5"]),
        ("Parry-Shield(50)", 60, []),
        ("Parry,Ch,Dau (50)", 60, ["Dau"]),
        ("Parry Stance #1 (50)", 50, []),
        ("Dodge-Xy(50)", 50, ["Xy"]),
    ],
)
def test_every_code_counts_or_is_listed_wherever_it_stands(read, label, needs, unknown):
    log = read(roll("1d100", [37], label))
    assert (column(log["attacks"] + log["defences"], "needs"), log["unknown"]) == ([(needs,)], unknown)


def test_codes_on_damage_fury_and_stun_rolls_are_not_lost(project):
    lines = [
        roll("1d100", [20], "Poss Stun, Yy, P"),
        roll("1d100", [55], "Poss Ulric's Fury (50) Qq"),
        roll("1d10+4", [10], "Dam-#1(4),Zz,+2,Helpless"),
        roll("1d100", [10], "#1 (50)"),
    ]
    report = project.run("tomhammer.read_log", log="\n".join(lines), tb=3)
    assert report["values"]["unknown"] == ["Zz", "+2", "Qq", "Yy"]
    assert column(report["values"]["attacks"], "wounds", "unknown") == [(14 * 2 - 3, ["Zz", "+2"])]
    assert report["notes"] == ["Line 1: Pummeling counts only on an attack or damage label."]


@pytest.mark.parametrize(
    ("label", "fumble"),
    [
        ("#1 (50)", "Twisted ankle"),
        ("#1 (50) SMB, MS", "Twisted ankle"),
        ("#1 (BS 50)", "Dropped weapon"),
        ("Bow #1 (50)", "Dropped weapon"),
        ("#1 (50) pistol", "Gun flung"),
        ("#1 (50) Thrown", "Knocked hand"),
        ("Att-Punch,#1 (50)", "Numbed hand"),
    ],
)
def test_the_label_picks_the_fumble_table(read, label, fumble):
    assert read(roll("1d100", [77], label))["attacks"][0]["fumble"].startswith(fumble)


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


@pytest.mark.parametrize(
    ("label", "unknown"),
    [("#1 (40+20) Dau", ["+20 in (40+20)"]), ("#1 (40+20), +20", ["+20 in (40+20)"]), ("Att Dau,#1 (40) Dau", [])],
)
def test_a_bonus_that_a_label_gives_twice_counts_once(read, label, unknown):
    log = read(roll("1d100", [70], label), codes="Dau=20")
    assert (column(log["attacks"], "needs", "hit"), log["unknown"]) == ([(60, False)], unknown)


def test_a_number_that_is_taken_for_a_situation_is_explained(project):
    report = project.run("tomhammer.read_log", log=roll("1d100", [98], "#1 (BS 40) SS, +20"), situation="Aim")
    assert column(report["values"]["attacks"], "needs") == [(60,)]
    assert "the plain +20 is taken to be for Aim" in report["notes"][0]
    assert "tomhammer/plain-numbers" in [ruling["id"] for ruling in report["rulings"]]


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
