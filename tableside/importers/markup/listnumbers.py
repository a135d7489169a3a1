"""What stands before each item of a numbered list."""

import re
from collections.abc import Mapping, Sequence

_ROMAN = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_ROMAN |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_STYLE = re.compile(r"list-style[\w-]*\s*:\s*(lower|upper)-(alpha|latin|roman)")
_WHOLE = re.compile("-?[0-9]{1,9}")


def labels(listing: Mapping[str, str | None], items: Sequence[Mapping[str, str | None]]) -> list[str]:
    """From the attributes of a list and its items. In Markdown, each keeps its number, unless all have the same."""
    typed = [item.get("data-typed") or "" for item in items]
    if all(typed) and len(set(typed)) > 1:
        return typed
    kind = listing.get("type") or "1"
    if style := _STYLE.search(listing.get("style") or ""):
        kind = "i" if style[2] == "roman" else "a"
        kind = kind.upper() if style[1] == "upper" else kind
    step = -1 if "reversed" in listing else 1
    start = listing.get("start") or ""
    number = int(start) if _WHOLE.fullmatch(start) else 1 if step > 0 else len(items)
    found = []
    for item in items:
        value = item.get("value") or ""
        number = int(value) if _WHOLE.fullmatch(value) else number
        found.append(spelt(number, item.get("type") or kind))
        number += step
    return found


def spelt(number: int, kind: str) -> str:
    """A number in the manner of `kind`, which is how a list of that kind starts: 1, 01, a, A, i or I."""
    if kind not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number).zfill(2 if kind == "01" else 1)
    text = ""
    if kind in "iI":
        for letters, worth in _ROMAN.items():
            count, number = divmod(number, worth)
            text += letters * count
    while number:
        number, letter = divmod(number - 1, 26)
        text = chr(ord("A") + letter) + text
    return text.lower() if kind.islower() else text
