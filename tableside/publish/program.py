"""The files that the browser's Python needs beyond the standard library."""

from pathlib import Path

from tableside.kit.browser import DATA
from tableside.kit.fight.settings_rules import SettingsRules
from tableside.publish.cache import digest
from tableside.publish.site import Site, json_bytes
from tableside.sources import Project
from tableside.sources.code.loading import code_files

_TABLESIDE = Path(__file__).parent.parent


def source_files(project: Project) -> dict[str, bytes]:
    """The kit and the calculators, by path. Unpacked with `data_files` on `sys.path`, `kit.browser` runs."""
    kit = [_TABLESIDE / "__init__.py", *sorted((_TABLESIDE / "kit").rglob("*.py"))]
    files = {path.relative_to(_TABLESIDE.parent).as_posix(): path.read_bytes() for path in kit}
    return files | {path.relative_to(project.root).as_posix(): path.read_bytes() for path in code_files(project.root)}


def data_files(site: Site) -> dict[str, bytes]:
    """The tables, and where to find each calculator and page."""
    project, code = site.project, site.project.code
    tables = {name: f"{number}.json" for number, name in enumerate(project.tables)}
    files = {f"{DATA}/{file}": json_bytes(project.table(name).to_data()) for name, file in tables.items()}
    rules = {id: tracker.rules for id, tracker in code.trackers.items()}
    fights = {id: one.settings for id, one in rules.items() if isinstance(one, SettingsRules)}
    # What a fight has worked out and stored holds only for the code and tables that worked it out.
    version = digest([*source_files(project).values(), json_bytes([tables, fights]), *files.values()])[:16]
    files[f"{DATA}/site.json"] = json_bytes(
        {
            "version": version,
            "calculators": {
                id: (one.function.__module__, one.function.__name__) for id, one in code.calculators.items()
            },
            "trackers": {id: (one.rules.__module__, type(one.rules).__name__) for id, one in code.trackers.items()},
            "characters": {
                id: None if sheet is getattr(rules.get(id), "sheet", None) else (sheet.__module__, sheet.__name__)
                for id, sheet in code.characters.items()
            },
            "fights": fights,
            "tables": tables,
            "pages": site.links.pages,
            "homes": site.links.homes,
        }
    )
    return files
