"""The main flows in Firefox and WebKitGTK. Each is skipped where that browser is not installed."""

import pytest

from tests.browser.offline import engines
from tests.browser.offline.reading import BLOCKING


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit], ids=["firefox", "webkit"])
def tab(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


def sees(tab, selector, text=""):
    script = f"document.querySelector({selector!r}).textContent"
    engines.eventually(lambda: tab.evaluate(script), lambda found: text in found)


def calculates(tab, block):
    sees(tab, "form[data-state=ready]")
    field = "document.querySelector('[name=skill]')"
    tab.evaluate(f"({field}.value = 20, {field}.dispatchEvent(new Event('input', {{ bubbles: true }})))")
    sees(tab, "[data-value=block]", block)


def test_store_update_and_use_with_no_server(tab, host, versions):
    tab.open(host.site + BLOCKING)
    calculates(tab, "21")
    sees(tab, "[data-offline=ready]")
    host.deploy(versions[1])
    tab.evaluate("dispatchEvent(new Event('online'))")
    sees(tab, "[data-notice=update]", "A new version")
    host.stop()
    tab.evaluate("document.querySelector('[data-notice=update] button').click()")
    sees(tab, "[data-value=block]", "22")
    tab.open(f"{host.site}house/cover/")
    sees(tab, "form[data-state=ready] [data-value=year]", "1066")
    tab.open(f"{host.site}?q=palisade")
    sees(tab, "[data-hit]", "Cover")


def test_a_packed_folder(tab, packed):
    tab.open(f"{packed}house/blocking.html")
    calculates(tab, "21")
    tab.open(f"{packed}index.html?q=palisade")
    sees(tab, "[data-hit]", "Cover")
