"""Attacks made inside a fight, where the fighters' state fills the form and the outcome changes it."""

from pathlib import Path

import pytest

from tableside.kit.fight.html.roster import fight_html
from tableside.kit.fight.likely import likeliest
from tableside.testing import NEXT, attack, do, example, named, tags
from tests.fights import check_attacks
from tests.rulesets.tomhammer.logs import roll

MISS = {"roll": 98}


def now(fight):
    return fight.fighter(fight.now.fighter).name, fight.now.turn.label


def test_the_example_fight(tracker):
    check_attacks(tracker, Path(__file__).with_name("attacks.json"))


@pytest.mark.parametrize(
    ("a", "b", "events", "target"),
    [
        ({}, {}, [do("condition", 2, condition="Stunned")], 60),
        ({}, {}, [do("aim", 1)], 50),
        ({}, {}, [do("fumbles", 1, table="Melee", roll="00")], 30),
        ({}, {}, [do("fumbles", 2, table="Parry", roll="99")], 50),
        ({}, {}, [do("fumbles", 1, table="Thrown", roll="77")], 40),
        ({}, {"mastery": "Staves and Polearms"}, [], 30),
        ({}, {"agility": 70}, [do("act", 2, action="Run"), NEXT], 60),
        ({"weapon_kind": "Missile"}, {"agility": 70}, [do("act", 2, action="Run"), NEXT], 20),
        ({"weapon_kind": "Missile"}, {"off_hand": "Shield"}, [], 30),
        ({"weapon_kind": "Missile"}, {"caught": "Unaware"}, [], 70),
        ({"weapon_kind": "Thrown"}, {}, [do("fumbles", 1, table="Thrown", roll="77")], 30),
        ({"training": "untrained specialist"}, {}, [], 20),
    ],
)
def test_the_fighters_state_sets_the_target(tracker, duel, a, b, events, target):
    assert attack(tracker, duel(a, b, *events), "A", "B").report["values"]["target"] == target


@pytest.mark.parametrize(
    ("b", "events", "defence"),
    [
        ({}, [], "30% to dodge"),
        ({"off_hand": "Shield"}, [], "50% to parry"),
        ({"off_hand": "Off-hand weapon"}, [], "30% to dodge"),
        ({"off_hand": "Off-hand weapon"}, [do("dodge", 2)], "20% to parry"),
        ({"off_hand": "Staff or polearm"}, [], "30% to dodge"),
        ({"off_hand": "Shield"}, [do("fumbles", 2, table="Parry", roll="66", using="Shield")], "40% to parry"),
        ({}, [do("dodge", 2)], "Roll damage"),
        ({"off_hand": "Shield", "caught": "Surprised"}, [], "Roll damage"),
    ],
)
def test_the_best_defence_left_is_offered(tracker, duel, b, events, defence):
    made = attack(tracker, duel({}, b, *events), "A", "B", roll=37)
    assert defence in made.report["answer"]
    assert ("defence" in made.asks) == (defence != "Roll damage")


@pytest.mark.parametrize("recent", [[], [{"in_play": "Chosen of Manann", "foe_in_play": "Chosen of Manann"}]])
def test_one_fighters_talent_is_no_likely_modifier_for_another(tracker, duel, recent):
    offered = likeliest(tracker, attack(tracker, duel(), "A", "B"), recent)
    assert {one.field.name for one in offered} == {"situation", "also"}


def test_a_sample_fighter_shows_their_stats_once(tracker):
    roster = fight_html(tracker, example(tracker))["fight"]
    assert (">Stats<" in roster, "Stat block" in roster) == (True, False)


def test_a_refusal_can_be_overruled(tracker, duel, strike):
    for fight, reason in (
        (duel({}, {}, do("condition", 1, condition="Stunned")), "stunned fighter cannot attack"),
        (duel({}, {}, NEXT), "not A's turn"),
        (strike(duel(), **MISS), "one attack action"),
    ):
        assert reason in attack(tracker, fight, "A", "B", **MISS).refusals[0].reason
        assert attack(tracker, fight, "A", "B", overruled=True, **MISS).event["overruled"]


def test_a_delayed_swift_attack_lands_all_at_once(tracker, duel, strike):
    fight = strike(strike(duel({"attacks": 2}, {}, do("delay", 1), NEXT), **MISS), **MISS)
    assert now(fight)[0] == "B"
    assert attack(tracker, fight, "A", "B", **MISS).refusals


