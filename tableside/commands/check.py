"""`tableside check`."""

from pathlib import Path

from mkdocs.structure.files import get_files

from tableside.checks import find_problems, unshown_tables
from tableside.checks.menu import check_menu
from tableside.commands.engine import configured
from tableside.commands.terminal import counted, warn
from tableside.plugin import markdown_of, root_of
from tableside.published import exclude_private_pages, published_project
from tableside.sources.problems import raise_errors
from tableside.tuning import seldom_collecting_garbage


def run(config_file: Path | None) -> None:
    with configured(config_file) as config, seldom_collecting_garbage():
        files = get_files(config)
        exclude_private_pages(files, config)
        project = published_project(root_of(config), files, config)
        menu = check_menu(config.nav, Path(config.config_file_path), Path(config.docs_dir))
        warnings = raise_errors([*find_problems(project, markdown_of(config)), *unshown_tables(project), *menu])
    warn(warnings)
    verdict = f"No errors and {counted(len(warnings), 'warning')}" if warnings else "No problems"
    pages, tables = counted(len(project.pages), "page"), counted(len(project.tables), "table")
    print(f"{verdict} in {pages}, {tables} and {counted(len(project.code.calculators), 'calculator')}.")
