"""A file's bytes as text, in whichever usual encoding it was saved."""

import codecs
import re
import unicodedata
from pathlib import Path

from tableside.sources.faults import Unreadable
from tableside.sources.limits import MAX_FILE_BYTES

_SAVE_AS = 'Save it as "CSV UTF-8" or as UTF-8 text.'
_SIGNATURES = {
    b"PK\x03\x04": "This is a workbook (.xlsx or .ods), not text. Give it back its ending and run tableside import "
    "on it, or save it as CSV from the spreadsheet.",
    b"\xd0\xcf\x11\xe0": f"This is an old Excel workbook (.xls) or one with a password, not text. {_SAVE_AS}",
    b"%PDF-": "This is a PDF, not text. Copy its table into a spreadsheet and save that as CSV.",
    b"{\\rtf": f"This is rich text (RTF), not plain text. {_SAVE_AS}",
}
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Read as Windows-1252, another alphabet is a long run of accents, and a Mac or DOS accent is a sign inside a word.
_NOT_WESTERN = re.compile(rb"[\xc0-\xd6\xd8-\xff]{4}|[a-z][\x81-\x84\x86-\x8a\x8e\x8f\x9f][a-z]|[\x81\x8d\x8f\x90\x9d]")
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        cause = "It is a folder" if path.is_dir() else error.strerror
        raise Unreadable(f"This file cannot be read: {cause}.") from None
    if len(data) > limit:
        raise Unreadable(f"This file is too large: the limit is {limit / 1e6:g} MB. Split it.")
    return data


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit))


def decode(data: bytes) -> str:
    """Text with `\\n` for line ends, accents composed and unseen control characters gone. Raises Unreadable."""
    for signature, message in _SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(message)
    text = _wide(data) or _narrow(data)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def _wide(data: bytes) -> str:
    """UTF-16 or UTF-32 text; empty for any other encoding."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "")
    if not encoding:
        even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
        if abs(even - odd) <= len(data[:400]) // 8:
            return ""
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise Unreadable(f"This file starts as {encoding[:6].upper()} but is damaged. {_SAVE_AS}") from None


def _narrow(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        if re.search(rb"[\x00-\x08]", data[:2000]):
            raise Unreadable(f"This is not a text file. {_SAVE_AS}") from None
    # Line by line, because a file edited in two programs can hold both encodings.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    return "".join(_line(line, number) for number, line in enumerate(lines, 1))


def _line(line: bytes, number: int) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        if _NOT_WESTERN.search(line):
            raise Unreadable(f"This line's encoding is not UTF-8, UTF-16 or Windows-1252. {_SAVE_AS}", number) from None
        return line.decode("cp1252")
