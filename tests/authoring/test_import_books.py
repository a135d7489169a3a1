"""Folders of chapters: their menu, links, settings and later editions."""

import re
from html import escape

import pytest
from selectolax.lexbor import LexborHTMLParser

from tableside.importers.arranging.pages import MAX_WEIGHT
from tableside.sources import load_project
from tableside.sources.pages.menus import with_folder_menus


@pytest.fixture
def book(run, write):
    """`book(folder, files, *flags)` writes the files, imports the folder, and checks the project."""

    def import_files(folder, files, *flags):
        for name, text in files.items():
            write(f"{folder}/{name}", text)
        ran = run("import", folder, *flags)
        assert ran.code == 0, ran.err
        checked = run("check")
        assert checked.code == 0, checked.err
        return ran

    return import_files


@pytest.fixture
def text(home):
    return lambda name: (home / name).read_text("utf-8-sig")


@pytest.fixture
def edit(text, write):
    def replace(name, old, new):
        assert old in text(name)
        write(name, text(name).replace(old, new))

    return replace


def menu(home, nav=None):
    pages = sorted(path.relative_to(home / "docs").as_posix() for path in home.glob("docs/**/*.md"))
    return with_folder_menus(nav, pages, home / "docs")


def test_a_jekyll_site(book, home, text):
    ran = book(
        "site-source",
        {
            "_config.yml": "title: Moss & Stone\nbaseurl: /moss\nexclude: [notes]",
            "index.md": "---\ntitle: Home\n---\n[a]({{ site.baseurl }}/fight/#turns-1) [b]({% link rules/magic.md %})",
            "rules/combat.md": "---\ntitle: <b>War\npermalink: /fight/\nnav_order: 2\n---\n"
            "## Turns\n## Turns\n[c](gone)",
            "rules/magic.md": "---\nnav_order: 1\n---\n![map]({{ '/assets/My map.png' | relative_url }})"
            " [d](combat.html) [e](/moss/) {% include x.html %}",
            "rules/secret.md": "---\npublished: false\n---\nThe butler.",
            "assets/My map.png": "pixels",
            "notes/plan.md": "x",
            "_site/index.md": "x",
        },
        *("--into", "moss"),
    )
    assert "[a](rules/combat.md#turns_1) [b](rules/magic.md)" in text("docs/moss/index.md")
    assert "![map](../images/my-map.png) [d](combat.md) [e](../index.md)" in text("docs/moss/rules/magic.md")
    assert text("docs/moss/images/my-map.png") == "pixels"
    assert 'combat.md:8: warning: The link to "gone" was already broken.' in ran.err
    assert 'magic.md:4: warning: "{% include x.html %}" shows as it was typed.' in ran.err
    rules = [
        {"Rules": "moss/rules/index.md"},
        {"Magic": "moss/rules/magic.md"},
        {"&lt;b&gt;War": "moss/rules/combat.md"},
    ]
    section = [{"Moss &amp; Stone": "moss/index.md"}, {"Rules": rules}, {"A to Z": "moss/a-z.md"}]
    assert {"Moss &amp; Stone": section} in menu(home)
    assert menu(home, ["index.md"]) == ["index.md", {"Moss &amp; Stone": section}]
    assert "- [Moss & Stone](moss/index.md)" in text("docs/index.md")


def test_an_obsidian_vault(book, text):
    book(
        "Vault",
        {
            ".obsidian/app.json": "{}",
            "Beasts/Dire Wolf.md": "---\naliases: [Warg]\n---\nHP 4\nAC 2 ^stats\n## Bite\n![[wolf.png|200]]",
            "Beasts.md": "All [[dire wolf|wolves]], [[Warg#Bite]], [[Dire Wolf#^stats|stats]] and [[Nothing]].",
            "Woods.md": "![[Dire Wolf]]\n\n|d2|Foe|\n|-|-|\n|1|[[Beasts/Dire Wolf\\|Wolf]]|\n|2|![[wolf.png]]|",
            "files/wolf.png": "pixels",
        },
    )
    links = "[wolves](dire-wolf.md), [Warg > Bite](dire-wolf.md#bite), [stats](dire-wolf.md#stats) and Nothing."
    assert links in text("docs/vault/beasts/index.md")
    assert "# Dire Wolf\n\nHP 4  \nAC 2" in text("docs/vault/beasts/dire-wolf.md")
    assert "[Dire Wolf](beasts/dire-wolf.md)" in text("docs/vault/woods.md")
    assert text("tables/vault/woods.csv") == "d2,Foe\n1,[Wolf](vault/beasts/dire-wolf)\n2,![](images/wolf.png)\n"
    assert "warg: dire wolf" in text("tables/vault/ruleset.yml")


