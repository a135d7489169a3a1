"""Everything that is wrong with a project, found in one run and without building it."""

from pathlib import Path

from markdown import Markdown

from tableside.checks.blocks import check_blocks, unshown_tables
from tableside.checks.calculators import check_calculators
from tableside.checks.creatures import check_creatures
from tableside.checks.images import check_images
from tableside.checks.imports import check_imports, parsed_code
from tableside.checks.links import check_pages, check_rulesets, check_tables
from tableside.checks.names import check_names
from tableside.checks.rulings import check_rulings
from tableside.checks.targets import Targets
from tableside.kit.links import Target
from tableside.sources import Project
from tableside.sources.code.loading import PACKAGE
from tableside.sources.problems import Problem, errors_in
from tableside.sources.tables.folder import FOLDER, table_id

__all__ = ["check_project", "find_problems", "unshown_tables"]


def check_project(project: Project, markdown: Markdown, page_links: bool = True) -> list[Problem]:
    """The errors among `find_problems`."""
    return errors_in(find_problems(project, markdown, page_links))


def find_problems(project: Project, markdown: Markdown, page_links: bool = True) -> list[Problem]:
    """Every error and warning, in order of place.

    `markdown` has the site's extensions, which give headings their ids. `page_links` are the ordinary ones.
    """
    targets = Targets(project, markdown)
    code = list(parsed_code(project))
    imports = list(check_imports(code))
    places = {(problem.file, problem.line) for problem in imports}
    with project.active():
        names = list(check_names(project, code, targets))
        problems = [
            # A package that is not installed here either is one fault, not two.
            *(problem for problem in project.problems if (problem.file, problem.line) not in places),
            *project.warnings,
            *imports,
            *check_blocks(project),
            *check_pages(project, targets, page_links),
            *check_tables(project, targets),
            *check_rulesets(project, targets),
            *check_images(project),
            *check_rulings(project),
            *check_creatures(project),
            *names,
        ]
        # A run finds again, less exactly, the broken links that are written out in the code.
        subjects = {problem.subject for problem in names if problem.subject}
        places |= {(problem.file, problem.line) for problem in names}
        runs = check_calculators(project, targets)
        problems += [one for one in runs if one.subject not in subjects and (one.file, one.line) not in places]
    return sorted({problem for problem in problems if not _follows_from_another(problem, project)})


def _follows_from_another(problem: Problem, project: Project) -> bool:
    """Whether it only says that something is missing whose file could not be read."""
    if problem.code not in ("missing", "broken-link"):
        return False
    files = {Path(one.file) for one in project.problems}
    target = Target.parse(problem.subject)
    if target.kind in ("table", "csv"):
        faulty = {table_id(file.as_posix()) for file in files if file.parts[0] == FOLDER and file.suffix != ".yml"}
        return target.name in faulty and target.name not in project.tables
    faulty_code = {Path(file.parts[1]).stem for file in files if file.parts[0] == PACKAGE}
    if target.kind == "calculator":
        return target.name.partition(".")[0] in faulty_code and target.name not in project.code.calculators
    return any(problem.subject in (f"tracker:{ruleset}", f"characters:{ruleset}") for ruleset in faulty_code)
