"""Starting a site from a book or a bundled ruleset, and bringing that ruleset up to date."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml

from tableside.commands import bundled, new
from tableside.importers.editions.record import load_record
from tableside.sources.pages.menus import with_folder_menus

CODE = "BONUS = 1\n\n\nREACH = 2\n\n\nSPEED = 3\n"
FIRST = {
    "docs/duel/index.md": "# Duels\n\nStrike first.\n\n/// table | duel/arms\n///\n",
    "docs/duel/old.md": "# Old\n",
    "tables/duel/ruleset.yml": "title: Duels\n",
    "tables/duel/arms.csv": "Arm,Damage\nAxe,3\nBow,2\nClub,1\n",
    "calculators/duel/joined.py": CODE,
    "calculators/duel/clashing.py": CODE,
    "calculators/duel/dropped.py": CODE,
    "calculators/duel/dropped_but_edited.py": CODE,
}


def edit(folder, name, old, new):
    text = (folder / name).read_text("utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new), "utf-8")


@pytest.fixture(autouse=True)
def no_wheel(monkeypatch):
    """Making it is slow, and test_building.py tries it."""
    monkeypatch.setattr(new, "requirement_files", dict)


@pytest.fixture
def book(tmp_path):
    (tmp_path / "my-book").mkdir()
    for chapter in ("Combat", "Magic"):
        (tmp_path / f"my-book/{chapter}.md").write_text(f"# {chapter}\n\nThe rules of {chapter.lower()}.")
    return tmp_path / "my-book"


@pytest.fixture
def edition(tmp_path, monkeypatch):
    """A folder that stands in for the bundled rulesets."""
    folder = tmp_path / "edition"
    for name, text in FIRST.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    monkeypatch.setattr(bundled, "_BUNDLED", folder)
    return folder


def test_a_site_from_a_book_has_the_book_alone_even_inside_the_book_s_folder(run, book):
    assert run("new", book / "site", "--from", book).code == 0
    pages = {path.stem for path in book.glob("site/docs/my-book/**/*.md")}
    assert pages - {"a-z", "fight", "index"} == {"combat", "magic"}
    assert not list(book.glob("site/**/*house*"))
    assert run("check", "-f", book / "site/mkdocs.yml").err == ""


def test_a_book_that_cannot_be_read_leaves_no_site(run, tmp_path):
    ran = run("new", "a/b", "--from", "gone.md")
    assert (ran.code, "gone.md" in ran.err, list(tmp_path.iterdir())) == (1, True, [])


def test_a_page_added_after_with_is_in_the_menu(run, tmp_path):
    assert run("new", "x", "--with", "fudge").code == 0
    nav = yaml.safe_load((tmp_path / "x/mkdocs.yml").read_bytes()).get("nav")
    pages = ["fudge/index.md", "fudge/melee.md", "fudge/mine.md", "fudge/rolls.md"]
    (menu,) = with_folder_menus(nav, pages, tmp_path / "x/docs")
    assert menu["Fudge"][1:] == [{"Dice and the ladder": pages[3]}, {"Melee": pages[1]}, pages[2]]


@pytest.mark.parametrize("has_record", [True, False], ids=["with a record", "as 0.1 made it"])
def test_with_again_brings_the_new_edition_and_loses_no_edit(run, edition, tmp_path, monkeypatch, has_record):
    site = tmp_path / "x"
    assert run("new", site, "--with", "duel").code == 0
    if not has_record:
        monkeypatch.setattr(bundled, "_FIRST_RECORDS", tmp_path)
        (site / "imported/duel/bundled.json").rename(tmp_path / "duel.json")
    edit(site, "tables/duel/arms.csv", "Axe,3\nBow,2", "Axe,9\nBow,8")
    for name in ("joined", "clashing", "dropped_but_edited"):
        edit(site, f"calculators/duel/{name}.py", "BONUS = 1", "BONUS = 9")
    edit(edition, "docs/duel/index.md", "first", "last")
    edit(edition, "tables/duel/arms.csv", "Bow,2\nClub,1", "Bow,4\nClub,5")
    edit(edition, "calculators/duel/joined.py", "SPEED = 3", "SPEED = 4")
    edit(edition, "calculators/duel/clashing.py", "BONUS = 1", "BONUS = 2")
    for name in ("docs/duel/old.md", "calculators/duel/dropped.py", "calculators/duel/dropped_but_edited.py"):
        (edition / name).unlink()

    ran = run("new", site, "--with", "duel")
    assert ran.code == 0
    assert "Strike last" in (site / "docs/duel/index.md").read_text()
    assert not (site / "docs/duel/old.md").exists()
    assert (site / "tables/duel/arms.csv").read_text() == "Arm,Damage\nAxe,9\nBow,8\nClub,5\n"
    assert {path.name: path.read_text() for path in site.glob("calculators/duel/*.py")} == {
        "joined.py": CODE.replace("1", "9").replace("3", "4"),
        "clashing.py": CODE.replace("1", "2"),
    }
    for name in ("clashing", "dropped_but_edited"):
        assert (copy := f"imported/duel/yours/calculators/duel/{name}.py") in ran.err
        assert (site / copy).read_text() == CODE.replace("1", "9")
    assert "tables/duel/arms.csv:3" in ran.err
    assert run("new", site, "--with", "duel").err == ""
    assert run("check", "-f", site / "mkdocs.yml").err == ""


def test_an_author_s_own_ruleset_of_the_same_name_is_left_alone(run, home, write):
    write("docs/fudge/index.md", "# My own Fudge")
    assert "no copy of the bundled one" in run("new", ".", "--with", "skillpool,fudge").err
    assert sorted(path.name for path in home.glob("tables/*")) == ["house"]


def test_each_ruleset_of_the_first_release_has_its_record():
    for name in ("actionpoints", "fudge", "mobilesuit", "skillpool", "tomhammer"):
        (copied,) = load_record(bundled._FIRST_RECORDS / f"{name}.json", Path(__file__).parents[2]).editions
        assert f"tables/{name}/ruleset.yml" in copied.files


@pytest.mark.slow
def test_the_workflow_imports_an_uploaded_book_and_the_sample_s_tests_pass(run, home, book):
    steps = yaml.safe_load((home / ".github/workflows/pages.yml").read_bytes())["jobs"]["publish"]["steps"]
    (importing,) = (step["run"] for step in steps if "import" in step.get("run", ""))
    settings = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    subprocess.run(["bash", "-ec", importing], env=settings, check=True)
    assert not (home / "docs/book").exists()
    shutil.copytree(book, home / "book", dirs_exist_ok=True)
    subprocess.run(["bash", "-ec", importing], env=settings, check=True)
    assert "rules of magic" in (home / "docs/book/magic.md").read_text()
    subprocess.run([sys.executable, "-m", "pytest", "-q"], check=True)
