"""The list of rulesets on the home page that `tableside new` writes."""

from tableside.importers.saving.changes import Changes
from tableside.importers.writer import page_text

_LAST_LINK = "- [My screen](screen.md)"


def link_from_home(changes: Changes, title: str) -> None:
    """Add a new ruleset to the list, if the page still has it."""
    site = changes.site
    name = site.name(site.docs / "index.md")
    text = changes.current(name) or b""
    link = f"- [{page_text(title)}]({site.ruleset}/index.md)\n"
    if _LAST_LINK.encode() in text and f"({site.ruleset}/index.md)".encode() not in text:
        changes.files[name] = text.replace(_LAST_LINK.encode(), (link + _LAST_LINK).encode(), 1)
