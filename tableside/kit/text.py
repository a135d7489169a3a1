"""Reading names and numbers the way people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)", re.ASCII)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)(?!\d{3}(?!\d))|(?<=\b0),(?=\d)")
_ASIDE = re.compile(r"([-+−–]?\d+(?:/\d+)?) ?\([^()]*\)")
_WORD = re.compile(r"[^\W_]+")
_LINK = re.compile(r"(?:!(?=\[[^^]))?\[([^\[\]]*)\]\([^)\[]*\)|\[\^[^\[\]]*\]")


def plain(cell: str) -> str:
    """A cell without its links, bold marks and footnote marks. An image leaves its description."""
    if "[" in cell:
        cell = _LINK.sub(lambda match: match[1] or "", cell)
    return cell.replace("**", "").strip()


def slug(text: str) -> str:
    """Lower-case words joined by hyphens, for anchors and for comparing names."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(DASHES))
        text = "".join(letter for letter in text if not unicodedata.combining(letter))
    return "-".join(_WORD.findall(text.casefold().replace("'", "").replace("’", "")))


@lru_cache(maxsize=2048)
def fold(text: str) -> str:
    """A name with case, accents, spaces and punctuation taken out. A number keeps its sign and point."""
    value = number(text)
    return str(value) if value is not None else slug(text).replace("-", "") or text.strip()


def number(text: str) -> int | float | None:
    """The number in `+2`, `−1`, `1.5` or `70%`; None for anything else."""
    text = text.translate(DASHES).strip().removesuffix("%").rstrip()
    if text[:1] in ("+", "-"):
        text = text[0] + text[1:].lstrip()
    if len(text) > 30 or not _NUMBER.fullmatch(text):
        return None
    value = float(text) if "." in text else int(text)
    return int(value) if value == int(value) else value


def cell_number(text: str) -> int | float | None:
    """As `number`, and with a decimal comma too, as in `-0,5`. `1,200` could be thousands, so it is None."""
    return number(_DECIMAL_COMMA.sub(".", text) if "," in text else text)


def without_aside(text: str) -> str:
    """A number without what follows it in brackets: `59 (7d10 + 21)` is `59`. Any other text stays as it is."""
    found = _ASIDE.fullmatch(text)
    return found[1] if found else text


def nearest(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the closest real name, or nothing when there are no names."""
    from difflib import get_close_matches  # slow to import, and only errors need it

    known = {candidate.casefold(): candidate for candidate in names}
    close = get_close_matches(name.casefold()[:200], known, n=1, cutoff=0)
    return f' The nearest is "{known[close[0]]}".' if close else ""


def quoted(text: str) -> str:
    """Typed text for a message, cut short when it is long."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
