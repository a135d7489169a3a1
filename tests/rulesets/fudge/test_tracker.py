from pathlib import Path

import pytest

from tableside.kit import Forbidden
from tableside.testing import NEXT, actions, do, join, tags
from tests.fights import check_script, order

TRAINED = {"agility": "Superb", "weapon_skill": "Great", "specializations": "Whirlwind Attack;Quick shot"}
START = [join("A", **TRAINED), join("B", agility="Fair"), NEXT]
ENGAGED = do("engage", 1, foe="B")
CROSSBOW = {"kind": "Crossbow", "crossbow": "Heavy"}
LOADING = [join("A", agility="Superb", **CROSSBOW), join("B"), do("fire", 1), NEXT, do("reload", 1)]
AXE_AND_SWORD = [join("A", weapon_skill="Superb", two_weapon="Good", second_weapon="Fair"), join("B"), NEXT]


def countdown(tracker, events, turns):
    """The next few turns, each as round, name and phase: `1A10`."""
    fight, seen = tracker.play(events), []
    for _ in range(turns):
        fight = tracker.apply(fight, NEXT)
        seen.append(f"{fight.round}{fight.fighter(fight.now.fighter).name}{fight.now.turn.rank[0]}")
    return " ".join(seen)


def shown(tracker, events, name):
    return tags(tracker, tracker.play(events), name).removesuffix(" | Unhurt").replace("Primary phase | ", "")


def test_scripted_fight(tracker):
    check_script(tracker, Path(__file__).with_name("fight.json"))


def test_phases_merge_into_one_countdown(tracker):
    assert [slot.turn.label for slot in tracker.order(tracker.play(START))] == [
        "Phase 15, Primary", "Phase 10, Primary", "Phase 8, Primary", "Phase 5, Secondary -2", "Phase 4, Primary",
    ]  # fmt: skip


def test_a_shared_phase_goes_by_agility_until_the_gm_says_otherwise(tracker):
    joined = [join("M", agility="Mediocre"), join("G", agility="Great"), join("N", agility="Mediocre")]
    assert order(tracker, tracker.play(joined)) == "GGMN"
    assert order(tracker, tracker.play([*joined, do("go_first", 3)])) == "GNGM"


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (do("full_action", 1), "1B8 1B4 2A15 2A10"),
        (do("full", 1, action="Whirlwind Attack"), "1B8 1B4 2A15 2A10"),
        (do("full", 1, action="Charge"), "1B8 1B4 1A2 2A15"),
        (do("full", 1, action="Turn and flee"), "1A8 1B8 1B4 2A15"),
        (do("full", 1, action="Quick shot"), "1A10 1B8 1A5 1B4"),
    ],
)
def test_full_actions(tracker, event, expected):
    assert countdown(tracker, [*START, *([ENGAGED] if "flee" in str(event) else []), event], 4) == expected


def test_a_full_action_needs_the_first_available_phase(tracker):
    with pytest.raises(Forbidden):
        tracker.play([*START, NEXT, do("full_action", 1)])
    first_is_lost = [*START, do("lose_action", 2), NEXT, NEXT, NEXT, do("full_action", 2)]
    assert "Full action" in shown(tracker, first_is_lost, "B")


def test_lost_actions_add_up_and_cross_rounds(tracker):
    assert countdown(tracker, [*START, *[do("lose_action", 2)] * 3], 6) == "1A10 1A5 2A15 2A10 2A5 2B4"


def test_a_full_action_does_not_absorb_a_lost_one(tracker):
    for events in ([do("lose_action", 1), do("full_action", 1)], [do("full_action", 1), do("lose_action", 1)]):
        assert countdown(tracker, [*START, *events], 3) == "1B8 1B4 2A10"


def test_a_stun_ends_on_its_phase_even_when_nobody_acts_on_it(tracker):
    stunned = [*START, join("C", agility="Good"), NEXT, do("stun", 2), do("leave", 1), do("leave", 3)]
    assert "Stunned until phase 10 of round 2" in shown(tracker, [*stunned, NEXT], "B")
    assert "Stunned" not in shown(tracker, [*stunned, NEXT, NEXT], "B")


