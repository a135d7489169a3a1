"""A file's records and its entry in `ruleset.yml`, joined into a table."""

from collections.abc import Iterable
from typing import cast, get_args

from tableside.kit.docstrings import label_for
from tableside.kit.errors import DiceError, TableError
from tableside.kit.notation import dice
from tableside.kit.tables import IN_FORCE, IN_THE_TRAY, OPTION_SEPARATOR, Table, in_force
from tableside.kit.text import quoted
from tableside.sources.faults import Faults
from tableside.sources.files.records import Record
from tableside.sources.files.sheet import read_sheet
from tableside.sources.files.yamlfile import Value
from tableside.sources.model import Modifies, TableSource
from tableside.sources.rolls.finding import Mode, read_rolls
from tableside.sources.tables.modifiers import check_modifiers

SETTINGS = (
    *("title", "notes", "key", "modifiers", "exclusive", "hidden", "grid", "terms", "roll", "dice", "page"),
    *("header", "as_printed", "encoding"),
)
_ROLL_STYLES = ("each", "random")


def table_source(
    id: str, ruleset: str, records: Iterable[Record], settings: dict[str, Value], faults: Faults
) -> TableSource:
    """Faults in the `settings` go to their own file, and those in the records to `faults`. Raises Unreadable."""
    as_printed = settings["as_printed"].flag()
    sheet = read_sheet(records, faults, not settings["header"] or settings["header"].flag(), as_printed)
    bare = Table(id, sheet.columns, sheet.rows)
    style = settings["roll"].text().lower()
    mode = "auto" if style in _ROLL_STYLES else _mode(settings["roll"])
    notation = _dice(settings["dice"])
    no_rolls = style == "random" or (as_printed and mode == "auto" and not notation)
    rolls, spans = read_rolls(sheet, faults, "false" if no_rolls else mode, notation)
    exclusive: bool | str = bool(settings["exclusive"].switch)
    if settings["exclusive"].switch is None:
        exclusive = next((bare.column_names[at] for at in _columns(bare, settings["exclusive"])), False)
    hidden = _columns(bare, settings["hidden"])
    if len(hidden) == len(sheet.columns):
        settings["hidden"].fault("This hides every column. Leave one to show.")
    name = id.rpartition("/")[2]
    if name == "rulings":
        _check_choices(bare, sheet.lines, faults)
        _check_in_force(bare, sheet.lines, faults)
        # The pages state the sentences, each where its rule is, and the tray applies the amounts.
        unshown = [bare.position(column) for column in (IN_FORCE, IN_THE_TRAY) if bare.has_column(column)]
        # The Choice is shown among its Options, for the reader to change.
        if bare.has_column("Options") and bare.has_column("Choice") and bare.position("Choice") not in hidden:
            unshown.append(bare.position("Options"))
        hidden = tuple(dict.fromkeys([*hidden, *unshown]))
    key = _columns(bare, settings["key"]) or (0,)
    source = TableSource(
        table=Table(id, sheet.columns, sheet.rows, key, exclusive, spans, rolls[0].zero if spans else None, rolls),
        ruleset=ruleset,
        file=faults.file,
        title=settings["title"].text() or sheet.title or label_for(name.replace("-", " ")),
        lines=sheet.lines,
        notes=tuple(note.text() for note in settings["notes"].items()),
        grid=settings["grid"].flag(),
        hidden=hidden,
        modifiers=_modifiers(bare, settings["modifiers"]),
        rolls=rolls,
        terms=_columns(bare, settings["terms"]),
        page=settings["page"].text(),
        never_rolled=mode == "lookup",
        roll_each=style == "each",
        random_row=style in _ROLL_STYLES and not rolls and bool(sheet.rows),
    )
    check_modifiers(source, faults)
    return source


def _position(table: Table, name: str, place: Value) -> int | None:
    try:
        return table.position(name)
    except TableError as error:
        place.fault(str(error))
        return None


def _columns(table: Table, setting: Value) -> tuple[int, ...]:
    """The columns that a setting names. `true` is the first."""
    if setting.switch is not None and setting.text() not in table.columns:
        return (0,) if setting.switch else ()
    positions = (_position(table, item.text(), item) for item in setting.items())
    return tuple(dict.fromkeys(at for at in positions if at is not None))


def _modifiers(table: Table, setting: Value) -> tuple[Modifies, ...]:
    found = []
    for name, what in setting.mapping().items():
        column = _position(table, name, what)
        named_by = what.mapping(["column"])["column"] if what.is_mapping else None
        if not (what if named_by is None else named_by):
            what.fault(f'Say what {quoted(name)} modifies: a word such as attack, or "{{column: Applies to}}".')
        elif column is not None and named_by is None:
            found.append(Modifies(column, what.text().lower()))
        elif column is not None and named_by is not None:
            found += [Modifies(column, "", at) for at in _columns(table, named_by)[:1]]
    return tuple(found)


def _mode(setting: Value) -> Mode:
    word = str(setting.switch).lower() if setting.switch is not None else setting.text().lower() or "auto"
    if word in get_args(Mode):
        return cast(Mode, word)
    setting.fault(
        f'"roll" takes lookup, each, random, list or false, not {quoted(word)}. To name the dice, write "dice: d100".'
    )
    return "auto"


def _dice(setting: Value) -> str:
    notation = setting.text()
    try:
        return notation if notation and dice(notation) else ""
    except DiceError as error:
        setting.fault(str(error))
        return ""


def _check_in_force(rulings: Table, lines: tuple[int, ...], faults: Faults) -> None:
    for row, line in zip(rulings, lines, strict=True):
        try:
            in_force(row)
        except TableError as error:
            faults.warn(line, str(error), "ruling")


def _check_choices(rulings: Table, lines: tuple[int, ...], faults: Faults) -> None:
    """Calculators compare a ruling's Choice with its Options, so a slip of the pen would pick the other reading."""
    try:
        cells = [(row["Choice"], row["Options"]) for row in rulings]
    except TableError:
        return
    for (choice, options), line in zip(cells, lines, strict=True):
        words = [option.strip() for option in options.split(OPTION_SEPARATOR)]
        if choice.casefold() in (word.casefold() for word in words):
            continue
        if options:
            what = f"The Choice {quoted(choice)} is not among the Options" if choice else "The Choice is blank"
            faults.add(line, f"{what}. Use one of: {', '.join(words)}.", "ruling")
        else:
            faults.add(
                line,
                f'This ruling has a Choice but no Options. List them like "misses{OPTION_SEPARATOR}hits".',
                "ruling",
            )
