import json
from pathlib import Path

import pytest

from tests.browser.expecting import expect
from tests.browser.fight.playing import exported, join, names, open_tracker, record, stored_events
from tests.browser.forms import calculator, copied, fill, go, pick_person, unfold, value

STORED = sorted((Path(__file__).parents[1] / "stored").glob("format-*.json"))
DUMP = "JSON.stringify(Object.entries(localStorage).sort())"


@pytest.fixture
def panel(page, address):
    return open_panel(page, address)


def open_panel(page, address, ruleset="mobilesuit"):
    open_tracker(page, address(f"characters:{ruleset}"))
    return page.locator("[data-characters]")


def save(panel, name=None, **fields):
    form = unfold(panel.locator("form"))
    if name:
        form.get_by_label("Name", exact=True).fill(name)
    fill(form, **fields)
    form.get_by_role("button", name="Save").tap()
    expect(form).to_be_hidden()


def upload(panel, content):
    file = {"name": "old.json", "mimeType": "", "buffer": content}
    panel.page.locator("input[data-backup-file]").set_input_files(file)


def test_saved_characters_fill_a_calculator_and_join_a_fight(page, panel, address):
    save(panel, "Ann", ranged_accuracy="3", reaction="2")
    save(panel, "<b>Bob</b>", evasion="14")
    tracker = page.locator("[data-tracker]")
    joining = tracker.locator(".ts-join form")
    tracker.get_by_label("How many").fill("3")
    joining.get_by_label("Side").fill("Foes")
    fill(joining, roll="10")
    record(tracker, tracker.get_by_role("button", name="+ Ann"))
    join(tracker, "Drone")
    ann, pack = stored_events(tracker)
    assert (ann["side"], ann["count"], ann["inputs"]["reaction"]) == ("Party", 1, "2")
    assert (pack["side"], pack["count"], pack["inputs"]["roll"], pack["inputs"]["reaction"]) == ("Foes", 3, "10", "0")
    record(tracker, tracker.locator("[data-undo]"), -1)
    record(tracker, tracker.locator("[data-undo]"), -1)

    go(page, address("calculator:mobilesuit.attack"))
    form = calculator(page, "mobilesuit.attack")
    pick_person(form, "attacker", "Ann")
    pick_person(form, "defender", "<b>Bob</b>")
    expect(form.locator("[name=accuracy]")).to_have_value("3")
    expect(form.locator("[name=evasion]")).to_have_value("14")
    fill(form, evasion="13")
    expect(value(form, "hit_chance")).to_have_text("11/20")  # 10 or more on a d20


def test_a_forum_player_gets_their_dice_labels_and_reads_the_log_back(page, address):
    save(open_panel(page, address, "tomhammer"), "Ann", ws="63", bs="35", melee_qualities="Best Quality")
    go(page, address("calculator:tomhammer.declare"))
    form = calculator(page, "tomhammer.declare")
    form.locator(".ts-role select").first.select_option(label="Ann")
    fill(form, weapon="Missile")
    expect(form.locator("[name=skill]")).to_have_value("35")
    fill(form, weapon="Melee", target="#3", action="Charge", in_play="Chosen of Manann")
    expect(form.locator(".ts-post").first).to_contain_text("1d100 #3 (63) Ch, B, +Charge")
    label = copied(form.locator("[data-copy-line]").first)
    assert label == "#3 (63) Ch, B, +Charge"

    go(page, address("calculator:tomhammer.read_log"))
    form = calculator(page, "tomhammer.read_log")
    fill(form, log=f"10:05, Today: Ann of Altdorf rolled 88 using 1d100 with rolls of 88. {label}\n<b>what?</b>")
    # 63, and 10 for Chosen, 5 for Best Quality and 10 for the charge
    expect(value(form, "attacks")).to_contain_text("Roll 88 Needs 88 Hit yes")
    expect(form.locator(".ts-working")).to_contain_text("<b>what?</b>")


def test_one_form_adds_a_pack_and_saves_it_and_saved_characters_are_sorted_and_filtered(page, house):
    tracker = open_tracker(page, house)
    tracker.get_by_label("How many").fill("3")
    tracker.get_by_label("Save as a character").check()
    tracker.get_by_label("Weapon name").fill("Knife")
    join(tracker, "Goblin", damage_bonus="1")
    expect(names(tracker)).to_have_text(["Goblin", "Goblin 2", "Goblin 3"])
    panel = page.locator("[data-characters]")
    for name in ("Zoë", "ann", "Orc 10", "Orc 9"):
        save(panel, name)
    saved = panel.locator(".ts-saved button")
    expect(saved).to_have_text(["ann", "Goblin", "Orc 9", "Orc 10", "Zoë"])
    panel.get_by_label("Filter characters").fill("zoe")
    expect(saved).to_have_text(["Zoë"])
    assert exported(panel.page)["data"]["characters"][0]["weapons"] == [
        {"name": "Knife", "fields": {"damage_bonus": "1"}}
    ]


