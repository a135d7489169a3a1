"""The search index."""

from tableside.publish.linking import Linker
from tableside.publish.site import BuiltPage, Site


class SearchIndex:
    def __init__(self, site: Site) -> None:
        self.site = site

    def add(self, page: BuiltPage, html: str) -> str:
        """Index a page, and return it with its game terms linked."""
        return html

    def finish(self, linker: Linker) -> None:
        pass
