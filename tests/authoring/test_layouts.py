"""Tables as books print them, and files that can be read in more than one way."""

import json
import sys

import pytest
from selectolax.lexbor import LexborHTMLParser

from tableside.kit import dice
from tableside.kit.tables import Table, in_force
from tableside.render.cells import cell_html
from tableside.render.dice import dice_in, throw_for
from tableside.render.table import table_html
from tableside.sources import load_project
from tableside.sources.tables.export import safe_csv
from tableside.sources.tables.folder import try_table
from tableside.sources.tables.modifiers import former_ids, modifier_cells


@pytest.fixture
def table(run, tmp_path):
    """`table(content, *flags, settings="")` runs `tableside table --json` on such a file."""

    def command(content, *flags, settings=""):
        (tmp_path / "t.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        (tmp_path / "ruleset.yml").write_text(settings, "utf-8")
        return run("table", "t.csv", "--json", *flags)

    return command


def codes(text, **settings):
    return [(problem.line, problem.severity, problem.code) for problem in try_table(text, **settings)[1]]


HEADLESS = "tables: {t: {header: false}}"
TWO_DICE = "d4,d6,Landmark\n1-2,1-3,Cairn\n,4-6,Well\n3-4,1-2,Gibbet\n,3-6,Shrine"
TWO_COLUMNS = "Town (d6),Road (d6),Who\n1-4,1,Pedlar\n5-6,2-5,Guard\n,6,Wolf"


@pytest.mark.parametrize(
    ("content", "flags", "settings", "entry"),
    [
        ("d4,Build,d4,Build\n1,Lean,3,Tall\n2,Fat,4,Huge", ["3"], "", ["3", "Tall"]),
        ("d6,A,,d6,A,,d6,A\n1,a,,3,c,,5-6,e\n2,b,,4,d", ["6"], "", ["5-6", "e"]),
        ("d4,A,d4,A\n1,a,2,b\n3,c,4,d", ["2"], "", ["2", "b"]),
        ("1,a,3,c\n2,b,4,d", ["4"], HEADLESS, ["4", "d"]),
        ("2,3-11,12\nAngry,Calm,Glad", ["7"], "", ["3-11", "Calm"]),
        ("1-3,4-20\nNone,Mail", ["20"], HEADLESS, ["4-20", "Mail"]),
        ("d6,1-2,3-6\nSky,Sun,Rain\nWind,Still,Gale", ["3"], "", ["3-6", "Rain", "Gale"]),
        (TWO_COLUMNS, ["6", "--column", "Town (d6)"], "", ["5-6", "2-5", "Guard"]),
        (TWO_COLUMNS, ["6", "--column", "road"], "", ["", "6", "Wolf"]),
        ("d2,Colour,d2,Beast\n1,Red,2,Ox\n2,Tan,1,Elk", ["1"], "", ["1", "Red", "2", "Ox"]),
        ("к10;Кто\n1-5;Волк\n6-0;Лис", ["10"], "", ["6-0", "Лис"]),
        ("k6,Kto\n1-3,Wilk\n4-6,Lis", ["4"], "", ["4-6", "Lis"]),
        ("d10,A\n1-9,low\n10,top", ["0"], "", ["10", "top"]),
        ("d66,A\n1-33,low\n34-66,high", ["40"], "", ["34-66", "high"]),
        ("d36,A\n11-16,low\n21-36,high", ["21"], "", ["21-36", "high"]),
        ("d36,A\n1-18,low\n19-36,high", ["19"], "", ["19-36", "high"]),
        (TWO_DICE, ["3 3"], "", ["", "3-6", "Shrine"]),
        ("d2,d2,A\n1,1,a\n1,2,b\n2,1,c\n2,2,d", ["2,1"], "", ["2", "1", "c"]),
        ("d2 / d6,1-3,4-6\n1,a,b\n2,c,d", ["2 4"], "", ["2", "d"]),
        ("d2 / d6,1-3,4-6\n1,a,b\n2,c,d", ["2"], "", ["2", "c", "d"]),
        ("Omen\nCrow\nComet", ["2"], "tables: {t: {roll: random}}", ["Comet"]),
    ],
)
def test_a_roll_selects_its_entry(table, content, flags, settings, entry):
    ran = table(content, "--roll", *flags, settings=settings)
    assert (ran.code, ran.err) == (0, "")
    assert json.loads(ran.out)["rows"] == [entry]


def test_halves_become_one_table_in_the_order_of_their_rolls():
    for text in ("d4,A,d4,A\n1,a,3,c\n2,b,4,d", "d4,A,d4,A\n1,a,2,b\n3,c,4,d"):
        assert [row[1] for row in try_table(text)[0].table.cells] == ["a", "b", "c", "d"]
    assert try_table("Item,Cost,Item,Cost\nAxe,5,Net,2\nBow,9")[0].table.names == ("Axe", "Bow", "Net")
    assert codes("d4,A,d4,A\n1,a,4,d\n2,b") == [(2, "error", "gap")]


def test_numbers_that_are_not_rolls_are_left_as_printed():
    prices = try_table("10,Axe,5,Net\n20,Bow,1,Oil", header=False)[0]
    assert (len(prices.table.columns), prices.rolls) == (4, ())
    assert try_table("1,Oil\n5,Net\n20,Bow", header=False)[0].rolls == ()
    assert try_table("Range,1-10,11-20\nBow,+1,0")[0].rolls == ()
    assert try_table("T4,Name\nyes,Orc\nno,Elf")[0].rolls == ()


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("d6~Item\n1-3~Rope\n4-6~Lamp", 1, "separator"),
        ("Item   Cost\nRope   1000\nLamp   2", 1, "separator"),
        ("Author:,Bob\nWeapon,Kind\nAxe,Blade", 1, "header"),
        ("Version,two\nWeapon,Attack\nAxe,+1", 1, "header"),
        ("Name\nSmith, John\nBaker, Tom\nAnn", 2, "header"),
        ("Weapon,Attack\nAxe,+1\n\nArmour,Soak\nMail,3", 4, "second-table"),
        ("Weapon,Attack\nAxe,+1\n\nArmour\nKind,Soak\nMail,3", 5, "second-table"),
        ("Name,Kind\nAxe,Blade\nName,Kind\nBow,Missile", 3, "second-table"),
        ("к6;Кто\n1;Волк\n2;Лис\n4-6;Ёж", 4, "gap"),
        ("Town (d6),Road (d6),Who\n1-4,1-2,Pedlar\n5-6,4-6,Guard", 3, "gap"),
        ("1-3,3-6\nSun,Rain", 1, "overlap"),
    ],
)
def test_a_doubtful_file_opens_with_one_warning(text, line, code):
    assert codes(text) == [(line, "warning", code)]


