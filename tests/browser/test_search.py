"""The search box and term popovers, on a sample that also has Material's search turned on, and on the real site."""

import re
from pathlib import Path

import pytest

from tests.browser.expecting import expect
from tests.browser.oldest import as_oldest_browser

SAMPLE = Path(__file__).parent.parent / "search_sample"


@pytest.fixture(scope="module")
def sample_folder(build_once):
    return build_once(SAMPLE)


@pytest.fixture
def server(serve, sample_folder):
    return serve(sample_folder)


@pytest.fixture
def house(serve_once, sample_folder):
    return f"{serve_once(sample_folder)}house/"


def box(page):
    return page.get_by_role("searchbox", name="Search the rules")


def titles(page):
    return page.locator("[data-hit] .ts-title")


def visit(page, url):
    """Loads a page and waits for its scripts."""
    page.goto(url)
    page.wait_for_selector("html[data-offline]", state="attached")


def test_by_touch_a_hit_shows_its_row_fills_the_tray_and_lands_on_the_row(page, house):
    visit(page, house)
    page.locator("[data-dock=search]").tap()
    page.keyboard.type("kneeling")
    hit = page.locator("[data-hit]").first
    expect(hit).to_have_text("Kneeling Stances · House Attack -1 [1] Not with a crossbow.")
    assert page.evaluate("document.querySelector('.ts-results').scrollWidth") <= 360
    hit.locator("[data-mod]").tap()
    expect(page.locator(".ts-totals")).to_contain_text(re.compile("[-−]1"))
    expect(box(page)).to_be_visible()
    hit.locator("dt").tap()
    expect(page.locator("tr[data-linked]")).to_contain_text("Kneeling")
    expect(page.locator("tr[data-linked]")).to_be_in_viewport()
    expect(box(page)).to_be_hidden()


def test_by_keyboard_the_one_box_loads_only_when_opened(new_page, server):
    page = new_page(desktop=True)
    visit(page, f"{server.url}house/")
    expect(page.locator(".md-search, label[for=__search]")).to_have_count(0)
    assert not [path for path in server.requests if re.search(r"search(_index)?\.json|data/search/|terms\.json", path)]
    page.get_by_label("Notes", exact=True).press_sequentially("1/2")
    expect(page.get_by_label("Notes", exact=True)).to_have_value("1/2")
    page.keyboard.press("Control+k")
    page.keyboard.type("prone")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Notes", exact=True)).to_be_focused()
    page.locator("h1").click()
    page.keyboard.press("/")
    page.keyboard.type("mishap 5")
    expect(titles(page).first).to_contain_text("01-40")
    page.keyboard.press("ArrowDown")
    expect(titles(page).first).to_be_focused()
    page.keyboard.type("0")
    expect(box(page)).to_have_value("mishap 50")
    page.keyboard.press("Enter")
    expect(page.locator("tr[data-linked]")).to_contain_text("Dropped weapon")


def test_hits_are_folded_marked_and_kept_as_text(page, house):
    hits = page.locator("[data-hit]")
    page.goto(f"{house}?q=prone#falling")
    fold = page.get_by_text("1 hit in other rulesets")
    expect(fold).to_be_visible()
    expect(hits.filter(has_text="Guild")).to_have_count(0)
    fold.tap()
    expect(hits.last).to_have_text("Prone Stances · Guild Attack -5")
    box(page).fill("lurking")
    expect(hits.first).to_have_text("Lurking Stances · Guild Attack +4")

    box(page).fill("kneelnig")
    expect(hits.first).to_contain_text("spelling guess")
    box(page).fill("lurk")
    expect(hits).to_have_text(["Lurking Stances · Guild Attack +4", re.compile("Marsh Troll.*spelling guess")])
    box(page).fill("kneeling underwater")
    expect(hits.first).to_contain_text("partial match")

    box(page).fill("troll hp")
    expect(hits.locator("mark")).to_have_text(["Troll", "Hit", "Points"])
    box(page).fill("装甲値")
    expect(hits.locator("mark")).to_have_text(["装甲値"])
    for roll, title in (("77", "d100 41-95 (77)"), ("7", "d100 01-40 (7)"), ("00", "d100 96-00")):
        box(page).fill(f"mishap {roll}")
        expect(titles(page).first).to_have_text(title)

    box(page).fill("hold your breath")
    expect(hits.first).to_contain_text("<img src=x onerror=alert(1)> & wait")
    expect(page.locator(".ts-search img")).to_have_count(0)
    for query in ("<zzz>", "xylophone", "(((", "\\", "__proto__", "constructor", "火"):
        box(page).fill(query)
        expect(page.locator(".ts-search [role=status]")).to_have_text(f"Nothing found for “{query}”.")

    page.get_by_role("button", name="Close").tap()
    expect(page).to_have_url(f"{house}#falling")


def test_a_failed_load_is_tried_again_and_outside_any_ruleset_all_are_searched(page, server):
    status = page.locator(".ts-search [role=status]")
    server.intercept = lambda request: "data/search.json" in request.path and not request.send_error(503)
    page.goto(f"{server.url}?q=prone")
    expect(status).to_contain_text("could not load its index. The server answered 503 for search.json")
    server.intercept = lambda request: "data/search/" in request.path and not request.send_error(502)
    box(page).fill("kneel")
    expect(status).to_contain_text("could not load its index. The server answered 502")
    server.intercept = None
    box(page).fill("prone attack")
    for text in ("House Attack -2", "Guild Attack -5"):
        expect(page.locator("[data-hit]", has_text=text)).to_be_visible()


