"""Adds Tableside's styles, script and dock to a page."""

import re

from tableside.kit.html.markup import attributes, escape
from tableside.kit.links import ASSETS
from tableside.publish.offline import head_html
from tableside.publish.site import BuiltPage, Site

_ICONS = {
    "Contents": "M4 6h16M4 12h16M4 18h16",
    "Search": "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 21 21",
    "Tray": "M3 14v5h18v-5M12 4v10M7 9h10",
    "Screen": "M3 7l6-2h6l6 2v13l-6-2H9l-6 2zM9 5v13M15 5v13",
    "Fight": "M4 4l13 13M20 4 7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
}
# early.js imports the first two. Named here, all three are fetched at once.
_SCRIPTS = ("site", "python/python", "python/early", "main")
_THEME_STYLES = re.compile(
    r'(?:\s*<link rel="stylesheet" href="[^"]*assets/stylesheets/[^"]*\.min\.css">)+|(?=</head>)'
)
# tableside.css holds it.
_PALETTE = re.compile(r'<link rel="stylesheet" href="[^"]*assets/stylesheets/palette\.\w+\.min\.css">')
# Given a repository, Material asks its host for a star count. The link works without that.
_SOURCE_FACTS = ' data-md-component="source"'
# Where storage is blocked, Material's own storage helpers throw and stop its script.
_BLOCKED_STORAGE = "<script>try{localStorage}catch{__md_get=__md_set=()=>null}</script>"
# Rulesets share page titles, and a phone shows no menu, so the header says whose numbers these are.
_HEADER_TOPIC = re.compile(r'<div class="md-header__topic"[^>]*>\s*<span class="md-ellipsis">')


def dress(site: Site, page: BuiltPage, html: str) -> str:
    assets = f"{page.root}{ASSETS}"
    if f"{assets}/tableside.css" in html:
        return html  # A partial rebuild left this page as it was.
    # Straight after the theme's styles, ours load with them, and an author's own still come last.
    html = _THEME_STYLES.sub(lambda match: f'{match[0]}<link rel="stylesheet" href="{assets}/tableside.css">', html, 1)
    html = _PALETTE.sub("", html, 1)
    head = _BLOCKED_STORAGE + head_html(page)
    # Named by `src`, the modules would be fetched at once, and hold up the first paint.
    scripts = "".join(f'<script type="module">import "{assets}/js/{name}.js"</script>' for name in _SCRIPTS)
    before, end, after = html.rpartition("</body>")
    html = f"{before}{scripts}{end}{after}" if end else html + scripts
    marks = attributes(data_page=page.source.target, data_ruleset=page.source.ruleset)
    html = re.sub(r"<article\b", lambda match: match[0] + marks, html.replace(_SOURCE_FACTS, ""), count=1)
    if page.source.ruleset and len(site.project.rulesets) > 1:
        name = escape(site.project.rulesets[page.source.ruleset].short)
        html = _HEADER_TOPIC.sub(lambda match: f"{match[0]}{name} · ", html, count=2)
    return html.replace("</head>", f"{head}</head>", 1).replace("</main>", f"</main>{_dock(site, page)}", 1)


def _dock(site: Site, page: BuiltPage) -> str:
    """The tools that are always under the thumb."""

    def face(label: str) -> str:
        return f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{_ICONS[label]}"/></svg><span>{label}</span>'

    def link(label: str, *blocks: str) -> str:
        home = next((site.links.homes[block] for block in blocks if block in site.links.homes), None)
        if home is None:
            return ""
        return f'<a href="{escape(page.root + site.links.pages[home])}" data-dock="{label.lower()}">{face(label)}</a>'

    ruleset = page.source.ruleset
    buttons = "".join(
        f'<button type="button" data-dock="{label.lower()}">{face(label)}</button>'
        for label in ("Contents", "Search", "Tray")
    )
    links = link("Screen", "screen:", f"screen:{ruleset}") + link("Fight", f"tracker:{ruleset}")
    return f'<nav class="ts-dock" aria-label="Table tools">{buttons}{links}</nav>'
