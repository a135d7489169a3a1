"""Decides which of the files that MkDocs found are published, and reads the project that those files make."""

from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files, InclusionLevel

from tableside.kit.links import page_target
from tableside.sources import Project
from tableside.sources.pages.blocks import page_files
from tableside.sources.privacy import load_published
from tableside.sources.privatefiles import is_backup, only_privately_used


def exclude_private_pages(files: Files, config: MkDocsConfig, with_drafts: bool = False) -> None:
    """Adds backups and drafts to the excluded files, and takes excluded pages out of the menu in `config`."""
    for file in files:
        if is_backup(file.src_uri) or (file.inclusion is InclusionLevel.DRAFT and not with_drafts):
            file.inclusion = InclusionLevel.EXCLUDED
    config.nav = _menu_without(config.nav, {file.src_uri for file in files} - set(published_names(files)))


def published_names(files: Files) -> list[str]:
    return [file.src_uri for file in files if file.inclusion is not InclusionLevel.EXCLUDED]


def published_project(root: Path, files: Files, config: MkDocsConfig) -> Project:
    """The project without its excluded pages. The pictures that only those show are excluded from `files` too."""
    docs = Path(config.docs_dir)
    written = {page_target(path.relative_to(docs).as_posix()) for path in page_files(docs)}
    project, whole = load_published(root, docs, written - set(map(page_target, published_names(files))))
    others = {one.src_uri: one for one in files if one.src_dir == config.docs_dir and not one.is_documentation_page()}
    for name in only_privately_used(others, project, whole, _settings_text(config)):
        others[name].inclusion = InclusionLevel.EXCLUDED
    return project


def _menu_without(nav: Any, pages: set[str]) -> Any:
    """MkDocs would leave an excluded page's title in the menu. A section with no page left goes too."""
    if isinstance(nav, dict):
        return {title: kept for title, part in nav.items() if (kept := _menu_without(part, pages))}
    if isinstance(nav, list):
        return [kept for part in nav if (kept := _menu_without(part, pages))]
    return None if isinstance(nav, str) and nav.partition("#")[0].removeprefix("./") in pages else nav


def _settings_text(config: MkDocsConfig) -> str:
    """Where else a picture may be named: in the settings, and in the author's own templates."""
    templates = Path(config.theme.custom_dir).rglob("*.html") if config.theme.custom_dir else ()
    values = (dict(config.theme), config.extra, config.extra_css, list(map(str, config.extra_javascript)), config.nav)
    return repr(values) + "".join(path.read_text("utf-8", errors="replace") for path in templates)
