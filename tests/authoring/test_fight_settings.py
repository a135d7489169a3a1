"""A fight with no Python: from a book's own words to an attack that is applied. Odds are counted here by hand."""

import re
from fractions import Fraction
from itertools import product

import pytest
import yaml

from tableside.kit.fight.creatures import join_event
from tableside.sources import load_project
from tableside.testing import NEXT, attack, do, join, named, tags

OVER = """# Deep Roads

## Combat

Everyone rolls a d20 for initiative. To attack, roll a d20 and add your bonus. You hit on a total of at least the
target's AC. A natural 20 is a critical hit, and a natural 1 always misses. On a critical hit, roll the damage dice
twice. With advantage, roll twice and take the higher.

## Conditions

### Dazed

You stagger.

### Held

You cannot move.

### Lit

You burn.

## Monsters

### Bog Ape

AC 13, HP 19, ATK 2 fist +4 (1d6 + 2) or 1 rock +1 (2d4), MV near, LV 4

### Gloom Bat

AC 12, HP 4, ATK 1 nip +2 (1), MV near, LV 1
"""
UNDER = """# Ash and Iron

## Fighting

To attack, roll d100 under your weapon skill. Armour is subtracted from the damage. An attack roll of 1-5 is a critical,
and a critical deals maximum damage.

## Foes

### Deserter

| | |
|---|---|
| Wounds | 12 |
| Armour | 2 |

Weapons: Sabre 45% (1d8 + 1), Pistol 30% (1d10)

### Hound

| | |
|---|---|
| Wounds | 7 |
| Armour | 0 |

Weapons: Bite 50% (1d6)
"""
ALWAYS = """# Thorn

## Combat

Attacks always hit. Roll your weapon die and subtract the foe's Armor from the damage. Each side rolls for initiative.
Any remaining damage comes off STR. If an attack is hindered, roll d4. With two weapons, keep the highest die.

## Beasts

**Mire Imp**
4 HP, 1 Armor, 8 STR, hook (d6)

**Stone Ox**
6 HP, 12 STR, horns and hooves (d8+d8)
"""


@pytest.fixture
def imported(home, run, tmp_path):
    """`imported({name: text})` imports those files, and gives the project and its fight's settings."""

    def import_files(files):
        for name, text in files.items():
            (tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "game" / name).write_text(text)
        assert run("import", tmp_path / "game").code == 0
        checked = run("check")
        assert (checked.code, checked.err) == (0, "")
        return load_project(), yaml.safe_load((home / "tables/game/ruleset.yml").read_text())["fight"]

    return import_files


def started(project, *names):
    tracker = project.code.trackers["game"]
    creatures = project.table(tracker.rules.settings.creatures[0])
    return tracker, tracker.play([*(join_event(tracker, creatures[name]) for name in names), NEXT])


def test_an_attack_rolled_over_a_number(imported):
    project, settings = imported({"roads.md": OVER})
    assert settings["order"] == "d20"
    assert list(settings["conditions"]) == ["Dazed", "Held", "Lit"]
    with project.active():
        tracker, fight = started(project, "Bog Ape", "Gloom Bat")

        def punch(**inputs):
            return attack(tracker, fight, "Bog Ape", "Gloom Bat", **inputs)

        assert [weapon.name for weapon in named(fight, "Bog Ape").weapons] == ["fist", "rock"]
        pairs = list(product(range(1, 21), repeat=2))
        for edge, keep in (("advantage", max), ("disadvantage", min)):
            hits = sum(keep(pair) + 4 >= 12 for pair in pairs)
            assert Fraction(punch(edge=edge).report["values"]["chance"]) == Fraction(hits, 400)
        assert punch(roll=7).effects == []
        assert punch(roll=8).asks == ["roll", "damage_roll"]
        assert punch(roll=1, modifier=30).effects == []
        assert punch(roll=20, damage_roll=3, critical_roll=5).report["values"]["damage"] == 3 + 5 + 2
        assert punch(roll=8, damage_roll=5, share="half").report["values"]["damage"] == 3
        assert punch(roll=8, damage_roll=7).errors == {"damage_roll": "1d6 gives 1 to 6."}
        assert tags(tracker, punch(roll=8, damage_roll=1).after, "Gloom Bat") == "1 of 4"
        assert tags(tracker, attack(tracker, fight, "Gloom Bat", "Bog Ape", roll=11).after, "Bog Ape") == "18 of 19"

        # A fighter who joined with no numbers is asked for them.
        fight = tracker.apply(fight, join("Guide", initiative_roll=15))
        assert attack(tracker, fight, "Bog Ape", "Guide", roll=10).asks == ["target_ac"]
        assert tracker.order(fight)[0].turn.label == "Initiative 15"


