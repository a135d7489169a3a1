import json
import re
import zipfile
from datetime import datetime, time, timedelta
from functools import partial

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.xml.constants import SHEET_MAIN_NS

from tableside.importers.workbooks.formats import displayed

SHEET = "xl/worksheets/sheet1.xml"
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
    names += ' xmlns:number="urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0"'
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
        (timedelta(minutes=90), '[m]" min"', "90 min"),
        (timedelta(minutes=90), '[h]" h "mm" min"', "1 h 30 min"),
        (timedelta(minutes=61, seconds=5), "[mm]:ss", "61:05"),
        (timedelta(minutes=2), '[s]" s"', "120 s"),
        (time(0, 1, 2, 500000), "m:ss.0", "1:02.5"),
        (time(15, 4), "h A/P", "3 P"),
        ("30", '@" ft."', "30 ft."),
        (30, '@" ft."', "30 ft."),
        ("far", '0" ft."', "far"),
        ("far", '0;-0;0;"("@")"', "(far)"),
        ("far", '0" @ 1"', "far"),
        ("far", ";;;", ""),
        *((value, '[<0]"−"0;"+"0', text) for value, text in ((-2, "−2"), (2, "+2"), (0, "+0"))),
        (-2, '[>=0]"+"0;"−"0', "−2"),
        (-2, "[<0](0);0", "(2)"),
        (-2, '[<10]0" low";0', "-2 low"),
        (5, '[>100]"many";"−"0;0', "5"),
        (-3, '[=1]"one";General', "-3"),
        (12345, "##0.0E+0", "12.3E+3"),
        (0.00996, "0.0E+00", "1.0E-02"),
        (26, '0"d"0', "2d6"),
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
    assert 'Sheet "Secret": The whole sheet is hidden.' in run("import", "My gear.xlsx").err
    assert sorted(path.stem for path in home.glob("tables/my-gear/*.csv")) == ["epees", "i-loot"]
    assert rows("my-gear/epees") == [["Long", "a;b;c;d", "+1"], ["Long", "<b>", "-2"]]
    assert "## &lt;i>Loot\n\n/// table | my-gear/i-loot" in (home / "docs/my-gear/index.md").read_text("utf-8")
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


def test_a_faulty_table_is_shown_as_printed_and_its_fault_placed_in_the_workbook(run, home, rows):
    workbook(Loot=[[], ["d6", "Find"], [datetime(2026, 1, 3), "Dust"]], Sums=[["A", "B"], ["x", 2]]).save("w.xlsx")
    ran = run("import", "w.xlsx")
    assert 'w.xlsx:3: warning: Sheet "Loot": "2026-01-03 0:00:00" is a date' in ran.err
    assert (ran.code, run("check").code) == (0, 0)
    assert rows("w/loot") == [["2026-01-03 0:00:00", "Dust"]]
    assert run("import", "w.xlsx", "--keep-faults", "--into", "faulty").code == 0
    assert run("check").err.startswith("tables/faulty/loot.csv:2: ")


def rewrite(path, part, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert change(parts[part]) != parts[part]
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in (parts | {part: change(parts[part])}).items():
            archive.writestr(name, text)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [("><f>1+1</f>", None), ("><f>1+1</f><v>0</v>", None), (' t="str"><f>1+1</f>', None), ("><f>1+1</f><v>2</v>", "2")],
)
def test_a_formula_with_no_result_is_never_a_number(run, home, rows, stored, shown):
    workbook(Sums=[["A", "B"], ["x", "=1+1"]]).save("w.xlsx")
    rewrite("w.xlsx", SHEET, lambda xml: re.sub('<c r="B2".*?</c>', f'<c r="B2"{stored}</c>', xml))
    if shown is None:
        assert 'w.xlsx:2: Sheet "Sums": The formula in B2 has no stored result' in run("import", "w.xlsx").err
        assert not (home / "tables/w").exists()
    assert run("import", "w.xlsx", "--keep-faults").code == 0
    assert rows("w/sums") == [["x", shown or "=1+1"]]


