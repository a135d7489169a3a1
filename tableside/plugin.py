"""MkDocs wiring: check the project, add the Markdown extension, and publish the finished site."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority

from tableside.checks import check_project
from tableside.extension import TablesideExtension
from tableside.kit.errors import TablesideError
from tableside.publish import Settings, publish
from tableside.sources import load_project
from tableside.sources.problems import ProblemsFound


class TablesideConfig(base.Config):  # type: ignore[no-untyped-call]
    pyodide = config_options.Optional(config_options.Dir(exists=True))


class TablesidePlugin(BasePlugin[TablesideConfig]):  # type: ignore[no-untyped-call]
    serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        with _as_build_error():
            self.project = load_project(_root(config), config.docs_dir)
            if problems := check_project(self.project):
                raise ProblemsFound(problems)
        kept = [one for one in config.markdown_extensions if not isinstance(one, TablesideExtension)]
        config.markdown_extensions = [*kept, TablesideExtension(self.project)]  # type: ignore[list-item]

    @event_priority(-100)  # Last, so that the offline copy holds what other plugins wrote.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        settings = Settings(
            name=config.site_name,
            directory_urls=config.use_directory_urls,
            pyodide=Path(self.config.pyodide) if self.config.pyodide else None,
            serving=self.serving,
        )
        with _as_build_error():
            publish(Path(config.site_dir), self.project, settings)

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: object) -> LiveReloadServer:
        for folder in (_root(config) / "tables", _root(config) / "calculators"):
            if folder.is_dir():
                server.watch(str(folder))
        return server


def _root(config: MkDocsConfig) -> Path:
    return Path(config.config_file_path or "mkdocs.yml").resolve().parent


@contextmanager
def _as_build_error() -> Iterator[None]:
    try:
        yield
    except TablesideError as error:
        raise PluginError(str(error)) from None
