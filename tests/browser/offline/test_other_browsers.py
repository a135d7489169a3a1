"""The main flows in Firefox and WebKitGTK. Outside CI, each is skipped where that browser is not installed."""

import pytest

from tableside.cli import main
from tableside.publish.pack import pack
from tests.browser.offline import engines
from tests.browser.offline.reading import BLOCKING, answering


@pytest.mark.own_python
@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit], ids=["firefox", "webkit"])
def test_the_main_flows(engine, tmp_path_factory, host, versions, game, serve):
    """They are one test, so that each browser starts once."""
    server = serve(game / "site")
    server.intercept = answering("tableside-sw.js", status=404)  # One stored site is enough.
    with engine(tmp_path_factory.mktemp("profile")) as tab:
        stores_updates_and_works_with_no_server(tab, host, versions)
        tab.open(f"{server.url}house/fight.html")
        keeps_an_attack_over_a_reload(tab, f"{server.url}house/fight.html")
        works_from_a_packed_folder(tab, f"{game.as_uri()}/pack/house/fight.html")


def sees(tab, selector, text=""):
    script = f"document.querySelector({selector!r}).textContent"
    try:
        engines.eventually(lambda: tab.evaluate(script), lambda found: text in found)
    except AssertionError as error:
        error.add_note(tab.evaluate("`${location.href} shows: ${document.body.innerText}`"))
        raise


def types(tab, name, number):
    sees(tab, "form[data-state=ready]")
    field = f"document.querySelector('form[data-calculator] [name={name}]')"
    tab.evaluate(f"({field}.value = {number}, {field}.dispatchEvent(new Event('input', {{ bubbles: true }})))")


def stores_updates_and_works_with_no_server(tab, host, versions):
    tab.open(host.site + BLOCKING)
    types(tab, "skill", 20)
    sees(tab, "[data-value=block]", "21")
    sees(tab, "[data-offline=ready]")
    host.deploy(versions[1])
    tab.evaluate("dispatchEvent(new Event('online'))")
    sees(tab, "[data-notice=update]", "A new version")
    host.stop()
    tab.evaluate("document.querySelector('[data-notice=update] button').click()")
    sees(tab, "[data-value=block]", "22")
    tab.open(f"{host.site}house/cover/?q=palisade")
    sees(tab, "form[data-state=ready] [data-value=year]", "1066")
    sees(tab, "[data-hit]", "Cover")


def works_from_a_packed_folder(tab, address):
    tab.open(address)
    types(tab, "roll", 7)
    sees(tab, "form[data-calculator] [data-value=total]", "10")  # The attack bonus starts at 3.
    keeps_an_attack_over_a_reload(tab, f"{address}?q=night")
    sees(tab, "[data-hit]", "Darkness")


@pytest.fixture(scope="session")
def game(build, made_once):
    """A folder with a new site, built in `site` and packed in `pack`. Its Fight page has a calculator too."""

    def make(folder):
        assert main(["new", str(folder / "project")]) == 0
        with (folder / "project/mkdocs.yml").open("a") as settings:
            settings.write("use_directory_urls: false\n")
        page = folder / "project/docs/house/fight.md"
        page.write_text(page.read_text().replace("/// tracker", "/// calculator | house.attack\n///\n\n/// tracker"))
        pack(build(folder / "project", folder / "site"), folder / "pack")

    return made_once("game", make)


def tap(tab, selector, until):
    """Taps until the page shows the tap's effect."""
    button, effect = (
        f"[...document.querySelectorAll({one!r})].find((e) => e.offsetHeight)" for one in (selector, until)
    )
    script = f"!!{effect} || ({button}.click(), false)"
    engines.eventually(lambda: tab.evaluate(script), pause=0.5)


def keeps_an_attack_over_a_reload(tab, address):
    """In the Fight page that is open, which is then opened again at `address`."""
    count = "document.querySelectorAll('[data-log]').length"
    tap(tab, "[data-tracker][data-state=ready] [data-example]", until="[data-attack]")
    before = tab.evaluate(count)
    tap(tab, "[data-attack]", until="[data-target]")
    tap(tab, "[data-target]", until="[data-roll-all]")
    tap(tab, "[data-roll-all]", until="[data-apply]:enabled")
    tab.evaluate("document.querySelector('[data-apply]').click()")
    engines.eventually(lambda: tab.evaluate(count) == before + 1)
    sees(tab, "[data-tracker][data-state=ready]")
    tab.open("about:blank")
    tab.open(address)
    engines.eventually(lambda: tab.evaluate(count) == before + 1)
