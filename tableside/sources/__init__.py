"""A project's files as dataclasses, with a list of the problems found in them."""

from tableside.sources.project import Project, load_project

__all__ = ["Project", "load_project"]
