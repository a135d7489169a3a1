"""A ruleset's A to Z."""

from tableside.sources import Project


def index_html(project: Project, ruleset: str) -> str:
    return '<div class="ts-index"></div>'
