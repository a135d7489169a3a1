"""The bundled calculators, trackers and character sheets can be imported from where the last release had them."""

from pathlib import Path
from pkgutil import resolve_name


def test_the_rulesets_keep_their_import_paths(project):
    paths = Path(__file__).with_name("modules.txt").read_text("utf-8").split()
    with project.active():
        assert [resolve_name(path).__name__ for path in paths] == [path.partition(":")[2] for path in paths]