def test_an_attack_rolled_under_a_skill(imported):
    project, _ = imported({"ash.md": UNDER})
    with project.active():
        tracker, fight = started(project, "Hound", "Deserter")
        assert attack(tracker, fight, "Deserter", "Hound", weapon="Pistol").report["values"]["chance"] == "3/10"
        assert attack(tracker, fight, "Hound", "Deserter", roll=51).effects == []
        assert attack(tracker, fight, "Hound", "Deserter", roll=50, damage_roll=1).report["values"]["damage"] == 0
        assert tags(tracker, attack(tracker, fight, "Hound", "Deserter", roll=5).after, "Deserter") == "8 of 12"


def test_an_attack_that_always_hits_and_health_that_overflows(imported):
    project, settings = imported({"thorn.md": ALWAYS})
    assert (settings["order"], settings["health"]) == ("sides", ["HP", "STR"])
    with project.active():
        tracker, fight = started(project, "Stone Ox", "Mire Imp")
        assert attack(tracker, fight, "Stone Ox", "Mire Imp", damage_roll=9).errors
        assert attack(tracker, fight, "Stone Ox", "Mire Imp", instead="Hindered").asks == ["roll_hindered"]
        fight = attack(tracker, fight, "Stone Ox", "Mire Imp", damage_roll=8).after
        assert tags(tracker, fight, "Mire Imp") == "HP 0 of 4, STR 5 of 8"
        fight = tracker.apply(fight, do("take-damage", 2, amount=-9))
        assert tags(tracker, fight, "Mire Imp") == "HP 4 of 4, STR 5 of 8"
        fight = tracker.apply(fight, do("take-damage", 2, amount=5))
        assert tags(tracker, fight, "Mire Imp") == "HP 0 of 4, STR 4 of 8"
        fight = tracker.apply(fight, do("recover", 2, amount=3))
        assert tags(tracker, fight, "Mire Imp") == "HP 0 of 4, STR 7 of 8"

        fight = tracker.apply(fight, join("Ash"))
        assert [slot.fighter for slot in tracker.order(fight)] == [3, 1, 2]
        assert [slot.fighter for slot in tracker.order(tracker.apply(fight, do("go_first", 2)))] == [1, 2, 3]


@pytest.mark.parametrize(
    "files",
    [
        {"foes.csv": 'Name,AC,HP,Attacks\nRat,10,2 (1d4),bite +0 (1)\nWight,14,45 (6d8 + 18),"blade +4 (1d8 + 2)"\n'},
        {
            "Foes/Rat.md": "---\nac: 10\nhp: 2\nattacks: bite +0 (1)\n---\nIt gnaws.\n",
            "Foes/Wight.md": "---\nac: 14\nhp: 45\nattacks: blade +4 (1d8 + 2)\n---\nIt hates.\n",
        },
    ],
    ids=["a CSV file", "notes"],
)
def test_other_sources_of_creatures(imported, files):
    project, _ = imported(files | {"rules.md": OVER.partition("## Monsters")[0]})
    with project.active():
        tracker, fight = started(project, "Rat", "Wight")
        assert attack(tracker, fight, "Wight", "Rat").report["values"]["chance"] == "3/4"
        assert tags(tracker, attack(tracker, fight, "Rat", "Wight", roll=14).after, "Wight") == "44 of 45"


