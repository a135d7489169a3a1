import json
import zipfile
from datetime import datetime, time, timedelta

import pytest
from openpyxl import Workbook
from openpyxl.styles.numbers import BUILTIN_FORMATS

from tableside.importers.formats import displayed

ODS = """<office:document-content {names}><office:automatic-styles>
<style:style style:name="unseen"><style:table-properties table:display="false"/></style:style>
</office:automatic-styles><office:body><office:spreadsheet>
<table:table table:name="Gear"><table:table-row>{name}{bonus}{note}</table:table-row>
<table:table-row>
  <table:table-cell table:number-rows-spanned="2"><office:annotation><text:p>Private</text:p></office:annotation>
    <text:p>Long<text:s/><text:span>bow</text:span></text:p></table:table-cell>
  <table:table-cell office:value="1" table:number-columns-repeated="2"><text:p>+1</text:p></table:table-cell>
  <table:table-cell table:number-columns-repeated="16381"/></table:table-row>
<table:table-row><table:covered-table-cell/><table:table-cell/>
  <table:table-cell><text:p>one</text:p><text:p>two</text:p></table:table-cell></table:table-row>
<table:table-row table:number-rows-repeated="1048573">{last}</table:table-row></table:table>
<table:table table:name="Secret" table:style-name="unseen"><table:table-row>{name}</table:table-row></table:table>
</office:spreadsheet></office:body></office:document-content>"""


def save_ods(path, last="<table:table-cell/>"):
    spaces = ("office", "table", "text", "style")
    names = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in spaces)
    heads = {
        word: f"<table:table-cell><text:p>{word}</text:p></table:table-cell>" for word in ("name", "bonus", "note")
    }
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("content.xml", ODS.format(names=names, last=last, **heads))


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def rows(run):
    return lambda name: json.loads(run("table", f"tables/{name}.csv", "--json").out)["rows"]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1 / 3, "General", "0.3333333333"),
        (100.0, "General", "100"),
        (-2, "General", "-2"),
        (7, "@", "7"),
        *((value, "+0;-0;0", text) for value, text in ((1, "+1"), (-2, "-2"), (0, "0"))),
        (0, '\\+0;\\-0;"–"', "–"),
        (0, "0;-0;", ""),
        (0, "00", "00"),
        (2.5, "0", "3"),
        (-0.2, "0", "0"),
        (1.5, "0.00", "1.50"),
        (1.005, "0.00", "1.01"),
        (0.5, "#.##", ".5"),
        (0.07, "0%", "7%"),
        (1234567, "#,##0", "1,234,567"),
        (12000, '0,"k"', "12k"),
        (-5, "#,##0_);[Red](#,##0)", "(5)"),
        (3, '0" gp; each"', "3 gp; each"),
        (3, 'General" ft"', "3 ft"),
        (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
        (2.5, BUILTIN_FORMATS[44], "$2.50"),
        (0.5, "# ?/?", "1/2"),
        (2.25, "# ??/??", "2 1/4"),
        (12345, "0.00E+00", "1.23E+04"),
        (105, "00-00", "01-05"),
        (100, '[=100]"00";00', "00"),
        (True, "General", "TRUE"),
        (datetime(2026, 1, 2), "d-mmm", "2-Jan"),
        (datetime(2026, 1, 2), "m\\-d", "1-2"),
        (datetime(2026, 1, 2, 15, 4), "yyyy-mm-dd h:mm", "2026-01-02 15:04"),
        (time(15, 4), "h:mm AM/PM", "3:04 PM"),
        (timedelta(hours=30), "[h]:mm", "30:00"),
    ],
)
def test_a_value_is_shown_as_its_format_says(value, code, text):
    assert displayed(value, code) == text


def test_a_workbook_becomes_tables_and_a_page(run, home, rows):
    book = workbook(
        Épées=[["Blades"], [], ["Kind", "Name", "Bonus"], ["Long", "a;b;c;d", 1], [None, "<b>", -2]],
        Loot=[["d6", "Find"], ["1-3", "Dust"], ["4-6", "Gold"]],
        Empty=[],
        Secret=[["Plot", "Twist"]],
    )
    book["Épées"].merge_cells("A4:A5")
    book["Épées"]["C4"].number_format = "+0;-0"
    book["Loot"].title = "<i>Loot"
    book["Secret"].sheet_state = "hidden"
    book.save("My gear.xlsx")
    assert 'hidden sheet "Secret"' in run("import", "My gear.xlsx").out
    assert sorted(path.stem for path in home.glob("tables/my-gear/*")) == ["epees", "i-loot"]
    assert rows("my-gear/epees") == [["Long", "a;b;c;d", "+1"], ["Long", "<b>", "-2"]]
    assert "## &lt;i&gt;Loot\n\n/// table | my-gear/i-loot" in (home / "docs/my-gear/index.md").read_text("utf-8")
    assert run("check").err == ""


