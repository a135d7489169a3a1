"""Faults in one file, for code that reads text and does not know the file's name."""

from dataclasses import dataclass, field

from tableside.kit.errors import TablesideError
from tableside.sources.limits import MAX_FAULTS
from tableside.sources.problems import Problem


class Unreadable(TablesideError):
    """A fault after which the rest of the file cannot be read."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Faults:
    """Adds one file's faults to a list of problems."""

    file: str = ""
    problems: list[Problem] = field(default_factory=list)
    count: int = 0

    def add(self, line: int, message: str) -> None:
        self.count += 1
        if self.count <= MAX_FAULTS:
            self.problems.append(Problem(self.file, line, message))
        elif self.count == MAX_FAULTS + 1:
            self.problems.append(Problem(self.file, line, f"There are more faults: mend the first {MAX_FAULTS}."))
