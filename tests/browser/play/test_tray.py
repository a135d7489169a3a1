import json
from urllib.parse import urlencode

import pytest

from tests.browser.expecting import expect
from tests.browser.forms import calculator, copied, fill, go, value

MODIFIERS = "inn/modifiers/"


def cell(page, row, column=""):
    return page.locator(f'article [data-mod*="#{row}#{column}"]').first


def tap(page, *rows):
    """`"bar"` taps that row's first modifier, and `"bar Damage"` the one in that column."""
    for row in rows:
        cell(page, *row.split()).tap()


def totals(page):
    return page.locator(".ts-totals [data-action=open]")


def opened(page):
    page.locator("[data-dock=tray]").tap()
    return page.get_by_role("dialog", name="Modifier tray")


@pytest.fixture
def reader(page, inn):
    page.goto(inn + MODIFIERS)
    return page


def test_totals_are_separate_and_each_is_the_sum_of_its_lines(reader):
    tap(reader, "bar", "drunk", "surprise", "splinter", "shard")
    expect(totals(reader)).to_have_text("Attack −3 Damage +0.3")
    attack = opened(reader).locator("[data-what=attack]")
    expect(attack.locator("li b")).to_have_text(["−3", "−2", "+2"])
    expect(attack.locator("[data-total]")).to_have_text("−3")


def test_a_second_tap_takes_a_modifier_out(reader):
    tap(reader, "drunk", "bar", "drunk")
    expect(totals(reader)).to_have_text("Attack −3")
    expect(reader.locator("[data-mod][aria-pressed=true]")).to_have_text(["−3"])


def test_rows_that_exclude_each_other_replace_each_other_whole(reader):
    tap(reader, "chair", "chair Damage", "drunk", "bar")
    expect(totals(reader)).to_have_text("Attack −5")
    tap(reader, "no-cover")
    expect(totals(reader)).to_have_text("Attack −2")


def test_a_grid_of_modifiers_gives_one_cell_at_a_time(reader):
    for tapped, total in [("close Fist", "+1"), ("close Broom", "−2"), ("far Fist", "−4")]:
        tap(reader, tapped)
        expect(totals(reader)).to_have_text(f"Attack {total}")


def test_the_tray_follows_the_reader_and_keeps_rulesets_apart(reader, inn):
    tap(reader, "bar")
    go(reader, f"{inn}sea/")
    tap(reader, "fog")
    expect(totals(reader)).to_have_text("Attack −5")
    reader.reload()
    tray = opened(reader)
    expect(tray.locator("h3")).to_have_text(["Sea Fights", "Inn Brawls"])
    expect(tray.locator("[data-total]")).to_have_text(["−5", "−3"])


def test_a_cell_that_is_more_than_a_number_asks_for_the_amount(reader):
    expect(reader.locator('[data-mod*="table-leg"], [data-mod*="candle"]')).to_have_count(0)
    tap(reader, "crowd")
    tray = reader.get_by_role("dialog", name="Modifier tray")
    expect(tray).to_contain_text("“-1 per guest”")
    expect(tray.locator("[data-total]")).to_have_count(0)
    for _ in range(3):
        tray.get_by_role("button", name="Lower").tap()
    tray.get_by_role("button", name="Add", exact=True).tap()
    expect(tray.locator("li")).to_contain_text(["−3Crowd"])


def test_a_free_line_refuses_what_is_no_number_and_keeps_the_reason(reader):
    tray = opened(reader)
    tray.get_by_label("Reason").fill("Luck")
    for typed in ("", "two", "1e3", "1,000", "--1", "1 2", "9999999999"):
        tray.get_by_label("Amount").fill(typed)
        tray.get_by_label("Amount").press("Enter")
        expect(tray.get_by_role("alert")).to_contain_text("as a number")
        expect(tray.get_by_label("Amount")).to_have_value(typed)
        expect(tray.locator("li")).to_have_count(0)
    tray.get_by_label("Amount").fill("−1,5")
    tray.get_by_label("Applies to").select_option(label="Damage")
    tray.get_by_label("Amount").press("Enter")
    expect(tray.locator("[data-what=damage] li")).to_contain_text(["−1.5Luck"])


