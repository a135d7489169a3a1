"""The modules of `web/js` as a site serves them: those that load together are joined into one file.

Fetching a module costs a browser far more than running it, even with `modulepreload`. Each module keeps its own scope.
It may export only constants, functions and classes, by name, and may not await at its top level.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import msgspec

from tableside.publish.cache import remembered

_MAIN = "main.js"
_ENTRIES = (_MAIN, "calculator/calculator.js", "table/table.js", "search/panel.js")
"""Each takes in the modules that it imports. What several of them import goes into the first."""
_LATER_ENTRIES = ("tray/tray.js", "rulings/rulings.js", "screen/screen.js", "fight/tracker.js")
"""Each takes in the modules that it imports and that have no file yet, so `main.js` grows no larger."""
_UNCHANGED = ("site.js", "python/python.js", "python/early.js", "python/worker.js")
"""These start Python before the others have come, so they import none of the others."""

_JSDOC = re.compile(r"^ */\*\*(?:[^*]+|\*(?!/))*+\*/\n", re.MULTILINE)
_IMPORT = re.compile(r'^(import|export) (?:\* as (\w+)|\{([^}]*)\}) from "([^"]+)";', re.MULTILINE)
_LATER_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:async function|function|class|const)\*? (\w+))", re.MULTILINE)


def joined_scripts(folder: Path) -> dict[str, str]:
    """The text of each file, by its path. A file exports each module in it as an object: `dom.js` as `dom$js`."""
    sources = {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in sorted(folder.rglob("*.js"))}
    inputs = [Path(__file__).read_bytes(), msgspec.json.encode(sources)]
    joined = remembered("scripts", inputs, lambda: msgspec.json.encode(_joined(sources)))
    return msgspec.json.decode(joined, type=dict[str, str])


def _joined(sources: dict[str, str]) -> dict[str, str]:
    files = {module: sources.pop(module) for module in _UNCHANGED}
    sources = {module: _JSDOC.sub("", source) for module, source in sources.items()}
    needs = {
        module: [_resolved(module, found[4]) for found in _IMPORT.finditer(source)]
        for module, source in sources.items()
    }
    homes: dict[str, str] = {}
    for entry in _ENTRIES:
        for module in _in_running_order([entry], needs):
            homes[module] = _MAIN if module in homes else entry
    for entry in _LATER_ENTRIES:
        homes = dict.fromkeys(_in_running_order([entry], needs), entry) | homes
    homes = {module: module for module in (*files, *sources)} | homes
    members = defaultdict(list)
    for module in _in_running_order([*_ENTRIES, *sources], needs):
        members[homes[module]].append(module)
    for file, modules in members.items():
        others = dict.fromkeys(homes[needed] for module in modules for needed in needs[module] if homes[needed] != file)
        imports = [f'import * as {_name(other)} from "{_relative(file, other)}";' for other in others]
        files[file] = "\n".join([*imports, *(_scoped(module, sources[module], homes) for module in modules)])
    return files


def _in_running_order(wanted: list[str], needs: Mapping[str, list[str]]) -> list[str]:
    """These modules and all that they import, each after those that it needs."""
    ordered: dict[str, None] = {}

    def add(module: str) -> None:
        if module in needs and module not in ordered:
            for needed in needs[module]:
                add(needed)
            ordered[module] = None

    for module in wanted:
        add(module)
    return list(ordered)


def _scoped(module: str, source: str, homes: Mapping[str, str]) -> str:
    file = homes[module]
    exports = [found[2] for found in _EXPORT.finditer(source)]

    def take(found: re.Match[str]) -> str:
        keyword, whole, names, path = found.groups()
        needed = _resolved(module, path)
        holder = _name(needed)
        if needed not in _UNCHANGED and homes[needed] != file:
            holder = f"{_name(homes[needed])}.{holder}"
        if keyword == "export":
            exports.extend(f"{name}: {holder}.{name}" for name in re.findall(r"\w+", names))
            return ""
        return f"const {whole or '{' + names.replace(' as ', ': ') + '}'} = {holder};"

    def take_later(found: re.Match[str]) -> str:
        needed = _resolved(module, found[1])
        loading = f'import("{_relative(file, homes[needed])}")'
        return loading if needed in _UNCHANGED else f"{loading}.then((file) => file.{_name(needed)})"

    body = _EXPORT.sub(r"\1", _LATER_IMPORT.sub(take_later, _IMPORT.sub(take, source)))
    return f"export const {_name(module)} = (() => {{\n{body}return {{ {', '.join(exports)} }};\n}})();\n"


def _name(module: str) -> str:
    return re.sub(r"\W", "$", module)


def _resolved(module: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(module), path))


def _relative(file: str, other: str) -> str:
    return ("../" * file.count("/") or "./") + other
