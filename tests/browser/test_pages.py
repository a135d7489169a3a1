import pytest

from tableside.publish.accents import accent_styles
from tableside.publish.assets import WEB
from tests.browser.expecting import expect
from tests.browser.forms import go

KINDS = ("calculator", "table", "index", "screen", "tracker")
OTHER_KINDS = ("compare", "screen", "fudge", "fudge/example", "fudge/rulings", "manual/calculators")
TABLE_RUNS_OFF = "[...document.querySelectorAll('main table')].some((one) => one.getBoundingClientRect().right > 360)"
LOOKS_BEFORE_AND_AFTER = """(sheet) => {
    const looks = () => [...document.querySelectorAll("body *")].map((one) => {
        const { color, backgroundColor } = getComputedStyle(one);
        return JSON.stringify([one.className, one.getBoundingClientRect(), color, backgroundColor]);
    });
    const before = looks();
    const style = document.head.appendChild(Object.assign(document.createElement("style"), { textContent: sheet }));
    const after = looks();
    style.remove();
    return [before, after];
}"""


def test_no_page_scrolls_sideways_on_a_phone_or_asks_another_origin(page, project, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(site)
    wide = []
    for target in filter(None, project.pages):
        go(page, f"{site}{target}/")
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            wide.append(target)
        if target.startswith("manual/") and page.evaluate(TABLE_RUNS_OFF):
            wide.append(f"a table in {target}")
    assert wide == []
    assert [url for url in asked if not url.startswith((site, "data:", "blob:"))] == []


@pytest.mark.parametrize("desktop", [False, True], ids=["phone", "desktop"])
def test_each_kind_of_page_passes_axe(new_page, project, site, violations, violations_in_both_schemes, desktop):
    page = new_page(desktop=desktop)
    first_of_kind = {block.partition(":")[0]: home for block, home in reversed(project.homes.items())}
    page.goto(site)
    found = {"home": violations_in_both_schemes(page)}
    for target in {*(first_of_kind[kind] for kind in KINDS), *OTHER_KINDS}:
        go(page, f"{site}{target}/")
        found[target] = violations_in_both_schemes(page)
    page.goto(f"{site}404.html")
    # This page has no theme, and takes its colours from the device.
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found[f"missing page, {scheme}"] = violations(page)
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


def test_contents_opens_from_the_dock_after_a_change_of_page_and_reaches_any_ruleset(page, site, violations):
    page.goto(site)
    go(page, f"{site}fudge/")
    expect(page.locator('.md-header [for="__drawer"]')).to_be_hidden()
    page.locator("[data-dock=contents]").tap()
    contents = page.get_by_role("dialog", name="Contents")
    expect(contents.get_by_role("link", name="Overview")).to_be_focused()
    assert violations(page) == []
    contents.get_by_text("Skill Pool", exact=True).tap()
    contents.locator('a[href$="skillpool/rulings/"]').tap()
    expect(page.locator("article")).to_have_attribute("data-page", "skillpool/rulings")
    expect(contents).to_have_count(0)


@pytest.mark.parametrize("width", [360, 1180])
def test_the_keyboard_meets_only_what_is_on_show_and_escape_closes_the_contents(new_page, site, width):
    def tab_through(stops):
        for _ in range(stops):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.matches(':not(body, .md-skip, .md-option)')"):
                expect(page.locator(":focus")).to_be_in_viewport(timeout=2000)
                yield page.evaluate("document.activeElement.closest('article, dialog')?.tagName")

    page = new_page(desktop=True, viewport={"width": width, "height": 740})
    page.goto(f"{site}skillpool/rulings/", wait_until="networkidle")
    assert "ARTICLE" in list(tab_through(12))
    page.locator("[data-dock=contents]").press("Enter")
    expect(page.get_by_role("dialog", name="Contents")).to_be_visible()
    assert set(tab_through(30)) == {"DIALOG"}
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("[data-dock=contents]")).to_be_focused()


def test_the_theme_follows_the_device_and_a_choice_holds_until_the_device_changes(page, site):
    def shows(scheme):
        page.wait_for_load_state("networkidle")
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)

    page.goto(site)
    shows("default")
    page.emulate_media(color_scheme="dark")
    shows("slate")
    page.goto("about:blank")
    page.emulate_media(color_scheme="light")
    page.goto(site)
    shows("default")
    page.get_by_title("Switch to dark").tap()
    page.reload()
    shows("slate")


def test_each_ruleset_has_its_own_accent_and_emblem(page, project, site):
    page.goto(site)
    looks = set()
    for id in project.rulesets:
        go(page, f"{site}{id}/")
        colour = page.locator(".ts-dock svg").first.evaluate("(icon) => getComputedStyle(icon).stroke")
        expect(page.locator("h1")).to_have_css("color", colour)
        looks |= {colour, page.locator("h1 .ts-emblem").inner_html()}
    assert len(looks) == 2 * len(project.rulesets)


def test_the_cut_stylesheet_draws_a_page_as_the_theme_s_whole_one_does(page, project, site, site_folder, address):
    sheets = [*sorted(site_folder.glob("assets/stylesheets/*.min.css")), *sorted((WEB / "css").glob("*.css"))]
    whole = "".join(sheet.read_text("utf-8") for sheet in sheets) + accent_styles(project)
    page.goto(site)
    for url in (site, f"{site}manual/pages/", *map(address, ("calculator:fudge.melee", "screen:fudge"))):
        go(page, url)
        cut, uncut = page.evaluate(LOOKS_BEFORE_AND_AFTER, whole)
        assert cut == uncut, url


def test_a_large_site_s_pages_hold_a_short_menu_and_contents_reaches_every_page(page, build, serve, tmp_path):
    files = {f"docs/beasts/beast-{number:03}.md": f"# Beast {number}" for number in range(110)}
    files |= {"docs/index.md": "# Home", "mkdocs.yml": "site_name: A\ntheme: material\nplugins: [tableside]"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    page.goto(serve(build(tmp_path, tmp_path / "site")).url)
    page.locator("[data-dock=contents]").tap()
    contents = page.get_by_role("dialog", name="Contents")
    for title in ("Beasts", "Beast 60 – Beast 79", "Beast 77"):
        contents.get_by_text(title, exact=True).tap()
    expect(page.locator("h1")).to_contain_text("Beast 77")
    assert 20 < page.locator(".md-nav--primary a").count() < 35
