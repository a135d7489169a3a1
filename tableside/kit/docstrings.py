"""A docstring as the words of a form: its title, and the labels of fields and values."""

import re
from dataclasses import dataclass, field
from inspect import cleandoc
from typing import NamedTuple


class Entry(NamedTuple):
    section: str
    label: str
    help: str


@dataclass(frozen=True)
class Docstring:
    title: str = ""
    summary: str = ""
    inputs: dict[str, Entry] = field(default_factory=dict)
    returns: dict[str, Entry] = field(default_factory=dict)


def parse_docstring(text: str | None) -> Docstring:
    """The first line is the title. Under a `Heading:`, each `name: Label. Help.` describes a field.

    `Args:` is the heading of fields that belong to no group, and `Returns:` that of the values.
    """
    title, _, rest = cleandoc(text or "").partition("\n")
    summary, *sections = re.split(r"^(\S[^\n:]*):[ \t]*\n(?=\s+\w+:)", rest, flags=re.MULTILINE)
    docstring = Docstring(title.strip().removesuffix("."), " ".join(summary.split()))
    for heading, body in zip(sections[::2], sections[1::2], strict=True):
        indent = body[: len(body) - len(body.lstrip(" "))]
        parts = re.split(rf"^{indent}(\w+):", body, flags=re.MULTILINE)
        entries = docstring.returns if heading == "Returns" else docstring.inputs
        for name, words in zip(parts[1::2], parts[2::2], strict=True):
            label, _, more = " ".join(words.split()).partition(". ")
            entries[name] = Entry("" if heading == "Args" else heading, label.removesuffix("."), more)
    return docstring


def label_for(name: str) -> str:
    """A label made from a Python name, for when the docstring gives none."""
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]
