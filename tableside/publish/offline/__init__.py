"""What lets a site be installed and used with no connection."""

from functools import cache

from tableside.kit.links import ASSETS
from tableside.publish.assets import WEB
from tableside.publish.offline.install import MANIFEST, write_manifest
from tableside.publish.offline.not_found import write_not_found
from tableside.publish.offline.service import write_service_worker
from tableside.publish.site import BuiltPage, Site

SERVED_ONLY = "data-served"
"""Marks the tags that `pack` removes."""
NO_JEKYLL = ".nojekyll"
"""Without this file, GitHub Pages leaves out every name that starts with an underscore."""


def head_html(page: BuiltPage) -> str:
    assets = f"{page.root}{ASSETS}"
    script = f'Object.assign(document.createElement("script"),{{src:"{assets}/unserved.js"}})'
    return (
        f'<link {SERVED_ONLY} rel="apple-touch-icon" href="{assets}/icons/180.png">'
        f'<script {SERVED_ONLY}>location.protocol=="file:"&&document.head.append({script})</script>'
        f"<script {SERVED_ONLY}>{_inline('unloaded.js')}</script>"
    )


def head_start_html(page: BuiltPage) -> str:
    manifest = f'<link {SERVED_ONLY} rel="manifest" href="{page.root}{MANIFEST}">'
    if any(block.kind in ("calculator", "tracker") for block in page.source.directives):
        return f"{manifest}<script {SERVED_ONLY}>{_inline('headstart.js')}</script>"
    return manifest


@cache
def _inline(script: str) -> str:
    code = (WEB / "classic" / script).read_text("utf-8").partition("*/")[2]
    return " ".join(code.split())


def write_offline(site: Site) -> None:
    site.write("unserved.js", (WEB / "classic/unserved.js").read_bytes())
    (site.folder / NO_JEKYLL).touch()
    write_not_found(site)
    write_manifest(site)
    write_service_worker(site)
