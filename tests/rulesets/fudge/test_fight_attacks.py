"""Attacks inside a fight: what the fight fills in, and what Apply records."""

import pytest

from tableside.testing import NEXT, attack, do, example, join, tags
from tests.rulesets.fudge.duels import AXE_AND_SWORD, HIT_BY_2, MISS, acting, applied, duel, levels, refusal


def test_the_first_attack_of_the_example_needs_only_its_two_rolls(tracker):
    for target in ("Goblin", "Ogre", "Brenna"):
        assert attack(tracker, example(tracker), "Aldric", target, attack_roll=4, defence_roll=-4).event


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([do("add_wound", 1, wound="Very Hurt"), do("add_wound", 1, wound="Scratch")], ("Poor", "Mediocre")),
        ([do("stun", 2), do("fall", 2)], ("Fair", "Terrible-2")),
        ([do("kneel", 1), do("restrict", 1, penalty=2), do("distract", 2)], ("Terrible", "Poor")),
        ([do("flank", 1, foe="B")], ("Good", "Mediocre")),
        ([do("flank", 2, foe="A")], ("Mediocre", "Mediocre")),
        ([do("flank", 2, foe="A", position="Rear")], ("Poor", "Mediocre")),
        ([NEXT, do("parry", 2), NEXT], ("Fair", "Fair")),
        ([NEXT, do("parry", 2), NEXT, do("defend", 2)], ("Fair", "Mediocre")),
        ([NEXT, do("parry", 2), NEXT, do("flank", 1, foe="B", position="Rear")], ("Great", "Mediocre")),
        ([NEXT, do("half_parry", 2), do("second_strike", 2), NEXT], ("Good", "Mediocre")),
        ([NEXT, do("full", 2, action="Charge"), NEXT], ("Fair", "Poor")),
        ([do("add_wound", 2, wound="Near Death")], ("Fair", "Poor")),
    ],
)
def test_the_fight_fills_in_a_melee_attack(tracker, events, expected):
    assert levels(attack(tracker, duel(tracker, *events), "A", "B")) == expected


def test_a_secondary_phase_counts_for_the_attack_and_for_a_parry_taken_on_it(tracker):
    slow = {"will": "Poor"}
    assert levels(attack(tracker, duel(tracker, NEXT, NEXT, a=slow), "A", "B")) == ("Poor", "Mediocre")
    fight = duel(tracker, NEXT, NEXT, do("parry", 1), NEXT, a=slow)
    assert levels(attack(tracker, fight, "B", "A")) == ("Fair", "Poor")


def test_a_prone_target_is_harder_to_shoot_and_their_parry_is_not_spent(tracker):
    fight = duel(tracker, NEXT, do("parry", 2), NEXT, do("fall", 2), a={"kind": "Gun"})
    assert levels(attack(tracker, fight, "A", "B")) == ("Fair", "Poor")
    made = attack(tracker, fight, "A", "B", **MISS)
    assert "Parry: 1 left" in tags(tracker, made.after, "B")


@pytest.mark.parametrize(
    ("events", "reason"),
    [
        ([do("stun", 1)], "Stunned"),
        ([NEXT, do("daze", 1), NEXT], "daze"),
        ([NEXT], "not A's phase"),
        ([do("dodge", 1)], "taken this phase's action"),
        ([do("full", 1, action="Charge")], "strikes on phase 2"),
        ([do("engage", 1, foe="B"), do("full", 1, action="Turn and flee")], "Turn and flee"),
        ([do("entangle", 1)], "Entangled"),
    ],
)
def test_a_refusal_gives_its_reason_and_can_be_overruled(tracker, events, reason):
    fight = duel(tracker, *events)
    assert reason in refusal(tracker, fight, **MISS)
    assert attack(tracker, fight, "A", "B", overruled=True, **MISS).event


def test_a_daze_costs_the_next_attack_even_when_its_penalty_has_ended(tracker):
    fight = duel(tracker, NEXT, NEXT, do("daze", 1), NEXT, NEXT, NEXT, a={"agility": "Poor"})
    assert (fight.round, *acting(fight)) == (2, "A", 3)
    assert "daze" in refusal(tracker, fight, **MISS)


def test_a_wound_waits_for_offensive_factors_that_nobody_has_given(tracker):
    fight = tracker.play([join("A"), join("B"), NEXT])
    made = attack(tracker, fight, "A", "B", **HIT_BY_2)
    assert made.event is None and "offence" in made.asks
    assert tags(tracker, applied(tracker, fight, offence=1, **HIT_BY_2), "B").endswith("Hurt (-1)")


def test_a_charge_strikes_on_phase_2_with_its_bonuses(tracker):
    fight = duel(tracker, do("full", 1, action="Charge"), NEXT, NEXT, NEXT)
    assert acting(fight) == ("A", 2)
    assert attack(tracker, fight, "A", "B", **HIT_BY_2).report["values"]["damage"] == 4


