"""Faults in one file, for code that reads text and does not know the file's name."""

from dataclasses import dataclass, field

from tableside.kit.errors import TablesideError
from tableside.sources.files.limits import MAX_FAULTS
from tableside.sources.problems import Problem


class Unreadable(TablesideError):
    """A fault after which the rest of the file cannot be read."""

    def __init__(self, message: str, line: int = 1, code: str = "unreadable") -> None:
        super().__init__(message)
        self.line = line
        self.code = code


@dataclass
class Faults:
    """Adds one file's errors to `problems`, and its warnings to `warnings`."""

    file: str = ""
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    count: int = 0
    """How many errors the file has."""
    warning_count: int = 0

    def add(self, line: int, message: str, code: str = "", subject: str = "") -> None:
        self.count += 1
        if self.count == MAX_FAULTS + 1:
            message, code = f"There are more faults: mend the first {MAX_FAULTS}.", "too-many"
        if self.count <= MAX_FAULTS + 1:
            self.problems.append(Problem(self.file, line, message, code, "error", subject))

    def warn(self, line: int, message: str, code: str = "", subject: str = "") -> None:
        self.warning_count += 1
        if self.warning_count == MAX_FAULTS + 1:
            message, code = f"There are more warnings: see to the first {MAX_FAULTS}.", "too-many"
        if self.warning_count <= MAX_FAULTS + 1:
            self.warnings.append(Problem(self.file, line, message, code, "warning", subject))

    def warned_of(self, code: str) -> bool:
        return any(warning.file == self.file and warning.code == code for warning in self.warnings)
