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
_DATE_PART = re.compile(rf"{_LITERAL}|am/pm|y+|m+|d+|h+|s+|.", re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[\d.]+)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def displayed(value: object, code: str) -> str:
    if code == BUILTIN_FORMATS[44] and ";" not in code:
        code = code.replace("_)_(", "_);_(")  # openpyxl's copy of the Accounting format lacks its semicolons.
    sections = _SECTION.findall(code)[: None if code.endswith(";") else -1]
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return " ".join(_number(Decimal(f"{value:.15g}"), sections).split())
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        text = f"{minutes // 60}:{minutes % 60:02}"
        return f"{text}:{seconds:02}" if "s" in code.lower() else text
    if isinstance(value, time):
        value = datetime.combine(date(1900, 1, 1), value)
    return _date(value, sections[0]) if isinstance(value, date) else str(value)


def _literal(part: str) -> str:
    if part.startswith("[$"):
        return part[2:-1].partition("-")[0]
    return {'"': part[1:-1], "\\": part[1:], "_": "", "*": "", "[": ""}.get(part[0], part)


def _section(value: Decimal, sections: list[str]) -> tuple[str, bool]:
    """The section for a value, and whether a minus sign must be added to it."""
    if any(_CONDITION.search(section) for section in sections):
        for section in sections:
            condition = _CONDITION.search(section)
            if not condition or _TESTS[condition[1]](value, Decimal(condition[2])):
                return section, value < 0 and "-" not in _CONDITION.sub("", section)
        return "General", value < 0
    if value < 0 and len(sections) > 1 and "@" not in sections[1]:
        return sections[1], False
    return sections[2 if value == 0 and len(sections) > 2 else 0], value < 0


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
        digits = _digits(size, "0" * sum(len(parts[at]) for at in places))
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
        return f"{float(size):.{len(decimals)}E}"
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


def _date(value: date, section: str) -> str:
    parts = _DATE_PART.findall(section)
    codes = [part.lower() for part in parts]
    hour, minute, second = (getattr(value, name, 0) for name in ("hour", "minute", "second"))
    numbers = {"d": value.day, "m": value.month, "h": (hour % 12 or 12) if "am/pm" in codes else hour, "s": second}
    names = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "y": "%y", "yy": "%y", "yyyy": "%Y", "am/pm": "%p"}
    texts = []
    for at, code in enumerate(codes):
        before, after = ([one[0] for one in side if one[0] in "ymdhs"] for side in (codes[:at], codes[at + 1 :]))
        if code in names:
            texts.append(value.strftime(names[code]))
        elif code[0] in numbers:
            is_minute = code[0] == "m" and (before[-1:] == ["h"] or after[:1] == ["s"])
            texts.append(str(minute if is_minute else numbers[code[0]]).zfill(min(len(code), 2)))
        else:
            texts.append(_literal(parts[at]))
    return "".join(texts)
