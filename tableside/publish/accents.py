"""Each ruleset's colour and emblem."""

from colorsys import hls_to_rgb, rgb_to_hls
from urllib.parse import urljoin

from tableside.publish.document import Document, append_html, attribute, insert_html_before
from tableside.render.icons import icon_svg
from tableside.sources import Project

Colour = tuple[float, float, float]

# `--ts-mark` in 10-theme.css: of the backgrounds that an accent is read on, the nearest to it in each theme.
_LIGHT_BACKGROUND, _DARK_BACKGROUND = "#fbe3a0", "#4d3d14"
# WCAG asks 4.5 of text. Thin light letters on a dark page read better with more.
_LIGHT_CONTRAST, _DARK_CONTRAST = 4.6, 5.2
_OPENING_LETTERS = 120


def accent_styles(project: Project) -> str:
    """CSS that sets `--ts-accent` on a ruleset's pages, and on its tables and calculators wherever they stand."""
    rules = []
    for ruleset in project.rulesets.values():
        if not ruleset.accent:
            continue
        name = "".join(sign if sign.isalnum() else f"\\{ord(sign):x} " for sign in ruleset.id)
        page, part = f':has(>[data-accent="{name}"])', f':is([data-ruleset="{name}"],[data-accent="{name}"])'
        light = readable(ruleset.accent, _LIGHT_BACKGROUND, _LIGHT_CONTRAST)
        dark = readable(ruleset.accent, _DARK_BACKGROUND, _DARK_CONTRAST)
        slate = 'body[data-md-color-scheme="slate"]'
        rules.append(f"body{page},{part}{{--ts-accent:{light}}}")
        rules.append(f"@media screen{{{slate}{page},{slate} {part}{{--ts-accent:{dark}}}}}")
    return "\n".join(rules)


def readable(colour: str, background: str, wanted: float) -> str:
    """The colour, made just as much darker or lighter as it takes to have this contrast with the background."""
    behind = _luminance(_parsed(background))
    hue, lightness, saturation = rgb_to_hls(*_parsed(colour))
    step = -0.01 if behind > 0.5 else 0.01
    while True:
        shade = hls_to_rgb(hue, min(max(lightness, 0), 1), saturation)
        darker, lighter = sorted((behind, _luminance(shade)))
        if (lighter + 0.05) / (darker + 0.05) >= wanted or not 0 <= lightness <= 1:
            return "#" + bytes(round(part * 255) for part in shade).hex()
        lightness += step


def _parsed(colour: str) -> Colour:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red / 255, green / 255, blue / 255


def _luminance(colour: Colour) -> float:
    """As WCAG defines it."""
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def mark_page(document: Document) -> None:
    """The container takes the accent, since the router replaces it, and the page's title takes the emblem."""
    source = document.page.source
    ruleset = document.site.project.rulesets.get(source.ruleset)
    if ruleset is None:
        return
    if container := document.first("body > .md-container"):
        container.attrs["data-accent"] = ruleset.id
    if title := document.first("article h1"):
        if ruleset.emblem:
            append_html(title, _emblem(ruleset.emblem))
        if source.target == ruleset.id:
            title.attrs["data-title-page"] = ""
            _mark_opening(document)


def _mark_opening(document: Document) -> None:
    """A first paragraph gets a drop capital if it starts with a plain letter and has lines to wrap around it."""
    if paragraph := document.first("article > h1 + p"):
        start = paragraph.first_child
        starts_plainly = start is not None and start.is_text_node and start.text()[:1].isupper()
        if starts_plainly and len(paragraph.text()) >= _OPENING_LETTERS:
            paragraph.attrs["data-opening"] = ""


def mark_shelves(document: Document) -> None:
    """A link on a shelf takes the accent and emblem of the ruleset that it leads to."""
    site = document.site
    links = document.select(".ts-shelf > ul > li > a:first-child", needing=b"ts-shelf")
    owners = {f"/{page.url}": page.source.ruleset for page in site.pages} if links else {}
    for link in links:
        ruleset = site.project.rulesets.get(owners.get(urljoin(f"/{document.page.url}", attribute(link, "href")), ""))
        if ruleset and ruleset.id != document.page.source.ruleset and link.parent is not None:
            link.parent.attrs["data-accent"] = ruleset.id
            if ruleset.emblem:
                insert_html_before(link, _emblem(ruleset.emblem))


def _emblem(name: str) -> str:
    return f'<span class="ts-emblem" aria-hidden="true">{icon_svg(name)}</span>'
