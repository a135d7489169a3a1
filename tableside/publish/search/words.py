"""Text as the words that are indexed. web/js/search/words.js cuts a query in the same way."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

SMALL = frozenset(
    ("a", "an", "and", "are", "as", "at", "be", "by", "can", "do", "does", "for", "from", "get", "how", "i", "if", "in",
     "is", "it", "many", "me", "much", "my", "of", "on", "or", "the", "to", "what", "when", "with", "while", "you",
     "your")
)  # fmt: skip
"""Words that a hit need not have."""

_UNSPACED = "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\U00020000-\U0003ffff"
"""Kana and Chinese characters, which are written without spaces."""
_NUMBER = r"(?<![^\W_])(?<![%)])[+-][0-9]+(?:\.[0-9]+)?|[0-9]+(?:[./][0-9]+)?"
_LETTERS = rf"[^\W\d_{_UNSPACED}]+"
_WORD = re.compile(rf"{_LETTERS}(?:'{_LETTERS})*|{_NUMBER}|[{_UNSPACED}]+")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_NEEDS_TIDYING = re.compile(r"[^ -&(-_a-~]|(?<![0-9])0[0-9]")
_LEADING_ZEROS = re.compile(r"^0+(?=[0-9])")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]|`")
_PUNCTUATION = {"−": "-", "–": "-", "’": "'", "ʼ": "'", "`": "'", "œ": "oe"}
_VOICING_MARKS = "\u3099\u309a"


def words(text: str) -> list[str]:
    """In lower case and without accents. Text that has no spaces gives each pair of neighbouring characters."""
    text = text.lower()
    if text.isascii() and text.replace(" ", "").isalpha():
        return text.split()  # Most text is only letters and spaces, and needs none of the slower steps.
    if not _NEEDS_TIDYING.search(text):
        return _WORD.findall(text)
    text = unicodedata.normalize("NFC", _NOT_ASCII.sub(lambda found: _folded(found[0]), text))
    found: list[str] = []
    for word in _WORD.findall(text):
        if _UNSPACED_RUN.match(word):
            found += [word[at : at + 2] for at in range(max(len(word) - 1, 1))]
        elif word == "00":
            found.append("100")
        else:
            found.append(_LEADING_ZEROS.sub("", word.replace("'", "")))
    return found


def last_characters(text: str) -> list[str]:
    """Of each run without spaces. Any other character starts a pair, and so can be found when it is typed alone."""
    if text.isascii():
        return []
    return [word for run in _UNSPACED_RUN.findall(text) for word in words(run[-1])]


def initials(name: Sequence[str]) -> set[str]:
    """The ways a name may be cut to its initials: `aoo` and `ao` for Attack of Opportunity."""
    if not 2 <= len(name) <= 5 or not "".join(name).isalpha() or _UNSPACED_RUN.match(name[0]):
        return set()
    every = "".join([word[0] for word in name])
    if SMALL.isdisjoint(name):
        return {every}
    main = "".join([word[0] for word in name if word not in SMALL])
    return {every, main} if len(main) > 1 else {every}


@cache
def _folded(character: str) -> str:
    if unicodedata.category(character) in ("No", "So"):
        return " "
    parts = unicodedata.normalize("NFKD", _PUNCTUATION.get(character, character)).lower()
    return "".join(part for part in parts if part in _VOICING_MARKS or unicodedata.category(part)[0] != "M")
