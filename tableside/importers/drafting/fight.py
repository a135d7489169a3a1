"""Drafts `fight` and the Fight page. Each setting needs a sentence of the book behind it, which the report names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tableside.importers.arranging.links import Linker, Place
from tableside.importers.arranging.pages import Page
from tableside.importers.book import Book
from tableside.importers.drafting.entries import DAMAGE, HEALTH, Kind, on_one_line
from tableside.importers.finding.volumes import Volume
from tableside.importers.markup.tree import Node
from tableside.importers.report import Topic
from tableside.kit import strikes
from tableside.kit.fight.settings import SIDES, TO_HIT
from tableside.kit.text import without_aside
from tableside.sources.code.loading import PACKAGE

_DEFENCE = r"armou?r class|ac|defen[cs]e|def|evasion|guard"
_ARMOUR = r"armou?r|soak|protection|dr"
_BONUS = r"to[ -]hit|attack(?: bonus)?|atk|hit bonus|ab"
_DIE = r"\b1?(\d?d(?:\d+|%))(?!\w)"
_ATTACK = r"\battack|\bto[ -]hit"
_COMBAT = re.compile(r"\b(?:combat|initiative|fighting)\b", re.IGNORECASE)
_FEWEST_CONDITIONS = 3


class Sentence(NamedTuple):
    text: str
    place: Place
    line: int


class Creatures(NamedTuple):
    """A kind of entry, or a table, whose rows can fight."""

    name: str
    volume: Volume
    columns: dict[str, list[str]]
    """The cells that are not blank."""
    attacks: list[strikes.Strike]
    is_file: bool = False

    def column(self, pattern: str, cell: str = r"[-+]?\d+%?") -> str:
        """The first column with such a name, if most of its cells are of this form. In a file all must be."""
        for label, cells in self.columns.items():
            if re.fullmatch(pattern, label, re.IGNORECASE) and _most(cell, cells):
                is_whole = all(re.fullmatch(rf"{cell}|[-–—]", one) for one in cells)
                return label if is_whole or not self.is_file else ""
        return ""


def draft_fight(book: Book, kinds: Sequence[Kind], linker: Linker) -> None:
    found = sorted(_creatures(book, kinds), key=lambda one: -max(map(len, one.columns.values())))
    rules = [page for page in book.pages if page.chapter and not page.chapter.sheets]
    has_combat = any(block.level and _COMBAT.search(block.text) for page in rules for block in page.blocks)
    if not (found or has_combat) or _has_another_fight(book):
        return
    volume = found[0].volume if found else rules[0].volume
    _add_page(book, volume)
    draft = _Draft(book, linker, list(_sentences(rules, kinds)))
    if found:
        draft.add_creatures(found)
    draft.add_order(found[0] if found else None)
    draft.add_attack(found[0] if found else None)
    draft.add_conditions(book.new[volume].settings.get("terms", {}))
    if draft.settings:
        book.new[volume].settings["fight"] = {name: on_one_line(value) for name, value in draft.settings.items()}


def _most(pattern: str, cells: Sequence[str]) -> bool:
    return 2 * sum(bool(re.fullmatch(pattern, cell)) for cell in cells) > len(cells)


def _creatures(book: Book, kinds: Sequence[Kind]) -> Iterator[Creatures]:
    for kind in kinds:
        if kind.health:
            blocks = [block for _, block in kind.members]
            columns = {field: [block.cell(field) for block in blocks if block.get(field)] for field in kind.fields}
            yield Creatures(kind.name, kind.volume, columns, [one for block in blocks for one in block.attacks])
    for one in book.tables:
        if one.source is None or one.source.rolls or len(one.source.table.columns) < 3:
            continue
        table = one.source.table
        columns = {name: [without_aside(row[name]) for row in table if row[name]] for name in table.column_names[1:]}
        health = [cells for name, cells in columns.items() if HEALTH.fullmatch(name)]
        is_readable = health and len(health[0]) == len(table) and all(map(str.isdecimal, health[0]))
        # In a chapter, a table with hit points is as likely to list ships or doors.
        is_meant = one.chapter.sheets or re.search("monster|creature|foe|enem|besti|npc", one.title, re.IGNORECASE)
        if is_readable and is_meant and _most(r"\D.*", table.names):
            written = (cell for name, cells in columns.items() if strikes.is_column(name) for cell in cells)
            attacks = [strike for cell in written for strike in strikes.read_strikes(cell)]
            yield Creatures(one.name, one.chapter.volume, columns, attacks, is_file=True)


def _has_another_fight(book: Book) -> bool:
    """Whether the ruleset has a fight that an earlier edition of this book did not draft."""
    site = book.site
    ours = {name for edition in book.old.values() for name in edition.files}
    pages = (page for page in site.existing_pages.values() if page.file not in ours)
    has_block = any(block[:2] == ("tracker", site.ruleset) for page in pages for block in page.directives)
    code = (site.root / PACKAGE / site.ruleset).rglob("*.py")
    return has_block or any(b"(Rules" in file.read_bytes() for file in code)


def _add_page(book: Book, volume: Volume) -> None:
    site = book.site
    taken = [target.removeprefix(f"{site.ruleset}/") for target in site.existing_pages]
    stem = book.names("fight", [*taken, *(page.stem for page in book.pages)]).claim(
        volume, "", "fight", "fight-tracker"
    )
    tracker, characters = (
        Node("block", [], {"kind": kind, "name": site.ruleset}) for kind in ("tracker", "characters")
    )
    blocks = [Node("h1", ["Fight"]), tracker, Node("h2", ["Characters"]), characters]
    first = next(at for at, page in enumerate(book.pages) if page.volume is volume)
    book.pages.insert(first + 1, Page(stem, "Fight", blocks, volume))


def _sentences(pages: Sequence[Page], kinds: Sequence[Kind]) -> Iterator[Sentence]:
    """Those of the rules. What a spell or a monster does is no rule for everyone."""
    entries = {(page, line.number) for kind in kinds for page, block in kind.members for line in block.lines}
    positions = {page: kind.blocks[page] for kind in kinds for page in kind.blocks}
    for page in pages:
        heading = None
        for at, block in enumerate(positions.get(page, page.blocks)):
            heading = block if block.level else heading
            for paragraph in block.walk("p") if (page, at) not in entries and block.tag != "details" else ():
                for text in re.split(r"(?<=[a-z)]\.)\s+(?=[A-Z])", paragraph.text):
                    yield Sentence(text, Place(page, heading), paragraph.line)


class _Draft:
    def __init__(self, book: Book, linker: Linker, sentences: list[Sentence]) -> None:
        self.settings: dict[str, Any] = {}
        self._book, self._linker = book, linker
        self._sentences = sentences

    def _all(self, *patterns: str) -> Iterator[Sentence]:
        searches = [re.compile(pattern, re.IGNORECASE).search for pattern in patterns]
        return (one for one in self._sentences if all(search(one.text) for search in searches))

    def _find(self, *patterns: str) -> Sentence | None:
        return next(self._all(*patterns), None)

    def _report(self, message: str, source: Sentence | None = None) -> None:
        site, chapter = self._book.site, source and source.place.page.chapter
        file, line = (chapter.file, source.line) if source and chapter else (f"{site.name(site.tables)}/ruleset.yml", 1)
        self._book.report.warn(Topic.FIGHT, file, line, message)

    def add_creatures(self, found: Sequence[Creatures]) -> None:
        main = found[0]
        health = [main.column(HEALTH.pattern)]
        overflow = None
        for label in main.columns:
            if label != health[0] and main.column(re.escape(label)) and not overflow:
                past = rf"\b{re.escape(health[0])}\b.*\b(?:below (?:zero|0)|remain|left over|excess)"
                before = rf"(?:remaining|leftover|excess|further) damage|{past}"
                overflow = self._find(
                    before, "damage", rf"(?:decreases?|reduces?|from|off|to) [\w'’ ]{{0,12}}\b{re.escape(label)}\b"
                )
                health += [label] if overflow else []
        names = [one.name for one in found if health[0] in one.columns and one.volume is main.volume]
        self.settings |= {"creatures": names, "health": health}
        self._report(f"Damage comes off {', and then off '.join(health)}.", overflow)

    def add_order(self, main: Creatures | None) -> None:
        stat = main.column("initiative|init") if main else ""
        by_side = self._find(
            r"each side rolls|(?:side|group)[- ](?:based )?initiative|before (?:their|the) (?:opponents|enemies)"
        )
        rolled = self._find(rf"initiative[^.]{{0,60}}{_DIE}|{_DIE}[^.]{{0,60}}initiative")
        die = _die_in(rolled) if rolled else ""
        if main and stat and not die and _most(r"[-+]\d+", main.columns[stat]):
            rolled, die = self._find("rolls? initiative"), self._attack_die()[0]
        if by_side and not stat:
            self.settings["order"] = SIDES
            self._report("The sides take turns: fighters with no side first, unless you choose another.", by_side)
        elif rolled and die and not (main and not stat and re.search(r"\+|\bplus\b|\badd", rolled.text)):
            self.settings["order"] = f"{die} + {stat}" if stat else die
            self._report(f"Initiative is taken to be {self.settings['order']}.", rolled)
        else:
            self._report('The book does not make the order of turns plain, so it is typed in. "order" sets it.')

    def _attack_die(self) -> tuple[str, Sentence | None]:
        """The die that is most often named where attacks are rolled."""
        said = [
            one for one in self._all(_ATTACK, r"\broll", _DIE) if not re.search(rf"{_DIE}[^.]{{0,12}}damage", one.text)
        ]
        counts = Counter(map(_die_in, said)).most_common(1)
        return next(((_die_in(one), one) for one in said if _die_in(one) == counts[0][0]), ("", None))

    def add_attack(self, main: Creatures | None) -> None:
        attack, source = self._plain_attack(main) if main else ({}, None)
        if not (main and source):
            self._report('The book does not make its attack plain, so damage is entered by hand. "attack" sets it.')
            return
        if attack["damage"].endswith(" - Armor") and "Armor" not in main.columns:
            self.settings["stats"] = ["Armor"]
        if "roll" in attack:
            attack |= self._criticals(attack["roll"].partition(" ")[0], is_under="under" in attack)
        else:
            others = r"(?:attack is|(?=unarmed attacks))\s*(\w+)\b[^.]*?" + _DIE
            found = (re.search(others, one.text, re.IGNORECASE) for one in self._all(others))
            attack["instead"] = {one[1].capitalize(): one[2] for one in found if one}
        if self._find("two weapons", "keep the (?:single )?highest"):
            attack["keep_highest"] = True
        attack = {name: value for name, value in attack.items() if value}
        said = "; ".join(f"{name}: {value}" for name, value in attack.items()).replace("'", "").replace("True", "true")
        self._report(f"The attack is taken to be {said}.", source)
        self.settings["attack"] = attack | {"rule": self._linker.address(source.place, None)}

    def _plain_attack(self, main: Creatures) -> tuple[dict[str, Any], Sentence | None]:
        damage = main.column(DAMAGE.pattern, rf"{strikes.DICE}|\d+") or ("Damage" if main.attacks else "")
        if not damage:
            return {}, None
        defence = main.column(_DEFENCE)
        armour = main.column(_ARMOUR) or ("" if defence else "Armor")
        taken_off = (
            rf"(?:subtract|minus|less|reduced by)\w* [^.]{{0,25}}\b(?:{_ARMOUR})\b"
            rf"|\b(?:{_ARMOUR}) (?:is subtracted|reduces)"
        )
        lessened = self._find(taken_off, "damage|weapon die") if armour else None
        damage += f" - {armour}" if lessened else ""
        numbers = [one.to_hit for one in main.attacks if one.to_hit]
        die, rolled = self._attack_die()
        for label in [TO_HIT] * _most(r"\d+%", numbers) + [one for one in main.columns if main.column(re.escape(one))]:
            name = r"skill|chance|percent" if label == TO_HIT else re.escape(label)
            under = self._find(_ATTACK, _DIE, rf"(?:under|below|lower than|less than)\b[^.]{{0,30}}\b(?:{name})\b")
            if under:
                return {"roll": _die_in(under), "under": label, "damage": damage}, under
        bonus = TO_HIT if _most(r"[-+]\d+", numbers) else main.column(_BONUS)
        meets = r"(?:equal|meet)s? or (?:exceed|beat)|or (?:higher|more|greater|above|over)|at least"
        if defence and bonus and die and (over := self._find(meets, r"\bhits?\b", rf"\b(?:{_DEFENCE})\b")):
            return {"roll": f"{die} + {bonus}", "against": defence, "damage": damage}, over or rolled
        always = self._find(
            r"attacks (?:always|automatically) hit|no (?:attack|to-hit) rolls?|attacker rolls their weapon"
        )
        return {"damage": damage}, always if not (defence or numbers) else None

    def _criticals(self, die: str, is_under: bool) -> dict[str, Any]:
        found: dict[str, Any] = {}
        natural = r"(?:natural|rolls? (?:a|of)|roll is(?: a)?) (\d+(?:[-–]\d+)?)\b"
        for setting, words in (("critical", "critical|always hits|hits regardless"), ("fumble", "miss")):
            for one in self._all(natural, rf"{_ATTACK}|critical hit|always (?:hits|miss)"):
                # One sentence may give both, so the number is the last before the words.
                before, *after = re.split(words, one.text, flags=re.IGNORECASE)
                if after and (results := re.findall(natural, before, re.IGNORECASE)):
                    found[setting] = results[-1]
                    break
        if "critical" in found and self._find(r"damage dice twice|double the (?:damage|weapon) dice"):
            found["critical_damage"] = "dice twice"
        elif "critical" in found and self._find("critical", r"double damage|damage is doubled|doubles? the damage"):
            found["critical_damage"] = "double"
        elif "critical" in found and self._find("critical", r"maximum damage"):
            found["critical_damage"] = "maximum"
        better = "lower|lowest|better" if is_under else "higher|highest|better"
        found["advantage"] = bool(self._find(r"\badvantage", rf"\b(?:{better})\b", rf"two|twice|second|2{die}"))
        return found

    def add_conditions(self, terms: dict[str, str]) -> None:
        """The terms that the book marks as conditions, or the headings under "Conditions", or a table of them."""
        rules: dict[str, str] = {}
        for page in self._book.pages:
            level = 0
            for heading in (block for block in page.blocks if block.level):
                tagged = re.fullmatch(r"(.+?) *[\[(]condition[\])]", heading.text, re.IGNORECASE)
                if tagged or (level and heading.level == level + 1):
                    rules[tagged[1] if tagged else heading.text] = self._linker.address(Place(page, heading), None)
                elif heading.level <= level or not level:
                    level = heading.level if heading.text.lower() == "conditions" else 0
        tables = (one for one in self._book.tables if one.source and one.source.headed)
        table = next((one for one in tables if one.source and one.source.table.column_names[0] == "Condition"), None)
        if len(rules) >= _FEWEST_CONDITIONS:
            are_terms = all(terms.get(name) == rule for name, rule in rules.items())
            self.settings["conditions"] = list(rules) if are_terms else rules
        elif table:
            self.settings["conditions"] = table.name
        if "conditions" in self.settings:
            self._report("The conditions link to their rules, and change no roll.")


def _die_in(sentence: Sentence) -> str:
    found = re.search(_DIE, sentence.text, re.IGNORECASE)
    return found[1].lower() if found else ""
