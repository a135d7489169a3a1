"""Entries: tables whose source is pages, as an author declares them and as an import drafts them."""

import pytest
import yaml

from tableside.kit.strikes import read_strikes
from tableside.sources import load_project

LABELLED = """# Beasts

## Marsh Hag

*Medium fey*

- **Armor Class:** 14 (hide)
- **Hit Points:** 59 (7d10 + 21)
- **CR** 1/4 (50 XP)

| STR | DEX |
|---|---|
| 18 (+4) | 9 (-1) |

### Actions

***Claw.*** *Melee Attack Roll:* +6, reach 5 ft. 8 (1d8 + 4) Slashing damage plus 3 (1d6) Acid damage.

***Spit.*** *Ranged Weapon Attack:* +3 to hit. *Hit:* 2 (1d4) acid damage, or 5 (2d4) acid damage if it is raining.

## Reed Wolf

**AC** 12, **HP** 11 (2d8 + 2), **CR** 3

## Habits

**Hit Points.** Beasts heal overnight.
"""
ONE_LINE = """# Beasts

**Mire Imp**
4 HP, 1 Armor, 8 STR, hook (d6), a lamp (lit, 2 uses)

- Giggles.

**Stone Ox:** 12 HP, 17 STR, horns (d10) or stamp (d4 blast)
"""
TABLED = """# Beasts

## Cave Newt

| | |
|---|---|
| Defence: | 13 |
| Health: | 7 |

Attacks: Bite +1 (1d4), 2 × claw (1d2)

## Ash Moth

| Defence | Health |
|---|---|
| 15 | 2 |
"""
NOTE = "---\nlevel: 3\ndamage: 4d8\n---\n# Ember Lance\n\nA spear of coals.\n"


def declare(write, page, fields):
    write("docs/wild/beasts.md", page)
    write("tables/wild/ruleset.yml", yaml.safe_dump({"entries": {"all": {"from": "beasts", "fields": fields}}}))


@pytest.mark.parametrize(
    ("page", "fields", "rows"),
    [
        (
            LABELLED,
            ["Armor Class", "Hit Points", "CR", "STR"],
            [
                ("Marsh Hag", "14", "59", "1/4", "18",
                 "Claw +6 (1d8 + 4 + 1d6); Spit +3 (1d4); Spit if it is raining +3 (2d4)"),
                ("Reed Wolf", "12", "11", "3", "", ""),
            ],
        ),
        (
            ONE_LINE,
            ["HP", "Armor", "STR"],
            [("Mire Imp", "4", "1", "8", "hook (d6)"), ("Stone Ox", "12", "", "17", "horns (d10); stamp (d4)")],
        ),
        (
            TABLED,
            ["Defence", "Health"],
            [("Cave Newt", "13", "7", "Bite +1 (1d4); claw (1d2)"), ("Ash Moth", "15", "2", "")],
        ),
        (NOTE, ["Level", "Damage"], [("Ember Lance", "3", "4d8")]),
        ("# A\n\n## Imp\n\n**HP** 10 (small), 20 (large)\n", ["HP"], [("Imp", "10 (small), 20 (large)")]),
        ("# A\n\n<!--\n## Imp\n\n**HP** 3\n-->\n\n## Ox\n\n**HP** 9\n", ["HP"], [("Ox", "9")]),
    ],
)  # fmt: skip
def test_a_layout_reads_as_rows(write, page, fields, rows):
    declare(write, page, fields)
    project = load_project()
    assert project.problems == []
    assert list(project.table("wild/all").cells) == rows


@pytest.mark.parametrize(
    "written",
    [
        "**Imp**\nSTR 9, 7hp, Armour 1. club (d6).",
        "- **Imp** (7 HP, 1 Armour, club d6): lurks.",
        "## Imp\n\n7hp, Armour 1\n\nAttacks: d6 club",
        "## Imp\n\nHP 7 Armour 1 Morale 8\nclub d6",
        "## Imp\n\nHP: 7 Armour: 1 Weapon: club (d6)",
        "## Imp\n\n**HP:** 7 | **Armour:** 1\n\n**Melee** club (blunt), **Damage** d6 crushing",
        "> ## Imp\n> - **Armour** 1 (hide)\n> - **HD** 2 (7hp)\n> ### Attacks\n> - club (d6)",
    ],
)
def test_one_creature_reads_the_same_however_it_is_written(write, written):
    declare(write, f"# Beasts\n\nSome words.\n\n{written}\n", ["HP", "Armour"])
    assert load_project().table("wild/all").cells == (("Imp", "7", "1", "club (d6)"),)


def test_a_cell_of_attacks_reads_back_as_it_was_written():
    cell = "Claw +6 (1d8 + 4 + 1d6); Nip -1 (1 + 2d4); Sword 45% (d8); Breath DC 13 (4d10)"
    assert [tuple(one) for one in read_strikes(cell)] == [
        ("Claw", "+6", "1d8 + 4 + 1d6"),
        ("Nip", "-1", "1 + 2d4"),
        ("Sword", "45%", "d8"),
        ("Breath DC 13", "", "4d10"),
    ]


def test_a_field_that_no_entry_has_is_named_with_its_line(write, run):
    declare(write, ONE_LINE, ["HP", "STR", "Armour"])
    ran = run("check")
    assert ran.code == 1
    assert 'ruleset.yml:6: No entry has a stat "Armour". The nearest is "Armor".' in ran.err


def test_only_a_column_of_names_opens_entries(write):
    declare(write, ONE_LINE, ["HP", "STR"])
    write("tables/wild/lairs.csv", "Lair,Holds\nFen,Mire Imp\nHill,Stone Ox\nMire Imp,Nothing\nCave,Mire Imp\n")
    project = load_project()
    assert project.table("wild/lairs").cells[0] == ("Fen", "[Mire Imp](table:wild/all#mire-imp)")
    assert project.table("wild/lairs").cells[2] == ("Mire Imp", "Nothing")
    assert project.homes["table:wild/all#mire-imp"] == "wild/beasts"


def test_an_import_drafts_entries_and_leaves_ability_tables_in_place(home, run, tmp_path):
    hag = LABELLED.partition("## Reed Wolf")[0]
    (tmp_path / "wild.md").write_text(hag + hag.partition("\n")[2].replace("Marsh", "Sea").replace("59", "60"))
    assert run("import", tmp_path / "wild.md").code == 0
    assert list((home / "tables/wild").glob("*.csv")) == []
    assert "| 18 (+4) | 9 (-1) |" in (home / "docs/wild/index.md").read_text()
    beasts = load_project().table("wild/beasts")
    assert [(row.name, row.number("Hit Points")) for row in beasts] == [("Marsh Hag", 59), ("Sea Hag", 60)]
    assert run("check").code == 0
