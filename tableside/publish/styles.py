"""The stylesheets. A page waits only for the rules that the site's pages can use, and then fetches the whole sheet."""

from functools import partial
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
_LOAD_WHOLE_SHEET = f'<script type="module">{(WEB / "classic/styles.js").read_text("utf-8")}</script>'
_ADDED_BY_THEME = (
    "js", "md-typeset__scrollwrap", "md-typeset__table", "md-code__nav", "md-code__button", "md-clipboard",
    "tabbed-control", "tabbed-control--prev", "tabbed-control--next", "tabbed-button", "tabbed-labels--linked",
)  # fmt: skip
"""Material's script gives out these classes before the whole sheet has come."""


class Styles:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._theme_sheets: dict[str, None] = {}
        self._classes = set(_ADDED_BY_THEME)

    def link(self, document: Document) -> None:
        """Ours hold the theme's styles and take their place, so an author's own still come last."""
        root = document.page.root
        theme = document.head.css(_THEME_SHEETS)
        link = attributes(
            rel="stylesheet",
            href=f"{root}{ASSETS}/first.css",
            data_whole=f"{root}{ASSETS}/tableside.css",
            data_holds=" ".join(attribute(sheet, "href").partition("assets/stylesheets/")[2] for sheet in theme),
        )
        if theme:
            insert_html_before(theme[0], f"<link{link}>")
        else:
            append_html(document.head, f"<link{link}>")
        for sheet in theme:
            sheet.decompose()
        append_html(document.body, _LOAD_WHOLE_SHEET)

    def note_needs(self, document: Document) -> None:
        """For a finished page, which may be one that an earlier build left."""
        for link in document.head.css("link[data-holds]"):
            self._theme_sheets |= dict.fromkeys(attribute(link, "data-holds").split())
        for names in {node.attrs["class"] or "" for node in document.select("[class]")}:
            self._classes.update(names.split())

    def write(self) -> None:
        site = self._site
        theme = [site.folder / "assets/stylesheets" / name for name in self._theme_sheets]
        sheets = [path.read_text("utf-8") for path in (*theme, *sorted((WEB / "css").glob("*.css")))]
        whole = "\n".join([*sheets, accent_styles(site.project)])
        site.write("tableside.css", whole.encode())
        recipe = Path(__file__).with_name("stylerules.py").read_bytes()
        inputs = [whole.encode(), " ".join(sorted(self._classes)).encode(), recipe]
        site.write("first.css", remembered("styles", inputs, partial(_cut, whole, self._classes)))


def _cut(sheet: str, used: set[str]) -> bytes:
    from tableside.publish.stylerules import cut_to_classes  # Most builds find it cached, and need no CSS parser.

    return cut_to_classes(sheet, used).encode()
