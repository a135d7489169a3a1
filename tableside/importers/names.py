"""Names for pages, tables and images that clash with nothing, and stay the same from one edition to the next."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, count

from tableside.importers.editions.record import Edition
from tableside.importers.finding.volumes import Volume
from tableside.kit.text import slug

_MOST_BYTES = 120
_COMMON_LINE = 50


def file_name(text: str, otherwise: str = "table") -> str:
    name = slug(text)[:60].encode()[:_MOST_BYTES].decode(errors="ignore").rstrip("-") or otherwise
    # Windows keeps these names for devices, whatever their ending.
    return f"{name}-{otherwise}" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name) else name


class Names:
    """The names of one kind of thing. A key says which thing is meant, though several may share one."""

    def __init__(
        self, kind: str, taken: Iterable[str], old: Mapping[Volume, Edition], new: Mapping[Volume, Edition]
    ) -> None:
        self._kind, self._old, self._new = kind, old, new
        self._earlier: dict[tuple[Volume, str], list[str]] = {}
        for volume, edition in old.items():
            for key, name in edition.names.items():
                if key.startswith(f"{kind}:"):
                    self._earlier.setdefault((volume, key.partition(":")[2].rpartition(":")[0]), []).append(name)
        self._taken = {name.casefold() for name in chain(taken, *self._earlier.values())}
        self._given: set[str] = set()
        self._asked: Counter[tuple[Volume, str]] = Counter()
        self._recognised: dict[tuple[Volume, str], Sequence[str | None]] = {}

    def earlier(self, volume: Volume, key: str) -> list[str]:
        """The names that the things with this key had in the last edition."""
        return self._earlier.get((volume, key), [])

    def earlier_keys(self, volume: Volume) -> list[str]:
        return [key for one, key in self._earlier if one is volume]

    def lines_of(self, volume: Volume, page: str) -> list[str]:
        """The hashes of a page's lines in the last edition."""
        files = self._old[volume].files
        named = [name for name in files if name.endswith((f"/{page}.md", f"/{page}/index.md"))]
        return files[min(named, key=len)].split() if named else []

    def recognise(self, volume: Volume, key: str, names: Sequence[str | None]) -> None:
        """Says which earlier name belongs to each thing with this key, in the order in which they will be claimed."""
        self._recognised[volume, key] = names

    def is_free(self, name: str) -> bool:
        return name.casefold() not in self._taken

    def claim(self, volume: Volume, key: str, *wishes: str, reusing: str = "") -> str:
        """The name that `key` had in the last edition, or else the first free wish, or the last with a number.

        `reusing` is a taken name to have in place of those wishes.
        """
        earlier = self._recognised.get((volume, key), self.earlier(volume, key))
        name = next(iter(earlier[self._asked[volume, key] :]), None)
        if name is None or name in self._given:
            numbered = (f"{wishes[-1]}-{number}" for number in count(2))
            name = reusing or next(filter(self.is_free, chain(wishes, numbered)))
        self._taken.add(name.casefold())
        self._given.add(name)
        self.note(volume, key, name)
        return name

    def note(self, volume: Volume, key: str, name: str) -> None:
        """Records a name for the next edition."""
        self._asked[volume, key] += 1
        self._new[volume].names[f"{self._kind}:{key}:{self._asked[volume, key]}"] = name


def likeness(one: Collection[str], other: Collection[str]) -> float:
    """The share of their lines that two things have in common."""
    return len({*one} & {*other}) / max(len({*one}), len({*other}), 1)


def paired(new: Sequence[Collection[str]], old: Mapping[str, Collection[str]]) -> list[str | None]:
    """For each of some namesakes, the name in `old` whose lines are most like its own.

    Those that are like none go by their order, but only if as many are left on each side.
    """
    names: list[str | None] = [None for _ in new]
    holders: dict[str, list[str]] = {}
    for name, lines in old.items():
        for line in set(lines):
            holders.setdefault(line, []).append(name)
    places = {name: at for at, name in enumerate(old)}
    # A line that very many hold tells nothing, and comparing all of those would be slow.
    near = {
        (at, name)
        for at, lines in enumerate(new)
        for line in lines
        if len(holders.get(line, ())) <= _COMMON_LINE
        for name in holders.get(line, ())
    }
    left = dict.fromkeys(old)
    for _, _, at, name in sorted(
        (-likeness(new[at], old[name]), abs(at - places[name]), at, name) for at, name in near
    ):
        if names[at] is None and name in left:
            names[at] = name
            del left[name]
    if names.count(None) == len(left):
        rest = iter(left)
        return [next(rest) if name is None else name for name in names]
    return names
