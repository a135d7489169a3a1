"""Look-up: the data that the search box reads, the popovers of game terms, and each ruleset's A to Z."""

import shutil
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from tableside.kit.links import ASSETS, Target
from tableside.publish.document import Document, attribute, insert_html_before
from tableside.publish.search.catalogue import Catalogue
from tableside.publish.search.index import FOLDER
from tableside.publish.search.sections import Section, read_sections
from tableside.publish.search.termlinks import TermLinker
from tableside.publish.search.terms import Glossary, terms_of
from tableside.publish.site import Site
from tableside.render.creatures import is_creatures
from tableside.render.index import index_html


class SearchIndex:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._sections: list[Section] = []
        self._glossaries = {id: Glossary(terms_of(site.project, id)) for id in ("", *site.project.rulesets)}
        self._popovers: defaultdict[str, set[Target]] = defaultdict(set)

    def read_sections(self, document: Document) -> None:
        if document.article is not None:
            self._sections += read_sections(self.site, document.page, document.article)

    def link_terms(self, document: Document) -> None:
        if document.article is not None:
            source = document.page.source
            terms = TermLinker(self._glossaries[source.ruleset], source.target)
            terms.link(document.article)
            self._popovers[source.ruleset] |= terms.targets

    def fill_a_to_z(self, document: Document) -> None:
        for empty in document.select(".ts-index[data-index]", needing=b"ts-index"):
            ruleset = attribute(empty, "data-index")
            insert_html_before(empty, index_html(self.site.project, ruleset, self._catalogues[ruleset].entries()))
            empty.decompose()

    def remove_theme_search(self, document: Document) -> None:
        for part in document.select(":is(label.md-header__button[for=__search], .md-search)", needing=b"md-search"):
            part.decompose()

    def write(self, entries: Mapping[str, str]) -> None:
        """`entries` names the data that holds each entry, which is too long to be among the other popovers."""
        site = self.site
        shutil.rmtree(site.folder / ASSETS / FOLDER, ignore_errors=True)  # A partial rebuild finds the last one's.
        for source in site.project.tables.values():
            # A fight's roster opens the row that each fighter came from.
            if is_creatures(site.project, source.table):
                self._popovers[source.ruleset].update(Target.parse(row.link) for row in source.table)
        site.write_data("search", [catalogue.write_index() for catalogue in self._catalogues.values()])
        popovers = {
            str(target): self._catalogues[ruleset].popover(target)
            for ruleset, targets in self._popovers.items()
            for target in sorted(targets)
            if str(target) not in entries
        }
        site.write_data("terms", {**popovers, **entries})

    @cached_property
    def _catalogues(self) -> dict[str, Catalogue]:
        """To be read only once every page's sections have been."""
        hidden = {page.source.target for page in self.site.pages if not page.source.is_searched}
        return {id: Catalogue(self.site, id, self._sections, hidden) for id in self._glossaries}