def test_half_typed_characters_wait_while_another_is_opened(page, house):
    open_tracker(page, house)
    panel = page.locator("[data-characters]")
    name, skill = panel.get_by_label("Name", exact=True), panel.locator("[name=skill]")
    save(panel, "Ann")
    save(panel, "Bob")
    unfold(name).fill("Half")
    panel.get_by_role("button", name="Ann").tap()
    skill.fill("7")
    panel.get_by_role("button", name="Bob").tap()
    expect(skill).to_have_value("3")
    page.reload()
    panel.get_by_role("button", name="Ann").tap()
    expect(skill).to_have_value("7")
    panel.get_by_role("button", name="Discard changes").tap()
    expect(name).to_have_value("Half")


def test_a_bad_value_is_not_saved(panel):
    form = unfold(panel.locator("form"))
    form.get_by_label("Name", exact=True).fill("Ann")
    fill(form, evasion="high")
    form.get_by_role("button", name="Save").tap()
    expect(form.locator("[data-field=evasion] .ts-error")).to_contain_text("whole number")
    assert exported(panel.page)["data"]["characters"] == []


def test_two_tabs_keep_each_others_work(page, panel, address):
    save(panel, "Ann")
    other = open_panel(page.context.new_page(), address)
    for tab in (panel, other):
        tab.get_by_role("button", name="Ann").tap()
    save(panel, evasion="15")
    save(other, reaction="4")
    save(other, "Bob")
    expect(panel.locator(".ts-saved button")).to_have_text(["Ann", "Bob"])
    fields = exported(panel.page)["data"]["characters"][0]["fields"]
    assert (fields["evasion"], fields["reaction"]) == ("15", "4")


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.stem)
def test_a_file_of_each_format_opens_whole(page, panel, file):
    for _ in range(2):
        upload(panel, file.read_bytes())
        expect(page.locator(".ts-notices")).to_contain_text("Imported old.json")
    page.reload()
    expect(panel.locator(".ts-saved button")).to_have_text(["Ann"])
    expect(page.locator("[data-now]")).to_have_text("Ann")
    before, after = json.loads(file.read_bytes())["data"], exported(panel.page)["data"]
    for was, now in zip(before.pop("fights"), sorted(after.pop("fights"), key=lambda one: one["id"]), strict=True):
        for old, new in zip(was.pop("events"), now["events"], strict=True):
            assert old.items() <= new.items()
        assert now["ended"] == (was.pop("status", None) == "ended" or was.get("ended", False))
        was.pop("opened", None)
        assert was.items() <= now.items()
    assert {name: part for name, part in after.items() if part or name in before} == before


def test_a_refused_file_names_its_cause_and_changes_nothing(page, panel, tmp_path):
    save(panel, "Mine")
    before, good = page.evaluate(DUMP), STORED[-1].read_bytes()
    half_good = json.loads(good)
    half_good["data"]["fights"] = [{"ruleset": "mobilesuit", "events": [7]}]
    for content, cause in [
        (good[:-20], "it is damaged"),
        (b"[1, 2]", "not a Tableside export"),
        (json.dumps(half_good).encode(), '"fights" part is damaged'),
        (b'{"tableside": 99, "data": {}}', "newer Tableside"),
        (b" " * 105_000_000, "too large"),
    ]:
        (tmp_path / "old.json").write_bytes(content)
        page.locator("input[data-backup-file]").set_input_files(tmp_path / "old.json")
        expect(page.locator(".ts-notices")).to_contain_text(cause)
        assert page.evaluate(DUMP) == before


def test_damaged_storage_is_set_aside_and_not_lost(page, panel):
    page.evaluate('localStorage.setItem(\'tableside:/:characters\', \'{"format":1,"data":[{"name":"Ann\')')
    save(panel, "Bob")
    expect(page.locator(".ts-notices")).to_contain_text("was damaged")
    assert exported(panel.page)["unreadable"]["characters"].endswith("Ann")
