"""The habits of real hosts, each played by a local server."""

import io
import re
import shutil
from pathlib import Path

import png
import pytest

from tests.browser.expecting import expect
from tests.browser.forms import calculator, value
from tests.browser.offline.reading import (
    BLOCKING,
    SAMPLE,
    answering,
    dropping,
    look_for_update,
    notice,
    offline_is,
    shows_buckler,
    visit,
)
from tests.browser.shared_python import without_the_runtime

SOUND = bytes(range(256))
TEXT = (".html", ".css", ".js", ".json", ".csv", ".txt", ".xml", ".webmanifest")


def image(compression):
    file = io.BytesIO()
    png.Writer(8, 8, greyscale=True, compression=compression).write(file, [[0] * 8] * 8)
    return file.getvalue()


@pytest.fixture(scope="module")
def flat(build, made_once):
    """The sample with pages named `x.html`, and with an author's images, sound and CRLF styles."""

    def make(folder):
        project = shutil.copytree(SAMPLE, folder / "project")
        with (project / "mkdocs.yml").open("a") as settings:
            settings.write("use_directory_urls: false\n")
        with (project / "docs/house/blocking.md").open("a") as page:
            page.write('\n<a href="../shields.csv" download>Shields as CSV</a>\n')
        files = {"map.png": image(0), "gone.png": image(0), "horn.mp3": SOUND, "own.css": b"a {\r\n}\r\n"}
        files |= {"shields.csv": b"Shield\nBuckler\n", "house/Combat.md": b"# Combat"}
        for name, content in files.items():
            (project / "docs" / name).write_bytes(content)
        build(project, folder / "site")

    return made_once("flat", make) / "site"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_git_may_change_the_line_ends(reader, host, flat, tmp_path_factory, line_end):
    site = shutil.copytree(flat, tmp_path_factory.mktemp("checkout") / "site")
    texts = [path for path in site.rglob("*") if path.suffix in TEXT]
    assert [path.name for path in texts if b"\r\n" in path.read_bytes()] == ["own.css"]
    assert (site / ".nojekyll").is_file()
    for path in texts:
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", line_end))
    host.deploy(site)
    visit(reader, host.site)
    expect(notice(reader, "offline")).to_contain_text("The whole site is stored")


@pytest.mark.own_python
def test_a_host_that_drops_html_from_addresses_recompresses_images_and_loses_one(reader, host, flat):
    def habits(handler):
        path = handler.path.partition("?")[0]
        if path.endswith(".html"):
            handler.send_response(308)
            handler.send_header("Location", path.removesuffix(".html").removesuffix("index"))
            handler.end_headers()
            return True
        if Path(handler.translate_path(f"{path}.html")).is_file():
            handler.path = f"{path}.html"
        recompressing = answering("map.png", kind="image/png", body=lambda _: image(9))
        return answering("gone.png", status=404)(handler) or recompressing(handler)

    def fetched(name, wanted=None):
        script = """async ([address, headers]) => {
            const response = await fetch(address, { headers });
            const bytes = [...new Uint8Array(await response.arrayBuffer())];
            return [response.status, response.headers.get("Content-Range"), bytes];
        }"""
        status, part, content = reader.evaluate(script, [host.site + name, {"Range": wanted} if wanted else {}])
        return status, part, bytes(content)

    host.deploy(flat)
    host.intercept = habits
    visit(reader, f"{host.site}house/blocking.html")
    assert reader.url == f"{host.site}house/blocking"
    expect(notice(reader, "offline")).to_contain_text("Ready offline, except for gone.png, which")
    host.stop()
    reader.context.new_cdp_session(reader).send("Network.clearBrowserCache")
    reader.reload()
    offline_is(reader, "ready")
    shows_buckler(reader, 1)
    assert fetched("map.png") == (200, None, image(9))
    assert fetched("horn.mp3", "bytes=0-1") == (206, "bytes 0-1/256", SOUND[:2])
    assert fetched("horn.mp3", "bytes=250-") == (206, "bytes 250-255/256", SOUND[250:])
    assert fetched("horn.mp3", "bytes=-3") == (206, "bytes 253-255/256", SOUND[-3:])
    assert fetched("horn.mp3", "bytes=256-") == (416, "bytes */256", b"")
    with reader.expect_download() as saving:
        reader.get_by_role("link", name="Shields as CSV").click()
    assert saving.value.suggested_filename == "shields.csv"
    assert saving.value.path().read_bytes() == (flat / "shields.csv").read_bytes()


