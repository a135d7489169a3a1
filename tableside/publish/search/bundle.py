"""The search panel's modules as one script. Fetched apart, even by `modulepreload`, a first hit takes 70% longer."""

import re
from functools import cache

from tableside.publish.assets import WEB

_FOLDER = WEB / "js/search"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.\.?/(\w+)\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)


@cache
def panel_script() -> bytes:
    """Each module keeps its own scope. They may use only named imports and exported declarations, with no circle."""
    parts: dict[str, str] = {}
    _add("./panel.js", "panel", parts)
    return "\n".join([*parts.values(), "export const { show } = panelModule;\n"]).encode()


def _add(path: str, name: str, parts: dict[str, str]) -> None:
    """Adds a module after those that it needs. One outside the folder holds the page's state, so it stays an import."""
    if name in parts:
        return
    if path.startswith("../"):
        parts[name] = f'import * as {name}Module from "{path}";'
        return
    source = (_FOLDER / path).read_text("utf-8")
    for _, needed_path, needed_name in _IMPORT.findall(source):
        _add(needed_path, needed_name, parts)
    exported = ", ".join(found[2] for found in _EXPORT.finditer(source))
    body = _IMPORT.sub(lambda found: f"const {found[1].replace(' as ', ': ')} = {found[3]}Module;\n", source)
    body = _EXPORT.sub(r"\1", body)
    parts[name] = f"const {name}Module = (() => {{\n{body}return {{ {exported} }};\n}})();"
