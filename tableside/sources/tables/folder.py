"""A project's `tables/` folder: every CSV in it, and each ruleset's `ruleset.yml`."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import yaml

from tableside.kit.docstrings import label_for
from tableside.kit.text import cell_number, nearest, quoted
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.files.decoding import decode, read_bytes, read_text, unknown_encoding
from tableside.sources.files.limits import MAX_SETTINGS_BYTES
from tableside.sources.files.records import read_records
from tableside.sources.files.yamlfile import Value, parse_yaml
from tableside.sources.model import Ruleset, TableSource
from tableside.sources.problems import Problem
from tableside.sources.tables.settings import SETTINGS as TABLE_SETTINGS
from tableside.sources.tables.settings import table_source

FOLDER = "tables"
RULESET_FILE = "ruleset.yml"
SETTINGS = (
    "title",
    "short",
    "credit",
    "ladder",
    "aliases",
    "terms",
    "screen",
    "tables",
    "accent",
    "emblem",
    "units",
    "encoding",
    "entries",
    "fight",
)
_IGNORED = (".", "~$")
"""How the names of hidden files and of spreadsheets' lock files start."""


def load_tables(
    root: Path, problems: list[Problem], only: str | None = None, warnings: list[Problem] | None = None
) -> tuple[dict[str, Ruleset], dict[str, TableSource]]:
    """Each folder in `tables/` is a ruleset. Files directly in it belong to the ruleset with the empty ID."""
    files: dict[str, dict[str, Path]] = defaultdict(dict)
    for path in files_in(root / FOLDER):
        file = path.relative_to(root).as_posix()
        ruleset, name = _names(path.relative_to(root / FOLDER))
        if only not in (None, ruleset):
            continue
        if path.name == RULESET_FILE and name == "ruleset":
            files.setdefault(ruleset, {})
        elif path.name.lower() in (RULESET_FILE, "ruleset.yaml"):
            problems.append(
                Problem(file, 1, f"This file is not read. Make it {Path(FOLDER, ruleset, RULESET_FILE).as_posix()}.")
            )
        elif path.suffix.lower() == ".csv" and (first := files[ruleset].setdefault(name, path)) != path:
            problems.append(Problem(file, 1, f"This table has the same name as {first.name}. Rename one."))
    rulesets, tables = {}, {}
    warnings = [] if warnings is None else warnings
    for ruleset, paths in sorted(files.items()):
        settings = _settings(root, root / FOLDER / ruleset / RULESET_FILE, problems, warnings)
        encoding = _encoding(settings["encoding"])
        rulesets[ruleset] = _ruleset(ruleset, settings)
        entries = settings["tables"].mapping()
        for name in entries.keys() - paths.keys():
            entries[name].fault(f'There is no file "{name}.csv" beside this one.{nearest(name, paths)}')
        for name, path in paths.items():
            faults = Faults(path.relative_to(root).as_posix(), problems, warnings)
            if source := _read(path, f"{ruleset}/{name}".lstrip("/"), ruleset, entries.get(name), faults, encoding):
                tables[source.table.id] = source
    return rulesets, tables


def load_table(
    path: Path, problems: list[Problem], warnings: list[Problem] | None = None, encoding: str = ""
) -> TableSource | None:
    """One file, inside a project or not. A `ruleset.yml` beside it applies, as it would on the site."""
    faults = Faults(str(path), problems, [] if warnings is None else warnings)
    if not path.is_file():
        return _read(path, path.stem, "", None, faults)
    settings = _settings(Path(), path.with_name(RULESET_FILE), problems, faults.warnings)
    entry = settings["tables"].mapping().get(path.stem)
    return _read(path, path.stem, "", entry, faults, _encoding(settings["encoding"]), encoding)


def try_table(text: str, /, **settings: object) -> tuple[TableSource | None, list[Problem]]:
    """How CSV text would be read under these table settings, with its errors and warnings."""
    faults = Faults()
    source = _read(text, "table", "", parse_yaml(yaml.safe_dump(settings), RULESET_FILE, faults), faults)
    return source, [*faults.problems, *faults.warnings]


def table_id(file: str) -> str:
    """The ID of the table in a file, given from the project's root."""
    return "/".join(filter(None, _names(Path(file).relative_to(FOLDER))))


