"""The service worker, and the list of files that it stores."""

import hashlib
import json
import re
from pathlib import Path

from tableside.kit.links import ASSETS
from tableside.publish.assets import WEB
from tableside.publish.site import Site

SCRIPT = "tableside-sw.js"
_VERSION = f"{ASSETS}/data/version.json"
_STAMP = re.compile(rb"<!-- tableside \w+ -->")
# Hosts keep some files to themselves, and one that cannot be fetched would stop the whole copy.
_NOT_STORED = re.compile(
    rf"""(.*/)?\..* | [^./]+ | web\.config | (vercel|staticwebapp\.config)\.json | 404\.html
    | .*\.(js|css)\.map | sitemap\.xml\.gz | {re.escape(SCRIPT)} | {re.escape(_VERSION)}""",
    re.VERBOSE,
)
_MATERIAL_SEARCH = ("assets/javascripts/lunr/", "assets/javascripts/workers/search.")


def is_used(folder: Path, name: str) -> bool:
    """Whether a reader's browser can ever ask for this file."""
    if name.startswith(_MATERIAL_SEARCH):
        return (folder / "search/search_index.json").is_file()
    return not _NOT_STORED.fullmatch(name)


def files_in(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}


def write_service_worker(site: Site) -> None:
    """Pages hold no version, only their own hash, so that an edit changes just the files that it shows in."""
    pages = {page.path for page in site.pages}
    files = {
        name: _stamp(path) if path in pages else _hash(path.read_bytes())
        for name, path in files_in(site.folder).items()
        if is_used(site.folder, name)
    }
    code = b"".join((WEB / "sw" / name).read_bytes() for name in ("copy.js", "events.js"))
    version = _hash(json.dumps([files, site.settings.serving]).encode() + code)
    site.write_data("version", version)
    files[_VERSION] = _hash((site.folder / _VERSION).read_bytes())
    facts = json.dumps({"version": version, "live": site.settings.serving, "files": files}, indent=0)
    (site.folder / SCRIPT).write_bytes(f"const SITE = {facts};\n".encode() + code)


def _stamp(page: Path) -> str:
    content = page.read_bytes()
    # A partial rebuild leaves some pages as they were.
    end = _STAMP.search(content, max(len(content) - 64, 0))
    stamp = _hash(content[: end.start()] if end else content)
    with page.open("r+b") as file:
        file.seek(end.start() if end else len(content))
        file.write(f"<!-- tableside {stamp} -->".encode())
    return stamp


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
