"""Fills the rule sections of ready-made GM screens, and tells the reader's own where its pins are."""

import re
from collections.abc import Iterator
from html import unescape
from urllib.parse import urljoin

from tableside.kit.html.markup import escape
from tableside.kit.links import LinkError
from tableside.publish.linking import Linker
from tableside.publish.search.markup import HEADINGS, Token, split_article, text_of, tokens
from tableside.publish.site import BuiltPage, Site
from tableside.sources.problems import Problem, ProblemsFound

_EMPTY_CARD = re.compile(r'(<div class="ts-pinned" id="([^"]*)" data-card="([^"]*)")></div>')
_TAG = re.compile(r"<[a-z][^>]*>")
_ADDRESS = re.compile(r' (href|src)="(?![a-z]+:|/)([^"]*)"', re.IGNORECASE)
_NAME = re.compile(r' (id|for|name)="')
_HEADING = re.compile(r"<h\d[^>]*>(.*?)</h\d>(.*)", re.DOTALL)


def fill_screens(site: Site, linker: Linker) -> None:
    for page in site.pages:
        if any(block.kind == "screen" and block.name for block in page.source.directives):
            _fill(site, linker, page)
    titles = {id: ruleset.short for id, ruleset in site.project.rulesets.items()}
    site.write_data("screen", {"pages": site.links.pages, "homes": site.links.homes, "rulesets": titles})


def _fill(site: Site, linker: Linker, screen: BuiltPage) -> None:
    def card(match: re.Match[str]) -> str:
        opening, id, target = match[1], match[2], unescape(match[3])
        url = linker.url(target, screen)
        try:
            name, anchor = site.links.locate(target)
        except LinkError:
            return match[0]  # The linker has the fault.
        page = next(page for page in site.pages if page.source.target == name)
        parts = _HEADING.match("".join(token.html for token in _section(page.read(), anchor)))
        if not parts:
            if url:
                raise ProblemsFound([Problem(screen.source.file, 1, f'"{target}" is on the screen but is no heading.')])
            return match[0]
        title = escape(text_of(parts[1]))
        body = _TAG.sub(lambda tag: _moved(tag[0], page, screen, id), parts[2])
        heading = f'<h2><a class="ts-title" href="{escape(screen.root + url)}">{title}</a></h2>'
        return f'{opening} data-title="{title}">{heading}{body}</div>'

    screen.write(_EMPTY_CARD.sub(card, screen.read()))


def _section(html: str, anchor: str) -> Iterator[Token]:
    """From a heading to the next that is as high, or to the end of what holds it. With no `anchor`, from the first.

    Calculators are left out: they are put on a screen by name.
    """
    run = tokens(split_article(html)[1])
    heading = next((one for one in run if one.tag in HEADINGS and anchor in ("", one.attribute("id") or "")), None)
    if heading is None:
        return
    yield heading
    depth = 1
    for token in run:
        if not depth and (token.kind == "close" or (token.tag in HEADINGS and token.tag <= heading.tag)):
            return
        depth += {"open": 1, "close": -1}.get(token.kind, 0)
        if not (token.tag == "form" or token.has_class("headerlink")):
            yield token


def _moved(tag: str, origin: BuiltPage, screen: BuiltPage, prefix: str) -> str:
    """A tag whose links still lead where they did, and whose ids are unique on the screen."""

    def address(match: re.Match[str]) -> str:
        path = urljoin(f"/{origin.url}", match[2]).lstrip("/")
        return f' {match[1]}="{screen.root}{path}"'

    return _NAME.sub(lambda match: f"{match[0]}{prefix}-", _ADDRESS.sub(address, tag))
