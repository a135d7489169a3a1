"""Finding the chapter or file that an address names, as GitHub, Jekyll or Obsidian would."""

import os
import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path, PurePosixPath

from tableside.importers.finding.frontmatter import listed
from tableside.importers.finding.volumes import CHAPTERS, Volume
from tableside.importers.markup.chapters import Chapter
from tableside.sources.faults import Unreadable

_PAGE_ENDING = re.compile(r"(?:(?:^|/)(?:_?index|readme))?(?:\.(?:md|markdown|[qr]md|mdx|x?html?))?/*$")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _page_key(path: str) -> str:
    """The same for `a/b.md`, `a/b.html`, `a/b/` and `a/b/index.md`."""
    return _PAGE_ENDING.sub("", _folded(posixpath.normpath(f"/{path.lstrip('/')}")), count=1)


@cache
def _top(volume: Volume) -> str:
    return volume.root.resolve().as_posix()


class Library:
    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self._by_path: dict[str, Chapter] = {}
        self._by_name: dict[str, list[Chapter]] = defaultdict(list)
        self._files: dict[tuple[Volume, str], list[str]] = defaultdict(list)
        for chapter in sorted(chapters, key=lambda one: one.source.stem.lower() == "readme"):
            self._by_path.setdefault(_page_key(f"{_top(chapter.volume)}/{chapter.source}"), chapter)
            for name in (chapter.source.stem, chapter.source.name):
                self._by_name[_folded(name)].append(chapter)
        for chapter in chapters:
            for address in _addresses(chapter):
                self._by_path.setdefault(_page_key(f"{_top(chapter.volume)}/{address}"), chapter)
            for alias in listed(chapter.settings.get("aliases")):
                self._by_name.setdefault(_folded(alias), [chapter])
        for volume in {chapter.volume for chapter in chapters}:
            for file in volume.others:
                self._files[volume, _folded(file.name)].append(file.as_posix())

    def chapter(self, path: str, here: Chapter, by_name: bool) -> Chapter | None:
        """With `by_name`, as in a wikilink, the end of a path is enough. So it is for any link to a `.md` file."""
        places = list(_places(path, here))
        if by_name and not path.startswith("."):  # Obsidian looks at the vault's root first.
            places.insert(0, path)
        for place in places:
            if found := self._by_path.get(_page_key(f"{_top(here.volume)}/{place}")):
                return found
        if not (by_name or here.volume.is_vault or here.volume.is_hugo or path.lower().endswith(".md")):
            return None
        folder, _, name = _folded(path).rpartition("/")
        ending = f"/{folder.lstrip('/')}" if folder else ""
        named = (one for one in self._by_name.get(name, ()) if f"/{_folded(str(one.source.parent))}".endswith(ending))
        return min(named, key=lambda one: (one.volume is not here.volume, len(one.source.parts)), default=None)

    def file(self, path: str, here: Chapter, by_name: bool) -> Path | None:
        """The file that a path names. It is never outside the volume's folder, so a book cannot publish other files."""
        places = list(_places(path, here))
        named = self._files.get((here.volume, _folded(posixpath.basename(path))), [])
        places += [name for name in named if by_name or here.volume.is_vault or _folded(name) in map(_folded, places)]
        for place in places:
            file = Path(os.path.realpath(here.volume.root / place))
            if file.is_relative_to(_top(here.volume)) and os.path.isfile(file):  # noqa: PTH113 (a long name is no error)
                _refuse_if_private(file, here)
                return file
        return None


def _refuse_if_private(file: Path, here: Chapter) -> None:
    """Raises Unreadable for a picture or the like that the book's own site keeps out."""
    volume = here.volume
    name = PurePosixPath(*file.relative_to(_top(volume)).parts)
    if volume.generator in ("jekyll", "mkdocs") and name.suffix.lower() not in CHAPTERS:
        for why in filter(None, (rule(name) for rule in volume.rules)):
            if here.ledger.withholds(1, f"The file {name}. {why}"):
                raise Unreadable("It is private.")


def _addresses(chapter: Chapter) -> list[str]:
    """The addresses at which Jekyll would publish a chapter."""
    stated = listed(chapter.settings.get("permalink")) + listed(chapter.settings.get("redirect_from"))
    return [*stated, str(chapter.source).removeprefix("_")]


def _places(path: str, here: Chapter) -> Iterable[str]:
    """The paths from the volume's folder that an address may mean, likeliest first."""
    if path.startswith("/"):
        base = "".join(listed(here.volume.site.get("baseurl"))[:1]).strip("/")
        return dict.fromkeys((path.lstrip("/"), path.lstrip("/").removeprefix(base).lstrip("/")))
    # Published as `rules/combat/`, a page reaches its neighbours by `../`.
    folders = [str(here.source.parent), "", *listed(here.settings.get("permalink")), str(here.source.with_suffix(""))]
    return dict.fromkeys(posixpath.normpath(posixpath.join(folder.strip("/"), path)) for folder in folders)
