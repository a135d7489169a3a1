"""A value as an Excel number format displays it, in English: `+0;-0;0` shows 1 as +1, and `00` shows 0 as 00."""

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from openpyxl.styles.numbers import BUILTIN_FORMATS

_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_SECTION = re.compile(rf"((?:{_LITERAL}|[^;])*)(?:;|$)")
_NUMBER_PART = re.compile(
    rf"{_LITERAL}|general|[#0?]+ +[#0?]+/[#?\d]+|[#0?]+/[#?\d]+|[#0?.][#0?.,]*(?:e[+-]0+)?|.", re.I
)
_DATE_PART = re.compile(rf"{_LITERAL}|am/pm|a/p|y+|m+|d+|h+|s+|\.0+|.", re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d*\.?\d+)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_LITTLE = Decimal("1e-9")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_NAMES = {
    **{"mmm": "%b", "mmmm": "%B", "mmmmm": "%b", "ddd": "%a", "dddd": "%A"},
    **{"y": "%y", "yy": "%y", "yyy": "%Y", "yyyy": "%Y", "am/pm": "%p", "a/p": "%p"},
}
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def displayed(value: object, code: str) -> str:
    if code == BUILTIN_FORMATS[44] and ";" not in code:
        code = code.replace("_)_(", "_);_(")  # openpyxl's copy of the Accounting format lacks its semicolons.
    sections = _SECTION.findall(code)[: None if code.endswith(";") else -1]
    if isinstance(value, bool):
        return _text(str(value).upper(), sections)
    if isinstance(value, int | float):
        return " ".join(_number(Decimal(f"{value:.15g}"), sections).split())
    if isinstance(value, timedelta):
        return ("-" if value < timedelta() else "") + _date(datetime.min + abs(value), sections[0])
    if isinstance(value, time):
        value = datetime.combine(date.min, value)
    if isinstance(value, date) and not isinstance(value, datetime):
        value = datetime.combine(value, time())
    return _date(value, sections[0]) if isinstance(value, datetime) else _text(str(value), sections)


def _text(value: str, sections: list[str]) -> str:
    """Text takes the fourth section, or else the last if that has a place for it."""
    parts = _NUMBER_PART.findall(sections[-1])
    if len(sections) < 4 and "@" not in parts:
        return value
    return "".join(value if part.lower() in ("@", "general") else _literal(part) for part in parts)


def _literal(part: str) -> str:
    if part.startswith("[$"):
        return part[2:-1].partition("-")[0]
    return {'"': part[1:-1], "\\": part[1:], "_": "", "*": "", "[": ""}.get(part[0], part)


def _section(value: Decimal, sections: list[str]) -> tuple[str, bool]:
    """The section for a value, and whether a minus sign must be added to it."""
    if limits := [Decimal(found[2]) for section in sections if (found := _CONDITION.search(section))]:
        section = _first_that_holds(value, sections)
        # A section that no positive number can reach writes its own sign, as the second section usually does.
        positives = [
            one for limit in (Decimal(), *limits) for one in (limit - _LITTLE, limit, limit + _LITTLE) if one > 0
        ]
        takes_positives = any(_first_that_holds(one, sections) == section for one in positives)
        has_sign = re.search("[-−–]", re.sub(r"\[[^\]]*\]", "", section))
        return section, value < 0 and takes_positives and not has_sign
    if value < 0 and len(sections) > 1 and "@" not in sections[1]:
        return sections[1], False
    return sections[2 if value == 0 and len(sections) > 2 else 0], value < 0


def _first_that_holds(value: Decimal, sections: list[str]) -> str:
    for_numbers = [section for section in sections[:3] if "@" not in _NUMBER_PART.findall(section)]
    for at, section in enumerate(for_numbers):
        if condition := _CONDITION.search(section):
            if _TESTS[condition[1]](value, Decimal(condition[2])):
                return section
        elif at == len(for_numbers) - 1 or (value > 0 if at == 0 else value < 0):
            return section
    return "General"


