"""Typed text, from a form, a link or the command line, into a function's arguments."""

import re
from collections.abc import Mapping, Sequence

from tableside.kit.errors import BadInputs, DiceError, TablesideError
from tableside.kit.fields import REQUIRED, SEPARATOR, Field, Option, offered_rows
from tableside.kit.ladder import Ladder
from tableside.kit.markers import FOLLOWED, Lines, Pick, Roll, When
from tableside.kit.notation import dice
from tableside.kit.ranges import zero_face
from tableside.kit.tables import table
from tableside.kit.text import fold, nearest, number, quoted

MAX_TEXT = 2_000
MAX_LINES_TEXT = 100_000
MAX_ITEMS = 100
_YES_NO = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def read_inputs(fields: Sequence[Field], typed: Mapping[str, str], *, is_sheet: bool = False) -> dict[str, object]:
    """Every field's value. Raises BadInputs with a message for each field that cannot be used.

    A sheet may hold values in the fields that its form hides, since it can be older than their `When`.
    """
    by_name = {field.name: field for field in fields}
    unused: Mapping[str, str] = {}
    if not typed.keys() <= by_name.keys():
        typed, unused = sort_inputs(fields, typed)
    messages = {name: f"There is no such input.{nearest(name, by_name)}" for name in unused}
    values: dict[str, object] = {}
    for field in fields:
        if field.name not in typed and field.default is not REQUIRED:
            values[field.name] = field.default
            continue
        try:
            values[field.name] = read_value(field, typed.get(field.name))
        except TablesideError as error:
            messages[field.name] = str(error)
    if not messages:
        # A form leaves out the fields it hides. Anywhere else, ignoring such a value would hide a mistake.
        for field in fields:
            if field.name not in typed:
                continue
            for when in () if is_sheet else field.every(When):
                other = by_name[when.field]
                if values[field.name] != field.default and not when_holds(when, other, values[other.name]):
                    state = " or ".join(when.values) or "set"
                    messages[field.name] = f"This applies only when {other.name} is {state}."
            if fault := _roll_fault(field, by_name, values):
                messages.setdefault(field.name, fault)
    if messages:
        raise BadInputs(messages)
    return values


