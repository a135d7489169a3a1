import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.sources.files import limits
from tableside.sources.files.decoding import decode
from tableside.sources.tables.export import safe_csv

CLEAN = "Name,Bonus\nÉpée,+1\nSling,00\n"
SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=;\r\n" + CLEAN.replace(",", ";"),
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "split accents": CLEAN.replace("é", "e\u0301"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "title": "Weapons\n" + CLEAN,
    "title with commas": "Swords, slings, bows\n" + CLEAN,
    "title with as many commas": "Swords, slings\n\n" + CLEAN,
    "lined up with tabs": CLEAN.replace(",", ",\t"),
    "padded title": "Weapons,\n,\n" + CLEAN,
    "blank rows": "\n" + CLEAN.replace("\n", "\n,\n\n"),
    "blank columns": "".join(f",{line},,\n" for line in CLEAN.split()),
    "spaces": ' Name , Bonus\n "Épée" ,\u00a0+1\nSling , "00"\n',
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    source, problems = read(content)
    assert problems == []
    assert (source.table.columns, source.table.cells) == (("Name", "Bonus"), (("Épée", "+1"), ("Sling", "00")))


def test_rows_keep_their_lines(read):
    source, _ = read('Gear\n\nName,Note\nAxe,"one\ntwo"\n,\n\n,\nBow\n')
    assert (source.title, source.lines) == ("Gear", (4, 9))
    assert source.table.cells == (("Axe", "one\ntwo"), ("Bow", ""))


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("", 1, "empty"),
        ('A,B\n1,2\nx,"open\ny,z\n', 3, "quote that is not closed"),
        ('A,B\nx,"open\ny,"closed"\n', 2, "quote that is not closed"),
        ('Weapon,Hands\nAxe,1\nMace,"\nClub,"\n', 3, "ditto mark"),
        ('Kind;Name\nBlade;Sword\n";Knife\n";Dirk\n', 3, "ditto mark"),
        ("A,B\nx,y\nx,y,z\n", 3, "too many cells"),
        ("A,B\nx,y\n\nC,D,E\nx,y,\n", 4, "second table"),
        ("Name,name\nx,y\n", 1, "Duplicate header"),
        ("A,,C\nx,y,z\n", 1, "no header"),
        ("1-3,Rats\n4-6,Bats\n", 1, "Add a header row"),
        (b"PK\x03\x04rest", 1, "tableside import"),
        (b"\xd0\xcf\x11\xe0rest", 1, ".xls"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), 1, "not a text file"),
        ("| A | B |\n|---|---|\n| 1 | 2 |\n", 1, "Markdown"),
        ("A,B\nx," + "y" * (limits.MAX_CELL_LENGTH + 1), 2, "too long"),
        (",".join(f"c{at}" for at in range(limits.MAX_COLUMNS + 1)), 1, "too many columns"),
        ("A\n" + "x\n" * (limits.MAX_ROWS + 1), limits.MAX_ROWS + 2, "too many rows"),
        (b"x" * (limits.MAX_FILE_BYTES + 1), 1, "too large"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_fault_is_refused_with_its_line(read, content, line, words):
    _, (problem,) = read(content)
    assert problem.startswith(f"{line}: ")
    assert words in problem


def test_a_flood_of_faults_is_cut_short(read):
    assert len(read("A,B\nx,y\n" + "x,y,z\n" * 500)[1]) == limits.MAX_FAULTS + 1


CELLS = st.text(' ,;|"\n+-=<>*0159aZé€', max_size=8).map(str.strip)


@given(
    rows=st.lists(st.tuples(st.sampled_from(["Axe", "Épée", "Long bow"]), CELLS, CELLS), min_size=1, max_size=6),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_is_read_back(read, rows, separator, encoding, ending, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows([("N", "A", "B"), *rows])
    source, problems = read(text.getvalue().encode(encoding))
    assert (problems, source.table.cells) == ([], tuple(rows))


@given(st.binary(max_size=60) | st.text('d6,;"\n\r\t 0-+[]x', max_size=40))
def test_any_file_gives_a_rectangle_or_a_problem(read, content):
    source, problems = read(content)
    assert problems or all(len(row) == len(source.table.columns) for row in source.table.cells)


def test_a_download_runs_no_formula_and_reads_back(read):
    source, _ = read('Name,Note\n=1+1,@SUM(A1)\n+1,-2+cmd|x\n1-3,"a;=2"\n00,-2\n')
    rows = list(csv.reader(io.StringIO(safe_csv(source).decode("utf-8-sig"))))
    starts = [piece[:1] for row in rows for cell in row if cell != "-2" for piece in cell.split(";")]
    assert not set(starts) & set("=+-@")
    assert [row[0] for row in read(safe_csv(source))[0].table.cells][1:] == ["+1", "1-3", "00"]


def test_the_outside_cases(shared, run):
    folder = shared / "cases/tables"
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        ran = run("table", folder / name, "--json")
        assert ran.code == ("error" in expected), name
        assert all(word in ran.err for word in expected.get("error", ())), name
        assert "columns" not in expected or json.loads(ran.out) == expected, name
        for roll, cell in expected.get("rolls", {}).items():
            assert json.loads(run("table", folder / name, "--json", "--roll", roll).out)["rows"][0][-1] == cell


def test_csv_spectrum(shared, read):
    paths = list(shared.glob("cases/outside/csv-spectrum/*.csv"))
    assert paths
    for path in paths:
        table = read(path.read_bytes())[0].table
        rows = [dict(zip(table.columns, row, strict=True)) for row in table.cells]
        assert rows == json.loads(path.with_suffix(".json").read_text("utf-8")), path.name


def test_notes_above_a_table_are_not_its_header(read):
    source, problems = read("Author,Ann\nVersion,2\n\nName,Note,Cost\nAxe,big,1\n")
    assert (source.table.columns, problems) == (("Name", "Note", "Cost"), [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["Sword", "Épée"])
def test_a_table_copied_from_a_terminal_loses_its_colour_codes(name, encoding):
    assert (
        decode(f"Weapon,Damage\n\x1b[1;32m{name}\x1b[0m,+2\n".encode(encoding), encoding)
        == f"Weapon,Damage\n{name},+2\n"
    )
