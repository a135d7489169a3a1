"""The images that tables' cells name."""

from collections.abc import Iterator
from pathlib import Path

from tableside.kit.text import quoted
from tableside.render.cells import cell_images
from tableside.sources import Project
from tableside.sources.faults import Faults
from tableside.sources.problems import Problem
from tableside.sources.tables.images import SUFFIXES, find_image


def check_images(project: Project) -> Iterator[Problem]:
    for source in project.tables.values():
        faults = Faults(source.file)
        for line, cell in source.cells_with("!["):
            for path in cell_images(cell):
                if find_image(project, source, path):
                    continue
                if Path(path).suffix.lower() in SUFFIXES:
                    fix = "Put it beside this file, or among the ruleset's pages."
                else:
                    fix = f"Its name must end in one of {', '.join(SUFFIXES)}."
                faults.warn(line, f"There is no image {quoted(path)}, so its description is shown. {fix}", "image")
        yield from faults.warnings
