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
        f'<link {SERVED_ONLY} rel="manifest" href="{page.root}{MANIFEST}">'
        f'<link {SERVED_ONLY} rel="apple-touch-icon" href="{assets}/icons/180.png">'
        f'<script {SERVED_ONLY}>location.protocol=="file:"&&document.head.append({script})</script>'
        f"<script {SERVED_ONLY}>{_unloaded_script()}</script>"
    )


def head_start_html(page: BuiltPage) -> str:
    """A reader who follows a link to a calculator wants its answer, so Python starts before the page is laid out."""
    if not any(block.kind in ("calculator", "tracker") for block in page.source.directives):
        return ""
    scripts = f"{page.root}{ASSETS}/js"
    modules = f'[import("{scripts}/python/python.js"),import("{scripts}/site.js")]'
    start = f"Promise.all({modules}).then(([python])=>python.prepare(),()=>{{}})"
    return f"<script {SERVED_ONLY}>if(/^#(calculator|tracker)-/.test(location.hash)){start}</script>"


@cache
def _unloaded_script() -> str:
    code = (WEB / "classic/unloaded.js").read_text("utf-8").partition("*/")[2]
    return " ".join(code.split())


def write_offline(site: Site) -> None:
    site.write("unserved.js", (WEB / "classic/unserved.js").read_bytes())
    (site.folder / NO_JEKYLL).touch()
    write_not_found(site)
    write_manifest(site)
    write_service_worker(site)
