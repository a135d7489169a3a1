"""Finding the project, and adding files to it without losing any."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from tableside.kit.errors import TablesideError

CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")


def find_config(given: Path | None) -> Path:
    if given and not given.is_file():
        raise TablesideError(f"There is no file {given}.")
    here = Path.cwd()
    candidates = [given] if given else [folder / name for folder in (here, *here.parents) for name in CONFIG_NAMES]
    for path in candidates:
        if path.is_file():
            return path.resolve()
    raise TablesideError('There is no mkdocs.yml in this folder or above it. Start a site with "tableside new DIR".')


def write_new(root: Path, files: Mapping[str, bytes], advice: str, replacing: Collection[str] = ()) -> None:
    """Write every file, or none when one that is not in `replacing` is in the way."""
    taken = [root / name for name in files if name not in replacing and os.path.lexists(root / name)]
    folders = {folder for name in files for folder in (root / name).parents}
    taken += sorted(folder for folder in folders if os.path.lexists(folder) and not folder.is_dir())
    if taken:
        names = ", ".join(map(str, taken[:3])) + (f" and {len(taken) - 3} more" if len(taken) > 3 else "")
        verb = "exists" if len(taken) == 1 else "exist"
        raise TablesideError(f"Nothing was written: {names} already {verb}. {advice}")
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        with (root / name).open("wb" if name in replacing else "xb") as stream:
            stream.write(content)


def files_under(folder: Path, root: Path) -> dict[str, bytes]:
    """The content of each file in a folder, by its path from `root`."""
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