def test_a_game_s_name_narrows_the_search_to_its_grids_and_creatures(page, site, project):
    page.goto(f"{site}mobilesuit/?q=")
    for query, game, shown in [
        ("skill pool cover", "Skill Pool", "Cover"),
        ("tomhammer stunned", "TomHammer", "Stunned"),
        ("fudge prone", "Fudge", "Prone"),
        ("fudge stand up", "Fudge", "Alter Position"),
    ]:
        box(page).fill(query)
        expect(page.locator(".ts-search [role=status]")).to_contain_text(f" in {game}")
        expect(titles(page).first).to_contain_text(shown, ignore_case=True)
        expect(page.locator("[data-hit]").filter(has_not_text=game)).to_have_count(0)

    box(page).fill("fudge average superb poor")
    row = page.locator("[data-hit=row]").filter(has=page.locator(".ts-title", has_text="Superb")).first
    expect(row.locator("[data-asked]")).to_have_text(["Poor Fair"])

    name = next(iter(project.table(project.code.trackers["fudge"].rules.example))).name
    box(page).fill(f"fudge {name}")
    page.locator("[data-hit=row]", has_text=name).get_by_role("button", name="Add to fight").first.tap()
    page.get_by_role("button", name="Open the fight").tap()
    expect(page.locator("[data-tracker]")).to_contain_text(name)


def test_a_tapped_term_shows_its_rule_and_leaves_the_page_alone(new_page, house):
    page = new_page(viewport={"width": 360, "height": 480})
    visit(page, house)
    page.get_by_label("Notes", exact=True).fill("kept")
    term = page.locator("a[data-term]", has_text="Prone").last
    term.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    term.tap()
    popover = page.get_by_role("dialog", name="Prone")
    expect(popover).to_contain_text("You lie flat.")
    expect(popover).to_be_in_viewport(ratio=1)
    expect(popover).to_have_css("background-color", re.compile(r"^rgb\("))
    popover.get_by_role("button", name="Close").tap()
    expect(popover).to_be_hidden()
    assert (page.url, page.evaluate("scrollY")) == (house, scrolled)
    assert scrolled > 0
    expect(page.get_by_label("Notes", exact=True)).to_have_value("kept")


def test_a_link_to_a_row_opens_in_place_with_its_modifier(page, house):
    visit(page, house)
    page.get_by_text("penalty for kneeling").tap()
    page.locator(".ts-popover [data-mod]").tap()
    expect(page.locator(".ts-totals")).to_contain_text(re.compile("[-−]1"))
    page.locator(".ts-popover .ts-title").tap()
    expect(page.locator("tr[data-linked]")).to_contain_text("Kneeling")
    expect(page.locator(".ts-popover")).to_be_hidden()


def test_a_term_opens_by_hover_and_by_keyboard(new_page, house):
    page = new_page(desktop=True)
    visit(page, house)
    term, popover = page.locator("a[data-term]", has_text="Guard Value"), page.locator(".ts-popover")
    term.hover()
    expect(popover).to_contain_text("Agility + 2")
    page.mouse.move(0, 0)
    expect(popover).to_be_hidden()
    term.press("Enter")
    expect(popover).to_be_focused()
    page.keyboard.press("Escape")
    expect(term).to_be_focused()
    term.press("Enter")
    expect(popover).to_be_focused()
    for _ in range(3):
        page.keyboard.press("Tab")
    expect(page.get_by_label("Notes", exact=True)).to_be_focused()
    expect(popover).to_be_hidden()


def test_search_and_terms_work_in_the_oldest_browser(page, house):
    visit(as_oldest_browser(page), house)
    page.locator("a[data-term]", has_text="Prone").first.tap()
    expect(page.locator(".ts-popover")).to_contain_text("You lie flat.")
    page.locator("[data-dock=search]").tap()
    expect(page.locator(".ts-popover")).to_be_hidden()
    box(page).fill("penalty for kneeling")
    expect(page.locator("[data-hit] p a").first).to_have_attribute("href", re.compile(f"^{house}tables/#"))
    page.keyboard.press("ArrowDown")
    expect(titles(page).first).to_be_focused()


def test_the_a_to_z_leads_to_a_row(page, house):
    visit(page, f"{house}a-z/")
    page.get_by_role("link", name="K", exact=True).tap()
    page.get_by_role("link", name="Crouch").tap()
    expect(page.locator("tr[data-linked]")).to_contain_text("Kneeling")


def test_axe_finds_nothing_in_hits_or_a_popover(page, site, violations_in_both_schemes):
    page.goto(f"{site}skillpool/conditions/?q=cover")
    page.locator(".ts-elsewhere summary").tap()
    expect(page.locator(".ts-elsewhere [data-hit]").first).to_be_visible()
    assert violations_in_both_schemes(page) == []
    page.get_by_role("button", name="Close").tap()
    page.locator("a[data-term]").first.tap()
    expect(page.locator(".ts-popover")).to_be_visible()
    assert violations_in_both_schemes(page) == []
