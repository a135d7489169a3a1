"""Jekyll: what `_config.yml` publishes, and the Liquid that can be filled in without running it."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from tableside.importers.finding.frontmatter import is_true, listed, settings_in
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.includes import include_all
from tableside.importers.markup.manuscript import Expand, Manuscript
from tableside.sources.files.decoding import read_text

_LIQUID = re.compile(
    r"\{%-?\s*raw\s*-?%\}(?P<raw>(?:[^{]|\{(?!%-?\s*(?:end)?raw))*+)\{%-?\s*endraw\s*-?%\}"
    r"|\{%-?\s*(?P<tag>link|post_url)\s+(?P<path>[^%\n]{1,500}?)\s*-?%\}"
    r"|\{\{-?\s*(?P<value>[^{}\n]{1,500}?)\s*-?\}\}"
)
_ADDRESS = re.compile(r"""(["'])(.*?)\1\s*\|\s*(?:relative_url|absolute_url|prepend:\s*site\.\w+)""")
_INCLUDE = re.compile(r"""\{%-?\s*include(?:_relative|-markdown)?\s+["']?([^\s"'%]+)["']?\s*-?%\}""")


def read_site(volume: Volume, passed_over: Collection[Path]) -> None:
    config = volume.path / "_config.yml"
    if config.is_file():
        site = settings_in(read_text(config))
        volume.generator, volume.site = "jekyll", site or {}
        volume.include_folders.append(volume.path / "_includes")
        volume.defaults = partial(_defaults, volume.site)
        if site is None:
            volume.rules.append(lambda source: "_config.yml is not valid YAML, so what it keeps out is not known.")
    if config.is_file() or not volume.is_vault:  # GitHub Pages runs Jekyll on a folder with no settings too.
        volume.rules.append(partial(_why_unpublished, volume.site))


def _why_unpublished(site: dict[str, Any], source: PurePosixPath) -> str:
    def names(pattern: str) -> bool:
        """Jekyll's patterns start at the site's folder, and also match the start of a path."""
        pattern = pattern.removeprefix("./").lstrip("/")
        paths = (source, *source.parents[:-1])
        return bool(pattern) and (
            str(source).startswith(pattern) or any(fnmatchcase(str(one), pattern) for one in paths)
        )

    wanted = listed(site.get("include"))
    if any(map(names, wanted)):
        return ""
    if any(map(names, listed(site.get("exclude")))):
        return "_config.yml excludes it."
    collections = site.get("collections")
    published = {"_posts", "_index.md", *wanted}
    for name, settings in collections.items() if isinstance(collections, dict) else ():
        if isinstance(settings, dict) and is_true(settings.get("output")):
            published.add(f"_{name}")
    hidden = [part for part in source.parts if part.startswith("_") and part not in published]
    return f'A name that starts with "_", as {hidden[0]} does, is not published.' if hidden else ""


def _defaults(site: dict[str, Any], source: PurePosixPath) -> dict[str, Any]:
    """A scope with a longer path overrules one with a shorter."""
    kind = next((part[1:] for part in source.parts[:-1] if part.startswith("_")), "pages")
    found = []
    for entry in site["defaults"] if isinstance(site.get("defaults"), list) else ():
        if isinstance(entry, dict) and isinstance(entry.get("values"), dict):
            scope = entry["scope"] if isinstance(entry.get("scope"), dict) else {}
            path = str(PurePosixPath(str(scope.get("path", "")).strip("/")))
            is_inside = any(fnmatchcase(str(one), path) for one in (source, *source.parents))
            if is_inside and scope.get("type", kind) in (kind, kind.removesuffix("s")):
                found.append((len(path), "type" in scope, entry["values"]))
    return {key: value for *_, values in sorted(found, key=lambda one: one[:2]) for key, value in values.items()}


def expand(manuscript: Manuscript, expanded: Expand) -> None:
    include_all(manuscript, _INCLUDE, expanded)


def rewrite(manuscript: Manuscript) -> None:
    """Addresses and plain values are filled in. Other tags stay as text."""

    def replace(match: re.Match[str]) -> str:
        if match["raw"] is not None:
            manuscript.ledger.excuse("raw endraw")
            return match["raw"].replace("{", "&#123;") if "`" not in match["raw"] else match["raw"]
        text = _value(match, manuscript)
        return match[0] if text is None else manuscript.drop(match) + text

    manuscript.sub(_LIQUID, replace)


def _value(match: re.Match[str], manuscript: Manuscript) -> str | None:
    if match["tag"]:
        return f"/{match['path'].lstrip('/')}" if match["tag"] == "link" else f"/_posts/{match['path']}"
    if address := _ADDRESS.fullmatch(match["value"]):
        return f"/{address[2].lstrip('/')}".replace(" ", "%20")
    if match["value"] in ("site.baseurl", "site.url", "site.github.url"):
        return ""
    owner, _, name = match["value"].partition(".")
    value = {"page": manuscript.settings, "site": manuscript.volume.site}.get(owner, {}).get(name)
    return " ".join(value.split()) if isinstance(value, str) else None
