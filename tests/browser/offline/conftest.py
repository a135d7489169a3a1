"""A small site in two versions, and a host that can swap them and misbehave."""

import os
import shutil
import time

import pytest

from tableside.commands import pack
from tests.browser.offline.reading import SAMPLE
from tests.browser.shared_python import without_the_runtime

WHEN_A_WORKER_WAITS = """{
    let seconds = 0;
    setInterval(async () => {
        const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
        seconds = registration?.waiting ? seconds + 1 : 0;
        if (seconds && seconds % 20 === 0) stopWorkers().catch(() => {});
    }, 1000);
}"""


@pytest.fixture(scope="session")
def built_versions(build, made_once):
    def make(folder):
        project = shutil.copytree(SAMPLE, folder / "project")
        first = build(project, folder / "first")
        (project / "tables/house/shields.csv").write_text("Shield,Bonus\nBuckler,+2\nTower,+3\n")
        second = build(project, folder / "second")
        for site in (first, second):
            without_the_runtime(shutil.copytree(site, folder / f"light-{site.name}"), project)
        # Servers tell versions apart by whole seconds. An old date also makes browsers cache the files for long.
        yesterday = time.time() - 86400
        for path in folder.glob("*first/**/*"):
            os.utime(path, (yesterday, yesterday))

    return made_once("versions", make)


@pytest.fixture
def versions(request, built_versions):
    """The sample site, and the same with one cell edited: a Buckler's +1 becomes +2."""
    kind = "" if request.node.get_closest_marker("own_python") else "light-"
    return built_versions / f"{kind}first", built_versions / f"{kind}second"


@pytest.fixture
def host(serve, versions, tmp_path):
    """Serves the first version at `host.site`, a sub-path. `host.deploy(folder, at)` puts another in its place."""
    server = serve(tmp_path)
    server.site = f"{server.url}rules/"

    def deploy(folder, at="rules"):
        (tmp_path / at).unlink(missing_ok=True)
        (tmp_path / at).symlink_to(folder)
        server.requests.clear()

    server.deploy = deploy
    deploy(versions[0])
    return server


@pytest.fixture
def reader(new_page):
    """Chromium may hold a new worker back until the old one stops for being idle, which never happens while Playwright
    is attached to it. So this stops the workers, as the browser would, once one has waited for a while.
    """

    def stop_workers(source):
        session = source["context"].new_cdp_session(source["page"])
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")

    page = new_page(service_workers="allow")
    page.expose_binding("stopWorkers", stop_workers)
    page.add_init_script(WHEN_A_WORKER_WAITS)
    return page


@pytest.fixture(scope="session")
def packed(made_once):
    """The address of the sample site's packed folder, in a path that needs escaping."""
    name = "Régles #1 100%"
    folder = made_once("stick", lambda folder: pack.run(SAMPLE / "mkdocs.yml", folder / name, strict=True))
    return f"{(folder / name).as_uri()}/"
