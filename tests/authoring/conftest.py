import shutil
from typing import NamedTuple

import pytest

from tableside.cli import main
from tableside.sources.tables.folder import load_table

SITE_NAME = "Mes règles"


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """`run("check")` runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        capsys.readouterr()
        return Ran(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return command


@pytest.fixture(scope="session")
def new_site(made_once):
    """What `tableside new` makes. Copying it is much quicker than making it again."""

    def make(folder):
        assert main(["new", str(folder / SITE_NAME)]) == 0

    return made_once("new-site", make) / SITE_NAME


@pytest.fixture
def home(new_site, run, tmp_path, monkeypatch):
    """A new site, which is the current folder."""
    folder = shutil.copytree(new_site, tmp_path / SITE_NAME)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def write(home):
    def write_file(name, text):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")

    return write_file


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """`read(text_or_bytes)` gives the table in such a file, and its problems as text."""
    path = tmp_path_factory.mktemp("read") / "t.csv"

    def read_table(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        problems = []
        source = load_table(path, problems)
        return source, [f"{problem.line}: {problem.message}" for problem in problems]

    return read_table
