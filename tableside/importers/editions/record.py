"""What earlier imports into a ruleset wrote, so that a newer edition can be told from the author's edits."""

import json
import os
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field
from hashlib import blake2s
from pathlib import Path
from typing import Any

from tableside.importers.finding.volumes import Volume
from tableside.kit.errors import TablesideError

_FORMAT = 1
_SAMPLE = 200


@dataclass(eq=False)
class Edition:
    """One volume, as it was last imported."""

    name: str = ""
    place: str = ""
    """A hash of its path, so that the record tells nothing of the author's folders."""
    sample: str = ""
    """The lowest hashes of its lines. A later edition shares most of them."""
    names: dict[str, str] = field(default_factory=dict)
    """The name given to each page, table and image."""
    files: dict[str, str] = field(default_factory=dict)
    """The hash of each line of each file written."""
    settings: dict[str, Any] = field(default_factory=dict)
    """Its part of `ruleset.yml`."""
    menu: dict[str, str] = field(default_factory=dict)


@dataclass
class Record:
    editions: list[Edition] = field(default_factory=list)
    shared: Edition = field(default_factory=Edition)
    """What belongs to no one volume: the title, the menu and the A to Z."""

    def to_json(self) -> bytes:
        return json.dumps({"format": _FORMAT, **asdict(self)}, ensure_ascii=False, indent=1).encode() + b"\n"


def load_record(path: Path, root: Path) -> Record:
    """Read a ruleset's record of imports, leaving out each edition whose files have all been deleted."""
    if not path.is_file():
        return Record()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != _FORMAT:
            raise TablesideError(f"{path} is from a newer Tableside. Upgrade, and import again.")
        editions = [Edition(**edition) for edition in stored["editions"]]
        kept = [edition for edition in editions if any((root / name).exists() for name in edition.files)]
        return Record(kept, Edition(**stored["shared"]) if kept else Edition())
    except (ValueError, LookupError, TypeError):
        raise TablesideError(f"{path} is damaged. Restore it, or import into another ruleset with --into.") from None


def fingerprint(data: bytes) -> str:
    return blake2s(data, digest_size=5).hexdigest()


def place_of(path: Path, root: Path) -> str:
    inside = path.resolve()
    name = os.path.relpath(inside, root) if inside.anchor == root.anchor else str(inside)
    return fingerprint(os.fsencode(name.replace(os.sep, "/")))


def sample_of(lines: Iterable[str]) -> str:
    worded = {"".join(line.split()) for line in lines if any(map(str.isalnum, line))}
    return " ".join(sorted(fingerprint(line.encode()) for line in worded)[:_SAMPLE])


def earlier_edition(volume: Volume, new: Edition, editions: Collection[Edition]) -> Edition | None:
    """The one imported from the same path, or else one with mostly the same lines.

    Two chapters can share a file name or a heading, so neither is proof.
    """
    for old in editions:
        if old.place == new.place:
            return old
    for old in sorted(editions, key=lambda old: -_likeness(old, new)[0]):
        share, lines = _likeness(old, new)
        if (share >= 0.5 and old.name == volume.name) or (share >= 0.7 and lines >= 10):
            return old
    return None


def _likeness(one: Edition, other: Edition) -> tuple[float, int]:
    """The share of their lines that two editions have in common, and how many of the sampled ones those are."""
    ours, theirs = set(one.sample.split()), set(other.sample.split())
    lowest = set(sorted(ours | theirs)[:_SAMPLE])
    common = len(lowest & ours & theirs)
    return common / max(len(lowest & ours), len(lowest & theirs), 1), common
