"""What fumbles, hands, loading and unarmed blows do in a fight. A and B have WS and BS 40, SB and TB 3."""

import pytest

from tableside.testing import NEXT, actions, attack, do, named, tags
from tests.rulesets.tomhammer.logs import roll

MISS = {"roll": 98}
BLOW = {"roll": 37, "defence": "", "die": 6}
SWORD_AND_DAGGER = {"Sword": {"melee_damage": 1}, "Dagger": {"melee_damage": -3}}


def fumble(who, table, roll, **more):
    return do("fumbles", who, table=table, roll=roll, **more)


@pytest.fixture
def value(tracker):
    return lambda fight, name, **inputs: attack(tracker, fight, "A", "B", **inputs).report["values"][name]


def test_injuries_add_up_and_reach_damage_dodge_and_initiative(tracker, duel, value):
    fight = duel({}, {}, fumble(1, "Dodge", "33"), fumble(1, "Dodge", "22"), fumble(2, "Melee", "77"))
    assert (value(fight, "target"), value(fight, "damage", **BLOW | {"roll": 7})) == (20, 6 + 3 - 2)
    assert "20% to dodge" in attack(tracker, fight, "A", "B", roll=7).report["answer"]
    assert [slot.turn.label for slot in tracker.order(fight)] == ["Initiative 40", "Initiative 20"]


def test_a_parry_fumble_falls_on_the_hand_that_parried(tracker, duel):
    b = {"agility": 70, "off_hand": "Shield"}
    fight = duel({}, b, do("stance", 2), fumble(2, "Parry", "00", using="Shield"), NEXT)
    for using in ("Shield", "Parry Stance"):
        assert "40% to parry" in attack(tracker, fight, "A", "B", roll=37, parry_with=using).report["answer"]


def test_a_smashed_shield_neither_parries_nor_covers(tracker, duel, strike, value):
    fight = duel(
        {"weapons": {"Sword": {}, "Bow": {"weapon_kind": "Missile"}}}, {"ws": 10, "dodge": 5, "off_hand": "Shield"}
    )
    assert value(fight, "target", weapon="Bow") == 30
    fight = strike(fight, roll=37, defence_roll=22, die=1)
    assert "Parries: 0 | Ruined (Shield)" in tags(tracker, fight, "B")
    assert value(fight, "target", weapon="Bow") == 40


def test_a_damaged_gun_is_only_that_gun(duel, value):
    gun = {"weapon_kind": "Firearm"}
    fight = duel({"weapons": {"Left": gun, "Right": gun}}, {}, fumble(1, "Gunpowder", "33"))
    assert (value(fight, "target"), value(fight, "target", weapon="Right")) == (30, 40)


def test_a_dropped_weapon_must_be_picked_up(tracker, duel, strike):
    fight = strike(duel(), roll=66)
    for _ in range(2):
        fight = tracker.apply(fight, NEXT)
    assert "Attack" not in actions(tracker, fight, "A")
    assert (
        attack(tracker, fight, "A", "B", weapon=None, attack="Attack").refusals[0].reason == "A cannot attack: Dropped."
    )
    assert actions(tracker, fight, "A")["Pick up"] == "half action"
    assert actions(tracker, tracker.apply(fight, do("pick_up", 1)), "A")["Attack"] == "half action"


def test_a_smashed_hand_takes_wounds_and_a_numbed_foot_cannot_kick(tracker, duel, strike):
    assert named(strike(duel({"ws": 5, "weapon_kind": "Natural"}), roll=11), "A").damage == 2
    fight = duel({"weapon_kind": "Unarmed"}, {}, fumble(1, "Natural", "77", move="Kick"))
    assert attack(tracker, fight, "A", "B", move="Kick").refusals
    assert not attack(tracker, fight, "A", "B", move="Punch").refusals


def test_a_fighter_out_of_position_acts_after_the_foe_for_one_round(tracker, duel, strike):
    fight, order = strike(duel(), roll=99), ""
    for _ in range(5):
        fight = tracker.apply(fight, NEXT)
        order += fight.fighter(fight.now.fighter).name
    assert order == "BBAAB"


def test_the_game_master_picks_between_the_weapon_and_the_muscles(tracker, duel, strike):
    assert "Dropped" in tags(tracker, strike(duel({"ws": 30}), roll=33), "A")
    assert "pulled muscles, to the end of round 81" in tags(
        tracker, strike(duel({"ws": 30}), roll=33, muscles=True), "A"
    )


def test_a_dagger_trick_is_made_with_the_dagger(tracker, duel):
    master = {"mastery": "Sword and Dagger"}
    made = attack(tracker, duel(master | {"weapons": SWORD_AND_DAGGER}, {}, NEXT, NEXT), "A", "B", **BLOW)
    assert (made.report["values"]["target"], made.report["values"]["damage"]) == (40, 6 + 3 - 3)
    assert "Off-hand weapon is blank" in attack(tracker, duel(master, {}, NEXT, NEXT), "A", "B").refusals[0].reason