def sort_inputs(fields: Sequence[Field], typed: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The inputs under their fields' present names, and those that no field takes. A present name comes first."""
    names = {field.name: field.name for field in fields}
    if typed.keys() - names.keys():
        names = {former: field.name for field in fields for former in field.former if field.name not in typed} | names
    known = {names[name]: text for name, text in typed.items() if name in names}
    return known, {name: text for name, text in typed.items() if name not in names}


def tidy_inputs(fields: Sequence[Field], typed: Mapping[str, str]) -> dict[str, str]:
    """The choices that are typed otherwise than their controls hold them, put right: `good` becomes `Good`."""
    tidied = {}
    for field in fields:
        if field.name not in typed or field.kind not in ("bool", "choice", "several"):
            continue
        try:
            value = read_value(field, typed[field.name])
        except TablesideError:
            continue
        ladder = field.marker(Ladder)
        text = ladder.word(value) if ladder and isinstance(value, int) else field.text(value)
        if text != typed[field.name]:
            tidied[field.name] = text
    return tidied


def followed_cells(field: Field, column: str) -> dict[str, str]:
    """For a Roll that follows `{field.column}`, the cell that each of the field's choices gives."""
    pick = field.marker(Pick)
    if pick is None:
        raise TablesideError(f'Roll(...) reads the column "{column}" of "{field.name}", which is not a Pick.')
    return {word: row[column] for word, row in reversed(offered_rows(pick, table(pick.table)))}


def _roll_fault(field: Field, by_name: Mapping[str, Field], values: Mapping[str, object]) -> str:
    """Why a result cannot have come from dice that follow other fields, or nothing."""
    roll, value = field.marker(Roll), values[field.name]
    if not roll or not FOLLOWED.search(roll.dice) or value in (None, ()):
        return ""

    def followed(match: re.Match[str]) -> str:
        other = by_name[match[1]]
        text = other.text(values[other.name])
        return followed_cells(other, match[2]).get(text, "") if match[2] else text

    try:
        rolled = dice(FOLLOWED.sub(followed, roll.dice))
    except DiceError:
        # With the dice left blank, or a pool of none, there is nothing to hold the result to.
        return ""
    results = value if isinstance(value, tuple) else (value,)
    if all(isinstance(result, int | float) and rolled.low <= result <= rolled.high for result in results):
        return ""
    return f"{rolled.notation} gives {rolled.low:,} to {rolled.high:,}."


def when_holds(when: When, field: Field, value: object) -> bool:
    """Whether `when` is met while `field`, the one that it names, has this value."""
    return when_holds_for_text(when, field.text(value))


def when_holds_for_text(when: When, text: str) -> bool:
    """Whether `when` is met while the field that it names holds this text."""
    if when.values:
        return any(pick in when.values for pick in text.split(SEPARATOR))
    return text not in ("", "false")


def read_value(field: Field, text: str | None) -> object:
    """One field's value, or its default for None. Raises TablesideError with a message for the reader."""
    if text is None:
        return _blank(field, given=False)
    limit = MAX_LINES_TEXT if field.marker(Lines) else MAX_TEXT
    if len(text) > limit:
        raise TablesideError(f"This is too long: {limit:,} characters at most.")
    if not text.strip():
        return _blank(field, given=True)
    text = text.strip()
    match field.kind:
        case "int" | "float":
            return _number(field, text)
        case "bool":
            if text.lower() not in _YES_NO:
                raise TablesideError(f"Use true or false, not {quoted(text)}.")
            return _YES_NO[text.lower()]
        case "dice":
            return dice(text)
        case "choice":
            return _choice(field, text)
        case "several":
            return _several(field, text)
        case "numbers":
            return tuple(_number(field, item) for item in _few(re.findall(r"[^\s,;]+", text)))
        case "text":
            return text


def _blank(field: Field, given: bool) -> object:
    if given and field.optional:
        return None
    if given and field.kind in ("several", "numbers"):
        return ()
    if field.default is REQUIRED:
        raise TablesideError("Enter a value.")
    return field.default


def _number(field: Field, text: str) -> float:
    low, high = field.bounds
    # A phone's keypad may offer only a decimal comma. "1,000" could be either, so it stays an error.
    value = number(re.sub(r",(?=\d\d?$)", ".", text) if field.kind == "float" else text)
    if value == 0 and any(roll.dice for roll in field.every(Roll)):
        value = zero_face(int(low), int(high)) or 0
    if value is None or (field.kind != "float" and not isinstance(value, int)):
        raise TablesideError(f"Enter a {'' if field.kind == 'float' else 'whole '}number, not {quoted(text)}.")
    if not low <= value <= high:
        raise TablesideError(f"Enter a number from {low:,} to {high:,}.")
    return value


def _choice(field: Field, text: str) -> object:
    if option := _find(field.options, text):
        return option.value
    if field.optional and fold(text) == "none":
        return None
    if ladder := field.marker(Ladder):
        level, (low, high) = ladder.value(text), field.bounds
        if low <= level <= high:
            return level
    raise _not_an_option(field, text)


def _find(options: Sequence[Option], text: str) -> Option | None:
    """The option with this word, or the only one whose word starts with it."""
    folded = fold(text)
    exact = [option for option in options if option.word == text]
    alike = exact or [option for option in options if folded in map(fold, (option.word, *option.also))]
    if not alike and folded.isalpha():
        alike = [option for option in options if fold(option.word).startswith(folded)]
    return alike[0] if len(alike) == 1 else None


def _not_an_option(field: Field, text: str) -> TablesideError:
    words = [option.word for option in field.options]
    offer = f" Use one of: {', '.join(words)}." if len(words) <= 12 else nearest(text, words)
    return TablesideError(f"{quoted(text)} is not a choice here.{offer}")


def _several(field: Field, text: str) -> tuple[object, ...]:
    separator = SEPARATOR if SEPARATOR in text or _find(field.options, text) else ","
    pick = field.marker(Pick)
    picked: list[Option] = []
    for word in _few([word.strip() for word in text.split(separator) if word.strip()]):
        option = _find(field.options, word)
        if option is None:
            if fold(word) == "none":
                continue
            raise _not_an_option(field, word)
        for earlier in picked:
            if option.group and earlier.group == option.group and earlier != option:
                raise TablesideError(f'"{earlier.word}" and "{option.word}" exclude each other: pick one.')
        if option not in picked or (pick and pick.repeat):
            picked.append(option)
    # A form can only send picks in its own order, so that is their order everywhere.
    return tuple(option.value for option in sorted(picked, key=field.options.index))


def _few(items: list[str]) -> list[str]:
    if len(items) > MAX_ITEMS:
        raise TablesideError(f"This list is too long: {MAX_ITEMS} items at most.")
    return items
