"""A ruleset's search index, cut into files so that a query loads only its own words and its own hits."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise, zip_longest

from tableside.publish.search.passages import text_in
from tableside.publish.search.postings import Postings
from tableside.publish.search.records import Record, section_record
from tableside.publish.search.sections import Section
from tableside.publish.search.tables import SearchedTable, cut_to_rows
from tableside.publish.search.words import SMALL, words
from tableside.publish.site import Site, json_bytes

FOLDER = "data/search"
_FILE_BYTES = 24_000
_UNCUT_BYTES = 300_000
"""Up to this size, one request for everything is quicker than several for parts."""
_ROWS_IN_A_PART = 100
_SMALL_TABLE = 12
_SHORT_ROW = 48
_TABLE_TEXT = 520


def write_index(
    site: Site,
    sections: list[Section],
    calculators: list[Record],
    tables: list[SearchedTable],
    asides: set[str],
    aliases: Mapping[str, str],
) -> Record:
    """Writes the files, and returns what the browser needs to choose among them. See web/js/search/book.js.

    The sections of the pages in `asides` rank after the rules.
    """
    said_for = [(_spaced(meant), list(map(_spaced, said.split(",")))) for said, meant in aliases.items()]
    postings = Postings(sections, asides, [alias for _, said in said_for for alias in said])
    records: dict[int, Record] = {}
    rows_shown, ranges = {}, []
    positions = {id(section): at for at, section in enumerate(sections)}
    tables_in: dict[int, list[int]] = {}
    for section, following in zip_longest(sections, sections[1:]):
        records[len(postings.kinds)] = section_record(section) | {"kind": "section"}
        postings.add_section(section, following)
    for calculator in calculators:
        records[len(postings.kinds)] = calculator | {"kind": "calculator"}
        postings.add_calculator(calculator)
    for table in tables:
        entry = len(postings.kinds)
        postings.add_table(table)
        rows_shown[entry] = _rows_shown(table)
        if id(table.home) in positions and not table.is_rulings:
            tables_in.setdefault(positions[id(table.home)], []).append(entry)
        if table.ranges:
            ranges.append({"table": entry, "key": table.record["key"], "ranges": table.ranges})
        records[entry] = cut_to_rows(table, 0, _ROWS_IN_A_PART) | {"kind": "table"}
        for row in range(_ROWS_IN_A_PART, len(table.record["rows"]), _ROWS_IN_A_PART):
            records[entry + 1 + row] = cut_to_rows(table, row, row + _ROWS_IN_A_PART) | {"kind": "rows"}

    firsts = list(records)
    record_files = _write_in_parts(site, [json_bytes(record) for record in records.values()])
    by_word, name_weights = _weigh_words(postings)
    word_files = _write_in_parts(site, list(by_word.values()))
    return {
        "aliases": said_for,
        "kinds": [(kind, len(list(run))) for kind, run in groupby(postings.kinds)],
        "nameWeights": name_weights,
        "rowsShown": rows_shown,
        "tablesIn": tables_in,
        "abbreviations": postings.abbreviations(),
        "vocabulary": " ".join(by_word),
        "wordFiles": word_files,
        "recordFiles": [(firsts[at], name) for at, name in record_files],
        "rangeFile": _write(site, json_bytes(ranges)),
    }


def _weigh_words(postings: Postings) -> tuple[dict[str, bytes], list[int]]:
    """Each word's rarity and entries as JSON, and for each entry the sum of the rarities of its name's words."""
    by_word, name_weights = {}, [0] * len(postings.kinds)
    for word, fields in postings.by_word():
        count = max(map(len, fields.values()), default=1)
        rarity = 0 if word in SMALL else (len(postings.kinds) // count).bit_length()
        by_word[word] = json_bytes([rarity, fields])
        for entry in fields.get("name", ()):
            name_weights[entry] += rarity
    return by_word, name_weights


def _spaced(text: str) -> str:
    return " ".join(words(text))


def _rows_shown(table: SearchedTable) -> int:
    """In a table's own hit: all of a small table, the first few of a long one, and none if too wide for a phone."""
    rows = table.record["rows"]
    sizes = [len("".join(map(text_in, cells))) for cells in rows[:_SMALL_TABLE]]
    size = sum(sizes)
    if len(table.record["columns"]) > (4 if size > len(sizes) * _SHORT_ROW else 10):
        return 0
    if len(rows) <= _SMALL_TABLE and size <= _TABLE_TEXT:
        return len(rows)
    return min(math.ceil(len(sizes) * _TABLE_TEXT / max(size, 1) / 2), 5, len(rows))


def _write_in_parts(site: Site, items: list[bytes]) -> list[tuple[int, str]]:
    """Each item is JSON, and each file a list of them. Returns the files' names, after their first items' positions."""
    ends = pairwise([*_starts([len(item) for item in items]), len(items)])
    return [(start, _write(site, b"[" + b",".join(items[start:end]) + b"]")) for start, end in ends]


def _starts(sizes: Sequence[int]) -> Iterator[int]:
    limit = _UNCUT_BYTES if sum(sizes) <= _UNCUT_BYTES else _FILE_BYTES
    room = 0
    for at, size in enumerate(sizes):
        if size > room:
            yield at
            room = limit
        room -= size


def _write(site: Site, content: bytes) -> str:
    """A file is named by its content, so that a page left open never mixes the files of two builds."""
    name = hashlib.sha256(content).hexdigest()[:12]
    site.write(f"{FOLDER}/{name}.json", content)
    return name