@pytest.mark.parametrize(("talents", "target"), [("", 20), ("Ambidextrous", 40)])
def test_the_off_hand_attacks_worse_unless_ambidextrous(duel, value, talents, target):
    fight = duel({"off_hand": "Off-hand weapon", "talents": talents, "weapons": SWORD_AND_DAGGER})
    assert value(fight, "target", weapon="Dagger") == target


@pytest.mark.parametrize(("weapon", "damage"), [("Axe", 9), ("Knife", 10), ("Old Faithful", 10)])
def test_a_mastery_helps_only_its_own_weapon(duel, value, weapon, damage):
    assert value(duel({"mastery": "Knives", "weapons": {weapon: {}}}), "damage", **BLOW) == damage


@pytest.mark.parametrize(("talents", "allowed"), [("", False), ("Quick Draw", True)])
def test_stowing_and_drawing_take_the_turn_without_quick_draw(tracker, duel, talents, allowed):
    made = attack(tracker, duel({"talents": talents, "weapons": SWORD_AND_DAGGER}), "A", "B", weapon="Dagger")
    assert (not made.refusals) == allowed


def test_a_crossbow_must_be_loaded_again(tracker, duel, strike):
    fight = strike(duel({"weapon_kind": "Missile", "reload": 3}), **MISS)
    for event in (do("take_action", 1, action="Reload"), NEXT, NEXT):
        fight = tracker.apply(fight, event)
    assert "no room to reload" in attack(tracker, fight, "A", "B").refusals[0].reason
    for event in (do("take_action", 1, action="Reload"), NEXT, NEXT):
        fight = tracker.apply(fight, event)
    assert strike(fight, **MISS).now.fighter == 2


@pytest.mark.parametrize(("talents", "allowed"), [("", False), ("Rapid Reload", True)])
def test_two_arrows_in_a_round_need_a_free_reload(tracker, duel, strike, talents, allowed):
    fight = strike(duel({"weapon_kind": "Missile", "attacks": 2, "talents": talents}, {"agility": 10}), **MISS)
    assert bool(attack(tracker, fight, "A", "B", **MISS).event) == allowed


@pytest.mark.parametrize(("armour", "damage"), [({}, 6), ({"ap": 1}, 7), ({"ap": 1, "leg_ap": 0}, 6)])
def test_an_armoured_kick_does_more(duel, value, armour, damage):
    assert value(duel({"weapon_kind": "Unarmed"} | armour), "damage", move="Kick", **BLOW) == damage


@pytest.mark.parametrize(("helm", "wounds"), [({}, 8 + 3 - 4 - 3), ({"mail": True, "ap": 3}, 0)])
def test_a_head_butt_hurts_its_maker_unless_in_metal(duel, strike, helm, wounds):
    fight = duel({"weapon_kind": "Unarmed"} | helm)
    fight = strike(fight, move="Head Butt", held=True, stun_roll=99, **BLOW | {"die": 8})
    assert named(fight, "A").damage == wounds


def test_a_body_slam_follows_a_grab_and_tests_strength(tracker, duel, strike, value):
    fight = strike(duel({"weapon_kind": "Unarmed", "strength": 35}), move="Grab", roll=37, defence="")
    fight = tracker.apply(fight, do("fail-check", 2, text="Win opposed Agility or be held by"))
    assert value(fight, "target", move="Body Slam") == 35
    unknown = attack(tracker, duel({"weapon_kind": "Unarmed"}), "A", "B", move="Body Slam", held=True)
    assert "Strength is blank" in unknown.refusals[0].reason


def test_plain_damage_is_a_hit_and_healing_counts_from_zero(tracker, duel):
    fight = duel({}, {}, do("take-damage", 2, amount=14))
    assert "Critical +4 | Test Agility or fall | Survive the critical" in tags(tracker, fight, "B")
    assert tags(tracker, tracker.apply(fight, do("take-damage", 2, amount=-3)), "B").endswith("Wounds 3 of 10")


def test_outnumbering_stays_on_the_foe(duel, strike, value):
    assert value(strike(duel(), situation="Two to one", **MISS), "target") == 50


def test_a_posted_loss_reads_back_and_counts_once_in_the_fight(tracker, calc, read, duel):
    labels = calc("tomhammer.declare", skill=40, dodge=40, loss=-20, dodge_loss=-10)["labels"]
    dodge = next(label for label in labels if label.startswith("Dodge"))
    assert read(roll("1d100", [25], dodge))["defences"][0]["needs"] == 30
    fight = duel({}, {}, fumble(1, "Dodge", "33"), fumble(1, "Dodge", "22"))
    for label in (labels[0], "#1 (40)"):
        made = attack(tracker, fight, "A", "B", attack="Dice log", log=roll("1d100", [98], label))
        assert made.report["values"]["attacks"][0]["needs"] == 20