def test_a_weapon_with_a_second_strike_keeps_the_phase_for_it(tracker):
    fight = applied(tracker, duel(tracker, a={"second_strike": "true"}), **MISS)
    assert acting(fight) == ("A", 8)
    assert levels(attack(tracker, fight, "A", "B")) == ("Poor", "Mediocre")
    fight = applied(tracker, fight, **MISS)
    assert acting(fight) == ("B", 8) and "Open" in tags(tracker, fight, "A")


def test_a_half_parry_strikes_on_the_foes_phase_and_ends(tracker):
    fight = applied(tracker, duel(tracker, do("half_parry", 1), NEXT), **MISS)
    assert acting(fight) == ("B", 8)
    assert levels(attack(tracker, fight, "B", "A")) == ("Good", "Mediocre")


def test_a_feint_strips_the_parry_and_shield_for_the_second_strike(tracker):
    fight = duel(tracker, NEXT, do("parry", 2), NEXT, a={"feinting": "Fair"}, b={"shield": "Large"})
    assert acting(applied(tracker, fight, attack="Feint", **MISS)) == ("B", 4)
    fight = applied(tracker, fight, attack="Feint", **HIT_BY_2)
    assert levels(attack(tracker, fight, "A", "B", attack="Melee")) == ("Poor", "Mediocre")
    assert acting(applied(tracker, fight, attack="Melee", **MISS)) == ("B", 4)


def test_the_axe_and_sword_example_attacks_twice_or_parries(tracker):
    fight = duel(tracker, a=AXE_AND_SWORD)
    assert levels(attack(tracker, fight, "A", "B"))[0] == "Good"
    fight = applied(tracker, fight, **MISS)
    assert levels(attack(tracker, fight, "A", "B"))[0] == "Terrible"
    fight = tracker.apply(fight, do("two_weapon_parry", 1, weapons="Secondary"))
    assert levels(attack(tracker, tracker.apply(fight, NEXT), "B", "A"))[1] == "Mediocre"
    swapped = duel(tracker, do("two_weapon_parry", 1, weapons="Primary"), a=AXE_AND_SWORD)
    assert levels(attack(tracker, swapped, "A", "B"))[0] == "Mediocre"


@pytest.mark.parametrize(
    ("weapons", "used", "level"),
    [("Both, added", 0, "Great"), ("Both, twice as many", 1, "Good"), ("Both, twice as many", 2, "Mediocre")],
)
def test_the_axe_and_sword_example_parries_with_both(tracker, weapons, used, level):
    events = [do("two_weapon_parry", 1, weapons=weapons), NEXT, *[do("defend", 1)] * used]
    assert levels(attack(tracker, duel(tracker, *events, a=AXE_AND_SWORD), "B", "A"))[1] == level


@pytest.mark.parametrize(
    ("inputs", "shown"),
    [
        ({"method": "Trip", "check_roll": -1, "health_roll": -1}, ["Prone", "Stunned", "check at Will -2", "Unhurt"]),
        ({"method": "Throw", "effect_roll": -1}, ["Loses an action"]),
        ({"method": "Throw", "effect_roll": 0, "check_roll": -4}, ["Prone", "Knocked out"]),
        ({"method": "Grapple"}, ["Gripped by A"]),
        ({"method": "Entangle", "check_roll": -1}, ["Entangled"]),
        ({"method": "Entangle", "check_roll": 0}, ["Restrictions 2"]),
        ({"attack": "Disarm", "check_roll": 0}, ["Disarmed"]),
    ],
)
def test_apply_records_what_a_method_does(tracker, inputs, shown):
    after = tags(tracker, attack(tracker, duel(tracker), "A", "B", **HIT_BY_2, **inputs).after, "B")
    assert [text for text in shown if text not in after] == []


def test_an_aim_is_kept_for_the_next_shot(tracker):
    fight = duel(tracker, join("C", agility="Poor"), a={"kind": "Gun"})
    fight = tracker.apply(applied(tracker, fight, aim="Other sights", **MISS), NEXT)
    assert [levels(attack(tracker, fight, "A", target))[0] for target in "BC"] == ["Good", "Mediocre"]


def test_a_longbow_takes_the_round_unless_it_is_a_quick_shot(tracker):
    longbow = {"kind": "Longbow", "specializations": "Quick shot"}
    assert "No more phases" in tags(tracker, applied(tracker, duel(tracker, a=longbow), **MISS), "A")
    assert "first phase is over" in refusal(tracker, duel(tracker, NEXT, NEXT, a=longbow), **MISS)
    fight = duel(tracker, join("C", agility="Poor"), do("full", 1, action="Quick shot"), a=longbow)
    fight = tracker.apply(applied(tracker, fight, **MISS), NEXT)
    assert [levels(attack(tracker, fight, "A", target))[0] for target in "BC"] == ["Poor", "Terrible"]


