"""The search box and term popovers, on a sample that also has Material's search turned on, and on the real site."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.lookups import QUESTIONS, first_hits, missed, open_search, read_cases
from tests.browser.oldest import as_oldest_browser

SAMPLE = Path(__file__).parent.parent / "search_sample"


@pytest.fixture(scope="module")
def sample_folder(build_once):
    return build_once(SAMPLE)


@pytest.fixture(autouse=True)
def server(serve, sample_folder):
    """Started before any page, so that it outlasts what a page is still loading."""
    return serve(sample_folder)


@pytest.fixture
def house(server):
    return f"{server.url}house/"


def box(page):
    return page.get_by_role("searchbox", name="Search the rules")


def titles(page):
    return page.locator("[data-hit] .ts-title")


def visit(page, url):
    """Loads a page and waits for its scripts."""
    page.goto(url)
    page.wait_for_selector("html[data-offline]", state="attached")


def test_every_outside_lookup_is_answered(page, site, shared):
    assert missed(read_cases(shared / "cases/lookups.csv"), first_hits(page, site)) == []


def test_nine_in_ten_of_our_own_lookups_are_answered(page, site):
    cases = read_cases()
    misses = missed(cases, first_hits(page, site))
    assert len(misses) <= len(cases) / 10, misses


def test_the_first_hit_holds_the_answer_to_a_question(page, site):
    search = first_hits(page, site)
    cases = [case for case in read_cases(QUESTIONS) if case["part"] == "tuning"]
    misses = missed(cases, search, within=1)
    assert len(misses) <= len(cases) / 4, misses

    def first(ruleset, query):
        return " ".join(search({"ruleset": ruleset, "query": query})[0].split())

    tie = first("fudge", "does a tie hit")
    assert "A tie misses." in tie
    assert "Aldric" not in tie
    assert "partial match" not in first("fudge", "how do i disarm someone")
    assert first("fudge", "how does will work").startswith("Will")
    assert first("fudge", "tied attack ruling").startswith("Tied attack Rulings · Fudge A tie misses.")
    assert first("mobilesuit", "nat 20").startswith("Criticals")
    assert first("mobilesuit", "d20 redirection").startswith("Redirection roll")
    assert re.search(r"70% \+7", first("skillpool", "cover grades"))
    assert re.search(r"\+4.*[-−]2|[-−]2.*\+4", first("actionpoints", "target is lying down"))


def test_each_kind_of_query_puts_its_row_first(page, house):
    expected = {
        "kneel": "Kneeling",
        "kneelnig": "Kneeling",
        "kneling": "Kneeling",
        "crouch": "Kneeling",
        "kneeling penalty": "Kneeling",
        "crossbow": "Kneeling",
        "LWS": "Leaping Wild Strike",
        "strike damage": "Leaping Wild Strike",
        "highground": "High ground",
        "+2 attack": "High ground",
        "−2": "Prone",
        "will": "Will",
        "what is my will": "Will",
        "will it help if im kneeling": "Kneeling",
        "lying down": "Prone",
        "ogres wrath": "Ogre's Wrath",
        "OGRE’S": "Ogre's Wrath",
        "maneuvers": "Ogre's Wrath",
        "counterattack": "Ogre's Wrath",
        "great sword": "Ogre's Wrath",
        "armor": "Guard Value",
        "fog": "Fog",
        "marsh troll hp": "Marsh Troll",
        "装甲値": "戦闘",
        "く": "戦闘",
        "mishap 77": "d100 41-95 (77)",
        "mishap 7": "d100 01-40 (7)",
        "mishap 00": "d100 96-00",
    }
    open_search(page, house)
    found = {}
    for query in expected:
        box(page).fill(query)
        expect(page.locator(".ts-results[aria-busy]")).to_have_count(0)
        found[query] = next(iter(titles(page).all_inner_texts()), None)
    assert found == expected
    box(page).fill("kneeling 77")
    expect(page.locator(".ts-results[aria-busy]")).to_have_count(0)
    expect(titles(page).filter(has_text="41-95")).to_have_count(0)


def test_by_touch_a_hit_shows_its_row_and_lands_on_it(page, house):
    visit(page, house)
    page.locator("[data-dock=search]").tap()
    page.keyboard.type("kneeling")
    hit = page.locator("[data-hit]").first
    expect(hit).to_have_text("Kneeling Stances · House Attack -1 [1] Not with a crossbow.")
    assert page.evaluate("document.querySelector('.ts-results').scrollWidth") <= 360
    hit.locator("dt").tap()
    expect(page.locator("tr[data-linked]")).to_contain_text("Kneeling")
    expect(page.locator("tr[data-linked]")).to_be_in_viewport()
    expect(box(page)).to_be_hidden()


def test_a_modifier_in_a_hit_goes_to_the_tray_and_the_box_stays_open(page, house):
    page.goto(f"{house}?q=high+ground")
    page.locator("[data-hit] [data-mod]").first.tap()
    expect(page.locator(".ts-totals")).to_contain_text("+2")
    expect(box(page)).to_be_visible()


def test_by_keyboard(new_page, house):
    page = new_page(desktop=True)
    visit(page, house)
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


def test_other_rulesets_are_folded_under_a_count(page, house):
    page.goto(f"{house}?q=prone")
    fold = page.get_by_text("1 hit in other rulesets")
    expect(fold).to_be_visible()
    expect(page.locator("[data-hit]", has_text="Guild")).to_have_count(0)
    fold.tap()
    expect(page.locator("[data-hit]").last).to_have_text("Prone Stances · Guild Attack -5")
    box(page).fill("lurking")
    expect(page.locator("[data-hit]").first).to_have_text("Lurking Stances · Guild Attack +4")


def test_outside_any_ruleset_all_are_searched(page, server):
    page.goto(f"{server.url}?q=prone+attack")
    for text in ("House Attack -2", "Guild Attack -5"):
        expect(page.locator("[data-hit]", has_text=text)).to_be_visible()


def test_a_grid_hit_marks_only_the_cell_asked_for(page, site):
    page.goto(f"{site}fudge/?q=average+superb+poor")
    row = page.locator("[data-hit=row]").filter(has=page.locator(".ts-title", has_text="Superb")).first
    expect(row.locator("[data-asked]")).to_have_text(["Poor Fair"])


def test_a_game_s_name_narrows_the_search(page, site):
    open_search(page, f"{site}mobilesuit/")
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


def test_a_spelling_guess_is_marked_and_follows_a_true_match_elsewhere(page, house):
    page.goto(f"{house}?q=kneelnig")
    expect(page.locator("[data-hit]").first).to_contain_text("spelling guess")
    box(page).fill("lurk")
    expect(page.locator("[data-hit]")).to_have_text(
        ["Lurking Stances · Guild Attack +4", re.compile("Marsh Troll.*spelling guess")]
    )


def test_the_asked_stat_and_unspaced_words_are_marked(page, house):
    page.goto(f"{house}?q=troll+hp")
    expect(page.locator("[data-hit] mark")).to_have_text(["Troll", "Hit", "Points"])
    box(page).fill("装甲値")
    expect(page.locator("[data-hit] mark")).to_have_text(["装甲値"])


def test_a_creature_s_hit_adds_it_to_the_fight(page, site, project):
    name = next(iter(project.table(project.code.trackers["fudge"].rules.example))).name
    page.goto(f"{site}fudge/?q={name}")
    page.locator("[data-hit=row]", has_text=name).get_by_role("button", name="Add to fight").first.tap()
    page.get_by_role("button", name="Open the fight").tap()
    expect(page.locator("[data-tracker]")).to_contain_text(name)


def test_a_hit_that_lacks_a_word_says_so(page, house):
    page.goto(f"{house}?q=kneeling+underwater")
    expect(page.locator("[data-hit]").first).to_contain_text("partial match")


def test_closing_takes_the_query_out_of_the_address(page, house):
    page.goto(f"{house}?q=prone#falling")
    expect(titles(page).first).to_be_visible()
    page.get_by_role("button", name="Close").tap()
    expect(page).to_have_url(f"{house}#falling")


def test_queries_and_cells_stay_text(page, house):
    page.goto(f"{house}?q=hold+your+breath")
    expect(page.locator("[data-hit]").first).to_contain_text("<img src=x onerror=alert(1)> & wait")
    for query in ("<zzz>", "xylophone", "(((", "\\", "__proto__", "constructor", "火"):
        box(page).fill(query)
        expect(page.locator(".ts-search [role=status]")).to_have_text(f"Nothing found for “{query}”.")
    expect(page.locator(".ts-search img")).to_have_count(0)


def test_there_is_one_search_box_and_it_loads_only_when_opened(new_page, house, server):
    page = new_page(desktop=True)
    visit(page, house)
    expect(page.locator(".md-search, label[for=__search]")).to_have_count(0)
    assert not [path for path in server.requests if re.search(r"search(_index)?\.json|data/search/|terms\.json", path)]


@pytest.mark.parametrize("part", ["data/search.json", "data/search/"])
def test_a_failed_load_says_so_and_is_tried_again(page, house, server, part):
    server.intercept = lambda request: part in request.path and not request.send_error(503)
    page.goto(f"{house}?q=prone")
    expect(page.locator(".ts-search [role=status]")).to_contain_text("could not load")
    server.intercept = None
    box(page).fill("kneel")
    expect(titles(page).first).to_have_text("Kneeling")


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


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(new_page, site, violations, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(f"{site}skillpool/conditions/?q=cover")
    page.locator(".ts-elsewhere summary").tap()
    expect(page.locator(".ts-elsewhere [data-hit]").first).to_be_visible()
    assert violations(page) == []
    page.get_by_role("button", name="Close").tap()
    page.locator("a[data-term]").first.tap()
    expect(page.locator(".ts-popover")).to_be_visible()
    assert violations(page) == []
    visit(page, f"{site}skillpool/a-z/")
    assert violations(page) == []
