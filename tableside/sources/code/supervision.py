"""Running an author's code, which may print, or never return."""

import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from tableside.kit.errors import TablesideError

MAX_SECONDS = 20


class TooSlow(TablesideError):
    def __str__(self) -> str:
        return f"This code was stopped after {MAX_SECONDS} seconds. Look for a loop that never ends."


@contextmanager
def supervised() -> Iterator[None]:
    """Raises TooSlow inside the running code. What it prints goes to standard error, clear of a command's output."""
    # A signal would do this only on Unix, and only in the main thread.
    target = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(TooSlow)
    timer = threading.Timer(MAX_SECONDS, ctypes.pythonapi.PyThreadState_SetAsyncExc, target)
    timer.daemon = True
    timer.start()
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        timer.cancel()
