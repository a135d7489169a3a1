"""Turns a built site into a folder that works from `file://`, and a zip of it."""

import base64
import json
import os
import posixpath
import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from tableside.kit.errors import TablesideError
from tableside.kit.links import ASSETS
from tableside.publish.assets import WEB
from tableside.publish.offline import SERVED_ONLY
from tableside.publish.offline.install import MANIFEST
from tableside.publish.offline.service import is_used
from tableside.publish.replacing import Replacement, files_in

_LISTING = f"{ASSETS}/packed-files.txt"
_MODULES = f"{ASSETS}/js/"
_CARRIED = re.compile(rf"{ASSETS}/(data/.*|python/.*(?<!\.txt)|js/python/worker\.js)")
_DROPPED = re.compile(rf"{ASSETS}/(unserved\.js|icons/.*|built-files\.txt)|{MANIFEST}")
_SPECIFIER = re.compile(r"""(\b(?:from|import)\s*\(?\s*)["'](\.\.?/[^"']+)["']""")
_OUR_IMPORT = re.compile(rf'import\s*"([./]*{ASSETS})/js/')


def pack(site_folder: Path, out: Path) -> Path:
    """Returns the zip's path. The site must have been built with `use_directory_urls: false`."""
    out = out.resolve()
    files = _packed(site_folder)
    archive = out.parent / f"{out.name}.zip"
    partial = out.parent / f".{archive.name}.{os.getpid()}"
    replacement = Replacement(out, _LISTING)
    try:
        if os.path.lexists(archive) and not _is_packed_zip(archive):
            raise TablesideError(f"{archive} is not as Tableside wrote it. Move it, or pack under another name.")
        for name, content in files.items():
            (replacement.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (replacement.folder / name).write_bytes(content)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            for name in replacement.write_listing():
                zipped.write(replacement.folder / name, f"{out.name}/{name}")
        replacement.commit()
        partial.replace(archive)
    except OSError as error:
        if error.filename == str(partial):
            raise TablesideError(f"Cannot write {archive}: {error.strerror}.") from None
        raise replacement.cannot_write(error) from None
    finally:
        with suppress(OSError):
            partial.unlink()
        replacement.discard()
    return archive


def _is_packed_zip(path: Path) -> bool:
    """Whether it holds a pack and nothing more."""
    try:
        with zipfile.ZipFile(path) as archive:
            listed = [_LISTING, *archive.read(f"{path.stem}/{_LISTING}").decode().splitlines()]
            return set(archive.namelist()) <= {f"{path.stem}/{name}" for name in listed}
    except (OSError, KeyError, ValueError, zipfile.BadZipFile):
        return False


def _packed(site: Path) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    modules = {}
    for name in files_in(site):
        if _DROPPED.fullmatch(name) or not is_used(site, name):
            continue
        content = (site / name).read_bytes()
        if _CARRIED.fullmatch(name):
            files |= _carrier(name, content)
        elif name.startswith(_MODULES) and name.endswith((".js", ".mjs")):
            modules[name.removeprefix(_MODULES)] = content.decode()
        elif name.endswith(".html"):
            files |= _page(name, content)
        else:
            files[name] = content
    if "index.html" not in files:
        raise TablesideError("The site has no home page to open. Add docs/index.md.")
    return files | {f"{ASSETS}/packed.js": _starter(modules)}


def _page(name: str, content: bytes) -> dict[str, bytes]:
    """The page with packed.js in place of our modules, and its menu and article for other pages to read."""
    page = LexborHTMLParser(content.decode(errors="replace"))
    assets = ""
    for script in page.css("script[type=module]"):
        if found := _OUR_IMPORT.match(script.text()):
            assets = found[1]
            script.decompose()
    if not assets or not (first_script := page.css_first("script")):
        return {name: content}
    starter = page.create_node("script")
    starter.attrs["src"] = f"{assets}/packed.js"
    first_script.insert_before(starter)
    for tag in page.css(f"[{SERVED_ONLY}]"):
        tag.decompose()
    files = {name: (page.html or "").encode()}
    parts = [page.css_first(".md-nav--primary"), page.css_first("article")]
    return files | _carrier(name, "".join(part.html or "" for part in parts if part).encode())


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
