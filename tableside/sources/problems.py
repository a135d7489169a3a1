"""Faults in an author's files. They are collected as data, so that one run reports them all."""

from collections.abc import Iterable
from dataclasses import dataclass

from tableside.kit.errors import TablesideError


@dataclass(frozen=True, order=True)
class Problem:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class ProblemsFound(TablesideError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))
