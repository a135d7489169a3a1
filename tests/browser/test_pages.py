import pytest
from playwright.sync_api import expect

from tests.browser.forms import go

KINDS = ("calculator", "table", "index", "screen", "tracker")


def test_no_page_scrolls_sideways_on_a_phone_or_asks_another_origin(page, project, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(site)
    wide = []
    for target in filter(None, project.pages):
        go(page, f"{site}{target}/")
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            wide.append(target)
    assert wide == []
    assert [url for url in asked if not url.startswith((site, "data:", "blob:"))] == []


@pytest.mark.parametrize(("scheme", "desktop"), [("light", False), ("dark", False), ("light", True), ("dark", True)])
def test_each_kind_of_page_passes_axe(new_page, project, site, violations, scheme, desktop):
    page = new_page(desktop=desktop, color_scheme=scheme)
    first_of_kind = {block.partition(":")[0]: home for block, home in reversed(project.homes.items())}
    page.goto(site)
    found = {"home": violations(page)}
    for target in {*(first_of_kind[kind] for kind in KINDS), "compare", "fudge", "fudge/rulings", "manual/calculators"}:
        go(page, f"{site}{target}/")
        found[target] = violations(page)
    assert {target: faults for target, faults in found.items() if faults} == {}


def test_a_ruleset_is_one_tap_from_home_and_back_returns(page, project, site):
    page.goto(site)
    for id in project.rulesets:
        link = page.locator(f'article a[href$="{id}/"]').first
        expect(link).to_be_in_viewport()
        link.tap()
        expect(page.locator("article")).to_have_attribute("data-ruleset", id)
        page.go_back()
        expect(page.locator("article")).to_have_attribute("data-page", "")


def test_contents_opens_from_the_dock_after_a_change_of_page(page, site):
    page.goto(site)
    go(page, f"{site}fudge/")
    page.locator("[data-dock=contents]").tap()
    page.locator(".md-sidebar--primary").get_by_role("link", name="Rulings").first.tap()
    expect(page.locator("article")).to_have_attribute("data-page", "fudge/rulings")
    expect(page.locator("#__drawer")).not_to_be_checked()