def files_in(folder: Path) -> Iterator[Path]:
    """The files in and under a folder, without hidden and lock files."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        # A link to a folder above it would never end.
        here = Path(parent).resolve()
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(_IGNORED) and not here.is_relative_to((here / name).resolve())
        )
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith(_IGNORED))


def _names(path: Path) -> tuple[str, str]:
    """A file's ruleset, and its name there. Accents are composed, as pages have them and macOS may not."""
    first, _, rest = unicodedata.normalize("NFC", path.with_suffix("").as_posix()).partition("/")
    return (first, rest) if rest else ("", first)


def _settings(root: Path, path: Path, problems: list[Problem], warnings: list[Problem]) -> dict[str, Value]:
    faults = Faults((path.relative_to(root) if root.is_absolute() else path).as_posix(), problems, warnings)
    try:
        text = read_text(path, MAX_SETTINGS_BYTES, faults=faults) if path.exists() else ""
        return parse_yaml(text, RULESET_FILE, faults).mapping(SETTINGS)
    except Unreadable as error:
        faults.add(error.line, str(error), error.code)
        return Value(RULESET_FILE, 1, None, faults).mapping(SETTINGS)


def _ruleset(id: str, settings: dict[str, Value]) -> Ruleset:
    title = settings["title"].text() or settings["short"].text() or label_for(id.replace("-", " ")) or "Rules"
    return Ruleset(
        id=id,
        title=title,
        short=settings["short"].text() or title,
        credit=settings["credit"].text(),
        ladder=settings["ladder"].text(),
        aliases={typed: words.text() for typed, words in settings["aliases"].mapping().items()},
        terms={term: rule.text() for term, rule in settings["terms"].mapping().items()},
        screen=tuple(item.text() for item in settings["screen"].items()),
        accent=_accent(settings["accent"]),
        emblem=_emblem(settings["emblem"]),
        units=tuple(_units(scale) for scale in settings["units"].items()),
        entries=settings["entries"].mapping(),
        fight=settings["fight"],
    )


def _accent(setting: Value) -> str:
    colour = setting.text().lower()
    if re.fullmatch("#[0-9a-f]{3}", colour):
        return "#" + "".join(digit + digit for digit in colour[1:])
    if re.fullmatch("#[0-9a-f]{6}", colour):
        return colour
    # Without quotes YAML takes the colour for a comment, which leaves the setting there but empty.
    if setting.node is not None:
        setting.fault('"accent" takes a colour in quotes, such as "#8b1e3f".')
    return ""


def _emblem(setting: Value) -> str:
    name = setting.text()
    if name and not re.fullmatch(r"[\w-]+(/[\w-]+)*", name):
        setting.fault('"emblem" takes the name of an icon, such as material/sword-cross.')
        return ""
    return name


def _units(setting: Value) -> dict[str, float]:
    scale = {}
    for unit, value in setting.mapping().items():
        worth = cell_number(value.text())
        if worth is None or worth <= 0:
            value.fault(f'Say what {quoted(unit)} is worth as a number, like "units: {{cp: 1, sp: 10, gp: 100}}".')
        else:
            scale[unit] = float(worth)
    return scale


def _encoding(setting: Value) -> str:
    name = setting.text()
    if name and (fault := unknown_encoding(name)):
        setting.fault(fault)
        return ""
    return name


def _read(
    content: Path | str, id: str, ruleset: str, entry: Value | None, faults: Faults, legacy: str = "", forced: str = ""
) -> TableSource | None:
    """The table in a file or a text. One with faults is kept as far as it can be read, so its uses can be checked.

    A `forced` encoding overrules the table's own setting. `legacy` is the ruleset's, for files not in Unicode.
    """
    settings = (entry or Value(id, 1, None, faults)).mapping(TABLE_SETTINGS)
    encoding = forced or _encoding(settings["encoding"])
    try:
        text = content if isinstance(content, str) else decode(read_bytes(content), encoding, faults, legacy)
        records = read_records(text, Faults() if settings["as_printed"].switch else faults)
        return table_source(id, ruleset, records, settings, faults)
    except Unreadable as error:
        faults.add(error.line, str(error), error.code)
        return None