def test_clear_leaves_kept_lines_and_can_be_undone(reader):
    tap(reader, "drunk", "bar", "surprise")
    tray = opened(reader)
    tray.get_by_role("button", name="Keep Drunk").tap()
    tray.get_by_role("button", name="Remove Surprise").tap()
    tray.get_by_role("button", name="Close").tap()
    reader.get_by_role("button", name="Clear").tap()
    expect(totals(reader)).to_have_text("Attack −2")
    reader.get_by_role("button", name="Undo").tap()
    expect(totals(reader)).to_have_text("Attack −5")


def test_one_tap_carries_the_totals_to_another_page_and_then_within_it(reader):
    tap(reader, "bar", "drunk Damage")
    reader.get_by_role("button", name="Use in Punch").tap()
    form = calculator(reader, "inn.punch")
    expect(value(form, "attack")).to_have_text("7")
    expect(value(form, "damage")).to_have_text("4")

    fill(form, skill="12")
    tray = opened(reader)
    tray.get_by_role("button", name="Remove Drunk").tap()
    tray.get_by_role("button", name="Punch").tap()
    expect(value(form, "damage")).to_have_text("3")
    expect(value(form, "attack")).to_have_text("9")


def test_a_total_that_the_calculator_ignores_is_named(reader, inn):
    tap(reader, "drunk Damage")
    go(reader, f"{inn}inn/fighting/")
    fill(calculator(reader, "inn.punch"), landed="false")
    reader.get_by_role("button", name="Use in Punch").tap()
    expect(reader.locator(".ts-uncounted")).to_contain_text("not counted with these inputs: Drunk +1")


def test_totals_show_over_the_search_dialog(page, inn):
    page.goto(f"{inn}{MODIFIERS}?q=surprise")
    button = page.locator("[data-hit] [data-mod]").first
    button.tap()
    expect(button).to_have_attribute("aria-pressed", "true")
    expect(totals(page)).to_have_text("Attack +2")
    totals(page).tap()
    expect(page.locator(".ts-tray li")).to_contain_text(["Surprise"])


def test_by_keyboard_alone(new_page, inn):
    page = new_page(desktop=True)
    page.goto(inn + MODIFIERS)
    cell(page, "bar").press("Enter")
    cell(page, "drunk").press("Space")
    expect(totals(page)).to_have_text("Attack −5")
    page.locator("[data-dock=tray]").press("Enter")
    expect(page.locator(".ts-tray")).to_be_focused()
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    keep = page.get_by_role("button", name="Keep Bar")
    expect(keep).to_have_attribute("aria-pressed", "true")
    expect(keep).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("[data-dock=tray]")).to_be_focused()


@pytest.mark.parametrize(
    ("format", "lines"),
    [
        ("Text", ['- <b>"Ale"</b> [url] (Odd cases): +4', "- Attack total: +1"]),
        ("Markdown", [r'- \<b\>"Ale"\</b\> \[url\] (Odd cases): +4', "- **Attack total: +1**"]),
        ("BBCode", ['[*]＜b>"Ale"＜/b> ［url］ (Odd cases): +4', "[*][b]Attack total: +1[/b]"]),
    ],
)
def test_a_copy_keeps_names_as_text(reader, format, lines):
    tap(reader, "bar", "b-ale-b-url")
    tray = opened(reader)
    expect(tray.locator("[data-copy-format]")).to_be_hidden()
    copied(tray.locator("[data-copy]"))
    post = copied(tray.locator("[data-copy-format]"), format)
    expect(reader.get_by_text("Copied.")).to_be_visible()
    assert set(lines) <= set(post.splitlines())


