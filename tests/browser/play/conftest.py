"""A small site of awkward tables, for the tray, the GM screen and the tables themselves."""

import shutil
from pathlib import Path

import pytest

REFUSALS = {
    "blocked": """Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Denied", "SecurityError"); } })""",
    "full": """for (let size = 2 ** 23, n = 0; size >= 1; ) {
        try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size = Math.floor(size / 2); } }""",
}


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).parents[2] / "table_sample"


@pytest.fixture(scope="session")
def inn_folder(build_once, sample):
    return build_once(sample)


@pytest.fixture
def server(serve, inn_folder):
    """Serves the site under a sub-path."""
    return serve(inn_folder.parent)


@pytest.fixture
def inn(request, serve_once, inn_folder):
    """It is the test's own `server` that serves it, if the test has one."""
    if "server" in request.fixturenames:
        return f"{request.getfixturevalue('server').url}site/"
    return f"{serve_once(inn_folder.parent)}site/"


@pytest.fixture
def update(build, sample, server, tmp_path):
    """`update({file: (old, new)})` edits the project, and serves the new site at the old address."""

    def edit(changes):
        project = shutil.copytree(sample, tmp_path / "project")
        for file, (old, new) in changes.items():
            text = (project / file).read_text("utf-8")
            assert old in text
            (project / file).write_text(text.replace(old, new), "utf-8")
        build(project, tmp_path / "next" / "site")
        server.intercept = lambda handler: setattr(handler, "directory", str(tmp_path / "next"))

    return edit


@pytest.fixture(params=REFUSALS)
def refusal(request, page):
    """Makes `page`'s storage blocked, or full, and says which."""
    page.add_init_script(REFUSALS[request.param])
    return request.param
