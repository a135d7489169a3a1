"""A reader who comes back: to a place in a page, to a calculator, and to their saved data."""

import json
import shutil

import pytest

from tests.browser.expecting import expect
from tests.browser.forms import calculator, go
from tests.browser.offline.reading import BLOCKING, SAMPLE, WASM, answering, notice

PARAGRAPHS = "A line of rules.\n\n" * 40
LONG = f"""# Long

<details><summary>More</summary>{"<p>A folded line.</p>" * 40}</details>

## Early

{PARAGRAPHS}
[Again](#early) [Onward](house/cover.md)

{PARAGRAPHS}
"""
PINS = {"format": 1, "data": [{"target": "table:house/shields", "title": "Shields"}]}


@pytest.fixture(scope="module")
def long_site(build, made_once):
    def make(folder):
        project = shutil.copytree(SAMPLE, folder / "project")
        (project / "docs/long.md").write_text(LONG)
        build(project, folder / "site")

    return made_once("long", make) / "site"


def test_back_forward_and_reload_restore_the_place_and_folds(page, host, long_site):
    def is_back():
        expect(page.locator("article details")).to_have_attribute("open", "")
        page.wait_for_function("(y) => Math.abs(scrollY - y) < 2", arg=place)
        assert page.url == f"{host.site}long/#early"

    host.deploy(long_site)
    page.goto(f"{host.site}long/#early")
    expect(page.locator("#early")).to_have_attribute("data-linked", "")
    page.locator("article summary").click()
    page.get_by_role("link", name="Again").evaluate("link => link.scrollIntoView({ block: 'center' })")
    place = page.evaluate("scrollY")
    page.get_by_role("link", name="Again").click()
    expect(page.locator("#early")).to_be_in_viewport()
    page.go_back()
    is_back()
    page.get_by_role("link", name="Onward").click()
    calculator(page, "house.count")
    page.go_back()
    is_back()
    page.reload()
    is_back()
    page.go_forward()
    calculator(page, "house.count")
    page.go_back()
    is_back()
    page.evaluate("scrollTo(0, 10); new Promise((done) => setTimeout(done, 200))")
    page.locator("article").evaluate("article => { article.style.paddingBottom = '50px' }")
    assert page.evaluate("new Promise((done) => setTimeout(() => done(scrollY), 200))") == 10


@pytest.mark.own_python
def test_python_starts_ahead_only_where_its_last_start_went_well(page, host):
    def starts_on_a_page_of_rules():
        page.goto("about:blank")
        page.goto(host.site)
        expect(page.locator("[data-export]")).to_be_visible()
        return page.evaluate("window.started") == 1

    page.add_init_script(
        "window.Worker = class extends Worker { counted = (window.started = (window.started ?? 0) + 1) }"
    )
    assert not starts_on_a_page_of_rules()
    go(page, host.site + BLOCKING)
    calculator(page, "house.block")
    assert starts_on_a_page_of_rules()
    assert starts_on_a_page_of_rules()  # Leaving during a start is no failure.
    go(page, host.site + BLOCKING)
    calculator(page, "house.block")
    assert page.evaluate("window.started") == 1
    host.intercept = answering(WASM, status=500)
    page.reload()
    expect(page.locator("form[data-calculator]")).to_have_attribute("data-state", "failed")
    assert not starts_on_a_page_of_rules()


def test_a_site_with_no_fight_page_warns_once_and_moves_data_to_another_browser(new_page, host, violations):
    page = new_page()
    page.goto(host.site)
    expect(page.locator("[data-export]")).to_be_visible()
    expect(notice(page, "not-persistent")).to_have_count(0)
    page.evaluate("(pins) => localStorage.setItem('tableside:/rules/:pins', pins)", json.dumps(PINS))
    page.reload()
    warning = notice(page, "not-persistent")
    expect(warning).to_contain_text("may delete what you save")
    assert [found for found in violations(page) if "ts-" in found or "<button" in found] == []
    warning.get_by_role("button", name="Install").tap()
    expect(notice(page, "install")).to_contain_text("Add to Home Screen")
    with page.expect_download() as saving:
        warning.get_by_role("button", name="Export").tap()
    page.reload()
    go(page, host.site + BLOCKING)
    calculator(page, "house.block")
    expect(warning).to_have_count(0)

    kept = new_page()
    kept.add_init_script("navigator.storage.persisted = async () => true")
    kept.goto(host.site)
    with kept.expect_file_chooser() as choosing:
        kept.get_by_role("button", name="Import").tap()
    choosing.value.set_files(saving.value.path())
    expect(notice(kept, "import")).to_contain_text("Imported")
    kept.goto(host.site + BLOCKING)
    calculator(kept, "house.block")
    assert json.loads(kept.evaluate("localStorage.getItem('tableside:/rules/:pins')"))["data"] == PINS["data"]
    expect(notice(kept, "not-persistent")).to_have_count(0)