def test_a_computed_nought_is_a_nought(run, home, rows):
    book = workbook(Sums=[["A", "B"], ["x", "=1-1"]])
    book.calculation.fullCalcOnLoad = False
    book.save("w.xlsx")
    rewrite("w.xlsx", SHEET, lambda xml: re.sub("</f>.*?</c>", "</f><v>0</v></c>", xml))
    assert run("import", "w.xlsx").code == 0
    assert rows("w/sums") == [["x", "0"]]


@pytest.mark.parametrize("shared_strings", [False, True])
def test_a_footnote_mark_or_struck_out_text_does_not_join_a_number(run, home, rows, shared_strings):
    footnoted = CellRichText("+2", TextBlock(InlineFont(vertAlign="superscript"), "1"))
    corrected = CellRichText(TextBlock(InlineFont(strike=True), "3"), "4")
    book = workbook(Gear=[["Name", "Bonus"], ["Axe", footnoted], ["Bow", corrected], ["Net", 5]])
    book["Gear"]["B4"].font = Font(strike=True)
    book.save("w.xlsx")
    if shared_strings:  # As Excel saves text.
        with zipfile.ZipFile("w.xlsx") as archive:
            texts = re.findall("<is>(.*?)</is>", archive.read(SHEET).decode())
        for at in range(len(texts)):
            cell = f't="s"><v>{at}</v>'
            rewrite("w.xlsx", SHEET, partial(re.compile('t="inlineStr"><is>.*?</is>').sub, cell, count=1))
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        entry = f'<Override PartName="/xl/strings.xml" ContentType="{kind}"/><Override'
        rewrite("w.xlsx", "[Content_Types].xml", lambda xml: xml.replace("<Override", entry, 1))
        with zipfile.ZipFile("w.xlsx", "a") as archive:
            items = "".join(f"<si>{text}</si>" for text in texts)
            archive.writestr("xl/strings.xml", f'<sst xmlns="{SHEET_MAIN_NS}">{items}</sst>')
    ran = run("import", "w.xlsx")
    assert rows("w/gear") == [["Axe", "+2¹"], ["Bow", "4"], ["Net", ""]]
    assert 'w.xlsx:3: warning: Sheet "Gear": The struck-out "3" is left out.' in ran.err


def test_an_open_document_keeps_its_numbers_apart_too(run, home, rows):
    def cell(text, more=""):
        return f"<table:table-cell {more}><text:p>{text}</text:p></table:table-cell>"

    styles = """<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
    <style:style style:name="out"><style:text-properties style:text-line-through-style="solid"/></style:style>"""
    added = [
        cell("Axe") + cell('+2<text:span text:style-name="up">1</text:span>') + cell("5", 'table:style-name="out"'),
        cell("Net") + cell('<text:span text:style-name="out">3</text:span>4') + cell("0", 'table:formula="of:=1-1"'),
        cell("Pot") + '<table:table-cell table:formula="of:=1+1" office:value-type="float" office:value="0"/>',
    ]
    last = '<table:table-row table:number-rows-repeated="1048573">'
    save_ods("kit.ods")
    more = "".join(f"<table:table-row>{row}</table:table-row>" for row in added)
    rewrite("kit.ods", "content.xml", lambda xml: xml.replace(last, more + last))
    rewrite("kit.ods", "content.xml", lambda xml: xml.replace("<style:style ", f"{styles}<style:style ", 1))
    assert "The formula in B6 has no stored result" in run("import", "kit.ods").err
    assert run("import", "kit.ods", "--keep-faults").code == 0
    assert rows("kit/gear")[2:] == [["Axe", "+2¹", ""], ["Net", "4", "0"], ["Pot", "=1+1", ""]]


def test_an_open_document_is_read_as_displayed(run, home, rows):
    save_ods("kit.ods")
    assert run("import", "kit.ods").code == 0
    assert rows("kit/gear") == [["Long bow", "+1", "+1"], ["Long bow", "", "one\ntwo"]]
    assert not (home / "tables/kit/secret.csv").exists()


def test_a_csv_file_can_be_imported(run, write, rows):
    write("Gear.tsv", "Name\tWeight\nAxe\t1,5")
    assert run("import", "Gear.tsv", "--into", "house").code == 0
    assert rows("house/gear") == [["Axe", "1,5"]]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", b",,", "has no tables"),
        ("a.md", b"<div>" * 5000, "nests too deep"),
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


