"""The button that adds a cell to the modifier tray. It works anywhere in a page."""

from tableside.kit.html.markup import escape
from tableside.render.cells import can_be_tapped, cell_tokens, is_its_own_html
from tableside.sources.modifiers import ModifierCell


def modifier_html(cell: ModifierCell, markdown: str, html: str) -> str:
    """A cell's `html` with its button: around it when it is a bare number, and otherwise after it."""
    opening = f'<button type="button" data-mod="{escape(cell.id)}"'
    if cell.amount is None or (not is_its_own_html(markdown) and can_be_tapped(cell_tokens(markdown))):
        return f'{html} {opening} aria-label="Add to the tray">±</button>'
    return f"{opening}>{html}</button>"
