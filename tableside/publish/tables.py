"""The passes for tables and dice, and the data for results that roll on."""

from pathlib import Path
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser

from tableside.kit.links import ASSETS
from tableside.kit.text import slug
from tableside.publish.document import HEADINGS, Document, Node, attribute, classes, insert_html_before, text_of
from tableside.publish.linking import resolve_links_in
from tableside.publish.site import Site
from tableside.render.dice import MAY_HOLD_DICE, dice_in
from tableside.render.rolling import tables_rolled_on
from tableside.render.table import figure_html

_NOT_PROSE = HEADINGS | {
    *("a", "button", "code", "pre", "kbd", "summary", "th", "label", "form", "select", "textarea"),
    *("script", "style", "template", "noscript", "svg", "math", "nav"),
}
_OWN_PROSE = ("ts-example", "ts-statblock")
"""How the classes start of those of Tableside's own elements that hold an author's prose."""


def make_dice_roll(document: Document) -> None:
    """Turns the dice in a page's prose into buttons. A table's cells have theirs already."""
    if document.article is not None and not document.is_published:
        _dice_within(document.article)


def _dice_within(element: Node) -> None:
    for node in list(element.iter(include_text=True)):
        if node.is_text_node:
            _dice_in_text(node)
        elif node.is_element_node and _may_get_buttons(node) and MAY_HOLD_DICE.search(node.text(separator=" ")):
            _dice_within(node)


def _may_get_buttons(element: Node) -> bool:
    own = [name for name in classes(element) if name.startswith("ts-")]
    is_formula = "arithmatex" in classes(element)
    return element.tag not in _NOT_PROSE and not is_formula and all(name.startswith(_OWN_PROSE) for name in own)


def _dice_in_text(node: Node) -> None:
    text = node.text_content or ""
    done = 0
    for start, end, button in dice_in(text):
        node.insert_before(text[done:start])
        insert_html_before(node, button)
        done = end
    if done:
        node.replace_with(text[done:])


def mark_repeated_titles(document: Document) -> None:
    """Marks each table whose caption only repeats the heading above it, so that the styles can leave that out."""
    heading = ""
    has_tables = any(block.kind == "table" for block in document.page.source.directives)
    for node in document.select("article :is(h1, h2, h3, h4, h5, h6, .ts-table > figcaption)") if has_tables else ():
        if node.tag in HEADINGS:
            heading = slug(text_of(node))
        elif node.parent and node.first_child and heading:
            # An import puts the name of a creature before a title that many share, as in "Wolf: Actions".
            title = text_of(node.first_child)
            if heading in (slug(title), slug(title.partition(": ")[2])):
                node.parent.attrs["data-under-its-title"] = ""


def place_images(document: Document) -> None:
    """Gives the images in cells their addresses, and puts their files in the site."""
    _place_images(document.site, document.body, document.page.root)


def _place_images(site: Site, holder: Node, root: str) -> None:
    project = site.project
    for image in holder.css(".ts-table img[data-file]"):
        path = attribute(image, "data-file")
        file = (project.root / path).resolve()
        name = Path(path).as_posix().replace("../", "")
        address = file.relative_to(project.docs).as_posix() if file.is_relative_to(project.docs) else ""
        # The site generator has copied those among the pages.
        if not (address and (site.folder / address).is_file()):
            address = f"{ASSETS}/images/{name}"
            site.copy(f"images/{name}", file)
        del image.attrs["data-file"]
        image.attrs["src"] = root + quote(address)


def write_rolls(site: Site) -> None:
    """The figure of each table that a result rolls on, with addresses from the site's root."""
    figures = {}
    for id, source in tables_rolled_on(site.project).items():
        body = LexborHTMLParser(figure_html(site.project, source, anchored=False)).body
        assert body is not None  # The parser supplies it.
        resolve_links_in(body, site)
        _place_images(site, body, "")
        figures[id] = body.inner_html
    if figures:
        site.write_data("rolls", figures)
