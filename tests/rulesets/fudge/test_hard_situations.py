"""Hands, guns, engagement and the rest, as a fight carries them. Each value is worked out from the rules."""

import pytest

from tableside.kit import Forbidden
from tableside.kit.fight.evening import survivors
from tableside.kit.fight.replay import Replay
from tableside.testing import NEXT, actions, attack, do, join, named, tags
from tests.rulesets.fudge.duels import AXE_AND_SWORD, HIT_BY_2, MISS, acting, applied, duel, give, levels, refusal, then

AXE = {"weapon_skill": "Superb", "two_weapon": "Good", "offence": 5, "method": "Bash", "parry_bonus": 0}
SWORD = {"weapon_skill": "Fair", "offence": 2, "parry_bonus": 1}
BEOWULF = {"weapons": {"Axe": AXE, "Sword": SWORD}}
GUN, RIFLE = {"kind": "Gun", "capacity": 6}, {"kind": "Automatic gun", "capacity": 30}
SLOW = {"will": "Poor"}
"""Combat Reflexes 1, so that phase 4 is Secondary."""
FULL, PRIMARY, SECONDARY = "Full action", "Primary action", "Secondary action"


def health(tracker, fight, name):
    return tags(tracker, fight, name).rpartition(" | ")[2]


def total(made, label):
    return next(step["amount"] for step in made.report["steps"] if step["sum"] and step["label"] == label)


# Two weapons


@pytest.mark.parametrize("plan", [{}, {"weapon": "Sword"}, {"attack": "Off-hand attack"}])
def test_the_second_weapon_strikes_with_its_own_figures(tracker, plan):
    fight = applied(tracker, duel(tracker, a=BEOWULF), **MISS)
    made = attack(tracker, fight, "A", "B", attack_roll=4, defence_roll=0, **plan)
    # Terrible + 4 is Good, which beats Mediocre by 2. The sword adds 2, and does not bash.
    assert (levels(made)[0], made.report["values"]["damage"], "effect_roll" in made.asks) == ("Good", 4, False)
    assert named(made.after, "A").weapon == "Axe" and "Open" in tags(tracker, made.after, "A")


@pytest.mark.parametrize("plan", [{"weapon": "Sword"}, {"moves": "Off hand"}])
def test_the_second_weapon_keeps_its_penalty_when_it_attacks_first(tracker, plan):
    made = attack(tracker, duel(tracker, a=BEOWULF), "A", "B", attack_roll=2, defence_roll=0, **plan)
    assert (levels(made)[0], made.report["values"]["damage"]) == ("Good", 4)
    assert "Two-weapon parry: Primary" in actions(tracker, made.after, "A")


def test_a_second_weapon_that_is_not_listed_asks_for_its_damage(tracker):
    fight = applied(tracker, duel(tracker, a=AXE_AND_SWORD | {"method": "Bash"}), **MISS)
    made = attack(tracker, fight, "A", "B", attack_roll=4, defence_roll=0)
    assert made.event is None and (made.inputs["offence"], made.inputs["method"]) == ("", "Strike")


@pytest.mark.parametrize(("weapons", "level"), [("Secondary", "Fair"), ("Primary", "Good"), ("Both, added", "Superb")])
def test_each_weapon_parries_with_its_own_bonus(tracker, weapons, level):
    fight = duel(tracker, do("two_weapon_parry", 1, weapons=weapons), NEXT, a=BEOWULF)
    assert levels(attack(tracker, fight, "B", "A"))[1] == level


def test_both_attacks_at_two_foes_take_the_penalty(tracker):
    fight, split = duel(tracker, join("C"), a=BEOWULF), {"attack": "Double attack at two foes"}
    assert levels(attack(tracker, fight, "A", "B", **split))[0] == "Fair"
    assert levels(attack(tracker, applied(tracker, fight, **split, **MISS), "A", "C"))[0] == "Terrible-1"
    assert "at one foe" in refusal(tracker, applied(tracker, fight, **MISS), target="C", **MISS)