def test_a_folder_of_csv_files(book, home, text):
    files = {
        "Arms/Melee.csv": "Name;Attack\nAxe;+1\nClub;-1",
        "Foes/Melee.csv": "Foe,See\n![wolf](wolf.png),[glue](#nowhere) [fumbles](table:house/fumbles)",
        "Foes/wolf.png": "pixels",
        "gap.csv": "d6,Loot\n1-2,Dust\n4-6,Gold",
        "broken.xlsx": "PK\x03\x04",
    }
    ran = book("sheets", files)
    project = load_project(home)
    assert project.source("sheets/melee").modifiers[0].what == "attack"
    assert project.table("sheets/melee-2").cells == (
        ("![wolf](images/wolf.png)", "glue [fumbles](table:house/fumbles)"),
    )
    assert "sheets/melee-2" in text("docs/sheets/foes/melee.md")
    assert re.search(r"gap.csv:3: warning: There is a gap.*shown as printed", ran.err)
    assert "broken.xlsx:1: warning: This workbook is damaged" in ran.err
    assert '"#nowhere" was already broken' in ran.err


def test_a_book_cannot_publish_other_files_or_script(book, home, write):
    write("private.png", "secret")
    write("b/page.html", "<script></script>")
    (home / "b/link.png").symlink_to(home / "private.png")
    svg = '<svg xmlns="http://www.w3.org/2000/svg"{}/>'
    links = (
        "![](../private.png) ![](link.png) [x](page.html) ![](bad.svg) ![](good.svg) ![far](https://example.com/a.png)"
    )
    book("b", {"a.md": links, "bad.svg": svg.format(' onload="x()"'), "good.svg": svg.format("")})
    assert [path.name for path in home.glob("docs/b/images/*")] == ["good.svg"]
    assert "![](images/good.svg) [far](https://example.com/a.png)" in (home / "docs/b/a.md").read_text("utf-8")


def beasts(names):
    stats = "|Stat|Mod|\n|-|-|\n|Might|+1|"
    return "# Beasts\n\n" + "".join(
        f"## {name}\n\n{stats}\n\n### Actions\n\n{'It bites. ' * 200}\n\n" for name in names
    )


def test_a_long_chapter_is_split_and_links_follow(book, home, text, edit):
    names = [f"Beast {number}" for number in range(40)]
    book("b", {"beasts.md": beasts(names), "a.md": "[last](beasts.md#beast-39) [acts](beasts.md#actions-39)"})
    parts = {path.name: path.read_text("utf-8") for path in home.glob("docs/b/beasts/beast-*.md")}
    assert len(parts) > 1
    assert max(map(len, parts.values())) < MAX_WEIGHT
    assert sorted(re.findall("^## (Beast \\d+)", "".join(parts.values()), re.MULTILINE)) == sorted(names)
    (last,) = (name for name, part in parts.items() if "## Beast 39" in part)
    assert f"[last](beasts/{last}#beast-39) [acts](beasts/{last}#actions_" in text("docs/b/a.md")
    assert f"[Beast 39]({last}#beast-39)" in text("docs/b/beasts/index.md")
    source = load_project(home).source("b/beast-39")
    assert (source.title, source.modifiers) == ("Beast 39", ())

    edit(f"docs/b/beasts/{last}", "/// table | b/beast-39", "Ours is blue.\n\n/// table | b/beast-39")
    assert book("b", {"beasts.md": beasts([names[0], "Newt", "Toad", *names[1:]])}).err == ""
    assert {path.name for path in home.glob("docs/b/beasts/beast-*.md")} == parts.keys()
    assert "Ours is blue." in text(f"docs/b/beasts/{last}")


def test_the_settings_that_are_plain_from_the_text_are_drafted(book, home):
    rules = (
        "# Rules\n\nTest your Armor Class (AC), then your **Morale**.\n\n## Morale\n\nFlee.\n\n"
        "## Attack modifiers\n\n|Range|Modifier|Cost|\n|-|-|-|\n|Near|+1|+5|\n|Far|−2|+9|\n\n"
        "## States\n\n|Condition|Effect|\n|-|-|\n|Dazed|No actions|"
    )
    book("b", {"rules.md": rules, "glossary.md": "# Glossary\n\n## Prone [Condition]\n\nFlat."})
    project = load_project(home)
    assert project.rulesets["b"].terms == {"Prone": "b/glossary#prone-condition", "Morale": "b/rules#morale"}
    assert project.rulesets["b"].aliases == {"ac": "armor class"}
    source = project.source("b/attack-modifiers")
    assert ([(one.column, one.what) for one in source.modifiers], source.table.exclusive) == ([(1, "attack")], True)
    assert project.source("b/states").terms == (0,)


