"""Building with Zensical, which runs Markdown extensions but no plugins: this does the plugin's work around it."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import get_files
from mkdocs.utils.yaml import yaml_load

from tableside.checks import find_problems, unshown_tables
from tableside.commands.engine import plugin_of
from tableside.commands.terminal import warn
from tableside.kit.errors import TablesideError
from tableside.plugin import markdown_of, own_features, root_of
from tableside.publish import publish
from tableside.published import exclude_private_pages, published_names, published_project
from tableside.sources import Project
from tableside.sources.pages.menus import with_folder_menus
from tableside.sources.privacy import drop_unused_tables
from tableside.sources.problems import raise_errors
from tableside.staging import Stage


def build_with_zensical(config: MkDocsConfig) -> None:
    if find_spec("zensical") is None:
        raise TablesideError('Zensical is not installed. Run "pip install zensical" where Tableside is installed.')
    root = root_of(config)
    files = get_files(config)
    exclude_private_pages(files, config)
    project = published_project(root, files, config)
    problems = find_problems(project, markdown_of(config), page_links=config.strict)
    warn(raise_errors(problems + (unshown_tables(project) if config.strict else [])))
    stage = Stage(Path(config.site_dir), root)
    try:
        # Zensical writes only beside its settings, and its cache would not notice a changed table.
        with TemporaryDirectory(prefix="tableside-") as temporary:
            shutil.copytree(
                _render(config, Path(temporary), published_names(files), project), stage.folder, dirs_exist_ok=True
            )
        drop_unused_tables(project)
        publish(stage.folder, project, plugin_of(config).settings(config))
        stage.commit()
    except OSError as error:
        raise stage.explain(error) from None
    finally:
        stage.discard()


def _render(config: MkDocsConfig, folder: Path, names: list[str], project: Project) -> Path:
    """Zensical is given only the files that are to be published, which `names` lists."""
    settings = _settings(config, names, project)
    for name in names:
        (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(Path(config.docs_dir, name), folder / "docs" / name)
    if config.theme.custom_dir:
        shutil.copytree(config.theme.custom_dir, folder / "overrides")
        settings["theme"]["custom_dir"] = "overrides"
    (folder / "mkdocs.yml").write_text(yaml.dump(settings, sort_keys=False), "utf-8")
    command = [sys.executable, "-m", "zensical", "build", "--config-file", str(folder / "mkdocs.yml")]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if done.returncode:
        raise TablesideError(f"Zensical failed:\n{done.stdout.decode(errors='replace').strip()}")
    return folder / "site"


def _settings(config: MkDocsConfig, names: list[str], project: Project) -> dict[str, Any]:
    with Path(config.config_file_path).open("rb") as stream:
        settings = yaml_load(stream)
    theme = settings["theme"] if isinstance(settings.get("theme"), dict) else {}
    own = {"root": str(project.root), "docs_dir": config.docs_dir, "private": sorted(project.withheld)}
    extension = {"tableside.extension": own | {"one_build": True}}
    extensions = settings.get("markdown_extensions") or []
    plugins = settings["plugins"]
    no_search = {"search": {"enabled": False}}
    pages = [name for name in names if name.endswith(".md")]
    if nav := with_folder_menus(config.nav, pages, Path(config.docs_dir)):
        settings["nav"] = nav
    return settings | {
        "docs_dir": "docs",
        "site_dir": "site",
        "watch": [],
        # Tableside's styles are written for the classic look, which is Material's.
        "theme": {"variant": "classic", **theme, "font": False, "features": own_features(config)},
        "markdown_extensions": extensions | extension if isinstance(extensions, dict) else [*extensions, extension],
        "plugins": plugins | no_search if isinstance(plugins, dict) else [*plugins, no_search],
    }