def test_a_short_stun_does_not_cut_a_long_one(tracker):
    events = [*START, do("long_stun", 2, rounds=2), NEXT, do("stun", 2)]
    assert "until phase 15 of round 3" in shown(tracker, events, "B")
    assert "Stunned" not in shown(tracker, [*events, do("recover", 2)], "B")


def test_the_stunned_may_flee_but_not_charge(tracker):
    stunned = [*START, ENGAGED, do("stun", 1)]
    assert "Fleeing: moves on phase 8" in shown(tracker, [*stunned, do("full", 1, action="Turn and flee")], "A")
    with pytest.raises(Forbidden, match="cannot attack"):
        tracker.play([*stunned, do("full", 1, action="Charge")])


def test_guards_run_out(tracker):
    assert shown(tracker, [*START, do("dodge", 1)], "A").endswith("Dodge: 5 left")
    assert "Parry: 3 left, Secondary -2" in shown(tracker, [*START, *[NEXT] * 3, do("parry", 1)], "A")
    parrying = [*START, NEXT, NEXT, do("parry", 2), NEXT, do("defend", 2)]
    assert "Parry: 0 left" in shown(tracker, parrying, "B")
    with pytest.raises(Forbidden):
        tracker.play([*parrying, do("defend", 2)])


def test_a_guard_crosses_the_round_but_not_a_lost_phase(tracker):
    parrying = [*START, *[NEXT] * 4, do("parry", 2), NEXT]
    assert "Parry: 1 left" in shown(tracker, parrying, "B")
    assert "Parry" not in shown(tracker, [*parrying, do("lose_action", 2), NEXT, NEXT], "B")


def test_the_clumsy_get_no_parry_or_dodge(tracker):
    fight = tracker.play([join("A", agility="Poor", weapon_skill="Mediocre"), NEXT])
    assert not {"Parry", "Half-Parry (optional rule)", "Dodge"} & set(actions(tracker, fight, "A"))


def test_a_second_strike_ends_a_half_parry_and_leaves_an_opening(tracker):
    events = [*START, NEXT, do("half_parry", 1), NEXT, do("second_strike", 1)]
    assert shown(tracker, events, "A") == "Acts on phase 5 (Secondary) | Open to attack"
    assert "Open" not in shown(tracker, [*events, NEXT], "A")


def test_wounds_and_distractions(tracker):
    events = [*START, do("add_wound", 2, wound="Very Hurt"), do("distract", 2), do("distract", 2)]
    assert "Distraction Penalty 2 | Very Hurt (-2)" in shown(tracker, events, "B")
    assert shown(tracker, [*events, do("wound", 2, wound="Undamaged"), do("focus", 2)], "B") == "Acts on phase 8, 4"
    assert countdown(tracker, [*START, do("add_wound", 2, wound="Near Death")], 3) == "1A10 1A5 2A15"


def test_each_wound_is_kept_until_it_is_healed(tracker):
    events = [*START, *(do("add_wound", 2, wound=wound) for wound in ("Scratch", "Very Hurt", "Scratch"))]
    assert shown(tracker, events, "B").endswith("Wounds: Scratch, Very Hurt, Scratch | Very Hurt (-2)")
    healed = [*events, do("wound", 2, wound="Hurt")]
    assert shown(tracker, healed, "B").endswith("Wounds: Scratch, Scratch, Hurt | Hurt (-1)")


def test_a_stored_fight_that_named_the_worst_wound_keeps_its_meaning(tracker):
    stored = [do("wound", 2, wound=wound) | {"overruled": True} for wound in ("Incapacitated", "Hurt")]
    assert shown(tracker, [*START, *stored], "B") == "Acts on phase 8, 4 | Hurt (-1)"


def test_a_distraction_check_is_marked_passed_or_failed(tracker):
    due = [*START, do("new_distractions", 2, count=2)]
    assert shown(tracker, due, "B").endswith("Distraction check at Will -2")
    assert shown(tracker, [*due, do("pass-check", 2, text="Distraction check at Will")], "B") == "Acts on phase 8, 4"
    assert shown(tracker, [*due, do("distract", 2)], "B") == "Acts on phase 8, 4 | Distraction Penalty 1"