@pytest.mark.parametrize(
    "text",
    [
        "Title,Author\nDune,Herbert\nEmma,Austen",
        "#,Name\n1,Axe\n2,Bow",
        "Question\nWho?\nWhy?",
        "Gear\nName, Cost\nAxe, 5\nBow, 9",
        "Weapon,Attack\nAxe,+1\n\nMissiles\nBow,+2\n\nSling,0",
        'Weapon,Note,Attack\nAxe,"two\nlines",+1\nNet,snares,none\nBow,far,+2',
    ],
)
def test_an_ordinary_file_gets_no_warning(text):
    assert codes(text) == []


def test_headers_in_two_lines_are_one_error():
    assert codes("Details,,Values,\nCase,Attack,Weight,Notes\nFog,-1,2,Thick\nSun,+1,3,Hot") == [
        (1, "error", "no-header")
    ]


def test_a_table_as_printed_is_not_judged():
    source, problems = try_table("d6,,A,A\n1,x\n1,y,z,w,v", as_printed=True)
    assert (problems, source.rolls) == ([], ())
    assert source.table.cells == (("1", "x", "", "", ""), ("1", "y", "z", "w", "v"))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Оружие,Урон\nМеч,2\n"),
        ("cp1253", "Όπλο,Ζημιά\nΣπαθί,2\n"),
        ("cp1252", "Arma,Daño\nPuñal,2\n"),
        ("cp1252", "Name,Cost\n¾ cover,2\n"),
        ("cp1250", "Broń,Obrażenia\nŁuk,2\n"),
        ("cp932", "武器,ダメージ\n剣,2\n"),
        ("gbk", "武器的名称,造成的伤害\n一把长剑,2\n"),
        ("big5", "武器,傷害\n長劍,2\n"),
    ],
)
def test_other_scripts_are_detected(table, encoding, text):
    read = json.loads(table(text.encode(encoding)).out)
    assert [read["columns"], *read["rows"]] == [line.split(",") for line in text.splitlines()]


def test_an_encoding_is_guessed_aloud_or_named(table):
    polish = "Broń,Atak\nŁuk,+1\n"
    guessed = table(polish.encode("cp1250"))
    assert guessed.code == 0
    assert all(words in guessed.err for words in ("t.csv:1: warning", "Windows-1252", "Broñ"))
    for ran in (
        table(polish.encode("cp1250"), "--encoding", "windows-1250"),
        table(polish.encode("cp1250"), settings="tables: {t: {encoding: cp1250}}"),
        table(polish.encode("cp1250"), settings="encoding: cp1250"),
        table(polish, settings="encoding: cp1250"),
        table(polish.encode("shift-jis", "ignore").replace(b"uk", "弓".encode("shift-jis")), "--encoding", "shift-jis"),
    ):
        assert ran.err == ""
        assert json.loads(ran.out)["rows"] in ([["Łuk", "+1"]], [["弓", "+1"]])
    assert "no encoding" in table(polish, "--encoding", "klingon").err
    assert "t.csv:2:" in table("A,B\nŁuk,1".encode("cp1250"), "--encoding", "utf-8").err


