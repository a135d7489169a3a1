"""The settings at the top of a file, in YAML or TOML."""

import re
import tomllib
from typing import Any, NamedTuple

import yaml

from tableside.sources.files.limits import MAX_SETTINGS_BYTES

_BLOCK = re.compile(r"\s*(?P<mark>---|\+\+\+)[ \t]*\n(?P<block>.*?)^(?:(?P=mark)-*|\.\.\.)[ \t]*$", re.DOTALL | re.M)
_NEVER_CLOSED = re.compile(r"\s*(?:---|\+\+\+)[ \t]*\n")
_TITLE = re.compile(r"\s*#+ .*\n")
_STARTS_WITH_A_SETTING = re.compile(r"""(?:\s*#.*\n)*\s*["']?\w[\w -]*["']? *[:=]""")
_SWITCH = re.compile(
    r'^[ \t{-]*"?((?:dg-)?publish(?:ed)?|public|draft|private)"? *(?:::?|=) *"?(\w+)"?[ \t,}]*$', re.I | re.M
)


class FrontMatter(NamedTuple):
    settings: dict[str, Any]
    body: str
    """The text, with blank lines in place of the settings, so that its lines keep their numbers."""
    is_faulty: bool = False
    is_toml: bool = False


class _Loader(yaml.BaseLoader):
    """Counts what aliases repeat, since a few lines of them can unfold to billions of values."""

    repeated = 0

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        if node in self.constructed_objects:
            self.repeated += len(str(self.constructed_objects[node]))
            if self.repeated > MAX_SETTINGS_BYTES:
                raise yaml.YAMLError
        return super().construct_object(node, deep)


def settings_in(text: str) -> dict[str, Any] | None:
    """YAML's `name: value` lines, with every value as the text that was typed. None for any other text."""
    try:
        found = yaml.load(text, _Loader)
    except (yaml.YAMLError, RecursionError):
        return None
    return {} if found is None else found if isinstance(found, dict) else None


def toml_in(text: str) -> dict[str, Any] | None:
    """The same for TOML."""
    try:
        return {key: _as_typed(value) for key, value in tomllib.loads(text).items()}
    except (ValueError, RecursionError):
        return None


def _as_typed(value: object) -> Any:
    if isinstance(value, dict):
        return {key: _as_typed(one) for key, one in value.items()}
    if isinstance(value, list):
        return [_as_typed(one) for one in value]
    return str(value).lower() if isinstance(value, bool) else str(value)


def split_front_matter(text: str) -> FrontMatter:
    """What stands between two rules and is not meant as settings stays text, as does what cannot be read."""
    if title := _TITLE.match(text):
        # Below the title they are text to any other program, but their author still meant what they say.
        return FrontMatter(_settings_at_top(text[title.end() :]).settings, text)
    return _settings_at_top(text)


def _settings_at_top(text: str) -> FrontMatter:
    found = _BLOCK.match(text)
    if not found:
        opening = _NEVER_CLOSED.match(text)
        # Dataview, Logseq, MkDocs and Hugo's JSON also take settings in a first paragraph, with no dashes around it.
        first = text.lstrip().partition("\n\n")[0]
        is_faulty = bool(opening and _STARTS_WITH_A_SETTING.match(text, opening.end()))
        return FrontMatter(dict(_SWITCH.findall(first)), text, is_faulty)
    block, is_toml = found["block"], found["mark"] == "+++"
    settings = toml_in(block) if is_toml else settings_in(block)
    if settings is None or (not settings and block.strip()):
        return FrontMatter({}, text, is_toml or bool(_STARTS_WITH_A_SETTING.match(block) or _SWITCH.search(block)))
    return FrontMatter(settings, "\n" * found[0].count("\n") + text[found.end() :], is_toml=is_toml)


def listed(value: object) -> list[str]:
    """A setting that is one text or a list of them."""
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, str) and one]


def is_true(value: object) -> bool:
    return _word(value) in ("true", "yes", "y", "on", "1")


def is_false(value: object) -> bool:
    return _word(value) in ("false", "no", "n", "off", "0")


def _word(value: object) -> str:
    """Obsidian writes a list of one for a property that it has once seen as a list."""
    return " ".join(listed(value)).strip().rstrip(".,;").lower()
