"""Many files as one download, in the form that the worker unpacks.

It is gzip around one line of JSON, `{path: size}`, followed by the files end to end. The browser inflates that
natively, where a zip would be read and inflated piece by piece in Python.
"""

import io
import json
import zlib
from collections.abc import Mapping

_GZIP = 31


def bundle(files: Mapping[str, bytes], level: int = 9) -> bytes:
    index = json.dumps({path: len(content) for path, content in files.items()}).encode()
    return zlib.compress(b"".join([index, b"\n", *files.values()]), level, _GZIP)


def unbundle(content: bytes) -> dict[str, bytes]:
    stream = io.BytesIO(zlib.decompress(content, _GZIP))
    return {path: stream.read(size) for path, size in json.loads(stream.readline()).items()}
