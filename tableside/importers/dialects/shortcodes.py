"""Paired shortcodes, which leave their content: `{{< hint >}}` in Hugo, and `{% hint %}` in Liquid and GitBook."""

import re
from collections import defaultdict

from tableside.importers.finding.privacy import is_private_name
from tableside.importers.markup.includes import include_all
from tableside.importers.markup.manuscript import Edit, Expand, Manuscript, box

_TAG = re.compile(
    r"(?:\{\{[<%]|\{%-?)\s*(?P<end>/\s*|end)?(?P<name>[\w-]+)(?P<rest>(?:[^{}]|\n){0,1000}?)(?:[>%]\}\}|-?%\})"
)
_ARGUMENT = re.compile(r"""(?:([\w-]+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_INCLUDE = re.compile(r"""\{\{[<%]\s*include\s+(?:file=)?["']?([^"'{}\n]+?)["']?\s*[>%]\}\}""")
_BREAK = re.compile(r"\{\{<\s*pagebreak\s*>\}\}")
_TITLES = ("title", "label", "name", "header", "summary", "tabname")
_CONDITIONS = ("if", "unless", "case", "capture")
"""Whether these show their content is known only by running them."""
_PROGRAMS = ("for", "tablerow", "raw")


def expand(manuscript: Manuscript, expanded: Expand) -> None:
    include_all(manuscript, _INCLUDE, expanded)


def rewrite(manuscript: Manuscript) -> None:
    manuscript.sub(_BREAK, manuscript.drop)
    waiting: dict[str, list[re.Match[str]]] = defaultdict(list)
    edits: list[Edit] = []
    for tag in manuscript.find(_TAG):
        if not tag["end"]:
            waiting[tag["name"]].append(tag)
        elif waiting[tag["name"]] and tag["name"] not in _PROGRAMS:
            first = waiting[tag["name"]].pop()
            opening, closing = _element(first, "\n" in manuscript.text[first.end() : tag.start()], manuscript)
            edits += [(*first.span(), opening), (*tag.span(), manuscript.drop(tag) + closing)]
    for tag in (tag for name, tags in waiting.items() if is_private_name(name) for tag in tags):
        edits.append((*tag.span(), _element(tag, True, manuscript)[0]))
    manuscript.edit(edits)


def _element(tag: re.Match[str], is_block: bool, manuscript: Manuscript) -> tuple[str, str]:
    arguments = [(key.lower(), "".join(values)) for key, *values in _ARGUMENT.findall(tag["rest"])]
    if tag["name"] in _CONDITIONS:
        name = "div" if is_block else "span"
        return manuscript.drop(tag) + f"<{name} hidden>", f"</{name}>"
    titles = [value for key, value in arguments if key in _TITLES or (not key and not value.islower())]
    settings = [value for key, value in arguments if value not in titles and re.fullmatch(r"[a-z][\w-]*", value)]
    manuscript.ledger.excuse(" ".join([tag["name"], *settings, *(key for key, _ in arguments)]))
    kinds = " ".join([tag["name"], *settings])
    if is_block:
        return box(kinds, " ".join(titles))
    return f'<span class="{kinds}">{"".join(f"<strong>{title}</strong> " for title in titles)}', "</span>"
