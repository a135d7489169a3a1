"""`tableside import`."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from tableside.commands.engine import configured
from tableside.commands.files import write_new
from tableside.importers.files import read_file
from tableside.importers.model import Worksheet
from tableside.kit.docstrings import label_for
from tableside.kit.errors import TablesideError
from tableside.kit.text import slug
from tableside.plugin import root_of
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.pages import load_pages
from tableside.sources.problems import Problem, ProblemsFound
from tableside.sources.rolls import read_rolls
from tableside.sources.sheet import read_sheet
from tableside.sources.tables import FOLDER


def run(config_file: Path | None, file: Path, into: str, replace: bool, keep_faults: bool) -> None:
    with configured(config_file) as config:
        root, docs, has_nav = root_of(config), Path(config.docs_dir), bool(config.nav)
    try:
        found, document = read_file(file)
    except Unreadable as error:
        raise ProblemsFound([Problem(str(file), error.line, str(error))]) from None
    sheets = [sheet for sheet in found if document or (not sheet.hidden and (sheet.rows or sheet.faults))]
    if not sheets:
        raise TablesideError(f"{file} has no tables.")
    problems: list[Problem] = []
    contents = [_csv(sheet, Faults(str(file), problems), named=len(found) > 1 and not document) for sheet in sheets]
    if problems and not keep_faults:
        advice = "Nothing was imported. Mend these, or add --keep-faults and mend them in the CSV files."
        raise TablesideError(f"{ProblemsFound(problems)}\n{advice}")

    ruleset = into if slug(into) and (root / FOLDER / into).is_dir() and "/" not in into else _name(into or file.stem)
    ids = [f"{ruleset}/{name}" for name in _unique(_name(sheet.name) for sheet in sheets)]
    files = {f"{FOLDER}/{id}.csv": content for id, content in zip(ids, contents, strict=True)}
    tables = list(files)
    shown = {block.name for page in load_pages(root, docs, ()).values() for block in page.directives}
    page = None
    if new := {id: sheet for id, sheet in zip(ids, sheets, strict=True) if id not in shown}:
        page = _free_page(docs / ruleset, _name(file.stem))
        text = document.with_blocks([_block(id) for id in ids]) if document else _page(file.stem, new)
        files[str(page)] = text.encode("utf-8")
    write_new(root, files, "Add --replace to replace tables, or --into to name another ruleset.", tables * replace)

    for name in files:
        print(f"Wrote {root / name}")
    for sheet in found:
        if sheet.hidden:
            print(f'Left out the hidden sheet "{sheet.name}".')
    if page and has_nav:
        print(f'To put the page in the menu, add "- {page.relative_to(docs).as_posix()}" under nav in mkdocs.yml.')
    if problems:
        print('Run "tableside check" to see the faults.')


def _csv(sheet: Worksheet, faults: Faults, named: bool) -> bytes:
    """The sheet as a CSV file. Its faults are placed at the rows of the original."""
    found = Faults()
    rows: Iterable[Iterable[str]] = [record.cells for record in sheet.records()]
    for line, message in sheet.faults:
        found.add(line, message)
    try:
        table = read_sheet(sheet.records(), found)
        read_rolls(table, found)
        if not found.count:
            blank = [""] * (len(table.columns) - 1)
            rows = [*([line, *blank] for line in table.above), table.columns, *table.rows]
    except Unreadable as error:
        found.add(error.line, str(error))
    for problem in found.problems:
        faults.add(problem.line, f'Sheet "{sheet.name}": ' * named + problem.message)
    # Unquoted, these could be taken for the separator.
    mistakable = any(re.search(r"[;|\t]", cell) for row in sheet.rows.values() for cell in row)
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL if mistakable else csv.QUOTE_MINIMAL, lineterminator="\n").writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.


def _name(text: str) -> str:
    name = slug(text)[:60].rstrip("-") or "table"
    # Windows keeps these names for devices, whatever their ending.
    return f"{name}-table" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name) else name


def _unique(names: Iterable[str]) -> Iterator[str]:
    taken = set()
    for name in names:
        free, number = name, 1
        while free in taken:
            number += 1
            free = f"{name}-{number}"
        taken.add(free)
        yield free


def _free_page(folder: Path, name: str) -> Path:
    names = _unique(["index", *[name] * 1000])
    return next(path for one in names if not (path := folder / f"{one}.md").exists())


def _block(id: str) -> str:
    return f"/// table | {id}\n///"


def _page(title: str, sheets: dict[str, Worksheet]) -> str:
    sections = [f"## {_as_text(sheet.name)}\n\n" * (len(sheets) > 1) + _block(id) for id, sheet in sheets.items()]
    return "\n\n".join([f"# {_as_text(label_for(title.replace('-', ' ')))}", *sections]) + "\n"


def _as_text(words: str) -> str:
    return re.sub(r"[\\`*_{}\[\]#]", r"\\\g<0>", escape(" ".join(words.split()), quote=False))
