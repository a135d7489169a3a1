"""Turns the site that MkDocs or Zensical wrote into a Tableside site. It needs only the finished files."""

from pathlib import Path

from tableside.publish.assets import write_assets
from tableside.publish.dress import dress
from tableside.publish.linking import Linker
from tableside.publish.offline import write_offline
from tableside.publish.runtime import write_runtime
from tableside.publish.screen import fill_screens
from tableside.publish.search import SearchIndex
from tableside.publish.site import Settings, Site, survey
from tableside.publish.tray import write_tray
from tableside.sources import Project

__all__ = ["Settings", "Site", "publish"]


def publish(folder: Path, project: Project, settings: Settings) -> None:
    """Raises ProblemsFound for broken rule links, and TablesideError when the runtime cannot be had."""
    site = survey(folder, project, settings)
    linker = Linker(site)
    index = SearchIndex(site)
    for page in site.pages:
        html = index.add(page, page.read())
        page.write(dress(site, page, linker.resolve(page, html)))
    index.finish(linker)
    fill_screens(site, linker)
    linker.finish()
    write_tray(site)
    write_assets(site)
    write_runtime(site)
    write_offline(site)
