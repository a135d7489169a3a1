import re

import pytest

from tests.browser.expecting import expect
from tests.browser.forms import calculator, copied, fill, go, value

WIDTHS_WITHIN_MARGINS = {"A4": 726, "Letter": 748}
CUT_OFF = "(all) => all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.firstChild.ariaLabel)"


def pin(page, *titles):
    for title in titles:
        page.get_by_role("button", name=f"Pin {title}", exact=True).tap()


def shows(page, *titles):
    expect(page.locator(".ts-pinned .ts-title")).to_have_text(list(titles))


@pytest.fixture
def pinned(page, inn):
    """The reader's own screen, with a table, a rule and a calculator."""
    page.goto(f"{inn}inn/modifiers/")
    pin(page, "Cover")
    go(page, f"{inn}inn/fighting/")
    pin(page, "Punching", "Punch")
    page.locator("[data-dock=screen]").tap()
    shows(page, "Cover", "Punching", "Punch")
    return page


def check_rule(page, inn):
    rule = page.locator('[data-card="inn/fighting#punching"]')
    expect(rule).to_contain_text("A haymaker takes two turns.")
    expect(rule).not_to_contain_text("window")
    expect(rule.locator("form")).to_have_count(0)
    rule.get_by_text("Drunk").tap()
    expect(rule.get_by_text("It misses.")).to_be_visible()
    rule.get_by_role("link", name="running away").tap()
    expect(page).to_have_url(f"{inn}inn/fighting/#running-away")


def test_a_pinned_rule_is_its_whole_section_with_working_tabs_and_links(pinned, inn):
    check_rule(pinned, inn)


def test_pinned_tables_and_calculators_work_together_after_a_reload(pinned, inn):
    pinned.reload()
    pinned.locator('[data-mod="inn/cover#bar#Attack"]').tap()
    pinned.get_by_role("button", name="Use in Punch").tap()
    expect(value(calculator(pinned, "inn.punch"), "attack")).to_have_text("7")
    assert pinned.url.startswith(f"{inn}screen/")


def test_a_heading_shows_its_pin_when_tapped_and_one_with_only_a_calculator_pins_and_prints_it(page, inn, update):
    update(
        {"docs/inn/modifiers.md": ("/// table", "## Sums\n\n/// calculator | inn.punch\n///\n\n## Rest\n\n/// table")}
    )
    page.goto(f"{inn}inn/modifiers/")
    button = page.get_by_role("button", name="Pin Sums").first
    expect(button).to_have_css("opacity", "0")
    page.locator("#sums").tap(position={"x": 20, "y": 10})
    expect(button).to_have_css("opacity", "1")
    button.tap()
    page.locator("[data-dock=screen]").tap()
    shows(page, "Sums", "Punch")
    fill(calculator(page, "inn.punch"), skill="14")
    page.emulate_media(media="print")
    expect(page.locator(".ts-pinned .ts-answer")).to_be_visible()
    expect(page.locator(".ts-pinned .ts-answer")).to_contain_text("14")


def test_reordering_by_keyboard_keeps_focus_and_inputs_and_is_stored(pinned):
    fill(calculator(pinned, "inn.punch"), skill="14")
    pinned.get_by_role("button", name="Arrange").press("Enter")
    pinned.get_by_role("button", name="Move Punch up").focus()
    for _ in range(3):
        pinned.keyboard.press("Enter")
    shows(pinned, "Punch", "Cover", "Punching")
    expect(pinned.get_by_label("Skill", exact=True)).to_have_value("14")
    pinned.reload()
    shows(pinned, "Punch", "Cover", "Punching")


def test_unpinning_can_be_undone_in_place(pinned):
    pin(pinned, "Punching")
    shows(pinned, "Cover", "Punch")
    pinned.get_by_role("button", name="Undo").tap()
    shows(pinned, "Cover", "Punching", "Punch")


def test_a_shared_screen_changes_nothing_until_it_is_added(pinned, new_page, inn):
    link = copied(pinned.get_by_role("button", name="Copy link"))
    expect(pinned.get_by_text("Copied")).to_be_visible()
    friend = new_page()
    friend.goto(f"{inn}sea/")
    pin(friend, "Sailing")
    friend.goto(link)
    shows(friend, "Cover", "Punching", "Punch")
    friend.locator("[data-dock=screen]").tap()
    shows(friend, "Sailing", "Weather")
    friend.goto(link)
    friend.get_by_role("button", name="Add to mine").tap()
    friend.reload()
    shows(friend, "Sailing", "Weather", "Cover", "Punching", "Punch")


def test_a_link_to_things_that_never_were_shows_them_as_text(page, inn):
    page.goto(f"{inn}screen/?pin=<i>x</i>&pin=constructor&pin=table:none&pin=inn/fighting%23%22]")
    shows(page, "<i>x</i>", "constructor", "table:none", 'inn/fighting#"]')
    expect(page.get_by_text("no longer on the site")).to_have_count(4)


def test_after_an_update_pins_show_the_new_text_or_say_they_are_gone(pinned, update):
    update(
        {
            "tables/inn/cover.csv": ("Chair", "Stool"),
            "docs/inn/fighting.md": ("## Punching", "## Boxing"),
            "tables/inn/ruleset.yml": ("#punching", "#boxing"),
        }
    )
    pinned.reload()
    expect(pinned.locator(".ts-pinned")).to_contain_text(["Stool", "no longer on the site", "Skill"])
    pin(pinned, "Punching")
    shows(pinned, "Cover", "Punch")


