"""The user's cache folder, which holds what a build downloads or compiles."""

import hashlib
import os
import tempfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from tableside.kit.errors import TablesideError

_KEPT = 100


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
        raise unwritable(error) from None


def unwritable(error: OSError) -> TablesideError:
    return TablesideError(
        f"Cannot write to the cache folder {cache_folder()}: {error.strerror}. Set TABLESIDE_CACHE to another."
    )


def digest(parts: Iterable[bytes]) -> str:
    """A hash of the parts, which also depends on where each one ends."""
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def remembered(kind: str, inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """What `make` gives, made once for these inputs."""
    inputs = list(inputs)
    content = recall(kind, inputs)
    if content is None:
        content = make()
        remember(kind, inputs, content)
    return content


def recall(kind: str, inputs: Iterable[bytes]) -> bytes | None:
    """What was remembered for these inputs, unless it is gone or damaged."""
    path = _path(kind, inputs)
    with suppress(OSError):
        stored = path.read_bytes()
        checksum, content = stored[:4], stored[4:]
        if checksum == _checksum(content):
            with suppress(OSError):
                os.utime(path)
            return content
    return None


def remember(kind: str, inputs: Iterable[bytes], content: bytes) -> None:
    """Only the most recently used of each kind are kept."""
    path = _path(kind, inputs)
    # A cache that cannot be written, or that another build is pruning, only costs time.
    with suppress(OSError, TablesideError):
        keep(path, _checksum(content) + content)
        for old in sorted(path.parent.glob("[!.]*"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()


def _path(kind: str, inputs: Iterable[bytes]) -> Path:
    return Path(cache_folder(), kind, digest(inputs)[:32])


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content, 1).to_bytes(4)
