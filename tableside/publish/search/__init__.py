"""Look-up: the data that the search box reads, the popovers of game terms, and each ruleset's A to Z."""

import re
from collections import defaultdict

from tableside.kit.links import LinkError
from tableside.publish.linking import Linker
from tableside.publish.pinned import Pinned
from tableside.publish.search.catalogue import Catalogue
from tableside.publish.search.markup import element_end, split_article, tokens
from tableside.publish.search.sections import Section, is_excluded, read_sections
from tableside.publish.search.termlinks import TermLinker
from tableside.publish.search.terms import Glossary, terms_of
from tableside.publish.site import BuiltPage, Site
from tableside.render.index import index_html

MINISEARCH = Pinned(
    "minisearch",
    "7.2.0",
    {
        "dist/es/index.js": "0393b3ba253b809d5e55707c7b0875ef9b518a296a006c6739b28876e154edb3",
        "LICENSE.txt": "70d37354d6395629fb99edb28cb37a5d356ffa24a48cd02a5def5b83a300a899",
    },
)
_THEME_SEARCH = re.compile(r'<(label) class="md-header__button[^>]*for="__search"[^>]*>|<(div) class="md-search"[^>]*>')
_COMMENTS = re.compile(rb"^ */\*\*.*?\*/\n|^//# sourceMappingURL=[^\n]*", re.DOTALL | re.MULTILINE)


class SearchIndex:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._sections: list[Section] = []
        self._glossaries = {id: Glossary(terms_of(site.project, id)) for id in ("", *site.project.rulesets)}
        self._popovers: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, page: BuiltPage, html: str) -> str:
        """Index a page, and return it with its game terms linked and without the theme's own search box."""
        before, article, after = split_article(html)
        run = list(tokens(article))
        self._sections += read_sections(page, run)
        terms = TermLinker(self._glossaries[page.source.ruleset], page.source.target)
        article = terms.link(run)
        self._popovers[page.source.ruleset] |= terms.targets
        return _without_theme_search(before) + article + after

    def finish(self, linker: Linker) -> None:
        site = self.site
        hidden = {page.source.target for page in site.pages if is_excluded(page)}
        catalogues = {id: Catalogue(site, id, self._sections, hidden) for id in self._glossaries}
        site.write_data("search", [catalogue.search_data() for catalogue in catalogues.values()])
        site.write_data("terms", self._popover_data(catalogues))
        for page in site.pages:
            for ruleset in {block.name for block in page.source.directives if block.kind == "index"}:
                filled = linker.resolve(page, index_html(site.project, ruleset, catalogues[ruleset].entries()))
                page.write(page.read().replace(index_html(site.project, ruleset), filled))
        library = MINISEARCH.fetch(site.settings.pyodide)
        licence = b"/*!\n" + (library / "LICENSE.txt").read_bytes() + b"*/\n"
        site.write("js/search/minisearch.js", licence + _COMMENTS.sub(b"", (library / "dist/es/index.js").read_bytes()))

    def _popover_data(self, catalogues: dict[str, Catalogue]) -> dict[str, object]:
        data: dict[str, object] = {}
        for ruleset, targets in self._popovers.items():
            for target in sorted(targets):
                try:
                    data[target] = catalogues[ruleset].popover(target)
                except LinkError:
                    continue  # The linker reports it, with the page that it is on.
        return data


def _without_theme_search(html: str) -> str:
    while found := _THEME_SEARCH.search(html):
        html = html[: found.start()] + html[element_end(html, found[1] or found[2], found.end()) :]
    return html
