"""Turns link targets into addresses, and reports those that lead nowhere."""

from urllib.parse import unquote, urljoin, urlsplit

from tableside.kit.links import Target, page_target
from tableside.publish.document import Document, Node, attribute
from tableside.publish.site import BuiltPage, Site
from tableside.sources.pages.blocks import Page
from tableside.sources.pages.targets import TargetValidator
from tableside.sources.problems import Problem, ProblemsFound

_TARGET_LINKS = ':is([href^="tableside:"], [href^="table:"], [href^="calculator:"], [href^="ruling:"])'


class Linker:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._ids: dict[str, set[str]] = {}
        self._linked: dict[str, set[Target]] = {}
        """The targets of each page's links."""

    def note_ids(self, document: Document) -> None:
        # Rows are left out: there may be 100,000, and their table already knows them.
        ids = {attribute(node, "id") for node in document.select("[id]:not(.ts-table tr)")}
        self._ids[document.page.source.target] = ids

    def resolve_links(self, document: Document) -> None:
        if self._site.project.withheld:
            self._unlink_private_pages(document)
        linked = self._linked.setdefault(document.page.source.target, set())
        for holder in (document.body, *document.body.template_fragments()):
            linked.update(resolve_links_in(holder, self._site, document.page))

    def _unlink_private_pages(self, document: Document) -> None:
        """A link to a page that this site lacks is left as its words."""
        for link in document.select("article a[href]"):
            address = urlsplit(urljoin(f"/{document.page.url}", attribute(link, "href")))
            path = unquote(address.path).removesuffix(".html")
            if not address.scheme and not address.netloc and page_target(path) in self._site.project.withheld:
                link.unwrap()

    def report_broken_links(self) -> None:
        """Raises ProblemsFound. A link's anchor can be judged only once every page has been read."""
        validator = TargetValidator(self._site.project, self._site.links, self._anchors_in)
        problems: list[Problem] = []
        for page in self._site.pages:
            for target in filter(validator.fault, self._linked.get(page.source.target, ())):
                problems += validator.problems(page.source.file, _line_of(target, page.source), target)
        if problems:
            raise ProblemsFound(problems)

    def _anchors_in(self, page: str) -> set[str]:
        project = self._site.project
        blocks = project.pages[page].directives if page in project.pages else ()
        tables = [project.table(block.name) for block in blocks if block.kind == "table"]
        rows = {Target("table", table.id, row).element_id for table in tables for row in table.anchors}
        return self._ids[page] | rows


def resolve_links_in(holder: Node, site: Site, page: BuiltPage | None = None) -> list[Target]:
    """Gives each link its address from `page`, or else from the site's root. Returns the links' targets."""
    targets = []
    for link in holder.css(_TARGET_LINKS):
        target = Target.in_href(attribute(link, "href"))
        if target and target.whole in site.project.withheld:
            link.unwrap()
        elif target:
            targets.append(target)
            link.attrs["href"] = site.address(target, page)
    return targets


def _line_of(target: Target, page: Page) -> int:
    return page.text.count("\n", 0, max(page.text.find(str(target)), 0)) + 1
