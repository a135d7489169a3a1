"""The attack panel and the roster, on a new site's sample rules."""

from tests.browser.expecting import expect
from tests.browser.fight.playing import (
    begin_attack,
    do,
    double_tap,
    enter,
    join,
    open_actions,
    open_row,
    open_tracker,
    record,
    row,
    settled,
    start_example,
    stored_events,
)
from tests.browser.forms import fill, go, unfold


def test_an_attack_survives_a_reload_and_back_and_is_one_undo(page, house):
    tracker = start_example(page, house)
    panel = begin_attack(tracker, "Wolf")
    # Skill 5 against defence 12 needs a 7.
    expect(panel.locator("[data-target]", has_text="Wolf")).to_contain_text("70%")
    expect(panel.locator("[name=damage_roll]")).to_be_hidden()
    enter(panel, roll="7")
    expect(panel.locator("[name=damage_roll]")).to_be_visible()
    expect(panel.locator("[data-apply]")).to_be_disabled()
    enter(panel, damage_roll="3")
    page.reload()
    expect(panel.locator(".ts-verdict")).to_contain_text("Hit for 5")
    go(page, house.removesuffix("fight/"))
    page.go_back()
    expect(panel.locator(".ts-verdict")).to_contain_text("Hit for 5")
    record(tracker, panel.locator("[data-apply]"))
    expect(row(tracker, "Wolf")).to_contain_text("2 of 7")
    expect(tracker.locator("[data-now]")).to_have_text("Goblin")
    expect(tracker.locator("[data-log]").first).to_contain_text("Knight attacks Wolf with Sword: Hit for 5")
    record(tracker, tracker.locator("[data-undo]"), -1)
    expect(row(tracker, "Wolf")).to_contain_text("7 of 7")
    expect(tracker.locator("[data-now]")).to_have_text("Knight")
    expect(page.locator(".ts-notices")).to_contain_text("Undone: Knight attacks Wolf")


def test_a_fact_is_a_chip_the_outcome_can_be_edited_and_a_repeat_needs_only_dice(page, house):
    tracker = start_example(page, house)
    record(tracker, tracker.locator("[data-next]"))
    do(tracker, "Goblin", "take_cover")
    panel = begin_attack(tracker, "Goblin", who="Knight")
    enter(panel, roll="7")
    expect(panel.locator(".ts-verdict")).to_have_text("Miss: 10 against 11")
    panel.locator("[data-remove]", has_text="Target in cover").tap()
    enter(settled(panel), damage_roll="6")
    fill(unfold(settled(panel).locator("[data-effect='1']")), amount="1")
    settled(panel).locator("[data-add-effect]").select_option("2 add-condition")
    fill(settled(panel).locator("[data-effect='2']"), text="Dazzled")
    record(tracker, settled(panel).locator("[data-apply]"))
    expect(row(tracker, "Goblin")).to_contain_text("4 of 5")
    expect(row(tracker, "Goblin")).to_contain_text("Dazzled")
    expect(tracker.locator("[data-log]").first).not_to_contain_text("Hit for")

    open_row(tracker, "Knight").locator("[data-attack]").tap()
    expect(settled(panel).locator("[data-target][aria-pressed=true]")).to_contain_text("Goblin")
    expect(panel.locator("[name=roll]")).to_have_value("")


def test_eight_fighters_fit_a_phone_and_the_panel_stands_beside_them_on_a_desktop(page, new_page, house):
    tracker = open_tracker(page, house)
    tracker.get_by_label("How many").fill("8")
    join(tracker, "Goblin")
    record(tracker, tracker.locator("[data-next]"))
    boxes = [one.bounding_box() for one in tracker.locator("[data-who]").all()]
    assert [round(box["height"]) for box in boxes[1:]] == [48] * 7
    assert boxes[0]["y"] >= 48
    assert boxes[-1]["y"] + 48 <= tracker.locator(".ts-turnbar").bounding_box()["y"]
    do(tracker, "Goblin 8", "take-damage", amount="8")
    expect(tracker.locator("[data-fold=fallen] > summary")).to_have_text("1 fallen")

    wide = start_example(new_page(desktop=True, has_touch=True), house)
    panel, roster = begin_attack(wide, "Wolf").bounding_box(), wide.locator(".ts-roster").bounding_box()
    assert roster["x"] + roster["width"] <= panel["x"]
    expect(wide.locator(".ts-roster")).to_be_visible()


