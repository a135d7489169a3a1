"""MkDocs wiring: check the project, add the Markdown extension, and publish the finished site."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment
from markdown import Markdown
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

from tableside.checks import find_problems, unshown_tables
from tableside.extension import TablesideExtension
from tableside.kit.errors import TablesideError
from tableside.kit.links import page_target
from tableside.menu import menu_features, split_long_lists
from tableside.publish import Settings, publish
from tableside.published import exclude_private_pages, published_project
from tableside.sources.code.loading import PACKAGE
from tableside.sources.pages.menus import with_folder_menus
from tableside.sources.privacy import drop_unused_tables
from tableside.sources.problems import ProblemsFound, errors_in
from tableside.sources.tables.folder import FOLDER
from tableside.staging import Stage
from tableside.tuning import TemplateCache, pass_over_icons, seldom_collecting_garbage

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.plugins.tableside")


class TablesideConfig(base.Config):  # type: ignore[no-untyped-call]
    pyodide = config_options.Optional(config_options.Dir(exists=True))


class _Complaints(logging.Handler):
    """Collects the warnings and errors that MkDocs and its plugins log."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


class TablesidePlugin(BasePlugin[TablesideConfig]):  # type: ignore[no-untyped-call]
    serving = False
    dirty = False
    stage: Stage | None = None
    files: Files | None = None
    _complaints = _Complaints()

    def __init__(self) -> None:
        self._until_shutdown = ExitStack()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving, self.dirty = command == "serve", dirty
        if not self.serving:
            self._until_shutdown.enter_context(seldom_collecting_garbage())

    @event_priority(100)  # First, so that other plugins write to the stage too.
    def on_config(self, config: MkDocsConfig) -> None:
        config.theme["font"] = False
        config.theme["features"] = own_features(config)
        pass_over_icons(config.theme)
        self._drop_stage()
        with _as_build_error():
            self.stage = Stage(Path(config.site_dir), root_of(config))
        if self.dirty:
            self.stage.start_from_last_site()
        config.site_dir = str(self.stage.folder)
        self._complaints = _Complaints()
        logging.getLogger("mkdocs").addHandler(self._complaints)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        exclude_private_pages(files, config, with_drafts=self.serving)
        pages = [one.src_uri for one in files.documentation_pages()]
        with _as_build_error():
            config.nav = with_folder_menus(config.nav, pages, Path(config.docs_dir))

    @event_priority(-100)  # Last, because only then has a blog said which of its posts are published.
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.nav = nav
        config.markdown_extensions = [
            one for one in config.markdown_extensions if not isinstance(one, TablesideExtension)
        ]
        with _as_build_error():
            self.project = published_project(root_of(config), files, config)
            unshown = unshown_tables(self.project)
            # MkDocs checks the links between pages itself, and knows the pages that other plugins make.
            problems = find_problems(self.project, markdown_of(config), page_links=False)
            if errors_in(problems):
                raise ProblemsFound([*problems, *unshown])
        for problem in problems:
            log.info(problem)  # Logged as a warning, it would fail a strict build.
        for problem in unshown:
            log.warning(problem)
        config.markdown_extensions.append(TablesideExtension(self.project))  # type: ignore[arg-type]

    def on_env(self, jinja: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self.files = files
        # An author's own template may need its blank space, and could keep a stale value in the cache, because Jinja
        # runs a filter on a constant as it compiles.
        if not (config.theme.custom_dir or config.extra_templates):
            jinja.trim_blocks = jinja.lstrip_blocks = True  # Up to a quarter of a page would be blank space.
            jinja.bytecode_cache = TemplateCache()
        if "navigation.prune" in config.theme["features"]:
            split_long_lists(self.nav.items)

    @event_priority(-100)  # Last, so that the offline copy holds what other plugins wrote.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        drop_unused_tables(self.project)
        with _as_build_error():
            publish(Path(config.site_dir), self.project, self.settings(config))
            # In strict mode MkDocs fails for any warning, but only after this hook.
            if self.stage and not (config.strict and self._complaints.messages):
                self.stage.commit()
                config.site_dir = str(self.stage.site)
        self._drop_stage()

    def on_build_error(self, *, error: Exception) -> None:
        stage = self.stage
        self._drop_stage()
        if stage and isinstance(error, OSError):
            raise stage.explain(error) from None

    def on_shutdown(self) -> None:
        self._drop_stage()
        self._until_shutdown.close()

    def _drop_stage(self) -> None:
        logging.getLogger("mkdocs").removeHandler(self._complaints)
        if self.stage:
            self.stage.discard()
        self.stage = None

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Callable[[], None]
    ) -> "LiveReloadServer":
        from tableside import preview  # A build does not wait for the server's libraries to load.

        def rebuild() -> None:
            """MkDocs answers no request after a failed build, so the failure is kept from it."""
            complaints = _Complaints()
            logging.getLogger("mkdocs").addHandler(complaints)
            try:
                builder()
            except Exception as error:
                # An Abort only says that there was a fault. The fault itself went to the log.
                logged = "\n".join(complaints.messages) if isinstance(error, Abort) else ""
                log.error(f"{error} The last good site is still served.")
                preview.show_failure(Path(server.root), logged or str(error))
            finally:
                logging.getLogger("mkdocs").removeHandler(complaints)

        sources = [root_of(config) / FOLDER, root_of(config) / PACKAGE]
        for path in filter(None, (config.docs_dir, config.config_file_path)):
            sources.append(Path(path).absolute())
            with suppress(KeyError):  # Another plugin has taken it over.
                server.unwatch(path)
        # MkDocs's watch ends when a path is replaced, so it is given only a folder that ours changes in turn.
        server.watch(self._until_shutdown.enter_context(preview.signalling_folder(sources)))
        preview.register_types()
        server.builder = rebuild
        return server

    def settings(self, config: MkDocsConfig) -> Settings:
        return Settings(
            name=config.site_name,
            directory_urls=config.use_directory_urls,
            pyodide=Path(self.config.pyodide) if self.config.pyodide else None,
            serving=self.serving,
            files={page_target(one.src_uri): one.dest_uri for one in self.files or () if one.is_documentation_page()},
        )


def root_of(config: MkDocsConfig) -> Path:
    return Path(config.config_file_path or "mkdocs.yml").resolve().parent


def markdown_of(config: MkDocsConfig) -> Markdown:
    return Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs)


def own_features(config: MkDocsConfig) -> list[str]:
    """The theme's features without instant navigation: Tableside changes pages itself, to keep Python running."""
    features = config.theme.get("features") or ()
    return menu_features([name for name in features if not name.startswith("navigation.instant")], config.docs_dir)


@contextmanager
def _as_build_error() -> Iterator[None]:
    try:
        yield
    except TablesideError as error:
        raise PluginError(str(error)) from None
