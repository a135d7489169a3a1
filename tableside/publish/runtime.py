"""Puts Pyodide and the project's program into the site."""

from tableside.publish.site import Site


def write_runtime(site: Site) -> None:
    pass