def test_a_pin_that_fails_to_load_is_not_called_gone(pinned):
    pinned.route("**/inn/modifiers/", lambda route: route.abort(), times=1)
    pinned.reload()
    expect(pinned.locator(".ts-pinned").first).to_contain_text("could not be loaded")
    pinned.get_by_role("button", name="Retry").tap()
    expect(pinned.locator(".ts-pinned").first).to_contain_text("Chair")


def test_without_storage_pins_last_for_the_visit_and_the_reader_is_told(page, inn, refusal):
    page.goto(f"{inn}inn/modifiers/")
    pin(page, "Cover")
    expect(page.get_by_text(f"Cannot save your screen: this browser's storage is {refusal}")).to_be_visible()
    page.locator("[data-dock=screen]").tap()
    shows(page, "Cover")


def test_pins_and_the_tray_work_with_no_server(page, sample, pack_once):
    page.goto(f"{pack_once(sample)}inn/modifiers.html")
    pin(page, "Cover")
    page.locator("[data-dock=screen]").tap()
    page.locator('.ts-pinned [data-mod="inn/cover#bar#Attack"]').tap()
    page.get_by_role("button", name="Use in Punch").tap()
    expect(value(calculator(page, "inn.punch"), "attack")).to_have_text("7")


def test_a_ready_made_screen_reads_without_javascript(new_page, inn):
    page = new_page(java_script_enabled=False)
    page.goto(f"{inn}screen/")
    page.locator("article").get_by_role("link", name="Inn Brawls").tap()
    shows(page, "Cover", "Punching", "Punch")
    expect(page.get_by_role("row", name="Bar")).to_contain_text("−3")
    check_rule(page, inn)


def test_a_ready_made_screen_can_start_the_readers_own(page, inn):
    page.goto(f"{inn}inn/screen/")
    expect(page.locator(".ts-screen-group > h2")).to_have_text(["Modifiers", "Fighting"])
    page.get_by_role("button", name="Pin all").tap()
    page.locator("[data-dock=screen]").tap()
    expect(page.get_by_role("button", name="Arrange")).to_be_visible()
    shows(page, "Cover", "Punching", "Punch")
    page.get_by_label("Go to").select_option("Punch")
    expect(page.locator(".ts-answer")).to_be_in_viewport()


def test_screens_pass_axe(page, inn, violations_in_both_schemes):
    page.goto(f"{inn}inn/screen/")
    page.get_by_role("button", name="Pin all").tap()
    assert violations_in_both_schemes(page) == []
    page.locator("[data-dock=screen]").tap()
    page.get_by_role("button", name="Arrange").tap()
    shows(page, "Cover", "Punching", "Punch")
    assert violations_in_both_schemes(page) == []


def test_each_bundled_screen_has_every_group_one_tap_away(page, project, address):
    for ruleset in project.rulesets:
        page.goto(address(f"screen:{ruleset}"), wait_until="networkidle")
        links, headings = page.locator(".ts-screen-bar a").all(), page.locator(".ts-screen-group > h2").all()
        assert links[0].inner_text() == "Modifiers"
        for link, heading in reversed(list(zip(links, headings, strict=True))):
            expect(link).to_be_in_viewport(ratio=1)
            link.tap()
            expect(heading).to_be_in_viewport()
            bar = page.locator(".ts-screen-bar").bounding_box()
            assert heading.bounding_box()["y"] >= bar["y"] + bar["height"] - 1


def test_my_screen_offers_the_fight_of_the_game_in_play_when_loaded_afresh(page, site, address):
    fight = page.locator("[data-dock=fight]")
    page.goto(address("screen:"))
    expect(fight).to_be_visible()
    page.goto(address("screen:skillpool"))
    page.get_by_role("button", name="Pin all").tap()
    page.goto(address("screen:"))
    expect(fight).to_have_attribute("href", address("tracker:skillpool"))
    go(page, f"{site}tomhammer/")
    page.locator("[data-dock=screen]").tap()
    expect(fight).to_have_attribute("href", address("tracker:tomhammer"))


def test_each_bundled_screen_fits_two_desktop_screens_and_prints_whole_on_two_sheets(new_page, project, address):
    page = new_page(desktop=True)
    desktop = page.viewport_size
    heights, sheets, cut_off = {}, {}, []
    for ruleset in project.rulesets:
        page.goto(address(f"screen:{ruleset}"), wait_until="networkidle")
        heights[ruleset] = page.evaluate("document.documentElement.scrollHeight / innerHeight")
        page.emulate_media(media="print")
        assert page.locator(".ts-pinned:visible").count() >= 4
        for paper, width in WIDTHS_WITHIN_MARGINS.items():
            page.set_viewport_size({"width": width, "height": 1000})
            sheets[ruleset, paper] = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))
            cut_off += page.locator(".ts-scroll").evaluate_all(CUT_OFF)
        page.goto("about:blank")
        page.emulate_media(media="screen")
        page.set_viewport_size(desktop)
    assert {ruleset: height for ruleset, height in heights.items() if height > 2} == {}
    assert {printed: count for printed, count in sheets.items() if count not in (1, 2)} == {}
    assert cut_off == []
