"""The offline copy: making it, losing part of it, and sharing an origin."""

import shutil

import pytest

from tests.browser.expecting import expect
from tests.browser.offline.reading import (
    BLOCKING,
    WASM,
    answering,
    dropping,
    evict,
    half,
    notice,
    offline_is,
    shows_buckler,
    visit,
)


@pytest.mark.own_python
def test_after_one_visit_unvisited_pages_search_and_calculators_work_with_no_server(reader, host):
    asked = []
    reader.context.on("request", lambda request: asked.append(request.url))
    visit(reader, host.site)
    expect(notice(reader, "offline")).to_contain_text("Ready offline")
    host.stop()
    reader.context.new_cdp_session(reader).send("Network.clearBrowserCache")
    visit(reader, f"{host.site}house/blocking?from=a-link")
    assert reader.url.startswith(f"{host.site}{BLOCKING}?from=a-link")
    shows_buckler(reader, 1)
    reader.goto(f"{host.site}?q=palisade")
    expect(reader.locator("[data-hit]").first).to_contain_text("Cover")
    reader.goto(f"{host.site}no/such/page/")
    expect(reader.locator("h1")).to_have_text("This page is not stored on this device")
    assert [url for url in asked if not url.startswith((host.site, "data:"))] == []


def test_the_site_can_be_installed_and_asks_to_be_kept(reader, host):
    reader.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")
    visit(reader, f"{host.site}{BLOCKING}#calculator-house-block")  # From such a link, the manifest comes late.
    shows_buckler(reader, 1)
    assert reader.evaluate("window.askedToPersist")
    tools = reader.context.new_cdp_session(reader)
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert (manifest["manifest"]["name"], manifest["manifest"]["id"]) == ("House Rules", host.site)
    faults = {error["errorId"] for error in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert faults <= {"in-incognito"}
    width = "async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width"
    icons = [f"{host.site}assets/tableside/icons/{size}.png" for size in (180, 192, 512)]
    assert [reader.evaluate(width, icon) for icon in icons] == [180, 192, 512]


@pytest.mark.own_python
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (dropping(WASM), "The connection was lost"),
        (answering(WASM, status=404), "The server answered 404"),
        (answering(WASM, body=half), f"{WASM} is damaged"),
    ],
    ids=["dropped", "missing", "truncated"],
)
def test_a_first_visit_that_fails_says_so_and_resumes(reader, host, fault, message):
    host.intercept = fault
    reader.goto(host.site)
    expect(notice(reader, "offline")).to_contain_text(message)
    offline_is(reader, "incomplete")
    host.intercept = None
    host.requests.clear()
    reader.get_by_role("button", name="Retry").click()
    offline_is(reader, "ready")
    assert not [path for path in host.requests if "library.bin" in path]
    host.stop()
    reader.goto(host.site + BLOCKING)
    shows_buckler(reader, 1)


def test_a_retry_that_fails_too_gives_the_new_cause(reader, host):
    host.intercept = answering("library.bin", status=404)
    reader.goto(host.site)
    expect(notice(reader, "offline")).to_contain_text("The server answered 404")
    host.intercept = answering("library.bin", body=half)
    reader.get_by_role("button", name="Retry").click()
    expect(notice(reader, "offline")).to_contain_text("library.bin is damaged")


def test_a_host_may_add_to_pages_as_it_serves_them(reader, host):
    host.intercept = answering(".html", kind="text/html", body=lambda page: page.replace(b"</body>", b"<hr></body>"))
    visit(reader, host.site)


@pytest.mark.own_python
def test_an_evicted_file_is_named_while_offline_and_stored_again_when_it_can_be(reader, host, serve, tmp_path):
    visit(reader, host.site)
    evict(reader, WASM)
    host.stop()
    reader.context.new_cdp_session(reader).send("Network.clearBrowserCache")
    reader.goto(host.site + BLOCKING)
    form = reader.locator("form[data-calculator]")
    expect(form).to_contain_text(f"{WASM} is no longer stored on this device")
    expect(reader.get_by_role("row", name="Buckler")).to_be_visible()
    offline_is(reader, "incomplete")
    again = serve(tmp_path, host.server_port)
    notice(reader, "offline").get_by_role("button", name="Retry").click()
    offline_is(reader, "ready")
    again.stop()
    form.get_by_role("button", name="Retry").click()
    shows_buckler(reader, 1)


@pytest.mark.own_python
def test_when_storage_is_full_the_reader_is_told_and_the_site_works_online(reader, host):
    tools = reader.context.new_cdp_session(reader)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url.rstrip("/"), "quotaSize": 2_000_000})
    reader.goto(host.site + BLOCKING)
    expect(notice(reader, "offline")).to_contain_text("storage is full")
    offline_is(reader, "incomplete")
    shows_buckler(reader, 1)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url.rstrip("/")})
    reader.get_by_role("button", name="Retry").click()
    offline_is(reader, "ready")


@pytest.mark.parametrize("other", ["rules-two", "rules/inner"])
def test_two_sites_on_one_origin_keep_apart(reader, host, versions, tmp_path_factory, other):
    host.deploy(shutil.copytree(versions[0], tmp_path_factory.mktemp("outer") / "site"))
    host.deploy(versions[1], at=other)
    everything = "async () => ({ caches: (await caches.keys()).sort(), local: { ...localStorage } })"
    visit(reader, host.site)
    alone = reader.evaluate(everything)["local"]
    visit(reader, f"{host.url}{other}/")
    both = reader.evaluate(everything)
    assert both["caches"] == sorted(["tableside:/rules/", f"tableside:/{other}/"])
    assert alone and alone.items() < both["local"].items()
    host.stop()
    for site, bonus in ((host.site, 1), (f"{host.url}{other}/", 2)):
        visit(reader, site + BLOCKING)
        shows_buckler(reader, bonus)


@pytest.mark.own_python
def test_on_a_plain_http_address_the_site_works_and_says_that_it_is_not_stored(reader, host):
    reader.goto(host.site.replace("127.0.0.1", "table.test") + BLOCKING)
    assert not reader.evaluate("isSecureContext")
    offline_is(reader, "unavailable")
    expect(notice(reader, "offline")).to_contain_text("needs an https:// address")
    shows_buckler(reader, 1)
