"""GM screens: a ruleset's ready-made one, and the empty frame of the reader's own."""

from tableside.kit.html.markup import attributes, escape, link
from tableside.kit.links import Target
from tableside.kit.text import plain
from tableside.render.calculator import calculator_html
from tableside.render.cells import cell_html
from tableside.render.table import table_html
from tableside.sources import Project
from tableside.sources.model import TableSource
from tableside.sources.tables.modifiers import modifier_cells

_MODIFIERS = "Modifiers"


def screen_html(project: Project, ruleset: str) -> str:
    return _ready_made(project, ruleset) if ruleset else _own(project)


def _ready_made(project: Project, id: str) -> str:
    ruleset = project.rulesets[id]
    if not ruleset.screen:
        return '<p class="ts-note">This screen is empty. List its parts under "screen" in ruleset.yml.</p>'
    groups: dict[str, list[str]] = {_MODIFIERS: []}
    for number, target in enumerate(dict.fromkeys(map(Target.parse, ruleset.screen)), 1):
        groups.setdefault(_group(project, target), []).append(_card(project, target, id, number))
    links, sections = [], []
    for number, title in enumerate(filter(groups.get, groups), 1):
        anchor = escape(f"screen-{id}-group-{number}")
        links.append(f'<a href="#{anchor}">{escape(title)}</a>')
        sections.append(
            f'<section class="ts-screen-group"><h2 id="{anchor}">{escape(title)}</h2>{"".join(groups[title])}</section>'
        )
    parts = [
        '<div class="ts-screen-tools ts-ui"></div>',
        f'<nav class="ts-screen-bar" aria-label="Parts of the screen">{"".join(links)}</nav>' if len(links) > 1 else "",
        f'<div class="ts-pins">{"".join(sections)}</div>',
        f'<p class="ts-note">{cell_html(ruleset.credit)}</p>' if ruleset.credit else "",
    ]
    return f"<div{attributes(class_='ts-screen', data_screen=id, data_title=ruleset.title)}>{''.join(parts)}</div>"


def _group(project: Project, target: Target) -> str:
    """Tables of modifiers stand together. Every other part goes under the title of the page that it comes from."""
    if target.kind == "table" and _is_mostly_modifiers(project.source(target.name)):
        return _MODIFIERS
    page = target.name if target.kind == "page" else project.homes.get(target.whole)
    return plain(project.pages[page].title) if page in project.pages else "More"


def _is_mostly_modifiers(source: TableSource) -> bool:
    rows = {row for row, _ in modifier_cells(source)}
    return len(rows) * 2 > len(source.table)


def _card(project: Project, target: Target, ruleset: str, number: int) -> str:
    """A rule section is left empty here: `publish.screen` fills it once its page is built."""
    if target.kind == "table":
        pin, title = target.whole, plain(project.source(target.name).title)
        body = table_html(project, target.name, anchored=False)
    elif target.kind == "calculator":
        pin, title = target.whole, project.calculator(target.name).title
        body = calculator_html(project, target.name, prefix=f"card{number}-")
    else:
        pin, title, body = str(target), "", ""
    marks = attributes(class_="ts-pinned", id=f"screen-{ruleset}-{number}", data_card=pin, data_title=title or None)
    return f"<div{marks}>{body}</div>"


def _own(project: Project) -> str:
    links = "".join(
        f"<li>{link(ruleset.short, project.homes[f'screen:{id}'] or 'index')}</li>"
        for id, ruleset in project.rulesets.items()
        if id and f"screen:{id}" in project.homes
    )
    return (
        '<div class="ts-screen" data-screen=""><div class="ts-screen-tools ts-ui"></div><div class="ts-pins"></div>'
        '<noscript><p class="ts-note">Your own screen needs JavaScript.</p></noscript>'
        + (f'<div class="ts-shelf"><p class="ts-title">Ready-made screens</p><ul>{links}</ul></div>' if links else "")
        + "</div>"
    )