def test_blind_courage_charges_and_then_attacks(tracker, duel, strike):
    fight = strike(duel({"talents": "Blind Courage"}), action="Charge", **MISS)
    assert attack(tracker, fight, "A", "B").report["values"]["target"] == 40
    assert now(strike(fight, **MISS))[0] == "B"


def test_a_lightning_parry_costs_the_next_attack_not_the_last(tracker, duel, strike):
    fight = strike(duel({"attacks": 3, "talents": "Lightning Parry"}, {"agility": 50}), **MISS)
    assert "Next attack at 40" in tags(tracker, fight, "A")
    fight = strike(fight, "B", "A", roll=37, defence="Parry", defence_roll=40)
    assert now(tracker.apply(fight, NEXT)) == ("A", "Swift Attack at 20")


def test_an_attack_let_pass_is_not_made_later(tracker, duel, strike):
    fight = tracker.apply(strike(duel({"attacks": 3}, {"agility": 10}), **MISS), NEXT)
    assert now(fight) == ("A", "Swift Attack at 20")
    assert now(strike(fight, **MISS))[0] == "B"


def test_a_pugilist_has_one_more_attack_when_outnumbered(tracker, duel, strike):
    fight = strike(strike(duel({"talents": "Pugilist"}, {}, do("outnumbered", 1)), **MISS), **MISS)
    assert attack(tracker, fight, "A", "B", **MISS).refusals


def test_tests_left_unrolled_wait_to_be_marked(tracker, duel, strike):
    fight = strike(duel({}, {"wounds": 5}), roll=10, defence="", die=7, stun_roll=35)
    assert "Critical +2 | Test Toughness or be stunned | Test Agility or fall | Survive" in tags(tracker, fight, "B")
    fight = tracker.apply(fight, do("fail-check", 2, text="Test Toughness or be stunned"))
    fight = tracker.apply(fight, do("pass-check", 2, text="Test Agility or fall"))
    assert "Critical +2 | Survive the critical | Stunned" in tags(tracker, fight, "B")
    assert named(tracker.apply(fight, do("succumb", 2)), "B").out


def test_a_fumble_that_ends_the_attacks_passes_over_the_rest(duel, strike):
    fight = strike(duel({"attacks": 3, "talents": "Street Fighting"}, {"agility": 10}), roll=88)
    assert now(fight)[0] == "B"


def test_overreaching_loses_the_next_turn_but_keeps_its_defences(tracker, duel, strike):
    fight = tracker.apply(tracker.apply(strike(duel({}, {}, do("stance", 1)), roll=55), do("parry", 1)), NEXT)
    assert "Half actions: 0 | Parries: 1" in tags(tracker, fight, "A")
    assert attack(tracker, fight, "A", "B", **MISS).refusals
    assert "Half actions: 2 | Parries: 0" in tags(tracker, tracker.apply(tracker.apply(fight, NEXT), NEXT), "A")


@pytest.mark.parametrize(
    ("table", "double", "last"), [("Dodge", "00", 1), ("Parry", "66", 6), ("Dodge", "33", 5), ("Thrown", "22", 81)]
)
def test_a_fumble_ends_with_its_last_round(tracker, duel, table, double, last):
    fight = duel({}, {}, do("fumbles", 1, table=table, roll=double))
    while "Fumble" in tags(tracker, fight, "A") and fight.round < 99:
        fight = tracker.apply(fight, NEXT)
    assert fight.round == last + 1


def test_a_slip_lasts_until_the_fighter_stands(tracker, duel, strike):
    fight = strike(duel(), roll=44)
    assert "Prone | Fumble: slip" in tags(tracker, fight, "A")
    assert "Fumble" not in tags(tracker, tracker.apply(fight, do("stand", 1)), "A")


def test_a_blank_score_is_never_guessed(tracker, duel):
    fight = duel({"sb": ""}, {"sb": "", "tb": ""}, do("wound", 2, wounds=9))
    assert tags(tracker, fight, "B").endswith("Parries: 0 | No SB or TB on sheet | Wounds 1 of 10")
    hit = {"roll": 37, "defence": "", "die": 6}
    assert "Attacker's SB is blank" in attack(tracker, fight, "A", "B", **hit).refusals[0].reason
    assert "Foe's TB is blank" in attack(tracker, fight, "A", "B", sb=4, **hit).refusals[0].reason
    assert attack(tracker, fight, "A", "B", sb=4, tb=2, **hit).report["values"]["wounds"] == 8
    assert attack(tracker, duel({"sb": "", "weapon_kind": "Missile"}), "A", "B", **MISS).event


