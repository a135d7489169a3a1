"""`tableside build`."""

from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig

from tableside.commands.engine import configured
from tableside.commands.zensical import build_with_zensical


def run(config_file: Path | None, site_dir: Path | None, engine: str, strict: bool) -> None:
    with configured(config_file, site_dir=site_dir and str(site_dir.resolve()), strict=strict) as config:
        if engine == "zensical":
            build_with_zensical(config)
        else:
            build_with_mkdocs(config)
        print(f"The site is in {config.site_dir}")


def build_with_mkdocs(config: MkDocsConfig) -> None:
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()
