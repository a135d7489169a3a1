"""The GM screen."""

from tableside.sources import Project


def screen_html(project: Project, ruleset: str) -> str:
    return '<div class="ts-screen"></div>'
