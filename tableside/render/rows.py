"""A table's rows, with what their cells hold beyond text: images, dice, modifiers and links to the row."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import repeat
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from tableside.kit.html.markup import attributes
from tableside.kit.links import element_id, href
from tableside.render.cells import (
    Pass,
    can_be_tapped,
    cell_tokens,
    html_token,
    is_its_own_html,
    text_token,
    tokens_html,
)
from tableside.render.creatures import add_button
from tableside.render.dice import MAY_HOLD_DICE, dice_in
from tableside.render.modifiers import modifier_html
from tableside.render.rolling import mark_links_rolled_on, mark_rolling_again
from tableside.render.rulings import chooser_html, rulings_with_options
from tableside.sources import Project
from tableside.sources.model import TableSource
from tableside.sources.tables.images import find_image
from tableside.sources.tables.modifiers import modifiers_in
from tableside.sources.tables.rowids import row_ids

_EAGER_IMAGE_ROWS = 50


class _Column(NamedTuple):
    cells: list[str]
    tappable: set[int]
    """The rows whose cell has a link, button or image of its own."""


def rows_html(
    project: Project, source: TableSource, shown: Sequence[int], *, labelled: bool, anchored: bool, creatures: bool
) -> Iterator[str]:
    """`labelled` cells carry their header, for cards. Rows of `creatures` end in Add to fight."""
    table = source.table
    prefix = element_id(table.link)
    first_label, *labels = (_label(source, at) if labelled else "" for at in shown)
    (names, tappable_names), *others = (column_html(project, source, at) for at in shown)
    cells = [[f"<td{label}>{html}</td>" for html in other.cells] for label, other in zip(labels, others, strict=True)]
    if creatures:
        cells.append([f'<td class="ts-add ts-ui">{add_button(project, row)}</td>' for row in table])

    # A name speaks for itself on a card, but a bare number or a result needs its header.
    names_rows = not any(roll.across for roll in source.rolls) and any(map(str.isalpha, "".join(table.names[:50])))
    opening = '<th scope="row">' if names_rows else f'<th scope="row"{first_label}>'
    rests = map("".join, zip(*cells, strict=True)) if cells else repeat("")
    for row, (name, rest, anchor, row_id) in enumerate(zip(names, rests, table.anchors, row_ids(table), strict=False)):
        link = f'href="#{prefix}--{row_id}"' if anchored else href(f"{table.link}#{anchor}")
        if anchored and row_id != anchor:
            link += f' id="{prefix}--{row_id}"'
        if name and row not in tappable_names:
            name = f'<a class="ts-row" {link}>{name}</a>'
        else:
            name += f' <a class="ts-row" {link} aria-label="Link to this row">#</a>'
        marks = f' id="{prefix}--{anchor}"' if anchored else ""
        yield f"<tr{marks}>{opening}{name}</th>{rest}</tr>"


def column_html(project: Project, source: TableSource, column: int) -> _Column:
    texts = [cells[column] for cells in source.table.cells]
    drawn = _Column(list(texts), set())
    passes = _passes(project, source)
    for row in _more_than_text(texts):
        text = texts[row]
        tokens = cell_tokens(text, passes if "](" in text or _may_roll(text) else ())
        drawn.cells[row] = tokens_html(tokens)
        if can_be_tapped(tokens):
            drawn.tappable.add(row)
    for row, modifier in modifiers_in(source, column):
        drawn.cells[row] = modifier_html(modifier, texts[row])
        drawn.tappable.add(row)
    for ruling in rulings_with_options(source.table):
        if column == source.table.position("Choice"):
            drawn.cells[ruling.index] = chooser_html(ruling)
    return drawn


def _more_than_text(column: Sequence[str]) -> list[int]:
    """The rows whose cells have to be parsed. Most columns have none, which one look at the whole column tells."""
    whole = " ".join(column)
    if _may_roll(whole):
        return [row for row, text in enumerate(column) if _may_roll(text) or not is_its_own_html(text)]
    if is_its_own_html(whole):
        return []
    return [row for row, text in enumerate(column) if not is_its_own_html(text)]


def _may_roll(text: str) -> bool:
    return "roll" in text.lower() or bool(MAY_HOLD_DICE.search(text))


def _label(source: TableSource, column: int) -> str:
    table = source.table
    return attributes(data_label=table.column_names[column] if table.columns[column] else None)


def _passes(project: Project, source: TableSource) -> list[Pass]:
    passes: list[Pass] = []
    if source.rolls or source.random_row:
        passes += [partial(mark_links_rolled_on, project), mark_rolling_again]
    passes.append(partial(_images, project, source))
    # A tap in a grid picks its cell.
    return passes if source.grid else [*passes, _dice_buttons]


def _images(project: Project, source: TableSource, tokens: Sequence[Token]) -> Iterator[Token]:
    """`publish.tables` gives each its address."""
    for token in tokens:
        file = find_image(project, source, unquote(str(token.attrs["src"]))) if token.type == "image" else None
        if file:
            path = os.path.relpath(file, project.root).replace(os.sep, "/")
            # An image that loads late moves the page, which is worth it only where there are very many.
            loading = "lazy" if len(source.table) > _EAGER_IMAGE_ROWS else None
            yield html_token("img", f"<img{attributes(data_file=path, alt=token.content, loading=loading)}>")
        else:
            yield token


def _dice_buttons(tokens: Sequence[Token]) -> Iterator[Token]:
    in_link = False
    for token in tokens:
        in_link = token.type == "link_open" or (in_link and token.type != "link_close")
        if token.type != "text" or in_link:
            yield token
            continue
        done = 0
        for start, end, button in dice_in(token.content):
            yield text_token(token.content[done:start])
            yield html_token("button", button)
            done = end
        yield text_token(token.content[done:])
