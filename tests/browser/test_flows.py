"""What goes wrong only between features: the tray and a calculator, history, and bars that share the screen."""

import pytest

from tests.browser.expecting import expect
from tests.browser.forms import calculator, fill, go, ready, unfold, value

LANDSCAPE = {"width": 740, "height": 360}
UNCOVERED = """(element) => {
    const [box] = element.getClientRects(); // A link that wraps has a box on each line.
    return [box.top + 3, box.bottom - 3].every((y) =>
        (element.closest("label") ?? element).contains(document.elementFromPoint(box.left + box.width / 2, y)));
}"""


def add_from_search(page, query):
    page.locator("[data-dock=search]").tap()
    page.get_by_role("searchbox", name="Search the rules").fill(query)
    page.locator("[data-hit] [data-mod]").first.tap()


def expect_uncovered(control):
    control.page.wait_for_function(UNCOVERED, arg=control.element_handle(), timeout=10_000)


def test_a_hit_goes_to_the_calculator_that_reads_its_table_and_leaves_with_the_tray(page, site):
    page.goto(f"{site}skillpool/")
    add_from_search(page, "cover 70")
    page.get_by_role("button", name="Use in Shot").tap()
    form = calculator(page, "skillpool.shot")
    cover = form.locator("[name=cover]")
    expect(cover).to_have_value("70")
    page.get_by_role("button", name="Clear").tap()
    expect(cover).to_have_value("0")
    page.get_by_role("button", name="Undo").tap()
    expect(cover).to_have_value("70")


def test_a_modifier_in_both_the_tray_and_the_form_counts_once(page, address):
    page.goto(address("calculator:fudge.melee"))
    form = calculator(page, "fudge.melee")
    add_from_search(page, "flanking")
    page.get_by_role("button", name="Use in Melee attack").tap()
    answer = form.locator(".ts-answer")
    # Fair, and one for flanking.
    expect(answer).to_contain_text("Good against")
    expect(form.get_by_role("button", name="Remove Flanking +1")).to_be_visible()
    fill(form, circumstances="Flanking")
    expect(answer).to_contain_text("Good against")
    page.get_by_role("button", name="Clear").tap()
    expect(answer).to_contain_text("Fair against")


def test_back_and_forward_within_a_page_keep_the_form_true_to_the_address(page, address):
    plain = address("calculator:skillpool.shot")
    page.goto(f"{plain}?skillpool.shot.metres=10")
    go(page, f"{plain}?skillpool.shot.metres=25")
    difficulty = value(calculator(page, "skillpool.shot"), "difficulty")
    expect(difficulty).to_contain_text("5")
    page.go_back()
    expect(difficulty).to_contain_text("2")
    page.go_forward()
    expect(difficulty).to_contain_text("5")


def test_a_jump_to_a_heading_keeps_inputs_too_long_for_a_query(page, address):
    page.goto(address("calculator:tomhammer.read_log"))
    log = calculator(page, "tomhammer.read_log").locator("textarea")
    log.fill("x" * 5000)
    page.evaluate("location.hash = document.querySelector('h1').id")
    page.wait_for_function("location.hash.includes('xxx')")
    expect(log).to_have_value("x" * 5000)


def test_a_row_loaded_afresh_is_clear_of_the_stuck_head(page, address):
    page.goto(address("table:fudge/missile-defence") + "#table-fudge-missile-defence--partial-cover")
    row = page.locator("tr[data-linked]")
    row.evaluate("(row) => row.scrollIntoView()")  # As the browser does, at a moment of its own.
    expect_uncovered(row)


@pytest.mark.parametrize("size", [{"width": 360, "height": 740}, LANDSCAPE], ids=["upright", "landscape"])
def test_nothing_covers_the_focused_field(new_page, address, size):
    page = new_page(viewport=size)
    page.goto(address("calculator:fudge.melee"))
    page.locator("article [data-mod]").first.tap()
    expect(page.locator(".ts-totals")).to_be_visible()
    unfold(calculator(page, "fudge.melee").locator("[name=skill]")).focus()
    for key in ["Tab"] * 24 + ["Shift+Tab"] * 24:
        page.keyboard.press(key)
        expect_uncovered(page.locator(":focus"))


def test_the_totals_and_notices_leave_the_trackers_buttons_free(page, address):
    page.goto(address("tracker:fudge"))
    tracker = ready(page.locator("[data-tracker]"))
    tracker.locator("[data-example]").tap()
    add_from_search(page, "flanking")
    page.locator("dialog[open]").get_by_role("button", name="Close").tap()
    page.evaluate("scrollTo(0, 0)")
    expect_uncovered(tracker.locator("[data-next]"))
    page.get_by_role("button", name="Clear").tap()
    notice, bar = page.locator(".ts-notice").bounding_box(), tracker.locator(".ts-turnbar").bounding_box()
    assert notice["y"] + notice["height"] <= bar["y"]


def test_a_saved_character_is_asked_for_a_check_that_is_typed(page, address):
    page.goto(address("tracker:skillpool"))
    tracker = ready(page.locator("[data-tracker]"))
    form = unfold(page.locator("[data-characters] form"))
    form.get_by_label("Name", exact=True).fill("Ann")
    form.get_by_role("button", name="Save").tap()
    tracker.get_by_role("button", name="+ Ann").tap()
    tracker.locator("[data-next]").tap()
    expect(tracker.locator(".ts-actions input").first).to_be_focused()
    page.keyboard.type("14")
    tracker.locator("[data-record-parts]").tap()
    expect(tracker.locator(".ts-order")).to_contain_text("14")


def test_the_readers_screen_keeps_the_way_back_to_the_fight(page, site, address):
    page.goto(f"{site}tomhammer/")
    expect(page.locator("[data-pin]").first).to_be_attached()  # The scripts have started.
    page.locator("[data-dock=screen]").tap()
    page.wait_for_url(address("screen:"))
    expect(page.locator(".ts-screen")).to_be_attached()
    expect(page.locator("[data-dock=fight]")).to_have_attribute("href", address("tracker:tomhammer"))
    page.locator("[data-dock=fight]").tap()
    expect(page.locator("[data-tracker=tomhammer]")).to_be_visible()


def test_answers_follow_the_readers_text_size(page, address):
    page.goto(address("calculator:fudge.melee"))
    size = "parseFloat(getComputedStyle(document.querySelector('.ts-answer')).fontSize)"
    usual = page.evaluate(size)
    page.add_style_tag(content="html { font-size: 250% }")  # Twice Material's 125%.
    assert page.evaluate(size) == 2 * usual
    assert page.evaluate("document.documentElement.scrollWidth") == 360
