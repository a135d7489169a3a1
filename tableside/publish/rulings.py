"""What a page needs to follow a reader's house rules: the rulings that have options, and the wording of each."""

from selectolax.lexbor import LexborHTMLParser

from tableside.kit.links import element_id
from tableside.kit.tables import published_option, ruling_id
from tableside.publish.linking import resolve_links_in
from tableside.publish.site import Site
from tableside.render.cells import cell_html
from tableside.render.rulings import chooser_html, rulings_with_options, sentences_of


def write_rulings(site: Site) -> None:
    """As `Ruling` in `rulings/words.js`."""
    rulings = {
        ruling_id(row): {
            "topic": row["Topic"],
            "anchor": element_id(row.link),
            "published": published_option(row),
            "sentences": {option: _linked(site, cell_html(text)) for option, text in sentences_of(row).items()},
            "chooser": _linked(site, chooser_html(row)),
        }
        for source in site.project.tables.values()
        for row in rulings_with_options(source.table)
    }
    site.write_data("rulings", rulings)


def _linked(site: Site, html: str) -> str:
    """With addresses from the site's root."""
    body = LexborHTMLParser(html).body
    if body is None:
        return html
    resolve_links_in(body, site)
    return body.inner_html or ""