def test_what_a_workbook_hides_is_left_out_and_named(run, home, rows):
    book = workbook(
        Foes=[
            ["Kind", "Name", "Weakness", "Plot", "HP"],
            ["Beast", "Mimic", "SECRET", "SECRET", "=1+1"],
            [None, "Wolf", "SECRET", "SECRET", 7],
            ["Man", "Spy", "SECRET", None, "SECRET"],
            ["Man", "Cook", None, None, 99],
            ["Man", "SECRET", None, None, 1],
            ["Man", "Page", None, None, "SECRET"],
        ],
        Plot=[["A", "B"], ["SECRET", 1]],
    )
    sheet = book["Foes"]
    sheet.merge_cells("A2:A3")
    sheet.column_dimensions.group("C", "D", hidden=True)
    sheet.row_dimensions[2].hidden = True
    sheet.row_dimensions[6].height = 0.25
    sheet["E4"].number_format = sheet["E5"].number_format = ";;;"
    sheet["E7"].font, sheet["E7"].fill = Font(color="FF000000"), PatternFill("solid", fgColor="FF000000")
    book["Plot"].sheet_state = "veryHidden"
    book.save("w.xlsx")
    report = run("import", "w.xlsx").err + (home / "imported/w/report.txt").read_text("utf-8")
    assert rows("w/foes") == [["Beast", "Wolf", "7"], ["Man", "Spy", ""], ["Man", "Cook", ""], ["Man", "Page", ""]]
    assert all(words in report for words in ("Row 2 is", "Row 6 is", "Columns C to D are", "E4", "E5", "E7", '"Plot"'))
    assert not [path for path in home.glob("*/w/*") if b"SECRET" in path.read_bytes()]
    run("import", "w.xlsx", "--include-private", "--keep-faults", "--into", "all")
    assert rows("all/foes")[2:4] == [["Man", "Spy", "SECRET", "", "SECRET"], ["Man", "Cook", "", "", "99"]]
    assert rows("all/plot") == [["SECRET", "1"]]


def test_white_text_on_a_plain_sheet_is_left_out(run, home):
    book = Workbook()
    for row in (["Door", "Behind"], ["Red", "Trap"], ["Blue", "Gold"]):
        book.active.append(row)
    book.active["A1"].font = book.active["B2"].font = Font(color="FFFFFF")
    book.active["A1"].fill = PatternFill("solid", fgColor="000080")
    book.save("doors.xlsx")
    assert "B2 hides" in run("import", "doors.xlsx").err
    (table,) = home.glob("tables/doors/*.csv")
    assert table.read_text("utf-8-sig") == "Door,Behind\nRed,\nBlue,Gold\n"


def test_what_an_open_document_hides_is_left_out(run, home, rows):
    styles = """<number:text-style style:name="N1"><number:text/></number:text-style>
    <style:style style:name="none" style:data-style-name="N1"/>"""
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    unseen = '<table:table-cell table:style-name="none" office:value="9"><text:p/></table:table-cell>'
    more = f'<table:table-row table:visibility="filter">{cell("Trap")}</table:table-row>'
    more += f"<table:table-row>{cell('Net')}{cell('5')}{unseen}</table:table-row>"
    last = '<table:table-row table:number-rows-repeated="1048573">'
    columns = '"Gear"><table:table-column/><table:table-column table:visibility="collapse"/>'
    save_ods("kit.ods")
    rewrite("kit.ods", "content.xml", lambda xml: xml.replace(last, more + last).replace('"Gear">', columns))
    rewrite("kit.ods", "content.xml", lambda xml: xml.replace("<style:style ", f"{styles}<style:style ", 1))
    report = run("import", "kit.ods").err
    assert all(words in report for words in ("Row 4 is", "Column B is", "C5"))
    assert rows("kit/gear") == [["Long bow", "+1"], ["Long bow", "one\ntwo"], ["Net", ""]]
    run("import", "kit.ods", "--include-private", "--into", "all")
    assert rows("all/gear")[2:] == [["Trap", "", ""], ["Net", "5", "9"]]
