"""Puts the scripts into the site, with a download of each table that offers one."""

from pathlib import Path

from tableside.publish.scripts import joined_scripts
from tableside.publish.site import Site
from tableside.render.table import LONG_FROM_ROWS
from tableside.sources.tables.export import safe_csv

WEB = Path(__file__).parent.parent / "web"


def write_assets(site: Site) -> None:
    for path, script in joined_scripts(WEB / "js").items():
        site.write(f"js/{path}", script.encode())
    for name, source in site.project.tables.items():
        if len(source.table) >= LONG_FROM_ROWS:
            site.write(f"tables/{name}.csv", safe_csv(source))
