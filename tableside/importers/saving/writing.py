"""Writing an import's files so that it takes effect whole, even if it is cut short.

Every file is first written in full to a hidden folder, so a full disk changes nothing. A plan is then put beside them,
and they are moved into place. The next import carries out whatever is left of that plan.
"""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from tableside.importers.editions.record import fingerprint
from tableside.importers.site import Site
from tableside.kit.errors import TablesideError

_FOLDER = ".unfinished"
_PLAN = "plan.json"


def write_all(site: Site, files: Mapping[str, bytes | Path | None]) -> None:
    """Each file gets those bytes, or a copy of that other file. For None it is removed."""
    paths = [site.root / name for name, content in files.items() if content is not None]
    folders = {folder for path in paths for folder in path.parents}
    if blocked := [*filter(Path.is_dir, paths), *filter(Path.is_file, folders)]:
        kind = "folder" if blocked[0].is_dir() else "file"
        raise TablesideError(f"Nothing was imported: {blocked[0]} is a {kind}. Move it out of the way.")
    folder = site.notes / _FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    # Removals come first, because a disk that ignores case takes an old `Map.png` and a new `map.png` for one file.
    names = sorted(files, key=lambda name: files[name] is not None)
    plan = [(name, files[name] is not None, _state(site.root / name)) for name in names]
    try:
        for number, name in enumerate(names):
            content = files[name]
            if isinstance(content, Path):
                shutil.copyfile(content, folder / str(number))
            elif content is not None:
                (folder / str(number)).write_bytes(content)
        (folder / "draft").write_text(json.dumps(plan), "utf-8")
        (folder / "draft").replace(folder / _PLAN)
    finally:
        if not (folder / _PLAN).exists():
            _clear(folder)
    finish_import(site)


def finish_import(site: Site) -> None:
    """Carries out the plan, if there is one. A file that its author has changed since the plan was made stays."""
    folder = site.notes / _FOLDER
    if not (folder / _PLAN).is_file():
        return
    try:
        plan = [(str(name), is_written, state) for name, is_written, state in json.loads((folder / _PLAN).read_bytes())]
    except (ValueError, TypeError):
        raise TablesideError(f"{folder / _PLAN} is damaged. Delete its folder, and import again.") from None
    for number, (name, is_written, state) in enumerate(plan):
        path, part = Path(os.path.normpath(site.root / name)), folder / str(number)
        if not any(map(path.is_relative_to, (site.root, site.docs))) or _state(path) not in (state, ""):
            continue
        if not is_written:
            path.unlink(missing_ok=True)
        elif part.is_file():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(part, path)
    (folder / _PLAN).unlink()
    _clear(folder)


def _state(path: Path) -> str:
    return fingerprint(path.read_bytes()) if path.is_file() else ""


def _clear(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):  # They hold other things.
        folder.parent.rmdir()
        folder.parent.parent.rmdir()
