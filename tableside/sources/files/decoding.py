"""A file's bytes as text."""

import re
import unicodedata
from pathlib import Path

import chardet

from tableside.kit.text import quoted
from tableside.sources.faults import Faults, Unreadable
from tableside.sources.files.limits import MAX_FILE_BYTES

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_OTHERS = (*(f"cp{page}" for page in (874, 932, 949, *range(1250, 1257))), "euc-jp", "gb18030", "big5")
"""The Baltic and Vietnamese code pages are left out, because short Western files are often taken for them."""
_HEAD_START = {"Windows-1252": 1.5}
"""With one ¾ or ñ in an English table, Windows-1250 scores about the same. Its own languages score far higher."""
_SAVE_AS = 'Save it as "CSV UTF-8" or as UTF-8 text.'
_NAME_IT = 'Save it as UTF-8, or name its encoding: "encoding: windows-1250" in ruleset.yml, or --encoding.'
_NOT_TEXT = "This is not a text file, or control characters such as colour codes hide its encoding."
_SIGNATURES = {
    b"PK\x03\x04": "This is a workbook (.xlsx or .ods), not text. Give it back its ending and run tableside import "
    "on it, or save it as CSV from the spreadsheet.",
    b"\xd0\xcf\x11\xe0": f"This is an old Excel workbook (.xls) or one with a password, not text. {_SAVE_AS}",
    b"%PDF-": "This is a PDF, not text. Copy its table into a spreadsheet and save that as CSV.",
    b"{\\rtf": f"This is rich text (RTF), not plain text. {_SAVE_AS}",
}
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff](?:(?<=\x1b)\[[\d;]*m)?")
"""A control character, and after an escape the rest of a terminal's colour code."""
_WORD_PAST_ASCII = re.compile(r"[a-zA-Z]{0,20}[^\x00-\x7f][^\s,;|\"]{0,20}")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        cause = "It is a folder" if path.is_dir() else error.strerror
        raise Unreadable(f"This file cannot be read: {cause}.") from None
    if len(data) > limit:
        raise Unreadable(f"This file is too large: the limit is {limit / 1e6:g} MB. Split it.", code="limit")
    return data


def read_text(path: Path, limit: int = MAX_FILE_BYTES, encoding: str = "", faults: Faults | None = None) -> str:
    return decode(read_bytes(path, limit), encoding, faults)


def decode(data: bytes, encoding: str = "", faults: Faults | None = None, legacy: str = "") -> str:
    """Text with `\\n` for line ends, accents composed and unseen control characters gone. Raises Unreadable.

    Without an `encoding` it is detected. What is not Unicode is read in the `legacy` encoding, if there is one.
    Otherwise `faults` is warned that the encoding is a guess.
    """
    for signature, message in _SIGNATURES.items():
        if data.startswith(signature):
            raise Unreadable(message)
    used = encoding or _detected(data)
    if used is None:
        raise Unreadable(f"{_NOT_TEXT} {_NAME_IT}", code="encoding")
    guessed = not encoding and not used.lower().startswith(("utf", "ascii"))
    if guessed and legacy:
        used, guessed = legacy, False
    try:
        text = data.decode(used)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"This line is not in the encoding {used}. {_NAME_IT}", line, "encoding") from None
    except (LookupError, UnicodeError):
        raise Unreadable(unknown_encoding(used), code="encoding") from None
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if faults and guessed and (word := _WORD_PAST_ASCII.search(text)):
        faults.warn(
            text.count("\n", 0, word.start()) + 1,
            f"This file's encoding is not Unicode. It was read as {used}, which gives {quoted(word[0])}. {_NAME_IT}",
            "encoding",
        )
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def _detected(data: bytes) -> str | None:
    found = chardet.detect_all(
        data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _OTHERS, ignore_threshold=True
    )
    return max(found, key=lambda one: one["confidence"] * _HEAD_START.get(one["encoding"] or "", 1))["encoding"]


def unknown_encoding(name: str) -> str:
    """Why `name` cannot be used as an encoding; empty when it can."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        return f"There is no encoding {quoted(name)}. Use a name such as utf-8, windows-1250 or shift-jis."
    return ""