def test_an_import_overwrites_only_when_asked(run, home, rows):
    page = (home / "docs/house/index.md").read_bytes()
    workbook(Fumbles=[["d6", "Fumble"], ["1-6", "Oops"]], Extra=[["A", "B"], ["x", "y"]]).save("more.xlsx")
    assert "--replace" in run("import", "more.xlsx", "--into", "house").err
    assert not (home / "tables/house/extra.csv").exists()
    assert run("import", "more.xlsx", "--into", "house", "--replace").code == 0
    assert rows("house/fumbles") == [["1-6", "Oops"]]
    assert (home / "docs/house/index.md").read_bytes() == page
    assert run("check").err == ""


def test_faults_are_placed_in_the_workbook(run, home):
    workbook(Loot=[[], ["d6", "Find"], [datetime(2026, 1, 3), "Dust"]], Sums=[["A", "B"], ["x", "=1+1"]]).save("w.xlsx")
    ran = run("import", "w.xlsx")
    assert 'w.xlsx:2: Sheet "Sums": The formula in B2' in ran.err
    assert 'w.xlsx:3: Sheet "Loot": "2026-01-03 0:00:00" is a date' in ran.err
    assert not (home / "tables/w").exists()
    assert run("import", "w.xlsx", "--keep-faults").code == 0
    assert run("check").err.startswith("tables/w/loot.csv:2: ")


def test_an_open_document_is_read_as_displayed(run, home, rows):
    save_ods("kit.ods")
    assert run("import", "kit.ods").code == 0
    assert rows("kit/gear") == [["Long bow", "+1", "+1"], ["Long bow", "", "one\ntwo"]]
    assert not (home / "tables/kit/secret.csv").exists()


def test_markdown_keeps_its_prose(run, home, write, rows):
    table = "| Name | Note |\n|---|:-:|\n| **Axe** | a \\| b<br>1d6*10 |\n"
    quoted = "> A | B\n> --|--\n> x | y\n"
    write("notes.md", f"---\ntitle: T\n---\n# Gear\nSay <script> or `<b>`.\n{table}\n{quoted}\n```\n{table}```\n")
    assert run("import", "notes.md").code == 0
    assert rows("notes/gear") == [["**Axe**", "a | b\n1d6*10"]]
    assert rows("notes/gear-2") == [["x", "y"]]
    page = (home / "docs/notes/index.md").read_text("utf-8")
    assert "Say &lt;script> or `<b>`.\n\n/// table | notes/gear\n///\n" in page
    assert "> /// table | notes/gear-2\n> ///\n" in page
    assert table in page
    assert run("check").err == ""


def test_a_csv_file_can_be_imported(run, write, rows):
    write("Gear.tsv", "Name\tWeight\nAxe\t1,5")
    assert run("import", "Gear.tsv", "--into", "house").code == 0
    assert rows("house/gear") == [["Axe", "1,5"]]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.md", b"Just words", "has no tables"),
        ("a.md", b"|A|B|\n|-|-|\n|x|y|z|", "a.md:3: This row has too many cells"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("a.xlsx", b"A,B", "not a workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "old Excel"),
    ],
)
def test_a_wrong_file_is_refused(run, home, name, content, words):
    (home / name).write_bytes(content)
    assert words in run("import", name).err


def test_a_cell_repeated_a_million_times_is_refused(run, home):
    save_ods("big.ods", last="<table:table-cell><text:p>x</text:p></table:table-cell>")
    assert "too large" in run("import", "big.ods").err


def test_a_merged_cell_fills_its_columns_and_joins_the_headers_under_it(run, home):
    cells = [["Bows"], ["Name", "Range"], [None, "Short", "Long"], ["Light"], ["Dart", 5], ["Bow_x000D_\nYew", 10, 20]]
    book = workbook(Con=cells)
    for merged in ("A1:C1", "A2:A3", "B2:C2", "A4:C4", "B5:C5"):
        book["Con"].merge_cells(merged)
    book.save("book.xlsx")
    assert run("import", "book.xlsx").code == 0
    assert json.loads(run("table", "tables/book/con-table.csv", "--json").out) == {
        "columns": ["Name", "Range Short", "Range Long"],
        "rows": [["Light", "", ""], ["Dart", "5", "5"], ["Bow\nYew", "10", "20"]],
    }


def test_a_blank_markdown_header_does_not_take_the_first_row(run, write):
    write("notes.md", "| | |\n|-|-|\n| Str | 2 |\n| Dex | 3 |\n")
    assert run("import", "notes.md").err.startswith("notes.md:1: This table's header row is blank.")