def test_a_host_that_turns_addresses_to_lower_case(reader, host, flat):
    def as_netlify(handler):
        path = handler.path.partition("?")[0]
        if path.endswith("Combat.html"):
            handler.send_response(301)
            handler.send_header("Location", path.lower().removesuffix(".html"))
            handler.end_headers()
            return True
        handler.path = handler.path.replace("/combat", "/Combat.html")
        return False

    host.deploy(flat)
    host.intercept = as_netlify
    visit(reader, f"{host.site}house/Combat.html")
    assert reader.url == f"{host.site}house/combat"
    host.stop()
    reader.context.new_cdp_session(reader).send("Network.clearBrowserCache")
    reader.reload()
    expect(reader.locator("h1")).to_contain_text("Combat")
    offline_is(reader, "ready")


def test_only_a_table_that_offers_a_download_has_a_file(site_folder):
    """itch.io takes at most 1,000 files."""
    pages = "".join(path.read_text("utf-8") for path in site_folder.rglob("*.html"))
    offered = set(re.findall(r'href="[./]*(assets/tableside/tables/[^"]+)" download', pages))
    assert offered
    assert {path.relative_to(site_folder).as_posix() for path in site_folder.rglob("*.csv")} == offered


def test_an_update_that_renames_the_open_page_leads_to_the_nearest_one(reader, host, build, tmp_path_factory):
    project = shutil.copytree(SAMPLE, tmp_path_factory.mktemp("renamed") / "project")
    (project / "docs/house/cover.md").rename(project / "docs/house/walls.md")
    (project / "docs/index.md").write_text("# Renamed")
    linking = project / "docs/house/blocking.md"
    linking.write_text(linking.read_text().replace("cover.md", "walls.md"))
    renamed = without_the_runtime(build(project, project.parent / "site"), project)
    visit(reader, f"{host.site}house/cover/")
    reader.keyboard.press("Shift")
    host.deploy(renamed)
    look_for_update(reader)
    reader.get_by_role("button", name="Update").click()
    expect(notice(reader, "removed")).to_contain_text("renamed or removed")
    assert reader.url == host.site
    host.stop()
    reader.goto(f"{host.site}house/cover/")
    expect(reader.locator("h1")).to_contain_text("Renamed")


def test_the_not_found_page_leads_home_under_a_project_path(page, host, versions):
    def as_github_pages(handler):
        if Path(handler.translate_path(handler.path)).exists():
            return False
        handler.path = "/rules/404.html"
        return answering("404.html", status=404, kind="text/html")(handler)

    host.intercept = as_github_pages
    page.goto(f"{host.site}house/no/such-page/")
    expect(page.get_by_role("link", name="Go to House Rules")).to_have_attribute("href", host.site)
    assert [path for path in host.requests if not path.startswith("/rules/")] == []


@pytest.mark.parametrize("script", ["calculator/calculator.js", "js/main.js"])
def test_a_script_that_fails_to_load_is_explained_and_can_be_retried(page, host, script):
    host.intercept = dropping(script)
    page.goto(f"{host.site}{BLOCKING}?house.block.skill=30")
    expect(page.locator(".ts-unloaded[role=alert]")).to_contain_text("could not be downloaded")
    expect(page.locator("form[data-calculator]")).to_have_attribute("data-state", "failed")
    expect(page.locator("[data-value=block]")).to_be_hidden()
    host.intercept = None
    page.get_by_role("button", name="Retry").click()
    expect(value(calculator(page, "house.block"), "block")).to_have_text("31")


def test_a_server_that_stops_while_a_script_is_on_its_way_raises_no_error(page, host):
    """An uncaught error would fail this test through the `page` fixture."""
    held = []
    page.route("**/table/table.js", lambda route: held.append(route))
    page.goto(host.site + BLOCKING)
    while not held:
        page.wait_for_timeout(20)
    host.stop()
    held[0].continue_()
    page.locator(".ts-table").get_by_role("button", name="Retry").click()
    expect(page.get_by_role("row", name="Buckler")).to_be_visible()


def test_the_runtime_comes_with_its_licences(versions):
    text = (versions[0] / "assets/tableside/python/NOTICE.txt").read_text("utf-8")
    for words in ("Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2", "Stefan Krah"):
        assert words in text
    assert "<year>" not in text
