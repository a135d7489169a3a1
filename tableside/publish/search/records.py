"""Sections and calculators as the data that hits and popovers are drawn from. See web/js/search/cards.js."""

from typing import Any
from urllib.parse import quote

from tableside.publish.search.sections import Section
from tableside.publish.site import Site

Record = dict[str, Any]


def section_record(section: Section) -> Record:
    record = {"url": section_url(section), "title": section.title, "trail": section.trail, "lines": section.lines}
    return record | {"stats": section.stats, "creature": section.creature} if section.entry else record


def section_url(section: Section) -> str:
    if section.entry:
        return section.url
    return section.page.url + (f"#{quote(section.anchor)}" if section.anchor and section.level > 1 else "")


def calculator_record(site: Site, id: str, section: Section) -> Record:
    calculator = site.project.calculator(id)
    with site.project.active():
        labels = [field.label for field in calculator.fields]
    return {
        "url": site.links.url(f"calculator:{id}"),
        "title": calculator.title,
        "trail": trail_through(section),
        "summary": calculator.docstring.summary,
        "labels": labels + [value.label for value in calculator.docstring.returns.values()],
    }


def trail_through(section: Section) -> tuple[str, ...]:
    """The headings above something that stands in the section."""
    return (*section.trail, section.title)
