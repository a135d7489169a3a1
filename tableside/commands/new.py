"""`tableside new`."""

import json
import textwrap
from pathlib import Path

import yaml

from tableside.checks.menu import menu_pages, menu_parts
from tableside.commands.files import CONFIG_NAMES, write_new
from tableside.commands.requirement import requirement_files
from tableside.kit.docstrings import label_for
from tableside.kit.errors import TablesideError
from tableside.sources.code import PACKAGE
from tableside.sources.tables import FOLDER

_TABLESIDE = Path(__file__).parent.parent
# A wheel carries the rulesets inside the package. A checkout has them beside it.
_BUNDLED = _TABLESIDE / "bundled" if (_TABLESIDE / "bundled").is_dir() else _TABLESIDE.parent
_KEPT = ("README.md", ".gitignore")
"""A new repository often has these already."""


def run(folder: Path, rulesets: list[str]) -> None:
    names = _chosen(rulesets)
    files: dict[str, bytes] = {}
    for name in names:
        for part in ("docs", FOLDER, PACKAGE):
            files |= _files(_BUNDLED / part / name, _BUNDLED)
    if names and any((folder / name).exists() for name in CONFIG_NAMES):
        write_new(folder, files, "This site seems to have that ruleset.")
        print(f"Added {', '.join(names)} to {folder}. If its mkdocs.yml has a nav, add these lines to it:\n")
        print(_nav(names), end="")
        return
    template = _TABLESIDE / "template"
    # Packaging tools leave out or obey hidden files, so the template's are named dot-*.
    files |= {name.replace("dot-", "."): content for name, content in _files(template, template).items()}
    title = label_for(folder.resolve().name.replace("-", " ")) or "House rules"
    files["mkdocs.yml"] = f"site_name: {json.dumps(title, ensure_ascii=False)}\n".encode() + files["mkdocs.yml"]
    if names:
        own = "\nnav:\n  - Home: index.md\n  - House rules: house/index.md\n"
        files["mkdocs.yml"] += f"{own}{_nav(names)}  - My screen: screen.md\n".encode()
        links = "".join(f"- [{_title(name)}]({name}/index.md)\n" for name in names)
        files["docs/index.md"] = files["docs/index.md"].replace(b"- [My screen]", f"{links}- [My screen]".encode())
    files |= requirement_files()
    files = {name: content for name, content in files.items() if not (name in _KEPT and (folder / name).exists())}
    write_new(folder, files, "Name a new or empty folder.")
    print(f'Made a site in {folder}. To see it:\n\n  cd "{folder}"\n  tableside serve')


def _chosen(arguments: list[str]) -> list[str]:
    bundled = sorted(path.parent.name for path in _BUNDLED.glob(f"{FOLDER}/*/ruleset.yml"))
    names = dict.fromkeys(name for argument in arguments for name in argument.lower().replace(",", " ").split())
    for name in names:
        if name not in bundled:
            offer = f"Choose from: {', '.join(bundled)}." if bundled else "This copy of Tableside carries none."
            raise TablesideError(f'There is no bundled ruleset "{name}". {offer}')
    return list(names)


def _files(folder: Path, root: Path) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _title(ruleset: str) -> str:
    return str(yaml.safe_load((_BUNDLED / FOLDER / ruleset / "ruleset.yml").read_bytes()).get("title", ruleset))


def _nav(rulesets: list[str]) -> str:
    """Each ruleset's entry in the bundled site's menu."""
    nav = yaml.load((_BUNDLED / "mkdocs.yml").read_bytes(), yaml.BaseLoader).get("nav", [])
    entries = [_entry(nav, name) or {_title(name): f"{name}/index.md"} for name in rulesets]
    return textwrap.indent(yaml.safe_dump(entries, allow_unicode=True, sort_keys=False), "  ")


def _entry(nav: object, ruleset: str) -> object:
    """The widest part of a menu that holds only the ruleset's pages."""
    for entry in menu_parts(nav):
        if isinstance(entry, dict) and all(page.startswith(f"{ruleset}/") for page in menu_pages(entry)):
            return entry
        if inner := _entry(entry, ruleset):
            return inner
    return None
