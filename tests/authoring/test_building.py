import errno
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import zipfile
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
RULESETS = sorted(path.parent.name for path in ROOT.glob("tables/*/ruleset.yml"))


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def python(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)


def test_new_never_overwrites(run, home, write):
    write("docs/index.md", "Mine")
    (home / "docs/screen.md").unlink()
    before = contents(home)
    assert run("new", home).code == 1
    assert contents(home) == before


def test_new_keeps_a_repository_s_readme(run, tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    assert run("new", ".").code == 0
    assert (tmp_path / "README.md").read_text() == "Mine"


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_bundled_ruleset_stands_alone(run, tmp_path, ruleset):
    assert run("new", "x", "--with", ruleset).code == 0
    assert run("check", "-f", "x/mkdocs.yml").err == ""
    assert "nav" not in yaml.safe_load((tmp_path / "x/mkdocs.yml").read_bytes())
    assert [path.name for path in (tmp_path / "x/tables").iterdir()] == [ruleset]


def test_a_ruleset_can_be_added_later(run, home):
    settings = (home / "mkdocs.yml").read_bytes()
    assert run("new", ".", "--with", "fudge").code == 0
    assert "(fudge/index.md)" in (home / "docs/index.md").read_text("utf-8")
    assert (home / "mkdocs.yml").read_bytes() == settings
    assert "fudge.reflexes" in run("calc").out


def test_a_new_site_has_the_extensions_that_the_bundled_pages_use(home):
    ours, theirs = (yaml.safe_load((folder / "mkdocs.yml").read_bytes()) for folder in (ROOT, home))
    assert ours["markdown_extensions"] == theirs["markdown_extensions"]


@pytest.mark.slow
def test_a_wheel_makes_a_site_whose_workflow_can_install_tableside(tmp_path):
    def install(requirement, name, folder):
        options = "--no-deps", "--no-index", "--no-compile", "--target", tmp_path / name
        done = python("-m", "pip", "install", *options, *requirement, cwd=folder)
        assert done.returncode == 0, done.stderr
        # Without `site`, the checkout is not on the path.
        paths = [str(tmp_path / name), sysconfig.get_path("purelib")]
        return f"import sys; sys.path[:0] = {paths}; "

    pytest.importorskip("pip")
    built = python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path / "dist", cwd=ROOT)
    assert built.returncode == 0, built.stderr
    (wheel,) = (tmp_path / "dist").iterdir()
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "__pycache__" in name]
    main, site = "from tableside.cli import main; sys.exit(main())", tmp_path / "my site"
    made = python("-S", "-c", install([wheel], "user", tmp_path) + main, "new", site, "--with", "fudge", cwd=tmp_path)
    assert made.returncode == 0, made.stderr

    steps = yaml.safe_load((site / ".github/workflows/pages.yml").read_bytes())["jobs"]["publish"]["steps"]
    runs = [step["run"] for step in steps if "run" in step]
    assert (runs[0], runs[-1]) == ("pip install -r requirements.txt", "tableside build")
    runner = install(["-r", "requirements.txt"], "runner", site)
    done = python("-S", "-c", runner + main, "build", cwd=site)
    assert done.returncode == 0, done.stderr
    assert 'data-calculator="fudge.reflexes"' in "".join(
        path.read_text("utf-8") for path in site.glob("site/**/*.html")
    )


@pytest.mark.slow
def test_a_failed_build_leaves_the_last_good_site(run, home, write):
    write("docs/old.md", "# Old")
    write("site/.git/HEAD", "kept")
    assert run("build").code == 0
    good = contents(home / "site")
    faults = {
        "tables/house/bad.csv": "d6,A\n1,x",  # Found before the build starts.
        "tables/house/unshown.csv": "A,B\nx,y",  # A warning.
        "docs/bad.md": "[x](gone.md)",  # A warning that comes to light only as pages are written.
        "docs/worse.md": '<a href="table:house/gone">x</a>',  # Found as the site is published.
    }
    for file, text in faults.items():
        write(file, text)
        ran = run("build")
        assert (ran.code, Path(file).name in ran.err) == (1, True), ran.err
        if file == "docs/bad.md":
            assert python("-m", "mkdocs", "build", "--strict").returncode == 1
        assert contents(home / "site") == good
        (home / file).unlink()
    (home / "docs/old.md").unlink()
    write("tables/house/unshown.csv", "A,B\nx,y")
    assert run("build", "--no-strict").code == 0
    assert not (home / "site/old").exists()
    assert sorted(path.name for path in (home / "site").glob(".*")) == [".git", ".nojekyll"]


def test_a_first_build_that_fails_leaves_no_site(run, home, write):
    write("docs/bad.md", "/// table | gone\n///")
    assert run("build").code == 1
    assert not (home / "site").exists()


