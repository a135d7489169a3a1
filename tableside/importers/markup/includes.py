"""Filling in another of the book's files, for each dialect that can ask for one."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from tableside.importers.finding.frontmatter import split_front_matter
from tableside.importers.finding.privacy import why_private
from tableside.importers.finding.volumes import MARKDOWN, WEB_PAGES
from tableside.importers.limits import MAX_INCLUDE_DEPTH, MAX_INCLUDES
from tableside.importers.markup.manuscript import Expand, Manuscript
from tableside.importers.report import Topic
from tableside.kit.text import quoted
from tableside.sources.faults import Unreadable
from tableside.sources.files.decoding import decode, read_bytes
from tableside.sources.files.limits import MAX_FILE_BYTES


def include_all(manuscript: Manuscript, pattern: re.Pattern[str], expand: Expand) -> None:
    """Puts in the place of each match the whole file that its first group names."""

    def fill(match: re.Match[str]) -> str:
        text = included(manuscript, match[1], match.start(), expand)
        return match[0] if text is None else manuscript.drop(match) + text

    manuscript.sub(pattern, fill)


def included(
    manuscript: Manuscript, name: str, place: int, expand: Expand, cut: Callable[[str], str] | None = None
) -> str | None:
    """The text of the file that an include at `place` names, or the part that `cut` takes. None if there is none."""
    ledger, line = manuscript.ledger, manuscript.line_at(place)
    file = _find(manuscript, name)
    if not file or file in map(Path.resolve, (*manuscript.within, manuscript.file)):
        why = "It includes itself" if file else "The book's folder has no such text file"
        ledger.warn(Topic.MARKUP, line, f"{quoted(name)} is not filled in. {why}.")
        return None
    text = decode(read_bytes(file), legacy=manuscript.encoding)
    manuscript.sizes.append(len(text))
    sizes = manuscript.sizes
    if len(manuscript.within) >= MAX_INCLUDE_DEPTH or len(sizes) > MAX_INCLUDES or sum(sizes) > MAX_FILE_BYTES:
        limits = f"{MAX_INCLUDES:,} files, {MAX_INCLUDE_DEPTH} deep, and {MAX_FILE_BYTES / 1e6:g} MB"
        raise Unreadable(f"This file includes too much: the limits are {limits}.", line)
    front = split_front_matter(text)
    why = "Its front matter cannot be read." if front.is_faulty else why_private(front.settings)
    if why and ledger.withholds(line, f"The included file {quoted(name)}. {why}"):
        return ""
    if not cut:
        manuscript.included.append(file)
    text = cut(front.body) if cut else front.body
    if not text.strip():
        ledger.warn(Topic.MARKUP, line, f"{quoted(name)} has nothing to fill in here.")
    ledger.owe(text)
    return expand(manuscript.part(text, line, file)).strip("\n")


def _find(manuscript: Manuscript, name: str) -> Path | None:
    volume = manuscript.volume
    for folder in (manuscript.file.parent, *volume.include_folders, volume.root, volume.home):
        file = Path(os.path.realpath(folder / name.replace("\0", "").lstrip("/")))
        is_inside = file.is_relative_to(volume.home) and os.path.isfile(file)  # noqa: PTH113 (a long name is no error)
        if is_inside and file.suffix.lower() in (*MARKDOWN, *WEB_PAGES, ".txt"):
            return file
    return None


def section(text: str, start: str, end: str) -> str:
    """The lines between the one that matches the pattern `start` and the one that matches `end`."""
    found = re.search(rf"{start}.*\n((?s:.*?))(?:^.*{end}|\Z)", text, re.MULTILINE)
    return found[1] if found else ""


def lines_of(text: str, first: str, last: str) -> str:
    """Lines by their numbers, either of which may be empty."""
    return "\n".join(text.split("\n")[max(int(first or 1) - 1, 0) : int(last) if last else None])
