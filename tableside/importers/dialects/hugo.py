"""Hugo and Zola: the folder of content, and the shortcodes for links and figures."""

import re
from collections.abc import Collection
from html import escape
from pathlib import Path

from tableside.importers.finding.frontmatter import settings_in, toml_in
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.manuscript import Manuscript
from tableside.sources.files.decoding import read_text

_CONFIGS = ("hugo.toml", "hugo.yaml", "config.toml", "config.yaml")
_REFERENCE = re.compile(r"""\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?["']?([^"'{}\n]+?)["']?\s*[>%]\}\}""")
_FIGURE = re.compile(r"\{\{<\s*figure\s([^{}]{1,1000}?)/?>\}\}")


def read_site(volume: Volume, passed_over: Collection[Path]) -> None:
    config = next((volume.path / name for name in _CONFIGS if (volume.path / name).is_file()), None)
    if config and (volume.path / "content").is_dir():
        site = (toml_in if config.suffix == ".toml" else settings_in)(read_text(config)) or {}
        volume.generator, volume.root, volume.site = "hugo", volume.path / "content", {"title": site.get("title")}


def rewrite(manuscript: Manuscript) -> None:
    def figure(match: re.Match[str]) -> str:
        given = {name: escape(value) for name, value in re.findall(r'(\w+)="([^"]*)"', match[1])}
        caption = " ".join(given[name] for name in ("title", "caption", "attr") if name in given)
        return manuscript.drop(match) + f'<img src="{given.get("src", "")}" alt="{given.get("alt", "")}"> {caption}'

    manuscript.sub(_REFERENCE, lambda match: manuscript.drop(match) + match[1].replace(" ", "%20"))
    manuscript.sub(_FIGURE, figure)