@pytest.mark.parametrize("second", ["classes.md", "other/monsters.md"])
@pytest.mark.parametrize("has_record", [True, False])
def test_replace_never_puts_a_table_on_another_chapters_page(run, home, write, second, has_record):
    write("monsters.md", "## Ranger\n\n| Stat | Score |\n|---|---|\n| STR | 11 |")
    write(second, "## Ranger\n\n| Level | Bonus |\n|---|---|\n| 1 | +2 |")
    assert run("import", "monsters.md", "--into", "game").code == 0
    if not has_record:
        (home / "imported/game/record.json").unlink()
    assert run("import", second, "--into", "game", "--replace").code == 0
    project = load_project(home)
    shown = {project.homes[f"table:{id}"]: one.table.cells for id, one in project.tables.items() if "game" in id}
    assert shown.pop("game") == (("STR", "11"),)
    assert list(shown.values()) == [(("1", "+2"),)]


FIRST = {
    "01-gear.md": "# Gear\n\nBuy it.\n\nCarry it.\n\n|Item|Attack|\n|-|-|\n|Axe|+1|\n|Bow|+2|\n|Net|-1|\n",
    "old.md": "# Old\n\n|A|B|\n|-|-|\n|x|y|",
    "stale.md": "# Stale\n\nGone soon.\n\n|C|D|\n|-|-|\n|x|y|",
}


def test_a_newer_edition_keeps_the_authors_edits(book, home, text, edit, write):
    book("v1", FIRST, "--into", "game")
    before = {path: path.read_bytes() for path in home.glob("[dt]*/**/*") if path.is_file()}
    assert book("v1", {}, "--into", "game").err == ""
    assert before == {path: path.read_bytes() for path in home.glob("[dt]*/**/*") if path.is_file()}

    edit("docs/game/gear.md", "Buy it.", "Steal it.")
    edit("docs/game/stale.md", "Gone soon.", "Ours now.")
    edit("tables/game/gear.csv", "Axe,+1", "Axe,+5")
    edit("tables/game/ruleset.yml", "title: V1", "title: Ours  # by vote\naliases: {+1: bonus}")
    for name in FIRST:
        (home / "v1" / name).unlink()
    gear = (
        FIRST["01-gear.md"].replace("Carry", "Haul").replace("Bow|+2", "Bow|+3")
        + "\n## Pets\n\n|Pet|Hit|\n|-|-|\n|Cat|+1|"
    )
    ran = book("v1", {"02-gear.md": gear}, "--into", "game")
    assert "Steal it.\n\nHaul it." in text("docs/game/gear.md")
    assert text("tables/game/gear.csv") == "Item,Attack\nAxe,+5\nBow,+3\nNet,-1\n"
    assert "title: Ours  # by vote\naliases: {+1: bonus}" in text("tables/game/ruleset.yml")
    assert load_project(home).source("game/pets").modifiers
    assert not [*home.glob("*/game/old.*")]
    assert "docs/game/stale.md:1: warning: The new edition has no such page." in ran.err
    assert "Ours now." in text("docs/game/stale.md")


def test_a_clash_is_named_and_both_versions_are_kept(book, text, edit):
    book("v1", FIRST, "--into", "game")
    edit("tables/game/gear.csv", "Bow,+2", "Bow,+9")
    second = FIRST | {"01-gear.md": FIRST["01-gear.md"].replace("Bow|+2", "Bow|+3")}
    ran = book("elsewhere/v1", second, "--into", "game")
    assert "tables/game/gear.csv:3: warning: You changed this" in ran.err
    assert "Bow,+9" in text("tables/game/gear.csv")
    assert "Bow,+3" in text("imported/game/new/tables/game/gear.csv")
    book("elsewhere/v1", {}, "--into", "game", "--replace")
    assert "Bow,+3" in text("tables/game/gear.csv")
    assert "Bow,+9" in text("imported/game/yours/tables/game/gear.csv")


def test_several_paths_link_to_each_other(run, write, text):
    write("b/one.md", "# One\n\n[two](two.md#far)")
    write("b/two.md", "# Two\n\n## Far")
    assert run("import", "b/one.md", "b/two.md").code == 0
    assert "[two](two.md#far)" in text("docs/b/one.md")
    assert "- [One](one.md)\n- [Two](two.md)" in text("docs/b/index.md")


@pytest.mark.slow
def test_a_built_book_has_its_menu_in_order_and_its_titles_as_text(book, run, home):
    title = '"><img src=x onerror=alert(1)>'
    files = {
        "_config.yml": f"title: '{title}'",
        "2-zebra.md": f"---\ntitle: '{title}'\n---\n|A|B|\n|-|-|\n|x|y|",
        "10-ant.md": f"# Ant &lt;script&gt;\n\n## Glossary\n\n### {escape(title)}\n\nWords.",
    }
    book("b", files)
    built = run("build")
    assert built.code == 0, built.err
    for name in ("zebra", "ant", "a-z"):
        page = LexborHTMLParser((home / f"site/b/{name}/index.html").read_text("utf-8"))
        assert not page.css("[onerror], a script, h1 script")
        titles = [link.text().strip() for link in page.css("nav.md-nav--primary a")]
        assert titles.index(title) < titles.index("Ant <script>")