def test_a_whirlwind_failed_by_two_levels_stuns_for_two_rounds(tracker):
    due = [*START, do("full", 1, action="Whirlwind Attack")]
    passed = do("pass-check", 1, text="Will check to keep whirling")
    assert "Will check to keep whirling" in shown(tracker, due, "A")
    assert shown(tracker, [*due, passed], "A") == "No more phases | Whirlwind Attack | Whirling"
    failed = shown(tracker, [*due, do("whirlwind_failed", 1, levels=2)], "A")
    assert "Stunned until phase 15 of round 3" in failed and "Whirl" not in failed


def test_a_latecomer_takes_only_the_phases_still_to_come(tracker):
    assert countdown(tracker, [*START, NEXT, join("C", agility="Great")], 4) == "1B8 1C6 1A5 1B4"


def test_a_heavy_crossbow_takes_three_whole_rounds(tracker):
    assert countdown(tracker, LOADING, 10) == "1B8 1B4 2A15 2B8 2B4 3A15 3B8 3B4 4A15 4A10"
    for number, turns in enumerate((0, 3, 6), 1):
        assert f"Loading crossbow: round {number} of 3" in shown(tracker, [*LOADING, *[NEXT] * turns], "A")
    assert shown(tracker, [*LOADING, *[NEXT] * 9], "A") == "Shots: 1 | Acts again on phase 10, 5 (Secondary)"


def test_a_stored_fight_loads_a_heavy_crossbow_whatever_its_sheet_says(tracker):
    stored = [*START, do("special", 1, action="Load heavy crossbow")]
    assert countdown(tracker, stored, 10) == "1B8 1B4 2A15 2B8 2B4 3A15 3B8 3B4 4A15 4A10"


def test_breaking_off_from_loading_frees_the_phase_and_loses_the_work(tracker):
    stopped = [*LOADING, *[NEXT] * 3, do("stop_loading", 1)]
    assert shown(tracker, [*stopped, do("dodge", 1)], "A").startswith("Shots: 0 | Acts again on phase 10, 5")
    assert "round 1 of 3" in shown(tracker, [*stopped, LOADING[-1]], "A")


def test_a_round_spent_on_loading_stays_spent(tracker):
    assert countdown(tracker, [*LOADING, NEXT, do("stop_loading", 1)], 3) == "1B4 2A15 2A10"


def test_a_round_with_no_available_phase_delays_the_loading(tracker):
    events = [join("A", agility="Poor", **CROSSBOW), join("B", agility="Poor"), *LOADING[2:], do("lose_action", 1)]
    assert countdown(tracker, events, 3) == "1B3 2B3 3A3"
    assert "round 2 of 3" in shown(tracker, [*events, *[NEXT] * 3], "A")


@pytest.mark.parametrize(
    ("weapons", "tag"),
    [
        ("Secondary", "Parry (secondary): 1 left"),
        ("Primary", "Parry (primary): 2 left"),
        ("Both, added", "Parry (both, added): 2 left"),
        ("Both, twice as many", "Parry (both, twice as many): 4 left"),
    ],
)
def test_the_axe_and_sword_example_parries(tracker, weapons, tag):
    assert shown(tracker, [*AXE_AND_SWORD, do("two_weapon_parry", 1, weapons=weapons)], "A").endswith(tag)


def test_a_two_weapon_parry_needs_the_skills(tracker):
    both = do("two_weapon_parry", 1, weapons="Both, twice as many")
    with pytest.raises(Forbidden, match="cannot do that"):
        tracker.play([*START, both])
    with pytest.raises(Forbidden, match="needs Fair"):
        tracker.play([join("A", weapon_skill="Superb", two_weapon="Mediocre"), NEXT, both])


@pytest.mark.parametrize("events", [START, LOADING, [*START, do("attack", 1)]])
def test_a_second_strike_needs_a_first_attack_and_a_weapon_that_allows_it(tracker, events):
    with pytest.raises(Forbidden, match="Second Strike"):
        tracker.play([*events, do("second_strike", 1)])


@pytest.mark.parametrize("event", [do("full", 1, action="Charge"), do("parry", 1), do("full", 1, action="Run")])
def test_a_fighter_who_is_down_stops_what_they_were_doing(tracker, event):
    assert shown(tracker, [*START, event, do("take-damage", 1, amount=7)], "A") == "Incapacitated"
