"""What in a book gets a Roll button, and what the import drafts from it."""

import pytest
from mkdocs.structure.nav import Link
from selectolax.lexbor import LexborHTMLParser

from tableside.menu import split_long_lists
from tableside.render.table import table_html
from tableside.sources import load_project


@pytest.fixture
def imported(run, write, home):
    def import_text(text):
        write("b.md", f"# Book\n\n{text}")
        ran = run("import", "b.md")
        assert (ran.code, ran.err) == (0, "")
        return load_project(home)

    return import_text


def dice_of(project):
    return {name: source.rolls[0].dice for name, source in project.tables.items() if name[:2] == "b/" and source.rolls}


def numbered(numbers):
    return "".join(f"{number}. Thing *{number}*\n" for number in numbers) + "\n"


SIX, LEVELS = numbered(range(1, 7)), "| | |\n|-|-|\n|1|40|\n|2|80|\n|3|120|\n|4|160|\n"


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        (f"## Omens (d6)\n\n{SIX}", ["d6"]),
        (f"## Omens\n\nNight falls. Roll 1W6:\n\n{SIX}", ["1d6"]),
        (f"## Omens\n\n> **2d4 omens**\n>\n> {numbered(range(2, 9)).replace(chr(10), chr(10) + '> ')}", ["2d4"]),
        (numbered(10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)), ["d66"]),
        (
            f"## A\n\n{SIX}## B\n\n{numbered(range(1, 9))}## C\n\n{SIX}## D\n\n{numbered(range(1, 6))}",
            ["d6", "d8", "d6"],
        ),
        (f"## Omens\n\n{SIX}", []),
        (f"## Omens (d8)\n\n{SIX}", []),
        (f"A fall does 1d6 bludgeoning damage:\n\n{SIX}", []),
        (f"Roll d6 and follow these steps:\n\n{SIX}", []),
        (f"**Points by level**\n\n{LEVELS}", []),
        (f"Roll d20 and add the points for your level.\n\n{LEVELS}", []),
        (f"Roll for the hoard.\n\n{LEVELS}", ["d4"]),
    ],
)
def test_only_what_is_meant_for_rolling_rolls(imported, text, dice):
    assert sorted(dice_of(imported(text)).values()) == sorted(dice)


def test_a_list_that_rolls_is_still_a_list_and_its_results_roll_on(imported):
    project = imported("## Finds (d2)\n\n1. Spellbook\n2. A *cursed* spellbook\n\n## Spellbooks (d6)\n\n" + SIX)
    figure = LexborHTMLParser(table_html(project, "b/finds-d2"))
    items = figure.css("ol > li")
    assert [(item.attrs["value"], item.last_child.text()) for item in items] == [
        ("1", "Spellbook"),
        ("2", "A cursed spellbook"),
    ]
    assert [link.attrs["data-roll-on"] for link in figure.css("a")] == ["b/spellbooks-d6"]
    assert figure.css("em") and figure.css(".ts-roll") and not figure.css("table")


@pytest.mark.parametrize(
    "items",
    ["1. Sun\n2-5. Rain\n6. Fog", "- 1: Sun\n- 2–5: Rain\n- 6: Fog", "1-2. Sun\n3-5. Rain\n6. Fog"],
)
def test_a_list_with_ranges_rolls_if_its_dice_are_named(imported, items):
    project = imported(f"## Weather\n\nRoll 1d6:\n\n{items}\n\n## Levels\n\n{items}")
    assert dice_of(project) == {"b/weather": "1d6"}
    source = project.tables["b/weather"]
    assert source.rolls
    assert [result for _, result in source.table.cells] == ["Sun", "Rain", "Fog"]
    assert source.table.roll(4) == source.table.roll(5) != source.table.roll(6)


def test_a_blank_header_makes_no_row_into_one(imported):
    project = imported("## Conditions\n\n| | |\n|-|-|\n|Blinded|Prone|\n|Charmed|Stunned|")
    assert project.table("b/conditions").cells == (("Blinded", "Prone"), ("Charmed", "Stunned"))


def test_no_term_is_one_creatures_own_heading(imported):
    wolf = "## Wolf\n\n6 HP, 12 STR, 14 DEX, bite (d8)\n\n### Pack Tactics\n\nIt flanks."
    project = imported(f"A **Wolf** has **Pack Tactics** and **Morale**.\n\n{wolf}\n\n## Morale\n\nAt 0 HP, flee.")
    assert project.rulesets["b"].terms == {"Morale": "b#morale"}


@pytest.mark.parametrize(
    ("title", "header", "what"),
    [
        ("Rarity modifiers", "Item|Modifier", "roll"),
        ("Bonus by rarity", "Item|Bonus", "roll"),
        ("Weather modifiers", "Weather|Modifier", "roll"),
        ("Attack bonus by rarity", "Rarity|Bonus", "attack"),
    ],
)
def test_a_modifier_does_not_modify_what_it_comes_from(imported, title, header, what):
    project = imported(f"## {title}\n\n|{header}|\n|-|-|\n|Rare|+1|\n|Unique|+2|")
    assert [one.what for name, source in project.tables.items() if name[:2] == "b/" for one in source.modifiers] == [
        what
    ]


@pytest.mark.parametrize(
    ("title", "name"),
    [("A{0} – Z{0}", "A0 – Z19"), ("Part {0} – Magic", "Part 0 – Part 19"), ("Spell – S{0}", "S0 – S19")],
)
def test_a_run_in_the_menu_has_one_first_name_and_one_last(title, name):
    items = [Link(title.format(at), "") for at in range(50)]
    split_long_lists(items)
    assert items[0].title == name