def test_the_copied_link_restores_the_tray_and_undo_brings_back_the_readers_own(reader, new_page, inn):
    tap(reader, "bar", "balcony")
    reader.get_by_label("Amount").fill("4")
    reader.get_by_label("Amount").press("Enter")
    link = copied(reader.locator(".ts-tray [data-copy]")).splitlines()[-1]
    expect(reader.get_by_text("Copied.")).to_be_visible()
    friend = new_page()
    friend.goto(inn + MODIFIERS)
    tap(friend, "drunk")
    expect(totals(friend)).to_have_text("Attack −2")
    friend.goto(link)
    expect(friend.locator(".ts-tray li")).to_contain_text(["−3Bar", "+4Balcony"])
    assert friend.url == inn + MODIFIERS
    friend.get_by_role("button", name="Undo").tap()
    expect(friend.locator(".ts-tray li")).to_contain_text(["−2Drunk"])
    expect(friend.locator("[data-total]")).to_have_text("−2")


def test_a_damaged_link_says_that_its_totals_are_incomplete(page, inn):
    lines = ["inn/cover#bar#Attack", "inn/cover#gone#Attack", "[1", json.dumps(["inn", "attack", "Luck", "7"])]
    page.goto(f"{inn}?{urlencode({'tray': lines}, doseq=True)}")
    expect(page.get_by_text("cannot read 3 of its lines")).to_be_visible()
    expect(page.locator("[data-total]")).to_have_text("−3")


def test_an_update_of_the_site_corrects_stored_lines_and_marks_those_that_are_gone(reader, update):
    tap(reader, "bar", "drunk")
    expect(totals(reader)).to_have_text("Attack −5")
    update({"tables/inn/cover.csv": ("Bar,−3,-2,cover\nDrunk", "Bar,−4,-2,cover\nTipsy")})
    reader.reload()
    expect(totals(reader)).to_have_text("Attack −6")
    expect(opened(reader).locator("li")).to_contain_text(["−4Bar", "−2Drunk No longer in the tables"])


def test_a_calculator_that_follows_the_tray_takes_an_updates_numbers(reader, update):
    tap(reader, "bar")
    reader.get_by_role("button", name="Use in Punch").tap()
    expect(value(calculator(reader, "inn.punch"), "attack")).to_have_text("7")
    update({"tables/inn/cover.csv": ("Bar,−3", "Bar,−4")})
    reader.reload()
    expect(value(calculator(reader, "inn.punch"), "attack")).to_have_text("6")


def test_two_tabs_share_one_tray(reader, inn):
    other = reader.context.new_page()
    other.goto(inn + MODIFIERS)
    tap(reader, "bar")
    expect(totals(other)).to_have_text("Attack −3")
    tap(other, "drunk")
    expect(totals(reader)).to_have_text("Attack −5")


def test_without_storage_the_tray_works_and_says_so(page, inn, refusal):
    page.goto(inn + MODIFIERS)
    tap(page, "chair")
    expect(page.get_by_text(f"Cannot save the tray: this browser's storage is {refusal}")).to_be_visible()
    tap(page, "bar")
    go(page, f"{inn}inn/fighting/")
    expect(totals(page)).to_have_text("Attack −3")


def test_the_warning_about_storage_does_not_move_the_rows_under_the_next_tap(page, inn, refusal):
    page.goto(inn + MODIFIERS)
    before = cell(page, "bar").bounding_box()
    tap(page, "chair")
    expect(page.get_by_text("Cannot save the tray")).to_be_visible()
    assert cell(page, "bar").bounding_box() == pytest.approx(before, abs=1)


def test_a_tray_that_fails_to_load_says_so_and_the_next_tap_tries_again(reader):
    reader.route("**/tray.json", lambda route: route.abort(), times=1)
    tap(reader, "bar")
    expect(reader.get_by_text("The tray could not be loaded.")).to_be_visible()
    tap(reader, "bar")
    expect(totals(reader)).to_have_text("Attack −3")


def test_the_tray_passes_axe(page, inn, violations_in_both_schemes):
    page.goto(inn + MODIFIERS)
    tap(page, "bar")
    expect(totals(page)).to_be_visible()
    assert violations_in_both_schemes(page) == []
    tap(page, "crowd")
    page.get_by_role("button", name="Keep Bar").tap()
    page.get_by_label("Amount").press("Enter")
    assert violations_in_both_schemes(page) == []