def test_modifier_cells_that_are_not_numbers_are_warned_of():
    cells = ["+2", "-0,5", "1,5", "by size", "x2", "1.200", "1,200", "(2)", "2-", "#NAME?", "+l"]
    text = "Case;Attack\n" + "\n".join(f"Row {at};{cell}" for at, cell in enumerate(cells))
    source, problems = try_table(text, modifiers={"Attack": "attack"})
    assert [cells[problem.line - 2] for problem in problems if problem.is_warning] == cells[5:]
    assert [cell.amount for cell in modifier_cells(source).values()] == [2, -0.5, 1.5, None, None]


def test_rows_with_one_name_keep_their_ids_when_a_row_is_inserted():
    def source(*rows):
        return try_table("\n".join(["Case,When,Attack", *rows]), modifiers={"Attack": "attack"})[0]

    def amounts(one):
        return {cell.id: cell.amount for cell in modifier_cells(one).values()}

    before = source("Rear,afoot,+2", "Rear,mounted,+3", "Fog,,-1")
    after = source("Rear,flying,+4", "Rear,afoot,+2", "Rear,mounted,+3", "Fog,,-1")
    assert amounts(before).items() < amounts(after).items()
    assert amounts(before)["table#fog#Attack"] == -1
    assert amounts(before)[former_ids(before)["table#rear-2#Attack"][0]] == 3
    assert before.table.anchors == ("rear", "rear-2", "fog")
    assert amounts(source("Rear,afoot,+5", "Rear,mounted,+3", "Fog,,-1")).keys() == amounts(before).keys()
    assert len(amounts(source("Rear,,+2", "Rear,,+3", "Rear,,+3"))) == 3


def test_a_download_has_line_ends_that_git_leaves_alone():
    assert b"\r" not in safe_csv(try_table('A,B\nx,"one\ntwo"')[0])


def test_the_rule_in_force_follows_the_choice():
    columns = ("ID", "Options", "Choice", "In force")
    rows = (("tie", "misses / hits", "Hits", "A tie misses. / A tie hits."), ("halves", "", "", "Round 1 / 2 up."))
    assert [in_force(row) for row in Table("rulings", columns, rows)] == ["A tie hits.", "Round 1 / 2 up."]


@pytest.mark.parametrize("text", ["2*STR + 3*DEX", "1d6*Level*10 gp", "STR*2 or DEX*3", "(a+b)*2*(c)", "СИЛ*2*ЛОВ"])
def test_stars_that_multiply_stay(text):
    assert cell_html(f"{text}, *once*") == f"{text}, <em>once</em>"


@pytest.mark.parametrize("address", ["javascript:x()", "JaVa&#115;cript:x()", "<java\tscript:x>", "data:text/html,x"])
def test_a_cell_cannot_link_to_script(address):
    for html in (cell_html(f"[a]({address})"), cell_html(f"![a]({address})")):
        assert "href" not in html.replace('href="tableside:', "")
        assert "<img" not in html


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("takes 2d6 + 3 damage, or d8.", ["2d6 + 3", "d8"]),
        ("1d4 × 1,000 gp and 1d6/turn", ["1d4 × 1,000", "1d6"]),
        ("W20, 2k6, к6 und ダメージ2D6点", ["W20", "2k6", "к6", "2D6"]),
        ("4dF-1 or 4d6kh3 or d%", ["4dF-1", "4d6kh3", "d%"]),
        ("Run from the d6! On 1d6 < 3, or 2d6ro1 - the rest", ["d6", "1d6", "2d6ro1"]),
        ("1d8 + 2 Fire, 1d6+STR, d20-based, 1d4x10, 2d6 x 10", ["1d8 + 2", "1d6", "d20", "1d4x10", "2d6 x 10"]),
        ("a D20 Test, T4, K9, 3D, two d6s, add6, #d6d6d6, 999d6, 1d0", []),
    ],
)
def test_dice_are_found_in_text(text, found):
    assert [LexborHTMLParser(one.html).css_first("button").text() for one in dice_in(text)] == found


def test_a_bracket_stays_with_its_dice():
    ((start, end, html),) = dice_in("Hit: 7 (2d6), fire")
    held = LexborHTMLParser(html).css_first(".ts-with-dice")
    assert (start, end, held.text(), held.css_first("button").text()) == (7, 13, "(2d6),", "2d6")