@pytest.mark.parametrize(("choice", "allowed"), [("one foe", False), ("every foe", True)])
def test_a_whirlwind_attacks_one_foe_or_every_foe(with_choice, choice, allowed):
    edited = with_choice("fudge/whirlwind", choice)
    with edited.active():
        tracker = edited.code.trackers["fudge"]
        spin, trained = do("full", 1, action="Whirlwind Attack"), {"specializations": "Whirlwind Attack"}
        fight = applied(tracker, duel(tracker, join("C"), spin, a=trained), **MISS)
        assert not attack(tracker, fight, "A", "B", **MISS).event
        assert bool(attack(tracker, fight, "A", "C", **MISS).event) == allowed


def test_a_charging_or_fleeing_target_is_moving(tracker):
    gun = {"kind": "Gun"}
    charge, flee = do("full", 2, action="Charge"), do("full", 2, action="Turn and flee")
    engaged = do("engage", 1, foe="B")
    # Base defence is Mediocre, -2 against missiles, +1 for Moving. A flight declared on phase 8 starts on 4.
    assert levels(attack(tracker, duel(tracker, NEXT, charge, NEXT, a=gun), "A", "B"))[1] == "Poor"
    assert levels(attack(tracker, duel(tracker, engaged, NEXT, flee, a=gun), "A", "B"))[1] == "Terrible"
    fight = duel(tracker, join("C", agility="Poor", **gun), engaged, NEXT, flee, NEXT, NEXT, NEXT)
    assert acting(fight) == ("C", 3) and levels(attack(tracker, fight, "C", "B"))[1] == "Poor"


def test_a_bash_counts_that_its_target_is_running_at_the_attacker(tracker):
    fight = duel(tracker, NEXT, do("full", 2, action="Charge"), NEXT)
    dice = {"method": "Bash", "attack_roll": 0, "defence_roll": 0, "effect_roll": -1, "check_roll": 0}
    # A Scratch adds nothing, so Good needs both +1 for running and +1 for the charge.
    assert "Driven back" in attack(tracker, fight, "A", "B", **dice).report["answer"]
    assert "No effect" in attack(tracker, fight, "A", "B", charging=False, **dice).report["answer"]


def test_a_grip_allows_only_an_attack_on_the_grappler_and_ends_when_they_fall(tracker):
    # -2 for the grip, and -2 for a medium weapon at Contact.
    fight = duel(tracker, join("C"), do("grip", 1, holder="B"))
    made = attack(tracker, fight, "A", "B", **MISS)
    assert made.event and levels(attack(tracker, fight, "A", "B"))[0] == "Terrible-1"
    assert "only the grappler" in refusal(tracker, fight, target="C", **MISS)
    fight = tracker.apply(fight, do("add_wound", 2, wound="Incapacitated"))
    assert levels(attack(tracker, fight, "A", "C"))[0] == "Fair" and "Gripped" not in tags(tracker, fight, "A")


def test_an_entangle_adds_to_the_restrictions_of_the_ground(tracker):
    fight = duel(tracker, do("restrict", 2, penalty=3))
    fight = applied(tracker, fight, method="Entangle", attack_roll=-3, defence_roll=0, check_roll=0)
    assert "Restrictions 4" in tags(tracker, fight, "B")


def test_the_disarmed_need_a_weapon_to_attack_with(tracker):
    fight = applied(tracker, duel(tracker), attack="Disarm", check_roll=0, **HIT_BY_2)
    assert "Disarmed" in refusal(tracker, fight, "B", "A", **MISS)


def test_a_dodge_on_a_secondary_phase_does_not_lower_an_attack_out_of_turn(tracker):
    fight = duel(tracker, NEXT, NEXT, do("dodge", 1), NEXT, a={"will": "Poor"})
    assert levels(attack(tracker, fight, "A", "B"))[0] == "Fair"


def test_a_corrected_sheet_changes_the_next_attack_and_keeps_the_wound(tracker):
    correction = do("correct-sheet", 2, agility="Great", shield="Large")
    fight = duel(tracker, do("add_wound", 2, wound="Hurt"), correction)
    assert levels(attack(tracker, fight, "A", "B"))[1] == "Great"


def test_a_second_weapon_brings_its_own_skill_damage_and_method(tracker):
    sword = {"name": "Sword", "fields": {"weapon_skill": "Great", "offence": "3"}}
    club = {"name": "Club", "fields": {"weapon_skill": "Fair", "offence": "1", "method": "Bash"}}
    fight = tracker.play([{**join("A"), "weapons": [sword, club]}, join("B"), NEXT])
    made = [attack(tracker, fight, "A", "B", weapon=name, overruled=True, **HIT_BY_2) for name in ("Sword", "Club")]
    assert [(one.report["values"]["damage"], "effect_roll" in one.asks) for one in made] == [(7, False), (3, True)]
