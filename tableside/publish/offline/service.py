"""The service worker, and the list of files that it stores."""

import hashlib
import json
import re
from pathlib import Path

from tableside.kit.links import ASSETS
from tableside.publish.assets import WEB
from tableside.publish.replacing import files_in
from tableside.publish.site import Site

SCRIPT = "tableside-sw.js"
_VERSION = f"{ASSETS}/data/version.json"
_OPENING = "const SITE = "
_STAMP_OPENING = b"<!-- tableside "
_FIRST_BYTES = 8192
_HASH_LENGTH = 16
# Hosts keep some files to themselves, and readers never ask for others.
_NOT_STORED = re.compile(
    rf"""(.*/)?\..* | [^./]+ | web\.config | (vercel|staticwebapp\.config)\.json | 404\.html
    | .*\.(js|css)\.map | sitemap\.xml\.gz | {re.escape(SCRIPT)} | {re.escape(_VERSION)}""",
    re.VERBOSE,
)
# With the pages, these make the site work. Any other file, such as an image, may be left out of a reader's copy.
_ESSENTIAL = re.compile(rf"{ASSETS}/(?!icons/|images/|tables/|.*\.txt$).*|assets/javascripts/bundle\..*")
_MATERIAL_SEARCH = ("assets/javascripts/lunr/", "assets/javascripts/workers/search.")


def is_used(folder: Path, name: str) -> bool:
    """Whether a reader's browser can ever ask for this file."""
    if name.startswith(_MATERIAL_SEARCH):
        return (folder / "search/search_index.json").is_file()
    return not _NOT_STORED.fullmatch(name)


def stored_names(folder: Path) -> set[str]:
    """The files that a built site's service worker lists. None, if it has no such worker."""
    try:
        script = (folder / SCRIPT).read_text("utf-8").removeprefix(_OPENING)
        return set(json.JSONDecoder().raw_decode(script)[0]["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return set()


def write_service_worker(site: Site) -> None:
    """Pages hold no version, only their own hash, so that an edit changes just the files that it shows in."""
    pages = {page.path for page in site.pages}
    paths = {name: site.folder / name for name in files_in(site.folder) if is_used(site.folder, name)}
    files = {name: _stamp(path) if path in pages else _hash_of(path) for name, path in paths.items()}
    optional = [name for name, path in paths.items() if path not in pages and not _ESSENTIAL.fullmatch(name)]
    code = "".join((WEB / "sw" / name).read_text("utf-8") for name in ("copy.js", "ranges.js", "events.js"))
    version = _hash(f"{json.dumps([files, site.settings.serving])}{code}".encode())
    site.write_data("version", version)
    files[_VERSION] = _hash_of(site.folder / _VERSION)
    facts = {"version": version, "live": site.settings.serving, "files": files, "optional": optional}
    (site.folder / SCRIPT).write_bytes(f"{_OPENING}{json.dumps(facts, indent=0)};\n{code}".encode())


def _hash_of(path: Path) -> str:
    """Git may change the line ends of text on its way to the host, so text is hashed as if they were all LF."""
    with path.open("rb") as file:
        # Git takes a file with a null byte for binary. One that starts so, such as Python, need not be held in memory.
        if b"\0" in file.peek(_FIRST_BYTES):
            return hashlib.file_digest(file, "sha256").hexdigest()[:_HASH_LENGTH]
        content = file.read()
    return _hash(content if b"\0" in content else content.replace(b"\r\n", b"\n"))


def _stamp(page: Path) -> str:
    content = page.read_bytes()
    # A partial rebuild leaves some pages as they were.
    earlier = content.find(_STAMP_OPENING, -64)
    end = len(content) if earlier < 0 else earlier
    stamp = _hash(content[:end])
    with page.open("r+b") as file:
        file.seek(end)
        file.write(_STAMP_OPENING + f"{stamp} -->".encode())
    return stamp


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_HASH_LENGTH]
