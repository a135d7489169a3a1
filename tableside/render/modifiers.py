"""The button that adds a cell to the modifier tray. It works anywhere in a page."""

from tableside.kit.html.markup import escape
from tableside.render.cells import can_be_tapped, cell_html, cell_tokens, has_markup
from tableside.sources.tables.modifiers import ModifierCell

SIGN = "±"
LABEL = "Add to the tray"


def is_its_own_button(cell: ModifierCell, text: str) -> bool:
    """A bare number is. Any other cell is followed by a button with the `SIGN`."""
    return cell.amount is not None and not (has_markup(text) and can_be_tapped(cell_tokens(text)))


def modifier_html(cell: ModifierCell, text: str) -> str:
    opening = f'<button type="button" data-mod="{escape(cell.id)}"'
    if is_its_own_button(cell, text):
        return f"{opening}>{cell_html(text)}</button>"
    return f'{cell_html(text)} {opening} aria-label="{LABEL}">{SIGN}</button>'