def test_a_parried_kick_needs_the_parriers_sb(tracker, duel):
    fight = duel({"weapon_kind": "Unarmed"}, {"sb": "", "off_hand": "Off-hand weapon", "dodge": 10})
    assert "foe_sb" in attack(tracker, fight, "A", "B", roll=37, defence_roll=5, backlash_die=6).errors


@pytest.mark.parametrize("feint_at", [0, 1])
def test_a_master_feints_once_in_a_swift_attack(tracker, duel, strike, feint_at):
    fight = duel({"attacks": 3, "mastery": "Sword and Sword"}, {"agility": 10})
    feint = {"attack": "Swift Attack as a Feint", "feint_won": True, "roll": 37, "die": 1}
    for at in range(2):
        fight = strike(fight, **feint) if at == feint_at else strike(fight, **MISS)
    assert tags(tracker, fight, "B") == "Dodges: 1 | Parries: 0 | Wounds 9 of 10"
    assert now(fight) == ("A", "Swift Attack at 20")
    again = attack(tracker, fight, "A", "B", action="Feint", free_feint=True, **MISS)
    assert "no free Feint left" in again.refusals[0].reason


@pytest.mark.parametrize(
    ("a", "target"),
    [
        ({}, 30),
        ({"weapon_kind": "Unarmed"}, 40),
        ({"weapon_kind": "Natural"}, 40),
        ({"off_hand": "Staff or polearm"}, 40),
    ],
)
def test_a_polearm_master_hinders_only_hand_weapons(tracker, duel, a, target):
    fight = duel(a, {"mastery": "Staves and Polearms"})
    assert attack(tracker, fight, "A", "B").report["values"]["target"] == target


@pytest.mark.parametrize(("using", "target"), [("Parry Stance", 20), ("Shield", 50)])
def test_an_untrained_specialist_weapon_parries_at_half_skill(tracker, duel, using, target):
    b = {"agility": 70, "training": "untrained specialist", "off_hand": "Shield"}
    made = attack(tracker, duel({}, b, do("stance", 2), NEXT), "A", "B", roll=37, parry_with=using)
    assert f"{target}% to parry" in made.report["answer"]


def test_a_posted_untrained_parry_reads_back_at_half_skill(calc, read):
    labels = calc("tomhammer.declare", skill=40, training="untrained specialist", stance=True)["labels"]
    parry = next(label for label in labels if label.startswith("Parry"))
    assert read(roll("1d100", [25], parry))["defences"][0]["needs"] == 20


@pytest.mark.parametrize(
    ("events", "in_play", "verdict"),
    [
        ([], "", "Stays standing"),
        ([do("fumbles", 2, table="Melee", roll="77")], "", "Knocked down"),
        ([do("fumbles", 2, table="Dodge", roll="33")], "", "Knocked down"),
        ([do("fumbles", 2, table="Melee", roll="77")], "Chosen of Manann", "Stays standing"),
    ],
)
def test_the_knock_down_test_takes_changes_to_agility(tracker, duel, events, in_play, verdict):
    dice = {"roll": 37, "defence": "", "die": 7, "agility_roll": 25}
    made = attack(tracker, duel({}, {}, *events), "A", "B", foe_in_play=in_play, **dice)
    assert verdict in made.report["answer"]


def test_a_foe_who_is_down_has_no_knock_down_test(tracker, duel):
    made = attack(tracker, duel({}, {}, do("condition", 2, condition="Prone")), "A", "B", roll=37, defence="", die=7)
    assert made.report["answer"] == "Hit: body. 7 wounds."


def test_a_second_dodge_is_refused_with_its_reason(tracker, duel):
    fight = duel({}, {"off_hand": "Shield"}, do("dodge", 2))
    made = attack(tracker, fight, "A", "B", roll=37, defence="Dodge", defence_roll=5)
    assert made.refusals[0].reason == "B has no dodge left."


LOG = [roll("2d100", [37, 25], "#1 (40)"), roll("1d100", [25], "DT-Kick,#1(40),SF"), roll("2d10+3", [2, 7], "Damage")]


