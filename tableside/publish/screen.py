"""Fills the rule sections of ready-made GM screens, and tells the reader's own where its pins are."""

import re
from html import unescape
from urllib.parse import urljoin

from tableside.kit.html.markup import escape
from tableside.kit.links import LinkError
from tableside.publish.linking import Linker
from tableside.publish.site import BuiltPage, Site
from tableside.sources.problems import Problem, ProblemsFound

_EMPTY_CARD = re.compile(r'(<div class="ts-card" id="([^"]*)" data-card="([^"]*)")></div>')
_BLOCK = re.compile(r"<(/?)(h[1-6]|article|div|section|details|blockquote|li)\b([^>]*)>")
_LEFT_OUT = re.compile(r'<a class="headerlink".*?</a>|<form class="ts-calculator".*?</form>', re.DOTALL)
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
        parts = _HEADING.match(_LEFT_OUT.sub("", _section(page.read(), anchor)))
        if not parts:
            if url:
                raise ProblemsFound([Problem(screen.source.file, 1, f'"{target}" is on the screen but is no heading.')])
            return match[0]
        title = re.sub("<[^>]*>", "", parts[1]).strip()
        body = _TAG.sub(lambda tag: _moved(tag[0], page, screen, id), parts[2])
        heading = f'<h2><a class="ts-title" href="{escape(screen.root + url)}">{title}</a></h2>'
        return f'{opening} data-title="{escape(unescape(title))}">{heading}{body}</div>'

    screen.write(_EMPTY_CARD.sub(card, screen.read()))


def _section(html: str, anchor: str) -> str:
    """From a heading to the next that is as high, or to the end of what holds it. With no `anchor`, from the first."""
    tags = _BLOCK.finditer(html, max(html.find("<article"), 0))
    wanted = f' id="{escape(anchor)}"' if anchor else ""
    heading = next((tag for tag in tags if tag[2][0] == "h" and wanted in tag[3]), None)
    if heading is None:
        return ""
    depth = 0
    for tag in tags:
        closing, name, _ = tag.groups()
        if name[0] != "h":
            depth += -1 if closing else 1
        if depth < 0 or (name[0] == "h" and name <= heading[2] and not depth and not closing):
            return html[heading.start() : tag.start()]
    return html[heading.start() :]


def _moved(tag: str, origin: BuiltPage, screen: BuiltPage, prefix: str) -> str:
    """A tag whose links still lead where they did, and whose ids are unique on the screen."""

    def address(match: re.Match[str]) -> str:
        path = urljoin(f"/{origin.url}", match[2]).lstrip("/")
        return f' {match[1]}="{screen.root}{path}"'

    return _NAME.sub(lambda match: f"{match[0]}{prefix}-", _ADDRESS.sub(address, tag))
