"""The user's cache folder, which holds what a build downloads or compiles."""

import os
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from tableside.kit.errors import TablesideError


def cache_folder() -> Path:
    return Path(os.environ.get("TABLESIDE_CACHE") or user_cache_path("tableside"))


def keep(path: Path, content: bytes) -> None:
    """Write a cache file whole or not at all, even while another build writes the same one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
            partial = Path(folder, path.name)
            partial.write_bytes(content)
            partial.replace(path)
    except OSError as error:
        raise TablesideError(
            f"Cannot write to the cache folder {cache_folder()}: {error.strerror}. Set TABLESIDE_CACHE to another."
        ) from None
