"""Copying the bundled rulesets into a site, and joining a newer copy with the author's edits."""

import sys
from pathlib import Path

import yaml

from tableside.commands.engine import configured
from tableside.commands.files import files_under
from tableside.commands.home import link_from_home
from tableside.importers.editions.merging import hashes, merge_file
from tableside.importers.editions.record import Edition, Record, load_record
from tableside.importers.report import Report, Topic
from tableside.importers.saving.changes import Changes, save_edition
from tableside.importers.site import Site
from tableside.kit.errors import TablesideError
from tableside.plugin import root_of
from tableside.sources.code.loading import PACKAGE
from tableside.sources.tables.folder import FOLDER, RULESET_FILE

_TABLESIDE = Path(__file__).parent.parent
# A wheel carries the rulesets inside the package. A checkout has them beside it.
_BUNDLED = _TABLESIDE / "bundled" if (_TABLESIDE / "bundled").is_dir() else _TABLESIDE.parent
_FIRST_RECORDS = _TABLESIDE / "first_records"
"""Tableside 0.1 kept no record of a copy. These are the records that it would have written."""
_RECORD = "bundled.json"


def chosen(arguments: list[str]) -> list[str]:
    """The rulesets that the values of `--with` name."""
    bundled = sorted(path.parent.name for path in _BUNDLED.glob(f"{FOLDER}/*/{RULESET_FILE}"))
    names = dict.fromkeys(name for argument in arguments for name in argument.lower().replace(",", " ").split())
    for name in names:
        if name not in bundled:
            offer = f"Choose from: {', '.join(bundled)}." if bundled else "This copy of Tableside carries none."
            raise TablesideError(f'There is no bundled ruleset "{name}". {offer}')
    return list(names)


def copy(config_file: Path, rulesets: list[str]) -> None:
    with configured(config_file) as config:
        root, docs, built = root_of(config), Path(config.docs_dir).resolve(), Path(config.site_dir).resolve()
    sites = [Site(root, docs, name, built) for name in rulesets]
    # Every ruleset is looked at before any is written, since one of them may be refused.
    for site, bases in [(site, _last_copy(site)) for site in sites]:
        changes = _changes(site, bases)
        changes.apply()
        if bases:
            counts = ", ".join(f"{count:,} {what}" for what, count in changes.counts.items())
            print(f'Updated {site.ruleset}. Files: {counts}. Run "tableside check" next.', flush=True)
        else:
            print(f"Added {site.ruleset}.", flush=True)
        if warnings := changes.report.text():
            print(warnings, file=sys.stderr)


def _code(site: Site) -> Path:
    return site.root / PACKAGE / site.ruleset


def _last_copy(site: Site) -> dict[str, str]:
    """The line hashes of each file as it was copied, or nothing if the site lacks the ruleset."""
    if not any(files_under(folder, folder) for folder in (site.pages, site.tables, _code(site))):
        return {}
    for edition in load_record(site.notes / _RECORD, site.root).editions:
        return edition.files
    for edition in load_record(_FIRST_RECORDS / f"{site.ruleset}.json", site.root).editions:
        present = [name for name in edition.files if (site.root / name).is_file()]
        if any(hashes(name, (site.root / name).read_bytes()) == edition.files[name] for name in present):
            return edition.files
    raise TablesideError(
        f'Nothing was written: this site has a ruleset "{site.ruleset}" that is no copy of the bundled one. '
        "Rename its folders first."
    )


def _changes(site: Site, bases: dict[str, str]) -> Changes:
    files: dict[str, bytes] = {}
    for part, folder in (("docs", site.pages), (FOLDER, site.tables), (PACKAGE, _code(site))):
        source = _BUNDLED / part / site.ruleset
        files |= {site.name(folder / name): content for name, content in files_under(source, source).items()}
    changes = Changes(site, Report())
    # A program with only some of an edition's changes could give wrong numbers, so code that clashes is replaced whole.
    replaced = [name for name in files if name.endswith(".py") and _clashes(changes, name, bases, files[name])]
    save_edition(changes, files, bases, {}, replaced)
    for name in replaced:
        message = "Your edits to this code clash with the new edition's, which is now in place."
        if copy := next((path for path in changes.files if "/yours/" in path and name[:-3] in path), None):
            message += f" Yours is {copy}: make its changes again."
        changes.report.warn(Topic.CLASH, name, 1, message)
    if not bases:
        settings = yaml.safe_load(files[site.name(site.tables / RULESET_FILE)])
        link_from_home(changes, settings.get("title", site.ruleset))
    edition = Edition(site.ruleset, files={name: hashes(name, content) for name, content in files.items()})
    changes.files[site.name(site.notes / _RECORD)] = Record([edition]).to_json()
    return changes


def _clashes(changes: Changes, name: str, bases: dict[str, str], content: bytes) -> bool:
    ours = changes.current(name)
    if ours is None or hashes(name, ours) == hashes(name, content):
        return False
    return name not in bases or bool(merge_file(name, bases[name], ours, content)[1])
