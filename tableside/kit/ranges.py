"""The ranges in a roll column: `3`, `4-6`, `9+`."""

import re
from typing import NamedTuple

from tableside.kit.text import DASHES, plain


class Span(NamedTuple):
    """Whole numbers from `low` to `high`, both included. None is an open end."""

    low: int | None
    high: int | None

    def holds(self, value: float) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


def parse_spans(cell: str) -> tuple[Span, ...]:
    """The ranges in a cell; none when it is not a range."""
    text = plain(cell).translate(DASHES).lower()
    match = re.fullmatch(r"([+-]?\d+)\s*(?:(?:-|to)\s*([+-]?\d+)|(\+|or more)|(or less))?", text)
    if not match:
        return ()
    low, high = (100 if end == "00" else int(end) for end in (match[1], match[2] or match[1]))
    return (Span(None if match[4] else low, None if match[3] else high),)
