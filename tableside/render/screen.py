"""GM screens: a ruleset's ready-made one, and the empty frame of the reader's own."""

from tableside.kit.html.markup import attributes, link
from tableside.kit.links import page_target
from tableside.kit.text import plain
from tableside.render.calculator import calculator_html
from tableside.render.cells import cell_html
from tableside.render.table import table_html
from tableside.sources import Project


def screen_html(project: Project, ruleset: str) -> str:
    return _ready_made(project, ruleset) if ruleset else _own(project)


def _ready_made(project: Project, ruleset: str) -> str:
    """Rule sections are left empty here: `publish.screen` fills them once their pages are built."""
    cards = []
    for number, target in enumerate(dict.fromkeys(project.rulesets[ruleset].screen), 1):
        place, _, anchor = target.partition("#")
        kind, _, name = place.partition(":")
        if kind == "table" and name:
            pin, body = f"table:{name}", table_html(project, name, anchored=False)
            title = plain(project.source(name).title)
        elif kind == "calculator" and name:
            pin, body = f"calculator:{name}", calculator_html(project, name, prefix=f"card{number}-")
            title = project.calculator(name).title
        else:
            pin, body, title = page_target(place) + (anchor and f"#{anchor}"), "", ""
        marks = attributes(class_="ts-pinned", id=f"screen-{ruleset}-{number}", data_card=pin, data_title=title or None)
        cards.append(f"<div{marks}>{body}</div>")
    if not cards:
        return '<p class="ts-note">This screen is empty. List its parts under "screen" in ruleset.yml.</p>'
    credit = project.rulesets[ruleset].credit
    screen = attributes(class_="ts-screen", data_screen=ruleset, data_title=project.rulesets[ruleset].title)
    return (
        f'<div{screen}><div class="ts-screen-tools ts-ui"></div>'
        f'<div class="ts-pins">{"".join(cards)}</div>'
        + (f'<p class="ts-note">{cell_html(credit)}</p>' if credit else "")
        + "</div>"
    )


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