def test_the_average_ends_when_one_weapon_is_gone(tracker):
    sheathed = duel(tracker, do("change-weapon", 1), NEXT, NEXT, a=BEOWULF)
    assert levels(attack(tracker, sheathed, "A", "B"))[0] == "Superb"
    disarmed = duel(tracker, give(1, "Disarmed"), a=BEOWULF)
    made = attack(tracker, disarmed, "A", "B", attack_roll=0)
    assert (levels(made)[0], made.refusals, made.attacker.weapon) == ("Mediocre", [], "Sword")


# Losing and changing weapons


def test_a_disarmed_fighter_cannot_parry_until_they_pick_the_weapon_up(tracker):
    fight = applied(tracker, duel(tracker, NEXT, do("parry", 2), NEXT), attack="Disarm", check_roll=0, **HIT_BY_2)
    offered = actions(tracker, fight, "B")
    assert "Parry" not in tags(tracker, fight, "B") and not {"Melee", "Parry", "Disarm"} & offered.keys()
    assert offered["Pick up or draw the weapon"] == SECONDARY
    assert "Parry" in actions(tracker, then(tracker, fight, do("draw", 2), NEXT, NEXT), "B")


def test_changing_weapon_takes_the_phase(tracker):
    armed = SLOW | {"weapons": {"Sword": SWORD, "Bow": {"kind": "Short bow"}}}
    fight = duel(tracker, a=armed)
    assert actions(tracker, fight, "A")["Take up Bow"] == PRIMARY
    assert "taken this phase's action" in refusal(tracker, fight, weapon="Bow", **MISS)
    assert actions(tracker, then(tracker, fight, give(1, "Disarmed")), "A")["Take up Bow"] == SECONDARY
    dropped = then(tracker, fight, NEXT, NEXT, do("change-weapon", 1, weapon="Bow"))
    assert "Not in hand (Sword)" in tags(tracker, dropped, "A")


def test_a_hurled_weapon_leaves_the_hand(tracker):
    fight = applied(tracker, duel(tracker, a={"kind": "Hurled weapon"}), attack="Missile", **MISS)
    assert not {"Melee", "Missile", "Parry"} & actions(tracker, then(tracker, fight, NEXT), "A").keys()


def test_only_a_parry_that_works_allows_a_disarm_and_only_one(tracker):
    fight = duel(tracker, do("parry", 1), NEXT)
    hit, blundered = (applied(tracker, fight, "B", "A", attack_roll=roll, defence_roll=0) for roll in (2, -4))
    assert [actions(tracker, one, "A")["Disarm"] for one in (hit, blundered)] == [SECONDARY, ""]
    assert total(attack(tracker, blundered, "A", "B", attack="Disarm"), "Disarm") == 2
    assert actions(tracker, applied(tracker, blundered, attack="Disarm", **MISS), "A")["Disarm"] == SECONDARY


def test_a_half_parry_that_has_parried_still_has_its_second_strike(tracker):
    fight = duel(tracker, do("half_parry", 1), NEXT, b={"second_strike": True})
    fight = applied(tracker, fight, "B", "A", attack_roll=-3, defence_roll=0)
    assert levels(attack(tracker, fight, "A", "B", attack="Melee"))[0] == "Poor"
    assert total(attack(tracker, fight, "A", "B", attack="Disarm"), "Disarm") == 0


def test_an_unarmed_disarm_is_at_minus_2(tracker):
    assert total(attack(tracker, duel(tracker, a={"kind": "Unarmed"}), "A", "B", attack="Disarm"), "Disarm") == -2


# Guns and bows


def test_a_gunner_is_offered_what_a_gun_can_do(tracker):
    assert actions(tracker, duel(tracker, a=GUN), "A") == {
        "Missile": SECONDARY,
        "Aimed shot": PRIMARY,
        "Shooting wild": FULL,
        "Reload": SECONDARY,
        "Dodge": SECONDARY,
        **dict.fromkeys(("Walk", "Run", "Move", "Spell, leap or other Full action"), FULL),
        **dict.fromkeys(("Crouch", "Lie down", "Other action"), PRIMARY),
        **dict.fromkeys(("Distractions", "Flanks a foe"), ""),
    }


