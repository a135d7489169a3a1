"""Finding the files of a book in its folder."""

import os
import re
from collections.abc import Collection, Sequence
from itertools import islice
from pathlib import Path, PurePosixPath

from tableside.importers.dialects import SITES
from tableside.importers.finding.refusals import advice_for
from tableside.importers.finding.volumes import CHAPTERS, MARKDOWN, WEB_PAGES, Volume, natural
from tableside.importers.limits import MAX_CHAPTERS, MAX_FILES, MAX_FOLDER_DEPTH, MAX_TEXT_BYTES
from tableside.kit.errors import TablesideError
from tableside.sources.faults import Unreadable
from tableside.sources.files.limits import MAX_FILE_BYTES
from tableside.sources.tables.folder import files_in

_NOT_CONTENT = ("_site", "_layouts", "_includes", "_sass", "_plugins", "node_modules", "vendor", "__MACOSX")
_NOT_UTF8 = re.compile("[\ud800-\udfff]")
_RENAME = "This name is not in UTF-8. Rename it."
_ONE_AT_A_TIME = "Import its parts one at a time."


def find_volume(path: Path, own_folders: Collection[Path]) -> Volume:
    """`own_folders` are the project's, which are passed over when the book's folder holds them."""
    if _NOT_UTF8.search(path.resolve().name):
        raise TablesideError(f"{path}: {_RENAME}")
    if not path.is_dir():
        return Volume(path, path.parent, [PurePosixPath(path.name)])
    volume = Volume(path, path, [])
    passed_over = [folder for folder in own_folders if folder.is_relative_to(volume.home) and folder != volume.home]
    try:
        for read_settings in SITES:
            if not volume.generator:
                read_settings(volume, passed_over)
    except Unreadable as error:
        raise TablesideError(f"{path}: The file of this site's settings cannot be read. {error}") from None
    found = list(islice(files_in(path), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise TablesideError(f"{path} holds too many files: the limit is {MAX_FILES:,}. {_ONE_AT_A_TIME}")
    for file in found:
        real = Path(os.path.realpath(file))
        is_content = set(file.relative_to(path).parts).isdisjoint(_NOT_CONTENT)
        if is_content and not any(map(real.is_relative_to, passed_over)):
            _add(volume, file, real)
    _pass_over_copies(volume)
    if not volume.files:
        reasons = [f"{file}: {why}" for file, why in islice(volume.skipped.items(), 5)]
        raise TablesideError("\n".join([f"{path} holds no Markdown, Word, HTML, CSV or workbook files.", *reasons]))
    places = {name: at for at, name in enumerate(volume.menu)}
    volume.files.sort(key=lambda name: (places.get(str(name), len(places)), natural(str(name.with_suffix("")))))
    return volume


def _add(volume: Volume, file: Path, real: Path) -> None:
    ending, parts = file.suffix.lower(), file.relative_to(volume.path).parts
    if _NOT_UTF8.search("/".join(parts)):
        volume.skipped[file] = _RENAME
    elif len(parts) > MAX_FOLDER_DEPTH + 1:
        raise TablesideError(f"{file} lies too deep: the limit is {MAX_FOLDER_DEPTH} folders.")
    elif not real.is_relative_to(volume.home) or not real.is_file():
        if ending in CHAPTERS:
            volume.skipped[file] = "This is a link to something that is not a file of the book's folder."
    elif not file.is_relative_to(volume.root):
        if ending in MARKDOWN:
            volume.skipped[file] = f"The book's own site is made only from {volume.root}."
    else:
        (volume.files if ending in CHAPTERS else volume.others).append(
            PurePosixPath(*file.relative_to(volume.root).parts)
        )
        if advice := advice_for(file):
            volume.skipped[file] = advice


def _pass_over_copies(volume: Volume) -> None:
    """A web page or Word file that was made from a note repeats it, and no longer says whether it is private."""
    notes = [name for name in volume.files if name.suffix.lower() in MARKDOWN]
    stems = {name.stem.casefold() for name in notes}
    paths = {name.with_suffix("") for name in notes}
    kept = []
    for name in volume.files:
        ending, stem = name.suffix.lower(), name.parent.name if name.stem == "index" else name.stem
        if ending in WEB_PAGES and any(folder.endswith("_files") for folder in name.parts[:-1]):
            volume.skipped[volume.root / name] = "It is a frame or the like, which a browser saved with a page."
        elif (ending in WEB_PAGES and stem.casefold() in stems) or (
            ending in (*WEB_PAGES, ".docx") and name.with_suffix("") in paths
        ):
            volume.skipped[volume.root / name] = "A Markdown file has the same name, so this is taken for a copy of it."
        else:
            kept.append(name)
    volume.files = kept


def check_size(volumes: Sequence[Volume]) -> None:
    files = [volume.root / name for volume in volumes for name in volume.files]
    if len(files) > MAX_CHAPTERS:
        raise TablesideError(f"There are {len(files):,} files to read: the limit is {MAX_CHAPTERS:,}. {_ONE_AT_A_TIME}")
    texts = (file for file in files if file.suffix.lower() in (*MARKDOWN, *WEB_PAGES, ".csv", ".tsv"))
    sizes = (file.stat().st_size for file in texts if file.is_file())
    if sum(size for size in sizes if size <= MAX_FILE_BYTES) > MAX_TEXT_BYTES:
        raise TablesideError(f"There is too much text: the limit is {MAX_TEXT_BYTES / 1e6:g} MB. {_ONE_AT_A_TIME}")