def pasted(*lines, player="A of Altdorf"):
    return {"attack": "Dice log", "log": "\n".join(reversed(lines)).replace("Old Marta", player)}


@pytest.mark.parametrize(("player", "target", "named"), [("Marta", "#1", "Marta"), ("A", "#2", "#2")])
def test_a_log_that_names_other_fighters_waits_for_the_game_master(tracker, duel, player, target, named):
    fight = tracker.apply(duel(), {"do": "join", "name": "B"})
    log = pasted(roll("1d100", [90], f"{target} (40)"), player=player)
    made = attack(tracker, fight, "A", "B", **log)
    assert (made.event, f'about "{named}"' in made.refusals[0].reason) == (None, True)
    assert attack(tracker, fight, "A", "B", overruled=True, **log).event


def test_a_log_is_applied_whole(tracker, duel, strike):
    fight = duel({"attacks": 2, "talents": "Street Fighting"})
    log = pasted(*LOG, roll("1d10+1", [4], "Dam-Kick"))
    waiting = attack(tracker, fight, "A", "B", **log)
    assert (waiting.asks, waiting.event) == (["log", "defence_rolls"], None)
    # B dodges the first hit, and takes 7 + 3 - 3 from the second and 4 + 1 - 3 from the kick.
    fight = strike(fight, defence_rolls=30, **log)
    assert tags(tracker, fight, "B").endswith("Test Agility or fall | Wounds 1 of 10")
    assert tracker.apply(fight, NEXT).round == 2


@pytest.mark.parametrize("label", ["#1 (40)", "#1 (40) Stun, A"])
def test_a_log_counts_the_fighters_state_once(tracker, duel, label):
    fight = duel({"attacks": 2}, {}, do("aim", 1), do("condition", 2, condition="Stunned"))
    made = attack(tracker, fight, "A", "B", **pasted(roll("2d100", [67, 67], label), roll("2d10+3", [2, 7], "Damage")))
    assert [(one["needs"], one["hit"]) for one in made.report["values"]["attacks"]] == [(70, True), (60, False)]


@pytest.mark.parametrize(
    ("label", "needs"),
    [
        ("#1 (40) +20", [70, 60]),
        ("#1 (40+20)", [70, 60]),
        ("#1 (40) +20, +10", [70, 60]),
        ("#1 (40) +30", [70, 60]),
        ("#1 (40) +20, +20", [90, 80]),
        ("#1 (40) Stun, +20", [90, 80]),
        ("#1 (40) Stunned foe, +20", [90, 80]),
        ("#1 (40) -20", [50, 40]),
    ],
)
def test_a_bonus_that_the_fight_knows_counts_once_when_written_as_a_number(tracker, duel, label, needs):
    # A stunned foe gives +20 on both rolls, and an Aim +10 on the first.
    fight = duel({"attacks": 2}, {}, do("aim", 1), do("condition", 2, condition="Stunned"))
    made = attack(tracker, fight, "A", "B", **pasted(roll("2d100", [98, 98], label)))
    assert [one["needs"] for one in made.report["values"]["attacks"]] == needs


def test_a_log_may_hold_a_masters_free_feint(tracker, duel, strike):
    log = pasted(roll("1d100", [98], "#1 (40) +Feint"), roll("1d100", [98], "#1 (40)"))
    assert now(strike(duel({"attacks": 2, "mastery": "Sword and Sword"}), **log))[0] == "B"
    assert "no free Feint" in attack(tracker, duel({"attacks": 2}), "A", "B", **log).refusals[0].reason


def test_a_log_with_a_hit_that_lacks_its_damage_waits(tracker, duel):
    assert attack(tracker, duel(), "A", "B", defence_rolls=90, **pasted(*LOG)).event is None


def test_a_log_with_two_targets_asks_which(tracker, duel, strike):
    log = pasted(roll("1d100", [37], "#1 (40)"), roll("1d100", [25], "#2 (40)"), roll("2d10+3", [2, 5], "Damage"))
    fight = duel({"attacks": 2}, {}, do("dodge", 2))
    waiting = attack(tracker, fight, "A", "B", **log)
    assert (waiting.asks, waiting.event) == (["log", "only_target"], None)
    fight = strike(fight, only_target="#2", **log)
    assert named(fight, "B").damage == 5
    assert named(strike(fight, only_target="1", **log), "B").damage == 7
