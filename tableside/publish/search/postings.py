"""Which entries have each word, and in which field. web/js/search/book.js says what each field is worth.

An entry is a section, calculator, table or row, known by its position. A table's rows follow it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from tableside.publish.search.passages import Element, Passage, inside_each, text_in
from tableside.publish.search.records import Record, trail_through
from tableside.publish.search.sections import Section
from tableside.publish.search.tables import SearchedTable
from tableside.publish.search.words import initials, last_characters, words

INITIALS_MARK = "."
"""Stands before initials in the vocabulary, so that they are not taken for words."""
COMMON_NAME = 5
"""A name that occurs more often than this tells nothing apart."""
_LONGEST_OPENER = 200
"""In characters."""

_CAPITALS = re.compile(r"\b[A-Z]{2,4}\b")
_CUT_SHORT = re.compile(r"\b\w{2,5}(?=\.)")
_CODE = re.compile(r"[A-Z][A-Za-z]?[A-Z]{1,2}")
_NAME_PARTS = re.compile(r"[:(),]")
_FIRST_CLAUSE = re.compile(r"[^.:!]{1,29}(?![^.:!])")
_SENTENCE_END = re.compile(r"[.!?] ")
_DIE = re.compile(r"(?<![^\W\d])[dD][1-9]\d*")
_LETTER = re.compile(r"[^\W\d_]")
_BONUS = re.compile(r"\+(?<![\w)]\+)\d")
_PENALTY = re.compile(r"[-−–](?<![\w)%].)\d")
_NAMED_NUMBER = re.compile(r"^([a-z]+) (\d+)\b")
_ORDINAL = re.compile(r"^(\d+)(?:st|nd|rd|th)[- ]([a-z]+)")

_ByField = defaultdict[str, defaultdict[str, list[int]]]


class Postings:
    """Text is first only cut at its spaces. The pieces repeat, so `by_word` reads each one once for the whole book."""

    def __init__(self, sections: Iterable[Section], asides: Collection[str], aliases: Iterable[str]) -> None:
        """`sections` are all that will be added. The pages in `asides` are not the rules themselves.

        The words of `aliases` join the vocabulary, so that they too are found in any form or spelling.
        """
        self._aliases = aliases
        self._asides = asides
        self.kinds: list[str] = []
        self._titles = Counter(section.title for section in sections if section.lines or section.entry)
        self._pieces: _ByField = defaultdict(lambda: defaultdict(list))
        self._initials: _ByField = defaultdict(lambda: defaultdict(list))
        self._whole: _ByField = defaultdict(lambda: defaultdict(list))
        self._cut_short: set[str] = set()

    def by_word(self) -> Iterator[tuple[str, dict[str, list[int]]]]:
        """Each word in the order that JavaScript sorts them, with the entries that have it, by field."""
        found: defaultdict[str, list[tuple[str, list[int]]]] = defaultdict(list)
        found.update((word, []) for alias in self._aliases for word in alias.split())
        for field, pieces in self._pieces.items():
            for piece, entries in pieces.items():
                for word in _words_of(piece):
                    found[word].append((field, entries))
        for piece, entries in self._pieces["text"].items():
            for word in _implied_by(piece):
                found[word].append(("implied", entries))
        for field, forms in self._initials.items():
            for form, entries in forms.items():
                found[INITIALS_MARK + form].append((field, entries))
        for field, forms in self._whole.items():
            for form, entries in forms.items():
                found[form].append((field, entries))
        for word in sorted(found, key=lambda word: word.encode("utf-16-be")):
            by_field: defaultdict[str, list[int]] = defaultdict(list)
            for field, entries in found[word]:
                by_field[field] += entries
            yield word, {field: list(dict.fromkeys(entries)) for field, entries in by_field.items()}

    def abbreviations(self) -> list[str]:
        """Words that the text itself cuts short: `WS`, or `Dmg.` over a column."""
        capitals = _CAPITALS.findall(" ".join(chain.from_iterable(self._pieces.values())))
        return sorted(self._cut_short.union(map(str.lower, capitals)))

    def add_section(self, section: Section, following: Section | None) -> None:
        entry = self._add_place(self._section_kind(section, following), section.title, section.trail)
        for label, value in section.stats:
            self._add_passage([Element(tag="strong", inside=label), f" {value}"], entry)
            for pair in _numbered(label, value):
                self._whole["lead"][pair].append(entry)
        for _, line in section.lines:
            self._add_passage(line, entry)
        if section.lines and not section.entry:
            self._add("opening", _SENTENCE_END.split(text_in(section.lines[0][1]), maxsplit=1)[0], entry)
        self._add("implied", "rule", entry)
        # A heading that every stat block has, such as "Actions", is known by the one above it.
        if self._titles[section.title] > COMMON_NAME and section.trail:
            self._add("parent", section.trail[-1], entry)

    def add_calculator(self, calculator: Record) -> None:
        entry = self._add_place("calculator", calculator["title"], calculator["trail"])
        self._add("label", "calculator calculate", entry)
        self._add("text", " ".join([calculator["summary"], *calculator["labels"]]), entry)

    def add_table(self, table: SearchedTable) -> None:
        """A row has only its own words. It borrows its table's when searched, which keeps the index small."""
        trail = table.record["trail"]
        entry = self._add_place("table", table.record["title"], trail)
        self._add("heading", " ".join(trail[-1:]), entry)
        for header in map(text_in, table.record["columns"]):
            self._add("label", header, entry)
            self._add_initials("labelInitials", initials(words(header)), entry)
            self._cut_short.update(_CUT_SHORT.findall(header.lower()))
        self._add("implied", "table chart roll result" if table.ranges else "table chart", entry)
        self._add_rows(table)
        self._add_notes(table, entry)

    def _add_rows(self, table: SearchedTable) -> None:
        rows, key, first = table.record["rows"], table.record["key"], len(self.kinds)
        if not rows:
            return
        columns = []
        for at, cells in enumerate(zip(*rows, strict=True)):
            columns.append([cell if isinstance(cell, str) else text_in(cell) for cell in cells])
            if at not in key:
                self._add_bold_cells(cells, first)
        names = map(": ".join, zip(*(columns[at] for at in key), strict=True))
        others = [column for at, column in enumerate(columns) if at not in key]
        codes = set(filter(_CODE.fullmatch, chain.from_iterable(others)))
        has_results = bool(others) and not table.record.get("grid")
        kind = "ruling" if table.is_rulings else "sample" if table.is_sample else ""
        for row, (name, cells) in enumerate(zip(names, zip(*columns, strict=True), strict=True)):
            own_codes = [cell.lower() for cell in cells if cell in codes and _abbreviates(cell, name)] if codes else ()
            entry = self._add_name(kind or self._row_kind(name, cells), name, own_codes)
            # A row that is named by a roll is better known by its first words.
            if has_results and not _LETTER.search(name) and (clause := _FIRST_CLAUSE.match(others[0][row])):
                self._add("lead", clause[0], entry)
        pieces = self._pieces["text"]
        for entry, text in enumerate(map(" ".join, zip(*others, strict=True)), first):
            for piece in text.split():
                pieces[piece].append(entry)

    def _add_bold_cells(self, column: Sequence[Passage], first: int) -> None:
        for entry, cell in enumerate(column, first):
            if not isinstance(cell, str):
                self._add_bold(cell, entry)

    def _add_notes(self, table: SearchedTable, table_entry: int) -> None:
        """A footnote is found with the rows that refer to it, or else with its table."""
        notes = {str(number): note for number, note in enumerate(table.record["notes"], 1)}
        if not notes:
            return
        referred_to = set()
        for entry, cells in enumerate(table.record["rows"], table_entry + 1):
            for number in map(text_in, inside_each("sup", list(cells))):
                if number in notes:
                    self._add_passage(notes[number], entry)
                    referred_to.add(number)
        for number, note in notes.items():
            if number not in referred_to:
                self._add("text", text_in(note), table_entry)

    def _section_kind(self, section: Section, following: Section | None) -> str:
        if section.entry:
            return "entry"
        if section.is_example:
            return "example"
        if section.page.source.target in self._asides:
            return "aside"
        if following and _only_introduces(section, following):
            return "opener"
        return "section" if section.lines else "heading"

    def _row_kind(self, name: str, cells: Sequence[str]) -> str:
        """A row with no modifier only mentions a rule that has its own section, as a list of spells does."""
        if name in self._titles and not _implied_by(" ".join(cells)):
            return "mention"
        return "row"

    def _add_place(self, kind: str, title: str, trail: Sequence[str]) -> int:
        entry = self._add_name(kind, title)
        self._add("trail", " ".join(trail), entry)
        return entry

    def _add_name(self, kind: str, name: str, codes: Collection[str] = ()) -> int:
        """Starts an entry. A row's own code, such as StS, is surer than any initials made from its name."""
        entry = len(self.kinds)
        self.kinds.append(kind)
        # A label in brackets need not be typed: "prone" is all of "Prone [Condition]".
        needed, _, label = name.partition(" [")
        self._add("name", needed, entry)
        self._add("lead", label, entry)
        if not codes and _NAME_PARTS.search(name):
            codes = [short for part in _NAME_PARTS.split(name) for short in initials(words(part))]
        elif not codes:
            codes = initials(words(needed))
        if codes:
            self._add_initials("initials", codes, entry)
        return entry

    def _add_passage(self, passage: Passage, entry: int) -> None:
        self._add("text", text_in(passage), entry)
        self._add_bold(passage, entry)

    def _add_bold(self, passage: Passage, entry: int) -> None:
        for bold in map(text_in, inside_each("strong", passage)):
            self._add("lead", bold, entry)
            self._add_initials("leadInitials", initials(words(bold)), entry)

    def _add_initials(self, field: str, forms: Iterable[str], entry: int) -> None:
        for form in forms:
            self._initials[field][form].append(entry)

    def _add(self, field: str, text: str, entry: int) -> None:
        pieces = self._pieces[field]
        for piece in text.split():
            pieces[piece].append(entry)


