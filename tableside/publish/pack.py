"""Turns a built site into a folder that works from `file://`, and a zip of it."""

import base64
import json
import posixpath
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from tableside.kit.errors import TablesideError
from tableside.kit.links import ASSETS
from tableside.publish.assets import WEB
from tableside.publish.offline import SERVED_ONLY
from tableside.publish.offline.install import MANIFEST
from tableside.publish.offline.service import files_in, is_used

_LIST = f"{ASSETS}/packed-files.txt"
_MODULES = f"{ASSETS}/js/"
_CARRIED = re.compile(rf"{ASSETS}/(data/.*|python/.*(?<!\.txt)|js/python/worker\.js)")
_DROPPED = re.compile(rf"{ASSETS}/(unserved\.js|icons/.*)|{MANIFEST}")
_SPECIFIER = re.compile(r"""(\b(?:from|import)\s*\(?\s*)["'](\.\.?/[^"']+)["']""")
_SCRIPTS = re.compile(rf'(?:<script type="module">import "([./]*{ASSETS})/js/[^"]*"</script>)+')
_SERVED_TAG = re.compile(rf"<link {SERVED_ONLY} [^>]*>|<script {SERVED_ONLY}>.*?</script>")
_ARTICLE = re.compile(r"<article\b.*</article>", re.DOTALL)


def pack(site_folder: Path, out: Path) -> Path:
    """Returns the zip's path. The site must have been built with `use_directory_urls: false`."""
    out = out.resolve()
    files = _packed(site_folder)
    files[_LIST] = "\n".join(files).encode()
    try:
        _clear(out)
        archive_path = out.with_name(f"{out.name}.zip")
        for name, content in files.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(content)
        with zipfile.ZipFile(archive_path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name in files:
                archive.write(out / name, f"{out.name}/{name}")
    except OSError as error:
        raise TablesideError(f"Cannot write {error.filename or out}: {error.strerror}.") from None
    return archive_path


def _clear(out: Path) -> None:
    """Remove what an earlier pack wrote, and nothing else."""
    if (out / _LIST).is_file():
        earlier = set((out / _LIST).read_text("utf-8").splitlines())
        for name, path in files_in(out).items():
            if name in earlier:
                path.unlink()
    elif out.exists() and any(not path.name.startswith(".") for path in out.iterdir()):
        raise TablesideError(f"{out} holds other files. Pack into a new or empty folder.")


def _packed(site: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    modules = {}
    for name, path in files_in(site).items():
        if _DROPPED.fullmatch(name) or not is_used(site, name):
            continue
        content = path.read_bytes()
        if _CARRIED.fullmatch(name):
            files |= _carrier(name, content)
        elif name.startswith(_MODULES) and name.endswith((".js", ".mjs")):
            modules[name.removeprefix(_MODULES)] = content.decode()
        elif name.endswith(".html") and _SCRIPTS.search(html := content.decode(errors="replace")):
            files[name] = _SERVED_TAG.sub(
                "", _SCRIPTS.sub(r'<script defer src="\1/packed.js"></script>', html)
            ).encode()
            if article := _ARTICLE.search(html):
                files |= _carrier(name, article[0].encode())
        else:
            files[name] = content
    if "index.html" not in files:
        raise TablesideError("The site has no home page to open. Add docs/index.md.")
    return files | {f"{ASSETS}/packed.js": _starter(modules)}


def _carrier(name: str, content: bytes) -> dict[str, bytes]:
    """A script that hands a file to `read` in packed.js."""
    kind = "text/javascript" if name.endswith(".js") else "application/octet-stream"
    address = f"data:{kind};base64,{base64.b64encode(content).decode()}"
    script = f'document.currentScript.dispatchEvent(new CustomEvent("file", {{ detail: "{address}" }}));'
    return {f"{ASSETS}/packed/{name}.js": script.encode()}


def _starter(modules: Mapping[str, str]) -> bytes:
    """A module at a data: address has no folder, so its imports become bare names, which an import map resolves."""

    def bare(name: str, source: str) -> str:
        folder = posixpath.join("tableside", posixpath.dirname(name))
        return _SPECIFIER.sub(lambda found: found[1] + json.dumps(posixpath.normpath(f"{folder}/{found[2]}")), source)

    sources = {f"tableside/{name}": bare(name, source) for name, source in modules.items()}
    return (WEB / "classic/packed.js").read_bytes() + f"startPackedSite({json.dumps(sources)});\n".encode()