def test_what_a_book_does_not_say_is_left_out(imported):
    _, settings = imported({"monsters.md": "# Monsters\n" + OVER.partition("## Monsters")[2]})
    assert settings.keys() == {"creatures", "health"}


def test_a_tracker_block_alone_gives_a_plain_tracker(write, run):
    write("docs/bare/fight.md", "# Fight\n\n/// tracker | bare\n///\n")
    assert run("check").code == 0
    project = load_project()
    tracker = project.code.trackers["bare"]
    with project.active():
        events = [join("Ash", health=9, place_in_order=3), join("Elm", place_in_order=8), NEXT]
        fight = tracker.play([*events, do("take-damage", 1, amount=4)])
        assert (fight.now.fighter, tags(tracker, fight, "Ash")) == (2, "5 of 9")


@pytest.mark.parametrize(
    ("fight", "message"),
    [
        (
            "{creatures: foes, health: HP, attack: {damage: Damage - Armour}}",
            'no stat "Armour". The nearest is "Armor"',
        ),
        ("{attack: {roll: d20, damage: Damage}}", 'either "against"'),
        ("{attack: {roll: d20, under: 9, damage: d6, critical: 21}}", "d20 gives 1 to 20"),
        ("{order: d20 +}", "must be dice, numbers and the names of stats"),
        ("{creatures: foes, health: Armor}", "foes.csv:3: Ox cannot join a fight. Armor: "),
    ],
)
def test_check_names_a_fault(write, run, fight, message):
    write("docs/game/fight.md", "# Fight\n\n/// tracker | game\n///\n\n/// table | game/foes\n///\n")
    write("tables/game/foes.csv", "Name,HP,Armor\nImp,4,1\nOx,9,thick\n")
    write("tables/game/ruleset.yml", f"fight: {fight}\n")
    ran = run("check")
    assert ran.code == 1
    assert message in ran.err


def test_check_loads_the_creatures_of_rules_in_python(home, run):
    file = home / "tables/house/creatures.csv"
    file.write_text("Name,Skill,Defence,Hit points\nOgre,3,12,lots\n")
    ran = run("check")
    assert ran.code == 1
    assert "creatures.csv:2: Ogre cannot join a fight. Hit points:" in ran.err


def test_check_applies_the_effects_of_a_trial_attack(home, run):
    file = home / "calculators/house/attack.py"
    file.write_text(file.read_text().replace('play.damage("defender", damage.value)', 'play.damage("defender", "x")'))
    assert 'in the effect "take-damage"' in run("check").err


@pytest.mark.slow
def test_every_creature_of_the_srd_has_its_own_numbers(home, run, shared):
    book = shared / "cases/books/srd-5.2"
    chapters = [book / name for name in ("02_playing_the_game.md", "13_monsters_az.md", "14_animals.md")]
    text = "".join(file.read_text() for file in chapters[1:])
    printed = re.findall(
        r"^## (.+)\n(?:.*\n){1,6}?- \*\*Armor Class:\*\* (\d+)\n- \*\*Hit Points:\*\* (\d+)", text, re.M
    )
    assert len(printed) == text.count("\n## ")
    (home / "srd").mkdir()
    for file in chapters:
        (home / "srd" / file.name).write_bytes(file.read_bytes())
    assert run("import", home / "srd").code == 0
    project = load_project()
    tracker = project.code.trackers["srd"]
    with project.active():
        joined = [tracker.play([join_event(tracker, row)]).fighters[0] for row in project.table("srd/creatures")]
    found = [(me.name, str(me.sheet["armor_class"]), str(me.sheet["hit_points"])) for me in joined]
    assert sorted(found) == sorted(printed)
