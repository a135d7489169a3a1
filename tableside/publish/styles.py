"""The one stylesheet: those of the theme's rules that the site can use, and all of ours."""

import re
from pathlib import Path

from tableside.kit.html.markup import attributes
from tableside.kit.links import ASSETS
from tableside.publish.accents import accent_styles
from tableside.publish.assets import WEB
from tableside.publish.cache import remembered
from tableside.publish.document import Document, append_html, attribute, insert_html_before
from tableside.publish.site import Site

_THEME_SHEETS = (
    'link[rel=stylesheet][href*="assets/stylesheets/"][href$=".min.css"]:is([href*="/main."], [href*="/palette."])'
)
_AUTHORS_SCRIPTS = 'script[src]:not([src*="assets/javascripts/bundle."]), article script'
_SCRIPTS_CLASS = re.compile(r"\b(?:(?:md|tabbed)-[\w-]+|js\b|focus-visible|mermaid)")
_SETTINGS = ("dir", "data-md-color-primary", "data-md-color-accent", "data-md-color-switching")
"""The theme's rules for these attributes are kept only for the values that are in a page, as its script sets no others.

It does set the last for a moment as each page loads, to stop colours fading. With that rule, the browser would work out
the whole page's styles again before the first paint.
"""


class Styles:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._theme_sheets: dict[str, None] = {}
        self._used: set[str] = set()
        self._has_authors_scripts = False

    def link(self, document: Document) -> None:
        """Ours holds the theme's styles and takes their place, so an author's own still come last."""
        theme = document.head.css(_THEME_SHEETS)
        link = attributes(
            rel="stylesheet",
            href=f"{document.page.root}{ASSETS}/tableside.css",
            data_holds=" ".join(attribute(sheet, "href").partition("assets/stylesheets/")[2] for sheet in theme),
        )
        if theme:
            insert_html_before(theme[0], f"<link{link}>")
        else:
            append_html(document.head, f"<link{link}>")
        for sheet in theme:
            sheet.decompose()

    def note_needs(self, document: Document) -> None:
        """For a finished page, which may be one that an earlier build left."""
        for link in document.head.css("link[data-holds]"):
            self._theme_sheets |= dict.fromkeys(attribute(link, "data-holds").split())
        for names in {node.attrs["class"] or "" for node in document.select("[class]")}:
            self._used.update(names.split())
        for name in _SETTINGS:
            for node in document.select(f"[{name}]", needing=name.encode()):
                self._used.update([f"{name}=", f"{name}={attribute(node, name)}"])
        if document.first(_AUTHORS_SCRIPTS):
            self._has_authors_scripts = True

    def write(self) -> None:
        folder = self._site.folder
        theme = _joined([folder / "assets/stylesheets" / name for name in self._theme_sheets])
        ours = _joined(sorted((WEB / "css").glob("*.css"))) + accent_styles(self._site.project).encode()
        scripts = _joined([*folder.glob("assets/javascripts/bundle.*.js"), *sorted((WEB / "js").rglob("*.js"))])

        def make() -> bytes:
            from tableside.publish import stylerules  # Most builds find the sheet cached, and need no CSS parser.

            # A script may give out any of the theme's classes that it names. What an author's script does is not known.
            used = self._used.union(_SCRIPTS_CLASS.findall(scripts.decode()))
            kept = theme.decode()
            if not self._has_authors_scripts:
                kept = stylerules.usable_part(kept, used, _SETTINGS)
            return (kept + stylerules.compact(ours.decode())).encode()

        recipe = _joined([Path(__file__), Path(__file__).with_name("stylerules.py")])
        needs = repr([self._has_authors_scripts, *sorted(self._used)]).encode()
        self._site.write("tableside.css", remembered("styles", [theme, ours, scripts, recipe, needs], make))


def _joined(paths: list[Path]) -> bytes:
    return b"\n".join(path.read_bytes() for path in paths)
