import pytest

from tests.browser.expecting import expect


@pytest.fixture
def table(page, inn):
    page.goto(f"{inn}inn/tables/")
    expect(page.locator(".ts-outcome")).to_have_count(3)
    return lambda name: page.locator(f'[data-table="inn/{name}"]')


def names(figure):
    return [name for name in figure.locator("tbody tr:visible th").all_inner_texts() if "Twin" not in name]


def test_sorting_reads_signs_fractions_and_footnotes_and_keeps_blanks_last(table):
    guests = table("guests")
    for order in ("Bo Cy Éd Ada Di Flo", "Di Ada Éd Cy Bo Flo", "Ada Bo Cy Di Éd Flo"):
        guests.get_by_role("button", name="Debt").tap()
        assert names(guests) == order.split()


def test_ladder_words_sort_by_level_from_the_keyboard(table):
    guests = table("guests")
    guests.get_by_role("button", name="Skill").press("Enter")
    assert names(guests) == ["Éd", "Bo", "Di", "Ada", "Cy", "Flo"]
    expect(guests.locator("[aria-sort=ascending]")).to_have_text("Skill")


def test_only_a_long_table_has_a_filter_and_it_ignores_case_and_accents(table):
    expect(table("ladder").get_by_role("searchbox")).to_have_count(0)
    guests = table("guests")
    for typed, left in [("poor", ["Bo", "Éd"]), ("POOR ed", ["Éd"]), ("-3", ["Bo"]), ("dragon", [])]:
        guests.get_by_role("searchbox").fill(typed)
        assert names(guests) == left
    expect(guests.get_by_role("status")).to_have_text("No row matches.")


def test_a_link_to_a_row_marks_it_under_a_head_that_sticks(page, table):
    table("guests").get_by_role("link", name="Twin 25").tap()
    page.reload()
    row = page.locator("tr[data-linked]")
    expect(row).to_contain_text("Twin 25")
    expect(row).to_be_in_viewport()
    expect(table("guests").locator("tbody tr").first).not_to_be_in_viewport()
    header = page.locator(".md-header").bounding_box()
    assert table("guests").locator("thead").bounding_box()["y"] == pytest.approx(header["height"], abs=2)


def test_a_tap_in_a_grid_marks_its_row_and_column(table):
    table("grid").get_by_role("cell", name="4").tap()
    expect(table("grid").locator("[data-cross]")).to_have_text(["Two", "2", "Strong", "2", "4", "6"])


ROLLS = {
    "brawls": {"9": "Spilled", "01": "Spilled", "10": "stool", "95": "stool", "100": "watch", "00": "watch"},
    "fumbles": {"0": "Nothing", "-3": "Nothing", "9": "Slip", "37": "Fall"},
    "luck": {"−4": "Bad", "0": "None", "+2": "Good"},
}


def test_the_number_rolled_lights_its_row(table):
    for name, rolls in ROLLS.items():
        for typed, words in rolls.items():
            table(name).get_by_role("textbox").fill(typed)
            expect(table(name).locator("[data-rolled]")).to_contain_text(words)
            expect(table(name).get_by_role("status")).to_contain_text(words)


def test_a_number_with_no_row_lights_none(table):
    for typed, message in [("101", "No row for 101."), ("5.5", "Type a whole number."), ("", "")]:
        table("brawls").get_by_role("textbox").fill("5")
        table("brawls").get_by_role("textbox").fill(typed)
        expect(table("brawls").get_by_role("status")).to_have_text(message)
        expect(table("brawls").locator("[data-rolled]")).to_have_count(0)


def test_roll_fills_the_box_and_lights_the_row(page, table):
    for chance, result, words in [(0, "-4", "Bad"), (0.5, "0", "None"), (0.999, "4", "Good")]:
        page.evaluate("(chance) => { crypto.getRandomValues = () => [Math.floor(chance * 2 ** 32)] }", chance)
        table("luck").get_by_role("button", name="Roll on").tap()
        expect(table("luck").get_by_role("textbox")).to_have_value(result)
        expect(table("luck").locator("[data-rolled]")).to_contain_text(words)


def test_a_look_up_table_has_no_roll_button(table):
    expect(table("fumbles").get_by_role("textbox")).to_be_visible()
    expect(table("fumbles").get_by_role("button", name="Roll on")).to_have_count(0)


def test_every_cell_can_be_reached_on_a_phone_without_moving_the_page(page, table):
    page.add_style_tag(content='[data-table="inn/ladder"] td { min-width: 400px }')
    page.set_viewport_size({"width": 340, "height": 740})
    expect(table("ladder")).to_have_attribute("data-overflows", "")
    for name in ("wordy", "wide", "ladder"):
        last = table(name).locator("td").last
        last.scroll_into_view_if_needed()
        expect(last).to_be_in_viewport(ratio=0.5)
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_tables_pass_axe(page, inn, violations_in_both_schemes):
    page.goto(f"{inn}inn/tables/#table-inn-wordy--mead")
    page.get_by_role("textbox").first.fill("5")
    expect(page.locator("[data-rolled]")).to_have_count(1)
    assert violations_in_both_schemes(page) == []