@pytest.mark.slow
def test_a_build_leaves_an_authors_files_and_two_at_once_leave_a_whole_site(run, home, write):
    write("www/index.html", "Mine")
    assert "not a site built by Tableside" in run("build", "-d", "www").err
    assert contents(home / "www") == {"index.html": b"Mine"}
    write("site/notes.txt", "Mine")
    assert run("build").code == 0
    alone = contents(home / "site")
    assert alone["notes.txt"] == b"Mine"
    builds = [subprocess.Popen([sys.executable, "-m", "tableside", "build"]) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    assert contents(home / "site").keys() == alone.keys()
    assert python("-m", "mkdocs", "build", "--dirty").returncode == 0
    assert contents(home / "site").keys() == alone.keys()


@pytest.mark.slow
def test_a_full_disk_names_the_file_in_the_site(run, home, write, monkeypatch):
    def full(source, destination):
        raise OSError(errno.ENOSPC, "No space left on device", str(source), None, str(destination))

    monkeypatch.setattr(shutil, "copyfile", full)
    assert run("build").err.startswith(f"Cannot write {home / 'site'}/assets/")
    assert not (home / "site").exists()


@pytest.mark.slow
def test_a_warning_is_shown_and_fails_no_build(run, home, write):
    (home / "tables/house/fumbles.csv").write_bytes("d6,Fumble\n1-6,Votre épée se brise".encode("cp1252"))
    ran = run("build")
    assert (ran.code, "fumbles.csv" in ran.err, "warning:" in ran.err) == (0, True, True)


@pytest.mark.slow
def test_an_existing_material_site_needs_only_the_plugin(run, home, write):
    write(
        "mkdocs.yml",
        "site_name: A\ntheme: {name: material, features: [navigation.instant]}\nplugins: [search, tableside]",
    )
    assert run("build").code == 0
    page = (home / "site/house/index.html").read_text("utf-8")
    assert 'data-calculator="house.attack"' in page
    assert "fonts.g" not in page
    assert "navigation.instant" not in page


@pytest.mark.slow
def test_pack_writes_a_folder_of_plain_files(run, home):
    assert run("pack", "--out", "copy").code == 0
    assert (home / "copy/index.html").is_file()
    assert not (home / "site").exists()


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.mark.slow
def test_a_port_in_use_gives_advice(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        done = python("-m", "tableside", "serve", "-a", address)
    assert done.returncode == 1
    assert "Try -a" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_port_that_cannot_be_gives_advice(home):
    assert python("-m", "tableside", "serve", "-a", "127.0.0.1:99999").stderr.startswith("There is no port 99999.")


@pytest.mark.slow
@pytest.mark.parametrize("program", ["tableside", "mkdocs"])
def test_serve_follows_edits_and_survives_faults(home, write, port, program):
    def get(path):
        connection = HTTPConnection("127.0.0.1", port, timeout=120)
        connection.request("GET", path)
        with connection.getresponse() as response:
            return response.headers["Content-Type"], response.read().decode(errors="replace")

    def wait_for(words):
        for _ in range(600):
            assert server.poll() is None
            with suppress(ConnectionError):
                if words in (page := get("/house/")[1]):
                    return page
            time.sleep(0.1)
        raise AssertionError(f"The page never showed {words}")

    command = [shutil.which(program, path=sysconfig.get_path("scripts")), "serve", "-a", f"127.0.0.1:{port}"]
    write("docs/empty.wasm", "")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for("Flanking")
            assert get("/empty.wasm")[0] == "application/wasm"
            write("tables/house/fumbles.csv", "d6,Fumble\n<b>,x")
            assert "Flanking" in wait_for('fumbles.csv:2: "&lt;b&gt;"')
            if program == "tableside":
                write("calculators/house/more.py", "(")
                assert wait_for("SyntaxError").count('id="build-failure"') == 1
                write("tables/house/ruleset.yml", "a: [")
                wait_for("not valid YAML")
                write("tables/house/ruleset.yml", "")
                write("calculators/house/more.py", "")
                (home / "tables").rename(home / "away")
                wait_for("There is no table")
                (home / "away").rename(home / "tables")
                (home / "docs").rename(home / "earlier-docs")
                wait_for("isn't an existing directory")
                shutil.copytree(home / "earlier-docs", home / "docs")
                write("docs/house/more.md", "# Second draft")
                write("tables/house/fumbles.csv", "d6,Fumble\n1-6,Trip")
                wait_for("Second draft")
                write("docs/house/more.md", "# Third draft")
                wait_for("Third draft")
            write("tables/house/fumbles.csv", "d6,Fumble\n1-6,Banana peel")
            assert "build-failure" not in wait_for("Banana peel")
        finally:
            server.terminate()


@pytest.mark.slow
def test_a_blog_s_pages_are_published_like_any_other(run, home, write):
    write("mkdocs.yml", "site_name: A\ntheme: material\nplugins: [search, blog, tags, tableside]")
    write("tables/house/loot.csv", "Item,Cost\nRope,1")
    write("docs/blog/index.md", "# Blog\n\n[Loot](table:house/loot)")
    write("docs/blog/posts/one.md", "---\ndate: 2026-01-02\n---\n# News\n\n/// table | house/loot\n///")
    assert run("build").err == ""
    pages = {path: path.read_text("utf-8") for path in home.glob("site/blog/**/*.html")}
    assert len(pages) == 3
    assert all("tableside.css" in page and 'href="tableside:' not in page for page in pages.values())
    assert "2026/01/02/news/#table-house-loot" in pages[home / "site/blog/index.html"]
