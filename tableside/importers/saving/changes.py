"""Putting an edition's files into the project, without losing anything that the author wrote."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tableside.importers.editions.merging import hashes, merge_file
from tableside.importers.report import Report, Topic
from tableside.importers.saving.writing import write_all
from tableside.importers.site import Site
from tableside.sources.code.loading import PACKAGE
from tableside.sources.pages.blocks import directives_in


@dataclass
class Changes:
    """What to write or, for None, to remove, by path from the project's folder."""

    site: Site
    report: Report
    files: dict[str, bytes | None] = field(default_factory=dict)
    copies: dict[str, Path] = field(default_factory=dict)
    """What to write from another file."""
    counts: Counter[str] = field(default_factory=Counter)

    def current(self, name: str) -> bytes | None:
        if name in self.files:
            return self.files[name]
        path = self.site.root / name
        return path.read_bytes() if path.is_file() else None

    def set_aside(self, name: str, content: bytes, kind: str) -> str:
        """Keep a copy in the notes folder, and say where."""
        path = self.site.notes / kind / name.replace("../", "")
        # An earlier copy may be the only one of something that the author wrote.
        while kind == "yours" and path.exists() and path.read_bytes() != content:
            path = path.with_stem(f"{path.stem}+")
        self.files[self.site.name(path)] = content
        return self.site.name(path)

    def update(self, name: str, content: bytes, base: str | None, overwrite: bool = False) -> None:
        """`base` has the hashes of the file as the last edition wrote it."""
        ours = self.current(name)
        own, new = hashes(name, ours or b""), hashes(name, content)
        if ours is None and (base is None or overwrite):
            self.files[name] = content
            self.counts["new"] += 1
        elif ours is not None and own == new:
            self.counts["unchanged"] += 1
        elif ours is not None and (own == base or overwrite):
            if own != base:
                self.set_aside(name, ours, "yours")
            self.files[name] = content
            self.counts["updated"] += 1
        elif new == base:
            self.counts["kept as you left them"] += 1
        else:
            self._merge(name, content, base, ours)

    def _merge(self, name: str, content: bytes, base: str | None, ours: bytes | None) -> None:
        merged, clashes = (ours, [1]) if ours is None or base is None else merge_file(name, base, ours, content)
        self.counts["joined with your edits"] += 1
        if merged != ours:
            self.files[name] = merged
        for line in clashes:
            what = "You deleted this file" if ours is None else "You changed this"
            copy = self.set_aside(name, content, "new")
            message = f"{what}, and the new edition changes it. Yours is kept; the edition's is {copy}."
            self.report.warn(Topic.CLASH, name, line, message)

    def apply(self) -> None:
        write_all(self.site, {**self.files, **self.copies})


def bytes_of(content: bytes | Path) -> bytes:
    """A file that is only to be copied is read when it is needed, since a book's pictures may not all fit in memory."""
    return content.read_bytes() if isinstance(content, Path) else content


def save_edition(
    changes: Changes,
    files: Mapping[str, bytes | Path],
    bases: Mapping[str, str],
    homes: Mapping[str, str],
    overwritten: Collection[str],
) -> set[str]:
    """Gives the files of the last edition that are gone. `homes` has the page of each table's file."""
    site = changes.site
    bases = dict(bases)
    for name in files.keys() - bases.keys():
        _follow_move(changes, name, bases, files)
    for name, content in files.items():
        data = bytes_of(content)
        changes.update(name, data, bases.get(name), name in overwritten)
        if isinstance(content, Path) and changes.files.get(name) is data:
            changes.copies[name] = content
            del changes.files[name]
    dropped = [name for name in bases if name not in files and _is_ours(site, name)]
    for name in (name for name in dropped if name.endswith(".md")):
        _drop(changes, name, bases[name], "The new edition has no such page. It is kept, because you edited it.")
    pages = {*(page.file for page in site.existing_pages.values()), *(name for name in files if name.endswith(".md"))}
    texts = [changes.current(name) or b"" for name in pages]
    blocks = [block for text in texts for block in directives_in(text.decode("utf-8-sig", errors="replace"))]
    shown = {site.name(site.tables.parent / f"{block.name}.csv") for block in blocks if block.kind == "table"}
    for name in (name for name in dropped if not name.endswith(".md")):
        in_use = name in shown or any(Path(name).name.encode() in text for text in texts if not name.endswith(".csv"))
        if in_use:
            changes.report.warn(
                Topic.CLASH, name, 1, "The new edition drops this. It is kept, as a page of yours shows it."
            )
        else:
            _drop(changes, name, bases[name], "")
    for name, page in homes.items():
        _keep_shown(changes, name, bytes_of(files[name]), page, name in shown)
    return {name for name in (*dropped, *homes) if changes.current(name) is None}


def _is_ours(site: Site, name: str) -> bool:
    """Whether a file is in one of the ruleset's folders. Anyone can edit the record, so it may name others."""
    path = (site.root / name).resolve()
    folders = (site.pages, site.tables, site.root / PACKAGE / site.ruleset)
    return any(path.is_relative_to(folder.resolve()) for folder in folders)


def _follow_move(changes: Changes, name: str, bases: dict[str, str], files: Collection[str]) -> None:
    """`combat.md` becomes `combat/index.md` when it grows long enough to be split, and back."""
    old = name.removesuffix("/index.md") + ".md" if name.endswith("/index.md") else name[:-3] + "/index.md"
    if name.endswith(".md") and old in bases and old not in files and changes.current(name) is None:
        changes.files[name], changes.files[old], bases[name] = changes.current(old), None, bases.pop(old)


def _drop(changes: Changes, name: str, base: str, why_kept: str) -> None:
    """Remove a file of the last edition. An edited one is kept, with `why_kept`, or else set aside."""
    ours = changes.current(name)
    if ours is None:
        return
    if hashes(name, ours) != base:
        message = (
            why_kept or f"The new edition drops this. Your edited copy is {changes.set_aside(name, ours, 'yours')}."
        )
        changes.report.warn(Topic.CLASH, name, 1, message)
        if why_kept:
            return
    changes.files[name] = None
    changes.counts["removed"] += 1


def _keep_shown(changes: Changes, name: str, content: bytes, page: str, is_shown: bool) -> None:
    """Make sure that a table exists if a page shows it, and is shown if it exists. The site builds only then."""
    table, text = changes.current(name), changes.current(page)
    if is_shown and table is None:
        changes.files[name] = content
    elif not is_shown and table is not None and text is not None:
        id = Path(name).relative_to(changes.site.name(changes.site.tables.parent)).with_suffix("").as_posix()
        changes.files[page] = text.rstrip() + f"\n\n/// table | {id}\n///\n".encode()
        changes.report.warn(Topic.CLASH, page, 1, f"Your edits left no place for the table {id}. It is at the end.")
    elif not is_shown and table == content:
        changes.files[name] = None
