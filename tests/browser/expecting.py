"""Playwright's `expect`, with quicker forms of the waits that tests use most.

At each try that fails, a wait for one element describes all that is in it, or the whole page if it is not there yet.
That takes more work than the page's own. A wait for a list of one element asks the same, and describes nothing.
"""

import json
import re
from contextlib import suppress
from functools import partial

from playwright import sync_api

PATIENCE = 60_000
_SHORT_WAIT = 300
_SHORT_WAITS = 20

sync_api.expect.set_options(timeout=PATIENCE)


def expect(locator):
    return _Expectation(locator)


def eagerly(wait):
    """After its first few tries, Playwright looks only twice a second. So a wait starts as several short ones."""
    for _ in range(_SHORT_WAITS):
        with suppress(AssertionError, sync_api.TimeoutError):
            return wait(timeout=_SHORT_WAIT)
    return wait(timeout=PATIENCE)


class _Expectation:
    def __init__(self, locator):
        self._locator = locator
        self._usual = sync_api.expect(locator)

    def __getattr__(self, name):
        return getattr(self._usual, name)

    def to_have_text(self, text, **options):
        eagerly(partial(self._usual.to_have_text, text if isinstance(text, list) else [text], **options))

    def to_contain_text(self, text, **options):
        if isinstance(text, list):
            self._usual.to_contain_text(text, **options)
        elif isinstance(text, str):
            self.to_have_text(re.compile(r"\s+".join(map(re.escape, text.split()))), **options)
        else:
            self.to_have_text(text, **options)

    def to_have_attribute(self, name, value):
        if isinstance(value, str):
            having = self._locator.page.locator(f"[{name}={json.dumps(value, ensure_ascii=False)}]")
            eagerly(partial(self._locator.and_(having).wait_for, state="attached"))
        else:
            self._usual.to_have_attribute(name, value)

    def to_be_visible(self):
        eagerly(self._locator.wait_for)

    def to_have_count(self, count):
        eagerly(partial(self._usual.to_have_count, count))