def test_a_second_strike_with_a_gun_is_a_plain_shot(tracker):
    offered = actions(tracker, applied(tracker, duel(tracker, a=RIFLE | {"second_strike": True}), **MISS), "A")
    assert {title: price for title, price in offered.items() if price} == {"Missile": "Second Strike"}


def test_an_archer_on_a_secondary_phase_is_offered_no_shot(tracker):
    fight = duel(tracker, NEXT, NEXT, a=SLOW | {"kind": "Short bow"})
    assert tags(tracker, fight, "A").startswith("Secondary phase: -2")
    assert [title for title, price in actions(tracker, fight, "A").items() if price] == ["Dodge", "Other action"]


def test_a_crossbow_shoots_once_and_takes_a_round_to_load(tracker):
    fight = then(tracker, applied(tracker, duel(tracker, a={"kind": "Crossbow"}), **MISS), NEXT)
    assert "has 0 left" in refusal(tracker, fight, **MISS) and "Reload" not in actions(tracker, fight, "A")
    fight = then(tracker, fight, NEXT, NEXT)
    assert actions(tracker, fight, "A")["Reload"] == FULL
    fight = then(tracker, fight, do("reload", 1), NEXT, NEXT, NEXT)
    assert (fight.round, acting(fight)) == (3, ("A", 8)) and attack(tracker, fight, "A", "B", **MISS).event


def test_bursts_use_bullets_until_the_gun_is_reloaded(tracker):
    fight = then(tracker, applied(tracker, duel(tracker, a=RIFLE), mode="Medium burst", **MISS), NEXT, NEXT, NEXT)
    assert "Shots: 20" in tags(tracker, fight, "A") and "has 20 left" in refusal(tracker, fight, mode="Long burst")
    assert "Shots: 30" in tags(tracker, then(tracker, fight, do("reload", 1)), "A")
    assert actions(tracker, duel(tracker, a=GUN | {"clip": False}), "A")["Reload"] == PRIMARY


def test_shooting_wild_with_five_bullets_is_a_short_spray_that_empties_the_gun(tracker):
    made = attack(tracker, duel(tracker, do("fire", 1), a=GUN), "A", "B", attack="Shooting wild", roll=-4)
    assert made.report["values"]["cone"] == 30 and "Shots: 0" in tags(tracker, made.after, "A")


def test_a_spray_keeps_its_modifiers_for_every_target_and_is_paid_for_once(tracker):
    fight = duel(tracker, join("C", armour=2), join("D"), do("engage", 3, foe="D"), a=RIFLE)
    others = {"C": {"target_roll": -2}, "D": {"target_roll": 4}}
    fight = applied(tracker, fight, attack="Spray", roll=1, modifier=2, target_roll=0, more_targets=others)
    # The spray is Superb. B falls 3 short, and C 5 with 2 off for armour.
    assert [health(tracker, fight, name) for name in "BCD"] == ["Hurt (-1)", "Hurt (-1)", "Unhurt"]
    assert "Shots: 20" in tags(tracker, fight, "A") and acting(fight) == ("B", 8)


def test_a_spray_on_a_secondary_phase_is_a_short_one(tracker):
    assert actions(tracker, duel(tracker, NEXT, NEXT, a=RIFLE | SLOW), "A")["Spray"] == SECONDARY


@pytest.mark.parametrize(
    "events",
    [
        [give(1, "Stunned")],
        [NEXT, do("dodge", 1)],
        [NEXT, do("reload", 1)],
        [NEXT, NEXT, NEXT, do("engage", 2, foe="A"), do("full", 1, action="Turn and flee")],
    ],
)
def test_an_aim_does_not_outlast_a_stun_or_another_action(tracker, events):
    fight = applied(tracker, duel(tracker, a=GUN | {"scope": True}), attack="Aimed shot", **MISS)
    assert "Aiming at B" in tags(tracker, fight, "A")
    assert "Aiming" not in tags(tracker, then(tracker, fight, *events), "A")


def test_a_fresh_aim_through_a_scope_is_at_plus_2(tracker):
    fight = then(tracker, applied(tracker, duel(tracker, a=GUN | {"scope": True}), attack="Aimed shot", **MISS), NEXT)
    shots = [attack(tracker, fight, "A", "B", attack=name) for name in ("Aimed shot", "Missile")]
    assert [levels(made)[0] for made in shots] == ["Great", "Good"]


