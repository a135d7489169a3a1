"""Faults in an author's files. They are collected as data, so that one run reports them all."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from tableside.kit.errors import TablesideError

Severity = Literal["error", "warning"]


@dataclass(frozen=True, order=True)
class Problem:
    """An error fails the check and the build. A warning is reported and fails nothing, even in a strict build."""

    file: str
    line: int
    message: str
    code: str = field(default="", compare=False)
    """The kind of problem, such as `gap` or `broken-link`. Code decides by this, and never by the message."""
    severity: Severity = "error"
    subject: str = field(default="", compare=False)
    """What is missing, for the codes `missing` and `broken-link`: a link target, or `kind:name` for a block."""

    @classmethod
    def from_error(cls, file: str, line: int, error: BaseException, message: str = "") -> "Problem":
        """A problem with the error's `code` and `subject`, if it has them. The message defaults to the error's."""
        code = getattr(error, "code", "") if isinstance(error, TablesideError) else "exception"
        return cls(file, line, message or str(error), code, subject=getattr(error, "subject", ""))

    @property
    def is_warning(self) -> bool:
        return self.severity == "warning"

    def __str__(self) -> str:
        label = "warning: " if self.is_warning else ""
        return f"{self.file}:{self.line}: {label}{self.message}"


class ProblemsFound(TablesideError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if not problem.is_warning]


def raise_errors(problems: Iterable[Problem]) -> list[Problem]:
    """Raises ProblemsFound, listing everything, if any problem is an error. Otherwise returns the warnings in order."""
    found = sorted(set(problems))
    if errors_in(found):
        raise ProblemsFound(found)
    return found
