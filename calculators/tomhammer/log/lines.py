"""The lines of a forum dice roller's log, as dice and a label."""

import re
from dataclasses import dataclass

from calculators.tomhammer.log.labels import Label, Unreadable, Vocabulary

MAX_LINE = 1_000
_DAY = r"today|yesterday|(?:mon|tue|wed|thu|fri|sat|sun)\w*,? \d\d? [a-z]+(?: \d{4})?"
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?: ?[ap]m\b)?"
_STAMP = re.compile(
    rf"\W*(?:(?:{_TIME}\W*)?(?:{_DAY})(?![\w'])\s*[:.,;]*|{_TIME}(?:,[^:]{{0,30}}:|[:,])?)\s*", re.IGNORECASE
)
_DICE = r"(\d{0,3})d(\d{1,4})\b(?:\s*([-+])\s*(\d{1,4})\b)?"
_ROLL = re.compile(
    r"(?P<who>.*?)\s*\brolled:?\s+(?P<totals>-?\d+(?:\s*,\s*-?\d+)*)[\s,.]+using:?\s+"
    rf"(?P<dice>{_DICE}(?:\s*,\s*{_DICE})*)"
    r"(?P<listed>[\s,.]*with\s+(?:the\s+|a\s+)?rolls?\s+of:?)?",
    re.IGNORECASE | re.ASCII,
)
_FACE = re.compile(r"[\s,.;]*(\d{1,4})(?!\w)", re.ASCII)
_ANOTHER_FACE = re.compile(r"\s*,\s*\d+(?!\w)|[\s.;]*\d+\s*(?:[.;]|$)")
"""A number after a comma, or one that stands alone. Any other number after the last die starts the label."""
_PLAIN = str.maketrans({"’": "'", "−": "-", "–": "-", "—": "-", "\u200b": "", "\ufeff": ""})


@dataclass(frozen=True, eq=False)
class Line:
    """One roll, such as `20:03, Today: Marta rolled 12 using 1d10+5 with rolls of 7. Damage (63)`."""

    number: int
    """Its place in the log. The newest line comes first, so a later roll has a lower number."""
    text: str
    who: str
    sides: int
    faces: tuple[int, ...]
    bonus: int
    label: Label
    adds_up: bool
    """Whether the total that the line gives is the sum of its dice."""

    def follows(self, other: "Line") -> bool:
        return self.number < other.number


def read_line(number: int, text: str, vocabulary: Vocabulary) -> Line:
    if len(text) > MAX_LINE:
        raise Unreadable("it is too long to be one roll")
    rest = " ".join(text.translate(_PLAIN).split())
    if stamp := _STAMP.match(rest):
        rest = rest[stamp.end() :]
    found = _ROLL.match(rest)
    if not found:
        raise Unreadable("it is not a roll")
    counts, sides, bonus = _dice(found["dice"])
    count, totals = sum(counts), [_face(total.strip()) for total in found["totals"].split(",")]
    rest = rest[found.end() :]
    if _ROLL.search(rest):
        raise Unreadable("it holds more than one roll")
    if found["listed"]:
        faces, rest = _listed_faces(rest, count)
    elif count == len(totals):
        faces = [total - bonus for total in totals]
    else:
        raise Unreadable('it does not show the single dice. Tick "Record each die" in the roller')
    if len(faces) != count or not count:
        raise Unreadable(f"it shows {len(faces)} dice for {count}d{sides}")
    if not all(1 <= face <= sides for face in faces):
        raise Unreadable(f"a d{sides} cannot show that")
    adds_up = sum(faces) + bonus * len(counts) == sum(totals)
    if not adds_up and rest.lstrip().startswith("("):
        raise Unreadable("its last die may be the label's target")
    # A label pasted from this site may still start with its dice.
    label = re.sub(r"^\d+d\d+([-+]\d+)?\s+", "", rest.lstrip(" ,.;:"))
    who = found["who"].strip(" ,.;:") or "Someone"
    return Line(number, text, who, sides, tuple(faces), bonus, vocabulary.read(label), adds_up)


def _listed_faces(text: str, count: int) -> tuple[list[int], str]:
    """The dice that the text starts with, and the text after them. `count` is how many there should be."""
    faces = []
    while face := _FACE.match(text):
        faces.append(_face(face[1]))
        text = text[face.end() :]
        if len(faces) == count and not _ANOTHER_FACE.match(text):
            break
    return faces, text


def _dice(text: str) -> tuple[list[int], int, int]:
    """The size of each group in `2d10+4` or `1d100,1d100`, and the sides and modifier that the groups share."""
    groups = re.findall(_DICE, text, re.IGNORECASE | re.ASCII)
    kinds = {(int(sides), int(sign + bonus or 0)) for _, sides, sign, bonus in groups}
    if len(kinds) > 1:
        raise Unreadable("its dice or their modifiers differ. Roll each kind on a line of its own")
    sides, bonus = kinds.pop()
    return [int(count or 1) for count, *_ in groups], sides, bonus


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)
