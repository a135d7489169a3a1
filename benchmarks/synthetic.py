"""A made-up rulebook of any size, written for Tableside or for Material with mkdocs-table-reader-plugin."""

import csv
import random
from pathlib import Path

import yaml

PAGES = 50
TABLES_PER_PAGE = 4
_SYLLABLES = ("ba", "dor", "el", "fin", "gar", "hul", "ith", "jo", "kra", "lum", "mor", "nes", "or", "pel", "tha", "ur")
_CALCULATOR = '''from typing import Annotated

from tableside.kit import Result, Step, Total, Tray, calculator


@calculator
def attack(skill: int = 10, other: Annotated[int, Tray("attack")] = 0) -> Result:
    """Attack"""
    total = Total("Attack", [Step("Skill", skill), Step("Other", other)])
    return Result({"total": total.value}, [total])
'''


def write_book(folder: Path, rows: int, peer: bool = False) -> Path:
    """The same pages and CSV files for either side, with `rows` rows in all.

    Of each page's tables, one has modifiers and one is a roll table. Tableside's book also has a calculator, so
    that its build ships Python.
    """
    chance = random.Random(rows)
    each = rows // (PAGES * TABLES_PER_PAGE)
    for name in ("docs/game", "tables/game"):
        (folder / name).mkdir(parents=True)
    settings = {}
    for page in range(PAGES):
        parts = [f"# Chapter {page}"]
        for kind in range(TABLES_PER_PAGE):
            name = f"t{page}-{kind}"
            _write_table(folder / f"tables/game/{name}.csv", chance, each, rolled=kind == 1)
            block = f"{{{{ read_csv('tables/game/{name}.csv') }}}}" if peer else f"/// table | game/{name}\n///"
            parts += [f"## {_words(chance, 2).title()}", f"{_words(chance, 60).capitalize()}.", block]
        settings[f"t{page}-0"] = {"modifiers": {"Modifier": "attack"}}
        if not page and not peer:
            parts.append("/// calculator | game.attack\n///")
        (folder / "docs" / (f"game/p{page}.md" if page else "index.md")).write_text("\n\n".join(parts) + "\n", "utf-8")
    plugins = ["search", "table-reader"] if peer else ["tableside"]
    config = {"site_name": "Game", "theme": {"name": "material", "font": False}, "plugins": plugins}
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(config), "utf-8")
    if not peer:
        (folder / "tables/game/ruleset.yml").write_text(yaml.safe_dump({"tables": settings}), "utf-8")
        (folder / "calculators/game").mkdir(parents=True)
        (folder / "calculators/game/attack.py").write_text(_CALCULATOR, "utf-8")
    return folder


def _words(chance: random.Random, count: int) -> str:
    return " ".join("".join(chance.choices(_SYLLABLES, k=chance.randint(1, 3))) for _ in range(count))


def _write_table(path: Path, chance: random.Random, rows: int, rolled: bool) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([f"d{2 * rows}" if rolled else "Name", "Kind", "Modifier", "Cost", "Notes"])
        for row in range(rows):
            name = f"{2 * row + 1}-{2 * row + 2}" if rolled else _words(chance, 2).title()
            notes = _words(chance, 6) + (f" **{_words(chance, 1)}**" if row % 10 == 0 else "")
            writer.writerow([name, _words(chance, 1), f"{chance.randint(-5, 5):+d}", chance.randint(1, 500), notes])
