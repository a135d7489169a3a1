"""Everything that is wrong with a project, found in one run and without building it."""

from markdown import Markdown

from tableside.checks.blocks import check_blocks, unshown_tables
from tableside.checks.calculators import check_calculators
from tableside.checks.imports import check_imports
from tableside.checks.links import check_pages, check_rulesets, check_tables
from tableside.checks.names import check_names
from tableside.checks.targets import Targets
from tableside.sources import Project
from tableside.sources.problems import Problem

__all__ = ["check_project", "unshown_tables"]


def check_project(project: Project, markdown: Markdown, page_links: bool = True) -> list[Problem]:
    """`markdown` has the site's extensions, which give headings their ids. `page_links` are the ordinary ones."""
    targets = Targets(project, markdown)
    imports = list(check_imports(project))
    places = {(problem.file, problem.line) for problem in imports}
    with project.active():
        names = list(check_names(project, targets))
        problems = [
            # A package that is not installed here either is one fault, not two.
            *(problem for problem in project.problems if (problem.file, problem.line) not in places),
            *imports,
            *check_blocks(project),
            *check_pages(project, targets, page_links),
            *check_tables(project, targets),
            *check_rulesets(project, targets),
            *names,
        ]
        # A run finds again, less exactly, the broken links that are written out in the code.
        messages = {problem.message for problem in names}
        places |= {(problem.file, problem.line) for problem in names}
        runs = check_calculators(project, targets)
        problems += [one for one in runs if one.message not in messages and (one.file, one.line) not in places]
    return sorted({problem for problem in problems if not targets.follows_from_another(problem)})
