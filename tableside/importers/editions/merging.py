"""Joining the author's edits and a newer edition's changes. Where both changed the same thing, the author's stays."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from copy import copy, deepcopy
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.resolver import VersionedResolver

from tableside.importers.editions.differences import differences
from tableside.importers.editions.record import fingerprint
from tableside.sources.faults import Unreadable

MARK = b"\xef\xbb\xbf"
"""UTF-8's byte-order mark, without which Excel misreads accents."""
_TEXT_FILES = (".md", ".csv", ".yml", ".py")


class _Change(NamedTuple):
    start: int
    end: int
    lines: list[bytes]
    """What takes the place of the last edition's lines from `start` to `end`."""


def hashes(name: str, content: bytes) -> str:
    """One for each line of a text file, whatever its line ends; one for the whole of any other."""
    return " ".join(map(fingerprint, _lines(content) if name.endswith(_TEXT_FILES) else [content]))


def _lines(content: bytes) -> list[bytes]:
    return content.removeprefix(MARK).splitlines()


def merge_file(name: str, base: str, ours: bytes, theirs: bytes) -> tuple[bytes, list[int]]:
    """The joined file, and the lines at which the two clash. `base` has the last edition's `hashes`."""
    if not name.endswith(_TEXT_FILES):
        return ours, [1]
    old = base.split()
    own, new = (_changes(old, _lines(content), name.endswith(".md")) for content in (ours, theirs))
    clashing = [change for change in new if change not in own and any(_overlap(change, one) for one in own)]
    # Rows fit only the header that they were written under.
    if name.endswith(".csv") and _lines(ours)[:1] != _lines(theirs)[:1]:
        return ours, [1]
    known = {fingerprint(line): line for line in _lines(ours)}
    merged: list[bytes] = []
    clashes, done = [], 0
    for change in sorted([*own, *(one for one in new if one not in own and one not in clashing)]):
        merged += [known[line] for line in old[done : change.start]]
        if change in own and any(_overlap(change, one) for one in clashing):
            clashes.append(len(merged) + 1)
        merged += change.lines
        done = change.end
    merged += [known[line] for line in old[done:]]
    return (MARK if ours.startswith(MARK) else b"") + b"".join(line + b"\n" for line in merged), clashes


def _changes(old: list[str], lines: list[bytes], is_page: bool) -> list[_Change]:
    changes = []
    for kind, start, end, first, last in differences(old, lines, is_page):
        if kind == "replace" and end - start == last - first:
            changes += [_Change(start + at, start + at + 1, [lines[first + at]]) for at in range(end - start)]
        elif kind != "equal":
            changes.append(_Change(start, end, lines[first:last]))
    return changes


def _overlap(one: _Change, other: _Change) -> bool:
    return (one.start < other.end and other.start < one.end) or (one.start, one.end) == (other.start, other.end)


class _AsTyped(VersionedResolver):
    """Numbers and dates stay text, so that `+1` and `007` are written back as the author typed them."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        if kind is ScalarNode and str(tag).endswith((":int", ":float", ":timestamp")):
            return self.DEFAULT_SCALAR_TAG
        return tag


def merge_settings(
    text: str, base: Mapping[str, Any], draft: Mapping[str, Any], dropped: Iterable[str]
) -> tuple[str, list[str]]:
    """`ruleset.yml` with the changes from one draft to the next, and the clashes. `dropped` tables lose their entry."""
    yaml = YAML()
    yaml.Resolver, yaml.preserve_quotes, yaml.width = _AsTyped, True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    try:
        settings = yaml.load(text)
    except YAMLError:
        raise Unreadable('This is not valid YAML. Run "tableside check", mend it and import again.') from None
    comments = text if settings is None else ""
    settings = {} if settings is None else settings
    if not isinstance(settings, MutableMapping):
        raise Unreadable('This file takes lines of "name: value". Mend it and import again.')
    before = deepcopy(settings)
    clashes = list(_merge_keys(settings, base, draft, ""))
    tables = settings.get("tables")
    for table in dropped if isinstance(tables, MutableMapping) else ():
        if entry := settings["tables"].pop(table, None):
            clashes.append(f"The table {table} is gone, and so are your settings for it: {json.dumps(entry)}")
    if settings == before:
        return text, clashes
    written = io.StringIO()
    if settings:
        yaml.dump(settings, written)
    return comments + written.getvalue(), clashes


def _merge_keys(
    ours: MutableMapping[str, Any], base: Mapping[str, Any], draft: Mapping[str, Any], path: str
) -> Iterator[str]:
    for key in {**draft, **base}:
        own, old, new = ours.get(key), base.get(key), draft.get(key)
        if new in (old, own):
            continue
        if own is None and isinstance(new, MutableMapping) and (old is None or not path):
            own = ours[key] = copy(new)  # It keeps the style in which the draft is written.
            own.clear()
        if isinstance(own, MutableMapping) and isinstance(new or {}, Mapping) and isinstance(old or {}, Mapping):
            yield from _merge_keys(own, old or {}, new or {}, f"{path}{key}: ")
            if not own:
                del ours[key]
        elif own == old and new is None:
            del ours[key]
        elif own == old:
            ours[key] = new
        elif old is not None and new is not None:
            yield f'You changed "{path}{key}", and the new edition makes it {json.dumps(new)}. Yours is kept.'
