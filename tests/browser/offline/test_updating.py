"""A new version of the site: what is downloaded, when it takes over, and that versions never mix."""

import shutil
import socket
import subprocess
import sys
import time

import pytest

from tests.browser.expecting import expect
from tests.browser.forms import value
from tests.browser.offline.reading import (
    BLOCKING,
    SAMPLE,
    dropping,
    evict,
    look_for_update,
    notice,
    offline_is,
    shows_buckler,
    visit,
)
from tests.browser.shared_python import use_own_python


@pytest.mark.own_python
def test_one_edited_cell_downloads_little_waits_for_the_reader_and_keeps_their_inputs(reader, host, versions):
    visit(reader, host.site + BLOCKING)
    shows_buckler(reader, 1)
    reader.evaluate("localStorage.setItem('tableside:/rules/:notes', 'kept')")
    host.deploy(versions[1])
    look_for_update(reader)
    expect(notice(reader, "update")).to_contain_text("A new version")
    fetched = {path.partition("?")[0].rpartition("/tableside/")[2] for path in host.requests}
    assert {name for name in fetched if name.startswith(("python/", "js/"))} == {"python/tables.bin"}
    assert {name for name in fetched if name.endswith(".html")} == {f"/rules/{BLOCKING}index.html"}
    host.stop()
    shows_buckler(reader, 1)
    reader.get_by_role("button", name="Update").click()
    expect(notice(reader, "update")).to_contain_text("has been updated")
    expect(value(reader, "block")).to_have_text("22")
    shows_buckler(reader, 2)
    assert reader.evaluate("localStorage.getItem('tableside:/rules/:notes')") == "kept"
    stored = reader.evaluate("async () => (await (await caches.open('tableside:/rules/')).keys()).map((k) => k.url)")
    assert len([url for url in stored if "tables.bin" in url]) == 1


def test_a_page_that_nobody_is_using_updates_itself(reader, host, versions):
    visit(reader, host.site)
    host.deploy(versions[1])
    reader.goto(host.site + BLOCKING)
    expect(notice(reader, "update")).to_contain_text("has been updated")
    shows_buckler(reader, 2)


def test_a_second_tab_stays_on_the_old_version_until_all_move_together(reader, host, versions):
    visit(reader, host.site + BLOCKING)
    shows_buckler(reader, 1)
    host.deploy(versions[1])
    second = reader.context.new_page()
    second.goto(host.site + BLOCKING)
    expect(notice(second, "update")).to_contain_text("A new version")
    shows_buckler(second, 1)
    second.get_by_role("button", name="Update").click()
    for tab in (second, reader):
        expect(notice(tab, "update")).to_contain_text("has been updated")
        expect(value(tab, "block")).to_have_text("22")


@pytest.mark.own_python
def test_when_the_connection_drops_during_an_update_the_old_version_works_whole(
    reader, host, versions, serve, tmp_path
):
    visit(reader, host.site)
    host.deploy(versions[1])
    host.intercept = dropping("tables.bin")
    look_for_update(reader)
    expect(notice(reader, "update")).to_contain_text("you still have the earlier version. The connection was lost")
    host.stop()
    visit(reader, host.site + BLOCKING)
    shows_buckler(reader, 1)
    serve(tmp_path, host.server_port)
    look_for_update(reader)
    reader.get_by_role("button", name="Update").click()
    expect(value(reader, "block")).to_have_text("22")


def test_an_evicted_table_is_never_replaced_by_a_newer_versions(reader, host, versions):
    visit(reader, host.site)
    evict(reader, "tables.bin")
    reader.context.new_cdp_session(reader).send("Network.clearBrowserCache")
    host.deploy(versions[1])
    host.intercept = dropping("tableside-sw.js")
    reader.goto(host.site + BLOCKING)
    expect(reader.locator("form[data-calculator]")).to_contain_text("the site has changed since. Reload the page")
    expect(reader.get_by_role("row", name="Buckler")).to_contain_text("+1")
    reader.reload()
    shows_buckler(reader, 2)


@pytest.mark.parametrize("moment", ["main.js", "tableside-sw.js"])
def test_a_version_deployed_during_the_first_visit_replaces_the_page(reader, host, versions, moment):
    def deploy(handler):
        if handler.path.endswith(moment):
            host.intercept = None
            host.deploy(versions[1])

    host.intercept = deploy
    visit(reader, host.site + BLOCKING)
    shows_buckler(reader, 2)


@pytest.fixture
def live(tmp_path):
    """`live(port)` runs `mkdocs serve` on a copy of the sample, and gives that copy's folder and the process."""
    project = shutil.copytree(SAMPLE, tmp_path / "project")
    processes = []

    def start(port):
        command = [sys.executable, "-m", "mkdocs", "serve", "--quiet", "--livereload", "-a", f"127.0.0.1:{port}"]
        processes.append(subprocess.Popen(command, cwd=project))
        while processes[0].poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return project, processes[0]
            time.sleep(0.2)
        pytest.fail("mkdocs serve stopped")

    yield start
    for process in processes:
        process.terminate()
        process.wait()


def test_serve_replaces_a_stored_site_is_never_stale_and_still_works_when_stopped(reader, serve, versions, live):
    """While Playwright is attached, Chromium may never start a worker whose script is on its way as a new service
    worker takes over. Each edit brings a new one, so the page starts a Python of its own only at the end.
    """
    earlier = serve(versions[1])
    visit(reader, earlier.url)
    earlier.stop()
    project, process = live(earlier.server_port)
    reader.goto(earlier.url + BLOCKING)
    shows_buckler(reader, 1)
    (project / "tables/house/shields.csv").write_text("Shield,Bonus\nBuckler,+5\nTower,+3\n")
    shows_buckler(reader, 5)
    offline_is(reader, "ready")
    process.terminate()
    process.wait()
    use_own_python(reader)
    reader.reload()
    shows_buckler(reader, 5)
    assert len(reader.workers) == 1
