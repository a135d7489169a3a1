"""Sites opened from file://."""

import pytest

from tests.browser.expecting import expect
from tests.browser.forms import calculator, value
from tests.browser.offline.reading import offline_is, shows_buckler


@pytest.mark.own_python
def test_a_packed_folder_has_pages_search_and_calculators(new_page, packed):
    page = new_page(offline=True)
    asked, complaints = [], []
    page.on("requestfailed", lambda request: asked.append(request.url))  # With no connection, any for a server fails.
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.goto(f"{packed}index.html")
    offline_is(page, "ready")
    page.locator("article").get_by_role("link", name="blocking").first.click()
    shows_buckler(page, 1)
    page.reload()
    expect(value(page, "block")).to_have_text("21")
    page.goto(f"{packed}index.html?q=palisade")
    page.locator("[data-hit]").first.click()
    expect(value(calculator(page, "house.count"), "year")).to_have_text("1066")
    assert [url for url in asked if not url.startswith(("file:", "data:"))] == []
    assert complaints == []


def test_an_ordinary_build_explains_itself(page, versions):
    page.goto((versions[0] / "house/blocking/index.html").as_uri())
    expect(page.locator("article > [role=alert]")).to_contain_text("tableside pack")
    form = page.locator("form[data-calculator]")
    expect(form).to_have_attribute("data-state", "failed")
    expect(form.locator("[name=skill]")).to_be_disabled()
    expect(value(form, "block")).to_have_text("11")


def test_contents_lists_the_pages_of_a_section_that_the_page_s_own_menu_leaves_out(page, packed):
    page.goto(f"{packed}index.html")
    page.locator("[data-dock=contents]").click()
    contents = page.get_by_role("dialog", name="Contents")
    contents.locator("summary").click()
    expect(contents.locator("details a")).to_have_text(["Blocking", "Cover"])
