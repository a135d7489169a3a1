"""Everything that is wrong with a project, found in one run."""

from tableside.kit.errors import TablesideError
from tableside.sources import Project
from tableside.sources.problems import Problem


def check_project(project: Project) -> list[Problem]:
    problems = list(project.problems)
    for page in project.pages.values():
        for kind, name, line, closed in page.directives:
            try:
                project.require(kind, name)
            except TablesideError as error:
                problems.append(Problem(page.file, line, str(error)))
            if not closed:
                problems.append(
                    Problem(page.file, line, f'This {kind} block is not closed. Put "///" on the next line.')
                )
    return problems
