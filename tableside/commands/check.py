"""`tableside check`."""

from pathlib import Path

from tableside.checks import check_project, unshown_tables
from tableside.checks.menu import check_menu
from tableside.commands.engine import configured
from tableside.commands.terminal import counted
from tableside.plugin import markdown_of, root_of
from tableside.sources import load_project
from tableside.sources.problems import ProblemsFound


def run(config_file: Path | None) -> None:
    with configured(config_file) as config:
        project = load_project(root_of(config), config.docs_dir)
        menu = check_menu(config.nav, Path(config.config_file_path), Path(config.docs_dir))
        if problems := [*check_project(project, markdown_of(config)), *unshown_tables(project), *menu]:
            raise ProblemsFound(problems)
    pages, tables = counted(len(project.pages), "page"), counted(len(project.tables), "table")
    print(f"No problems in {pages}, {tables} and {counted(len(project.code.calculators), 'calculator')}.")
