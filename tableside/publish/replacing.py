"""Replaces the files that Tableside wrote in a folder: all of them or none, and never anyone else's.

A site has thousands of files, and making a `Path` for each takes longer than moving it. So they go by their names.
"""

import filecmp
import os
import shutil
import stat
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from posixpath import dirname

from filelock import FileLock, Timeout

from tableside.kit.errors import TablesideError


class Replacement:
    """Write the new files into `folder`, then `commit` or `discard` them. Until then, other commands wait.

    `folder` is hidden inside `target`, so both are on one disk, and a server that stands in `target` keeps working.
    The file `listing` names what was written, so that the next replacement knows what it may remove.
    """

    def __init__(self, target: Path, listing: str) -> None:
        self.target = target.resolve()
        self.folder = self.target / ".tableside-next"
        self._old = self.target / ".tableside-old"
        self._listing = listing
        if self.target.exists() and not self.target.is_dir():
            raise TablesideError(f"Cannot write into {self.target}: it is a file. Name a new or empty folder.")
        self._made = [folder for folder in (self.target, *self.target.parents) if not folder.exists()]
        self._lock = FileLock(self.target / ".tableside-lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            print(f"Waiting for another command that is writing {self.target}", file=sys.stderr)
            self._lock.acquire()
        try:
            self._roll_back()  # The last command may have been killed as it committed.
            self.check_target()
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir()
        except BaseException:
            self.discard()
            raise

    def check_target(self) -> None:
        """Raises TablesideError unless the folder is empty, or was written by this kind of command."""
        if self.holds_files() and not (self.target / self._listing).is_file():
            raise TablesideError(f"{self.target} holds other files. Name a new or empty folder.")

    def holds_files(self) -> bool:
        """Hidden ones do not count: one may be `.git`."""
        return any(self.target.glob("[!.]*"))

    def earlier_files(self) -> set[str]:
        """The names of the files that may be replaced or removed."""
        if not (self.target / self._listing).is_file():
            return set()
        return {self._listing, *(self.target / self._listing).read_text("utf-8", "surrogateescape").splitlines()}

    def write_listing(self) -> list[str]:
        """Returns the names of all the new files, with the listing first."""
        names = [name for name in files_in(self.folder) if name != self._listing]
        (self.folder / self._listing).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / self._listing).write_bytes("\n".join(names).encode("utf-8", "surrogateescape"))
        return [self._listing, *names]

    def commit(self) -> None:
        earlier = self._present(self.earlier_files())
        spellings: dict[str, list[str]] = {}
        for name in earlier:
            spellings.setdefault(_folded(name), []).append(name)
        for name in self._present(set(files_in(self.folder)) - set(earlier)):
            # On a disk that ignores case, `map.png` is there only as the `Map.png` that is about to go.
            is_renamed = any(
                (self.target / name).samefile(self.target / old) for old in spellings.get(_folded(name), ())
            )
            if not is_renamed and filecmp.cmp(self.folder / name, self.target / name, shallow=False):
                (self.folder / name).unlink()  # The same file is there already, and stays its owner's.
        names = self.write_listing()
        self._old.mkdir()
        try:
            # The listing leaves last and arrives first, so it always covers our files.
            _move(reversed(_by_whole_folders(earlier, self.target, self._old)), self.target, self._old)
            self._refuse_to_overwrite(names)
            _move(_by_whole_folders(names, self.folder, self.target), self.folder, self.target)
            shutil.rmtree(self.folder)
            self._old.rename(self.folder)
        except BaseException as error:
            self._roll_back()
            if isinstance(error, OSError):
                raise self.cannot_write(error) from None
            raise
        self.discard()

    def discard(self) -> None:
        if not self._lock.is_locked:
            return
        if not self._old.exists():  # Otherwise the next command needs both folders to roll back.
            shutil.rmtree(self.folder, ignore_errors=True)
        with suppress(OSError):  # Windows refuses, and there the library removes it.
            Path(self._lock.lock_file).unlink()
        self._lock.release()
        with suppress(OSError):
            for folder in self._made:
                folder.rmdir()

    def cannot_write(self, error: OSError) -> TablesideError:
        """Names the file by where it was to end up. A failed copy or move has its source as `filename`."""
        path = Path(error.filename2 or error.filename or self.target)
        for hidden in (self.folder, self._old):
            if path.is_relative_to(hidden):
                path = self.target / path.relative_to(hidden)
        return TablesideError(f"Cannot write {path}: {error.strerror or error}. {self.target} is as it was.")

    def _present(self, names: Iterable[str]) -> list[str]:
        """Those that are plain files inside the target, reached through no link, with the listing first."""
        names = sorted(names, key=self._listing_first)
        folders = {parent: self.target / parent for parent in set(map(dirname, names))}
        inside = {name for name, path in folders.items() if path.resolve() == path and path.is_relative_to(self.target)}
        return [name for name in names if dirname(name) in inside and _is_plain_file(f"{self.target}/{name}")]

    def _listing_first(self, name: str) -> tuple[bool, str]:
        return name != self._listing, name

    def _refuse_to_overwrite(self, names: list[str]) -> None:
        parents = [PurePosixPath(parent) for parent in set(map(dirname, names))]
        folders = {self.target / folder for parent in parents for folder in (parent, *parent.parents)}
        taken = [str(path) for path in sorted(folders) if path.is_symlink() or path.is_file()]
        taken += filter(os.path.lexists, (f"{self.target}{os.sep}{name}" for name in names))
        if taken:
            raise TablesideError(
                f"Nothing was written: {taken[0]} is in the way, and Tableside did not write it. "
                "Move it, or name another folder."
            )

    def _roll_back(self) -> None:
        """Undo a commit that did not finish. It goes by what is on the disk, so it also works after a crash."""
        if not self._old.exists():
            return
        try:
            if not (self.folder / self._listing).exists() and (self.target / self._listing).exists():
                arrived = [name for name in self._present(self.earlier_files()) if not (self.folder / name).exists()]
                _move(reversed(arrived), self.target, self.folder)
            _move(sorted(files_in(self._old), key=self._listing_first), self._old, self.target)
            shutil.rmtree(self._old)
        except OSError as error:
            raise TablesideError(
                f"Cannot move {error.filename}: {error.strerror}. The earlier files are safe in {self._old}. "
                "Close whatever has them open, and run the command again."
            ) from None


