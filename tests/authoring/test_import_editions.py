"""A thing is known by its identity from one edition to the next, and an import that is cut short can be run again."""

import os
import re
import shutil
import tracemalloc
from pathlib import Path

import pytest

from tableside.sources import load_project

FORMAT_1 = Path(__file__).parent / "imported_by_0_1"
"""What Tableside 0.1 wrote for `monsters("Goblin", "Wolf")`, imported as monsters.md."""


def monsters(*names, prose=""):
    sections = (
        f"## {name}\n\n### Actions\n\n|Action|Attack|\n|-|-|\n|Bite|+1|\n|Flee|+0|\n\nIt hides.{prose}\n\n"
        for name in names
    )
    return "# Monsters\n\n" + "".join(sections)


@pytest.fixture
def edition(run, write):
    def import_text(text):
        write("monsters.md", text)
        ran = run("import", "monsters.md")
        assert ran.code == 0, ran.err
        return ran

    return import_text


def section_of(home, name):
    (section,) = (
        (path, text[found.end() :].partition("\n## ")[0])
        for path in home.glob("docs/monsters/**/*.md")
        if (found := re.search(f"^## {name}( {{.*)?$", text := path.read_text("utf-8"), re.MULTILINE))
    )
    return section


def table_of(home, name):
    return home / f"tables/{section_of(home, name)[1].partition('/// table | ')[2].split()[0]}.csv"


def edit_the_wolf(home):
    with table_of(home, "Wolf").open("a", encoding="utf-8") as table:
        table.write("Howl,+9\n")
    page, section = section_of(home, "Wolf")
    page.write_text(page.read_text("utf-8").replace(section, section.replace("It hides.", "It hunts.")), "utf-8")


def edited(home, names):
    tables = [name for name in names if "Howl" in table_of(home, name).read_text("utf-8")]
    return tables, [name for name in names if "It hunts." in section_of(home, name)[1]]


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize(
    "names",
    [("Bear", "Goblin", "Wolf"), ("Goblin", "Wolf", "Yeti"), ("Wolf",), ("Ant", "Bat", "Cat", "Goblin", "Hag", "Wolf")],
)
def test_an_edit_stays_with_its_monster(edition, home, run, names, released):
    if released:
        shutil.copytree(FORMAT_1, home, dirs_exist_ok=True)
    else:
        edition(monsters("Goblin", "Wolf"))
    before = table_of(home, "Wolf")
    edit_the_wolf(home)
    assert edition(monsters(*names)).err == ""
    assert edited(home, names) == (["Wolf"], ["Wolf"])
    assert table_of(home, "Wolf") == before
    assert run("check").err == ""


def test_an_edit_follows_a_monster_that_is_renamed(edition, home):
    book = monsters("Goblin") + "## Wolf\n\n|Action|Attack|\n|-|-|\n|Maul|+4|\n"
    edition(book)
    with table_of(home, "Wolf").open("a", encoding="utf-8") as table:
        table.write("Howl,+9\n")
    assert edition(book.replace("Wolf", "Grey Wolf")).err == ""
    assert edited(home, ["Goblin", "Grey Wolf"])[0] == ["Grey Wolf"]


def test_an_edit_follows_a_table_into_its_stat_block(edition, home):
    wolf = "# Monsters\n\n## Wolf\n\n|AC|HP|Speed|\n|-|-|-|\n|13|11|40|\n\nIt bites.\n\n"
    edition(wolf)
    table_of(home, "Wolf").write_text("AC,HP,Speed\n13,99,40\n", "utf-8")
    book = wolf + "".join(f"## {name}\n\n|AC|HP|Speed|\n|-|-|-|\n|13|11|40|\n\n" for name in ("Bear", "Goblin"))
    assert "with your edits" in edition(book).err
    edition(book.replace("bites", "howls"))
    assert "| 13 | 99 | 40 |\n\nIt howls." in section_of(home, "Wolf")[1]
    assert "| 13 | 11 | 40 |" in section_of(home, "Bear")[1]


def test_an_edit_does_not_pass_to_the_monster_that_takes_its_place(edition, home):
    edition(monsters("Goblin", "Wolf"))
    with table_of(home, "Wolf").open("a", encoding="utf-8") as table:
        table.write("Howl,+9\n")
    assert "Your edited copy is" in edition(monsters("Goblin", "Yeti")).err
    assert edited(home, ["Goblin", "Yeti"]) == ([], [])


def test_a_shared_page_keeps_its_address_when_its_first_entry_goes(edition, home):
    names, prose = ["Ant", "Wolf", *(f"Beast {at}" for at in range(30))], "\n\n" + "It waits. " * 150
    edition(monsters(*names, prose=prose))
    page = section_of(home, "Wolf")[0]
    edit_the_wolf(home)
    assert edition(monsters(*names[1:], prose=prose)).err == ""
    assert (section_of(home, "Wolf")[0], edited(home, names[1:])) == (page, (["Wolf"], ["Wolf"]))


def test_namesakes_are_told_apart_by_what_they_say(run, home, write):
    def notes(*things):
        shutil.rmtree(home / "log", ignore_errors=True)
        for at, thing in enumerate(things):
            write(f"log/0{at}-notes.md", f"# Notes\n\nWe met a {thing}.\n\n|Found|Worth|\n|-|-|\n|{thing} hide|1|")
        assert run("import", "log").code == 0
        project = load_project(home)
        pages = {thing: page for thing in things for page in project.pages.values() if f"met a {thing}" in page.text}
        return {thing: (page.target, page.directives[0].name) for thing, page in pages.items()}

    first = notes("wolf", "bear")
    assert first.items() < notes("hag", "wolf", "bear").items()


def test_a_picture_keeps_its_name_when_its_case_changes(run, home, write):
    write("b/Map.png", "pixels")
    write("b/a.md", "![](Map.png)")
    run("import", "b")
    (home / "b/Map.png").rename(home / "b/map.png")
    run("import", "b")
    assert [path.name for path in home.glob("docs/b/images/*")] == ["map.png"]


def files_under(home):
    return {path.relative_to(home): path.read_bytes() for path in home.rglob("*") if path.is_file()}


@pytest.mark.parametrize("moves", [0, 1, 2, 5])
def test_an_import_that_was_cut_short_is_finished_by_the_next(edition, home, run, monkeypatch, tmp_path, moves):
    whole = shutil.copytree(home, tmp_path / "whole")
    left = iter(range(moves))

    def stopping(move):
        return lambda *paths: move(*paths) if next(left, None) is not None else pytest.fail("The power is off.")

    with monkeypatch.context() as patch, pytest.raises(pytest.fail.Exception):
        patch.setattr(os, "replace", stopping(os.replace))
        patch.setattr(os, "rename", stopping(os.rename))
        edition(monsters("Goblin", "Wolf"))
    edition(monsters("Goblin", "Wolf"))
    shutil.copy(home / "monsters.md", whole)
    monkeypatch.chdir(whole)
    run("import", "monsters.md")
    assert files_under(home) == files_under(whole)


def test_pictures_are_not_held_in_memory(run, home, write):
    write("b/a.md", " ".join(f"![]({at}.png)" for at in range(60)))
    for at in range(60):
        (home / f"b/{at}.png").write_bytes(bytes([at]) * 1_000_000)
    run("check")  # What the command imports is not counted.
    tracemalloc.start()
    run("import", "b")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (home / "docs/b/images/59.png").read_bytes() == bytes([59]) * 1_000_000
    assert peak < 40_000_000
