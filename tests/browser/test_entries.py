"""A book with no Python, from its import to a fight on a phone."""

from tableside.cli import main
from tests.authoring.test_fight_settings import OVER
from tests.browser.expecting import expect

LAIRS = "\n## Lairs\n\n| Lair | Holds |\n|---|---|\n| Fen | Bog Ape |\n| Cave | Gloom Bat |\n"


def test_creatures_go_from_a_book_into_a_fight(new_page, build, serve, tmp_path, violations):
    phone = new_page()
    (tmp_path / "roads.md").write_text(OVER + LAIRS)
    assert main(["new", str(tmp_path / "home"), "--from", str(tmp_path / "roads.md")]) == 0
    server = serve(build(tmp_path / "home", tmp_path / "site"))
    phone.goto(f"{server.url}roads/")

    beasts = phone.locator('[data-table="roads/monsters"]')
    beasts.locator(".ts-filter").fill("ac 12")
    expect(beasts.locator("tbody:not(.ts-rest) th")).to_have_text(["Gloom Bat"])
    phone.get_by_role("cell", name="Bog Ape").get_by_role("link").tap()
    expect(phone.locator(".ts-popover")).to_contain_text("AC 13, HP 19")
    assert violations(phone) == []
    phone.locator(".ts-popover [data-creature]").tap()
    expect(phone.get_by_text("Bog Ape joined the fight")).to_be_visible()

    phone.goto(f"{server.url}roads/?q=gloom bat hp")
    hit = phone.locator("[data-hit]").first
    expect(hit.locator("[data-asked]")).to_have_text("HP 4")
    hit.get_by_label("How many").fill("3")
    hit.locator("[data-creature]").tap()
    phone.get_by_role("button", name="Open the fight").tap()
    fighters = phone.locator("[data-who]")
    expect(fighters.locator("[data-tag=health]")).to_have_text(["19 of 19", "4 of 4", "4 of 4", "4 of 4"])
    expect(fighters.first).to_be_in_viewport()
    fighters.first.locator("[data-open-row]").first.tap()
    fighters.get_by_role("link", name="Stat block").tap()
    expect(phone.locator(".ts-popover")).to_contain_text("AC 13, HP 19")