def test_a_sheet_is_corrected_and_gains_a_weapon(page, house):
    tracker = start_example(page, house)
    do(tracker, "Knight", "take-damage", amount="4")
    open_actions(tracker, "Knight").locator("[data-correct]").tap()
    form = tracker.locator(".ts-correction form")
    fill(form, hit_points="20")
    form.get_by_role("button", name="Add a weapon").tap()
    form.get_by_label("Weapon name").fill("Lance")
    fill(form, damage_bonus="99")
    tracker.locator("[data-save-correction]").tap()
    expect(form).to_contain_text("Lance: Enter a number from 0 to 9")
    fill(form, damage_bonus="4")
    record(tracker, tracker.locator("[data-save-correction]"))
    expect(row(tracker, "Knight")).to_contain_text("16 of 20")
    panel = begin_attack(tracker, "Wolf")
    enter(panel, roll="20", damage_roll="1")
    panel.locator("[data-choose=weapon]").select_option("Lance")
    expect(panel.locator(".ts-verdict")).to_contain_text("Hit for 5")


def test_half_typed_forms_outlast_another_tap_and_a_reload(page, house):
    tracker = start_example(page, house)
    unfold(tracker.locator(".ts-join form")).get_by_label("Name", exact=True).fill("Tro")
    open_actions(tracker, "Wolf").locator("[data-panel=condition]").tap()
    tracker.locator(".ts-actions [name=text]").fill("Limp")
    page.go_back()
    do(tracker, "Goblin", "take-damage", amount="1")
    page.reload()
    expect(tracker).to_have_attribute("data-state", "ready")
    open_actions(tracker, "Wolf").locator("[data-panel=condition]").tap()
    expect(tracker.locator(".ts-actions [name=text]")).to_have_value("Limp")
    expect(tracker.locator(".ts-join").get_by_label("Name", exact=True)).to_have_value("Tro")


def test_a_double_tap_does_what_one_tap_does_unless_the_button_counts(page, house):
    tracker = open_tracker(page, house)
    double_tap(tracker.locator(".ts-join [data-field=skill] [data-step='1']"))
    expect(tracker.locator(".ts-join [name=skill]")).to_have_value("5")
    double_tap(tracker.get_by_label("Save as a character").locator(".."))
    expect(tracker.get_by_label("Save as a character")).to_be_checked()
    double_tap(tracker.locator("[data-example]"))
    expect(tracker.locator("[data-now]")).to_have_text("Knight")
    double_tap(tracker.locator("[data-next]"))
    expect(tracker.locator("[data-now]")).to_have_text("Wolf")
    double_tap(tracker.locator("[data-attack]"))
    panel = settled(tracker.locator(".ts-attack"))
    expect(panel.locator("[data-target][aria-pressed=true]")).to_have_count(0)
    double_tap(panel.locator("[data-target]", has_text="Knight"))
    expect(settled(panel).locator("[name=roll]")).to_have_value("")
    enter(panel, roll="20")
    double_tap(panel.locator('[data-face="4"]'))
    expect(settled(panel).locator("[name=damage_roll]")).to_have_value("4")
    double_tap(panel.locator("[data-apply]"))
    expect(tracker.locator("[data-now]")).to_have_text("Knight")
    assert [event["do"] for event in stored_events(tracker)] == [*["join"] * 3, *["next"] * 3, "resolve-attack"]
