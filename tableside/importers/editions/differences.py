"""How a file's lines differ from the last edition's. In a page, each line is compared only within its own section.

Stat blocks are so alike that a plain comparison may take one creature's lines for another's.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from tableside.importers.editions.record import fingerprint

Difference = tuple[str, int, int, int, int]
"""As `SequenceMatcher.get_opcodes` gives them."""
_HEADING = re.compile(rb"#+(?= )")


def differences(old: list[str], lines: list[bytes], is_page: bool) -> Iterator[Difference]:
    """`old` has the hashes of the earlier lines."""
    new = list(map(fingerprint, lines))
    levels = [len(marks[0]) if is_page and (marks := _HEADING.match(line)) else 0 for line in lines]
    for (start, first), (end, last) in pairwise([(0, 0), *_shared_headings(old, new, levels), (len(old), len(new))]):
        earlier, later = old[start:end], new[first:last]
        found = SequenceMatcher(None, earlier, later).get_opcodes()
        if added := _added_sections(earlier, later, levels[first:last], found):
            unmatchable = ["" if at in added else line for at, line in enumerate(later)]
            found = SequenceMatcher(None, earlier, unmatchable).get_opcodes()
        yield from ((kind, start + a, start + b, first + c, first + d) for kind, a, b, c, d in found)


def _shared_headings(old: list[str], new: list[str], levels: list[int]) -> list[tuple[int, int]]:
    """The places, before and now, of the headings that each version has just once, as far as they keep their order."""
    before, now = Counter(old), Counter(new)
    places = {line: at for at, line in enumerate(new) if levels[at] and before[line] == now[line] == 1}
    earlier = [at for at, line in enumerate(old) if line in places]
    blocks = SequenceMatcher(None, [old[at] for at in earlier], list(places), autojunk=False).get_matching_blocks()
    return [(at, places[old[at]]) for start, _, length in blocks for at in earlier[start : start + length]]


def _added_sections(old: list[str], new: list[str], levels: list[int], found: Sequence[Difference]) -> set[int]:
    """The lines of the sections whose heading is new. A heading that takes another line's place was only reworded."""
    reworded = {at for kind, a, b, c, d in found if kind == "replace" and b - a == d - c for at in range(c, d)}
    known, added, level = set(old), set(), 0
    for at, line in enumerate(new):
        if levels[at] and (not level or levels[at] <= level):
            level = 0 if line in known or at in reworded else levels[at]
        if level:
            added.add(at)
    return added