def _only_introduces(section: Section, following: Section) -> bool:
    """Whether a section says little, and the rule itself starts under the next heading."""
    if following.trail != trail_through(section) or following.entry or following.is_example or not following.lines:
        return False
    size = sum(len(text_in(line)) for _, line in section.lines)
    return size <= _LONGEST_OPENER and not (section.tables or section.written_tables)


def _words_of(piece: str) -> list[str]:
    """A `d20` is one word, so that "natural 20" does not find every roll of that die."""
    if piece.isascii() and piece.isalpha():
        return words(piece)
    dice = [die.lower() for die in _DIE.findall(piece)]
    return words(_DIE.sub(" ", piece)) + dice + last_characters(piece)


def _numbered(label: str, value: str) -> list[str]:
    """A stat's name and number as one word, such as `cr3`. A query's neighbouring words are also tried as one."""
    first = next(iter(words(value)), "")
    names = ["".join(words(label)), *initials(words(label))] if not first.isalpha() else []
    inner = [name + number for name, number in _NAMED_NUMBER.findall(value.lower())]
    inner += [name + number for number, name in _ORDINAL.findall(value.lower())]
    return [name + first for name in names if first] + ([] if names else inner)


def _implied_by(text: str) -> list[str]:
    """People ask for the "penalty" of a row that only says -1."""
    implied = []
    if _BONUS.search(text):
        implied += ["modifier", "bonus"]
    if _PENALTY.search(text):
        implied += ["modifier", "penalty"]
    return implied


def _abbreviates(code: str, name: str) -> bool:
    """Whether the code is the name with letters left out."""
    code, name = code.lower(), name.lower()
    letters = iter(name)
    return len(code) < len(name) and code[0] == name[0] and all(letter in letters for letter in code)
