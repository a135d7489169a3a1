"""What an import has to tell its author."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum


class Topic(Enum):
    """The kinds of thing that deserve a look, gravest first."""

    CLASH = "Clashes between your edits and the new edition"
    PRIVATE = "Left out as private, which --include-private takes in"
    FILE = "Files left out"
    WORDS = "Words that are on no page"
    FIGHT = "What was guessed for the fight, which ruleset.yml can change"
    TABLE = "Tables to look at"
    CELL = "Cells that differ from the original"
    LINK = "Links and images that could not be followed, and are now text"
    MARKUP = "Markup that was not carried over"
    SITE = "Settings of your site"


@dataclass
class Report:
    warnings: dict[Topic, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    settings: dict[str, None] = field(default_factory=dict)
    """The names in front matter that steer a site, and so are not shown."""
    leftovers: int = 0
    """How many pieces of markup show as they were typed."""

    def warn(self, topic: Topic, file: str, line: int, message: str) -> None:
        text = f"{file}:{line}: warning: {message}".encode(errors="surrogateescape").decode(errors="backslashreplace")
        self.warnings[topic][text] = None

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
