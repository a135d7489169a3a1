"""The button that adds a cell to the modifier tray. It works anywhere in a page."""

from tableside.kit.html.markup import escape
from tableside.sources.modifiers import ModifierCell


def modifier_html(cell: ModifierCell, html: str) -> str:
    """A cell's `html` with its button: around it when it is a bare number, and otherwise after it."""
    opening = f'<button type="button" data-mod="{escape(cell.id)}"'
    if cell.amount is None or "<a " in html:
        return f'{html} {opening} aria-label="Add to the tray">±</button>'
    return f"{opening}>{html}</button>"