def _number(value: Decimal, sections: list[str]) -> str:
    section, minus = _section(value, sections)
    parts = _NUMBER_PART.findall(section)
    size = abs(value) * 100 ** parts.count("%")
    places = [at for at, part in enumerate(parts) if re.match(r"[#0?@]|\.[#0?]|general", part, re.IGNORECASE)]
    texts = [_literal(part) for part in parts]
    if len(places) == 1:
        texts[places[0]] = _digits(size, parts[places[0]])
        if not re.search("[1-9]", texts[places[0]]):
            minus = False  # A number that rounds to zero has no sign.
    else:
        # As in 00-00, where the digits are dealt out from the right.
        digits = _digits(size, "".join(parts[at] for at in places))
        for at in reversed(places):
            taken = len(digits) if at == places[0] else len(parts[at])
            digits, texts[at] = digits[:-taken], digits[-taken:]
    text = "".join(texts)
    return f"-{text}" if minus else text


def _digits(size: Decimal, pattern: str) -> str:
    if pattern.lower() in ("general", "@"):
        return f"{(size if size == int(size) else Decimal(f'{size:.10g}')).normalize():f}"
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    pattern, _, exponent = pattern.upper().partition("E")
    whole, point, decimals = pattern.rstrip(",").partition(".")
    if exponent:
        # With ##0 before the point, the power is a multiple of three.
        power = size.adjusted() - size.adjusted() % max(len(whole), 1) if size else 0
        if "#" not in whole and size:
            power = Decimal(f"{size:.{len(decimals)}E}").adjusted()
        sign = "-" if power < 0 else exponent[0].strip("-")
        return f"{_digits(size.scaleb(-power), pattern)}E{sign}{abs(power):0{len(exponent) - 1}}"
    size /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    rounded = size.quantize(Decimal(1).scaleb(-len(decimals)), context=_EXACT)
    written = f"{rounded:,f}" if "," in whole else f"{rounded:f}"
    left, _, right = written.partition(".")
    return left.lstrip("0").zfill(whole.count("0")) + point + right.rstrip("0").ljust(decimals.count("0"), "0")


def _fraction(size: Fraction, pattern: str) -> str:
    below = pattern.partition("/")[2]
    if below.isdigit() and int(below):
        top, bottom = int(size * int(below) + Fraction(1, 2)), int(below)
    else:
        top, bottom = size.limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    if " " not in pattern:
        return f"{top}/{bottom}"
    whole, top = divmod(top, bottom)
    return f"{whole or ''} {top}/{bottom}" if top else str(whole)


def _date(value: datetime, section: str) -> str:
    """A length of time is given as that long after `datetime.min`."""
    parts = _DATE_PART.findall(section)
    codes = [part.lower() for part in parts]
    if not any(code.startswith(".0") for code in codes) and value.microsecond >= 500_000:
        value += timedelta(microseconds=500_000)
    hour = (value.hour % 12 or 12) if {"am/pm", "a/p"} & set(codes) else value.hour
    numbers = {"d": value.day, "m": value.month, "h": hour, "s": value.second}
    units = [code.strip("[]")[0] if re.fullmatch(r"[ymdhs]+|\[(h+|m+|s+)\]", code) else "" for code in codes]
    texts = []
    for at, code in enumerate(codes):
        before, after = "".join(units[:at]), "".join(units[at + 1 :])
        if code in _NAMES:
            texts.append(value.strftime(_NAMES[code])[: 1 if code in ("mmmmm", "a/p") else None])
        elif units[at] and code.startswith("["):
            elapsed = (value - datetime.min) // timedelta(seconds=_SECONDS[units[at]])
            texts.append(str(elapsed).zfill(len(code) - 2))
        elif units[at] in numbers:
            is_minute = units[at] == "m" and (before.endswith("h") or after.startswith("s"))
            texts.append(str(value.minute if is_minute else numbers[units[at]]).zfill(min(len(code), 2)))
        elif code.startswith(".0"):
            texts.append(f".{value.microsecond:06}"[: len(code)])
        else:
            texts.append(_literal(parts[at]))
    return "".join(texts)
