"""Settings of Python, MkDocs and Jinja that make a build quicker, and change nothing in what it writes."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from mkdocs.theme import Theme

from tableside.publish.cache import recall, remember

_THRESHOLDS = (5_000, 20, 1_000)
"""As `gc.set_threshold` takes them. With a larger first one, a page's garbage leaves the processor's cache unfreed."""


@contextmanager
def seldom_collecting_garbage() -> Iterator[None]:
    """What outlives one page of a build lives until its end, so it is seldom searched again for garbage."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*_THRESHOLDS)
    atexit.register(gc.freeze)  # Spares the last search, as the process ends.
    try:
        yield
    finally:
        # These two move every object to the oldest generation, which spares a search among all the new ones.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*thresholds)


def pass_over_icons(theme: Theme) -> None:
    """MkDocs lists every file of a theme, and then leaves out the hidden ones. Material has 14,000, its icons."""

    def get_env() -> jinja2.Environment:
        jinja = Theme.get_env(theme)
        jinja.loader = _UnlistedIcons(theme.dirs)
        return jinja

    theme.get_env = get_env  # type: ignore[method-assign]


class _UnlistedIcons(jinja2.FileSystemLoader):
    def list_templates(self) -> list[str]:
        names: set[str] = set()
        for top in self.searchpath:
            for folder, inside, files in os.walk(top):
                if ".icons" in inside:
                    inside.remove(".icons")
                names.update(Path(folder, name).relative_to(top).as_posix() for name in files)
        return sorted(names)


class TemplateCache(jinja2.BytecodeCache):
    """Keeps the theme's compiled templates. Jinja's own cache would fail the build where it cannot write."""

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := recall("templates", _inputs(bucket)):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        remember("templates", _inputs(bucket), bucket.bytecode_to_string())


def _inputs(bucket: Bucket) -> list[bytes]:
    """The template's name and text, and the settings by which a plugin may change how it is compiled."""
    jinja = bucket.environment
    settings = (jinja2.__version__, list(jinja.extensions), jinja.autoescape, jinja.trim_blocks, jinja.lstrip_blocks)
    return [bucket.key.encode(), bucket.checksum.encode(), repr(settings).encode()]