def files_in(folder: Path) -> list[str]:
    """The path from a folder to every file in and under it, in order."""
    names = []
    for parent, _, files in os.walk(folder):
        inside = Path(parent).relative_to(folder).parts
        names += ["/".join([*inside, file]) for file in files]
    return sorted(names, key=lambda name: name.split("/"))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def _is_plain_file(path: str) -> bool:
    try:
        return stat.S_ISREG(os.lstat(path).st_mode)
    except (OSError, ValueError):
        return False


def _by_whole_folders(names: list[str], source: Path, destination: Path) -> list[str]:
    """The names in order, but with a top folder in place of its files where it can move in one step.

    It can if it holds nothing else, not even a link or an empty folder, and nothing is in its way.
    """
    expected = set(names)
    for parent in map(PurePosixPath, set(map(dirname, names))):
        expected.update(map(str, (parent, *parent.parents)))
    whole = set()
    for top in {name.partition("/")[0] for name in names if "/" in name}:
        if not os.path.lexists(destination / top) and expected.issuperset(_everything_in(source, top)):
            whole.add(top)
    tops = (name.partition("/")[0] for name in names)
    return list(dict.fromkeys(top if top in whole else name for top, name in zip(tops, names, strict=True)))


def _everything_in(source: Path, folder: str) -> Iterator[str]:
    with os.scandir(source / folder) as entries:
        for entry in entries:
            yield f"{folder}/{entry.name}"
            if entry.is_dir(follow_symlinks=False):
                yield from _everything_in(source, f"{folder}/{entry.name}")


def _move(names: Iterable[str], source: Path, destination: Path) -> None:
    """Move files or folders, and remove the folders that this leaves empty."""
    folders: set[PurePosixPath] = set()
    made: set[str] = set()
    try:
        for name in names:
            parent = dirname(name)
            if parent not in made:
                (destination / parent).mkdir(parents=True, exist_ok=True)
                made.add(parent)
                folders.update([PurePosixPath(parent), *PurePosixPath(parent).parents])
            os.rename(f"{source}/{name}", f"{destination}/{name}")  # noqa: PTH104
    finally:
        for folder in sorted(folders - {PurePosixPath()}, reverse=True):  # A folder sorts after its parent.
            with suppress(OSError):
                (source / folder).rmdir()
