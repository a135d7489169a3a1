"""The page that a host shows for an address that the site does not have."""

from html import escape

from selectolax.lexbor import LexborHTMLParser

from tableside.publish.assets import WEB
from tableside.publish.site import Site

_THEME_HEADING = "404 - Not found"
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>Page not found - {name}</title>
<body style="font: 18px/1.5 system-ui; margin: 2em; background: Canvas">
<main>
<h1>Page not found</h1>
<p>It may have been renamed or removed. <a id="home" href="{home}">Go to {name}</a>.</p>
</main>
<script>{script}</script>
</html>
"""


def write_not_found(site: Site) -> None:
    """The theme's page finds its styles and links from `site_url`, so without that it breaks under a path.

    Ours needs no other file, and looks for the site's root. One that the author wrote is left alone.
    """
    path = site.folder / "404.html"
    if not path.is_file():
        return
    page = LexborHTMLParser(path.read_text("utf-8", "replace"))
    article, logo = page.css_first("article"), page.css_first("a.md-logo")
    if article and article.text().strip() == _THEME_HEADING:
        home = logo.attributes.get("href") if logo else None
        script = (WEB / "classic/not-found.js").read_text("utf-8")
        path.write_bytes(
            _PAGE.format(name=escape(site.settings.name), home=escape(home or "/"), script=script).encode()
        )
