"""Fills the rule sections of ready-made GM screens, and tells the reader's own where its pins are."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from tableside.kit.html.markup import escape
from tableside.kit.links import Target, href
from tableside.publish.document import HEADINGS, Document, Node, ancestors, append_html, attribute, text_of
from tableside.publish.site import BuiltPage, Site
from tableside.sources.problems import Problem, ProblemsFound


class _Cutting(NamedTuple):
    origin: BuiltPage
    title: str
    html: str


class Screens:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._cuttings: dict[Target, _Cutting] = {}
        self._wanted: dict[str, set[Target]] = {}
        """By page, the sections that are on a screen."""
        for ruleset in site.project.rulesets.values():
            for target in map(Target.parse, ruleset.screen):
                if target.kind == "page":
                    self._wanted.setdefault(target.name, set()).add(target)

    def cut_sections(self, document: Document) -> None:
        for target in self._wanted.get(document.page.source.target, ()):
            heading = _heading(document, target.anchor)
            if heading is not None:
                html = "".join(node.html or "" for node in _below(heading))
                self._cuttings[target] = _Cutting(document.page, _title(heading), html)

    def fill_cards(self, document: Document) -> None:
        for card in document.select(".ts-pinned[data-card]:empty", needing=b"ts-pinned"):
            target = Target.parse(attribute(card, "data-card"))
            if target not in self._cuttings:
                message = f'"{target}" is on the screen but is no heading of a page in the site.'
                raise ProblemsFound([Problem(document.page.source.file, 1, message, "screen")])
            cutting = self._cuttings[target]
            append_html(card, cutting.html)
            _leave_out_extras(card)
            _keep_addresses(card, cutting.origin, document.page)
            _make_ids_unique(card)
            card.attrs["data-title"] = cutting.title
            title = f'<h3><a class="ts-title" {href(target)}>{escape(cutting.title)}</a></h3>'
            card.inner_html = title + (card.inner_html or "")

    def write(self) -> None:
        site = self._site
        titles = {id: ruleset.short for id, ruleset in site.project.rulesets.items()}
        site.write_data("screen", {"pages": site.links.pages, "homes": site.links.homes, "rulesets": titles})


def _heading(document: Document, anchor: str) -> Node | None:
    """The heading with this anchor, or with no anchor the first."""
    if document.article is None:
        return None
    for node in document.article.css(":is(h1, h2, h3, h4, h5, h6, .ts-former-anchor)"):
        if anchor in ("", attribute(node, "id")):
            return next(one for one in (node, *ancestors(node)) if one.tag in HEADINGS)
    return None


def _title(heading: Node) -> str:
    copy = heading.clone()
    for mark in copy.css(".headerlink"):
        mark.decompose()
    return text_of(copy)


def _below(heading: Node) -> Iterator[Node]:
    """What lies under a heading, up to the next that is as high."""
    node = heading.next
    while node is not None and not (node.tag in HEADINGS and str(node.tag) <= str(heading.tag)):
        yield node
        node = node.next


def _leave_out_extras(card: Node) -> None:
    """A screen is for looking things up. Examples and calculators stay only where the section has nothing else."""
    for mark in card.css(".headerlink"):
        mark.decompose()
    for selector in (".ts-example", "form[data-calculator]"):
        extras = card.css(selector)
        if _letters_in(card) > sum(map(_letters_in, extras)):
            for extra in reversed(extras):
                extra.decompose()


def _letters_in(node: Node) -> int:
    return len("".join(node.text().split()))


def _keep_addresses(card: Node, origin: BuiltPage, screen: BuiltPage) -> None:
    for name in ("href", "src"):
        for node in card.css(f"[{name}]"):
            address = attribute(node, name)
            if not (address.startswith("/") or urlsplit(address).scheme):
                node.attrs[name] = screen.root + urljoin(f"/{origin.url}", address).lstrip("/")


def _make_ids_unique(card: Node) -> None:
    prefix = attribute(card, "id")
    named = {name: f"[{name}]" for name in ("id", "for", "aria-describedby")} | {"name": ".tabbed-set > [name]"}
    for name, selector in named.items():
        for node in card.css(f".ts-pinned {selector}"):
            node.attrs[name] = f"{prefix}-{attribute(node, name)}"