def test_only_running_shot_allows_a_shot_on_the_run(tracker):
    run = do("full", 1, action="Run")
    assert "Full action: Run" in refusal(tracker, duel(tracker, run, a=GUN), **MISS)
    made = attack(tracker, duel(tracker, run, a=GUN | {"specializations": "Running Shot"}), "A", "B", attack_roll=0)
    assert (levels(made)[0], made.refusals) == ("Mediocre", [])


# Engagement and position


@pytest.mark.parametrize(("kind", "level"), [("Gun", "Poor"), ("Hurled weapon", "Mediocre")])
def test_a_shooter_who_has_been_attacked_in_melee_is_engaged(tracker, kind, level):
    fight = applied(tracker, duel(tracker, b={"kind": kind}), **MISS)
    assert levels(attack(tracker, fight, "B", "A", attack="Missile"))[0] == level
    assert "Walk" not in actions(tracker, fight, "B") and actions(tracker, fight, "B")["Turn and flee"] == FULL


def test_a_shot_at_someone_elses_foe_is_fired_into_melee_until_they_are_driven_back(tracker):
    fight = duel(tracker, join("C", **GUN))
    made = attack(tracker, applied(tracker, fight, **MISS), "C", "B", overruled=True, attack_roll=0, defence_roll=4)
    assert levels(made)[0] == "Mediocre" and "stray_roll" in made.asks
    bashed = applied(tracker, fight, method="Bash", effect_roll=1, check_roll=0, **HIT_BY_2)
    assert levels(attack(tracker, bashed, "C", "B"))[0] == "Fair"


def test_a_blocker_who_wins_strikes_the_fleeing_foe_from_the_flank_once(tracker):
    fight = duel(tracker, do("engage", 1, foe="B"), do("full", 1, action="Turn and flee"))
    fight = then(tracker, fight, do("pass-check", 2, text="Opposed Agility to catch"), NEXT)
    assert levels(attack(tracker, fight, "B", "A"))[0] == "Good"
    assert "Flanking" not in tags(tracker, applied(tracker, fight, "B", "A", **MISS), "B")


def test_getting_up_takes_two_primary_actions_and_a_check_if_engaged(tracker):
    fight = duel(tracker, give(1, "Prone"))
    assert not {"Stand up", "Run", "Charge"} & actions(tracker, fight, "A").keys()
    crouch, rise = do("alter_position", 1, to="Crouch"), do("alter_position", 1, to="Stand up")
    assert levels(attack(tracker, then(tracker, fight, crouch, NEXT, NEXT, rise), "A", "B"))[0] == "Fair"
    engaged = then(tracker, fight, do("engage", 2, foe="A"), crouch)
    results = [
        then(tracker, engaged, do(name, 1, text="Speed check to crouch")) for name in ("pass-check", "fail-check")
    ]
    assert [levels(attack(tracker, one, "B", "A"))[1] for one in results] == ["Poor", "Terrible"]


def test_cover_and_flanking_stay_once_they_are_picked(tracker):
    fight = applied(tracker, duel(tracker, a=GUN), defender_circumstances="Partial cover", **MISS)
    assert levels(attack(tracker, fight, "A", "B"))[1] == "Mediocre"
    assert "cover" not in tags(tracker, then(tracker, fight, do("full", 2, action="Walk")), "B")
    fight = applied(tracker, duel(tracker), circumstances="Flanking", **MISS)
    assert [levels(attack(tracker, fight, *pair))[0] for pair in ("AB", "BA")] == ["Good", "Mediocre"]


def test_point_blank_does_not_stand_a_prone_target_up(tracker):
    fight = duel(tracker, give(2, "Prone"), a=GUN)
    assert "Prone" in tags(
        tracker, applied(tracker, fight, defender_circumstances="Prone at point-blank range", **MISS), "B"
    )