@pytest.mark.parametrize(
    "notation", ["d36", "d99", "d66", "d444", "2d66", "d66+1", "3d4-d6*2", "2d6*10+1", "2dF", "d%"]
)
def test_prose_and_calculators_read_dice_alike(notation):
    ((_, _, html),) = dice_in(f"Roll {notation} now")
    totals = {0}
    for term in json.loads(LexborHTMLParser(html).css_first("button").attrs["data-dice"]):
        count, low, high, factor = (1, term, term, 1) if isinstance(term, int) else term
        for _ in range(count):
            totals = {total + face * factor for total in totals for face in range(low, high + 1)}
    assert totals == set(dice(notation).weights)


@pytest.mark.parametrize(
    ("text", "settings", "result", "cells"),
    [
        ("1-3,4-14,15-20\nNone,Hide,Mail", {"header": False}, 10, ("4-14", "Hide")),
        ("d6,1-2,3-6\nSky,Sun,Rain\nWind,Still,Gale", {}, "2", ("1-2", "Sun", "Still")),
        ("Beast,d10\nOx,1-5\nElk,6-0", {}, "0", ("Elk", "6-0")),
        (TWO_DICE, {}, "2 4", ("", "4-6", "Well")),
    ],
)
def test_a_calculator_rolls_as_the_page_does(text, settings, result, cells):
    sent = json.dumps(try_table(text, **settings)[0].table.to_data())
    row = Table.from_data(json.loads(sent)).roll(result)
    assert tuple(row[column] for column in row.table.columns) == cells


def test_each_group_of_a_table_with_two_dice_is_checked():
    assert codes(TWO_DICE) == []
    assert codes(TWO_DICE.replace("3-6", "4-6")) == [(5, "error", "gap")]


def test_dice_reach_the_page_die_by_die():
    assert throw_for("2W6 - d4*10 + 3") == [[2, 1, 6, 1], [1, 1, 4, -10], 3]
    assert throw_for("d66") == [[1, 1, 6, 10], [1, 1, 6, 1]]
    assert throw_for("2d2kh") == {"chances": [[1, 0.25], [2, 0.75]]}


@pytest.mark.parametrize(
    ("result", "times"),
    [
        ("Roll twice", 2),
        ("Ambush! Roll three more times on this table.", 3),
        ("Reroll", 1),
        ("Roll twice and take the lower", None),
        ("Foes must roll twice.", None),
    ],
)
def test_only_a_plain_order_rolls_again(tmp_path, result, times):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/t.csv").write_text(f"d2,Result\n1,Quiet\n2,{result}")
    html = table_html(load_project(tmp_path), "t")
    assert f'data-roll-again data-times="{times}"' in html if times else "data-roll-again" not in html


def test_warnings_fail_no_check_and_an_image_stays_in_the_project(run, home, write):
    (home.parent / "outside.png").write_bytes(b"")
    write("tables/house/art.csv", "Beast,Picture\nWolf,![wolf](lost.png)\nOwl,![owl](../../../outside.png)\n")
    write("docs/house/art.md", "# Art\n\n/// table | house/art\n///\n")
    ran = run("check")
    assert ran.code == 0
    assert [line[:41] for line in ran.err.splitlines()] == [
        f"tables/house/art.csv:{line}: warning: There is" for line in (2, 3)
    ]


def test_each_creature_can_be_added_to_a_fight(home):
    project = load_project(home)
    assert table_html(project, "house/creatures").count("data-creature=") == len(project.table("house/creatures")) > 0
    assert "data-creature" not in table_html(project, "house/fumbles")


def test_projects_keep_their_code_apart_and_find_it_in_subfolders(tmp_path):
    code = (
        "from tableside.kit import Result, calculator\n@calculator\ndef hit() -> Result:\n"
        "    from calculators.house.numbers import N\n    return Result({'n': N})\n"
    )
    before = sys.modules.get("calculators"), list(sys.meta_path)
    projects = []
    for number in (1, 2):
        folder = tmp_path / str(number) / "calculators/house"
        (folder / "deep").mkdir(parents=True)
        (folder / "numbers.py").write_text(f"N = {number}")
        (folder / "deep/attack.py").write_text(code)
        projects.append(load_project(tmp_path / str(number)))
    assert [project.run("house.hit")["values"]["n"] for project in projects] == [1, 2]
    assert (sys.modules.get("calculators"), sys.meta_path) == before
    assert not list(tmp_path.rglob("*.pyc"))


def test_the_outside_layouts(shared, run):
    folder = shared / "cases/layouts"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        ran = run("table", folder / name, "--json")
        assert (ran.code, bool(ran.err)) == (0, "warns" in expected), name
        assert all(word in ran.err.partition("warning")[2].lower() for word in expected.get("warns", ())), name
        column = ["--column", expected["column"]] if "column" in expected else []
        for roll, cell in expected.get("rolls", {}).items():
            (entry,) = json.loads(run("table", folder / name, "--json", "--roll", roll, *column).out)["rows"]
            assert entry[-1] == cell
