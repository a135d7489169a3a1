"""`tableside serve`."""

import errno
import signal
from pathlib import Path

from mkdocs.commands.serve import serve

from tableside.commands.engine import configured
from tableside.kit.errors import TablesideError


def run(config_file: Path | None, dev_addr: str | None, open_browser: bool) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the temporary site is removed.
    with configured(config_file, chatty=True, dev_addr=dev_addr) as config:
        if not 0 <= config.dev_addr.port < 2**16:
            raise TablesideError(f"There is no port {config.dev_addr.port}. Try -a 127.0.0.1:8000")
        try:
            serve(config.config_file_path, dev_addr=dev_addr, open_in_browser=open_browser)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EADDRNOTAVAIL):
                raise
            other = f"127.0.0.1:{config.dev_addr.port + 1}"
            raise TablesideError(f"Cannot serve on {config.dev_addr}: {error.strerror}. Try -a {other}") from None
