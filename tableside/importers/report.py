"""What an import has to tell its author."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum


class Topic(Enum):
    """The kinds of thing that deserve a look, gravest first."""

    CLASH = "Clashes between your edits and the new edition"
    PRIVATE = "Left out as private, which --include-private takes in"
    FILE = "Files left out"
    TABLE = "Tables to look at"
    CELL = "Cells that differ from the original"
    LINK = "Links and images that could not be followed, and are now text"
    MARKUP = "Markup that was not carried over"
    SITE = "Settings of your site"


@dataclass
class Report:
    warnings: dict[Topic, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    hidden_sheets: list[str] = field(default_factory=list)

    def warn(self, topic: Topic, file: str, line: int, message: str) -> None:
        self.warnings[topic][f"{file}:{line}: warning: {message}"] = None

    def text(self, most: int | None = None) -> str:
        """Each topic, with its first `most` warnings. Clashes are always given in full."""
        lines = []
        for topic in Topic:
            found = list(self.warnings.get(topic, ()))
            shown = found if topic is Topic.CLASH else found[:most]
            if found:
                lines += [f"{topic.value} ({len(found):,}):", *shown]
            if len(shown) < len(found):
                lines.append(f"... and {len(found) - len(shown):,} more.")
        return "\n".join(lines)