def test_a_charge_that_is_floored_never_strikes(tracker):
    fight = duel(tracker, do("full", 1, action="Charge"), NEXT, give(1, "Prone"), NEXT, NEXT)
    assert (fight.round, acting(fight)) == (2, ("A", 8))


def test_breaking_a_grip_takes_a_primary_action_and_risks_a_fall(tracker):
    fight = applied(tracker, duel(tracker), method="Grapple", **HIT_BY_2)
    assert actions(tracker, fight, "B")["Try to break free"] == PRIMARY and "Move" not in actions(tracker, fight, "B")
    fight = then(tracker, fight, do("struggle", 2), do("escape", 2), do("fail-check", 2, text="Agility check or fall"))
    assert "Gripped" not in tags(tracker, fight, "B") and "Prone" in tags(tracker, fight, "B")


def test_a_gripped_fighter_attacks_only_on_a_primary_phase(tracker):
    assert "Primary" in refusal(tracker, duel(tracker, NEXT, NEXT, give(1, "Gripped by", other="B"), a=SLOW), **MISS)


# Conditions and specializations


def test_a_fallen_fighter_gets_nothing_from_a_shield(tracker):
    fight = duel(tracker, do("take-damage", 2, amount=7), b={"shield": "Large", "agility": "Mediocre"})
    assert levels(attack(tracker, fight, "A", "B"))[1] == "Poor"


@pytest.mark.parametrize("name", ["Feint", "Disarm"])
def test_being_prone_counts_on_both_sides_of_a_feint_or_a_disarm(tracker, name):
    fight = duel(tracker, give(1, "Prone"), give(2, "Kneeling"), a={"feinting": "Fair"})
    made = attack(tracker, fight, "A", "B", attack=name)
    assert (total(made, name), total(made, "Foe")) == (-2, -1)


def test_a_whirlwinds_bonus_lasts_into_the_next_round(tracker):
    trained = {"specializations": "Whirlwind Attack"}
    fight = duel(tracker, NEXT, do("full", 2, action="Whirlwind Attack"), NEXT, NEXT, b=trained)
    assert (fight.round, acting(fight), levels(attack(tracker, fight, "A", "B"))[1]) == (2, ("A", 8), "Fair")
    assert levels(attack(tracker, then(tracker, fight, NEXT), "A", "B"))[1] == "Mediocre"
    with pytest.raises(Forbidden, match="untrained"):
        duel(tracker, do("full", 1, action="Whirlwind Attack"))


@pytest.mark.parametrize(
    ("event", "specialization", "level"),
    [
        (give(1, "Blind"), "Blind Fighting", "Terrible"),
        (do("flank", 2, foe="A", position="Rear"), "Reverse Cut", "Poor"),
    ],
)
def test_a_specialization_lifts_its_penalty(tracker, event, specialization, level):
    fights = [duel(tracker, event, a={"specializations": known}) for known in ("", specialization)]
    assert [levels(attack(tracker, fight, "A", "B"))[0] for fight in fights] == [level, "Fair"]


@pytest.mark.parametrize(
    ("amounts", "left"),
    [([9], "Near Death"), ([9, -9], "Unhurt"), ([9, -4], "Very Hurt (-2)"), ([3, 6, -7], "Scratch"), ([0.5], "Unhurt")],
)
def test_damage_by_hand_is_a_wound_and_healing_takes_it_off(tracker, amounts, left):
    assert health(tracker, duel(tracker, *(do("take-damage", 2, amount=amount) for amount in amounts)), "B") == left


def test_healing_reaches_the_wounds_of_an_attack_and_they_go_into_the_next_fight(tracker):
    fight = applied(tracker, duel(tracker), offence=3, **HIT_BY_2)
    assert health(tracker, then(tracker, fight, do("take-damage", 2, amount=-2)), "B") == "Hurt (-1)"
    assert health(tracker, Replay(tracker).play(survivors(tracker, fight)).fight, "B") == "Very Hurt (-2)"


def test_a_stored_sheet_reads_whole_with_fields_that_its_weapon_now_hides(tracker):
    fight = duel(tracker, a={"kind": "Gun", "weapon_skill": "Great", "second_weapon": "Good"})
    assert named(fight, "A").sheet["weapon_skill"] == 2
