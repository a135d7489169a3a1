"""What a Jekyll site has besides Markdown: front matter, `_config.yml` and Liquid tags."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import yaml

from tableside.sources.pages import find_front_matter

_STARTS_WITH_A_SETTING = re.compile(r"(\s*#.*\n)*\s*\w[\w -]*:")
_LIQUID = re.compile(
    r"^(?P<fence>```|~~~).*?^(?P=fence)|`[^`\n]+`"
    r"|\{%-?\s*(?P<block>raw|comment)\s*-?%\}(?P<body>.*?)\{%-?\s*end(?P=block)\s*-?%\}"
    r"|\{%-?\s*(?P<tag>[^%\n]{1,500}?)\s*-?%\}"
    r"|\{\{-?\s*(?P<value>[^{}\n]{1,500}?)\s*-?\}\}",
    re.DOTALL | re.MULTILINE,
)
_ADDRESS = re.compile(r"""(["'])(.*?)\1\s*\|\s*(?:relative_url|absolute_url|prepend:\s*site\.\w+)""")


def settings_in(text: str) -> dict[str, Any] | None:
    """YAML's `name: value` lines, with every value as the text that was typed. None for any other text."""
    try:
        found = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The settings, and the text with blank lines in their place, so that its lines keep their numbers.

    Jekyll's rules are looser than a page's: the block may be empty, and a title such as `1.10` or `No` is text.
    """
    found = find_front_matter(text, may_be_empty=True)
    if not found:
        return {}, text
    block, body = found
    if block and not _STARTS_WITH_A_SETTING.match(block):
        return {}, text
    blank_lines = "\n" * (text.count("\n") - body.count("\n"))
    return settings_in(block) or {}, blank_lines + body


def listed(value: object) -> list[str]:
    """A setting that is one text or a list of them."""
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, str) and one]


def without_liquid(
    text: str, page: Mapping[str, Any], site: Mapping[str, Any], warn: Callable[[int, str], None]
) -> str:
    """Addresses and plain values are filled in. Other tags stay as text, with a warning."""

    def replace(match: re.Match[str]) -> str:
        if match["block"]:
            return match["body"] if match["block"] == "raw" else "\n" * match[0].count("\n")
        if not (match["tag"] or match["value"]):
            return match[0]
        if link := re.fullmatch(r"(link|post_url)\s+(.+)", match["tag"] or ""):
            return f"/{link[2].lstrip('/')}" if link[1] == "link" else f"/_posts/{link[2]}"
        if address := _ADDRESS.fullmatch(match["value"] or ""):
            return f"/{address[2].lstrip('/')}".replace(" ", "%20")
        if match["value"] in ("site.baseurl", "site.url", "site.github.url"):
            return ""
        owner, _, name = (match["value"] or "").partition(".")
        if isinstance(value := {"page": page, "site": site}.get(owner, {}).get(name), str):
            return " ".join(value.split())
        if match["tag"] or owner in ("page", "site"):
            warn(text.count("\n", 0, match.start()) + 1, f"{match[0][:60]} is Liquid, which is not run. It stays text.")
        return match[0]

    return _LIQUID.sub(replace, text) if "{{" in text or "{%" in text else text
