"""What the GM screens show."""

from tableside.publish.linking import Linker
from tableside.publish.site import Site


def fill_screens(site: Site, linker: Linker) -> None:
    pass
